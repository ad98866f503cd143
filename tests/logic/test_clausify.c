#include "decide/checker/proof_check.h"
#include "logic/print.h"
#include "support/notation.h"

#include <string.h>

static const ClauseSet *clausify_one(Fixture *fixture, Bank *bank, const Formula *sentence)
{
    Problem *problem = NEW(fixture->arena, Problem);
    vec_push(fixture->arena, &problem->premises, (Premise){.formula = sentence});
    return clausify(fixture->arena, bank, problem);
}

static void assert_checked(Fixture *fixture, const Bank *bank, const ClauseSet *set)
{
    Proof proof = {.bank = bank, .inputs = set};
    for (uint32_t i = 0; i < set->clauses.count; i++)
        vec_push(fixture->arena, &proof.steps,
                 (Step){.clause = set->clauses.at[i].clause, .input = i});
    if (proof.steps.count)
        assert_null(proof_find_flaw(fixture->arena, &proof, vec_last(&proof.steps).clause).reason);
}

static void small_sentences_give_the_textbooks_clauses(void **state)
{
    static const struct {
        const char *why, *sentence, *clauses;
    } cases[] = {
        {"equivalence", "B ⇔ P ∨ Q", "¬B ∨ P ∨ Q; B ∨ ¬P; B ∨ ¬Q"},
        {"exclusive or", "P ⊕ Q", "¬P ∨ ¬Q; P ∨ Q"},
        {"distribution", "(P ∧ Q) ∨ (R ∧ S)", "P ∨ R; P ∨ S; Q ∨ R; Q ∨ S"},
        {"Skolem functions", "∀x (∀y (Animal(y) ⇒ Loves(x, y)) ⇒ ∃y Loves(y, x))",
         "Animal(sk1(x)) ∨ Loves(sk2(x), x); ¬Loves(x, sk1(x)) ∨ Loves(sk2(x), x)"},
        {"one witness for a disjunction", "∃x (P1(x) ∨ Q1(x))", "P1(sk1) ∨ Q1(sk1)"},
        {"a witness needs only its own part", "∀x ∃y (P1(x) ∨ Q1(y))", "P1(x) ∨ Q1(sk1)"},
        {"also past another quantifier", "∀x ∃y ∀z (R2(y, z) ∨ P1(x))", "R2(sk1, z) ∨ P1(x)"},
        {"but not past one that links them", "∀x ∃y ∀z (R2(y, z) ∨ R2(z, x))",
         "R2(sk1(x), z) ∨ R2(z, x)"},
        {"nor out of an equivalence", "∀x ∃y (P1(x) ⇔ Q1(y))",
         "¬P1(x) ∨ Q1(sk1(x)); P1(x) ∨ ¬Q1(sk1(x))"},
        {"Skolem terms are flat", "∀x ∃y ∃z (R2(x, y) ∧ R2(y, z))",
         "R2(x, sk1(x)); R2(sk1(x), sk2(x))"},
        {"names are kept, and apart", "(∀w P1(w)) ∨ (∀w Q1(w))", "P1(w) ∨ Q1(w1)"},
        {"an unused quantifier", "∀x ∃y P1(x)", "P1(x)"},
        {"truth", "P ∨ ⊤", ""},
        {"falsity", "P ∧ ⊥ ∧ Q", "⊥"},
        {"constants in an equivalence", "(P ⇔ ⊥) ∧ (⊤ ⇒ Q)", "¬P; Q"},
        {"tautologies", "(P ∨ ¬P) ∧ (A = A ∨ Q) ∧ (A = C ∨ C ≠ A)", ""},
        {"repeats", "(P ∨ Q ∨ P) ∧ (Q ∨ P)", "P ∨ Q"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Formula *sentence = notation_formula(fixture, cases[i].sentence);
        Bank *bank = bank_fork(fixture->arena, fixture->bank);
        const ClauseSet *set = clausify_one(fixture, bank, sentence);
        Strings clauses = {0};
        vec_each (input, &set->clauses)
            vec_push(fixture->arena, &clauses, print_clause(fixture->arena, bank, input->clause));
        const char *got = string_join(fixture->arena, &clauses, "; ", "; ");
        if (strcmp(got, cases[i].clauses) != 0)
            fail_msg("%s: got %s", cases[i].why, got);
        assert_checked(fixture, bank, set);
    }
}

static const Formula *atom_numbered(Fixture *fixture, size_t number, const Term *argument)
{
    const char *name = string_format(fixture->arena, "P%zu", number);
    const Symbol symbol =
        symbol_intern(fixture->bank, KIND_PREDICATE, name, strlen(name), argument != NULL);
    return formula_atom(fixture->arena, term_make(fixture->bank, symbol, &argument));
}

static void assert_literals_below(Fixture *fixture, const Formula *sentence, size_t bound)
{
    const ClauseSet *set = clausify_one(fixture, fixture->bank, sentence);
    size_t literals = 0;
    vec_each (input, &set->clauses)
        literals += input->clause->count;
    assert_in_range(literals, 1, bound);
    assert_checked(fixture, fixture->bank, set);
}

static void nested_equivalences_stay_linear(void **state)
{
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    const Formula *plain = atom_numbered(fixture, 0, NULL), *quantified = plain;
    for (uint32_t i = 300; i-- > 0;) {
        const Term *variable = term_variable(fixture->bank, i);
        plain = formula_binary(arena, FORMULA_IFF, plain, atom_numbered(fixture, i + 1, NULL));
        if (i < 80)
            quantified =
                formula_quantify(arena, FORMULA_FORALL, variable, "x",
                                 formula_binary(arena, FORMULA_IFF,
                                                atom_numbered(fixture, i, variable), quantified));
    }
    assert_literals_below(fixture, plain, 300 * 60);
    assert_literals_below(fixture, quantified, 80 * 60);
}

static void a_deep_witness_takes_only_its_own_variable(void **state)
{
    Fixture *fixture = *state;
    Text text = {.arena = fixture->arena};
    for (size_t i = 0; i < 50; i++)
        text_printf(&text, "∀x%zu ∃y%zu (R(x%zu, y%zu) ∧ ", i, i, i, i);
    for (size_t i = 0; i < 50; i++)
        text_add(&text, i ? ")" : "P)");
    const ClauseSet *set =
        clausify_one(fixture, fixture->bank, notation_formula(fixture, text_string(&text)));
    assert_int_equal(set->introductions.count, 50);
    vec_each (skolem, &set->introductions)
        assert_int_equal(skolem->head->arity, 1);
    assert_checked(fixture, fixture->bank, set);
}

static void long_chains_stay_linear(void **state)
{
    enum { LENGTH = 10000 };
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    Formulas atoms = {0}, pairs = {0};
    for (size_t i = 0; i < LENGTH; i++) {
        vec_push(arena, &atoms, atom_numbered(fixture, i, NULL));
        vec_push(arena, &pairs,
                 formula_binary(arena, FORMULA_AND, atoms.at[i],
                                atom_numbered(fixture, LENGTH + i, NULL)));
    }
    const Formula *all = formula_junction(arena, FORMULA_AND, atoms.at, LENGTH);
    const Formula *any = formula_junction(arena, FORMULA_OR, atoms.at, LENGTH);
    assert_literals_below(fixture, formula_junction(arena, FORMULA_OR, pairs.at, LENGTH),
                          6 * LENGTH);
    assert_literals_below(fixture,
                          formula_binary(arena, FORMULA_OR, any,
                                         formula_junction(arena, FORMULA_AND, pairs.at, LENGTH)),
                          6 * LENGTH);
    assert_literals_below(fixture, formula_binary(arena, FORMULA_IFF, all, any), 12 * LENGTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(small_sentences_give_the_textbooks_clauses),
        TEST(nested_equivalences_stay_linear),
        TEST(a_deep_witness_takes_only_its_own_variable),
        TEST(long_chains_stay_linear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
