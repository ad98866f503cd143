/* One problem that is gathered from a theory, put to the portfolio, and checked against the whole.
 */
#ifndef ENTAIL_DECIDE_PART_H
#define ENTAIL_DECIDE_PART_H

#include "decide/evidence.h"
#include "decide/question.h"

/* As `solve`. What the checkers do not confirm is unknown, with LIMIT_UNCONFIRMED. A saturation
 * counts only if nothing was left out. */
Solution part_solve(Arena *arena, const Theory *theory, const Question *question, Effort effort);

/* The same where only a refutation is of use. */
Solution part_refute(Arena *arena, const Theory *theory, const Question *question, Effort effort);

/* Holds an engine's proof or model against the theory, and gives it its evidence. */
Solution part_confirm(Arena *arena, const Theory *theory, const Question *question, Solution found);

/* Makes the question leave out less. False if it leaves out nothing, or has a selection. */
bool part_widen(const Theory *theory, Question *question);

#endif
