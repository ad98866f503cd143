/* The examples of a check as tuples, which is how least models are asked about them. */
#ifndef ENTAIL_DECIDE_DATALOG_BATCH_H
#define ENTAIL_DECIDE_DATALOG_BATCH_H

#include "decide/judgement.h"
#include "kb/program.h"

/* The examples of one predicate. */
typedef struct {
    Symbol goal;
    VEC(TermId) tuples;
    uint32_t count;
    Word *positive;
} Batch;

typedef struct {
    uint32_t number; /* In the theory. */
    uint32_t place;  /* In its batch. */
    uint32_t batch : 31;
    uint32_t positive : 1;
} Case;

typedef struct {
    Arena *arena;
    VEC(Batch) batches;
    VEC(Case) cases; /* In order. */
    bool compound;   /* Some argument is no constant. */
} Docket;

/* `clash` receives two examples that classify one atom both ways, if there are such. */
void docket_fill(Docket *docket, const HypothesisCheck *check, Indexes *clash);

/* For rules that conclude open goals from open goals: the first example that contradicts them
 * together with those before it, or SIZE_MAX. `known` is one that does so alone, or SIZE_MAX. */
size_t docket_first_clash(Arena *scratch, const Docket *docket, const Theory *theory,
                          const ProgramRules *rules, size_t known);

#endif
