/* One question in place of many that differ only in some values: it is asked with variables in
 * their places, and its answers are filed by them. */
#ifndef ENTAIL_LEARN_RELEVANCE_LIFTED_QUERY_H
#define ENTAIL_LEARN_RELEVANCE_LIFTED_QUERY_H

#include "decide/bindings.h"
#include "kb/theory.h"

/* Set the first four fields. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    uint32_t variables; /* Of the literals. */
    uint64_t steps;     /* For one question. */
    VEC(struct LiftedQuery *) made;
} LiftedQueries;

/* The answers to a conjunction in which variable i stands for bound[i]: a ground term, or a
 * variable that is asked for. False if the general question could not be answered in full. */
bool lifted_look_up(LiftedQueries *lifted, Arena *arena, const Literals *literals,
                    const Term *const *bound, Bindings *found);

#endif
