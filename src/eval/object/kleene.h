/* Three-valued evaluation of a condition on bitsets, a cache-sized block of members at a time. */
#ifndef ENTAIL_EVAL_OBJECT_KLEENE_H
#define ENTAIL_EVAL_OBJECT_KLEENE_H

#include "eval/object/coverage.h"

/* Adds to `possible` those of `members` for which evaluation shows that the condition can hold.
 * Returns those for which it cannot tell, in `scratch`, or NULL if there are none. */
const Word *kleene_evaluate(Arena *scratch, const Coverage *coverage, Wire condition,
                            const Word *members, Word *possible);

/* One of a probe's two sets, by its column, for `count` members from `first`, a multiple of 64.
 * The bits past them are arbitrary. `spare` is as long as `out`. */
void kleene_load(const Probe *probe, bool maybe, size_t first, size_t count, Word *out,
                 Word *spare);

#endif
