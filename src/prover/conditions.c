/* The assumptions on which the clause under construction rests. Those that come only from the
 * clauses that simplify it are borrowed: when one is given up, the simplification is undone. */
#include "prover/search.h"

#include <string.h>

bool conditions_add(Search *search, Assumption assumption)
{
    Indexes *sorted = &search->conditions;
    size_t at = sorted->count;
    while (at > 0 && sorted->at[at - 1] > assumption)
        at--;
    if (at > 0 && sorted->at[at - 1] == assumption)
        return false;
    vec_push(search->arena, sorted, assumption);
    for (size_t i = sorted->count - 1; i > at; i--)
        sorted->at[i] = sorted->at[i - 1];
    sorted->at[at] = assumption;
    budget_spend(1);
    return true;
}

void conditions_inherit(Search *search, const Derived *first, const Derived *second)
{
    search->conditions.count = search->borrowed.count = 0;
    for (uint32_t i = 0; first && first->conditions && i < first->conditions->count; i++)
        conditions_add(search, first->conditions->at[i]);
    for (uint32_t i = 0; second && second->conditions && i < second->conditions->count; i++)
        conditions_add(search, second->conditions->at[i]);
}

void conditions_borrow(Search *search, const Conditions *conditions)
{
    for (uint32_t i = 0; conditions && i < conditions->count; i++) {
        const Assumption assumption = conditions->at[i];
        if (conditions_add(search, assumption) && search->cases.cases.at[assumption].level > 0)
            vec_push(search->arena, &search->borrowed, assumption);
    }
}

bool conditions_freeze(Search *search, const Inference *inference)
{
    if (!search->borrowed.count)
        return false;
    Frozen *frozen = NEW(search->arena, Frozen);
    frozen->inference = *inference;
    vec_each (assumption, &search->borrowed)
        vec_push(search->arena, &search->cases.cases.at[*assumption].frozen, frozen);
    budget_spend(4 + search->borrowed.count);
    return true;
}

void conditions_supersede(Search *search, Derived *clause)
{
    const Inference copy = {.kind = BY_SIMPLIFYING, .parents = {clause}};
    clause->state = conditions_freeze(search, &copy) ? STATE_DROPPED : STATE_REDUNDANT;
}

bool conditions_include(const Search *search, const Conditions *conditions)
{
    size_t at = 0;
    for (uint32_t i = 0; conditions && i < conditions->count; i++) {
        while (at < search->conditions.count && search->conditions.at[at] != conditions->at[i])
            at++;
        if (at == search->conditions.count)
            return false;
    }
    return true;
}

const Conditions *conditions_keep(Search *search, const Inference *inference)
{
    const size_t count = search->conditions.count;
    if (!count)
        return NULL;
    for (uint32_t i = 0; i < 2 && inference->parents[i]; i++) {
        const Conditions *inherited = inference->parents[i]->conditions;
        if (inherited && inherited->count == count)
            return inherited;
    }
    Conditions *kept = arena_alloc(search->arena, sizeof *kept + count * sizeof *kept->at);
    kept->count = count;
    memcpy(kept->at, search->conditions.at, count * sizeof *kept->at);
    return kept;
}
