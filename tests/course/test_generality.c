#include "course/generality.h"
#include "course/reduction.h"
#include "course/subsumption.h"
#include "logic/print.h"
#include "support/draw.h"
#include "support/notation.h"

static bool subsumes(Fixture *fixture, const Clause *general, const Clause *specific)
{
    return clause_subsumes(&(Matcher){.arena = fixture->arena}, general, specific);
}

static void lgg_gives_the_textbook_results(void **state)
{
    static const struct {
        const char *why, *first, *second, *expected;
    } cases[] = {
        {"one pair, one variable", "P(A, A)", "P(B, B)", "P(x, x)"},
        {"shared structure stays", "P(F(A), G(A))", "P(F(B), B)", "P(F(x), y)"},
        {"signs must agree", "P(A, A)", "¬P(A, A)", "⊥"},
        {"the clauses' variables are apart", "P(x, y)", "P(y, x)", "P(x, y)"},
        {"it is reduced", "Q(A) ∨ Q(B)", "Q(A) ∨ Q(C)", "Q(A)"},
        {"an equation is its mirror image", "A = B", "B = A", "A = B"},
        {"cycles of two and three give one of six", "P(A, B) ∨ P(B, A)",
         "P(C, D) ∨ P(D, E) ∨ P(E, C)",
         "P(x, y) ∨ P(z, u) ∨ P(v, w) ∨ P(w, z) ∨ P(y, v) ∨ P(u, x)"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Clause *const pair[] = {notation_clause(fixture, cases[i].first),
                                      notation_clause(fixture, cases[i].second)};
        const Clause *lgg = generality_lgg(fixture->arena, fixture->bank, pair).reduced;
        const Clause *expected = notation_clause(fixture, cases[i].expected);
        if (lgg->count != expected->count || !subsumes(fixture, lgg, expected) ||
            !subsumes(fixture, expected, lgg))
            fail_msg("%s: got %s", cases[i].why, print_clause(fixture->arena, fixture->bank, lgg));
    }
}

static void lgg_is_least_general_and_reduced(void **state)
{
    Fixture *fixture = *state;
    Draw draw = {fixture->arena, fixture->bank, 1, 3, 1};
    size_t common = 0;
    for (int round = 0; round < 400; round++) {
        const Clause *pair[2];
        for (int i = 0; i < 2; i++)
            pair[i] = draw_clause(&draw, 5, 1 + round % 2);
        const Generalisation lgg = generality_lgg(fixture->arena, fixture->bank, pair);
        assert_true(subsumes(fixture, lgg.reduced, pair[0]) &&
                    subsumes(fixture, lgg.reduced, pair[1]));
        assert_true(subsumes(fixture, lgg.whole, lgg.reduced));
        for (uint32_t i = 0; i < lgg.reduced->count; i++) {
            Clause *fewer = clause_new(fixture->arena, lgg.reduced->literals, lgg.reduced->count);
            fewer->literals[i] = fewer->literals[--fewer->count];
            assert_false(subsumes(fixture, lgg.reduced, fewer));
        }
        for (int i = 0; i < 40; i++) {
            const Clause *other = draw_clause(&draw, 1 + i % 2, 1);
            const bool first = subsumes(fixture, other, pair[0]);
            assert_int_equal(subsumption_find(&(Matcher){.arena = fixture->arena}, other, pair[0]),
                             first);
            const bool both = first && subsumes(fixture, other, pair[1]);
            assert_int_equal(subsumes(fixture, other, lgg.reduced), both);
            common += both;
        }
    }
    assert_true(common > 100);
}

/* A cycle goes into another just where the other's length divides its own, and backtracking alone
 * is slow to see it when its literals are scattered. */
static void scattered_cycles_are_embedded_and_reduced(void **state)
{
    Fixture *fixture = *state;
    for (unsigned length = 2; length <= 9; length++) {
        Text scattered = {.arena = fixture->arena}, cycle = {.arena = fixture->arena};
        for (unsigned i = 0; i < 24; i++)
            text_printf(&scattered, "P(x%u, x%u) ∨ ", i * 7 % 24, (i * 7 + 1) % 24);
        for (unsigned i = 0; i < length; i++)
            text_printf(&cycle, "%sP(y%u, y%u)", i ? " ∨ " : "", i, (i + 1) % length);
        const Clause *general =
            notation_clause(fixture, string_format(fixture->arena, "%s⊥", text_string(&scattered)));
        assert_int_equal(subsumption_find(&(Matcher){.arena = fixture->arena}, general,
                                          notation_clause(fixture, text_string(&cycle))),
                         24 % length == 0);
        text_add(&scattered, text_string(&cycle));
        const Clause *both = notation_clause(fixture, text_string(&scattered));
        assert_int_equal(reduction_of(fixture->arena, fixture->bank, both)->count,
                         24 % length ? 24 + length : length);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lgg_gives_the_textbook_results),
        TEST(lgg_is_least_general_and_reduced),
        TEST(scattered_cycles_are_embedded_and_reduced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
