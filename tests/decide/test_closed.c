#include "decide/entail.h"
#include "decide/hypotheses/check.h"
#include "support/notation.h"

#include <string.h>

#define TREE "closed Parent, Male; Parent(Al, Bo); Parent(Bo, Cy); Parent(Bo, Di); Male(Al)\n"
#define AGES "closed Age, Older; Age(Al, 60); Age(Bo, 30.5); Age(Cy, Unknown)\n"

static void queries_have_their_classical_meaning(void **state)
{
    static const struct {
        const char *why, *told, *query, *verdict;
    } cases[] = {
        {"what is not listed is false", TREE, "Parent(Al, Cy)", "refuted"},
        {"also of a new name", TREE, "¬Male(Zed)", "entailed"},
        {"constants differ", TREE, "Al ≠ Bo", "entailed"},
        {"a guarded ∀", TREE, "∀x Male(x) ⇒ ∃y Parent(x, y)", "entailed"},
        {"a named counterexample", TREE, "∀x Male(x)", "refuted"},
        {"there may be others", "closed P; P(A); P(B)", "∀x P(x)", "undetermined"},
        {"unless that is denied", "closed P; P(A); P(B); ∀x x = A ∨ x = B", "∀x P(x)", "entailed"},
        {"or asserted", "closed P; P(A); ∃x x ≠ A", "∀x P(x)", "refuted"},
        {"names in other facts count", "closed P, Q; P(A); Q(C); ∀x x = A ∨ x = B", "R",
         "inconsistent"},
        {"a function may give anything", TREE, "Male(Father(Bo))", "undetermined"},
        {"but is bounded by the facts", TREE "Male(Father(Bo)) ⇒ Known",
         "Male(Father(Bo)) ⇒ Father(Bo) = Al", "entailed"},
        {"compound facts are names", "closed At; At(Pos(1, 2))", "At(Pos(2, 1))", "refuted"},
        {"a broken constraint", TREE "∀x, y Parent(x, y) ⇒ ¬Male(x)", "Male(Al)", "inconsistent"},
        {"a definition with a rival",
         TREE "closed Dad; Dad(Cy); Dad(x) ⇔ Male(x) ∧ ∃y Parent(x, y)", "Dad(Al)", "inconsistent"},
        {"¬∃ in a body", TREE "closed Leaf; Leaf(x) ⇔ (∃y Parent(y, x)) ∧ ¬∃y Parent(x, y)",
         "Leaf(Cy) ∧ ¬Leaf(Bo)", "entailed"},
        {"∀ with an outer variable",
         AGES "Age(x, u) ∧ u > 0 ∧ (∀y, v Age(y, v) ⇒ ¬(v > u)) ⇒ Older(x)",
         "Older(Al) ∧ ¬Older(Bo)", "entailed"},
        {"arithmetic binds", AGES "Age(x, u) ∧ v = u * 2 ⇒ Older(x, v)", "Older(Bo, 61)",
         "entailed"},
        {"bounded counting", "closed N; N(0); N(x) ∧ x < 5 ⇒ N(x + 1)", "N(5) ∧ ¬N(6)", "entailed"},
        {"a description gives facts", "closed P; example G(A): P(A) ∧ Q(A)", "P(A) ∧ Q(A) ∧ ¬P(B)",
         "entailed"},
        {"open rules over closed facts",
         TREE "Parent(x, y) ⇒ Loves(x, y) ∨ Fears(x, y); ¬Fears(Bo, Di)", "∃x Loves(x, Di)",
         "entailed"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        notation_load(fixture, cases[i].told);
        const Query *query = notation_query(fixture, cases[i].query);
        const char *got =
            verdict_name(entail_query(fixture->arena, kb_theory(fixture->kb), NULL, query).verdict);
        if (strcmp(got, cases[i].verdict) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].verdict);
    }
}

#define CASES "example G(Al); example ¬G(Cy)\n"

