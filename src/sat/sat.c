#include "sat/sat.h"

#include <ccadical.h>
#include <limits.h>

enum { VARIABLE_BYTES = 200, CLAUSE_BYTES = 72, LITERAL_BYTES = 8, CHARGE_BYTES = 1 << 16 };
enum { ADD_STEPS = 12, LITERAL_STEPS = 3, DECISION_STEPS = 9, CONFLICT_STEPS = 600 };
enum { DECISIONS_PER_POLL = 11, MANY_LITERALS = 100000 };
enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

struct Sat {
    Arena *arena;
    CCaDiCaL *solver;
    SatMode mode;
    int variables, used; /* Made, and the greatest that the solver has seen. */
    size_t literals;     /* In the given clauses. */
    size_t owed;         /* Bytes that the solver has taken and that are not yet charged. */
    size_t learned_bytes, learned_charged, conflicts;
    VEC(bool) model;
    SatLiterals learned;
    bool overflowed; /* A learned clause found no room. */
    unsigned unpolled;
    uint64_t last_chance; /* The step at which the solver last offered to pause. */
    bool abandoned;       /* It was left in mid-search, and can only be released. */
};

/* Callbacks cannot allocate, since that may unwind through C++. Learned clauses go into room that
 * was reserved before; the search pauses while there is still enough for a few more. */
static size_t learned_margin(const Sat *sat)
{
    return MIN(256 * (size_t)sat->variables, 1 << 20) + (size_t)sat->variables;
}

/* The solver cannot be stopped while it rebuilds its tables, which takes the longer the more it
 * holds. A large one therefore ends that much before the deadline. */
static bool is_too_late(const Sat *sat)
{
    enum { LITERALS_PER_MS = 6000, VARIABLES_PER_MS = 6000, UNNOTICED_MS = 20 };
    const size_t needed_ms = sat->literals / LITERALS_PER_MS + (size_t)sat->used / VARIABLES_PER_MS;
    const double deadline = arena_budget(sat->arena)->deadline;
    if (needed_ms < UNNOTICED_MS || deadline <= 0)
        return false;
    const double left_ms = 1000 * (deadline - budget_now());
    return left_ms > 0 && left_ms < (double)needed_ms;
}

static int should_pause(void *context)
{
    Sat *sat = context;
    sat->last_chance = budget_meter.steps += DECISION_STEPS;
    if (++sat->unpolled < DECISIONS_PER_POLL && sat->literals < MANY_LITERALS)
        return false;
    sat->unpolled = 0;
    return budget_reached() != LIMIT_NONE || is_too_late(sat) ||
           sat->learned_bytes > sat->learned_charged ||
           (sat->mode == SAT_LEARNED &&
            sat->learned.capacity - sat->learned.count < learned_margin(sat));
}

/* The solver offers to pause only before a decision, and one conflict can lead to the next for
 * many seconds. Such a run is left by force once a limit is passed. The frames that this skips
 * own nothing, and the solver may be released in any state. */
static void abandon_if_overdue(Sat *sat)
{
    enum { PATIENCE_MS = 2, PATIENCE_FOR_STEPS_MS = 50 };
    const uint64_t waited_ms = (budget_meter.steps - sat->last_chance) / STEPS_PER_MS;
    const Limit limit = waited_ms < PATIENCE_MS ? LIMIT_NONE : budget_reached();
    if (limit == LIMIT_NONE || (limit == LIMIT_STEPS && waited_ms < PATIENCE_FOR_STEPS_MS))
        return;
    sat->abandoned = true;
    budget_stop(limit);
}

/* The C interface tells nothing of propagations, so a conflict's cost is estimated from the size
 * of the clauses. Most learned clauses are soon deleted, so only a part is charged. */
static void note_conflict(void *context, int *clause)
{
    Sat *sat = context;
    size_t size = 1;
    while (clause[size - 1])
        size++;
    budget_meter.steps += CONFLICT_STEPS + 20 * size + MIN(sat->literals / 100, 20000);
    sat->learned_bytes += (CLAUSE_BYTES + LITERAL_BYTES * size) / (1 + ++sat->conflicts / 20000);
    abandon_if_overdue(sat);
    if (sat->mode != SAT_LEARNED)
        return;
    sat->overflowed = sat->overflowed || sat->learned.capacity - sat->learned.count < size;
    for (size_t i = 0; i < size && !sat->overflowed; i++)
        sat->learned.at[sat->learned.count++] = clause[i];
}

static void release(void *solver)
{
    ccadical_release(solver);
}

static void switch_off(Sat *sat, const char *const *options)
{
    for (; *options; options++)
        ccadical_set_option(sat->solver, *options, 0);
}

