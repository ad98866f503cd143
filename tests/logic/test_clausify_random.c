/* Random sentences against brute force in a world of two objects. */
#include "decide/checker/proof_check.h"
#include "support/fixture.h"

#include <string.h>

enum { OBJECTS = 2, WORLDS = 12 };

typedef struct {
    Arena *arena;
    Bank *bank;
    uint64_t seed;
    Symbol predicates[4];
    const Term *constant;
    Symbol function;
    const ClauseSet *set;
    uint64_t world;
    bool arbitrary; /* Introduced symbols get random meanings too. */
} HypothesisCheck;

static const Term *random_term(HypothesisCheck *check, uint32_t scope)
{
    const uint32_t choice = random_below(&check->seed, 12);
    if (choice == 0)
        return term_unary(check->bank, check->function, random_term(check, scope));
    if (choice == 1 || scope == 0)
        return check->constant;
    return term_variable(check->bank, random_below(&check->seed, scope));
}

static const Formula *random_formula(HypothesisCheck *check, uint32_t depth, uint32_t scope)
{
    Arena *arena = check->arena;
    if (depth == 0) {
        if (random_below(&check->seed, 25) == 0)
            return formula_truth(random_below(&check->seed, 2));
        const Term *args[2];
        for (size_t i = 0; i < COUNT(args); i++)
            args[i] = random_term(check, scope);
        const Symbol predicate = check->predicates[random_below(&check->seed, 4)];
        return formula_atom(arena, term_make(check->bank, predicate, args));
    }
    FormulaKind kind = FORMULA_NOT + random_below(&check->seed, 10);
    kind = kind > FORMULA_EXISTS ? kind - 2 : kind;
    if (kind >= FORMULA_FORALL && scope < 4)
        return formula_quantify(arena, kind, term_variable(check->bank, scope), "x",
                                random_formula(check, depth - (scope > 1), scope + 1));
    const Formula *parts[3];
    for (size_t i = 0; i < COUNT(parts); i++)
        parts[i] = random_formula(check, i ? random_below(&check->seed, depth) : depth - 1, scope);
    if (kind == FORMULA_AND || kind == FORMULA_OR)
        return formula_junction(arena, kind, parts, 2 + random_below(&check->seed, 2));
    if (kind == FORMULA_NOT || kind >= FORMULA_FORALL)
        return formula_not(arena, parts[0]);
    return formula_binary(arena, kind, parts[0], parts[1]);
}

static bool holds(const HypothesisCheck *check, const Formula *formula, uint8_t *values);
static uint8_t value_of(const HypothesisCheck *check, const Term *term, const uint8_t *values);

/* A witness is an object that works wherever any does, for all values of the other variables. */
static uint8_t intended_value(const HypothesisCheck *check, const Introduction *record,
                              const uint8_t *args)
{
    const Formula *formula = record->formula;
    const bool skolem = symbol_info(check->bank, record->head->symbol)->kind == KIND_FUNCTION;
    for (unsigned others = 0; others < 16; others++) {
        uint8_t values[4] = {others & 1, others >> 1 & 1, others >> 2 & 1, others >> 3};
        for (uint32_t i = 0; i < record->parameter_count; i++)
            values[variable_index(record->parameters[i].variable)] =
                value_of(check, record->parameters[i].value, args);
        const bool truth = holds(check, formula, values);
        if (!skolem)
            return truth;
        values[variable_index(formula->term)] = 0;
        if (holds(check, formula->parts[0], values) != truth)
            return 1;
    }
    return 0;
}

static uint8_t value_of(const HypothesisCheck *check, const Term *term, const uint8_t *values)
{
    if (term_is_variable(term))
        return values[variable_index(term)];
    uint8_t args[16] = {0};
    uint64_t cell = hash_mix(check->world, term->symbol);
    for (uint32_t i = 0; i < term->arity; i++)
        cell = hash_mix(cell, args[i] = value_of(check, term->args[i], values));
    if (term->symbol == SYMBOL_EQUAL)
        return args[0] == args[1];
    const Introduction *record = clause_set_introduction(check->set, term->symbol);
    return record && !check->arbitrary ? intended_value(check, record, args) : cell >> 40 & 1;
}

