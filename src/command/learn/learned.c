#include "command/learn/learned.h"

#include "command/hypotheses/checking.h"
#include "command/learn/as_prolog.h"
#include "kb/bias.h"
#include "kb/usage.h"
#include "logic/print.h"
#include "logic/print_prolog.h"
#include "read/formats.h"
#include "read/prolog/files.h"
#include "read/prolog/settle.h"

#include <string.h>

static Strings split_names(Arena *arena, const char *list)
{
    Strings names = {0};
    while (list && *(list += strspn(list, ", "))) {
        size_t size = strcspn(list, ",");
        while (list[size - 1] == ' ')
            size--;
        vec_push(arena, &names, string_copy(arena, list, size));
        list += size;
    }
    return names;
}

static bool settle_goal(Learning *learning)
{
    Call *call = learning->call;
    if (!call_goal(call, &learning->goal))
        return false;
    if (learning->goal != SYMBOL_NONE)
        return true;
    const Symbols *goals = usage_goals(learning->theory);
    Strings names = {0};
    vec_each (goal, goals)
        vec_push(call->arena, &names, symbol_name(learning->theory->bank, *goal));
    learning->goal = goals->at[0];
    if (goals->count > 1)
        call_refuse(call, string_format(call->arena, "pick one, as in --goal %s", names.at[0]),
                    "there are examples of %s", string_join(call->arena, &names, ", ", " and "));
    return goals->count == 1;
}

/* What a statement of the training files still says when other examples are judged, or NULL. */
static const Statement *without_examples(Arena *arena, const Theory *theory,
                                         const Statement *statement)
{
    if (statement->kind == STATEMENT_TABLE) /* Its columns are declarations too. */
        return table_without_rows(arena, statement);
    if (statement->kind != STATEMENT_EXAMPLE)
        return statement;
    /* A description may hold facts of the one closed world. Otherwise it goes with its example,
     * whose name the test may use again. */
    return theory->closed.entries.count ? example_as_background(arena, statement) : NULL;
}

/* The test is read beside the training files, in a knowledge base of its own. A task brings its own
 * background, which takes the place of the training's Prolog. */
static bool read_test(Learning *learning, const char *path)
{
    Call *call = learning->call;
    const bool is_task = prolog_is_task(path);
    Kb *kb = learning->test_kb = NEW(call->arena, Kb);
    *kb = (Kb){.arena = call->arena, .bank = call->kb->bank};
    vec_each (statement, &call->kb->statements)
        if (!is_task || !(*statement)->prolog)
            kb_add(kb, *statement);
    const size_t training = kb->statements.count;
    call->reader->options.to_test = true;
    call->reader->kb = kb;
    const bool read = read_files(call->reader, &path, 1);
    call->reader->kb = call->kb;
    if (!read)
        return false;
    const Theory *both = kb_theory(kb);
    Statements kept = {0};
    for (size_t i = 0; i < kb->statements.count; i++) {
        const Statement *statement = kb->statements.at[i];
        statement = i < training ? without_examples(call->arena, both, statement) : statement;
        if (statement)
            vec_push(call->arena, &kept, statement);
    }
    learning->test = theory_new(call->arena, kb->bank, kept.at, kept.count);
    const HypothesisCheck check = {.theory = learning->test, .goal = learning->goal};
    if (check_examples(call->arena, &check).count > 0)
        return true;
    call_refuse(call, "give --test a file like the one that is learned from",
                "%s has no examples of %s", path, symbol_name(kb->bank, learning->goal));
    return false;
}

/* A result is no new version of what it was learned from, though that is loaded whole. */
static bool is_input(const Learning *learning, const char *path)
{
    return saving_loaded_from(&learning->theory->statements, path) ||
           (learning->test && saving_loaded_from(&learning->test->statements, path));
}

/* The theory without the classifications that say the opposite of an earlier one, and the theory
 * with only those. False if there are none. */
static bool set_contrary_apart(Arena *arena, const Theory *theory, const Theory *halves[2])
{
    Map first_said = {0};
    Statements lists[2] = {0};
    bool any = false;
    vec_each (place, &theory->statements) {
        const bool example = (*place)->kind == STATEMENT_EXAMPLE;
        bool contrary = false;
        if (example) {
            uint64_t *said = map_at(arena, &first_said, (*place)->classification.atom->id);
            *said = *said ? *said : 1U + (*place)->classification.positive;
            any |= contrary = *said != 1U + (*place)->classification.positive;
        }
        const Statement *other = example ? example_as_background(arena, *place)
                                         : without_examples(arena, theory, *place);
        vec_push(arena, &lists[contrary], *place);
        if (other)
            vec_push(arena, &lists[!contrary], other);
        budget_spend(5);
    }
    for (int half = 0; half < 2 && any; half++)
        halves[half] = theory_new(arena, theory->bank, lists[half].at, lists[half].count);
    return any;
}

