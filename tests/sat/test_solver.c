/* The boundary with CaDiCaL: its proofs, its limits and its failed allocations. */
#include "sat/cadical.h"
#include "sat/replay.h"
#include "support/fixture.h"

#include <stdlib.h>

static size_t countdown; /* The C++ allocation that brings it to zero fails. */

/* These replace C++'s `new` and `delete`, by the names that the linker knows. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
_Noreturn void _ZSt17__throw_bad_allocv(void);
void __lsan_disable(void) __attribute__((weak)), __lsan_enable(void) __attribute__((weak));

#define REPLACE(type, name, parameters, body)                                                      \
    type name parameters;                                                                          \
    type name parameters                                                                           \
    {                                                                                              \
        body;                                                                                      \
    }

static void *allocate(size_t size)
{
    if (countdown && --countdown == 0)
        _ZSt17__throw_bad_allocv();
    return malloc(size);
}

REPLACE(void *, _Znwm, (size_t size), return allocate(size))
REPLACE(void *, _Znam, (size_t size), return allocate(size))
REPLACE(void *, _ZnwmRKSt9nothrow_t, (size_t size), return malloc(size))
REPLACE(void, _ZdlPv, (void *memory), free(memory))
REPLACE(void, _ZdaPv, (void *memory), free(memory))
REPLACE(void, _ZdlPvm, (void *memory), free(memory))
REPLACE(void, _ZdaPvm, (void *memory), free(memory))
/* NOLINTEND(bugprone-reserved-identifier) */

static SatLiterals pigeons(Arena *arena, int holes)
{
    SatLiterals clauses = {0};
    for (int pigeon = 0; pigeon <= holes; pigeon++) {
        for (int hole = 1; hole <= holes; hole++)
            vec_push(arena, &clauses, pigeon * holes + hole);
        vec_push(arena, &clauses, 0);
        for (int other = 1; other <= pigeon * holes; other++) {
            vec_push(arena, &clauses, -other);
            vec_push(arena, &clauses, -(pigeon * holes + (other - 1) % holes + 1));
            vec_push(arena, &clauses, 0);
        }
    }
    return clauses;
}

static Sat *load(Arena *arena, SatMode mode, const SatLiterals *clauses)
{
    Sat *sat = sat_new(arena, mode);
    int variables = 0;
    vec_each (literal, clauses)
        variables = MAX(variables, abs(*literal));
    sat_variables(sat, variables);
    for (size_t first = 0, end = 0; end < clauses->count; end++) {
        if (!clauses->at[end]) {
            sat_add(sat, clauses->at + first, end - first);
            first = end + 1;
        }
    }
    return sat;
}

enum { VARIABLES = 160 };

/* Each step is worked out again: a parent clashes on exactly one variable with what came before. */
static void assert_refutes(const Resolvents *proof, size_t given)
{
    const Resolvent *last = NULL;
    vec_each (step, proof) {
        if (!step->used)
            continue;
        last = step;
        assert_int_equal(step->parents.count == 0, (size_t)(step - proof->at) < given);
        int signs[VARIABLES + 1] = {0};
        vec_each (parent, &step->parents) {
            assert_true(*parent < (size_t)(step - proof->at) && proof->at[*parent].used);
            unsigned clashes = 0;
            vec_each (literal, &proof->at[*parent].literals) {
                const bool clash = signs[abs(*literal)] == -*literal;
                signs[abs(*literal)] = clash ? 0 : *literal;
                clashes += clash;
            }
            assert_int_equal(clashes, parent != step->parents.at);
        }
        vec_each (literal, &step->literals)
            signs[abs(*literal)] *= signs[abs(*literal)] != *literal;
        for (size_t i = 1; i <= VARIABLES; i++)
            assert_true(signs[i] == 0);
    }
    assert_true(last && last->literals.count == 0);
}

static void refute(Arena *arena, const SatLiterals *clauses)
{
    size_t given = 0;
    vec_each (literal, clauses)
        given += *literal == 0;
    const Resolvents proof = replay_refutation(arena, clauses);
    assert_refutes(&proof, given);
}

static void pigeonhole_problems_are_refuted(void **state)
{
    Fixture *fixture = *state;
    for (int holes = 1; holes <= 7; holes++) {
        const SatLiterals clauses = pigeons(fixture->arena, holes);
        refute(fixture->arena, &clauses);
    }
}

