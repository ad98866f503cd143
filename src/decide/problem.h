/* Satisfiability of a problem that comes from no theory, such as a TPTP file. */
#ifndef ENTAIL_DECIDE_PROBLEM_H
#define ENTAIL_DECIDE_PROBLEM_H

#include "decide/portfolio/portfolio.h"

/* As `solve`, but Horn rules over many facts are first tried on their least model. */
Solution problem_solve(Arena *arena, Bank *bank, const Problem *problem, bool for_reading);

#endif
