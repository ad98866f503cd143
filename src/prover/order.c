#include "prover/order.h"

#include "prover/derived.h"

static bool precedes(const Order *order, Symbol lesser, Symbol greater)
{
    const uint64_t low = facts_of(order->signature, lesser)->rank;
    const uint64_t high = facts_of(order->signature, greater)->rank;
    return low != high ? low < high : lesser < greater;
}

static uint32_t weight_of(const Order *order, const Term *term)
{
    if (order->strategy->ordering == ORDERING_KBO || term_is_variable(term))
        return term->size;
    Note *note = note_of(term);
    if (!note->weight) {
        uint64_t weight = facts_of(order->signature, term->symbol)->weight;
        for (uint32_t i = 0; i < term->arity; i++)
            weight += weight_of(order, term->args[i]);
        note->weight = MIN(weight, UINT32_MAX);
    }
    return note->weight;
}

static void variables_count(int32_t *balance, const Term *term, int32_t change)
{
    for (uint32_t i = 0; i < term->arity; i++) {
        const Term *arg = term->args[i];
        if (term_is_variable(arg))
            balance[variable_index(arg)] += change;
        else if (!term_is_ground(arg))
            variables_count(balance, arg, change);
    }
}

/* Whether no variable occurs more often in `right` than in `left`. Neither is a variable. */
static bool variables_cover(Order *order, const Term *left, const Term *right)
{
    if (term_is_ground(right))
        return true;
    while (order->balance.count < left->variables)
        vec_push(order->signature->bank->arena, &order->balance, 0);
    budget_spend(1 + (left->size + right->size) / 3);
    variables_count(order->balance.at, left, 1);
    variables_count(order->balance.at, right, -1);
    bool covered = true;
    for (uint32_t v = 0; v < left->variables; v++) {
        covered &= order->balance.at[v] >= 0;
        order->balance.at[v] = 0;
    }
    return covered;
}

static uint32_t first_difference(const Term *left, const Term *right)
{
    uint32_t i = 0;
    while (left->args[i] == right->args[i])
        i++;
    return i;
}

static bool kbo_greater(Order *order, const Term *left, const Term *right)
{
    const uint32_t heavy = weight_of(order, left), light = weight_of(order, right);
    if (heavy < light)
        return false;
    if (heavy == light && left->symbol != right->symbol) {
        if (precedes(order, left->symbol, right->symbol))
            return false;
    } else if (heavy == light) {
        const uint32_t i = first_difference(left, right);
        if (!order_greater(order, left->args[i], right->args[i]))
            return false;
    }
    return variables_cover(order, left, right);
}

static bool lpo_above_arguments(Order *order, const Term *left, const Term *right, uint32_t from)
{
    for (uint32_t i = from; i < right->arity; i++)
        if (!order_greater(order, left, right->args[i]))
            return false;
    return true;
}

static bool lpo_argument_reaches(Order *order, const Term *left, const Term *right, uint32_t from)
{
    for (uint32_t i = from; i < left->arity; i++)
        if (left->args[i] == right || order_greater(order, left->args[i], right))
            return true;
    return false;
}

static bool lpo_greater(Order *order, const Term *left, const Term *right)
{
    if (left->symbol != right->symbol)
        return precedes(order, right->symbol, left->symbol)
                   ? lpo_above_arguments(order, left, right, 0)
                   : lpo_argument_reaches(order, left, right, 0);
    const uint32_t i = first_difference(left, right);
    return order_greater(order, left->args[i], right->args[i])
               ? lpo_above_arguments(order, left, right, i + 1)
               : lpo_argument_reaches(order, left, right, i + 1);
}

bool order_greater(Order *order, const Term *left, const Term *right)
{
    if (left == right || term_is_variable(left) || left->variables < right->variables)
        return false;
    budget_spend(1);
    if (term_is_variable(right))
        return term_contains(left, right);
    return order->strategy->ordering == ORDERING_LPO ? lpo_greater(order, left, right)
                                                     : kbo_greater(order, left, right);
}

Relation order_terms(Order *order, const Term *left, const Term *right)
{
    if (left == right)
        return ORDER_EQUAL;
    if (order_greater(order, left, right))
        return ORDER_GREATER;
    return order_greater(order, right, left) ? ORDER_LESS : ORDER_UNRELATED;
}

/* Whether each side of `lesser` is below a side of `greater`, or the same if `or_equal`. */
static bool sides_dominate(Order *order, const Term *greater, const Term *lesser, bool or_equal)
{
    for (uint32_t i = 0; i < 2; i++) {
        const Term *side = lesser->args[i];
        if (!(or_equal && (side == greater->args[0] || side == greater->args[1])) &&
            !order_greater(order, greater->args[0], side) &&
            !order_greater(order, greater->args[1], side))
            return false;
    }
    return true;
}

/* As multisets: s = t is {s, t}, and s ≠ t is {s, s, t, t}. */
static Relation order_equations(Order *order, Literal left, Literal right)
{
    for (uint32_t i = 0; i < 4 && left.positive == right.positive; i++)
        if (left.atom->args[i / 2] == right.atom->args[i % 2])
            return order_terms(order, left.atom->args[1 - i / 2], right.atom->args[1 - i % 2]);
    if (sides_dominate(order, left.atom, right.atom, right.positive && !left.positive))
        return ORDER_GREATER;
    if (sides_dominate(order, right.atom, left.atom, left.positive && !right.positive))
        return ORDER_LESS;
    return ORDER_UNRELATED;
}

static int level_of(const Order *order, Symbol predicate)
{
    if (predicate == order->signature->answer)
        return 0;
    return predicate == SYMBOL_EQUAL ? 1 : predicate <= SYMBOL_IS_NUMBER ? 2 : 3;
}

Relation order_literals(Order *order, Literal left, Literal right)
{
    const Symbol one = left.atom->symbol, other = right.atom->symbol;
    if (one != other) {
        const int difference = level_of(order, one) - level_of(order, other);
        if (difference)
            return difference > 0 ? ORDER_GREATER : ORDER_LESS;
        if (order->strategy->predicates_first)
            return precedes(order, one, other) ? ORDER_LESS : ORDER_GREATER;
    }
    return is_equation(left.atom) ? order_equations(order, left, right)
                                  : order_terms(order, left.atom, right.atom);
}
