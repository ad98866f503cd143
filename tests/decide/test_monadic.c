#include "decide/monadic/judge.h"
#include "decide/monadic/monadic.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

/* "eliminated@1 1:FP", with each failure; "inconsistent 0 2", with the clash; or "pending". */
static const char *judged(Fixture *fixture, const char *text)
{
    const Theory *theory = notation_load(fixture, text);
    const HypothesisCheck check = trial_of(fixture, theory);
    Indexes clash = {0};
    Text told = {.arena = fixture->arena};
    if (monadic_judge(&check, &clash) == STATUS_UNSATISFIABLE) {
        text_add(&told, "inconsistent");
        vec_each (example, &clash)
            text_printf(&told, " %u", *example);
        return text_string(&told);
    }
    text_add(&told, judgement_text(fixture->arena, check.judgements));
    if (monadic_other_component(theory))
        text_printf(&told, ", %zu elsewhere",
                    monadic_other_component(theory)->sentences.count +
                        monadic_other_component(theory)->facts.count);
    return text_string(&told);
}

static void verdicts_are_exact_or_left_pending(void **state)
{
    static const struct {
        const char *why, *theory, *expected;
    } cases[] = {
        {"excluded middle", "example G(A); hypothesis h: G(x) <-> P(x) | ~P(x)", "explains"},
        {"exhausted values",
         "attribute C: R, B; example G(A); hypothesis h: G(x) <-> C(x, R) | C(x, B)", "explains"},
        {"an open attribute has more values",
         "attribute C; example G(A); hypothesis h: G(x) <-> C(x, R) | C(x, B)", "consistent 0:?"},
        {"undeclared values do not exclude each other",
         "example ~G(A): C(A, R); hypothesis h: G(x) <-> C(x, B)", "consistent 0:?"},
        {"thresholds cover the numbers",
         "attribute N: number; example G(A)\n"
         "hypothesis h: forall x G(x) <-> exists n N(x, n) & (n < 3 | n >= 3)",
         "explains"},
        {"a value is an object too",
         "attribute C: R, B; P(R); example G(A): C(A, R); hypothesis h: ~P(x) & G(x)",
         "contradictory"},
        {"so is something that exists", "exists x P(x); example G(A); hypothesis h: ~P(x)",
         "contradictory"},
        {"two classifications together",
         "example G(A); example G(B); example K(A); hypothesis h: ~(G(x) & K(x))",
         "eliminated@2 0:? 1:? 2:?"},
        {"descriptions of one object add up",
         "example G(A): P(A); example G(A): Q(A); hypothesis h: G(x) <-> P(x) & Q(x)", "explains"},
        {"opposite classifications",
         "example G(A); example G(B); example ~G(A); hypothesis h: G(x)", "inconsistent 0 2"},
        {"two values",
         "attribute C; example G(B); example G(A): C(A, R) & C(A, S); hypothesis h: G(x)",
         "inconsistent 1"},
        {"unrelated background",
         "Near(x, y) -> Near(y, x); Near(A, B); example G(A): P(A); hypothesis h: G(x) <-> P(x)",
         "explains, 2 elsewhere"},
        {"a hypothesis about that background",
         "Near(x, y) -> Near(y, x); example G(A); hypothesis h: G(x) <-> Near(x, A)",
         "pending, 1 elsewhere"},
        {"background that bounds the domain",
         "forall x, y x = y; example G(A): P(A); example G(B); hypothesis h: G(x) <-> P(x)",
         "pending"},
        {"an attribute that bounds it",
         "attribute C; forall x, y C(x, y); example G(A): P(A); example G(B)\n"
         "hypothesis h: G(x) <-> P(x)",
         "pending"},
        {"background that links objects",
         "P(A) | P(B); example ~G(A); example ~G(B); hypothesis h: G(x) <-> P(x)",
         "pending, 1 elsewhere"},
        {"a property of the value",
         "attribute C; example G(A): C(A, R); hypothesis h: forall x G(x) <-> exists v C(x, v) & "
         "P(v)",
         "pending"},
        {"a name compared with a number",
         "attribute C; example G(A): C(A, R); hypothesis h: forall x G(x) <-> exists n C(x, n) & n "
         "> 1",
         "pending"},
        {"a variable that is not only the value",
         "attribute N: number; example G(A): N(A, 1)\n"
         "hypothesis h: forall x G(x) <-> exists n N(x, n) | n > 1",
         "pending"},
        {"a name that may be another",
         "attribute C; attribute D; example G(A): C(A, R) & D(A, S)\n"
         "hypothesis h: forall x G(x) <-> exists v C(x, v) & D(x, v)",
         "unknown 0:…"},
        {"names that are told apart",
         "attribute C; attribute D; distinct R, S; example G(A): C(A, R) & D(A, S)\n"
         "hypothesis h: forall x G(x) <-> exists v C(x, v) & D(x, v)",
         "eliminated@0 0:FN"},
        {"an order has no cycle",
         "attribute K: number; attribute M: number; attribute N: number; example G(A)\n"
         "hypothesis h: forall x G(x) <-> exists k, m, n. K(x, k) & M(x, m) & N(x, n) & k < m & m "
         "< n & n < k",
         "eliminated@0 0:FN"},
        {"a narrow band of a quotient",
         "attribute W: number; attribute H: number; example G(A): W(A, 70)\n"
         "hypothesis h: forall x G(x) <-> exists w, h, b. W(x, w) & H(x, h) & b = w / (h * h) & b "
         "> 25 & b < 25.01",
         "consistent 0:?"},
        {"a root that is no fraction",
         "attribute N: number; example G(A); example G(B): N(B, 1)\n"
         "hypothesis h: forall x G(x) <-> exists n. N(x, n) & n * n = 2",
         "eliminated@1 0:… 1:FN"},
        {"a quotient by zero",
         "attribute N: number; example G(A): N(A, 0); example G(B): N(B, 0.5)\n"
         "hypothesis h: forall x G(x) <-> exists n. N(x, n) & 1 / n > 1",
         "unknown 0:…"},
        {"a law that computes",
         "attribute N: number; forall x Big(x) <-> exists n. N(x, n) & 2 * n > 3 + 4\n"
         "example G(A): Big(A); hypothesis h: forall x G(x) <-> exists n. N(x, n) & n > 3.5",
         "explains"},
        {"an exception",
         "example G(A): P(A); example G(B): ~P(B); example G(C); hypothesis h: (forall x P(x) -> "
         "G(x)) & ~G(B)",
         "eliminated@1 1:FN 2:?"},
        {"a ground atom that is settled",
         "example G(A): P(A); example G(B): ~P(B); hypothesis h: forall x G(x) <-> P(x) & ~P(B)",
         "eliminated@1 1:FN"},
        {"one that is not",
         "example G(A): P(A); example G(B); hypothesis h: forall x G(x) <-> P(x) & ~P(B)",
         "pending"},
        {"a closed predicate", "closed P; P(B); example ~G(A); hypothesis h: G(x) <-> P(x)",
         "pending, 1 elsewhere"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *got = judged(*state, cases[i].theory);
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].expected);
    }
}

