#include "eval/object/valuation.h"

#include "eval/object/operands.h"
#include "eval/object/test_points.h"

/* For one member. Values of several cells multiply. */
enum { MOST_TRIES = 20000 };

typedef enum { VALUE_UNSET, VALUE_ABSENT, VALUE_PRESENT } ValueState;

/* A constant, a number without a term, or an object without a name. */
typedef struct {
    ValueState state;
    const Term *term;
    mpq_srcptr number;
    const Argument *origin; /* The one that it was first a value of. */
} Value;

struct Valuation {
    const Theory *theory;
    ObjectSolver *solver;
    Operands operands;
    Arithmetic arithmetic;
    Value *values; /* By variable. */

    /* Of the question in hand. */
    uint32_t member;
    Wire wire;
    VEC(const Argument *) unknown;
    long tries;
    Possibility failure; /* What it means if no values are found. */
};

Valuation *valuation_new(Arena *arena, const Coverage *coverage, Cone cone, ObjectSolver *solver)
{
    const Abstraction *abstraction = coverage->individuals->abstraction;
    Valuation *valuation = NEW(arena, Valuation);
    *valuation =
        (Valuation){abstraction->theory, solver, .operands = operands_of(arena, coverage, cone)};
    const size_t variables = valuation->operands.joint.count ? abstraction->operands.count : 0;
    valuation->values = NEW_ARRAY(arena, Value, variables);
    valuation->arithmetic = (Arithmetic){arena, abstraction->theory->bank,
                                         .numbers = NEW_ARRAY(arena, mpq_srcptr, variables)};
    return valuation;
}

static void leave_undecided(Valuation *valuation, Possibility kind)
{
    valuation->failure = MAX(valuation->failure, kind);
}

static Value constant(const Valuation *valuation, const Argument *origin, const Term *term)
{
    return (Value){VALUE_PRESENT, term, number_value(valuation->theory->bank, term), origin};
}

static void set_value(Valuation *valuation, const Argument *argument, Value value)
{
    valuation->values[argument->variable] = value;
    valuation->arithmetic.numbers[argument->variable] = value.number;
}

static bool are_equal(Valuation *valuation, const Argument *argument, Value one, Value other)
{
    if (one.number && other.number)
        return mpq_equal(one.number, other.number);
    if ((!one.term && !one.number) || (!other.term && !other.number))
        return !one.term && !other.term && !one.number && !other.number &&
               one.origin == other.origin;
    if (one.term == other.term)
        return true;
    bool apart = valuation->theory->unique_names;
    if (one.term && other.term) {
        apart |= one.origin == other.origin;
        vec_each (gate, &argument->joint)
            apart |= joint_tells_apart(gate->probe->joint, valuation->theory, one.term, other.term);
    }
    if (!apart)
        leave_undecided(valuation, UNDECIDED_NAMES);
    return false;
}

static bool passes(Valuation *valuation, const Argument *argument, const Test *test)
{
    const Value value = valuation->values[argument->variable];
    if (value.state == VALUE_ABSENT || !test->value)
        return value.state == VALUE_PRESENT;
    const Value bound = constant(valuation, argument, test->value);
    return test->relation == SYMBOL_EQUAL
               ? are_equal(valuation, argument, value, bound)
               : number_order_satisfies(test->relation, mpq_cmp(value.number, bound.number));
}

/* Whether all of the test's operands have values, but perhaps for `besides`. */
static bool is_ready(const Valuation *valuation, const Test *test, const Argument *besides)
{
    vec_each (variable, &test->operands)
        if (valuation->values[*variable].state != VALUE_PRESENT &&
            !(besides && *variable == besides->variable))
            return false;
    return true;
}

/* Tells the solver the truth of each joint test of the argument that now has one. False if one
 * cannot be computed. */
static bool suppose_joint(Valuation *valuation, const Argument *argument)
{
    vec_each (gate, &argument->joint) {
        const Test *test = gate->test;
        Truth truth = TRUTH_UNKNOWN;
        if (probe_truth(gate->probe, valuation->member) != TRUTH_UNKNOWN)
            continue;
        if (is_ready(valuation, test, NULL)) {
            truth = test_equates(test) ? (Truth)are_equal(valuation, argument,
                                                          valuation->values[test->operands.at[0]],
                                                          valuation->values[test->operands.at[1]])
                                       : arithmetic_truth(&valuation->arithmetic, test->atom);
            if (truth == TRUTH_UNKNOWN || valuation->arithmetic.guessed)
                leave_undecided(valuation, UNDECIDED_ARITHMETIC);
            if (truth == TRUTH_UNKNOWN)
                return false;
        }
        object_solver_suppose(valuation->solver, gate->gate, truth);
    }
    return true;
}

static bool search(Valuation *valuation, size_t depth);

static bool try_value(Valuation *valuation, size_t depth, Value value)
{
    const Argument *argument = valuation->unknown.at[depth];
    if (--valuation->tries < 0) {
        leave_undecided(valuation,
                        argument->range == RANGE_NUMBERS ? UNDECIDED_ARITHMETIC : UNDECIDED_NAMES);
        return false;
    }
    budget_spend(5 + argument->plain.count + argument->joint.count);
    set_value(valuation, argument, value);
    vec_each (gate, &argument->plain)
        object_solver_suppose(valuation->solver, gate->gate,
                              (Truth)passes(valuation, argument, gate->test));
    return suppose_joint(valuation, argument) &&
           object_solver_allows(valuation->solver, valuation->member, valuation->wire) &&
           search(valuation, depth + 1);
}

static bool try_points(Valuation *valuation, size_t depth, const Points *points)
{
    vec_each (point, points)
        if (try_value(valuation, depth, (Value){VALUE_PRESENT, .number = *point}))
            return true;
    return false;
}

