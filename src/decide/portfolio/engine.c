#include "decide/portfolio/engine.h"

#include "decide/checker/proof_check.h"

/* Shorter turns exchange no lemmas, so that a quick proof keeps to one strategy. */
enum { SHORTEST_SHARING = 3 * STEPS_PER_MS };

typedef struct {
    EngineRun *run;
    uint64_t steps;
    Status status;
    const Model *model;
} EngineTurn;

static void end_with(EngineRun *run, Solution solution)
{
    run->solution = solution;
    run->ended = true;
    run->settled = solution.status != STATUS_UNKNOWN;
}

static void end_with_proof(Arena *scratch, EngineRun *run, const Proof *proof)
{
    proof_check(scratch, proof);
    end_with(run, (Solution){.status = STATUS_UNSATISFIABLE, .proof = proof});
}

static void end_with_model(Arena *scratch, EngineRun *run, const Model *model)
{
    const Truth truth = model_satisfies(scratch, model, run->clauses->problem);
    if (truth == TRUTH_FALSE)
        budget_fault("a model does not satisfy the premises");
    end_with(run, truth == TRUTH_TRUE ? (Solution){.status = STATUS_SATISFIABLE, .model = model}
                                      : (Solution){.limit = LIMIT_ARITHMETIC});
}

/* For a search of so many steps. */
static size_t lemmas_to_offer(uint64_t steps)
{
    return steps * 3 / STEPS_PER_MS;
}

static size_t lemmas_to_take(uint64_t steps)
{
    return steps * 30 / STEPS_PER_MS;
}

static void prover_turn(Arena *scratch, void *context)
{
    const EngineTurn *turn = context;
    EngineRun *run = turn->run;
    if (!run->prover)
        run->prover = prover_new(run->work, run->bank, run->clauses, run->strategy, SYMBOL_NONE);
    switch (prover_run(run->prover, turn->steps)) {
    case PROVER_PAUSED:
        if (turn->steps >= SHORTEST_SHARING)
            prover_share(run->prover, run->lemmas, lemmas_to_offer(turn->steps),
                         lemmas_to_take(turn->steps));
        break;
    case PROVER_DERIVED:
        end_with_proof(scratch, run, prover_proof(run->evidence, run->prover));
        break;
    case PROVER_SATURATED:
        end_with(run, (Solution){.status = STATUS_SATISFIABLE});
        break;
    case PROVER_INCOMPLETE:
        end_with(run, (Solution){.limit = LIMIT_INCOMPLETE});
        break;
    case PROVER_ARITHMETIC:
        end_with(run, (Solution){.limit = LIMIT_ARITHMETIC});
        run->settled = !solver_applies(run->bank, run->clauses);
        break;
    }
}

/* 1, 1, 2, 1, 1, 2, 4, 1, …: each length gets about the same time in all. `place` is from 1. */
static uint64_t luby(uint64_t place)
{
    const uint64_t half = UINT64_C(1) << (63 - __builtin_clzll(place));
    return place == 2 * half - 1 ? half : luby(place - half + 1);
}

/* With room for taking in the clauses. Completion and forward chaining have few choices to make,
 * and gain less from short searches. */
static uint64_t restart_steps(const EngineRun *run, uint32_t number)
{
    enum { STEPS_PER_CLAUSE = 2000 };
    const uint64_t ms = run->kind == PROBLEM_EQUATIONAL || run->kind == PROBLEM_HORN ? 40 : 10;
    return (ms * STEPS_PER_MS + STEPS_PER_CLAUSE * run->clauses->clauses.count) * luby(number + 1);
}

static void variant_search(Arena *scratch, void *context)
{
    EngineRun *run = context;
    const uint32_t number = atomic_fetch_add(run->restarts, 1);
    const uint64_t steps = restart_steps(run, number);
    const Strategy variant = strategy_variant(run->kind, number);
    Prover *prover = prover_new(scratch, run->bank, run->clauses, &variant, SYMBOL_NONE);
    prover_share(prover, run->lemmas, 0, lemmas_to_take(steps));
    if (prover_run(prover, steps) == PROVER_DERIVED)
        end_with_proof(scratch, run, prover_proof(run->evidence, prover));
    else
        prover_share(prover, run->lemmas, lemmas_to_offer(steps), 0);
}

/* A turn is one search, whatever its length. Only a proof counts, and a limit ends just this one.
 */
static void restart_turn(Arena *scratch, void *context)
{
    const EngineTurn *turn = context;
    budget_try(scratch, STEPS_UNLIMITED, variant_search, turn->run);
    budget_poll();
}

