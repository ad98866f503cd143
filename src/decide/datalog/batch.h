/* The examples of a check as tuples, which is how least models are asked about them. */
#ifndef ENTAIL_DECIDE_DATALOG_BATCH_H
#define ENTAIL_DECIDE_DATALOG_BATCH_H

#include "decide/judgement.h"
#include "kb/program.h"

/* The examples of one predicate. */
typedef struct {
    Symbol goal;
    uint32_t arity;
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
    VEC(Batch) batches;
    VEC(Case) cases; /* In order. */
    bool compound;   /* Some argument is no constant. */
    Indexes clash;   /* Two examples that classify one atom both ways, if there are such. */
} Batches;

/* Those of one goal, or of all for SYMBOL_NONE. They may be kept with the theory. */
Batches batches_of(Arena *arena, const Theory *theory, Symbol goal);

static inline const TermId *batch_tuple(const Batch *batch, uint32_t place)
{
    return batch->arity ? batch->tuples.at + (size_t)place * batch->arity : NULL;
}

/* For rules that conclude the one open goal from itself. `first` is an example that contradicts
 * them alone, or SIZE_MAX, and becomes the first that does so together with those before it, if any
 * does. False if the checker disagrees. */
bool batches_find_clash(Arena *scratch, const Batches *examples, const Theory *theory,
                        const ProgramRules *rules, size_t *first);

#endif