static void hypotheses_are_judged_by_their_least_models(void **state)
{
    static const struct {
        const char *why, *told, *status;
    } cases[] = {
        {"a closed goal is false elsewhere", TREE CASES "closed G; hypothesis h: Male(x) ⇒ G(x)",
         "explains"},
        {"an open one is not", TREE CASES "hypothesis h: Male(x) ⇒ G(x)", "consistent"},
        {"unless it is defined", TREE CASES "hypothesis h: G(x) ⇔ ∃y Parent(x, y)", "explains"},
        {"by anything closed", TREE CASES "hypothesis h: G(x) ⇔ ¬∃y Parent(y, x)", "explains"},
        {"a recursion for an open goal", TREE CASES "hypothesis h: G(x) ∧ Parent(y, x) ⇒ G(y)",
         "consistent"},
        {"that two examples contradict", TREE CASES "hypothesis h: G(x) ∧ Parent(x, y) ⇒ G(y)",
         "eliminated"},
        {"classifications are no facts", TREE CASES "closed G; hypothesis h: G(x) ∧ Male(x) ⇒ G(x)",
         "eliminated"},
        {"its own predicates are closed",
         TREE CASES "closed G; hypothesis h: Parent(x, y) ⇒ Kid(y); hypothesis h: Parent(x, y) ∧ "
                    "¬Kid(x) ⇒ G(x)",
         "explains"},
        {"its rules join the told ones",
         TREE CASES "closed G; Male(x) ⇒ G(x); hypothesis h: Parent(x, Di) ⇒ G(x)", "explains"},
        {"the background may forbid it",
         TREE CASES "closed G; ¬G(Bo); hypothesis h: Parent(x, y) ⇒ G(x)", "contradictory"},
        {"an open goal in the background", TREE CASES "G(x) ⇒ Big(x); hypothesis h: G(x) ⇔ Male(x)",
         "explains"},
        {"examples that clash", TREE CASES "closed G; example ¬G(Al); hypothesis h: Male(x) ⇒ G(x)",
         "inconsistent"},
        {"an example against a rule",
         TREE CASES "closed G; Parent(y, x) ⇒ G(x); hypothesis h: Male(x) ⇒ G(x)", "inconsistent"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Theory *theory = notation_load(fixture, cases[i].told);
        const HypothesisCheck check =
            hypothesis_check_new(fixture->arena, theory, SYMBOL_NONE, theory->hypotheses.at, 1, 0);
        const char *got = check_hypotheses(&check)
                              ? "inconsistent"
                              : hypothesis_status_name(check.judgements->status);
        if (strcmp(got, cases[i].status) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].status);
    }
}

static const char *random_argument(Arena *arena, uint64_t *seed, bool ground)
{
    const uint32_t choice = random_below(seed, ground ? 3 : 9);
    return choice < 3 ? string_format(arena, "C%u", choice) : choice % 2 ? "x" : "y";
}

static const char *random_atom(Arena *arena, uint64_t *seed, const char *predicates, bool ground)
{
    const char predicate = predicates[random_below(seed, strlen(predicates))];
    const char *first = random_argument(arena, seed, ground);
    return string_format(arena, "%c(%s, %s)", predicate, first,
                         random_argument(arena, seed, ground));
}

/* The closed predicate is too large to be spelled out unasked. */
static void the_needed_part_of_a_model_says_as_much_as_the_whole(void **state)
{
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    uint64_t seed = 9;
    unsigned seen[3] = {0};
    for (int round = 0; round < 40; round++) {
        Text text = {.arena = arena};
        text_add(&text, "closed E\n");
        for (unsigned pair = 0; pair < 81; pair++)
            if (pair / 9 >= 3 || pair % 9 >= 3 || random_below(&seed, 2))
                text_printf(&text, "E(C%u, C%u)\n", pair / 9, pair % 9);
        for (int i = 0; i < 4; i++) {
            text_printf(&text, "%s ∧ ", random_atom(arena, &seed, "E", false));
            text_printf(&text, "%s ⇒ ", random_atom(arena, &seed, "EPQ", false));
            text_printf(&text, "%s\n", random_atom(arena, &seed, "PQ", false));
        }
        notation_load(fixture, text_string(&text));
        const char *first = random_atom(arena, &seed, "PQ", true);
        const char *second = random_atom(arena, &seed, "EPQ", false);
        const char *goal = string_format(arena, "¬%s ∧ ∃x, y ¬%s", first, second);
        Question question = {0};
        vec_push(
            arena, &question.further,
            (Premise){.formula = notation_formula(fixture, goal), .role = PREMISE_NEGATED_GOAL});
        const Effort effort = {STEPS_UNLIMITED, false};
        const Status needed = satisfy(arena, kb_theory(fixture->kb), &question, effort).status;
        question.in_full = true;
        if (needed != satisfy(arena, kb_theory(fixture->kb), &question, effort).status)
            fail_msg("%s\n%s", text_string(&text), goal);
        seen[needed]++;
    }
    assert_true(seen[STATUS_SATISFIABLE] > 3 && seen[STATUS_UNSATISFIABLE] > 3);
}

static void false_steps_fail_the_check(void **state)
{
    static const struct {
        const char *atom;
        Grounds grounds;
        bool positive;
        bool follows;
    } cases[] = {
        {"Above(Al, Di)", GROUNDS_ABSENT, false, false},
        {"Above(Di, Al)", GROUNDS_ABSENT, false, true},
        {"Parent(Al, Di)", GROUNDS_FACT, true, false},
        {"2 < 1", GROUNDS_EVALUATED, true, false},
    };
    Fixture *fixture = *state;
    notation_load(fixture,
                  TREE "closed Above; Parent(x, y) ∨ (∃z Above(x, z) ∧ Above(z, y)) ⇒ Above(x, y)");
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Literal literal = {notation_atom(fixture, cases[i].atom), cases[i].positive};
        ClosedStep step = {cases[i].grounds, .literal = literal};
        Tabling *tabling = tabling_new(fixture->arena, fixture->bank, kb_theory(fixture->kb), NULL);
        assert_int_equal(
            derivation_follows(fixture->arena, fixture->bank, tabling, &(ClosedSteps){&step, 1, 1}),
            cases[i].follows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(queries_have_their_classical_meaning),
        TEST(hypotheses_are_judged_by_their_least_models),
        TEST(the_needed_part_of_a_model_says_as_much_as_the_whole),
        TEST(false_steps_fail_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
