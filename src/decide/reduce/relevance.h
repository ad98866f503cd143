/* The sentences and facts that a short refutation is likely to use, for theories in which most
 * have nothing to do with the question. The index behind this is built once for a theory. */
#ifndef ENTAIL_DECIDE_REDUCE_RELEVANCE_H
#define ENTAIL_DECIDE_REDUCE_RELEVANCE_H

#include "decide/question.h"

/* Breadth first from the question: what shares a name with it, or has an atom that could resolve
 * with one of its atoms. A symbol leads nowhere if all that it is in would not fit into `room`.
 * Sentences and facts are taken from the first `horizon` statements only. */
Selection relevance_select(Arena *arena, const Theory *theory, const Question *question,
                           size_t room, size_t horizon);

/* From this place on, the theory's statements tell nothing but sentences and facts. */
size_t relevance_least_horizon(const Theory *theory);

#endif
