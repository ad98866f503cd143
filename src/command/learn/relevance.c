#include "command/deduction/entailment.h"
#include "command/evidence/evidence.h"
#include "command/learn/separation.h"
#include "learn/relevance/instances.h"
#include "logic/print.h"

#include <string.h>

enum { FEW_EXAMPLES = 50, DETERMINATIONS_SHOWN = 20, REJECTIONS_SHOWN = 100 };

/* Of the rules that are read off the columns. */
enum { MOST_PROVED = 500 };

/* To make, check and print. Each example may give one. */
static const double SECONDS_PER_RULE = 1e-4;

/* ---- Facts as examples */

typedef struct {
    Call *call;
    const Theory *theory;
    const char *goal; /* From --goal, or NULL. */
    Map determined, seen;
    Statements examples;
} Promotion;

static void promote(Literal literal, Span span, void *context)
{
    Promotion *promotion = context;
    const Symbol predicate = literal.atom->symbol;
    const bool wanted =
        promotion->goal
            ? strcmp(promotion->goal, symbol_name(promotion->theory->bank, predicate)) == 0
            : map_find(&promotion->determined, predicate) != NULL;
    const Statement example = {STATEMENT_EXAMPLE, .span = span, .classification = literal};
    if (wanted && map_add(promotion->call->arena, &promotion->seen,
                          2 * (uint64_t)literal.atom->id + literal.positive))
        vec_push(promotion->call->arena, &promotion->examples,
                 arena_copy(promotion->call->kb->arena, &example, sizeof example));
}

/* Without examples, the facts of what is determined are the observations. */
static void promote_facts(Call *call)
{
    Promotion promotion = {
        .call = call, .theory = kb_theory(call->kb), .goal = call_option(call, "goal")};
    if (promotion.theory->example_count)
        return;
    vec_each (statement, &promotion.theory->sentences)
        if ((*statement)->determination)
            vec_each (literal, &(*statement)->determination->right)
                map_add(call->arena, &promotion.determined, literal->atom->symbol);
    told_each(call->arena, promotion.theory, promote, &promotion);
    vec_each (example, &promotion.examples)
        kb_add(call->kb, *example);
}

/* ---- The rules */

/* `source` names the determination. */
static Exit report_rules(const Learning *learning, const Instances *instances, const char *source)
{
    Call *call = learning->call;
    Learned learned = {.errors = ERRORS_UNCLAIMED, .fits = true};
    size_t unproved = 0;
    vec_each (instance, &instances->list) {
        if (instance->from_cells && learned.sentences.count >= MOST_PROVED) {
            vec_push(call->arena, &learned.sentences, instance->rule);
            unproved++;
            continue;
        }
        const bool shown =
            learned.sentences.count == 0 && (learning->trace || call_flag(call, "proof"));
        Arena *arena = arena_new(call->arena);
        const Proof *proof = instance_prove(arena, learning->theory, instance, shown);
        if (proof)
            vec_push(call->arena, &learned.sentences, instance->rule);
        if (proof && shown)
            describe_proof(call->report, call->report->data, "proof", "The first rule follows",
                           proof);
        else
            arena_free(arena);
    }
    learned.remark =
        unproved ? string_format(call->arena,
                                 "these rules, each from %s and one example. %zu were proved, and "
                                 "the others follow in the same way.",
                                 source, learned.sentences.count - unproved)
                 : string_format(call->arena, "these rules, each proved from %s and one example.",
                                 source);
    data_integer(call->report->data, "rules", (long long)learned.sentences.count);
    if (learned.sentences.count)
        return learning_report(learning, &learned);
    data_string(call->report->data, "verdict", "none");
    report_verdict(call->report, TONE_BAD, "no rules",
                   "no example has known values for all of the determination's left side.");
    return EXIT_NO;
}

/* ---- Told determinations */

static void describe_told(Call *call, const Statement *statement, json_t *all)
{
    json_t *names = data_array(all, NULL);
    vec_each (literal, &statement->determination->left)
        data_string(names, NULL, symbol_name(call->kb->bank, literal->atom->symbol));
    const Premise premise = premise_of_determination(statement);
    report_printf(call->report, BLOCK_PARAGRAPH, "Told: %s",
                  premise_text(call->arena, call->kb->bank, &premise));
}

/* With many examples, a determination over their features is applied to the columns. Where it
 * gives an object several values of the goal, only the engine finds them all. */
static Exit apply_told(const Learning *told, const Learning *learning)
{
    Call *call = learning->call;
    const Theory *theory = learning->theory;
    const Observations *observations = NULL;
    if (theory->tables.count || theory->example_count > FEW_EXAMPLES)
        observations = observations_new(call->arena, theory, learning->goal, NULL, call->errors);
    json_t *all = data_array(call->report->data, "determinations");
    data_bool(call->report->data, "told", true);
    Instances instances = {0};
    vec_each (statement, &told->theory->sentences) {
        if (!statement_determines(*statement, told->goal))
            continue;
        describe_told(call, *statement, all);
        FeatureList features = {0};
        RowPair pair;
        if (observations &&
            determination_features(call->arena, &observations->candidates,
                                   (*statement)->determination, &features) &&
            !determination_fails(call->arena, observations, &features, true, &pair))
            instances_from_cells(call->arena, observations, &features,
                                 premise_of_determination(*statement), &instances);
        else
            instances_from_answers(call->arena, theory, learning->goal, *statement, &instances);
    }
    return report_rules(learning, &instances, "what is told");
}

