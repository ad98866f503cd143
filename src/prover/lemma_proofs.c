/* Copies the proof of a lemma into a refutation that uses it. */
#include "prover/lemmas.h"

typedef struct {
    Extractor *extractor;
    uint32_t step;
} Copy;

static const Term *copy_term(Extractor *extractor, const Term *term)
{
    if (term_is_variable(term))
        return term_variable(extractor->bank, variable_index(term));
    const Term *copy = map_pointer(&extractor->copied_terms, term->id);
    if (copy)
        return copy;
    budget_spend(8);
    const Term **args = NEW_ARRAY(extractor->scratch, const Term *, term->arity);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = copy_term(extractor, term->args[i]);
    /* A clause without conditions has no split clause's part among its ancestors. */
    assert(term->symbol < extractor->bank->first_symbol);
    copy = term_make(extractor->bank, term->symbol, args);
    *map_at(extractor->scratch, &extractor->copied_terms, term->id) = (uintptr_t)copy;
    return copy;
}

static Parent copy_parent(Extractor *extractor, Parent parent)
{
    const Step *steps = extractor->search->sharer->lemmas->proofs.steps.at;
    Parent copy = {.step = *map_find(&extractor->copied_steps, parent.step)};
    if (parent.substitution) {
        const uint32_t count = steps[parent.step].clause->variables;
        const Term **values = NEW_ARRAY(extractor->arena, const Term *, count);
        for (uint32_t v = 0; v < count; v++)
            values[v] = copy_term(extractor, parent.substitution[v]);
        copy.substitution = values;
    }
    return copy;
}

static Step copy_step(Extractor *extractor, Step step)
{
    if (step.rule == RULE_INPUT)
        return step;
    Literal *literals = NEW_ARRAY(extractor->scratch, Literal, step.clause->count);
    for (uint32_t i = 0; i < step.clause->count; i++)
        literals[i] = (Literal){copy_term(extractor, step.clause->literals[i].atom),
                                step.clause->literals[i].positive};
    step.clause = clause_new(extractor->arena, literals, step.clause->count);
    Parent *parents = NEW_ARRAY(extractor->arena, Parent, step.parent_count);
    for (uint32_t i = 0; i < step.parent_count; i++)
        parents[i] = copy_parent(extractor, step.parents[i]);
    step.parents = parents;
    return step;
}

/* Depth first, with a stack of its own, since a proof can be long. */
static void copy_ancestors(Arena *scratch, void *context)
{
    const Copy *copy = context;
    Extractor *extractor = copy->extractor;
    const Step *steps = extractor->search->sharer->lemmas->proofs.steps.at;
    Indexes pending = {0};
    vec_push(scratch, &pending, copy->step);
    while (pending.count) {
        const uint32_t at = vec_last(&pending);
        const size_t before = pending.count;
        budget_spend(4);
        for (uint32_t i = 0; i < steps[at].parent_count; i++)
            if (!map_find(&extractor->copied_steps, steps[at].parents[i].step))
                vec_push(scratch, &pending, steps[at].parents[i].step);
        if (pending.count > before)
            continue;
        pending.count--;
        if (map_find(&extractor->copied_steps, at))
            continue;
        vec_push(extractor->arena, &extractor->proof->steps, copy_step(extractor, steps[at]));
        *map_at(extractor->scratch, &extractor->copied_steps, at) =
            extractor->proof->steps.count - 1;
    }
}

uint32_t lemmas_step(Extractor *extractor, uint32_t step)
{
    if (extractor == &extractor->search->sharer->extractor)
        return step;
    lemmas_run_locked(extractor->search, copy_ancestors, &(Copy){extractor, step});
    return *map_find(&extractor->copied_steps, step);
}
