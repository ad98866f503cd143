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

static Solution satisfy_sentence(Arena *arena, const Theory *theory, const Formula *sentence,
                                 uint64_t steps)
{
    Premise premise = {.formula = sentence, .role = PREMISE_NEGATED_GOAL};
    return satisfy(arena, theory, &(Question){.further = {&premise, 1, 1}}, (Effort){steps, true});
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
    enum { MANY_CONJUNCTS = 64, FEW_FAILURES = 16 };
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
            !shortcut_find(arena, theory, &question, 1, SIZE_MAX).proof)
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

Comparison compare_sentences(Arena *arena, const Theory *theory, const Formula *first,
                             const Formula *second)
{
    Comparison comparison = {.sentences = {first, second}};
    const Formula *surpluses[] = {surplus_of(arena, theory->bank, first, second),
                                  surplus_of(arena, theory->bank, second, first)};
    /* The two searches take turns, since either may never end while the other is easy. */
    bool open[] = {true, true};
    for (uint64_t steps = FIRST_TURN; open[0] || open[1]; steps = next_turn(steps)) {
        for (int i = 0; i < 2; i++) {
            if (!open[i])
                continue;
            const Solution solution =
                satisfy_sentence(arena, theory, surpluses[i], open[!i] ? steps : STEPS_UNLIMITED);
            const Model *smallest = solution.status == STATUS_SATISFIABLE
                                        ? model_smallest(arena, theory, surpluses[i])
                                        : NULL;
            comparison.only[i] =
                (Surplus){solution.status, smallest ? smallest : solution.model, NULL};
            open[i] = solution_is_unfinished(solution) && budget_steps_left() > 0;
            if (!open[i] && solution.status == STATUS_UNKNOWN)
                comparison.limit = solution.limit;
        }
    }
    compare_conclude(&comparison);
    if (comparison.strength == STRENGTH_EQUIVALENT && theory->statements.count)
        comparison.inconsistent =
            satisfy(arena, theory, &(Question){0}, (Effort){FIRST_TURN, false}).status ==
            STATUS_UNSATISFIABLE;
    return comparison;
}
