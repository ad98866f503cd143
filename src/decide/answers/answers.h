/* The values for which a query is entailed. */
#ifndef ENTAIL_DECIDE_ANSWERS_ANSWERS_H
#define ENTAIL_DECIDE_ANSWERS_ANSWERS_H

#include "decide/bindings.h"
#include "decide/evidence.h"
#include "kb/theory.h"

/* The premises must be consistent as far as is known. Limits leave the answers incomplete.
 * `evidence` is weakened by what the answers and their completeness rest on. */
Answers answers_find(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                     const Query *query, Evidence *evidence);

#endif
