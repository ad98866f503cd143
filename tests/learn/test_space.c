#include "learn/space/conflict.h"
#include "learn/space/halving.h"
#include "support/notation.h"

#include <string.h>

static Space *space_of(Fixture *fixture, const char *text, SpaceRules rules)
{
    const Theory *theory = notation_load(fixture, text);
    const Features *features =
        features_new(fixture->arena, theory, theory_classification(theory, 0).atom->symbol, NULL,
                     notation_reader(fixture)->errors);
    return space_new(fixture->arena, axes_new(fixture->arena, features), rules, NULL);
}

static const char *boundary_text(Arena *arena, Space *space, Side side)
{
    const Boundary boundary = space_boundary(arena, space, side, SIZE_MAX);
    Strings members = {0};
    vec_each (member, &boundary.members)
        vec_push(arena, &members, member_text(arena, space->axes, member));
    return string_join(arena, &members, " ", " ");
}

static void boundaries_follow_the_rules(void **state)
{
    static const char *const partial = "attribute C: r, b; attribute S: s, l\n"
                                       "example G(A): C(A, r) ∧ S(A, s); example ¬G(B): S(B, l)";
    const struct {
        const char *why, *text;
        SpaceRules rules;
        const char *specific, *general;
    } cases[] = {
        {"negatives alone", "attribute C: r, b, g; example ¬G(A): C(A, r)", {0}, "∅", "⟨b⟩ ⟨g⟩"},
        {"an unknown value may differ", partial, {0}, "⟨r, s⟩", "⟨r, ?⟩ ⟨?, s⟩"},
        {"or else it matches", partial, {.unknown_matches = true}, "⟨r, s⟩", "⟨?, s⟩"},
        {"one error admits both extremes", partial, {.tolerance = 1}, "∅", "⟨?, ?⟩"},
        {"a group of all values excludes nothing",
         "attribute C: All(r, b); example G(A): C(A, r); example ¬G(B)",
         {0},
         "⟨r⟩",
         "⟨r⟩"},
        {"an interval excludes an object without the number",
         "attribute N of P: number; example G(A): P(A) ∧ N(A, 1); example ¬G(B): ¬P(B)",
         {0},
         "⟨[1, 1], true⟩",
         "⟨[1, inf), ?⟩ ⟨(-inf, 1], ?⟩ ⟨?, true⟩"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        Space *space = space_of(fixture, cases[i].text, cases[i].rules);
        const char *specific = boundary_text(fixture->arena, space, SIDE_SPECIFIC),
                   *general = boundary_text(fixture->arena, space, SIDE_GENERAL);
        if (strcmp(specific, cases[i].specific) != 0 || strcmp(general, cases[i].general) != 0)
            fail_msg("%s: got S = %s and G = %s", cases[i].why, specific, general);
    }
}

/* B, C and D are a conflict of which each is needed, but D and E are a smaller one. */
static void a_conflict_says_whether_it_is_smallest(void **state)
{
    Fixture *fixture = *state;
    const Space *space = space_of(fixture,
                                  "example G(A): P(A) ∧ Q(A); example G(B): ¬P(B) ∧ Q(B)\n"
                                  "example G(C): P(C) ∧ ¬Q(C); example ¬G(D): ¬P(D) ∧ ¬Q(D)\n"
                                  "example G(E): ¬P(E) ∧ ¬Q(E)",
                                  (SpaceRules){0});
    const Conflict hasty = conflict_find(fixture->arena, space, 4),
                   thorough = conflict_find(fixture->arena, space, STEPS_UNLIMITED);
    assert_true(hasty.irreducible);
    assert_int_equal(hasty.smallest, hasty.rows.count == 2);
    assert_true(space_is_empty(space_new(fixture->arena, space->axes, space->rules, &hasty.rows)));
    assert_true(thorough.smallest);
    assert_int_equal(thorough.rows.count, 2);
}

static void a_space_outlasts_a_search_that_is_cut_short(void **state)
{
    Fixture *fixture = *state;
    Space *space =
        space_of(fixture, "example G(A): P(A) ∧ Q(A) ∧ R(A); example ¬G(B): ¬P(B) ∧ ¬Q(B) ∧ R(B)",
                 (SpaceRules){0});
    Halving halving = {0};
    size_t tries = 0;
    for (; !halving.best; tries++)
        halving = halving_find(fixture->arena, space, 1 + 5 * tries);
    assert_true(tries > 1);
    assert_int_equal(mpz_get_ui(halving.covering), 3);
    assert_int_equal(mpz_get_ui(space_size(fixture->arena, space)), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(boundaries_follow_the_rules),
        TEST(a_conflict_says_whether_it_is_smallest),
        TEST(a_space_outlasts_a_search_that_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
