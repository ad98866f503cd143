#include "base/text.h"
#include "models/propositional.h"
#include "support/notation.h"

#include <string.h>

static const char *count_of(Fixture *fixture, const Formula *sentence, Map *atoms)
{
    assert_true(propositional_atoms(fixture->arena, sentence, atoms));
    return propositional_count(fixture->arena, &(Formulas){&sentence, 1, 1}, atoms);
}

static void connectives_have_their_tables(void **state)
{
    static const struct {
        const char *sentence, *column;
    } cases[] = {
        {"A ∧ B", "0001"}, {"A ∨ B", "0111"}, {"A ⇒ B", "1101"},   {"A ⇔ B", "1001"},
        {"A ⊕ B", "0110"}, {"¬A", "10"},      {"A ∧ ⊤ ∨ ⊥", "01"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Formula *sentence = notation_formula(fixture, cases[i].sentence);
        Map atoms = {0};
        assert_true(propositional_atoms(fixture->arena, sentence, &atoms));
        for (size_t row = 0; row < strlen(cases[i].column); row++)
            if (propositional_truth(sentence, &atoms, row) != (cases[i].column[row] == '1'))
                fail_msg("%s, row %zu", cases[i].sentence, row);
    }
}

static void atoms_that_depend_on_each_other_are_refused(void **state)
{
    static const char *const cases[] = {"∀x P(x)", "Ann = Bob", "P(1 + 1) ∧ ¬P(2)", "Ann < 3"};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_false(
            propositional_atoms(fixture->arena, notation_formula(fixture, cases[i]), &(Map){0}));
}

static const Formula *random_formula(Fixture *fixture, uint64_t *seed, uint32_t depth)
{
    Arena *arena = fixture->arena;
    if (depth == 0) {
        const char name = (char)('A' + random_below(seed, 9));
        const Symbol symbol = symbol_intern(fixture->bank, KIND_PREDICATE, &name, 1, 0);
        return random_below(seed, 20)
                   ? formula_atom(arena, symbol_info(fixture->bank, symbol)->constant)
                   : formula_truth(random_below(seed, 2));
    }
    const FormulaKind kind = FORMULA_NOT + random_below(seed, FORMULA_XOR - FORMULA_NOT + 1);
    const Formula *parts[3];
    for (size_t i = 0; i < COUNT(parts); i++)
        parts[i] = random_formula(fixture, seed, random_below(seed, depth));
    if (kind == FORMULA_NOT)
        return formula_not(arena, parts[0]);
    return kind <= FORMULA_OR ? formula_junction(arena, kind, parts, 3)
                              : formula_binary(arena, kind, parts[0], parts[1]);
}

static void counts_agree_with_the_truth_table(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        const Formula *parts[4];
        for (size_t i = 0; i < COUNT(parts); i++)
            parts[i] = random_formula(fixture, &seed, 1 + random_below(&seed, 4));
        const Formula *sentence =
            formula_junction(fixture->arena, FORMULA_AND, parts, 1 + round % 4);
        Map atoms = {0};
        const char *count = count_of(fixture, sentence, &atoms);
        size_t rows = 0;
        for (uint64_t row = 0; row >> atoms.entries.count == 0; row++)
            rows += propositional_truth(sentence, &atoms, row);
        assert_string_equal(count, string_format(fixture->arena, "%zu", rows));
    }
}

static void a_count_can_pass_any_machine_word(void **state)
{
    Fixture *fixture = *state;
    Text text = {.arena = fixture->arena};
    for (int i = 1; i < 198; i++)
        text_printf(&text, "%s(P%d ∨ P%d)", i > 1 ? " ∧ " : "", i, i + 1);
    /* Rows of 198 with no two neighbours false: the 200th Fibonacci number. */
    assert_string_equal(count_of(fixture, notation_formula(fixture, text_string(&text)), &(Map){0}),
                        "280571172992510140037611932413038677189525");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(connectives_have_their_tables),
        TEST(atoms_that_depend_on_each_other_are_refused),
        TEST(counts_agree_with_the_truth_table),
        TEST(a_count_can_pass_any_machine_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