/* The numbers that the argument, or one linked to it, is compared with. */
static void gather_points(Valuation *valuation, const Argument *argument, Points *points)
{
    Arithmetic *arithmetic = &valuation->arithmetic;
    vec_each (other, &valuation->operands.list) {
        const Value value = valuation->values[other->variable];
        if (other->group != argument->group)
            continue;
        if (value.number)
            vec_push(arithmetic->arena, points, value.number);
        for (size_t i = 0; value.state == VALUE_UNSET && i < other->plain.count; i++) {
            const Term *bound = other->plain.at[i].test->value;
            if (bound && number_value(arithmetic->bank, bound))
                vec_push(arithmetic->arena, points, number_value(arithmetic->bank, bound));
        }
    }
}

static bool try_numbers(Valuation *valuation, size_t depth, Points *points)
{
    const Argument *argument = valuation->unknown.at[depth];
    Arithmetic *arithmetic = &valuation->arithmetic;
    if (argument->computed)
        points_add_extremes(arithmetic, points);
    if (try_points(valuation, depth, points))
        return true;
    points->count = 0;
    set_value(valuation, argument, (Value){0});
    gather_points(valuation, argument, points);
    bool complete = argument->attribute->numeric;
    for (size_t later = depth + 1; later < valuation->unknown.count; later++) {
        const Argument *other = valuation->unknown.at[later];
        complete &= other->group != argument->group || !(other->computed || argument->computed);
    }
    vec_each (gate, &argument->joint)
        if (gate->test->atom->depth > 2 && is_ready(valuation, gate->test, argument))
            complete &= points_add_roots(arithmetic, gate->test->atom, argument->variable, points);
    if (!complete)
        leave_undecided(valuation, UNDECIDED_ARITHMETIC);
    points_fill_gaps(arithmetic, points);
    return try_points(valuation, depth, points);
}

/* A new object, or one that it or an argument linked to it has or is tested for. */
static bool try_objects(Valuation *valuation, size_t depth)
{
    const Argument *argument = valuation->unknown.at[depth];
    if (try_value(valuation, depth, (Value){VALUE_PRESENT, .origin = argument}))
        return true;
    vec_each (other, &valuation->operands.list) {
        const Value value = other == argument ? (Value){0} : valuation->values[other->variable];
        if (other->group != argument->group)
            continue;
        if (value.state == VALUE_PRESENT && try_value(valuation, depth, value))
            return true;
        for (size_t i = 0; value.state == VALUE_UNSET && i < other->plain.count; i++) {
            const Term *named = other->plain.at[i].test->value;
            if (named && try_value(valuation, depth, constant(valuation, other, named)))
                return true;
        }
    }
    return false;
}

static bool try_range(Valuation *valuation, size_t depth)
{
    const Argument *argument = valuation->unknown.at[depth];
    if (argument->range == RANGE_ANY)
        return try_objects(valuation, depth);
    if (argument->range == RANGE_NUMBERS) {
        const size_t taken = valuation->arithmetic.taken;
        Points points = {0};
        const bool found = try_numbers(valuation, depth, &points);
        vec_release(valuation->arithmetic.arena, &points);
        valuation->arithmetic.taken = taken;
        return found;
    }
    vec_each (listed, &argument->attribute->values)
        if (try_value(valuation, depth, constant(valuation, argument, *listed)))
            return true;
    return false;
}

static void forget(const Valuation *valuation, const TestGates *gates)
{
    vec_each (gate, gates)
        object_solver_suppose(valuation->solver, gate->gate, TRUTH_UNKNOWN);
}

static bool search(Valuation *valuation, size_t depth)
{
    if (depth == valuation->unknown.count)
        return true;
    const Argument *argument = valuation->unknown.at[depth];
    const bool found = try_range(valuation, depth) ||
                       (argument->attribute->domain != SYMBOL_NONE &&
                        try_value(valuation, depth, (Value){.state = VALUE_ABSENT}));
    set_value(valuation, argument, (Value){0});
    forget(valuation, &argument->plain);
    forget(valuation, &argument->joint);
    return found;
}

/* Gives the arguments of the member's open tests its cells, and lists those that it lacks. */
static void read_cells(Valuation *valuation)
{
    valuation->unknown.count = 0;
    vec_each (argument, &valuation->operands.list) {
        const Column *column = argument->column;
        const uint32_t code = column ? column_cell(column, valuation->member) : CELL_UNKNOWN;
        Value value = {0};
        if (code == CELL_UNKNOWN)
            vec_push(valuation->arithmetic.arena, &valuation->unknown, argument);
        else if (gates_are_open(&argument->joint, valuation->member))
            value = constant(valuation, argument, column->attribute.values.at[code - 1]);
        else
            value.state = VALUE_ABSENT;
        set_value(valuation, argument, value);
    }
}

Possibility valuation_allows(Valuation *valuation, uint32_t member, Wire wire)
{
    if (!object_solver_allows(valuation->solver, member, wire))
        return IMPOSSIBLE;
    if (!gates_are_open(&valuation->operands.joint, member))
        return POSSIBLE;
    valuation->member = member;
    valuation->wire = wire;
    valuation->tries = MOST_TRIES;
    valuation->failure = IMPOSSIBLE;
    valuation->arithmetic.guessed = false;
    read_cells(valuation);
    bool found = true;
    vec_each (argument, &valuation->operands.list)
        found = found && suppose_joint(valuation, argument);
    found = found &&
            (valuation->unknown.count || object_solver_allows(valuation->solver, member, wire)) &&
            search(valuation, 0);
    forget(valuation, &valuation->operands.joint);
    return found ? POSSIBLE : valuation->failure;
}
