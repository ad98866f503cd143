/* One engine at work on a clause set, a turn at a time, with its evidence checked. */
#ifndef ENTAIL_DECIDE_PORTFOLIO_ENGINE_H
#define ENTAIL_DECIDE_PORTFOLIO_ENGINE_H

#include "arithmetic/solver.h"
#include "decide/evidence.h"
#include "models/finite.h"
#include "models/ground.h"
#include "prover/prover.h"

typedef enum {
    ENGINE_PROVER,
    ENGINE_RESTARTS, /* Short searches for a proof, each by another variant of the schedule. */
    ENGINE_GROUND,
    ENGINE_FINITE,
    ENGINE_ARITHMETIC,
    ENGINE_NUMERIC_MODELS
} Engine;

typedef struct {
    Engine engine;
    const Strategy *strategy; /* Of a prover. */
    ProblemKind kind;         /* For restarts. */
    bool dispensable;         /* It ends if it cannot pause near the end of its turn. */
    bool smallest;            /* A smallest model is worth waiting for. */
    const Bank *bank;
    const ClauseSet *clauses;
    Arena *home;           /* Its own, so that any thread may give it a turn. */
    Arena *evidence;       /* Below `home`: what a solution needs. */
    Arena *work;           /* Below `home`: the rest, freed as soon as it has ended. */
    Lemmas *lemmas;        /* Shared by all the provers. */
    atomic_uint *restarts; /* How many have begun, in all the members. */
    Prover *prover;
    Ground *ground;
    Finite *finite;
    Solver *solver;
    bool on_core; /* The search for a numeric model has failed, and shown where a proof may lie. */
    bool ended;
    bool settled;      /* It has an answer, or has shown that only arithmetic stands in the way. */
    Solution solution; /* Once it has ended. */
} EngineRun;

/* Whether the engine saturates, and so gives no model to read. */
static inline bool engine_is_prover(Engine engine)
{
    return engine == ENGINE_PROVER || engine == ENGINE_RESTARTS;
}

/* Works for about `steps`. A limit that binds the caller too is left for the caller to meet. */
void engine_take_turn(EngineRun *run, uint64_t steps);

#endif
