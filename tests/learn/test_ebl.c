#include "decide/chain/chain.h"
#include "decide/portfolio/portfolio.h"
#include "learn/ebl.h"
#include "logic/print.h"
#include "support/definite.h"
#include "support/notation.h"

#include <string.h>

typedef struct {
    Fixture *fixture;
    Literal example;
    Map operational;
    const char *rule;
} Episode;

static void learn(Arena *scratch, void *context)
{
    Episode *episode = context;
    const Terms atoms = {&episode->example.atom, 1, 0};
    Rulebase *base = rulebase_for_atoms(scratch, kb_theory(episode->fixture->kb), &atoms);
    Limit limit;
    const Inference *lemma = chain_prove(scratch, base, episode->example, 200000, &limit);
    episode->rule = "no proof";
    if (!lemma)
        return;
    Explanation explanation = ebl_generalise(scratch, base, lemma, &episode->operational);
    const Formula *rule = ebl_rule(scratch, base, &explanation);
    episode->rule = rule ? print_formula(episode->fixture->arena, base->bank, rule) : "no rule";
}

/* `operational` is an atom of that predicate, or NULL. */
static const char *rule_for(Fixture *fixture, const char *told, const char *operational)
{
    const Theory *theory = notation_load(fixture, told);
    Episode episode = {.fixture = fixture, .example = theory_classification(theory, 0)};
    if (operational)
        map_add(fixture->arena, &episode.operational, notation_atom(fixture, operational)->symbol);
    if (budget_run(fixture->arena, learn, &episode) != LIMIT_NONE)
        fail_msg("%s\nwas stopped: %s", told, fixture->budget.fault);
    return episode.rule;
}

#define CHAIN "P(x) ⇒ Q(x); Q(x) ∧ R(x, y) ⇒ G(x); example G(A): P(A) ∧ R(A, A) ∧ S(A)"

static void proofs_are_generalised(void **state)
{
    static const struct {
        const char *why, *told, *operational, *expected;
    } cases[] = {
        {"a coincidence is not kept", CHAIN, NULL, "∀x, y P(x) ∧ R(x, y) ⇒ G(x)"},
        {"the cut", CHAIN, "Q(x)", "∀x, y Q(x) ∧ R(x, y) ⇒ G(x)"},
        {"the goal itself is not cut", CHAIN, "G(x)", "∀x, y P(x) ∧ R(x, y) ⇒ G(x)"},
        {"a rule's constant stays", "R(x, B) ⇒ G(x); example G(A): R(A, B)", NULL,
         "∀x R(x, B) ⇒ G(x)"},
        {"a law always holds", "R(x, x); R(x, x) ∧ P(x) ⇒ G(x); example G(A): P(A)", "R(x, y)",
         "∀x P(x) ⇒ G(x)"},
        {"so does a background fact", "P(B); P(B) ∧ Q(x) ⇒ G(x); example G(A): Q(A)", NULL,
         "∀x Q(x) ⇒ G(x)"},
        {"but not a described one", "P(B) ∧ Q(x) ⇒ G(x); example G(A): Q(A) ∧ P(B)", NULL,
         "∀x P(B) ∧ Q(x) ⇒ G(x)"},
        {"nor a described law", "P(x) ⇒ G(x); example G(A): ∀x P(x)", NULL, "∀x P(x) ⇒ G(x)"},
        {"a settled comparison", "W(x, 2); W(x, y) ∧ y < 3 ∧ P(x) ⇒ G(x); example G(A): P(A)", NULL,
         "∀x P(x) ⇒ G(x)"},
        {"arithmetic", "V(x, y) ⇒ W(x, y * 2); W(x, y) ∧ y < 9 ⇒ G(x); example G(A): V(A, 3)", NULL,
         "∀x, y V(x, y) ∧ y * 2 < 9 ⇒ G(x)"},
        {"a number that a sum came to",
         "V(x, y) ⇒ W(x, y * 2); W(x, 6) ⇒ G(x); example G(A): V(A, 3)", NULL, "∀x W(x, 6) ⇒ G(x)"},
        {"a negative condition", "P(x) ∧ ¬M(x) ⇒ G(x); example G(A): P(A) ∧ ¬M(A)", NULL,
         "∀x P(x) ∧ ¬M(x) ⇒ G(x)"},
        {"a negative example", "G(x) ⇒ P(x); P(x) ⇒ Q(x); example ¬G(A): ¬Q(A)", NULL,
         "∀x ¬Q(x) ⇒ ¬G(x)"},
        {"closed negation", "closed P, M, G; P(A); M(B); G(x) ⇔ P(x) ∧ ¬M(x); example G(A)", NULL,
         "∀x P(x) ∧ ¬M(x) ⇒ G(x)"},
        {"a witness is not named", "P(x) ⇒ ∃y R(x, y); R(x, y) ⇒ G(x); example G(A): P(A)", NULL,
         "∀x, y R(x, y) ⇒ G(x)"},
        {"a fact explains nothing", "G(A); example G(A)", NULL, "no rule"},
        {"nor does the classification", "P(x) ⇒ G(x); example G(A)", NULL, "no proof"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *got = rule_for(*state, cases[i].told, cases[i].operational);
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s", cases[i].why, got);
    }
}

static bool follows(Fixture *fixture, const char *premises, const char *goal)
{
    kb_truncate(fixture->kb, 0);
    const Problem *problem = notation_problem(fixture, premises, goal);
    return solve(fixture->arena, fixture->bank, problem, (Effort){200 * STEPS_PER_MS, false}).proof;
}

static void each_rule_follows_from_its_background_and_covers_its_example(void **state)
{
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    size_t learned = 0;
    for (uint64_t round = 0; round < 500; round++) {
        uint64_t seed = round;
        const bool functions = round % 3 == 0;
        const char *background = definite_rules(arena, &seed, 6, functions);
        const char *description = definite_facts(arena, &seed, 5, functions);
        const char *example = definite_atom(arena, &seed, 0, functions);
        const char *told =
            string_format(arena, "%sexample %s: %s", background, example, description);
        const char *rule = rule_for(fixture, told, round % 2 ? NULL : "R(x, y)");
        if (strncmp(rule, "no ", 3) == 0)
            continue;
        learned++;
        if (!follows(fixture, background, rule))
            fail_msg("%s\ndoes not entail %s", told, rule);
        if (round % 2 &&
            !follows(fixture, string_format(arena, "%s\n%s", rule, description), example))
            fail_msg("%s\nis not covered by %s", told, rule);
    }
    assert_true(learned > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(proofs_are_generalised),
        TEST(each_rule_follows_from_its_background_and_covers_its_example)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