/* Many blocks, two tables that do not start at a word's edge, and several threads. */
static void large_tables_give_the_counts_of_their_rows(void **state)
{
    Fixture *fixture = *state;
    fixture->budget.threads = 3;
    const char *folder = folder_new(fixture->arena);
    size_t expected[OUTCOME_COUNT] = {0};
    uint64_t seed = 1;
    for (unsigned part = 0; part < 2; part++) {
        Text csv = {.arena = fixture->arena};
        text_add(&csv, "age,pet,goal\n");
        for (unsigned row = 0; row < 20011; row++) {
            const unsigned age = random_below(&seed, 400), pet = random_below(&seed, 3 - part);
            const bool positive = random_below(&seed, 2);
            text_printf(&csv, "%s,%s,%s\n",
                        age % 4 ? string_format(fixture->arena, "%u", age) : "?",
                        (const char *[]){"cat", "", "dog"}[pet], positive ? "yes" : "no");
            if (pet == 0 || (age % 4 && (age > 300 || pet == 2)))
                expected[outcome_of(positive, pet == 0 || age > 300)]++;
            else
                expected[OUTCOME_UNDETERMINED]++;
        }
        const char *path =
            folder_write(fixture->arena, folder, part ? "b.csv" : "a.csv", text_string(&csv));
        notation_tell(fixture, string_format(fixture->arena, "table \"%s\"", path));
    }
    const HypothesisCheck check = trial_of(
        fixture,
        notation_tell(
            fixture,
            "forall x Old(x) <-> exists n age(x, n) & n > 300\n"
            "hypothesis plain: forall x goal(x) <-> pet(x, cat) | exists n age(x, n) & n > 300\n"
            "hypothesis derived: goal(x) <-> pet(x, cat) | Old(x)\n"
            "hypothesis tangled: goal(x) <-> pet(x, cat) & ~Old(x) | Old(x) | pet(x, cat) & pet(x, "
            "dog)"));
    assert_int_equal(monadic_judge(&check, &(Indexes){0}), STATUS_SATISFIABLE);
    for (size_t i = 0; i < check.count; i++)
        assert_memory_equal(check.judgements[i].counts, expected, sizeof expected);
}