static void random_clauses_get_a_model_or_a_refutation(void **state)
{
    Fixture *fixture = *state;
    unsigned found[2] = {0};
    for (uint64_t round = 0, seed = 1; round < 60; round++) {
        Arena *arena = arena_new(fixture->arena);
        const uint32_t third = 2 + random_below(&seed, VARIABLES / 3 - 1);
        SatLiterals clauses = {0};
        for (uint32_t i = 0; i < 14 * third; i++) {
            for (uint32_t k = 0; k < 3; k++)
                vec_push(arena, &clauses,
                         (int)(1 + k * third + random_below(&seed, third)) *
                             (random_below(&seed, 2) ? 1 : -1));
            vec_push(arena, &clauses, 0);
        }
        Sat *sat = load(arena, round % 2 ? SAT_ONCE : SAT_SPARSE, &clauses);
        const bool satisfiable = sat_solve(sat, NULL, 0);
        found[satisfiable]++;
        for (const int *at = clauses.at; satisfiable && at < clauses.at + clauses.count; at += 4)
            assert_true(sat_holds(sat, at[0]) || sat_holds(sat, at[1]) || sat_holds(sat, at[2]));
        if (!satisfiable)
            refute(arena, &clauses);
        arena_free(arena);
    }
    assert_true(found[false] > 5 && found[true] > 5);
}

static void solve(Arena *scratch, void *sat)
{
    (void)scratch;
    assert_false(sat_solve(sat, NULL, 0));
}

static void a_paused_search_goes_on(void **state)
{
    Fixture *fixture = *state;
    const SatLiterals clauses = pigeons(fixture->arena, 7);
    for (SatMode mode = SAT_ONCE; mode <= SAT_LEARNED; mode++) {
        Sat *sat = load(fixture->arena, mode, &clauses);
        assert_int_equal(budget_try(fixture->arena, 20000, solve, sat), LIMIT_STEPS);
        assert_int_equal(budget_run(fixture->arena, solve, sat), LIMIT_NONE);
    }
}

static bool never(void *context)
{
    (void)context;
    return false;
}

static bool at_last(void *left, size_t length)
{
    (void)length;
    return --*(int *)left == 0;
}

static void a_search_can_be_abandoned_at_a_conflict(void **state)
{
    Fixture *fixture = *state;
    const SatLiterals clauses = pigeons(fixture->arena, 9);
    int left = 100;
    Cadical *solver = cadical_new((CadicalOptions){.context = &left, never, at_last});
    for (size_t first = 0, end = 0; end < clauses.count; end++) {
        if (!clauses.at[end]) {
            assert_int_equal(cadical_add(solver, clauses.at + first, end - first), 0);
            first = end + 1;
        }
    }
    assert_int_equal(cadical_solve(solver, NULL, 0, NULL, 0), CADICAL_ABANDONED);
    assert_int_equal(left, 0);
    cadical_free(solver);
}

static void load_and_refute(Arena *scratch, void *clauses)
{
    refute(scratch, clauses);
    Sat *sat = load(scratch, SAT_ONCE, clauses);
    const int assumption = sat_variables(sat, 1);
    assert_false(sat_solve(sat, &assumption, 1) || sat_failed(sat, assumption));
}

static void each_allocation_may_fail(void **state)
{
    Fixture *fixture = *state;
    SatLiterals clauses = pigeons(fixture->arena, 3);
    size_t number = 0;
    if (__lsan_disable) /* Such a solver is not deleted. */
        __lsan_disable();
    for (bool failed = true; failed;) {
        countdown = ++number;
        const Limit limit = budget_run(fixture->arena, load_and_refute, &clauses);
        failed = countdown == 0;
        countdown = 0;
        assert_true(limit == LIMIT_NONE || (failed && limit == LIMIT_MEMORY));
    }
    if (__lsan_enable)
        __lsan_enable();
    assert_true(number > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(pigeonhole_problems_are_refuted), TEST(random_clauses_get_a_model_or_a_refutation),
        TEST(a_paused_search_goes_on),         TEST(a_search_can_be_abandoned_at_a_conflict),
        TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