/* The model finders pause by being unwound, so only their searching is bounded in steps. */
static void ground_search(Arena *scratch, void *context)
{
    (void)scratch;
    EngineTurn *turn = context;
    turn->status = ground_solve(turn->run->ground, NULL, NULL);
}

static void ground_turn(Arena *scratch, void *context)
{
    EngineTurn *turn = context;
    EngineRun *run = turn->run;
    if (!run->ground)
        run->ground =
            ground_new(run->work, bank_fork(run->evidence, run->bank), run->clauses, NULL);
    if (!budget_suffices(scratch, turn->steps, ground_search, turn))
        return;
    if (turn->status == STATUS_SATISFIABLE)
        end_with_model(scratch, run, ground_model(run->evidence, run->ground));
    else if (turn->status == STATUS_UNSATISFIABLE)
        end_with_proof(scratch, run, ground_refutation(run->evidence, run->ground, &(Premises){0}));
    else
        end_with(run, (Solution){.limit = ground_limit(run->ground)});
}

static void finite_step(Arena *scratch, void *context)
{
    (void)scratch;
    EngineTurn *turn = context;
    turn->model = finite_search(turn->run->evidence, turn->run->finite);
}

static void finite_turn(Arena *scratch, void *context)
{
    EngineTurn *turn = context;
    EngineRun *run = turn->run;
    if (!run->finite) {
        Bank *bank = bank_fork(run->evidence, run->bank);
        run->finite = run->smallest ? finite_new(run->work, bank, run->clauses, 0, SIZE_MAX)
                                    : finite_for_any_size(run->work, bank, run->clauses);
    }
    if (!budget_suffices(scratch, turn->steps, finite_step, turn))
        return;
    if (turn->model) {
        end_with_model(scratch, run, turn->model);
        return;
    }
    /* That the next size is too large says nothing of the user's memory limit. */
    const bool arithmetic = finite_limit(run->finite) == LIMIT_ARITHMETIC;
    end_with(run, (Solution){.limit = arithmetic ? LIMIT_ARITHMETIC : LIMIT_INCOMPLETE});
}

static void arithmetic_turn(Arena *scratch, void *context)
{
    const EngineTurn *turn = context;
    EngineRun *run = turn->run;
    const bool seeks_model = run->engine == ENGINE_NUMERIC_MODELS && !run->on_core;
    if (!run->solver)
        run->solver = (seeks_model ? solver_for_models : solver_new)(
            run->work, bank_fork(run->evidence, run->bank), run->clauses);
    const SolverResult result = run->solver ? solver_run(run->solver, turn->steps) : SOLVER_STUCK;
    if (result == SOLVER_REFUTED && seeks_model) {
        run->solver = solver_for_core(run->work, bank_fork(run->evidence, run->bank), run->solver);
        run->on_core = true;
    } else if (result == SOLVER_REFUTED) {
        end_with_proof(scratch, run, solver_proof(run->solver));
    } else if (result == SOLVER_SATISFIED) { /* It takes a model only from model_satisfies. */
        end_with(run, (Solution){.status = STATUS_SATISFIABLE, .model = solver_model(run->solver)});
    } else if (result != SOLVER_PAUSED) {
        end_with(run, (Solution){.limit = LIMIT_ARITHMETIC});
    }
}

/* With room for taking in the clauses, and for checking a proof. */
static uint64_t longest_turn(const EngineRun *run, uint64_t steps)
{
    enum { STEPS_PER_CLAUSE = 300 };
    return 2 * steps + 10 * STEPS_PER_MS + STEPS_PER_CLAUSE * run->clauses->clauses.count;
}

void engine_take_turn(EngineRun *run, uint64_t steps)
{
    static Job *const turns[] = {
        [ENGINE_PROVER] = prover_turn,         [ENGINE_RESTARTS] = restart_turn,
        [ENGINE_GROUND] = ground_turn,         [ENGINE_FINITE] = finite_turn,
        [ENGINE_ARITHMETIC] = arithmetic_turn, [ENGINE_NUMERIC_MODELS] = arithmetic_turn};
    if (!run->work) {
        run->evidence = arena_new(run->home);
        run->work = arena_new(run->home);
    }
    EngineTurn turn = {.run = run, .steps = steps};
    const uint64_t most = run->dispensable ? longest_turn(run, steps) : STEPS_UNLIMITED;
    const Limit limit = budget_try(run->home, most, turns[run->engine], &turn);
    const bool resumable =
        limit == LIMIT_OVERTAKEN && (run->engine == ENGINE_GROUND || run->engine == ENGINE_FINITE);
    if (limit != LIMIT_NONE && !resumable)
        end_with(run, (Solution){.limit = limit});
    if (run->ended) {
        arena_free(run->work);
        run->work = NULL;
    }
}
