/* Whether a theory can be true together with some further sentences. Every question about an
 * open theory comes down to this one. */
#ifndef ENTAIL_DECIDE_SATISFY_H
#define ENTAIL_DECIDE_SATISFY_H

#include "decide/portfolio/portfolio.h"
#include "decide/premises/premises.h"
#include "decide/schedule.h"

/* As `solve`. Unless the question has a selection, a large theory is handed over in growing
 * parts. Where its shape shows that the rest cannot matter, the model describes only the objects in
 * question. */
Solution satisfy(Arena *arena, const Theory *theory, const Question *question, Effort effort);

/* Whether more steps could change an unknown answer. */
static inline bool solution_is_unfinished(Solution solution)
{
    return solution.status == STATUS_UNKNOWN && solution.limit == LIMIT_STEPS;
}

/* The same for a question that may need the whole theory, with steps enough to take it in. */
uint64_t first_turn(const Theory *theory);

#endif
