#include "course/embedding.h"
#include "course/generality.h"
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
            assert_int_equal(embedding_find(&(Matcher){.arena = fixture->arena}, other, pair[0]),
                             first);
            const bool both = first && subsumes(fixture, other, pair[1]);
            assert_int_equal(subsumes(fixture, other, lgg.reduced), both);
            common += both;
        }
    }
    assert_true(common > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lgg_gives_the_textbook_results),
        TEST(lgg_is_least_general_and_reduced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
