#include "decide/compare.h"

#include "decide/census.h"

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

Comparison compare_sentences(Arena *arena, const Theory *theory, const Formula *first,
                             const Formula *second)
{
    Comparison comparison = {.sentences = {first, second}};
    const Formula *surpluses[] = {
        formula_binary(arena, FORMULA_AND, first, formula_not(arena, second)),
        formula_binary(arena, FORMULA_AND, second, formula_not(arena, first))};
    /* The two searches take turns, since either may never end while the other is easy. */
    bool open[] = {true, true};
    for (uint64_t steps = FIRST_TURN; open[0] || open[1]; steps = next_turn(steps)) {
        for (int i = 0; i < 2; i++) {
            if (!open[i])
                continue;
            const Solution solution =
                satisfy_sentence(arena, theory, surpluses[i], open[!i] ? steps : STEPS_UNLIMITED);
            const Model *smallest = solution.status == STATUS_SATISFIABLE
                                        ? census_smallest(arena, theory, surpluses[i])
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
