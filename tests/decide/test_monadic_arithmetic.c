#include "decide/monadic/judge.h"
#include "logic/number.h"
#include "logic/print.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

/* Floating point gets sums and products of these wrong, or cannot hold them. */
static const char *const NUMBERS[] = {"0",
                                      "1",
                                      "-2",
                                      "3",
                                      "0.1",
                                      "0.2",
                                      "0.3",
                                      "0.01",
                                      "1e16",
                                      "10000000000000001",
                                      "1e308",
                                      "1e-320",
                                      "0.30000000000000004"};

enum { ROWS = 70, HYPOTHESES = 12, UNKNOWN = COUNT(NUMBERS) };

static const Term *number(Bank *bank, unsigned index)
{
    return number_parse(bank, NUMBERS[index], strlen(NUMBERS[index]));
}

/* Over the variables 0 and 1. */
static const Term *random_term(Bank *bank, uint64_t *seed, unsigned depth)
{
    if (depth == 0 || random_below(seed, 4) == 0)
        return random_below(seed, 3) ? term_variable(bank, random_below(seed, 2))
                                     : number(bank, random_below(seed, 8));
    const Symbol operation = SYMBOL_PLUS + random_below(seed, SYMBOL_DIVIDE - SYMBOL_PLUS + 1);
    const Term *left = random_term(bank, seed, depth - 1);
    return term_binary(bank, operation, left, random_term(bank, seed, depth - 1));
}

static const Term *random_relation(Bank *bank, uint64_t *seed)
{
    const Symbol relation = random_below(seed, SYMBOL_IS_NUMBER);
    const Term *left = random_term(bank, seed, 2);
    return term_binary(bank, relation, left, random_term(bank, seed, 1));
}

/* A bit for each Truth that the atoms' conjunction has, as the listed numbers fill the gaps. */
static unsigned truths_of(Bank *bank, const Term *const atoms[2], const unsigned cells[2])
{
    unsigned seen = 0;
    for (unsigned u = 0; u < UNKNOWN; u++) {
        for (unsigned v = 0; v < UNKNOWN; v++) {
            if ((cells[0] != u && cells[0] != UNKNOWN) || (cells[1] != v && cells[1] != UNKNOWN))
                continue;
            const Term *values[] = {number(bank, u), number(bank, v)};
            Truth both = TRUTH_TRUE;
            for (int i = 0; i < 2 && both != TRUTH_FALSE; i++) {
                const Truth truth = number_decide(
                    bank, number_evaluate(bank, term_substitute(bank, atoms[i], values, 2)));
                both = truth == TRUTH_TRUE ? both : truth;
            }
            seen |= 1U << both;
        }
    }
    return seen;
}

static bool fits(Outcome outcome, unsigned seen, bool told)
{
    if (outcome == OUTCOME_UNKNOWN)
        return !told || seen == 1U << TRUTH_UNKNOWN;
    if (outcome == OUTCOME_UNDETERMINED)
        return !told;
    return !(seen & 1U << (outcome == OUTCOME_TRUE_POSITIVE ? TRUTH_FALSE : TRUTH_TRUE));
}

static void check_table(Fixture *fixture, const char *folder, uint64_t seed, size_t *outcomes)
{
    Arena *arena = fixture->arena;
    Bank *bank = bank_new(arena);
    Text csv = {.arena = arena}, text = {.arena = arena};
    unsigned cells[ROWS][2];
    text_add(&csv, "U,V,G\n");
    for (unsigned row = 0; row < ROWS; row++) {
        for (int i = 0; i < 2; i++) {
            cells[row][i] = random_below(&seed, UNKNOWN + 1);
            text_printf(&csv, "%s,", cells[row][i] == UNKNOWN ? "?" : NUMBERS[cells[row][i]]);
        }
        text_add(&csv, "yes\n");
    }
    text_printf(&text, "attribute U: number; attribute V: number; table \"%s\" id none\n",
                folder_write(arena, folder, "rows.csv", text_string(&csv)));
    const Term *atoms[HYPOTHESES][2];
    for (unsigned i = 0; i < HYPOTHESES; i++) {
        text_printf(&text, "hypothesis h%u: forall z G(z) <-> exists x, y. U(z, x) & V(z, y)", i);
        for (int j = 0; j < 2; j++) {
            atoms[i][j] = j && i % 2 ? atoms[i][0] : random_relation(bank, &seed);
            text_printf(&text, " & %s", print_term(arena, bank, atoms[i][j], NULL));
        }
        text_add(&text, "\n");
    }
    const HypothesisCheck check = trial_of(fixture, notation_load(fixture, text_string(&text)));
    assert_int_equal(monadic_judge(&check, &(Indexes){0}), STATUS_SATISFIABLE);
    for (unsigned i = 0; i < HYPOTHESES; i++) {
        const Judgement *judgement = &check.judgements[i];
        for (unsigned row = 0, next = 0; row < ROWS && judgement->status != HYPOTHESIS_PENDING;
             row++) {
            const bool failed =
                next < judgement->failures.count && judgement->failures.at[next].example == row;
            const Outcome outcome =
                failed ? judgement->failures.at[next++].outcome : OUTCOME_TRUE_POSITIVE;
            if (!fits(outcome, truths_of(bank, atoms[i], cells[row]),
                      cells[row][0] != UNKNOWN && cells[row][1] != UNKNOWN))
                fail_msg("h%u: row %u is %s in\n%s%s", i, row + 1, outcome_name(outcome),
                         text_string(&text), text_string(&csv));
            outcomes[outcome]++;
        }
    }
}

static void random_arithmetic_agrees_with_exact_evaluation(void **state)
{
    Fixture *fixture = *state;
    const char *folder = folder_new(fixture->arena);
    size_t outcomes[OUTCOME_COUNT] = {0};
    for (uint64_t seed = 1; seed <= 15; seed++)
        check_table(fixture, folder, seed, outcomes);
    assert_true(outcomes[OUTCOME_TRUE_POSITIVE] > 500 && outcomes[OUTCOME_FALSE_NEGATIVE] > 500);
    assert_true(outcomes[OUTCOME_UNDETERMINED] > 500);
    /* The checker finds values for nearly all that the route does. */
    size_t judged = 0;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        judged += outcomes[outcome];
    assert_true(judged > 15 * HYPOTHESES * ROWS * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(random_arithmetic_agrees_with_exact_evaluation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
