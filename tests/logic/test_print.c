#include "logic/number.h"
#include "logic/print.h"
#include "support/notation.h"

#include <string.h>

/* Names that are easily misread. */
static const char *const names[] = {
    "x",        "y",     "v",    "a",      "B",          "p",       "x1",        "y'",   "xy",
    "xP",       "x-1",   "p/2",  "2p",     "0-10",       "2",       "1e3",       "-1",   "",
    "and",      "all",   "True", "ask",    "of",         "from",    "a b",       "it's", "'",
    "a\\b",     "a\nb",  "?q",   "Köln",   "太郎",       "example", "closed",    "#",    "B_{1,1}",
    "B_{1, 1}", "St.L",  "∀",    "expect", "determines", "[]",      "+",         "Fx",   "Kap",
    "AxFx",     "Ex",    "Nat",  "in",     "no",         "unique",  "therefore", "$",    "notation",
    "x-ray",    "union", "Ax"};

typedef struct {
    Fixture *fixture;
    uint64_t seed;
} Maker;

static uint32_t choose(Maker *maker, uint32_t bound)
{
    return random_below(&maker->seed, bound);
}

static const Term *random_term(Maker *maker, uint32_t bound, int depth);

/* A name has one arity, so that the reader has no cause to refuse. */
static const Term *random_application(Maker *maker, SymbolKind kind, uint32_t bound, int depth)
{
    const uint32_t index = choose(maker, COUNT(names));
    const uint32_t arity = kind == KIND_PREDICATE ? index % 3 : index % 7 == 6;
    const Term *args[2];
    for (uint32_t i = 0; i < arity; i++)
        args[i] = random_term(maker, bound, depth - 1);
    Bank *bank = maker->fixture->bank;
    return term_make(bank, symbol_intern(bank, kind, names[index], strlen(names[index]), arity),
                     args);
}

static const Term *random_pair(Maker *maker, Symbol symbol, uint32_t bound, int depth)
{
    const Term *left = random_term(maker, bound, depth - 1);
    return term_binary(maker->fixture->bank, symbol, left, random_term(maker, bound, depth - 1));
}

static const Term *random_term(Maker *maker, uint32_t bound, int depth)
{
    static const char *const numbers[] = {"0", "-3", "2.5", "-1/3"};
    Bank *bank = maker->fixture->bank;
    const uint32_t kind = choose(maker, depth > 0 ? 12 : 9);
    if (kind < 5 && bound)
        return term_variable(bank, choose(maker, bound));
    if (kind < 8)
        return random_application(maker, KIND_FUNCTION, bound, depth);
    const char *number = numbers[choose(maker, COUNT(numbers))];
    if (kind == 8)
        return number_parse(bank, number, strlen(number));
    const Symbol symbol = SYMBOL_PLUS + choose(maker, SYMBOL_FIRST_NAMED - SYMBOL_PLUS);
    return symbol == SYMBOL_NIL ? term_make(bank, symbol, NULL)
                                : random_pair(maker, symbol, bound, depth);
}

static const Formula *random_formula(Maker *maker, uint32_t bound, int depth)
{
    Arena *arena = maker->fixture->arena;
    const FormulaKind kind = depth > 0 ? choose(maker, FORMULA_EXISTS + 3) : FORMULA_ATOM;
    if (kind <= FORMULA_FALSE)
        return formula_truth(kind == FORMULA_TRUE);
    if (kind == FORMULA_ATOM)
        return formula_atom(arena,
                            choose(maker, 4)
                                ? random_application(maker, KIND_PREDICATE, bound, 2)
                                : random_pair(maker, choose(maker, SYMBOL_IS_NUMBER), bound, 3));
    if (kind == FORMULA_NOT)
        return formula_not(arena, random_formula(maker, bound, depth - 1));
    if (kind >= FORMULA_FORALL) {
        const char *name = choose(maker, 2) ? names[choose(maker, COUNT(names))] : NULL;
        return formula_quantify(arena, FORMULA_FORALL + kind % 2,
                                term_variable(maker->fixture->bank, bound), name,
                                random_formula(maker, bound + 1, depth - 1));
    }
    const Formula *parts[3];
    const uint32_t count = kind <= FORMULA_OR ? 2 + choose(maker, 2) : 2;
    for (uint32_t i = 0; i < count; i++)
        parts[i] = random_formula(maker, bound, depth - 1);
    return formula_junction(arena, kind, parts, count);
}

static void printed_sentences_read_back_as_themselves(void **state)
{
    Fixture *fixture = *state;
    Maker maker = {fixture, 1};
    for (int round = 0; round < 6000; round++) {
        const Formula *sentence = random_formula(&maker, 0, 1 + round % 5);
        const char *text = print_styled(fixture->arena, fixture->bank, sentence, PRINT_STORED);
        Reader *reader = notation_reader(fixture);
        kb_truncate(fixture->kb, 0);
        if (!read_text(reader, "printed", text))
            fail_msg("%s: %s", text, reader->errors->list.at[0].message);
        const Statements *read = &fixture->kb->statements;
        assert_int_equal(read->count, 1);
        const Statement *statement = read->at[0];
        const Formula *back =
            statement->kind == STATEMENT_FACTS
                ? formula_atom(fixture->arena, facts_atom(fixture->bank, statement->facts, 0))
                : statement->sentence;
        if (statement->kind > STATEMENT_FACTS || !formula_is_same(sentence, back))
            fail_msg("%s reads back as something else", text);
    }
}

static void clauses_keep_the_users_names(void **state)
{
    static const char *const rows[][2] = {
        {"∀p Parent(p, 'p') ⇒ p ≠ y", "¬Parent(p, 'p') ∨ p ≠ y"},
        {"Q(x) ⇐ P(x) ∧ x < 1", "¬P(x) ∨ ¬(x < 1) ∨ Q(x)"},
        {"false", "⊥"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_string_equal(
            print_clause(fixture->arena, fixture->bank, notation_clause(fixture, rows[i][0])),
            rows[i][1]);
}

static void variables_never_share_a_name(void **state)
{
    Fixture *fixture = *state;
    const char *const given[] = {"y", NULL, "y"};
    assert_string_equal(
        print_term(fixture->arena, fixture->bank, notation_term(fixture, "F(x, y, z)"), given),
        "F(y, z, u)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(printed_sentences_read_back_as_themselves),
        TEST(clauses_keep_the_users_names),
        TEST(variables_never_share_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
