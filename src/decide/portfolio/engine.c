#include "decide/portfolio/engine.h"

#include "decide/checker/proof_check.h"

typedef struct {
    Contestant *contestant;
    uint64_t steps;
    Status status;
    const Model *model;
} Turning;

static void end_with(Contestant *contestant, Solution solution)
{
    contestant->solution = solution;
    contestant->ended = true;
    contestant->settled = solution.status != STATUS_UNKNOWN;
}

static void end_with_proof(Arena *scratch, Contestant *contestant, const Proof *proof)
{
    proof_check(scratch, proof);
    end_with(contestant, (Solution){.status = STATUS_UNSATISFIABLE, .proof = proof});
}

static void end_with_model(Arena *scratch, Contestant *contestant, const Model *model)
{
    const Truth truth = model_satisfies(scratch, model, contestant->clauses->problem);
    if (truth == TRUTH_FALSE)
        budget_fault("a model does not satisfy the premises");
    end_with(contestant, truth == TRUTH_TRUE
                             ? (Solution){.status = STATUS_SATISFIABLE, .model = model}
                             : (Solution){.limit = LIMIT_ARITHMETIC});
}

static void prover_turn(Arena *scratch, void *context)
{
    const Turning *turning = context;
    Contestant *contestant = turning->contestant;
    if (!contestant->prover)
        contestant->prover = prover_new(contestant->work, contestant->bank, contestant->clauses,
                                        contestant->strategy, SYMBOL_NONE);
    switch (prover_run(contestant->prover, turning->steps)) {
    case PROVER_PAUSED:
        break;
    case PROVER_DERIVED:
        end_with_proof(scratch, contestant, prover_proof(contestant->evidence, contestant->prover));
        break;
    case PROVER_SATURATED:
        end_with(contestant, (Solution){.status = STATUS_SATISFIABLE});
        break;
    case PROVER_INCOMPLETE:
        end_with(contestant, (Solution){.limit = LIMIT_INCOMPLETE});
        break;
    case PROVER_ARITHMETIC:
        end_with(contestant, (Solution){.limit = LIMIT_ARITHMETIC});
        contestant->settled = true;
        break;
    }
}

/* The model finders pause by being unwound, so only their searching is bounded in steps. */
static void ground_search(Arena *scratch, void *context)
{
    (void)scratch;
    Turning *turning = context;
    turning->status = ground_solve(turning->contestant->ground, NULL, NULL);
}

static void ground_turn(Arena *scratch, void *context)
{
    Turning *turning = context;
    Contestant *contestant = turning->contestant;
    if (!contestant->ground)
        contestant->ground =
            ground_new(contestant->work, bank_fork(contestant->evidence, contestant->bank),
                       contestant->clauses, NULL);
    if (!budget_suffices(scratch, turning->steps, ground_search, turning))
        return;
    if (turning->status == STATUS_SATISFIABLE)
        end_with_model(scratch, contestant, ground_model(contestant->evidence, contestant->ground));
    else if (turning->status == STATUS_UNSATISFIABLE)
        end_with_proof(scratch, contestant,
                       ground_refutation(contestant->evidence, contestant->ground, &(Premises){0}));
    else
        end_with(contestant, (Solution){.limit = ground_limit(contestant->ground)});
}

static void finite_step(Arena *scratch, void *context)
{
    (void)scratch;
    Turning *turning = context;
    turning->model = finite_search(turning->contestant->evidence, turning->contestant->finite);
}

static void finite_turn(Arena *scratch, void *context)
{
    Turning *turning = context;
    Contestant *contestant = turning->contestant;
    if (!contestant->finite)
        contestant->finite =
            finite_new(contestant->work, bank_fork(contestant->evidence, contestant->bank),
                       contestant->clauses, 0, SIZE_MAX);
    if (!budget_suffices(scratch, turning->steps, finite_step, turning))
        return;
    if (turning->model) {
        end_with_model(scratch, contestant, turning->model);
        return;
    }
    /* That the next size is too large says nothing of the user's memory limit. */
    const bool arithmetic = finite_limit(contestant->finite) == LIMIT_ARITHMETIC;
    end_with(contestant, (Solution){.limit = arithmetic ? LIMIT_ARITHMETIC : LIMIT_INCOMPLETE});
}

/* With room for taking in the clauses, and for checking a proof. */
static uint64_t longest_turn(const Contestant *contestant, uint64_t steps)
{
    enum { STEPS_PER_CLAUSE = 300 };
    return 2 * steps + 10 * STEPS_PER_MS + STEPS_PER_CLAUSE * contestant->clauses->clauses.count;
}

void contestant_take_turn(Contestant *contestant, uint64_t steps)
{
    static Job *const turns[] = {[ENGINE_PROVER] = prover_turn,
                                 [ENGINE_GROUND] = ground_turn,
                                 [ENGINE_FINITE] = finite_turn};
    if (!contestant->work) {
        contestant->evidence = arena_new(contestant->home);
        contestant->work = arena_new(contestant->home);
    }
    Turning turning = {.contestant = contestant, .steps = steps};
    const uint64_t most =
        contestant->dispensable ? longest_turn(contestant, steps) : STEPS_UNLIMITED;
    const Limit limit = budget_try(contestant->home, most, turns[contestant->engine], &turning);
    const bool resumable = limit == LIMIT_OVERTAKEN && contestant->engine != ENGINE_PROVER;
    if (limit != LIMIT_NONE && !resumable)
        end_with(contestant, (Solution){.limit = limit});
    if (contestant->ended) {
        arena_free(contestant->work);
        contestant->work = NULL;
    }
}