Sat *sat_new(Arena *arena, SatMode mode)
{
    static const char *const rewriting[] = {"elim",    "subsume",  "vivify",    "probe",
                                            "ternary", "transred", "decompose", NULL};
    static const char *const guessing[] = {"phase", "lucky", "walk", "rephase", "stabilize", NULL};

    Sat *sat = NEW(arena, Sat);
    *sat = (Sat){.arena = arena, .mode = mode, .solver = ccadical_init()};
    arena_defer(arena, release, sat->solver);
    ccadical_set_option(sat->solver, "quiet", 1);
    ccadical_set_option(sat->solver, "profile", 0);
    ccadical_set_option(sat->solver, "terminateint", 0);
    if (mode != SAT_ONCE)
        switch_off(sat, rewriting);
    if (mode == SAT_SPARSE) {
        switch_off(sat, guessing);
        ccadical_set_option(sat->solver, "forcephase", 1);
    }
    ccadical_set_terminate(sat->solver, sat, should_pause);
    ccadical_set_learn(sat->solver, sat, INT_MAX, note_conflict);
    budget_meter.steps += 3000;
    return sat;
}

double sat_bytes(double variables, double clauses, double literals)
{
    return VARIABLE_BYTES * variables + CLAUSE_BYTES * clauses + LITERAL_BYTES * literals;
}

static void charge(Sat *sat, size_t bytes)
{
    sat->owed += bytes;
    if (sat->owed >= CHARGE_BYTES) {
        arena_charge(sat->arena, sat->owed);
        sat->owed = 0;
    }
}

int sat_variables(Sat *sat, size_t count)
{
    if (count > (size_t)(INT_MAX / 2 - sat->variables))
        budget_stop(LIMIT_MEMORY);
    charge(sat, VARIABLE_BYTES * count);
    budget_meter.steps += ADD_STEPS * count;
    sat->variables += (int)count;
    return sat->variables - (int)count + 1;
}

static int variable_of(int literal)
{
    return literal < 0 ? -literal : literal;
}

void sat_add(Sat *sat, const int *literals, size_t count)
{
    charge(sat, CLAUSE_BYTES + LITERAL_BYTES * count);
    budget_meter.steps += ADD_STEPS + LITERAL_STEPS * count;
    sat->literals += count;
    if (sat->abandoned)
        return;
    for (size_t i = 0; i < count; i++) {
        sat->used = MAX(sat->used, variable_of(literals[i]));
        ccadical_add(sat->solver, literals[i]);
    }
    ccadical_add(sat->solver, 0);
}

static void make_room(Sat *sat)
{
    if (sat->learned_bytes >= sat->learned_charged) {
        const size_t more =
            sat->learned_bytes - sat->learned_charged + sat->learned_bytes / 2 + CHARGE_BYTES;
        arena_charge(sat->arena, more);
        sat->learned_charged += more;
    }
    if (sat->mode == SAT_LEARNED)
        vec_reserve(sat->arena, &sat->learned, sat->learned.count + 2 * learned_margin(sat));
    vec_reserve(sat->arena, &sat->model, (size_t)sat->variables + 1);
}

bool sat_solve(Sat *sat, const int *assumptions, size_t count)
{
    int answer = 0;
    if (sat->abandoned)
        budget_stop(LIMIT_INCOMPLETE);
    while (answer != SATISFIABLE && answer != UNSATISFIABLE) {
        budget_poll();
        if (is_too_late(sat))
            budget_stop(LIMIT_TIME);
        make_room(sat);
        for (size_t i = 0; i < count; i++) {
            sat->used = MAX(sat->used, variable_of(assumptions[i]));
            ccadical_assume(sat->solver, assumptions[i]);
        }
        sat->last_chance = budget_meter.steps;
        answer = ccadical_solve(sat->solver);
        if (sat->overflowed)
            budget_stop(LIMIT_MEMORY);
    }
    if (answer == UNSATISFIABLE)
        return false;
    sat->model.count = (size_t)sat->used + 1;
    for (int variable = 1; variable <= sat->used; variable++)
        sat->model.at[variable] = ccadical_val(sat->solver, variable) > 0;
    budget_meter.steps += 2 * (uint64_t)sat->used;
    return true;
}

bool sat_holds(const Sat *sat, int literal)
{
    const size_t variable = (size_t)variable_of(literal);
    return (variable < sat->model.count && sat->model.at[variable]) == (literal > 0);
}

bool sat_failed(const Sat *sat, int assumption)
{
    return ccadical_failed(sat->solver, assumption);
}

bool sat_implied(const Sat *sat, int literal)
{
    return !sat->abandoned && ccadical_fixed(sat->solver, literal) > 0;
}

const SatLiterals *sat_learned(const Sat *sat)
{
    return &sat->learned;
}
