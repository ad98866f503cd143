#include "base/parallel.h"
#include "support/fixture.h"

static void spin(Arena *scratch, void *context)
{
    (void)scratch;
    for (uint64_t *turns = context;; ++*turns)
        budget_spend(1);
}

static void steps_are_exact(void **state)
{
    Fixture *fixture = *state;
    uint64_t turns = 0;
    assert_int_equal(budget_try(fixture->arena, 123456, spin, &turns), LIMIT_STEPS);
    assert_int_equal(turns, 123455);
}

static void deadline_and_cancellation_stop_work(void **state)
{
    Fixture *fixture = *state;
    uint64_t turns = 0;
    fixture->budget.deadline = budget_now();
    assert_int_equal(budget_run(fixture->arena, spin, &turns), LIMIT_TIME);
    fixture->budget.cancelled = true;
    assert_int_equal(budget_run(fixture->arena, spin, &turns), LIMIT_CANCELLED);
}

static void describe_late(Arena *scratch, void *inner)
{
    uint64_t turns = 0;
    budget_conclude();
    budget_poll();
    *(Limit *)inner = budget_try(scratch, STEPS_UNLIMITED, spin, &turns);
}

static void a_result_can_be_described_after_the_deadline(void **state)
{
    Fixture *fixture = *state;
    Limit inner = LIMIT_NONE;
    fixture->budget.deadline = budget_now();
    assert_int_equal(budget_run(fixture->arena, describe_late, &inner), LIMIT_NONE);
    assert_int_equal(inner, LIMIT_TIME);
}

static void mark(void *flag)
{
    *(bool *)flag = true;
}

static void hoard(Arena *scratch, void *cleaned)
{
    arena_defer(scratch, mark, cleaned);
    for (Indexes numbers = {0};;)
        vec_push(scratch, &numbers, 1);
}

static void running_out_of_memory_releases_everything(void **state)
{
    Fixture *fixture = *state;
    const size_t before = fixture->budget.memory;
    bool cleaned = false;
    fixture->budget.memory_limit = 1 << 20;
    assert_int_equal(budget_run(fixture->arena, hoard, &cleaned), LIMIT_MEMORY);
    assert_true(cleaned);
    assert_int_equal(fixture->budget.memory, before);
}

static void break_down(Arena *scratch, void *context)
{
    (void)scratch, (void)context;
    budget_fault("on purpose");
}

static void try_to_hide_fault(Arena *scratch, void *went_on)
{
    budget_try(scratch, STEPS_UNLIMITED, break_down, NULL);
    mark(went_on);
}

static void only_the_entry_point_catches_a_fault(void **state)
{
    Fixture *fixture = *state;
    bool went_on = false;
    assert_int_equal(budget_run(fixture->arena, try_to_hide_fault, &went_on), LIMIT_FAULT);
    assert_false(went_on);
    assert_string_equal(fixture->budget.fault, "on purpose");
}

static bool second_wins(Arena *arena, unsigned number, void *turns)
{
    if (number != 1)
        spin(arena, (uint64_t *)turns + number);
    return true;
}

static void a_winner_stops_the_other_workers(void **state)
{
    Fixture *fixture = *state;
    uint64_t turns[3] = {0};
    assert_int_equal(parallel_run(fixture->arena, 3, second_wins, turns), LIMIT_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(steps_are_exact),
        TEST(deadline_and_cancellation_stop_work),
        TEST(a_result_can_be_described_after_the_deadline),
        TEST(running_out_of_memory_releases_everything),
        TEST(only_the_entry_point_catches_a_fault),
        TEST(a_winner_stops_the_other_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
