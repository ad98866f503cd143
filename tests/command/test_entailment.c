#include "command/deduction/entailment.h"
#include "command/session.h"
#include "support/notation.h"

enum { ANSWERS = 25000 };

typedef struct {
    Call call;
    const Query *query;
    Entailment entailment;
    double deadline;
} Telling;

static void tell(Arena *scratch, void *context)
{
    Telling *telling = context;
    budget_conclude();
    arena_budget(scratch)->deadline = telling->deadline;
    describe_entailment(&telling->call, telling->call.report->data, telling->query,
                        &telling->entailment, false);
    arena_budget(scratch)->deadline = 0;
}

static json_t *described(Fixture *fixture, double deadline)
{
    Arena *arena = fixture->arena;
    Text facts = {.arena = arena};
    for (unsigned i = 0; i < ANSWERS; i++)
        text_printf(&facts, "P(A%u)\n", i);
    const Theory *theory = notation_load(fixture, text_string(&facts));
    Telling telling = {{session_new(arena), arena, fixture->kb, .report = report_new(arena)},
                       notation_query(fixture, "P(x)"),
                       .deadline = deadline};
    telling.entailment = entail_query(arena, theory, NULL, telling.query);
    assert_int_equal(budget_try(arena, STEPS_UNLIMITED, tell, &telling), LIMIT_NONE);
    return telling.call.report->data;
}

static void with_time_enough_every_answer_is_listed(void **state)
{
    const json_t *data = described(*state, 0);
    assert_int_equal(json_array_size(json_object_get(data, "answers")), ANSWERS);
    assert_true(json_is_true(json_object_get(data, "answers_complete")));
    assert_null(json_object_get(data, "answers_left_out"));
}

static void past_the_deadline_the_list_is_cut_and_says_so(void **state)
{
    const json_t *data = described(*state, budget_now());
    const size_t listed = json_array_size(json_object_get(data, "answers"));
    assert_in_range(listed, 1, ANSWERS - 1);
    assert_true(json_is_false(json_object_get(data, "answers_complete")));
    assert_int_equal(json_integer_value(json_object_get(data, "answers_left_out")),
                     ANSWERS - listed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(with_time_enough_every_answer_is_listed),
        TEST(past_the_deadline_the_list_is_cut_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
