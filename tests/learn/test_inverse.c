#include "decide/hypotheses/check.h"
#include "learn/inverse/inverse.h"
#include "logic/print.h"
#include "logic/subsume.h"
#include "support/notation.h"

#include <string.h>

/* Whether some resolvent of the two parents has the step's starting clause as an instance. It tries
 * every pair of literals, and shares nothing with inversion_resolve. */
static bool resolves_back(Fixture *fixture, const Inversion *step)
{
    const Clause *parents[] = {step->upper, step->lower};
    const uint32_t offsets[] = {0, step->upper->variables};
    const uint32_t width = parents[0]->count;
    for (uint32_t pair = 0; width > 0 && pair < width * parents[1]->count; pair++) {
        const uint32_t cut[] = {pair % width, pair / width};
        const Literal left = parents[0]->literals[cut[0]], right = parents[1]->literals[cut[1]];
        Unifier unifier = {.arena = fixture->arena};
        if (left.positive == right.positive ||
            !unify(&unifier, left.atom, 0, right.atom, offsets[1]))
            continue;
        Literals rest = {0};
        for (int side = 0; side < 2; side++)
            for (uint32_t i = 0; i < parents[side]->count; i++)
                if (i != cut[side])
                    vec_push(
                        fixture->arena, &rest,
                        (Literal){unifier_resolve(&unifier, fixture->bank,
                                                  parents[side]->literals[i].atom, offsets[side]),
                                  parents[side]->literals[i].positive});
        if (clause_subsumes(&(Matcher){.arena = fixture->arena},
                            clause_new(fixture->arena, rest.at, rest.count), step->resolvent))
            return true;
    }
    return false;
}

static void check_step(Fixture *fixture, const Inversion *step, const char *source)
{
    if (!resolves_back(fixture, step) ||
        !inversion_resolve((TermStore){fixture->arena, fixture->bank}, step))
        fail_msg("%s and %s do not give %s, in\n%s",
                 print_clause(fixture->arena, fixture->bank, step->upper),
                 print_clause(fixture->arena, fixture->bank, step->lower),
                 print_clause(fixture->arena, fixture->bank, step->resolvent), source);
}

static const Clause *rule_of(Fixture *fixture, const char *text)
{
    const Clause *clause = notation_clause(fixture, text);
    return rule_new((TermStore){fixture->arena, fixture->bank}, clause->literals[clause->count - 1],
                    clause->literals, clause->count - 1);
}

static const char *text_of(Fixture *fixture, const Clause *rule)
{
    return print_open_formula(fixture->arena, fixture->bank,
                              rule_formula((TermStore){fixture->arena, fixture->bank}, rule, false),
                              NULL, 0);
}

static void operators_give_the_textbook_results(void **state)
{
    static const struct {
        Operator kind;
        const char *first, *second, *expected;
    } cases[] = {
        {OPERATOR_ABSORPTION, "A(x) ∧ B(x) ⇒ P(x)", "A(x) ⇒ Q(x)",
         "B(x) ∧ Q(x) ⇒ P(x); A(x) ⇒ Q(x)"},
        {OPERATOR_ABSORPTION, "A(x) ⇒ P(x)", "A(x) ∧ B(x) ⇒ Q(x)", ""},
        {OPERATOR_ABSORPTION, "A(x) ∧ B(x) ⇒ P(x)", "A(x) ⇒ P(x)", ""},
        {OPERATOR_INTRA, "R(x, y) ∧ B(y) ⇒ P(x)", "R(x, z) ∧ C(z) ⇒ P(x)",
         "R(x, y) ∧ N(y) ⇒ P(x); B(x) ⇒ N(x); R(x, y) ∧ N(y) ⇒ P(x); C(x) ⇒ N(x)"},
        {OPERATOR_INTRA, "A(x) ∧ B(x) ⇒ P(x)", "A(x) ∧ C(x) ⇒ Q(x)", ""},
        {OPERATOR_INTER, "R(x, y) ∧ A(y) ∧ B(x) ⇒ P(x)", "R(x, y) ∧ A(y) ∧ C(x) ⇒ Q(x)",
         "B(x) ∧ N(x) ⇒ P(x); R(x, y) ∧ A(y) ⇒ N(x); C(x) ∧ N(x) ⇒ Q(x); R(x, y) ∧ A(y) ⇒ N(x)"},
        {OPERATOR_INTER, "R(x, y) ∧ A(y) ⇒ P(x)", "R(x, y) ∧ A(x) ⇒ Q(x)", ""},
    };
    Fixture *fixture = *state;
    const TermStore store = {fixture->arena, fixture->bank};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Clause *const rules[] = {rule_of(fixture, cases[i].first),
                                       rule_of(fixture, cases[i].second)};
        Inversion pair[2];
        Inversions steps = {0};
        if (cases[i].kind == OPERATOR_ABSORPTION)
            invert_absorption(store, rules[0], rules[1], &steps);
        else if ((cases[i].kind == OPERATOR_INTRA ? invert_intra : invert_inter)(store, rules, "N",
                                                                                 pair))
            steps = (Inversions){pair, 2, 2};
        Strings parents = {0};
        vec_each (step, &steps) {
            check_step(fixture, step, cases[i].first);
            vec_push(store.arena, &parents, text_of(fixture, step->upper));
            vec_push(store.arena, &parents, text_of(fixture, step->lower));
        }
        assert_string_equal(string_join(store.arena, &parents, "; ", "; "), cases[i].expected);
    }
}

