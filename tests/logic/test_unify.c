#include "logic/print.h"
#include "logic/subsume.h"
#include "support/draw.h"
#include "support/notation.h"

#include <string.h>

static const char *unified_text(Fixture *fixture, const char *left, const char *right,
                                uint32_t offset)
{
    Unifier unifier = {.arena = fixture->arena};
    const Term *term = notation_term(fixture, left);
    if (!unify(&unifier, term, 0, notation_term(fixture, right), offset))
        return unifier_mark(&unifier) ? "bindings were left" : "none";
    unifier_conclude(&unifier);
    return print_term(fixture->arena, fixture->bank,
                      unifier_apply(&unifier, fixture->bank, term, 0), NULL);
}

static void unification_gives_the_most_general_instance(void **state)
{
    static const struct {
        const char *why, *left, *right;
        uint32_t offset;
        const char *expected;
    } cases[] = {
        {"both sides are bound", "K(John, x)", "K(y, M(y))", 0, "K(John, M(John))"},
        {"a shared variable clashes", "K(John, x)", "K(x, Liz)", 0, "none"},
        {"offsets keep variables apart", "K(John, x)", "K(x, Liz)", 1, "K(John, Liz)"},
        {"the occurs check", "x", "F(x)", 0, "none"},
        {"the occurs check through a binding", "K(x, y)", "K(F(y), F(x))", 0, "none"},
        {"no more is bound than must be", "K(z, y)", "K(F(x), x)", 3, "K(F(x), x)"},
        {"symbols clash", "K(x, A)", "K(B, B)", 0, "none"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *got = unified_text(*state, cases[i].left, cases[i].right, cases[i].offset);
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].expected);
    }
}

static void shared_bindings_take_linear_work(void **state)
{
    enum { LEVELS = 200 };
    Fixture *fixture = *state;
    Bank *bank = fixture->bank;
    Unifier unifier = {.arena = fixture->arena};
    const Symbol pair = symbol_intern(bank, KIND_FUNCTION, "H", 1, 2);
    const uint64_t before = budget_meter.steps;
    for (uint32_t i = 0; i < LEVELS; i++) {
        const Term *below = term_variable(bank, i);
        assert_true(unify(&unifier, term_variable(bank, i + 1), 0,
                          term_binary(bank, pair, below, below), 0));
    }
    assert_int_equal(unifier_resolve(&unifier, bank, term_variable(bank, LEVELS), 0)->depth,
                     LEVELS + 1);
    assert_true(budget_meter.steps - before < 2 * LEVELS * LEVELS);
}

/* If one substitution makes two terms equal, the unifier exists and that instance matches it. */
static void every_common_instance_is_an_instance_of_the_unifier(void **state)
{
    Fixture *fixture = *state;
    Bank *bank = fixture->bank;
    Draw draw = {fixture->arena, bank, 1, .variables = 3};
    Unifier unifier = {.arena = fixture->arena};
    Matcher matcher = {.arena = fixture->arena};
    size_t common = 0;
    for (int round = 0; round < 40000; round++) {
        const Term *left = draw_term(&draw, 2), *right = draw_term(&draw, 2), *values[3];
        for (size_t v = 0; v < COUNT(values); v++)
            values[v] = draw_term(&draw, round % 2);
        const Term *instance = term_substitute(bank, left, values, 3);
        const bool meet = instance == term_substitute(bank, right, values, 3);
        const bool unified = unify(&unifier, left, 0, right, 0);
        assert_true(unified || !meet);
        const Term *general = unifier_resolve(&unifier, bank, left, 0);
        assert_true((general == unifier_resolve(&unifier, bank, right, 0)) == unified);
        assert_true(!meet || match(&matcher, general, instance));
        assert_true(!meet || matcher_apply(&matcher, bank, general) == instance);
        common += meet && left != right;
        unifier_undo(&unifier, 0);
        matcher_undo(&matcher, 0);
    }
    assert_true(common > 200);
}

static void subsumption_maps_every_literal_by_one_substitution(void **state)
{
    static const struct {
        const char *why, *general, *specific;
        bool expected;
    } cases[] = {
        {"an instance with more literals", "P(x) | Q(x)", "Q(A) | S(B) | P(A)", true},
        {"one substitution for all", "P(x) | Q(x)", "P(A) | Q(B)", false},
        {"a first choice is taken back", "P(x) | Q(x)", "P(A) | P(B) | Q(B)", true},
        {"two literals may merge", "R(x, y) | R(y, x)", "R(A, A)", true},
        {"signs count", "~P(x)", "P(A)", false},
        {"an equation is its mirror image", "F(x) = A", "A = F(B)", true},
        {"the specific clause is never bound", "P(A)", "P(x)", false},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++)
        if (clause_subsumes(&(Matcher){.arena = fixture->arena},
                            notation_clause(fixture, cases[i].general),
                            notation_clause(fixture, cases[i].specific)) != cases[i].expected)
            fail_msg("%s", cases[i].why);
}

static bool has_instance(Bank *bank, const Clause *clause, Literal literal,
                         const Term *const *values)
{
    const Term *atom = term_substitute(bank, literal.atom, values, 2);
    const Term *mirror = atom->symbol == SYMBOL_EQUAL
                             ? term_binary(bank, SYMBOL_EQUAL, atom->args[1], atom->args[0])
                             : atom;
    for (uint32_t i = 0; i < clause->count; i++)
        if (clause->literals[i].positive == literal.positive &&
            (clause->literals[i].atom == atom || clause->literals[i].atom == mirror))
            return true;
    return false;
}

static void subsumption_agrees_with_trying_every_substitution(void **state)
{
    Fixture *fixture = *state;
    Bank *bank = fixture->bank;
    Draw draw = {fixture->arena, bank, 2, .equations = 1};
    size_t held = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        draw.variables = 2;
        const Clause *general = draw_clause(&draw, 1 + round % 4, 0);
        draw.variables = 0;
        const Clause *specific = draw_clause(&draw, 1 + round % 41, 0);
        bool expected = false;
        for (uint32_t choice = 0; choice < 9; choice++) {
            const Term *values[] = {term_constant(bank, &"ABC"[choice / 3], 1),
                                    term_constant(bank, &"ABC"[choice % 3], 1)};
            uint32_t i = 0;
            while (i < general->count && has_instance(bank, specific, general->literals[i], values))
                i++;
            expected |= i == general->count;
        }
        Matcher matcher = {.arena = fixture->arena};
        assert_int_equal(clause_subsumes(&matcher, general, specific), expected);
        assert_true(expected || matcher_mark(&matcher) == 0);
        held += expected;
    }
    assert_in_range(held, 500, 2500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(unification_gives_the_most_general_instance),
        TEST(shared_bindings_take_linear_work),
        TEST(every_common_instance_is_an_instance_of_the_unifier),
        TEST(subsumption_maps_every_literal_by_one_substitution),
        TEST(subsumption_agrees_with_trying_every_substitution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
