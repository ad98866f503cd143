#include "decide/checker/value.h"

#include "kb/differences.h"

#include <math.h>
#include <string.h>

/* Newton's method need not converge, so it proposes points for only so many tries. */
enum { NEWTON_TRIES = 24 };

static void clear_number(void *number)
{
    mpq_clear(number);
}

static mpq_ptr take(Calculator *calculator, NumberPool *pool, long value)
{
    if (pool->taken == pool->all.count) {
        mpq_ptr number = arena_alloc(calculator->arena, sizeof(mpq_t));
        mpq_init(number);
        arena_defer(calculator->arena, clear_number, number);
        vec_push(calculator->arena, &pool->all, number);
    }
    mpq_set_si(pool->all.at[pool->taken], value, 1);
    return pool->all.at[pool->taken++];
}

static mpq_ptr whole(Calculator *calculator, long value)
{
    return take(calculator, &calculator->passing, value);
}

static mpq_srcptr keep(Calculator *calculator, mpq_srcptr number)
{
    mpq_ptr copy = take(calculator, &calculator->lasting, 0);
    mpq_set(copy, number);
    return copy;
}

static size_t limbs_of(mpq_srcptr number)
{
    return mpz_size(mpq_numref(number)) + mpz_size(mpq_denref(number));
}

static mpq_ptr compute(Calculator *calculator, mpq_srcptr left, Symbol operation, mpq_srcptr right)
{
    mpq_ptr result = whole(calculator, 0);
    budget_spend(3 * (limbs_of(left) + limbs_of(right)));
    number_operate(operation, result, left, right);
    return result;
}

/* ---- Points */

static Point *add_point(Calculator *calculator, Split *split, mpq_srcptr number)
{
    size_t place = 0;
    for (size_t end = split->points.count; place < end;) {
        const size_t middle = (place + end) / 2;
        const int order = mpq_cmp(split->points.at[middle].number, number);
        if (order == 0)
            return &split->points.at[middle];
        *(order < 0 ? &place : &end) = middle + (order < 0);
    }
    budget_spend(20 + split->points.count / 8);
    vec_reserve(calculator->arena, &split->points, split->points.count + 1);
    Point *point = split->points.at + place;
    memmove(point + 1, point, (split->points.count++ - place) * sizeof *point);
    *point = (Point){keep(calculator, number), .source = split->depth};
    return point;
}

static void add_turn(Calculator *calculator, Split *split, mpq_srcptr number, unsigned source)
{
    Point *point = add_point(calculator, split, number);
    point->turns = true;
    point->source = MIN(point->source, source);
}

/* Where the turns are not known, numbers of all sizes and signs are worth a try. */
static void make_inexact(Calculator *calculator, Split *split)
{
    static const double probes[] = {-0x1p40, -2.375,  -0.15625, -0x1p-20, 0,
                                    0x1p-20, 0.15625, 5.625,    0x1p40};
    for (size_t i = 0; i < COUNT(probes) && !split->inexact; i++) {
        mpq_ptr probe = whole(calculator, 0);
        mpq_set_d(probe, probes[i]);
        add_turn(calculator, split, probe, 0);
    }
    split->inexact = true;
}

/* In a stretch between turns, or at one, where nothing has been tried. A point that is no turn has
 * been. */
static mpq_srcptr find_untried(Calculator *calculator, const Split *split)
{
    const Point *first = split->points.at;
    if (split->points.count == 0)
        return whole(calculator, 1);
    const Point *last = &vec_last(&split->points);
    if (last->turns)
        return compute(calculator, last->number, SYMBOL_PLUS, whole(calculator, 1));
    if (first->turns)
        return compute(calculator, first->number, SYMBOL_MINUS, whole(calculator, 1));
    budget_spend(split->points.count / 4);
    vec_each (point, &split->points)
        if (!point->tried)
            return point->number;
    for (const Point *point = first; point < last; point++)
        if (point->turns && point[1].turns)
            return compute(calculator,
                           compute(calculator, point->number, SYMBOL_PLUS, point[1].number),
                           SYMBOL_DIVIDE, whole(calculator, 2));
    return NULL;
}