static bool read_options(Call *call, Learning *learning)
{
    *learning = (Learning){.call = call,
                           .theory = kb_theory(call->kb),
                           .use = split_names(call->arena, call_option(call, "use")),
                           .trace = call_flag(call, "trace")};
    const char *test = call_option(call, "test"), *save = call_option(call, "save");
    if (!settle_goal(learning) || (test && !read_test(learning, test)))
        return false;
    budget_progress("learning from %s", string_count(call->arena, learning->theory->example_count,
                                                     "example", "examples"));
    if (call_flag(call, "as-background") && !save)
        call_refuse(call, "add --save FILE.kb", "--as-background says how to save the result");
    else if (call_flag(call, "use") && learning->use.count == 0)
        call_refuse(call, "list them, as in --use P,Q", "--use names no predicate");
    else if (save && !call_flag(call, "force") && is_input(learning, save))
        call_refuse(call, "save to a new file", "--save would replace the input file %s", save);
    else
        return !save || saving_may_replace(call, save);
    return false;
}

/* Where errors are allowed, one of the two labels of an atom is an error. */
Exit learning_begin(Call *call, Learning *learning)
{
    if (!read_options(call, learning))
        return EXIT_BAD_INPUT;
    const Theory *theory = learning->theory, *halves[2] = {theory};
    if (call_flag(call, "noisy") || call_count(call, "tolerate", 0) ||
        (theory->bias && theory->bias->noisy))
        set_contrary_apart(call->arena, theory, halves);
    return call_check_consistency(call, halves[0], learning->goal);
}

Limit learning_search(const Learning *learning, Job *search, void *context)
{
    Budget *budget = arena_budget(learning->call->arena);
    const double deadline = budget->deadline, left = deadline - budget_now();
    if (deadline > 0 && left > 0)
        budget->deadline -= MAX(MIN(left / 10, 1), MIN(left / 2, learning->reserve));
    const Limit limit = budget_try(learning->call->arena, STEPS_UNLIMITED, search, context);
    budget->deadline = deadline;
    budget->cancelled = false;
    return limit;
}

Exit learning_unknown(const Learning *learning, Limit limit, const char *what, const char *advice)
{
    Call *call = learning->call;
    data_string(call->report->data, "verdict", "unknown");
    data_string(call->report->data, "limit",
                limit_name(limit == LIMIT_NONE ? LIMIT_INCOMPLETE : limit));
    report_verdict(call->report, TONE_OPEN, "unknown",
                   string_format(call->arena, "%s. %s", what,
                                 limit == LIMIT_NONE ? advice : call_limit_text(call, limit)));
    return EXIT_UNKNOWN;
}

/* ---- The result */

static const char *sentences_text(const Learning *learning, const Formulas *sentences,
                                  const char *prefix)
{
    Arena *arena = learning->call->arena;
    Text text = {.arena = arena};
    for (size_t i = 0; i < MAX(sentences->count, 1); i++)
        text_printf(&text, "%s%s%s", i ? "\n" : "", prefix,
                    print_styled(arena, learning->theory->bank,
                                 sentences->count ? sentences->at[i] : formula_truth(true),
                                 *prefix ? PRINT_STORED : PRINT_AS_READ));
    return text_string(&text);
}

/* In the background, invented predicates no longer close themselves. */
static const char *closing_text(const Learning *learning, const Learned *learned)
{
    Arena *arena = learning->call->arena;
    const Theory *theory = learning->theory;
    Map seen = {0};
    Strings names = {0};
    for (size_t i = 0; learned->rules && i < learned->rules->count; i++) {
        const Formula *rule = learned->rules->at[i];
        while (rule->count)
            rule = rule->parts[rule->count - 1];
        const Symbol head = rule->term->symbol;
        if (head != learning->goal && !theory_is_closed(theory, head) &&
            map_add(arena, &seen, head))
            vec_push(arena, &names, print_symbol(arena, theory->bank, head));
    }
    return names.count ? string_format(arena, "closed %s\n", string_join(arena, &names, ", ", ", "))
                       : "";
}

