/* The prover rewrites with equations whether or not that is needed. To keep it from that, equality
 * is given to it as an ordinary predicate. */
#include "decide/plain/plain_proof.h"

#include "decide/checker/proof_check.h"
#include "decide/plain/pairwise.h"
#include "prover/prover.h"

enum { FEW_STEPS = 12, FEW_CLAUSES = 300 };
#define SEARCH_STEPS (5 * STEPS_PER_MS)

typedef struct {
    Arena *arena;
    const Proof *known, *found;
} Retry;

static bool is_plain(const Proof *proof)
{
    vec_each (step, &proof->steps)
        if (step->rule > RULE_RESOLUTION)
            return false;
    return true;
}

static const Clause *respell(Arena *arena, Bank *bank, const Clause *clause, Symbol from, Symbol to)
{
    Clause *copy = clause_new(arena, clause->literals, clause->count);
    budget_spend(5 + clause->count);
    copy->variables = clause->variables;
    for (uint32_t i = 0; i < copy->count; i++)
        if (copy->literals[i].atom->symbol == from)
            copy->literals[i].atom = term_make(bank, to, copy->literals[i].atom->args);
    return copy;
}

/* The inputs that the known proof uses and, if they are few, the others that commit to nothing. */
static Indexes choose_inputs(Arena *arena, const Proof *known)
{
    const ClauseSet *inputs = known->inputs;
    Map used = {0};
    Indexes chosen = {0};
    vec_each (step, &known->steps)
        if (step->rule == RULE_INPUT && map_add(arena, &used, step->input))
            vec_push(arena, &chosen, step->input);
    for (uint32_t i = 0; inputs->clauses.count <= FEW_CLAUSES && i < inputs->clauses.count; i++) {
        const PremiseRole role = inputs->problem->premises.at[inputs->clauses.at[i].premise].role;
        if ((role <= PREMISE_DESCRIPTION || role == PREMISE_NEGATED_GOAL) && !map_find(&used, i))
            vec_push(arena, &chosen, i);
    }
    return chosen;
}

static void search_plainly(Arena *scratch, void *context)
{
    Retry *retry = context;
    Arena *arena = arena_new(scratch);
    const ClauseSet *inputs = retry->known->inputs;
    Bank *bank = bank_fork(arena, retry->known->bank);
    const Symbol same = symbol_fresh(bank, KIND_PREDICATE, "Same", 2);
    const Indexes chosen = choose_inputs(scratch, retry->known);
    ClauseSet set = {.problem = inputs->problem, .introductions = inputs->introductions};
    vec_each (index, &chosen) {
        InputClause input = inputs->clauses.at[*index];
        input.clause = respell(scratch, bank, input.clause, SYMBOL_EQUAL, same);
        vec_push(scratch, &set.clauses, input);
    }
    Prover *prover = prover_new(scratch, bank, &set, &STRATEGY_PLAIN, SYMBOL_NONE);
    if (prover_run(prover, STEPS_UNLIMITED) != PROVER_DERIVED)
        return;
    const Proof *found = prover_proof(arena, prover);
    bank = bank_fork(arena, found->bank);
    Proof *proof = NEW(arena, Proof);
    *proof = (Proof){.bank = bank, .inputs = inputs};
    vec_each (old, &found->steps) {
        Step step = *old;
        step.input = step.rule == RULE_INPUT ? chosen.at[step.input] : 0;
        step.clause = step.rule == RULE_INPUT
                          ? inputs->clauses.at[step.input].clause
                          : respell(arena, bank, step.clause, same, SYMBOL_EQUAL);
        vec_push(arena, &proof->steps, step);
    }
    /* The checker takes an equation for its mirror image, which the search did not. */
    if (!is_plain(proof) || proof_find_flaw(scratch, proof, NULL).reason)
        return;
    arena_move(arena, retry->arena);
    retry->found = proof;
}

const Proof *proof_for_reading(Arena *arena, const Proof *proof)
{
    Retry retry = {arena, proof_pairwise(arena, proof), NULL};
    const bool plain = is_plain(retry.known);
    const size_t length = retry.known->steps.count;
    if ((!plain || length > FEW_STEPS) && vec_last(&proof->steps).clause->count == 0)
        budget_try(arena, SEARCH_STEPS, search_plainly, &retry);
    return retry.found && retry.found->steps.count < (plain ? length : 2 * length) ? retry.found
                                                                                   : retry.known;
}