static bool holds(const HypothesisCheck *check, const Formula *formula, uint8_t *values)
{
    const Formula *const *parts = formula->parts;
    const bool all = formula->kind == FORMULA_AND || formula->kind == FORMULA_FORALL ||
                     formula->kind == FORMULA_TRUE;
    if (formula->kind == FORMULA_ATOM)
        return value_of(check, formula->term, values);
    if (formula->kind == FORMULA_NOT)
        return !holds(check, parts[0], values);
    if (formula->kind == FORMULA_IMPLIES)
        return !holds(check, parts[0], values) || holds(check, parts[1], values);
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR)
        return (holds(check, parts[0], values) == holds(check, parts[1], values)) ==
               (formula->kind == FORMULA_IFF);
    for (uint32_t i = 0; i < (formula->term ? OBJECTS : formula->count); i++) {
        if (formula->term)
            values[variable_index(formula->term)] = i;
        if (holds(check, parts[formula->term ? 0 : i], values) != all)
            return !all;
    }
    return all;
}

static bool clauses_hold(const HypothesisCheck *check, const Formulas *clauses)
{
    uint8_t values[64];
    vec_each (clause, clauses)
        if (!holds(check, *clause, values))
            return false;
    return true;
}

static void check_sentence(HypothesisCheck *check, const Formula *sentence, int number)
{
    Problem problem = {0};
    vec_push(check->arena, &problem.premises, (Premise){.formula = sentence});
    const ClauseSet *set = check->set = clausify(check->arena, check->bank, &problem);
    Proof proof = {.bank = check->bank, .inputs = set};
    Formulas clauses = {0};
    for (uint32_t i = 0; i < set->clauses.count; i++) {
        const Clause *clause = set->clauses.at[i].clause;
        vec_push(check->arena, &proof.steps, (Step){.clause = clause, .input = i});
        vec_push(check->arena, &clauses, clause_formula(check->arena, check->bank, clause));
    }
    if (clauses.count &&
        proof_find_flaw(check->arena, &proof, vec_last(&proof.steps).clause).reason)
        fail_msg("sentence %d: the checker refuses a clause", number);
    for (check->world = 0; check->world < WORLDS; check->world++) {
        uint8_t values[4];
        const bool truth = holds(check, sentence, values);
        check->arbitrary = false;
        if (clauses_hold(check, &clauses) != truth)
            fail_msg("sentence %d differs from its clauses", number);
        check->arbitrary = true;
        if (!truth && clauses_hold(check, &clauses))
            fail_msg("sentence %d is false in a model of its clauses", number);
    }
}

static void clauses_say_what_the_sentence_says_and_pass_the_checker(void **state)
{
    Fixture *fixture = *state;
    Bank *bank = fixture->bank;
    HypothesisCheck check = {.seed = 1,
                             .predicates = {SYMBOL_EQUAL,
                                            symbol_intern(bank, KIND_PREDICATE, "P", 1, 1),
                                            symbol_intern(bank, KIND_PREDICATE, "Q", 1, 1),
                                            symbol_intern(bank, KIND_PREDICATE, "R", 1, 2)},
                             .constant = term_constant(bank, "A", 1),
                             .function = symbol_intern(bank, KIND_FUNCTION, "F", 1, 1)};
    size_t definitions = 0, narrowed = 0;
    for (int i = 0; i < 1200; i++) {
        check.arena = arena_new(fixture->arena);
        check.bank = bank_fork(check.arena, bank);
        check_sentence(&check, random_formula(&check, 1 + i % 6, 0), i);
        vec_each (record, &check.set->introductions) {
            definitions += symbol_info(check.bank, record->head->symbol)->kind == KIND_PREDICATE;
            narrowed += record->tied > 1;
        }
        arena_free(check.arena);
    }
    assert_true(definitions > 20 && narrowed > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(clauses_say_what_the_sentence_says_and_pass_the_checker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
