#include "course/unification.h"

static bool is_atom(const Bank *bank, const Term *term)
{
    return !term_is_variable(term) && symbol_info(bank, term->symbol)->kind == KIND_PREDICATE;
}

/* The work is done on the terms as they were given. Written out, they may be exponentially long. */
static bool unify_parts(Unification *unification, Bank *bank, const Term *left, const Term *right)
{
    Unifier *unifier = &unification->unifier;
    budget_spend(10);
    left = unifier_follow(unifier, (Binding){left, 0}).term;
    right = unifier_follow(unifier, (Binding){right, 0}).term;
    if (term_is_variable(right) && !term_is_variable(left))
        return unify_parts(unification, bank, right, left);

    Comparison step = {COMPARISON_CLASH,
                       unifier_resolve(unifier, bank, left, 0),
                       unifier_resolve(unifier, bank, right, 0),
                       {left, right}};
    if (step.left == step.right)
        step.kind = COMPARISON_SAME;
    else if (term_is_variable(left) && !is_atom(bank, right))
        step.kind = unify(unifier, left, 0, right, 0) ? COMPARISON_BOUND : COMPARISON_OCCURS;
    else if (left->symbol == right->symbol)
        step.kind = COMPARISON_DECOMPOSED;
    vec_push(unifier->arena, &unification->comparisons, step);
    for (uint32_t i = 0; step.kind == COMPARISON_DECOMPOSED && i < left->arity; i++)
        if (!unify_parts(unification, bank, left->args[i], right->args[i]))
            return false;
    return step.kind < COMPARISON_CLASH;
}

Unification unification_by_steps(Arena *arena, Bank *bank, const Term *left, const Term *right)
{
    Unification unification = {.unifier = {.arena = arena}};
    unification.unified = unify_parts(&unification, bank, left, right);
    return unification;
}
