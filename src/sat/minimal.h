/* A minimal set of groups of clauses that contradict each other. */
#ifndef ENTAIL_SAT_MINIMAL_H
#define ENTAIL_SAT_MINIMAL_H

#include "sat/sat.h"

typedef struct {
    SatLiterals clauses; /* Each is ended by 0, and has no literal twice. */
    Indexes group_of;    /* For each clause. */
    uint32_t groups;
    int variables;
} GroupedClauses;

/* Whether each group belongs to it. The clauses must have no model. */
const bool *minimal_groups(Arena *arena, const GroupedClauses *given);

#endif
