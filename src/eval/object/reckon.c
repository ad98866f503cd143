#include "eval/object/reckon.h"

#include <float.h>
#include <math.h>

static void clear_number(void *number)
{
    mpq_clear(number);
}

mpq_ptr reckon_take(Reckoner *reckoner)
{
    if (reckoner->taken == reckoner->pool.count) {
        mpq_ptr number = arena_alloc(reckoner->arena, sizeof(mpq_t));
        mpq_init(number);
        arena_defer(reckoner->arena, clear_number, number);
        vec_push(reckoner->arena, &reckoner->pool, number);
    }
    return reckoner->pool.at[reckoner->taken++];
}

static size_t limbs_of(mpq_srcptr number)
{
    return mpz_size(mpq_numref(number)) + mpz_size(mpq_denref(number));
}

static mpq_srcptr reckon(Reckoner *reckoner, const Term *term);

static mpq_srcptr operate(Reckoner *reckoner, Symbol operation, const Term *const *args)
{
    mpq_ptr result = reckon_take(reckoner);
    const size_t taken = reckoner->taken;
    mpq_srcptr left = reckon(reckoner, args[0]), right = left ? reckon(reckoner, args[1]) : NULL;
    reckoner->taken = taken;
    if (!right || limbs_of(left) + limbs_of(right) > NUMBER_BITS_LIMIT / GMP_NUMB_BITS)
        return NULL;
    budget_spend(3 * (limbs_of(left) + limbs_of(right)));
    if (symbol_divides(operation) && mpq_sgn(right) == 0) {
        reckoner->guessed = true;
        mpq_set_ui(result, 0, 1);
    } else {
        number_operate(operation, result, left, right);
    }
    return result;
}

static mpq_srcptr reckon(Reckoner *reckoner, const Term *term)
{
    if (term_is_variable(term))
        return reckoner->numbers[variable_index(term)];
    return term->arity ? operate(reckoner, term->symbol, term->args)
                       : number_value(reckoner->bank, term);
}

mpq_srcptr reckon_difference(Reckoner *reckoner, const Term *atom)
{
    return operate(reckoner, SYMBOL_MINUS, atom->args);
}

Truth reckon_truth(Reckoner *reckoner, const Term *atom)
{
    const size_t taken = reckoner->taken;
    mpq_srcptr left = reckon(reckoner, atom->args[0]), right = reckon(reckoner, atom->args[1]);
    reckoner->taken = taken;
    budget_spend(3);
    return left && right ? (Truth)number_order_satisfies(atom->symbol, mpq_cmp(left, right))
                         : TRUTH_UNKNOWN;
}

double reckon_near(mpq_srcptr number)
{
    return number && mpz_sizeinbase(mpq_numref(number), 2) < DBL_MAX_EXP ? mpq_get_d(number) : NAN;
}