static bool keep(const Learning *learning, const Learned *learned, const char *text)
{
    Call *call = learning->call;
    const char *path = call_option(call, "save"), *closing = closing_text(learning, learned);
    const bool background = call_flag(call, "as-background");
    call_offer(call, string_format(call->arena, "%s%s", closing, text));
    if (!path)
        return true;
    const char *saved, *obstacle = NULL;
    if (read_has_ending(path, ".pl .pro"))
        saved =
            hypothesis_as_prolog(call->arena, learning->theory, learning->goal,
                                 learned->rules ? learned->rules : &learned->sentences, &obstacle);
    else
        saved = string_format(call->arena, "%s%s\n", background ? closing : "",
                              sentences_text(learning, &learned->sentences,
                                             background ? "learned " : "hypothesis learned: "));
    if (!saved)
        call_refuse(call, "save it as a .kb file", "%s was not written, since in Prolog %s", path,
                    obstacle);
    report_printf(call->report, BLOCK_PARAGRAPH, "Saved in %s.", path);
    return saved && saving_write(call, path, saved);
}

static bool count_atom(const Term *atom, Polarity polarity, void *count)
{
    (void)atom, (void)polarity;
    ++*(size_t *)count;
    return true;
}

static void describe_program(const Learning *learning, const Formulas *rules)
{
    Call *call = learning->call;
    Text text = {.arena = call->arena};
    size_t size = 0;
    vec_each (rule, rules) {
        text_printf(&text, "%s%s", text.count ? "\n" : "",
                    print_prolog(call->arena, learning->theory->bank, *rule));
        formula_each_atom(*rule, POLARITY_POSITIVE, count_atom, &size);
    }
    data_string(call->report->data, "prolog", text_string(&text));
    data_integer(call->report->data, "size", (long long)size);
    if (size == 0)
        return;
    report_printf(call->report, BLOCK_PARAGRAPH,
                  "As Prolog, %s in %s:", string_count(call->arena, size, "literal", "literals"),
                  string_count(call->arena, rules->count, "rule", "rules"));
    report_block(call->report, BLOCK_CODE, text_string(&text));
}

static void describe_score(Call *call, const char *key, const char *which,
                           const Judgement *judgement)
{
    const size_t *counts = judgement->counts;
    const size_t right = counts[OUTCOME_TRUE_POSITIVE] + counts[OUTCOME_TRUE_NEGATIVE];
    size_t all = right;
    Strings parts = {0};
    for (Outcome outcome = OUTCOME_FALSE_POSITIVE; outcome < OUTCOME_COUNT; outcome++) {
        static const char *const words[] = {"false positive", "false negative", "undetermined",
                                            "unknown"};
        all += counts[outcome];
        if (counts[outcome])
            vec_push(call->arena, &parts,
                     string_format(call->arena, "%zu %s%s", counts[outcome],
                                   words[outcome - OUTCOME_FALSE_POSITIVE],
                                   counts[outcome] > 1 && outcome_is_false(outcome) ? "s" : ""));
    }
    describe_counts(call->report->data, key, judgement);
    if (judgement->status == HYPOTHESIS_CONTRADICTORY)
        report_printf(call->report, BLOCK_PARAGRAPH, "It contradicts what is told of the %ss.",
                      which);
    else
        report_printf(call->report, BLOCK_PARAGRAPH,
                      "It classifies %zu of %zu %s%s rightly (%zu positive, %zu negative)%s%s.",
                      right, all, which, all == 1 ? "" : "s", counts[OUTCOME_TRUE_POSITIVE],
                      counts[OUTCOME_TRUE_NEGATIVE], parts.count ? ", with " : "",
                      string_join(call->arena, &parts, ", ", " and "));
}

typedef struct {
    HypothesisCheck check;
    const Core *core;
} Hearing;

static void hear(Arena *scratch, void *context)
{
    (void)scratch;
    Hearing *hearing = context;
    hearing->core = check_hypotheses(&hearing->check);
}

/* NULL, after describing it, if the examples contradict the rest whatever the hypothesis. */
static const Judgement *judge(const Learning *learning, const Theory *theory,
                              const Hypothesis *hypothesis, bool briefly)
{
    Call *call = learning->call;
    Hearing hearing = {hypothesis_check_new(call->arena, theory, learning->goal, hypothesis, 1, 0),
                       NULL};
    const Limit limit =
        budget_try(call->arena, briefly ? 300 * STEPS_PER_MS : STEPS_UNLIMITED, hear, &hearing);
    if (hearing.check.judgements->status == HYPOTHESIS_PENDING && limit != LIMIT_NONE)
        budget_stop(limit);
    if (!hearing.core)
        return hearing.check.judgements;
    describe_clash(call, hearing.core);
    return NULL;
}

