/* Associativity and commutativity make endless equations that only reorder arguments. Ordered
 * rewriting with the two laws and x(yz) = y(xz) joins all their ground instances, so they go. */
#include "prover/search.h"

enum { LAW_COMMUTATIVE = 1, LAW_ASSOCIATIVE = 2, LAW_BOTH = 3, LAW_SIZE = 5 };

static bool is_on_two_variables(const Term *term)
{
    return term->arity == 2 && term_is_variable(term->args[0]) && term_is_variable(term->args[1]) &&
           term->args[0] != term->args[1];
}

/* (xy)z = x(yz). */
static bool is_association(const Term *left, const Term *right)
{
    const Term *xy = left->args[0], *yz = right->args[1];
    return xy->symbol == left->symbol && yz->symbol == left->symbol && is_on_two_variables(xy) &&
           is_on_two_variables(yz) && xy->args[0] == right->args[0] && xy->args[1] == yz->args[0] &&
           left->args[1] == yz->args[1] && xy->args[0] != yz->args[1];
}

void ac_detect(Search *search, const Derived *unit)
{
    assert(unit->count == 1 && unit->literals[0].atom->symbol == SYMBOL_EQUAL);
    const Term *left = unit->literals[0].atom->args[0], *right = unit->literals[0].atom->args[1];
    if (left->arity != 2 || left->symbol != right->symbol)
        return;
    uint8_t *laws = &facts_of(&search->signature, left->symbol)->laws;
    if (is_on_two_variables(left) && left->args[0] == right->args[1] &&
        left->args[1] == right->args[0])
        *laws |= LAW_COMMUTATIVE;
    if (is_association(left, right) || is_association(right, left))
        *laws |= LAW_ASSOCIATIVE;
    search->units.has_ac |= *laws == LAW_BOTH;
}

static uint64_t hash_modulo_ac(const Signature *signature, const Term *term);

static uint64_t sum_of_operands(const Signature *signature, const Term *term, Symbol symbol)
{
    if (term->symbol != symbol)
        return hash_modulo_ac(signature, term);
    return sum_of_operands(signature, term->args[0], symbol) +
           sum_of_operands(signature, term->args[1], symbol);
}

static uint64_t hash_modulo_ac(const Signature *signature, const Term *term)
{
    uint64_t hash = hash_mix(0, term->arity ? term->symbol : ~(uint64_t)term->id);
    if (term->arity == 2 && facts_of(signature, term->symbol)->laws == LAW_BOTH)
        hash = hash_mix(hash, sum_of_operands(signature, term, term->symbol));
    else
        for (uint32_t i = 0; i < term->arity; i++)
            hash = hash_mix(hash, hash_modulo_ac(signature, term->args[i]));
    return hash_mix(hash, 0);
}

bool ac_joinable(const Search *search, const Term *left, const Term *right)
{
    if (!search->units.has_ac || left->size != right->size || left->size <= LAW_SIZE ||
        left->symbol != right->symbol)
        return false;
    budget_spend(left->size);
    return hash_modulo_ac(&search->signature, left) == hash_modulo_ac(&search->signature, right);
}
