#include "decide/compare.h"

#include "decide/counting.h"
#include "decide/reduce/selection.h"

const char *strength_name(Strength strength, bool of_hypotheses)
{
    static const char *const names[2][STRENGTH_UNKNOWN + 1] = {
        {"equivalent", "stronger", "weaker", "incomparable", "unknown"},
        {"equivalent", "more_specific", "more_general", "incomparable", "unknown"},
    };
    return names[of_hypotheses][strength];
}

void compare_conclude(Comparison *comparison)
{
    const Status first = comparison->only[0].status, second = comparison->only[1].status;
    if (first == STATUS_UNKNOWN || second == STATUS_UNKNOWN)
        comparison->strength = STRENGTH_UNKNOWN;
    else if (first == second)
        comparison->strength =
            first == STATUS_SATISFIABLE ? STRENGTH_INCOMPARABLE : STRENGTH_EQUIVALENT;
    else
        comparison->strength = first == STATUS_SATISFIABLE ? STRENGTH_WEAKER : STRENGTH_STRONGER;
}

typedef struct {
    Arena *arena;
    Bank *bank;
    const Formula *given, *claimed;
} Claim;

/* A world must interpret every symbol of both sentences, so none may go with a conjunct. */
static bool adds_symbols(Arena *arena, const Formula *formula, const Map *known)
{
    Map symbols = {0};
    formula_symbols(arena, formula, &symbols);
    vec_each (symbol, &symbols.entries)
        if (!map_find(known, symbol->key))
            return true;
    return false;
}

/* One search for all of a long conjunction costs the square of its length, while each conjunct
 * often follows from a few of the other sentence's. Such conjuncts leave the claim. */
static void drop_evident_conjuncts(Arena *scratch, void *context)
{
    enum { MANY_CONJUNCTS = 128, FEW_FAILURES = 16 };
    Claim *claim = context;
    Formulas given = {0}, claimed = {0}, left = {0};
    formula_flatten(scratch, claim->given, FORMULA_AND, &given);
    formula_flatten(scratch, claim->claimed, FORMULA_AND, &claimed);
    if (claimed.count < MANY_CONJUNCTS)
        return;
    Statements statements = {0};
    vec_each (conjunct, &given) {
        Statement *statement = NEW(scratch, Statement);
        *statement = (Statement){STATEMENT_SENTENCE, .sentence = *conjunct};
        vec_push(scratch, &statements, statement);
    }
    const Theory *theory = theory_new(scratch, claim->bank, statements.at, statements.count);
    Map known = {0};
    formula_symbols(scratch, claim->given, &known);
    for (size_t i = 0; i < claimed.count; i++) {
        Arena *arena = arena_new(scratch);
        Premise denial = premise_of_denial(arena, claimed.at[i]);
        const Question question = {.further = {&denial, 1, 1}};
        budget_poll();
        if (left.count > FEW_FAILURES + i / 8 || adds_symbols(arena, claimed.at[i], &known) ||
            selection_refute_any(arena, theory, &question, 1, SIZE_MAX, &(Solution){0}) > 0)
            vec_push(scratch, &left, claimed.at[i]);
        arena_free(arena);
    }
    if (left.count < claimed.count)
        claim->claimed = formula_junction(claim->arena, FORMULA_AND, left.at, left.count);
}

/* A sentence that holds just where the one does and the other does not. */
static const Formula *surplus_of(Arena *arena, Bank *bank, const Formula *one, const Formula *other)
{
    Claim claim = {arena, bank, one, other};
    budget_try(arena, budget_steps_left() / 4, drop_evident_conjuncts, &claim);
    return formula_binary(arena, FORMULA_AND, one, formula_not(arena, claim.claimed));
}

typedef struct {
    const Theory *theory;
    const Formula *surpluses[2];
    Comparison *comparison;
} Sides;

static TurnResult seek_surplus(Arena *arena, size_t side, uint64_t steps, void *context)
{
    const Sides *sides = context;
    const Formula *surplus = sides->surpluses[side];
    const Question question = question_with(arena, (Question){0}, premise_supposing(surplus));
    const Solution solution = satisfy(arena, sides->theory, &question, (Effort){steps, true});
    const Model *smallest = solution.status == STATUS_SATISFIABLE
                                ? model_smallest(arena, sides->theory, surplus)
                                : NULL;
    sides->comparison->only[side] =
        (Surplus){solution.status, smallest ? smallest : solution.model, NULL};
    if (solution_is_unfinished(solution) && budget_steps_left() > 0)
        return TURN_UNFINISHED;
    if (solution.status == STATUS_UNKNOWN)
        sides->comparison->limit = solution.limit;
    return TURN_FINISHED;
}

Comparison compare_sentences(Arena *arena, const Theory *theory, const Formula *first,
                             const Formula *second)
{
    Comparison comparison = {.sentences = {first, second}};
    Sides sides = {theory,
                   {surplus_of(arena, theory->bank, first, second),
                    surplus_of(arena, theory->bank, second, first)},
                   &comparison};
    schedule_turns(arena, (Turns){2, FIRST_TURN, seek_surplus, .context = &sides});
    compare_conclude(&comparison);
    if (comparison.strength == STRENGTH_EQUIVALENT && theory->statements.count)
        comparison.inconsistent =
            satisfy(arena, theory, &(Question){0}, (Effort){FIRST_TURN, false}).status ==
            STATUS_UNSATISFIABLE;
    return comparison;
}