/* Noisy data may give one atom both labels. One of them is then an error, and not a contradiction.
 */
static const Judgement *count_errors(const Learning *learning, const Theory *theory,
                                     const Hypothesis *hypothesis, const Learned *learned)
{
    Arena *arena = learning->call->arena;
    const Theory *halves[2];
    if (learned->errors == 0 || learned->errors == ERRORS_UNCLAIMED ||
        !set_contrary_apart(arena, theory, halves))
        return judge(learning, theory, hypothesis, learned->entailed);
    const Judgement *most = judge(learning, halves[0], hypothesis, learned->entailed);
    const Judgement *rest = most ? judge(learning, halves[1], hypothesis, learned->entailed) : NULL;
    if (!rest)
        return NULL;
    Judgement *sum =
        arena_copy(arena, most->status == HYPOTHESIS_UNKNOWN ? most : rest, sizeof *sum);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        sum->counts[outcome] = most->counts[outcome] + rest->counts[outcome];
    return sum;
}

static void confirm(const Learned *learned, const Judgement *judgement)
{
    const size_t *counts = judgement->counts;
    const size_t errors = counts[OUTCOME_FALSE_POSITIVE] + counts[OUTCOME_FALSE_NEGATIVE] +
                          counts[OUTCOME_UNDETERMINED];
    if (judgement->status == HYPOTHESIS_UNKNOWN && judgement->counts[OUTCOME_UNKNOWN] > 0 &&
        !learned->entailed)
        budget_stop(judgement->limit);
    if (learned->errors != ERRORS_UNCLAIMED && errors > learned->errors)
        budget_fault("a learned hypothesis has more errors than its learner counted");
}

Exit learning_report(const Learning *learning, const Learned *learned)
{
    Call *call = learning->call;
    const Formulas *sentences = &learned->sentences;
    Hypothesis *hypothesis = NEW(call->arena, Hypothesis);
    hypothesis->name = "learned";
    hypothesis->sentence =
        formula_junction(call->arena, FORMULA_AND, sentences->at, sentences->count);
    const Judgement *judgement = count_errors(learning, learning->theory, hypothesis, learned);
    if (!judgement)
        return EXIT_NO;
    confirm(learned, judgement);
    budget_conclude();

    const char *text = sentences_text(learning, sentences, "");
    if (judgement->status == HYPOTHESIS_CONTRADICTORY ||
        (judgement->status == HYPOTHESIS_ELIMINATED && learned->fits)) {
        data_string(call->report->data, "verdict", hypothesis_status_name(judgement->status));
        report_verdict(call->report, TONE_OPEN, hypothesis_status_name(judgement->status),
                       "the search found this, but what is told rules it out. "
                       "Another hypothesis may fit: try another method, or --use.");
        report_block(call->report, BLOCK_CODE, text);
        data_string(call->report->data, "limit", limit_name(LIMIT_INCOMPLETE));
        return EXIT_UNKNOWN;
    }
    if (!learned->partial)
        report_verdict(call->report, TONE_GOOD, "learned",
                       learned->remark ? learned->remark : "this hypothesis.");
    else if (learned->remark)
        report_block(call->report, BLOCK_PARAGRAPH, learned->remark);
    data_string(call->report->data, "hypothesis", text);
    report_block(call->report, BLOCK_CODE, text);
    if (learned->rules)
        describe_program(learning, learned->rules);
    describe_score(call, "counts", "example", judgement);
    if (learned->entailed && judgement->counts[OUTCOME_UNKNOWN] > 0)
        report_block(call->report, BLOCK_PARAGRAPH,
                     "That count was cut short; the rule's proof does not depend on it.");
    Reader tester = {learning->test_kb, call->arena, .errors = call->errors};
    if (learning->test && !prolog_check_transfer(&tester, learning->theory, hypothesis->sentence))
        return EXIT_BAD_INPUT;
    const Judgement *tested =
        learning->test ? count_errors(learning, learning->test, hypothesis, learned) : NULL;
    if (tested)
        describe_score(call, "test_counts", "test example", tested);
    return learned->partial || keep(learning, learned, text) ? EXIT_YES : EXIT_BAD_INPUT;
}