static void a_wrong_step_does_not_resolve_back(void **state)
{
    Fixture *fixture = *state;
    const Inversion step = {OPERATOR_ABSORPTION, rule_of(fixture, "A(x) ⇒ P(x)"),
                            rule_of(fixture, "Q(x) ⇒ P(x)"),
                            rule_of(fixture, "A(x) ∧ B(x) ⇒ Q(x)")};
    assert_false(resolves_back(fixture, &step));
    assert_null(inversion_resolve((TermStore){fixture->arena, fixture->bank}, &step));
}

static const Clause *draw_rule(Fixture *fixture, uint64_t *seed)
{
    Text text = {.arena = fixture->arena};
    text_add(&text, "R(x, y)");
    for (uint32_t i = random_below(seed, 5); i-- > 0;) {
        const char predicate = "RST"[random_below(seed, 3)], first = "xyzu"[random_below(seed, 4)];
        text_printf(&text, " ∧ %c(%c, %c)", predicate, first, "xyzuK"[random_below(seed, 5)]);
    }
    text_printf(&text, " ⇒ %c(x, y)", "PPQ"[random_below(seed, 3)]);
    return rule_of(fixture, text_string(&text));
}

static void operators_on_random_rules_resolve_back(void **state)
{
    Fixture *fixture = *state;
    const TermStore store = {fixture->arena, fixture->bank};
    size_t counts[OPERATOR_INTER + 1] = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        const Clause *rules[2];
        for (int i = 0; i < 2; i++)
            rules[i] = draw_rule(fixture, &seed);
        Inversions steps = {0};
        invert_absorption(store, rules[0], rules[1], &steps);
        for (int intra = 0; intra < 2; intra++) {
            Inversion pair[2];
            if ((intra ? invert_intra : invert_inter)(store, rules, "N", pair))
                for (int i = 0; i < 2; i++)
                    vec_push(store.arena, &steps, pair[i]);
        }
        vec_each (step, &steps) {
            check_step(fixture, step, text_of(fixture, rules[1]));
            counts[step->kind]++;
        }
    }
    assert_true(counts[OPERATOR_ABSORPTION] > 20 && counts[OPERATOR_INTRA] > 20 &&
                counts[OPERATOR_INTER] > 20);
}

enum { OBJECTS = 6 };

/* Random facts, with examples of what two steps of R, or one of S to a P, lead to. */
static const char *draw_theory(Arena *arena, uint64_t *seed, bool closed)
{
    Text text = {.arena = arena};
    text_printf(&text, "%sS(x, y) ∧ P(y) ⇒ D(x, y)\nR(x, z) ∧ M(z, y) ⇒ G(x, y)\n",
                closed ? "closed R, S, P, D, M, G\n" : "");
    bool r[OBJECTS][OBJECTS], d[OBJECTS][OBJECTS];
    for (int b = 0; b < OBJECTS; b++) {
        const bool p = random_below(seed, 2);
        if (p || !closed)
            text_printf(&text, "%sP(O%d)\n", p ? "" : "¬", b);
        for (int a = 0; a < OBJECTS; a++) {
            const bool s = random_below(seed, 6) == 0;
            r[a][b] = random_below(seed, 6) == 0;
            d[a][b] = s && p;
            if (r[a][b])
                text_printf(&text, "R(O%d, O%d)\n", a, b);
            if (s)
                text_printf(&text, "S(O%d, O%d)\n", a, b);
        }
    }
    for (int pair = 0; pair < OBJECTS * OBJECTS; pair++) {
        const int a = pair / OBJECTS, b = pair % OBJECTS;
        bool holds = d[a][b];
        for (int c = 0; c < OBJECTS; c++)
            holds |= r[a][c] && r[c][b];
        text_printf(&text, "example %sG(O%d, O%d)\n", holds ? "" : "¬", a, b);
    }
    return text_string(&text);
}

static void learned_steps_resolve_back_and_the_rules_fit(void **state)
{
    Fixture *fixture = *state;
    const TermStore store = {fixture->arena, fixture->bank};
    size_t counts[OPERATOR_INTER + 1] = {0}, fitted = 0;
    for (uint64_t round = 0, seed = 2; round < 30; round++) {
        const char *text = draw_theory(store.arena, &seed, round % 3);
        const Theory *theory = notation_load(fixture, text);
        Inverse inverse = {store.arena, theory, theory_classification(theory, 0).atom->symbol,
                           .options = {false, true, true, 4, 3, SIZE_MAX, &(Strings){0}}};
        assert_int_equal(budget_run(store.arena, inverse_search, &inverse), LIMIT_NONE);
        vec_each (step, &inverse.steps) {
            check_step(fixture, step, text);
            counts[step->kind]++;
        }
        Formulas rules = {0};
        vec_each (rule, &inverse.rules)
            vec_push(store.arena, &rules, rule_formula(store, *rule, true));
        const Hypothesis hypothesis = {
            "learned",
            .sentence = formula_junction(store.arena, FORMULA_AND, rules.at, rules.count)};
        const HypothesisCheck check =
            hypothesis_check_new(store.arena, theory, inverse.goal, &hypothesis, 1, 0);
        assert_null(check_hypotheses(&check));
        assert_int_equal(check.judgements->counts[OUTCOME_FALSE_POSITIVE], 0);
        fitted += check.judgements->status == HYPOTHESIS_EXPLAINS;
    }
    assert_true(counts[OPERATOR_ABSORPTION] > 50 && counts[OPERATOR_IDENTIFICATION] > 5);
    assert_true(fitted >= 17);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(operators_give_the_textbook_results),
        TEST(a_wrong_step_does_not_resolve_back),
        TEST(operators_on_random_rules_resolve_back),
        TEST(learned_steps_resolve_back_and_the_rules_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