mpq_srcptr split_next_number(Calculator *calculator, Split *split)
{
    mpq_srcptr number = find_untried(calculator, split);
    if (!number)
        return NULL;
    Point *point = add_point(calculator, split, number);
    point->tried = true;
    split->tries++;
    return point->number;
}

/* In a dense order, whether some inner number will do depends only on how the outer ones stand to
 * each other and to the inner one's turns. */
void split_finish(Calculator *calculator, Split *split)
{
    for (Split *outer = split->outer; outer && split->linked; outer = outer->outer)
        vec_each (point, &split->points)
            if (outer->linked && point->turns && point->source < outer->depth)
                add_turn(calculator, outer, point->number, point->source);
    vec_release(calculator->arena, &split->points);
    vec_release(calculator->arena, &split->equals);
}

/* ---- Arithmetic */

static unsigned depth_of(const Value *value)
{
    return value->split ? value->split->depth : 0;
}

static mpq_srcptr slope_of(Calculator *calculator, const Value *value, const Split *split)
{
    if (value->split != split)
        return whole(calculator, 0);
    return value->slope ? value->slope : whole(calculator, 1);
}

/* Says how `result` varies with the innermost split of its operands. */
static void differentiate(Calculator *calculator, Symbol operation, const Value *left,
                          const Value *right, Value *result)
{
    const bool from_right = depth_of(left) < depth_of(right);
    Split *split = from_right ? right->split : left->split,
          *other = from_right ? left->split : right->split;
    mpq_srcptr of_left = slope_of(calculator, left, split),
               of_right = slope_of(calculator, right, split);
    result->split = split;
    result->curved = left->curved || right->curved || (other && other != split) ||
                     operation == SYMBOL_MODULO || (operation == SYMBOL_TIMES && other) ||
                     (operation == SYMBOL_DIVIDE && right->split);
    if (other && other != split && !calculator->linear)
        make_inexact(calculator, other);
    if (operation == SYMBOL_MODULO || (operation == SYMBOL_DIVIDE && !mpq_sgn(right->number)))
        result->slope = of_left;
    else if (operation == SYMBOL_TIMES)
        result->slope =
            compute(calculator, compute(calculator, of_left, SYMBOL_TIMES, right->number),
                    SYMBOL_PLUS, compute(calculator, left->number, SYMBOL_TIMES, of_right));
    else if (operation == SYMBOL_DIVIDE)
        result->slope =
            compute(calculator,
                    compute(calculator, of_left, SYMBOL_MINUS,
                            compute(calculator, result->number, SYMBOL_TIMES, of_right)),
                    SYMBOL_DIVIDE, right->number);
    else
        result->slope = compute(calculator, of_left, operation, of_right);
}

Value value_operate(Calculator *calculator, Symbol operation, const Value *left, const Value *right)
{
    if (!left->number || !right->number ||
        limbs_of(left->number) + limbs_of(right->number) > NUMBER_BITS_LIMIT / GMP_NUMB_BITS)
        return (Value){.kind = VALUE_UNKNOWN};
    const bool undefined = symbol_divides(operation) && mpq_sgn(right->number) == 0;
    calculator->doubted |= undefined;
    if (undefined && !calculator->assuming)
        return (Value){.kind = VALUE_UNKNOWN};
    Value result = {VALUE_GIVEN, .split = left->split ? left->split : right->split};
    result.number = undefined ? whole(calculator, 0)
                              : compute(calculator, left->number, operation, right->number);
    if (calculator->noting && result.split)
        differentiate(calculator, operation, left, right, &result);
    return result.curved && calculator->linear ? (Value){.kind = VALUE_UNKNOWN} : result;
}

/* ---- Relations. `inner` depends on a split that is at least as deep as that of `outer`. */

