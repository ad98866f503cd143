#include "course/givens.h"

#include "course/cnf.h"
#include "course/inference.h"
#include "decide/premises/premises.h"
#include "logic/number.h"

#include <string.h>

bool givens_is_new(const Givens *givens, const Bank *bank, const Term *term)
{
    return !term_is_variable(term) && term->symbol >= SYMBOL_FIRST_NAMED &&
           !map_find(&givens->names, term->symbol) && !number_value(bank, term);
}

bool givens_calls_variable(const Givens *givens, const Bank *bank, const Term *term)
{
    if (term->arity || !givens_is_new(givens, bank, term))
        return false;
    const SymbolInfo *info = symbol_info(bank, term->symbol);
    return info->kind == KIND_FUNCTION &&
           map_find(&givens->variables, hash_bytes(info->name, strlen(info->name)));
}

static void add_new_names(Arena *arena, const Givens *givens, const Bank *bank, const Term *term,
                          Terms *found)
{
    budget_spend(2 + found->count);
    bool wanted = givens_is_new(givens, bank, term);
    vec_each (known, found)
        wanted = wanted && (*known)->symbol != term->symbol;
    if (wanted)
        vec_push(arena, found, term);
    for (uint32_t i = 0; i < term->arity; i++)
        add_new_names(arena, givens, bank, term->args[i], found);
}

void givens_new_names(Arena *arena, const Givens *givens, const Bank *bank, const Clause *clause,
                      Terms *found)
{
    for (uint32_t i = 0; i < clause->count; i++)
        add_new_names(arena, givens, bank, clause->literals[i].atom, found);
}

static uint64_t term_shape(const Givens *givens, const Bank *bank, const Term *term)
{
    budget_spend(2);
    if (givens_is_new(givens, bank, term))
        return hash_mix(0, SYMBOL_NONE);
    uint64_t shape = hash_mix(0, term->symbol);
    for (uint32_t i = 0; i < term->arity; i++) {
        const uint64_t part = term_shape(givens, bank, term->args[i]);
        shape = term->symbol == SYMBOL_EQUAL ? shape + part : hash_mix(shape, part);
    }
    return shape;
}

uint64_t givens_shape(const Givens *givens, const Bank *bank, const Clause *clause)
{
    uint64_t shape = 0;
    for (uint32_t i = 0; i < clause->count; i++)
        shape += hash_mix(term_shape(givens, bank, clause->literals[i].atom),
                          clause->literals[i].positive);
    return shape;
}

static bool is_rigid(const Givens *givens, const Bank *bank, const Term *term)
{
    return term->arity == 0 && !term_is_variable(term) && !givens_is_new(givens, bank, term);
}

bool givens_has_axiom(const Givens *givens, Bank *bank, const Clause *line)
{
    if (givens->equality && inference_is_equality_axiom(line))
        return true;
    if (line->count != 1)
        return false;
    const Literal literal = line->literals[0];
    const Term *atom = number_evaluate(bank, literal.atom);
    if (number_decide(bank, atom) == (literal.positive ? TRUTH_TRUE : TRUTH_FALSE))
        return true;
    return givens->unique_names && !literal.positive && atom->symbol == SYMBOL_EQUAL &&
           atom->args[0] != atom->args[1] && is_rigid(givens, bank, atom->args[0]) &&
           is_rigid(givens, bank, atom->args[1]);
}

/* The closed-world reading takes the place of facts and rules, which a student may still use. */
static const Theory *without_closing(Arena *arena, const Theory *theory)
{
    Statements kept = {0};
    vec_each (statement, &theory->statements)
        if ((*statement)->kind != STATEMENT_CLOSED)
            vec_push(arena, &kept, *statement);
    return theory_new(arena, theory->bank, kept.at, kept.count);
}

/* A declaration is given both with equality and, as printed proofs have it, without. */
static Premises gather(Arena *arena, const Theory *theory, const Formula *goal)
{
    Question question = {.in_full = true};
    vec_push(arena, &question.further, premise_of_denial(arena, goal));
    Premises premises = premises_gather(arena, without_closing(arena, theory), &question).premises;
    for (int in_full = 0; in_full <= (theory->closed.entries.count > 0); in_full++) {
        question.in_full = in_full;
        const Problem problem = premises_gather(arena, theory, &question);
        vec_each (premise, &problem.premises)
            if (premise->role == PREMISE_CLOSED_WORLD ||
                (premise->role == PREMISE_DECLARATION && !in_full))
                vec_push(arena, &premises, *premise);
    }
    return premises;
}

static void note_names(Arena *arena, Givens *givens, const Theory *theory, const Premises *premises)
{
    Map used = {0};
    vec_each (premise, premises)
        formula_symbols(arena, premise->formula, &used);
    vec_each (example, &theory->described)
        term_symbols(arena, (*example)->classification.atom, POLARITY_BOTH, &used);
    givens->equality = map_find(&used, SYMBOL_EQUAL) != NULL;
    vec_each (entry, &used.entries)
        if (!symbol_info(theory->bank, entry->key)->introduced)
            map_add(arena, &givens->names, entry->key);
}

static void add_given(Arena *arena, Givens *givens, const Bank *bank, Given given)
{
    given.clause = inference_tidy(arena, given.clause);
    const char *const *names = given.clause->names;
    for (uint32_t i = 0; names && i < given.clause->variables; i++)
        if (names[i])
            map_add(arena, &givens->variables, hash_bytes(names[i], strlen(names[i])));
    hash_insert(arena, &givens->by_shape, givens_shape(givens, bank, given.clause),
                givens->list.count);
    vec_push(arena, &givens->list, given);
}

static Clauses textbook_clauses(Arena *arena, Bank *bank, const Formula *sentence)
{
    Clauses clauses = {0};
    const Formula *normal = cnf_negation_form(arena, bank, sentence);
    if (normal)
        clausify_plainly(arena, bank, normal, false, &clauses);
    return clauses;
}

const Givens *givens_new(Arena *arena, const Theory *theory, const Formula *goal)
{
    Bank *bank = theory->bank;
    Givens *givens = NEW(arena, Givens);
    const Problem problem = {.premises = gather(arena, theory, goal),
                             .unique_names = theory->unique_names};
    givens->unique_names = theory->unique_names;
    note_names(arena, givens, theory, &problem.premises);
    for (uint32_t i = 0; i < problem.premises.count; i++) {
        const Formula *sentence = problem.premises.at[i].formula;
        if (formula_as_literal(sentence, &(Literal){0}))
            continue;
        const Clauses clauses = textbook_clauses(arena, bank, sentence);
        vec_each (clause, &clauses)
            add_given(arena, givens, bank, (Given){*clause, i, false});
    }
    const ClauseSet *compact = clausify(arena, bank, &problem);
    vec_each (input, &compact->clauses)
        add_given(arena, givens, bank, (Given){input->clause, input->premise, true});
    givens->goal = textbook_clauses(arena, bank, goal);
    return givens;
}
