#include "base/sort.h"
#include "decide/chain/chain.h"
#include "decide/entail.h"
#include "logic/print.h"
#include "support/definite.h"
#include "support/notation.h"

#include <string.h>

/* "entailed A/B B/C", with "…" if there may be more answers. */
static const char *outcome_text(Arena *arena, const Query *query, Entailment result)
{
    Strings answers = {0};
    vec_each (values, &result.answers.definite) {
        Strings parts = {0};
        for (uint32_t i = 0; i < query->asked; i++)
            vec_push(arena, &parts, print_term(arena, result.answers.bank, (*values)[i], NULL));
        if (query->asked)
            vec_push(arena, &answers, string_join(arena, &parts, "/", "/"));
    }
    sort_strings(&answers);
    const bool open =
        query->asked && result.verdict == VERDICT_ENTAILED && !result.answers.complete;
    return string_format(arena, "%s%s%s%s", verdict_name(result.verdict), answers.count ? " " : "",
                         string_join(arena, &answers, " ", " "), open ? " …" : "");
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Query *query;
    bool forward;
    const char *outcome;
} Asking;

static void ask(Arena *scratch, void *context)
{
    Asking *asking = context;
    Rulebase *base = rulebase_for_query(scratch, asking->theory, NULL, asking->query);
    asking->outcome = "refused";
    if (base->culprit)
        return;
    const Chaining run = chain_run(scratch, base, asking->forward, false);
    asking->outcome = outcome_text(asking->arena, asking->query,
                                   chain_verdict(scratch, &run, NULL, asking->query));
}

static const char *chain(Fixture *fixture, const Query *query, bool forward, uint64_t steps)
{
    Asking asking = {fixture->arena, kb_theory(fixture->kb), query, forward, NULL};
    const Limit limit = budget_race(fixture->arena, steps, NULL, ask, &asking);
    if (limit == LIMIT_FAULT)
        fail_msg("fault: %s", fixture->budget.fault);
    return limit == LIMIT_NONE ? asking.outcome : "unknown";
}

#define CYCLE "E(A, B); E(B, C); E(C, A); E(C, D); E(x, y) ⇒ T(x, y); "
#define APPEND "App([], y, y); App(x, y, z) ⇒ App([w | x], y, [w | z])"
#define SIBLINGS "P(A, B); P(A, C); P(z, x) ∧ P(z, y) ∧ x ≠ y ⇒ S(x, y)"
#define BIRDS "closed B, P, F; B(T); B(U); P(U); F(x) ⇔ B(x) ∧ ¬P(x)"

static void each_direction_gives_its_answers(void **state)
{
    static const struct {
        const char *why, *told, *query, *backward, *forward; /* NULL if they agree. */
    } cases[] = {
        {"left recursion", CYCLE "T(x, y) ∧ E(y, z) ⇒ T(x, z)", "T(A, x)", "entailed A B C D",
         NULL},
        {"double recursion", CYCLE "T(x, y) ∧ T(y, z) ⇒ T(x, z)", "T(x, x)", "entailed A B C",
         NULL},
        {"a loop that proves nothing", "P ⇒ Q; Q ⇒ P", "P", "not_entailed", NULL},
        {"a witness", "∃x M(x); M(x) ⇒ W", "W", "entailed", NULL},
        {"a witness is no answer", "∃x M(x); M(A)", "M(x)", "entailed A", NULL},
        {"the occurs check", "R(x, F(x))", "R(y, y)", "not_entailed", NULL},
        {"lists", APPEND, "App(x, y, [A])", "entailed [A]/[] []/[A]", "entailed [A]/[] []/[A] …"},
        {"endless facts", "N(Z); N(x) ⇒ N(S(x))", "N(A)", "not_entailed", "unknown"},
        {"endless goals", "P(F(x)) ⇒ P(x)", "P(A)", "unknown", "not_entailed"},
        {"a proof beside them", "P(F(x)) ⇒ P(x); Q ⇒ P(A); Q", "P(A)", "entailed", NULL},
        {"terms that double", "P(A); P(x) ⇒ P(G(x, x))", "Q", "not_entailed", "unknown"},
        {"a test before its values", "N(0); x < 5 ∧ N(x) ⇒ N(x + 3)", "N(x)", "entailed 0 3 6",
         NULL},
        {"a computed head", "N(0); N(x) ∧ x < 5 ⇒ N(x + 3)", "N(6)", "entailed", NULL},
        {"a computed condition", "P(2); Q ⇒ R(3); Q; R(x + 1) ∧ P(x) ⇒ S(x)", "S(x)", "entailed 2",
         NULL},
        {"a guess does not crowd out the proof",
         "W(1 * u, u); W(u + v, v + u); W(u, v) ⇒ W(w * u, w * v); W(u, v) ⇒ W(w + u, w + v); W(u, "
         "v) ∧ W(v, w) ⇒ T(u, w)",
         "T(1 * (0 + X), X + 0)", "entailed", NULL},
        {"a sum is not solved", "R(3); R(x + 1) ⇒ S", "S", "unknown", NULL},
        {"an equation binds", "P(1); P(x) ∧ y = x * 2 ⇒ Q(y)", "Q(x)", "entailed 2", NULL},
        {"closed rules add only numbers", "closed P, Q; P(A); P(1); P(x) ⇒ Q(x + 1)", "Q(x)",
         "entailed 2", NULL},
        {"names may be equal", SIBLINGS, "S(x, y)", "not_entailed", NULL},
        {"unless they are distinct", "distinct C, B; " SIBLINGS, "S(x, y)", "entailed B/C C/B",
         NULL},
        {"or unique", "closed P; " SIBLINGS, "S(x, y)", "entailed B/C C/B", NULL},
        {"equal or not, it follows", "P(x) ∧ x ≠ B ⇒ Q; P(B) ⇒ Q; P(A)", "Q", "unknown", NULL},
        {"closed negation", BIRDS, "F(x)", "entailed T", NULL},
        {"a closed failure is certain", BIRDS, "F(U)", "refuted", NULL},
        {"cases of an attribute", "attribute C: R, G; C(x, R) ⇒ Q(x); C(x, G) ⇒ Q(x)", "Q(A)",
         "unknown", NULL},
        {"a broken declaration", "attribute C: R, G; C(A, R); C(A, G); Q", "Q", "inconsistent",
         NULL},
        {"mirrored alternatives", "R(A, B)", "R(?x, ?y) ∨ R(?y, ?x)", "entailed A/B …", NULL},
        {"a disjunction", "P ∨ Q; R", "R", "refused", NULL},
        {"a denial", "¬P; R", "R", "refused", NULL},
        {"an equation", "A = B; R", "R", "refused", NULL},
        {"a negated query", "R", "¬Q", "refused", NULL},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const bool forward = i % 2;
        const char *expected =
            forward && cases[i / 2].forward ? cases[i / 2].forward : cases[i / 2].backward;
        notation_load(fixture, cases[i / 2].told);
        const char *got =
            chain(fixture, notation_query(fixture, cases[i / 2].query), forward, STEPS_UNLIMITED);
        if (strcmp(got, expected) != 0)
            fail_msg("%s, %s: got %s", cases[i / 2].why, forward ? "forward" : "backward", got);
    }
}

