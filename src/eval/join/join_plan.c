#include "eval/join/join_step.h"

#include <math.h>

/* A variable's binder is 0 if it is given, and one more than its step's number otherwise. */
enum { UNBOUND = -1 };

/* A relation with fewer rows stays in the processor's cache. */
enum { CACHED_ROWS = 1 << 18 };

static bool term_is_bound(const Term *term, const int32_t *binder)
{
    if (term_is_variable(term))
        return binder[variable_index(term)] != UNBOUND;
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        if (!term_is_bound(term->args[i], binder))
            return false;
    return true;
}

static bool argument_is_bound(Argument argument, const int32_t *binder)
{
    return argument & ARGUMENT_CONSTANT || binder[argument] != UNBOUND;
}

/* The side of an equality that gets its value from the other, or -1. */
static int computed_side(const JoinLiteral *literal, const int32_t *binder)
{
    const Term *test = literal->test;
    for (int side = 0; side < 2 && !literal->negated && test->symbol == SYMBOL_EQUAL; side++)
        if (term_is_variable(test->args[side]) && !term_is_bound(test->args[side], binder) &&
            term_is_bound(test->args[!side], binder))
            return side;
    return -1;
}

bool join_is_ready(const JoinLiteral *literal, const int32_t *binder)
{
    if (!literal->relation)
        return term_is_bound(literal->test, binder) || computed_side(literal, binder) >= 0;
    for (uint32_t i = 0; literal->negated && i < literal->relation->arity; i++)
        if (!argument_is_bound(literal->args[i], binder))
            return false;
    return true;
}

static Columns bound_columns(const JoinLiteral *literal, const int32_t *binder)
{
    Columns columns = 0;
    for (uint32_t i = 0; i < literal->relation->arity; i++)
        if (argument_is_bound(literal->args[i], binder))
            columns |= columns_one(i);
    return columns;
}

/* By how much the literal is expected to multiply the solutions. Filters come below 0. */
static double literal_cost(const JoinLiteral *literal, const int32_t *binder)
{
    if (!join_is_ready(literal, binder))
        return INFINITY;
    if (!literal->relation)
        return -3;
    if (literal->negated)
        return -1;
    const Columns columns = bound_columns(literal, binder);
    const double rows = relation_fan_out(literal->relation, columns);
    if (columns == columns_all(literal->relation->arity))
        return -1 - 1 / (1 + rows);
    /* A relation that is still growing may be far larger by the time it is scanned. */
    return columns || literal->relation->summary ? rows : rows + INT32_MAX;
}

static uint32_t cheapest_literal(const JoinBody *body, const int32_t *binder, const int32_t *taken)
{
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = body->fixed; i < body->count; i++) {
        const double cost = taken[i] ? INFINITY : literal_cost(&body->literals[i], binder);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    budget_spend(body->count);
    return least < INFINITY ? best : body->count;
}

static void add_slot(Join *join, uint32_t column, Argument argument)
{
    uint32_t variable = argument;
    if (argument & ARGUMENT_CONSTANT) {
        variable = join->registers.count++;
        join->registers.at[variable] = argument ^ ARGUMENT_CONSTANT;
    }
    join->slots.at[join->slots.count++] = (JoinSlot){column, variable};
}

static bool is_first_use(const JoinLiteral *literal, uint32_t column, const int32_t *binder)
{
    if (argument_is_bound(literal->args[column], binder))
        return false;
    for (uint32_t i = 0; i < column; i++)
        if (literal->args[i] == literal->args[column])
            return false;
    return true;
}

static void plan_match(Join *join, JoinStep *step, const JoinLiteral *literal, int32_t *binder)
{
    const uint32_t arity = literal->relation->arity;
    const Columns columns = bound_columns(literal, binder);
    /* New rows that are walked once are not worth an index. */
    const Columns keys =
        literal->rows && step == join->steps.at ? 0 : relation_best_key(literal->relation, columns);
    step->relation = literal->relation;
    step->rows = literal->rows;
    step->index = keys ? relation_index(literal->relation, keys) : NULL;
    step->kind = !keys ? STEP_SCAN : step->index->direct ? STEP_DIRECT : STEP_HASHED;

    step->keys = join->slots.at + join->slots.count;
    for (uint32_t i = 0; i < arity; i++)
        if (keys & columns_one(i))
            add_slot(join, i, literal->args[i]);
    step->checks = join->slots.at + join->slots.count;
    for (uint32_t i = 0; i < arity; i++)
        if (!(keys & columns_one(i)) && !is_first_use(literal, i, binder))
            add_slot(join, i, literal->args[i]);
    step->binds = join->slots.at + join->slots.count;
    for (uint32_t i = 0; i < arity; i++) {
        if (argument_is_bound(literal->args[i], binder))
            continue;
        add_slot(join, i, literal->args[i]);
        binder[literal->args[i]] = (int32_t)join->steps.count;
    }
    step->end = join->slots.at + join->slots.count;
}

