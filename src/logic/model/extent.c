#include "logic/model/extent.h"

static bool lies_below(const Bank *bank, Extent lower, Extent upper)
{
    return lower.high && upper.low &&
           mpq_cmp(number_value(bank, lower.high), number_value(bank, upper.low)) <= 0;
}

Truth extent_compare(const Bank *bank, Symbol comparison, Extent left, Extent right)
{
    int order;
    if (left.kind == EXTENT_OBJECT || right.kind == EXTENT_OBJECT)
        return TRUTH_UNKNOWN;
    if (left.kind == EXTENT_NUMBER && right.kind == EXTENT_NUMBER)
        order = mpq_cmp(number_value(bank, left.low), number_value(bank, right.low));
    else if (lies_below(bank, left, right))
        order = -1;
    else if (lies_below(bank, right, left))
        order = 1;
    else
        return TRUTH_UNKNOWN;
    return number_order_satisfies(comparison, order) ? TRUTH_TRUE : TRUTH_FALSE;
}

static bool is_exactly(const Bank *bank, Extent extent, long value)
{
    return extent.kind == EXTENT_NUMBER &&
           mpq_cmp_si(number_value(bank, extent.low), value, 1) == 0;
}

ResultKind extent_operate(Bank *bank, Symbol operation, Extent left, Extent right,
                          const Term **number)
{
    if (left.kind == EXTENT_OBJECT || right.kind == EXTENT_OBJECT ||
        (symbol_divides(operation) && is_exactly(bank, right, 0)))
        return RESULT_FREE;
    if (left.kind == EXTENT_NUMBER && right.kind == EXTENT_NUMBER) {
        *number = number_evaluate(bank, term_binary(bank, operation, left.low, right.low));
        return RESULT_NUMBER;
    }
    if (operation == SYMBOL_TIMES && (is_exactly(bank, left, 0) || is_exactly(bank, right, 0))) {
        *number = number_from_long(bank, 0);
        return RESULT_NUMBER;
    }
    const long neutral = operation == SYMBOL_TIMES || operation == SYMBOL_DIVIDE;
    if (is_exactly(bank, right, neutral))
        return RESULT_LEFT;
    if ((operation == SYMBOL_PLUS || operation == SYMBOL_TIMES) && is_exactly(bank, left, neutral))
        return RESULT_RIGHT;
    return symbol_divides(operation) && right.kind == EXTENT_GAP ? RESULT_ANYTHING
                                                                 : RESULT_SOME_NUMBER;
}