static bool is_settled(const char *outcome)
{
    return strcmp(outcome, "unknown") != 0 && !strstr(outcome, "…");
}

static void chaining_agrees_with_resolution(void **state)
{
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    size_t entailed = 0, compared = 0;
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        const bool functions = round % 3 == 0;
        const char *rules = definite_rules(arena, &seed, 5, functions);
        const char *told =
            string_format(arena, "%s%s", rules, definite_facts(arena, &seed, 5, functions));
        const char *asked = definite_atom(arena, &seed, round % 2 * 2, functions);
        notation_load(fixture, told);
        const Query *query = notation_query(fixture, asked);
        const char *outcomes[] = {chain(fixture, query, false, 300000),
                                  chain(fixture, query, true, 300000)};
        if (functions && !(is_settled(outcomes[0]) && is_settled(outcomes[1])))
            continue;
        Entailment judged = entail_query(arena, kb_theory(fixture->kb), NULL, query);
        if (judged.verdict == VERDICT_UNDETERMINED)
            judged.verdict = VERDICT_NOT_ENTAILED;
        const char *expected = outcome_text(arena, query, judged);
        for (int i = 0; i < 2; i++) {
            const bool exact = is_settled(outcomes[i]) && is_settled(expected);
            if (exact ? strcmp(outcomes[i], expected) != 0 : *outcomes[i] != *expected)
                fail_msg("%s\nask %s: %s, but resolution: %s", told, asked, outcomes[i], expected);
            compared += exact;
        }
        entailed += judged.verdict == VERDICT_ENTAILED;
    }
    assert_true(compared > 400 && entailed > 100 && entailed < 230);
}

static void a_verdict_says_what_was_checked(void **state)
{
    static const struct {
        const char *why, *told, *query;
        EvidenceKind kind;
        Checked checked;
    } cases[] = {
        {"a complete list", CYCLE, "T(C, x)", EVIDENCE_PROOF, CHECKED_ALL},
        {"of closed atoms", BIRDS, "F(x)", EVIDENCE_PROOF, CHECKED_ALL},
        {"a failure", CYCLE, "T(D, A)", EVIDENCE_LEAST_MODEL, CHECKED_ALL},
        {"with a finite world", "N(Z); N(x) ⇒ N(S(x))", "N(A)", EVIDENCE_MODEL, CHECKED_ALL},
        {"a list of terms", APPEND, "App(x, y, [A])", EVIDENCE_SATURATION, CHECKED_NONE},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        notation_load(fixture, cases[i].told);
        const Query *query = notation_query(fixture, cases[i].query);
        Rulebase *base = rulebase_for_query(fixture->arena, kb_theory(fixture->kb), NULL, query);
        const Chaining run = chain_run(fixture->arena, base, false, false);
        const Evidence got = chain_verdict(fixture->arena, &run, NULL, query).evidence;
        if (got.route != ROUTE_CHAINING || got.kind != cases[i].kind ||
            got.checked != cases[i].checked)
            fail_msg("%s: got %s, %s", cases[i].why, evidence_kind_name(got.kind),
                     checked_name(got.checked));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(each_direction_gives_its_answers),
                                       TEST(a_verdict_says_what_was_checked),
                                       TEST(chaining_agrees_with_resolution)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