static void plan_test(Join *join, JoinStep *step, const JoinLiteral *literal, int32_t *binder)
{
    const int side = computed_side(literal, binder);
    step->kind = side < 0 ? STEP_TEST : STEP_COMPUTE;
    step->test = side < 0 ? literal->test : literal->test->args[!side];
    if (side >= 0) {
        step->target = variable_index(literal->test->args[side]);
        binder[step->target] = (int32_t)join->steps.count;
    }
}

typedef struct {
    const int32_t *binder;
    int32_t *needed; /* For each binder: whether a later step or the caller reads its work. */
    int32_t self, latest;
} Reading;

static void read_variable(Reading *reading, uint32_t variable)
{
    const int32_t binder = reading->binder[variable];
    if (binder == UNBOUND || binder >= reading->self)
        return;
    reading->needed[binder] = true;
    reading->latest = MAX(reading->latest, binder);
}

static void read_term(Reading *reading, const Term *term)
{
    if (term_is_variable(term))
        read_variable(reading, variable_index(term));
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        read_term(reading, term->args[i]);
}

static void plan_jumps(Join *join, const JoinBody *body, const int32_t *binder, int32_t *needed)
{
    Reading reading = {binder, needed, (int32_t)body->count + 1, 0};
    for (uint32_t i = 0; i < body->variables; i++)
        if (body->roles[i] == VARIABLE_WANTED)
            read_variable(&reading, i);
    join->resume = reading.latest - 1;

    for (int32_t number = (int32_t)body->count - 1; number >= 0; number--) {
        JoinStep *step = &join->steps.at[number];
        reading.self = number + 1;
        reading.latest = 0;
        if (step->test)
            read_term(&reading, step->test);
        for (const JoinSlot *slot = step->keys; slot != step->binds; slot++)
            if (slot->variable < body->variables)
                read_variable(&reading, slot->variable);
        step->on_failure = reading.latest - 1;
        int32_t earlier = number;
        while (earlier > 0 && !needed[earlier])
            earlier--;
        step->on_exhaustion = earlier - 1;
    }
}

static void plan_prefetch(JoinStep *scan, const JoinStep *next)
{
    if (scan->kind != STEP_SCAN || next->kind != STEP_DIRECT || next->relation->count < CACHED_ROWS)
        return;
    for (const JoinSlot *slot = scan->binds; slot != scan->end; slot++)
        if (slot->variable == next->keys->variable)
            scan->next_key = slot;
}

/* Steps point into the vectors, so these get their full size first. */
static void make_room(Join *join, const JoinBody *body)
{
    size_t columns = 1;
    for (uint32_t i = 0; i < body->count; i++)
        columns += body->literals[i].relation ? body->literals[i].relation->arity : 0;
    vec_reserve(join->arena, &join->steps, body->count);
    vec_reserve(join->arena, &join->slots, columns);
    vec_reserve(join->arena, &join->registers, body->variables + columns);
    vec_reserve(join->arena, &join->marks, body->variables + 2 * (size_t)body->count + 1);
    join->steps.count = join->slots.count = 0;
    join->registers.count = join->variables = body->variables;
    join->values = join->registers.at;
}

bool join_plan(Join *join, const JoinBody *body)
{
    make_room(join, body);
    int32_t *binder = join->marks.at, *taken = binder + body->variables;
    for (uint32_t i = 0; i < body->variables; i++)
        binder[i] = body->roles[i] == VARIABLE_GIVEN ? 0 : UNBOUND;
    for (uint32_t i = 0; i <= 2 * body->count; i++)
        taken[i] = false;

    for (uint32_t number = 0; number < body->count; number++) {
        const uint32_t chosen =
            number < body->fixed ? number : cheapest_literal(body, binder, taken);
        if (chosen == body->count || !join_is_ready(&body->literals[chosen], binder))
            return false;
        const JoinLiteral *literal = &body->literals[chosen];
        JoinStep *step = &join->steps.at[join->steps.count++];
        *step = (JoinStep){.negated = literal->negated};
        taken[chosen] = true;
        (literal->relation ? plan_match : plan_test)(join, step, literal, binder);
    }
    plan_jumps(join, body, binder, taken + body->count);
    if (body->count > 1)
        plan_prefetch(&join->steps.at[0], &join->steps.at[1]);
    return true;
}
