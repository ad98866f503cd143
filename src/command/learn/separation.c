#include "command/learn/separation.h"

#include "command/hypotheses/checking.h"
#include "decide/closed_world.h"
#include "decide/satisfy.h"
#include "logic/print.h"

#include <string.h>

enum { PAIRS_NAMED = 3 };

typedef struct {
    const Learning *learning;
    Map seen;
    Strings names;
} Undeclared;

static bool note_undeclared(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Undeclared *found = context;
    const Theory *theory = found->learning->theory;
    Arena *arena = found->learning->call->arena;
    budget_spend(1);
    if (atom->arity == 2 && atom->symbol >= SYMBOL_FIRST_NAMED &&
        !theory_attribute(theory, atom->symbol) && map_add(arena, &found->seen, atom->symbol))
        vec_push(arena, &found->names, print_symbol(arena, theory->bank, atom->symbol));
    return true;
}

/* Only the learners of rules can follow a relation from an example to another object. */
static void note_relations(const Learning *learning)
{
    Reader *reader = learning->call->reader;
    const Theory *theory = learning->theory;
    vec_each (statement, &theory->facts) {
        const Facts *facts = (*statement)->facts;
        if (facts->arity < 2 || !theory_is_closed(theory, facts->predicate) ||
            theory_attribute(theory, facts->predicate))
            continue;
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch,
                               "this method does not test relations such as %s; `learn foil` does, "
                               "and so does `learn rules` without --greedy",
                               print_symbol(reader->scratch, theory->bank, facts->predicate)));
        return;
    }
}

const Features *separation_features(const Learning *learning)
{
    Call *call = learning->call;
    const Bank *bank = learning->theory->bank;
    if (symbol_info(bank, learning->goal)->arity != 1) {
        call_refuse(
            call, "use `learn rules` for a relation, or `learn relevance` for a goal with a value",
            "this method needs a goal of one argument, and %s has %u",
            symbol_name(bank, learning->goal), symbol_info(bank, learning->goal)->arity);
        return NULL;
    }
    Undeclared found = {.learning = learning};
    vec_each (example, &learning->theory->described)
        if ((*example)->sentence && learning->use.count == 0)
            formula_each_atom((*example)->sentence, POLARITY_BOTH, note_undeclared, &found);
    if (found.names.count)
        vec_push(
            call->reader->scratch, &call->reader->notes,
            string_format(call->reader->scratch,
                          "the learner does not test %s; to have it do so, declare `attribute %s`",
                          string_join(call->arena, &found.names, ", ", " or "), found.names.at[0]));
    if (learning->use.count == 0)
        note_relations(learning);
    return features_new(call->arena, learning->theory, learning->goal, &learning->use,
                        call->errors);
}

Learning learning_as_concept(const Learning *learning, const Classes *classes)
{
    if (!classes->attribute)
        return *learning;
    Arena *arena = learning->call->arena;
    Bank *bank = learning->theory->bank;
    const char *name = symbol_name(bank, learning->goal);
    Word *all = bitset_new(arena, classes->examples.count);
    bitset_fill(all, classes->examples.count);
    Learning concept = *learning;
    concept.goal = symbol_intern(bank, KIND_PREDICATE, name, strlen(name), 1);
    concept.theory =
        classes_as_concept(arena, classes, (ClassView){concept.goal, all, NULL, GOAL_HIDDEN});
    return concept;
}

void learning_set_determinations_aside(Learning *learning)
{
    Arena *arena = learning->call->arena;
    learning->theory = theory_without_determinations(arena, learning->theory, learning->goal);
    if (learning->test)
        learning->test = theory_without_determinations(arena, learning->test, learning->goal);
}

void learning_open_goal(Learning *learning)
{
    Reader *reader = learning->call->reader;
    if (!theory_is_closed(learning->theory, learning->goal))
        return;
    vec_push(reader->scratch, &reader->notes,
             "the closed goal is taken as open, since the result is not made of safe rules; "
             "`learn rules` finds those");
    learning->theory = closed_with_open_goals(learning->theory);
    if (learning->test)
        learning->test = closed_with_open_goals(learning->test);
}

static bool binds_object(const Formula *condition)
{
    if (condition->kind != FORMULA_AND && condition->kind != FORMULA_OR)
        return condition->kind != FORMULA_NOT && condition->kind != FORMULA_TRUE;
    size_t binding = 0;
    for (uint32_t i = 0; i < condition->count; i++)
        binding += binds_object(condition->parts[i]);
    return condition->kind == FORMULA_AND ? binding > 0 : binding == condition->count;
}

/* A disjunction of unary predicates that covers the positive examples, or NULL. */
static const Formula *find_guard(Arena *arena, const Features *features)
{
    const size_t words = bitset_words(features->count);
    Word *left = arena_copy(arena, features->positive, words * sizeof *left);
    Formulas parts = {0};
    vec_each (feature, &features->features) {
        const Word *holds = feature->unary ? feature_set(features, feature, CODE_TRUE) : NULL;
        if (holds && bitset_count_and(left, holds, words)) {
            bitset_and_not(left, left, holds, words);
            vec_push(arena, &parts, feature_is(arena, features, feature, CODE_TRUE));
        }
    }
    return bitset_count(left, words) ? NULL
                                     : formula_junction(arena, FORMULA_OR, parts.at, parts.count);
}

Exit report_definition(Learning *learning, const Features *features, const Formula *sentence,
                       Learned learned)
{
    Arena *arena = learning->call->arena;
    const Formula *condition = sentence->parts[0]->parts[1];
    if (theory_is_closed(learning->theory, learning->goal) && !binds_object(condition)) {
        const Formula *guard = find_guard(arena, features);
        if (guard)
            sentence = features_define(arena, features,
                                       formula_binary(arena, FORMULA_AND, guard, condition));
        else
            learning_open_goal(learning);
    }
    vec_push(arena, &learned.sentences, sentence);
    return learning_report(learning, &learned);
}

