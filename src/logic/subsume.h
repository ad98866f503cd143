/* θ-subsumption: whether a substitution maps one clause's literals into another's. An equation
 * equals its mirror image. */
#ifndef ENTAIL_LOGIC_SUBSUME_H
#define ENTAIL_LOGIC_SUBSUME_H

#include "logic/clause.h"
#include "logic/unify.h"

/* On success the matcher holds θ, extending what it held; on failure it is unchanged. */
bool clause_subsumes(Matcher *matcher, const Clause *general, const Clause *specific);

#define SUBSUMPTION_NO_CUT UINT32_MAX

/* The same question, with the variations that a prover needs. */
typedef struct {
    const Literal *general, *specific;
    uint32_t general_count, specific_count;
    bool one_to_one; /* No two literals may go to the same one. */
    bool may_cut;    /* One literal may go to a complement: subsumption resolution. */
    uint64_t tries;  /* The answer is no after this many matches; 0 for no limit. */
    uint32_t cut;    /* Set to the literal of `specific` whose complement was used, if any. */
} Subsumption;

bool subsumption_holds(Matcher *matcher, Subsumption *question);

#endif
