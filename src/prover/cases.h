/* Which parts of split clauses a search assumes: a small conflict-driven solver over nogoods, the
 * sets of assumptions from which the empty clause has been derived. Unlike a general SAT solver
 * it keeps its assignment from one clause to the next, assigns only what some split clause needs,
 * and records how each nogood was resolved, for the proof. */
#ifndef ENTAIL_PROVER_CASES_H
#define ENTAIL_PROVER_CASES_H

#include "prover/derived.h"

typedef struct {
    Derived *clause; /* Empty, and conditional on the members. */
    uint32_t count;
    Assumption members[]; /* The first two are watched. */
} Nogood;

/* What is needed again, or to be inferred again, once an assumption is given up. */
typedef struct {
    Inference inference;
    bool unfrozen;
} Frozen;

typedef struct {
    bool holds;    /* In the solver. */
    bool asserted; /* In the search, which follows the solver once that has settled. */
    bool seen;
    uint32_t level;
    Nogood *reason;
    VEC(Nogood *) watchers;
    DerivedList dependants; /* Active clauses. */
    VEC(Frozen *) frozen;
} Case;

/* A clause that was split: while its conditions hold, so must one of its parts. */
typedef struct {
    const Conditions *conditions;
    Indexes parts;
} Obligation;

typedef struct {
    VEC(Case) cases; /* By assumption. */
    Indexes trail, level_starts;
    size_t propagated;
    Indexes changed; /* Assumptions whose `holds` may differ from their `asserted`. */
    VEC(Obligation) obligations;
    size_t met; /* So many obligations are known to be met. */
} Cases;

typedef struct Prover Search;

/* Adds the nogood of an empty clause with conditions. */
void cases_exclude(Search *search, Derived *clause);

/* Extends the assignment until it meets every obligation, or sets the search's `found` to the
 * empty clause. */
void cases_settle(Search *search);

bool cases_hold(const Cases *cases, const Conditions *conditions);

#endif
