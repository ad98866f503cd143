#include "logic/number.h"
#include "support/fixture.h"

#include <string.h>

static void a_fork_shares_what_its_parent_had_and_no_more(void **state)
{
    Fixture *fixture = *state;
    Bank *bank = fixture->bank;
    const Symbol f = symbol_intern(bank, KIND_FUNCTION, "f", 1, 1);
    const Term *a = term_constant(bank, "A", 1), *fa = term_unary(bank, f, a);
    Bank *fork = bank_fork(fixture->arena, bank);
    const Term *later = term_unary(bank, f, fa);
    term_constant(bank, "B", 1);

    assert_ptr_equal(term_unary(fork, f, a), fa);
    assert_ptr_not_equal(term_unary(fork, f, fa), later);
    assert_int_equal(symbol_find(fork, KIND_FUNCTION, "B", 1, 0), SYMBOL_NONE);
}

static void fresh_symbols_avoid_the_users_names(void **state)
{
    Bank *bank = ((Fixture *)*state)->bank;
    symbol_intern(bank, KIND_PREDICATE, "sk1", 3, 2);
    assert_string_equal(symbol_name(bank, symbol_fresh(bank, KIND_FUNCTION, "sk", 0)), "sk2");
}

static void numbers_are_exact_and_have_one_name(void **state)
{
    static const struct {
        const char *written, *name;
    } cases[] = {
        {"007", "7"},
        {"+5", "5"},
        {"-2.50", "-2.5"},
        {"35/2", "17.5"},
        {"2/6", "1/3"},
        {".05", "0.05"},
        {"1e3", "1000"},
        {"-0", "0"},
        {"1E-2", "0.01"},
        {"1/0", NULL},
        {"1 2", NULL},
        {"-", NULL},
        {"0-10", NULL},
        {"1e9999999", NULL},
        {"100.0", "100"},
        {"5.", "5"},
        {"-0.0", "0"},
        {"1.5.", NULL},
        {"99999999999999999999.50", "99999999999999999999.5"},
    };
    Bank *bank = ((Fixture *)*state)->bank;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Term *number = number_parse(bank, cases[i].written, strlen(cases[i].written));
        if (cases[i].name)
            assert_string_equal(symbol_name(bank, number->symbol), cases[i].name);
        else
            assert_null(number);
    }
}

static void evaluation_leaves_division_by_zero(void **state)
{
    Bank *bank = ((Fixture *)*state)->bank;
    const Term *one = number_from_long(bank, 1), *zero = number_from_long(bank, 0);
    const Term *sum = term_binary(bank, SYMBOL_MINUS, zero, one);
    const Term *quotient = term_binary(bank, SYMBOL_DIVIDE, one, zero);
    assert_ptr_equal(number_evaluate(bank, sum), number_from_long(bank, -1));
    assert_ptr_equal(number_evaluate(bank, quotient), quotient);
    static const long remainders[][3] = {{7, 2, 1}, {-7, 2, 1}, {7, -2, -1}, {-6, -3, 0}};
    for (size_t i = 0; i < COUNT(remainders); i++) {
        const long *row = remainders[i];
        const Term *modulo = term_binary(bank, SYMBOL_MODULO, number_from_long(bank, row[0]),
                                         number_from_long(bank, row[1]));
        assert_ptr_equal(number_evaluate(bank, modulo), number_from_long(bank, row[2]));
    }
    const Term *undefined = term_make(bank, SYMBOL_MODULO, quotient->args);
    assert_ptr_equal(number_evaluate(bank, undefined), undefined);
    assert_int_equal(number_decide(bank, term_binary(bank, SYMBOL_LESS, zero, one)), TRUTH_TRUE);
    assert_int_equal(number_decide(bank, term_binary(bank, SYMBOL_LESS, zero, quotient)),
                     TRUTH_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fork_shares_what_its_parent_had_and_no_more),
        TEST(fresh_symbols_avoid_the_users_names),
        TEST(numbers_are_exact_and_have_one_name),
        TEST(evaluation_leaves_division_by_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
