#include "course/generality.h"

#include "course/reduction.h"

typedef struct {
    Arena *arena;
    Bank *bank;
    Map made;        /* From a pair of terms to their generalisation. */
    Terms values[2]; /* The pair of each variable. */
} Generaliser;

static const Term *generalise(Generaliser *generaliser, const Term *left, const Term *right)
{
    const uint64_t pair = (uint64_t)left->id << 32 | right->id;
    const Term *term = map_pointer(&generaliser->made, pair);
    budget_spend(3);
    if (term || (left == right && term_is_ground(left)))
        return term ? term : left;
    if (left->symbol == right->symbol && !term_is_variable(left)) {
        TermDraft draft;
        const Term **args = term_draft(generaliser->bank, &draft, left);
        for (uint32_t i = 0; i < left->arity; i++)
            args[i] = generalise(generaliser, left->args[i], right->args[i]);
        term = term_finish(generaliser->bank, &draft, left);
    } else {
        term = term_variable(generaliser->bank, (uint32_t)generaliser->values[0].count);
        vec_push(generaliser->arena, &generaliser->values[0], left);
        vec_push(generaliser->arena, &generaliser->values[1], right);
    }
    *map_at(generaliser->arena, &generaliser->made, pair) = (uintptr_t)term;
    return term;
}

static void add_pair(Generaliser *generaliser, Literal left, Literal right, Literals *literals)
{
    budget_spend(1);
    if (left.positive != right.positive || left.atom->symbol != right.atom->symbol)
        return;
    vec_push(generaliser->arena, literals,
             (Literal){generalise(generaliser, left.atom, right.atom), left.positive});
    if (left.atom->symbol != SYMBOL_EQUAL)
        return;
    const Term *mirrored =
        term_binary(generaliser->bank, SYMBOL_EQUAL, right.atom->args[1], right.atom->args[0]);
    vec_push(generaliser->arena, literals,
             (Literal){generalise(generaliser, left.atom, mirrored), left.positive});
}

Generalisation generality_lgg(Arena *arena, Bank *bank, const Clause *const clauses[2])
{
    Generaliser generaliser = {arena, .bank = bank};
    Literals literals = {0};
    for (uint32_t i = 0; i < clauses[0]->count; i++)
        for (uint32_t j = 0; j < clauses[1]->count; j++)
            add_pair(&generaliser, clauses[0]->literals[i], clauses[1]->literals[j], &literals);
    Generalisation result = {.whole = clause_new(arena, literals.at, literals.count)};
    const Clause *reduced = reduction_of(arena, bank, result.whole);

    /* The same pairs again, from the first variable on. */
    Generaliser again = {arena, .bank = bank};
    literals.count = 0;
    for (const Literal *at = reduced->literals; at < reduced->literals + reduced->count; at++) {
        const Term *sides[2];
        for (int side = 0; side < 2; side++)
            sides[side] = term_substitute(bank, at->atom, generaliser.values[side].at,
                                          generaliser.values[side].count);
        vec_push(arena, &literals, (Literal){generalise(&again, sides[0], sides[1]), at->positive});
    }
    result.reduced = clause_new(arena, literals.at, literals.count);
    result.values[0] = again.values[0];
    result.values[1] = again.values[1];
    return result;
}