static const char *row_name(const Learning *learning, const Features *features, size_t row)
{
    return example_name(learning->call->arena, learning->theory, features_example(features, row));
}

const char *pair_name(const Learning *learning, const Features *features, RowPair pair)
{
    return string_format(learning->call->arena, "%s%s and %s%s",
                         bitset_has(features->positive, pair.one) ? "" : "¬",
                         row_name(learning, features, pair.one),
                         bitset_has(features->positive, pair.other) ? "" : "¬",
                         row_name(learning, features, pair.other));
}

const char *describe_indiscernible(const Learning *learning, const Features *features,
                                   const Indiscernibles *indiscernible)
{
    Arena *arena = learning->call->arena;
    json_t *list = data_array(learning->call->report->data, "indistinguishable");
    Strings named = {0};
    vec_each (pair, &indiscernible->pairs) {
        json_t *names = data_array(list, NULL);
        data_string(names, NULL, row_name(learning, features, pair->one));
        data_string(names, NULL, row_name(learning, features, pair->other));
        if (named.count < PAIRS_NAMED)
            vec_push(arena, &named, pair_name(learning, features, *pair));
    }
    const char *in_all =
        indiscernible->count > 2 * named.count
            ? string_format(arena, " In all, %zu examples are in such pairs.", indiscernible->count)
            : "";
    return string_format(arena,
                         "%s cannot be told apart: no attribute is known to differ between them.%s",
                         string_join(arena, &named, "; ", "; "), in_all);
}

static const Formula *said_of_row(Arena *arena, const Features *features, const Formula *condition,
                                  size_t row)
{
    const Term *object =
        theory_classification(features->theory, features_example(features, row)).atom->args[0];
    return formula_substitute(arena, features->theory->bank, condition, &object, 1);
}

/* What is told of an object may rule values out without settling its cell. Then two such examples
 * may have to differ after all, in a way that only the engine sees. */
static bool can_be_alike(Arena *arena, const Features *features, RowPair pair)
{
    const Theory *theory = features->theory;
    if (!theory->described.count && !theory->sentences.count && !theory->facts.count)
        return true;
    Question question = {0};
    vec_each (feature, &features->features) {
        if (column_cell(&feature->column, pair.one) && column_cell(&feature->column, pair.other))
            continue;
        for (uint32_t code = 1; code <= feature->codes; code++) {
            const Formula *is = feature_is(arena, features, feature, code);
            const Formula *alike =
                formula_binary(arena, FORMULA_IFF, said_of_row(arena, features, is, pair.one),
                               said_of_row(arena, features, is, pair.other));
            vec_push(arena, &question.further, (Premise){alike, PREMISE_HYPOTHESIS, .name = NULL});
        }
    }
    return question.further.count == 0 ||
           satisfy(arena, theory, &question, (Effort){next_turn(FIRST_TURN), false}).status ==
               STATUS_SATISFIABLE;
}

Exit report_indiscernible(const Learning *learning, const Features *features,
                          const Indiscernibles *indiscernible, const char *what)
{
    Call *call = learning->call;
    bool certain = false;
    vec_each (pair, &indiscernible->pairs)
        certain = certain || can_be_alike(call->arena, features, *pair);
    data_string(call->report->data, "verdict", certain ? "none" : "unknown");
    if (!certain)
        data_string(call->report->data, "limit", limit_name(LIMIT_INCOMPLETE));
    report_verdict(call->report, certain ? TONE_BAD : TONE_OPEN,
                   certain ? string_format(call->arena, "no %s", what) : "unknown",
                   describe_indiscernible(learning, features, indiscernible));
    report_block(
        call->report, BLOCK_PARAGRAPH,
        certain
            ? "Add what distinguishes them, or correct their classes. `learn tree` allows errors."
            : "What is told of them may rule out that they are alike, but only known values "
              "are used here. Give the values, or define a predicate for the difference.");
    return certain ? EXIT_NO : EXIT_UNKNOWN;
}

const char *feature_names(Arena *arena, const FeatureList *features)
{
    Strings names = {0};
    vec_each (feature, features)
        vec_push(arena, &names, (*feature)->name);
    return names.count ? string_join(arena, &names, ", ", " and ") : "nothing";
}

Exit find_determinations(const Learning *learning, Minimal *minimal, Limit *limit)
{
    Call *call = learning->call;
    *limit = learning_search(learning, minimal_search, minimal);
    minimal_sort(minimal);
    json_t *all = data_array(call->report->data, "determinations");
    vec_each (features, &minimal->found) {
        json_t *names = data_array(all, NULL);
        vec_each (feature, features)
            data_string(names, NULL, (*feature)->name);
    }
    if (minimal->hopeless && vec_last(&minimal->rejections).by_background) {
        data_string(call->report->data, "verdict", "none");
        report_verdict(
            call->report, TONE_BAD, "no determination",
            string_format(
                call->arena,
                "what the background says of the goal rules out that it is determined by %s.",
                feature_names(call->arena, &minimal->observations->candidates)));
        return EXIT_NO;
    }
    if (minimal->hopeless) {
        const Indiscernibles indiscernible = {
            2, {&vec_last(&minimal->rejections).pair, 1, 1}, NULL};
        return report_indiscernible(learning, minimal->observations->features, &indiscernible,
                                    "determination");
    }
    if (minimal->found.count)
        return EXIT_YES;
    budget_conclude();
    const char *least = string_count(call->arena, minimal->size, "attribute", "attributes");
    return learning_unknown(learning, *limit,
                            string_format(call->arena, "a determination needs at least %s", least),
                            "");
}