/* Where the difference of the sides is zero: exactly for a line, else by a step of Newton's.
 * False if it must not be noted so. */
static bool note_turn(Calculator *calculator, const Value *inner, const Value *outer)
{
    Split *split = inner->split;
    if (!inner->slope && (!outer->split || (!outer->slope && outer->split != split))) {
        if (outer->split)
            split->linked = outer->split->linked = true;
        add_turn(calculator, split, outer->number, depth_of(outer));
        return true;
    }
    Value difference = {.number = compute(calculator, inner->number, SYMBOL_MINUS, outer->number)};
    differentiate(calculator, SYMBOL_MINUS, inner, outer, &difference);
    if (difference.curved && calculator->linear)
        return false;
    if (difference.curved)
        make_inexact(calculator, split);
    if (mpq_sgn(difference.slope) == 0 || (difference.curved && split->tries > NEWTON_TRIES))
        return true;
    mpq_ptr root = compute(calculator, split->value->number, SYMBOL_MINUS,
                           compute(calculator, difference.number, SYMBOL_DIVIDE, difference.slope));
    /* Otherwise each step would double the digits. */
    if (difference.curved && limbs_of(root) > 4 && isnormal(mpq_get_d(root)))
        mpq_set_d(root, mpq_get_d(root));
    add_turn(calculator, split, root, 0);
    return true;
}

static void note_equal(Calculator *calculator, Split *split, Value value)
{
    /* What is computed from another split's number varies with it in ways that are not noted. */
    if (value.slope) {
        make_inexact(calculator, split);
        return;
    }
    budget_spend(split->equals.count / 4);
    vec_each (known, &split->equals)
        if (known->split == value.split && known->term == value.term &&
            (value.term || value.split || mpq_equal(known->number, value.number)))
            return;
    value.number = value.number ? keep(calculator, value.number) : NULL;
    vec_push(calculator->arena, &split->equals, value);
}

static Truth equate(Calculator *calculator, const Value *inner, const Value *outer)
{
    const Theory *theory = calculator->theory;
    if (inner->kind == VALUE_UNNAMED && inner->split == outer->split)
        return TRUTH_TRUE;
    if (inner->kind == VALUE_UNNAMED || outer->kind == VALUE_UNNAMED) {
        if (calculator->noting && inner->kind == VALUE_UNNAMED)
            note_equal(calculator, inner->split, *outer);
        else if (calculator->noting)
            make_inexact(calculator, outer->split);
        return TRUTH_FALSE;
    }
    if (inner->term == outer->term)
        return TRUTH_TRUE;
    /* A number that has no term is no name's if names are unique. */
    const Term *name = inner->term ? inner->term : outer->term;
    if ((inner->attribute && inner->attribute == outer->attribute) ||
        (inner->term && outer->term
             ? theory_tells_apart(theory, theory->bank, inner->term, outer->term)
             : theory->unique_names && name->arity == 0))
        return TRUTH_FALSE;
    calculator->doubted = true;
    return calculator->assuming ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

Truth value_relate(Calculator *calculator, Symbol relation, const Value *left, const Value *right)
{
    if (left->kind == VALUE_UNKNOWN || right->kind == VALUE_UNKNOWN)
        return TRUTH_UNKNOWN;
    assert(left->kind != VALUE_NONE && right->kind != VALUE_NONE);
    const bool turned = depth_of(left) < depth_of(right);
    const Value *inner = turned ? right : left, *outer = turned ? left : right;
    if (!left->number || !right->number)
        return relation == SYMBOL_EQUAL ? equate(calculator, inner, outer) : TRUTH_UNKNOWN;
    if (calculator->noting && inner->split && !note_turn(calculator, inner, outer))
        return TRUTH_UNKNOWN;
    if (relation == SYMBOL_EQUAL)
        return (Truth)(mpq_equal(left->number, right->number) != 0);
    return (Truth)number_order_satisfies(relation, mpq_cmp(left->number, right->number));
}
