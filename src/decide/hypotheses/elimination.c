#include "decide/hypotheses/elimination.h"

#include "decide/checker/proof_check.h"

#include <string.h>

static const Clause *clause_with(Arena *arena, const Clause *clause, Literal literal)
{
    Literals literals = {0};
    vec_push(arena, &literals, literal);
    for (uint32_t i = 0; i < clause->count; i++)
        vec_push(arena, &literals, clause->literals[i]);
    Clause *longer = clause_new(arena, literals.at, literals.count);
    longer->names = clause->names;
    return longer;
}

/* The clause gains ¬name, and its way through the premise gains a turn at the new arrow. */
static void make_conditional(Arena *arena, InputClause *input, Literal name)
{
    Turn *turns = NEW_ARRAY(arena, Turn, input->turn_count + 1);
    for (uint32_t i = 0; i < input->turn_count; i++)
        turns[i + 1] = input->turns[i];
    input->turns = turns;
    input->turn_count++;
    input->clause = clause_with(arena, input->clause, literal_negate(name));
}

/* A copy of the clause set in which the hypothesis is implied by `name`, followed by the belief. */
static const ClauseSet *inputs_with_belief(Arena *arena, Bank *bank, const ClauseSet *inputs,
                                           Literal name, const Clause *belief)
{
    Problem *problem = NEW(arena, Problem);
    problem->unique_names = inputs->problem->unique_names;
    vec_each (premise, &inputs->problem->premises) {
        vec_push(arena, &problem->premises, *premise);
        if (premise->role == PREMISE_HYPOTHESIS)
            vec_last(&problem->premises).formula = formula_binary(
                arena, FORMULA_IMPLIES, formula_literal(arena, name), premise->formula);
    }
    vec_push(arena, &problem->premises,
             (Premise){.formula = clause_formula(arena, bank, belief), .role = PREMISE_BELIEF});

    ClauseSet *copy = arena_copy(arena, inputs, sizeof *inputs);
    copy->problem = problem;
    memset(&copy->clauses, 0, sizeof copy->clauses);
    vec_each (input, &inputs->clauses) {
        vec_push(arena, &copy->clauses, *input);
        if (problem->premises.at[input->premise].role == PREMISE_HYPOTHESIS && !input->defined.atom)
            make_conditional(arena, &vec_last(&copy->clauses), name);
    }
    vec_push(arena, &copy->clauses,
             (InputClause){.clause = belief,
                           .premise = problem->premises.count - 1,
                           .turn_count = belief->count > 1,
                           .turns = NEW(arena, Turn)});
    return copy;
}

const Proof *elimination_derive(Arena *arena, const Proof *refutation, const Strings *believed,
                                size_t out)
{
    Bank *bank = bank_fork(arena, refutation->bank);
    Literals all = {0}, others = {0};
    for (size_t i = 0; i < believed->count; i++) {
        const char *name = believed->at[i];
        const Symbol symbol = symbol_intern(bank, KIND_PREDICATE, name, strlen(name), 0);
        vec_push(arena, &all, (Literal){term_make(bank, symbol, NULL), true});
        if (i != out)
            vec_push(arena, &others, vec_last(&all));
    }
    const Clause *belief = clause_new(arena, all.at, all.count);

    Proof *proof = NEW(arena, Proof);
    proof->bank = bank;
    proof->inputs = inputs_with_belief(arena, bank, refutation->inputs, all.at[out], belief);
    vec_each (original, &refutation->steps) {
        Step step = *original;
        bool rests_on_it =
            step.rule == RULE_INPUT && proof->inputs->clauses.at[step.input].clause !=
                                           refutation->inputs->clauses.at[step.input].clause;
        for (uint32_t i = 0; i < step.parent_count; i++) {
            const uint32_t parent = step.parents[i].step;
            rests_on_it |= proof->steps.at[parent].clause != refutation->steps.at[parent].clause;
        }
        if (rests_on_it)
            step.clause = clause_with(arena, step.clause, literal_negate(all.at[out]));
        vec_push(arena, &proof->steps, step);
    }

    const Parent parents[] = {{proof->steps.count, NULL}, {proof->steps.count - 1, NULL}};
    vec_push(
        arena, &proof->steps,
        (Step){.rule = RULE_INPUT, .clause = belief, .input = proof->inputs->clauses.count - 1});
    vec_push(arena, &proof->steps,
             (Step){.rule = RULE_RESOLUTION,
                    .clause = clause_new(arena, others.at, others.count),
                    .parent_count = COUNT(parents),
                    .parents = arena_copy(arena, parents, sizeof parents)});
    proof_check_derivation(arena, proof, vec_last(&proof->steps).clause);
    return proof;
}
