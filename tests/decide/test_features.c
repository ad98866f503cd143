#include "decide/features/features.h"
#include "decide/hypotheses/check.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

static const Features *features_of(Fixture *fixture, const char *text, const Strings *use)
{
    const Theory *theory = notation_load(fixture, text);
    return features_new(fixture->arena, theory,
                        symbol_find(fixture->bank, KIND_PREDICATE, "G", 1, 1), use,
                        notation_reader(fixture)->errors);
}

/* "+- Color=red,? P=true,false". */
static const char *shown(const Features *features)
{
    Text text = {.arena = features->arena};
    for (size_t row = 0; row < features->count; row++)
        text_add(&text, bitset_has(features->positive, row) ? "+" : "-");
    vec_each (feature, &features->features) {
        text_printf(&text, " %s", feature->name);
        for (size_t row = 0; row < features->count; row++) {
            const uint32_t code = column_cell(&feature->column, row);
            assert_true(bitset_has(feature_set(features, feature, code), row));
            text_printf(&text, "%c%s", row ? ',' : '=', feature_code_name(features, feature, code));
        }
    }
    return text_string(&text);
}

static void columns_hold_what_is_entailed(void **state)
{
    static const struct {
        const char *why, *theory, *expected;
    } cases[] = {
        {"attributes come first",
         "attribute C: R, B; example G(A): P(A) & C(A, B); example ~G(D): ~P(D)",
         "+- C=B,? P=true,false"},
        {"other goals are no rows", "example K(A): P(A); example ~G(B): ~P(B); example G(A)",
         "-+ P=false,true"},
        {"derived both ways",
         "P(x) -> Q(x); example G(A): P(A); example G(B): ~Q(B); example G(D): Q(D)",
         "+++ P=true,false,? Q=true,false,true"},
        {"a value by exclusion", "attribute C: W(R, O), B; example G(A): ~W(A); example G(D): W(D)",
         "++ C=B,?"},
        {"a value by a law",
         "attribute C; P(x) -> C(x, Black); example G(A): P(A); example G(B): C(B, R)",
         "++ C=Black,R P=true,false"},
        {"no value outside the domain",
         "attribute N of P: number; example G(A): N(A, 2); example G(B): ~P(B); example G(D)",
         "+++ N=2,(none),? P=true,false,?"},
        {"through a relation",
         "Has(x, y) & P(y) -> Q(x); P(B); example G(A): Has(A, B); example G(B)",
         "++ P=?,true Q=true,?"},
        {"from another component", "Has(x, y) -> Q(x); Has(A, B); example G(A); example G(B): P(B)",
         "++ P=?,true Q=true,?"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *got = shown(features_of(*state, cases[i].theory, NULL));
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].expected);
    }
}

static const char *table_statement(Fixture *fixture, const char *csv)
{
    return string_format(fixture->arena, "table \"%s\"\n",
                         folder_write(fixture->arena, folder_new(fixture->arena), "t.csv", csv));
}

static void one_table_is_not_copied(void **state)
{
    const Features *features =
        features_of(*state, table_statement(*state, "size,wet,G\n7,yes,no\n3,?,yes\n"), NULL);
    assert_string_equal(shown(features), "-+ size=7,3 wet=yes,?");
    const Table *table = features->theory->runs.at->table;
    assert_ptr_equal(features->features.at->column.cells, table->columns.at->cells);
    assert_true(features->features.at[0].ordered);
    assert_false(features->features.at[1].ordered);
    assert_int_equal(features->features.at[1].column.unknown, 1);
}

static void tables_and_background_combine(void **state)
{
    Fixture *fixture = *state;
    const char *text = string_format(
        fixture->arena,
        "%s%sforall x Big(x) <-> exists n size(x, n) & n > 4\nHas(x, y) -> Q(x); Has(Row2, A)",
        table_statement(fixture, "size,G\n7,no\n3,yes\n"),
        table_statement(fixture, "hue,size,G\nred,5,yes\n"));
    assert_string_equal(shown(features_of(fixture, text, NULL)),
                        "-++ size=7,3,5 hue=?,?,red Big=true,false,true Q=?,true,?");
    assert_string_equal(
        shown(features_of(fixture, text, &(Strings){(const char *[]){"Big"}, 1, 1})),
        "-++ Big=true,false,true");
    assert_null(features_of(fixture, text, &(Strings){(const char *[]){"Bog"}, 1, 1}));
}

static void conditions_make_hypotheses_that_are_judged(void **state)
{
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    const Features *features = features_of(
        fixture,
        "attribute N: number; example G(A): N(A, 2) & ~P(A); example ~G(B): N(B, 9) & ~P(B)", NULL);
    const Feature *number = features->features.at;
    const Bound bound = {SYMBOL_LESS_EQUAL, number->column.attribute.values.at[0]};
    const Hypothesis hypothesis = {
        .name = "h",
        .sentence = features_define(
            arena, features,
            formula_binary(arena, FORMULA_AND, feature_is(arena, features, number + 1, CODE_FALSE),
                           feature_within(arena, features, number, &bound, 1)))};
    const HypothesisCheck check =
        hypothesis_check_new(arena, features->theory, features->goal, &hypothesis, 1, 0);
    assert_null(check_hypotheses(&check));
    assert_int_equal(check.judgements->status, HYPOTHESIS_EXPLAINS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(columns_hold_what_is_entailed),
        TEST(one_table_is_not_copied),
        TEST(tables_and_background_combine),
        TEST(conditions_make_hypotheses_that_are_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
