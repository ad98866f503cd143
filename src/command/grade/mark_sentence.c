/* Marking an `equivalent` task. */
#include "command/grade/marking.h"

#include "command/evidence/evidence.h"
#include "course/misconception.h"
#include "kb/declaration.h"

typedef struct {
    Arena *arena;
    const Theory *theory;
    Comparison comparison;
} Comparing;

/* With b < a for each a > b, and b ≤ a for each a ≥ b. */
static const Formula *turn_comparisons(Arena *arena, Bank *bank, const Formula *formula)
{
    const Term *atom = formula->kind == FORMULA_ATOM ? formula->term : NULL;
    budget_spend(5);
    if (atom && (atom->symbol == SYMBOL_GREATER || atom->symbol == SYMBOL_GREATER_EQUAL))
        return formula_atom(
            arena,
            term_binary(bank, atom->symbol == SYMBOL_GREATER ? SYMBOL_LESS : SYMBOL_LESS_EQUAL,
                        atom->args[1], atom->args[0]));
    Formula *turned = formula_copy(arena, formula);
    for (uint32_t i = 0; i < formula->count; i++)
        turned->parts[i] = turn_comparisons(arena, bank, formula->parts[i]);
    return turned;
}

/* The engines only evaluate comparisons, so they would not know `18 ≤ n` for `n ≥ 18`. */
static void compare_both(Arena *scratch, void *context)
{
    (void)scratch;
    Comparing *comparing = context;
    Arena *arena = comparing->arena;
    const Formula *const *sentences = comparing->comparison.sentences;
    comparing->comparison = compare_sentences(
        arena, comparing->theory, turn_comparisons(arena, comparing->theory->bank, sentences[0]),
        turn_comparisons(arena, comparing->theory->bank, sentences[1]));
}

/* In a smallest world all names may be one object, which puzzles more than it shows. */
static const Model *with_names_apart(Arena *arena, const Comparing *comparing, bool fails)
{
    const Comparison *comparison = &comparing->comparison;
    const Model *model = comparison->only[fails].model;
    Bank *bank = comparing->theory->bank;
    const Formula *parts[] = {comparison->sentences[fails],
                              formula_not(arena, comparison->sentences[!fails]), NULL};
    Map used = {0}, elements = {0};
    Terms names = {0};
    formula_symbols(arena, formula_junction(arena, FORMULA_AND, parts, 2), &used);
    vec_each (entry, &used.entries) {
        const SymbolInfo *info = symbol_info(bank, entry->key);
        if (info->kind != KIND_FUNCTION || info->arity)
            continue;
        vec_push(arena, &names, info->constant);
        map_add(arena, &elements, model_element(model, entry->key));
    }
    if (elements.entries.count == names.count || names.count > FEW_NAMES)
        return model;
    parts[2] = formula_all_different(arena, bank, names.at, names.count);
    Premise apart = {.formula = formula_junction(arena, FORMULA_AND, parts, 3),
                     .role = PREMISE_NEGATED_GOAL};
    const Solution solution =
        satisfy(arena, comparing->theory, &(Question){.further = {&apart, 1, 1}},
                (Effort){FIRST_TURN, true});
    return solution.model ? solution.model : model;
}

static void remark_on_difference(Arena *arena, const Marking *marking, const Comparing *comparing)
{
    const Comparison *comparison = &comparing->comparison;
    const Misconception misconception = misconception_find(arena, comparing->theory, comparison);
    if (misconception.kind != MISCONCEPTION_NONE && !misconception.in_second)
        marking_remark(marking, "It %s.", misconception_text(misconception.kind));
    else
        marking_remark_on_names(arena, marking);
    const bool fails = comparison->only[1].model != NULL;
    if (comparison->only[fails].model)
        marking_remark(
            marking, "It is %s, but should be %s, in this world: %s.", fails ? "false" : "true",
            fails ? "true" : "false",
            model_in_a_line(arena, with_names_apart(arena, comparing, fails),
                            formula_junction(arena, FORMULA_AND, comparison->sentences, 2)));
}

/* One world that parts the two is enough, so a search that does not end in the other direction
 * must leave steps for the feedback. */
void mark_sentence(Arena *arena, const Marking *marking)
{
    Comparing comparing = {
        arena, marking_theory(arena, marking, &marking->exercise->declarations),
        .comparison = {STRENGTH_UNKNOWN, .sentences = {marking->answer->sentence,
                                                       marking->key->statement->sentence}}};
    const Limit limit = budget_try(arena, budget_steps_left() / 2, compare_both, &comparing);
    const Comparison *comparison = &comparing.comparison;
    if (comparison->strength == STRENGTH_EQUIVALENT && comparison->inconsistent) {
        marking_give(marking, MARK_UNDECIDED, "The exercise's declarations contradict each other.");
    } else if (comparison->strength == STRENGTH_EQUIVALENT) {
        marking_give(marking, MARK_RIGHT, "The sentence says what was asked.");
    } else if (comparison->only[0].status == STATUS_SATISFIABLE ||
               comparison->only[1].status == STATUS_SATISFIABLE) {
        marking_give(marking, MARK_WRONG,
                     comparison->strength == STRENGTH_STRONGER ? "The sentence says too much."
                     : comparison->strength == STRENGTH_WEAKER
                         ? "The sentence says too little."
                         : "The sentence says something else.");
        remark_on_difference(arena, marking, &comparing);
    } else {
        marking->mark->limit = limit ? limit : comparison->limit;
    }
}
