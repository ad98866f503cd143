#include "eval/object/test_points.h"

#include <stdlib.h>

/* Changes of sign are looked for between powers of two, and then narrowed by halving. */
enum { LEAST_POWER = -20, GREATEST_POWER = 40, POWER_STEP = 4, HALVINGS = 28 };

static mpq_srcptr power_of_two(Arithmetic *arithmetic, int sign, int power)
{
    mpq_ptr number = arithmetic_temporary(arithmetic);
    mpq_set_si(number, sign, 1);
    (power < 0 ? mpq_div_2exp : mpq_mul_2exp)(number, number, abs(power));
    return number;
}

void points_add_extremes(Arithmetic *arithmetic, Points *points)
{
    vec_push(arithmetic->arena, points, power_of_two(arithmetic, 1, GREATEST_POWER));
    vec_push(arithmetic->arena, points, power_of_two(arithmetic, 1, LEAST_POWER));
    vec_push(arithmetic->arena, points, power_of_two(arithmetic, -1, GREATEST_POWER));
}

/* As a polynomial in the variable; above 1 for anything that is not linear. */
static unsigned degree_in(const Term *term, uint32_t variable)
{
    if (term->arity == 0)
        return term_is_variable(term) && variable_index(term) == variable;
    const unsigned left = degree_in(term->args[0], variable),
                   right = degree_in(term->args[1], variable);
    if ((symbol_divides(term->symbol) && right > 0) || (term->symbol == SYMBOL_MODULO && left > 0))
        return 2;
    return term->symbol == SYMBOL_TIMES ? left + right : MAX(left, right);
}

typedef struct {
    Arithmetic *arithmetic;
    const Term *atom;
    uint32_t variable;
    Points *points;
} Curve;

static mpq_srcptr height_at(const Curve *curve, mpq_srcptr point)
{
    curve->arithmetic->numbers[curve->variable] = point;
    return arithmetic_difference(curve->arithmetic, curve->atom);
}

static int sign_at(const Curve *curve, mpq_srcptr point)
{
    const size_t taken = curve->arithmetic->taken;
    mpq_srcptr height = height_at(curve, point);
    curve->arithmetic->taken = taken;
    return height ? mpq_sgn(height) : 0;
}

static bool add_root_of_line(const Curve *curve)
{
    mpq_srcptr at_zero = height_at(curve, power_of_two(curve->arithmetic, 0, 0)),
               at_one = height_at(curve, power_of_two(curve->arithmetic, 1, 0));
    if (!at_zero || !at_one)
        return false;
    mpq_ptr root = arithmetic_temporary(curve->arithmetic);
    mpq_sub(root, at_zero, at_one);
    if (mpq_sgn(root) != 0) {
        mpq_div(root, at_zero, root);
        vec_push(curve->arithmetic->arena, curve->points, root);
    }
    return true;
}

static mpq_srcptr halfway(Arithmetic *arithmetic, mpq_srcptr one, mpq_srcptr other)
{
    mpq_ptr middle = arithmetic_temporary(arithmetic);
    mpq_add(middle, one, other);
    mpq_div_2exp(middle, middle, 1);
    return middle;
}

/* The sign at `near` is `sign`, and that at `far` is another. */
static void narrow(const Curve *curve, mpq_srcptr near, mpq_srcptr far, int sign)
{
    for (int i = 0; i < HALVINGS; i++) {
        mpq_srcptr middle = halfway(curve->arithmetic, near, far);
        *(sign_at(curve, middle) == sign ? &near : &far) = middle;
    }
    vec_push(curve->arithmetic->arena, curve->points, near);
    vec_push(curve->arithmetic->arena, curve->points, far);
}

static void add_roots_on_side(const Curve *curve, int side)
{
    mpq_srcptr near = power_of_two(curve->arithmetic, side, LEAST_POWER);
    int sign = sign_at(curve, near);
    for (int power = LEAST_POWER + POWER_STEP; power <= GREATEST_POWER; power += POWER_STEP) {
        mpq_srcptr far = power_of_two(curve->arithmetic, side, power);
        const int next = sign_at(curve, far);
        if (next != sign)
            narrow(curve, near, far, sign);
        near = far;
        sign = next;
    }
}

static void add_written(const Curve *curve, const Term *term)
{
    for (uint32_t i = 0; i < term->arity; i++)
        add_written(curve, term->args[i]);
    if (number_value(curve->arithmetic->bank, term))
        vec_push(curve->arithmetic->arena, curve->points,
                 number_value(curve->arithmetic->bank, term));
}

bool points_add_roots(Arithmetic *arithmetic, const Term *atom, uint32_t variable, Points *points)
{
    const Curve curve = {arithmetic, atom, variable, points};
    if (degree_in(atom, variable) <= 1)
        return add_root_of_line(&curve);
    add_written(&curve, atom);
    add_roots_on_side(&curve, 1);
    add_roots_on_side(&curve, -1);
    return false;
}

static int compare_points(const void *one, const void *other)
{
    return mpq_cmp(*(const mpq_srcptr *)one, *(const mpq_srcptr *)other);
}

static mpq_srcptr beyond(Arithmetic *arithmetic, mpq_srcptr end, int side)
{
    mpq_ptr point = arithmetic_temporary(arithmetic);
    mpq_set_si(point, side, 1);
    mpq_add(point, point, end);
    return point;
}

void points_fill_gaps(Arithmetic *arithmetic, Points *points)
{
    if (points->count == 0)
        vec_push(arithmetic->arena, points, power_of_two(arithmetic, 0, 0));
    budget_spend(30 * points->count);
    qsort(points->at, points->count, sizeof *points->at, compare_points);
    size_t count = 1;
    for (size_t i = 1; i < points->count; i++)
        if (!mpq_equal(points->at[i], points->at[count - 1]))
            points->at[count++] = points->at[i];
    points->count = count;
    vec_push(arithmetic->arena, points, beyond(arithmetic, points->at[0], -1));
    vec_push(arithmetic->arena, points, beyond(arithmetic, points->at[count - 1], 1));
    for (size_t i = 1; i < count; i++)
        vec_push(arithmetic->arena, points, halfway(arithmetic, points->at[i - 1], points->at[i]));
}
