/* A clause is binding unless it asserts a free predicate, and a predicate is free unless a binding
 * clause denies it. */
#include "decide/datalog/pure.h"

enum { PASSES_AT_MOST = 8 };

static bool is_binding(const Map *bound, const Clause *clause)
{
    budget_spend(2 * (uint64_t)clause->count);
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        if (literal.positive && literal.atom->symbol >= SYMBOL_FIRST_NAMED &&
            !map_find(bound, literal.atom->symbol))
            return false;
    }
    return true;
}

static void bind(Arena *arena, Map *bound, const Clause *clause)
{
    for (uint32_t i = 0; i < clause->count; i++)
        map_add(arena, bound, clause->literals[i].atom->symbol);
}

bool clauses_have_no_bearing(Arena *arena, const ClauseSet *set, const Indexes *chosen,
                             bool for_answers)
{
    const size_t count = set->clauses.count;
    Map bound = {0};
    size_t before = SIZE_MAX;
    for (unsigned pass = 0; bound.entries.count != before; pass++) {
        if (pass == PASSES_AT_MOST)
            return false;
        before = bound.entries.count;
        for (size_t i = 0; i < count; i++) {
            const InputClause *input = &set->clauses.at[pass % 2 ? i : count - 1 - i];
            if ((for_answers && input->from_goal) || is_binding(&bound, input->clause))
                bind(arena, &bound, input->clause);
        }
    }
    vec_each (index, chosen)
        if (is_binding(&bound, set->clauses.at[*index].clause))
            return false;
    return true;
}