/* A hypothesis of many rules, each for a few rows, against the rules looked up row by row. */
static void check_many_rules(Fixture *fixture, const char *folder, uint64_t seed)
{
    enum { KEYS = 3000, RULES = 400, ROWS = 7001 };
    Arena *arena = fixture->arena;
    const char *prefix = seed % 2 ? "K" : "";
    const bool gaps = seed / 2 % 2;
    uint8_t *ruled = NEW_ARRAY(arena, uint8_t, KEYS); /* One bit for each size. */
    Text text = {.arena = arena}, csv = {.arena = arena};
    text_printf(&text, "hypothesis h: forall x. goal(x) <-> key(x, %s0)", prefix);
    ruled[0] = 7;
    for (unsigned rule = 0; rule < RULES; rule++) {
        const unsigned key = random_below(&seed, KEYS), size = random_below(&seed, 2);
        text_printf(&text, " | key(x, %s%u) & size(x, %u)", prefix, key, size);
        ruled[key] |= 1 << size;
    }
    size_t expected[OUTCOME_COUNT] = {0};
    text_add(&csv, "key,size,goal\n");
    for (unsigned row = 0; row < ROWS; row++) {
        const unsigned key = random_below(&seed, KEYS), size = random_below(&seed, 3);
        const bool positive = random_below(&seed, 2), unknown = gaps && row % 2500 == 2499;
        text_printf(&csv, "%s,%u,%s\n", unknown ? "?" : string_format(arena, "%s%u", prefix, key),
                    size, positive ? "yes" : "no");
        expected[unknown ? OUTCOME_UNDETERMINED : outcome_of(positive, ruled[key] >> size & 1)]++;
    }
    text_printf(&text, "\ntable \"%s\" id none",
                folder_write(arena, folder, "rows.csv", text_string(&csv)));
    const HypothesisCheck check = trial_of(fixture, notation_load(fixture, text_string(&text)));
    assert_int_equal(monadic_judge(&check, &(Indexes){0}), STATUS_SATISFIABLE);
    assert_memory_equal(check.judgements->counts, expected, sizeof expected);
}

static void many_rules_give_the_counts_of_their_rows(void **state)
{
    Fixture *fixture = *state;
    const char *folder = folder_new(fixture->arena);
    for (uint64_t seed = 0; seed < 8; seed++)
        check_many_rules(fixture, folder, seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(verdicts_are_exact_or_left_pending),
        TEST(large_tables_give_the_counts_of_their_rows),
        TEST(many_rules_give_the_counts_of_their_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
