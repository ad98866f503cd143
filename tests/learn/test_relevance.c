#include "learn/relevance/instances.h"
#include "learn/relevance/minimal.h"
#include "logic/print.h"
#include "support/notation.h"
#include "support/samples.h"

#include <string.h>

static uint32_t mask_of(const Features *features, const FeatureList *list)
{
    uint32_t mask = 0;
    vec_each (feature, list)
        mask |= 1U << (*feature - features->features.at);
    return mask;
}

static void the_search_finds_what_enumeration_finds(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 5;
    uint32_t sizes = 0;
    for (uint32_t round = 0; round < 200; round++) {
        const Features *features = samples_draw(fixture, &seed, 1 + round % 25, round % 3 * 8);
        Minimal minimal = {fixture->arena, observations_of(fixture->arena, features), .size = 0};
        minimal_search(fixture->arena, &minimal);
        assert_int_equal(minimal.hopeless, !samples_separable(features, UINT32_MAX));
        assert_int_equal(minimal.hopeless, minimal.found.count == 0);
        for (uint32_t mask = 0; mask < 1U << features->features.count; mask++) {
            size_t found = 0;
            vec_each (list, &minimal.found)
                found += mask_of(features, list) == mask;
            assert_int_equal(found, (size_t)__builtin_popcount(mask) <= minimal.size &&
                                        samples_separable(features, mask));
        }
        sizes |= 1U << minimal.size;
    }
    assert_int_equal(sizes & 63, 63);
}

static void told_determinations_give_proved_rules(void **state)
{
    static const struct {
        const char *why, *theory, *expected;
    } cases[] = {
        {"a value", "N(x, n) determines G(x, l); example G(A, B): N(A, C)", "∀x N(x, C) ⇒ G(x, B)"},
        {"a denied value", "N(x, n) determines G(x, l); example ~G(A, B): N(A, C)",
         "∀x N(x, C) ⇒ ¬G(x, B)"},
        {"a derived value", "N(x, n) determines G(x); P(x) -> N(x, C); example G(A): P(A)",
         "∀x N(x, C) ⇒ G(x)"},
        {"a unary predicate, either way",
         "P(x) determines G(x); example G(A): ~P(A); example ~G(B): P(B)",
         "∀x ¬P(x) ⇒ G(x); ∀x P(x) ⇒ ¬G(x)"},
        {"two values", "N(x, n) determines G(x); example G(A): N(A, B) & N(A, C)",
         "∀x N(x, B) ⇒ G(x); ∀x N(x, C) ⇒ G(x)"},
        {"each rule once", "N(x, n) determines G(x); example G(A): N(A, C); example G(B): N(B, C)",
         "∀x N(x, C) ⇒ G(x)"},
        {"pairs of objects", "R(x, y, r) determines G(x, y); example G(A, B): R(A, B, C)",
         "∀x, y R(x, y, C) ⇒ G(x, y)"},
        {"an open left side", "N(x, n) & P(x) determines G(x); example G(A): N(A, C)", ""},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Theory *theory = notation_load(fixture, cases[i].theory);
        Instances instances = {0};
        instances_from_answers(fixture->arena, theory,
                               theory_classification(theory, 0).atom->symbol,
                               theory->sentences.at[0], &instances);
        Strings rules = {0};
        vec_each (instance, &instances.list) {
            assert_non_null(instance_prove(fixture->arena, theory, instance, false));
            vec_push(fixture->arena, &rules,
                     print_formula(fixture->arena, fixture->bank, instance->rule));
        }
        const char *got = string_join(fixture->arena, &rules, "; ", "; ");
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].expected);
    }
}

static void a_rule_that_does_not_follow_has_no_proof(void **state)
{
    Fixture *fixture = *state;
    const Theory *theory =
        notation_load(fixture, "N(x, n) determines G(x); example G(A): N(A, B) & M(A, C)");
    const Instance guess = {notation_formula(fixture, "M(x, C) -> G(x)"), 0,
                            premise_of_determination(theory->sentences.at[0]), false};
    assert_null(instance_prove(fixture->arena, theory, &guess, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_search_finds_what_enumeration_finds),
        TEST(told_determinations_give_proved_rules),
        TEST(a_rule_that_does_not_follow_has_no_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