/* ---- Found determinations */

static void trace_rejections(const Learning *learning, const Minimal *minimal)
{
    static const char *const columns[] = {"candidate", "does not tell apart", NULL};
    Report *report = learning->call->report;
    const size_t count = minimal->rejections.count;
    const size_t shown = call_flag(learning->call, "all") ? count : MIN(count, REJECTIONS_SHOWN);
    Block *table =
        report_table(report, "Each candidate had to tell the earlier pairs apart", columns);
    for (size_t i = 0; i < shown; i++) {
        const Rejection *rejection = &minimal->rejections.at[i];
        report_cell(report, table, TONE_PLAIN, feature_names(report->arena, &rejection->features));
        report_cell(report, table, TONE_PLAIN,
                    rejection->by_background
                        ? "what the background says of the goal"
                        : pair_name(learning, minimal->observations->features, rejection->pair));
    }
    if (shown < count)
        report_printf(report, BLOCK_PARAGRAPH, "%zu more are shown with --all.", count - shown);
}

static void list_determinations(const Learning *learning, const Minimal *minimal, Limit limit)
{
    Call *call = learning->call;
    const size_t count = minimal->found.count;
    const size_t shown = call_flag(call, "all") ? count : MIN(count, DETERMINATIONS_SHOWN);
    Strings lines = {0};
    for (size_t i = 0; i < shown; i++)
        vec_push(
            call->arena, &lines,
            determination_premise(call->arena, minimal->observations, &minimal->found.at[i]).name);
    if (shown < count)
        vec_push(call->arena, &lines,
                 string_format(call->arena, "and %zu more, which --all lists", count - shown));
    report_printf(call->report, BLOCK_PARAGRAPH, "%s, with %s:",
                  string_count(call->arena, count, "smallest consistent determination",
                               "smallest consistent determinations"),
                  string_count(call->arena, minimal->size, "attribute", "attributes"));
    report_block(call->report, BLOCK_CODE, string_join(call->arena, &lines, "\n", "\n"));
    data_bool(call->report->data, "complete", limit == LIMIT_NONE);
    if (limit == LIMIT_NONE)
        return;
    data_string(call->report->data, "limit", limit_name(limit));
    report_printf(call->report, BLOCK_PARAGRAPH, "There may be others of that size. %s",
                  call_limit_text(call, limit));
}

static Exit apply_smallest(const Learning *learning)
{
    Call *call = learning->call;
    Minimal minimal = {call->arena,
                       observations_new(call->arena, learning->theory, learning->goal,
                                        &learning->use, call->errors),
                       .size = 0};
    if (!minimal.observations)
        return EXIT_BAD_INPUT;
    Limit limit;
    const Exit status = find_determinations(learning, &minimal, &limit);
    if (status != EXIT_YES)
        return status;
    data_bool(call->report->data, "told", false);
    if (learning->trace && minimal.rejections.count)
        trace_rejections(learning, &minimal);
    list_determinations(learning, &minimal, limit);
    Premise first = determination_premise(call->arena, minimal.observations, minimal.found.at);
    first.name = "determination";
    Instances instances = {0};
    instances_from_cells(call->arena, minimal.observations, minimal.found.at, first, &instances);
    return report_rules(learning, &instances, minimal.found.count > 1 ? "the first of them" : "it");
}

static Exit run(Call *call)
{
    Learning told;
    promote_facts(call);
    const Exit begun = learning_begin(call, &told);
    if (begun != EXIT_YES)
        return begun;
    if (symbol_info(call->kb->bank, told.goal)->arity == 0)
        return call_refuse(call, "classify objects, as in `example Goal(X1)`",
                           "the goal %s has no argument", symbol_name(call->kb->bank, told.goal));
    learning_open_goal(&told);
    Learning learning = told;
    learning.reserve = SECONDS_PER_RULE * (double)told.theory->example_count;
    learning_set_determinations_aside(&learning);
    const bool searches =
        learning.theory == told.theory || call_flag(call, "search") || learning.use.count;
    return searches ? apply_smallest(&learning) : apply_told(&told, &learning);
}

static const Option options[] = {
    {"search", OPTION_FLAG, NULL, "Look for determinations even if one is told"},
    {"proof", OPTION_FLAG, NULL, "Show the proof of the first rule"},
    {"all", OPTION_FLAG, NULL, "List every determination and rejected candidate"},
    LEARNING_OPTIONS,
    {0},
};

const Command learn_relevance_command = {
    .name = "learn relevance",
    .usage = "FILE…",
    .summary = "Find what determines the goal, and the rules that follow",
    .learns = true,
    .options = options,
    .run = run,
};
