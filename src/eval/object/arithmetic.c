#include "eval/object/arithmetic.h"

#include <float.h>
#include <math.h>

static void clear_number(void *number)
{
    mpq_clear(number);
}

mpq_ptr arithmetic_temporary(Arithmetic *arithmetic)
{
    if (arithmetic->taken == arithmetic->pool.count) {
        mpq_ptr number = arena_alloc(arithmetic->arena, sizeof(mpq_t));
        mpq_init(number);
        arena_defer(arithmetic->arena, clear_number, number);
        vec_push(arithmetic->arena, &arithmetic->pool, number);
    }
    return arithmetic->pool.at[arithmetic->taken++];
}

static size_t limbs_of(mpq_srcptr number)
{
    return mpz_size(mpq_numref(number)) + mpz_size(mpq_denref(number));
}

static mpq_srcptr evaluate(Arithmetic *arithmetic, const Term *term);

static mpq_srcptr operate(Arithmetic *arithmetic, Symbol operation, const Term *const *args)
{
    mpq_ptr result = arithmetic_temporary(arithmetic);
    const size_t taken = arithmetic->taken;
    mpq_srcptr left = evaluate(arithmetic, args[0]),
               right = left ? evaluate(arithmetic, args[1]) : NULL;
    arithmetic->taken = taken;
    if (!right || limbs_of(left) + limbs_of(right) > NUMBER_BITS_LIMIT / GMP_NUMB_BITS)
        return NULL;
    budget_spend(3 * (limbs_of(left) + limbs_of(right)));
    if (symbol_divides(operation) && mpq_sgn(right) == 0) {
        arithmetic->guessed = true;
        mpq_set_ui(result, 0, 1);
    } else {
        number_operate(operation, result, left, right);
    }
    return result;
}

static mpq_srcptr evaluate(Arithmetic *arithmetic, const Term *term)
{
    if (term_is_variable(term))
        return arithmetic->numbers[variable_index(term)];
    return term->arity ? operate(arithmetic, term->symbol, term->args)
                       : number_value(arithmetic->bank, term);
}

mpq_srcptr arithmetic_difference(Arithmetic *arithmetic, const Term *atom)
{
    return operate(arithmetic, SYMBOL_MINUS, atom->args);
}

Truth arithmetic_truth(Arithmetic *arithmetic, const Term *atom)
{
    const size_t taken = arithmetic->taken;
    mpq_srcptr left = evaluate(arithmetic, atom->args[0]),
               right = evaluate(arithmetic, atom->args[1]);
    arithmetic->taken = taken;
    budget_spend(3);
    return left && right ? (Truth)number_order_satisfies(atom->symbol, mpq_cmp(left, right))
                         : TRUTH_UNKNOWN;
}

double arithmetic_approximate(mpq_srcptr number)
{
    return number && mpz_sizeinbase(mpq_numref(number), 2) < DBL_MAX_EXP ? mpq_get_d(number) : NAN;
}
