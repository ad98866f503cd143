#include "learn/attribute/rows.h"
#include "learn/current_best/search.h"
#include "logic/print.h"
#include "support/notation.h"
#include "support/samples.h"

#include <string.h>

typedef struct {
    const Features *features;
    size_t moves[MOVE_SPLIT + 1], edits[EDIT_ADD_CONJUNCT + 1];
} Watch;

/* By the cells alone, without the learner's bitsets. */
static bool entails_class(const Features *features, const Definition *definition, size_t row)
{
    bool sure = false, possible = false;
    vec_each (disjunct, definition) {
        bool all_true = true, none_false = true;
        vec_each (condition, &(*disjunct)->conditions) {
            all_true &= condition_truth(condition, row) == TRUTH_TRUE;
            none_false &= condition_truth(condition, row) != TRUTH_FALSE;
        }
        sure |= all_true;
        possible |= none_false;
    }
    return bitset_has(features->positive, row) ? sure : !possible;
}

/* From new disjuncts, which have no fences. */
static size_t count_repairs_afresh(Arena *arena, const Features *features, const SearchStep *step)
{
    Definition fresh = {0};
    vec_each (disjunct, step->before)
        vec_push(arena, &fresh, disjunct_new(arena, features, &(*disjunct)->conditions));
    Tallies tallies = tallies_new(arena, features);
    tallies_set(&tallies, &fresh);
    return repairs_open(arena, &tallies, step->row, step->move == MOVE_SPLIT).count;
}

static void watch_step(const SearchStep *step, void *context)
{
    Watch *watch = context;
    const Features *features = watch->features;
    Arena *arena = arena_new(features->arena);
    watch->moves[step->move]++;
    assert_false(entails_class(features, step->before, step->row));
    assert_int_equal(step->open->count, count_repairs_afresh(arena, features, step));
    vec_each (repair, step->open) {
        const Definition after = repair_apply(arena, features, step->before, repair);
        watch->edits[repair->edit.kind]++;
        for (size_t row = 0; row <= step->row; row++)
            assert_true(entails_class(features, &after, row));
    }
    arena_free(arena);
}

static void it_succeeds_whenever_the_examples_can_be_told_apart(void **state)
{
    Fixture *fixture = *state;
    Watch watch = {0};
    uint64_t seed = 1;
    size_t refused = 0;
    for (uint32_t round = 0; round < 150; round++) {
        const Features *features = samples_draw(fixture, &seed, 1 + round % 28, round % 3 * 10);
        const bool separable = samples_separable(features, UINT32_MAX);
        assert_int_equal(indiscernible_find(fixture->arena, features).count == 0, separable);
        refused += !separable;
        if (!separable)
            continue;
        watch.features = features;
        const CurrentBest task = {features, {0}, round % 4, watch_step, &watch};
        const Definition best = current_best_search(fixture->arena, &task);
        const Formula *sentence = definition_sentence(fixture->arena, features, &best);
        assert_int_equal(samples_judge(features, sentence)->status, HYPOTHESIS_EXPLAINS);
    }
    assert_in_range(refused, 5, 100);
    for (size_t i = 0; i < COUNT(watch.moves); i++)
        assert_true(watch.moves[i] > 0);
    for (size_t i = 0; i < COUNT(watch.edits); i++)
        assert_true(watch.edits[i] > 0);
}

static void the_smallest_repair_comes_first(void **state)
{
    static const struct {
        const char *why, *start, *examples, *expected;
    } cases[] = {
        {"a conjunct", "P(x)", "example G(A): P(A) & Q(A); example ~G(B): P(B) & ~Q(B)",
         "P(x) ∧ Q(x)"},
        {"dropping beats adding", "P(x) & Q(x)", "example G(A): P(A) & ~Q(A)", "P(x)"},
        {"a needless disjunct", "P(x) | Q(x)",
         "example G(A): P(A) & ~Q(A); example ~G(B): ~P(B) & Q(B)", "P(x)"},
        {"an unknown cell is no evidence", "P(x) & Q(x)",
         "example ~G(B): ~P(B) & Q(B); example G(A): P(A)", "P(x)"},
        {"a threshold moves", "exists n (N(x, n) & 5 <= n)",
         "attribute N: number; example ~G(A): N(A, 1); example G(B): N(B, 3)",
         "∃n N(x, n) ∧ n ≥ 3"},
        {"a taxonomy is climbed", "S(x, Square)",
         "attribute S: Polygon(Square, Triangle), Circle; example ~G(A): S(A, Circle); example "
         "G(B): S(B, Triangle)",
         "Polygon(x)"},
        {"any connectives", "~(P(x) -> Q(x)) xor false",
         "example ~G(A): ~P(A) & ~Q(A); example G(B): P(B) & Q(B)", "P(x)"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Features *features = samples_load(fixture, cases[i].examples);
        const char *start =
            string_format(fixture->arena, "forall x. G(x) <-> (%s)", cases[i].start);
        const char *expected =
            string_format(fixture->arena, "forall x. G(x) <-> (%s)", cases[i].expected);
        CurrentBest task = {features, {0}, 0, watch_step, &(Watch){.features = features}};
        assert_null(definition_read(fixture->arena, features, notation_formula(fixture, start),
                                    &task.start));
        const Definition best = current_best_search(fixture->arena, &task);
        const char *got = print_formula(fixture->arena, fixture->bank,
                                        definition_sentence(fixture->arena, features, &best));
        if (strcmp(got, print_formula(fixture->arena, fixture->bank,
                                      notation_formula(fixture, expected))) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_succeeds_whenever_the_examples_can_be_told_apart),
        TEST(the_smallest_repair_comes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
