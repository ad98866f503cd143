/* A fingerprint index: finds the terms of active clauses that may unify with a query, or be its
 * instances. Each distinct term is stored once, with the places where it occurs. */
#ifndef ENTAIL_PROVER_FINGERPRINT_H
#define ENTAIL_PROVER_FINGERPRINT_H

#include "prover/derived.h"

typedef struct {
    const Term *term;
    VEC(Occurrence) occurrences; /* Some may be in clauses that are no longer active. */
} Indexed;

typedef VEC(Indexed *) Candidates;

/* Start it as `{.arena = arena}`. Nothing is removed from it: inactive clauses fall out. */
typedef struct {
    Arena *arena;
    Map terms, buckets;
} FingerprintIndex;

/* Returns false, and does nothing, if the term's latest occurrence is in the same clause. */
bool fingerprint_insert(FingerprintIndex *index, const Term *term, Occurrence occurrence,
                        bool once_a_clause);

typedef enum { RETRIEVE_UNIFIABLE, RETRIEVE_INSTANCES } Retrieval;

/* Replaces the contents of `found`, which grows in the index's arena. */
void fingerprint_find(FingerprintIndex *index, const Term *query, Retrieval retrieval,
                      Candidates *found);

/* Forgets the occurrences in inactive clauses. */
void indexed_refresh(Indexed *indexed);

#endif
