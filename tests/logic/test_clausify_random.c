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
} Trial;

static const Term *random_term(Trial *trial, uint32_t scope)
{
    const uint32_t choice = random_below(&trial->seed, 12);
    if (choice == 0)
        return term_unary(trial->bank, trial->function, random_term(trial, scope));
    if (choice == 1 || scope == 0)
        return trial->constant;
    return term_variable(trial->bank, random_below(&trial->seed, scope));
}

static const Formula *random_formula(Trial *trial, uint32_t depth, uint32_t scope)
{
    Arena *arena = trial->arena;
    if (depth == 0) {
        if (random_below(&trial->seed, 25) == 0)
            return formula_truth(random_below(&trial->seed, 2));
        const Term *args[2];
        for (size_t i = 0; i < COUNT(args); i++)
            args[i] = random_term(trial, scope);
        const Symbol predicate = trial->predicates[random_below(&trial->seed, 4)];
        return formula_atom(arena, term_make(trial->bank, predicate, args));
    }
    FormulaKind kind = FORMULA_NOT + random_below(&trial->seed, 10);
    kind = kind > FORMULA_EXISTS ? kind - 2 : kind;
    if (kind >= FORMULA_FORALL && scope < 4)
        return formula_quantify(arena, kind, term_variable(trial->bank, scope), "x",
                                random_formula(trial, depth - (scope > 1), scope + 1));
    const Formula *parts[3];
    for (size_t i = 0; i < COUNT(parts); i++)
        parts[i] = random_formula(trial, i ? random_below(&trial->seed, depth) : depth - 1, scope);
    if (kind == FORMULA_AND || kind == FORMULA_OR)
        return formula_junction(arena, kind, parts, 2 + random_below(&trial->seed, 2));
    if (kind == FORMULA_NOT || kind >= FORMULA_FORALL)
        return formula_not(arena, parts[0]);
    return formula_binary(arena, kind, parts[0], parts[1]);
}

static bool holds(const Trial *trial, const Formula *formula, uint8_t *values);
static uint8_t value_of(const Trial *trial, const Term *term, const uint8_t *values);

/* A witness is an object that works wherever any does, for all values of the other variables. */
static uint8_t intended_value(const Trial *trial, const Introduction *record, const uint8_t *args)
{
    const Formula *formula = record->formula;
    const bool skolem = symbol_info(trial->bank, record->head->symbol)->kind == KIND_FUNCTION;
    for (unsigned others = 0; others < 16; others++) {
        uint8_t values[4] = {others & 1, others >> 1 & 1, others >> 2 & 1, others >> 3};
        for (uint32_t i = 0; i < record->parameter_count; i++)
            values[variable_index(record->parameters[i].variable)] =
                value_of(trial, record->parameters[i].value, args);
        const bool truth = holds(trial, formula, values);
        if (!skolem)
            return truth;
        values[variable_index(formula->term)] = 0;
        if (holds(trial, formula->parts[0], values) != truth)
            return 1;
    }
    return 0;
}

static uint8_t value_of(const Trial *trial, const Term *term, const uint8_t *values)
{
    if (term_is_variable(term))
        return values[variable_index(term)];
    uint8_t args[16] = {0};
    uint64_t cell = hash_mix(trial->world, term->symbol);
    for (uint32_t i = 0; i < term->arity; i++)
        cell = hash_mix(cell, args[i] = value_of(trial, term->args[i], values));
    if (term->symbol == SYMBOL_EQUAL)
        return args[0] == args[1];
    const Introduction *record = clause_set_introduction(trial->set, term->symbol);
    return record && !trial->arbitrary ? intended_value(trial, record, args) : cell >> 40 & 1;
}

static bool holds(const Trial *trial, const Formula *formula, uint8_t *values)
{
    const Formula *const *parts = formula->parts;
    const bool all = formula->kind == FORMULA_AND || formula->kind == FORMULA_FORALL ||
                     formula->kind == FORMULA_TRUE;
    if (formula->kind == FORMULA_ATOM)
        return value_of(trial, formula->term, values);
    if (formula->kind == FORMULA_NOT)
        return !holds(trial, parts[0], values);
    if (formula->kind == FORMULA_IMPLIES)
        return !holds(trial, parts[0], values) || holds(trial, parts[1], values);
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR)
        return (holds(trial, parts[0], values) == holds(trial, parts[1], values)) ==
               (formula->kind == FORMULA_IFF);
    for (uint32_t i = 0; i < (formula->term ? OBJECTS : formula->count); i++) {
        if (formula->term)
            values[variable_index(formula->term)] = i;
        if (holds(trial, parts[formula->term ? 0 : i], values) != all)
            return !all;
    }
    return all;
}

static bool clauses_hold(const Trial *trial, const Formulas *clauses)
{
    uint8_t values[64];
    vec_each (clause, clauses)
        if (!holds(trial, *clause, values))
            return false;
    return true;
}

static void check_sentence(Trial *trial, const Formula *sentence, int number)
{
    Problem problem = {0};
    vec_push(trial->arena, &problem.premises, (Premise){.formula = sentence});
    const ClauseSet *set = trial->set = clausify(trial->arena, trial->bank, &problem);
    Proof proof = {.bank = trial->bank, .inputs = set};
    Formulas clauses = {0};
    for (uint32_t i = 0; i < set->clauses.count; i++) {
        const Clause *clause = set->clauses.at[i].clause;
        vec_push(trial->arena, &proof.steps, (Step){.clause = clause, .input = i});
        vec_push(trial->arena, &clauses, clause_formula(trial->arena, trial->bank, clause));
    }
    if (clauses.count &&
        proof_find_flaw(trial->arena, &proof, vec_last(&proof.steps).clause).reason)
        fail_msg("sentence %d: the checker refuses a clause", number);
    for (trial->world = 0; trial->world < WORLDS; trial->world++) {
        uint8_t values[4];
        const bool truth = holds(trial, sentence, values);
        trial->arbitrary = false;
        if (clauses_hold(trial, &clauses) != truth)
            fail_msg("sentence %d differs from its clauses", number);
        trial->arbitrary = true;
        if (!truth && clauses_hold(trial, &clauses))
            fail_msg("sentence %d is false in a model of its clauses", number);
    }
}

static void clauses_say_what_the_sentence_says_and_pass_the_checker(void **state)
{
    Fixture *fixture = *state;
    Bank *bank = fixture->bank;
    Trial trial = {.seed = 1,
                   .predicates = {SYMBOL_EQUAL, symbol_intern(bank, KIND_PREDICATE, "P", 1, 1),
                                  symbol_intern(bank, KIND_PREDICATE, "Q", 1, 1),
                                  symbol_intern(bank, KIND_PREDICATE, "R", 1, 2)},
                   .constant = term_constant(bank, "A", 1),
                   .function = symbol_intern(bank, KIND_FUNCTION, "F", 1, 1)};
    size_t definitions = 0, narrowed = 0;
    for (int i = 0; i < 1200; i++) {
        trial.arena = arena_new(fixture->arena);
        trial.bank = bank_fork(trial.arena, bank);
        check_sentence(&trial, random_formula(&trial, 1 + i % 6, 0), i);
        vec_each (record, &trial.set->introductions) {
            definitions += symbol_info(trial.bank, record->head->symbol)->kind == KIND_PREDICATE;
            narrowed += record->tied > 1;
        }
        arena_free(trial.arena);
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
