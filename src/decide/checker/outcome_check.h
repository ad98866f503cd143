/* A second opinion on one example's outcome. It reads the sentences as they were written, and
 * shares no evaluation with the bitsets and the SAT solver. */
#ifndef ENTAIL_DECIDE_CHECKER_OUTCOME_CHECK_H
#define ENTAIL_DECIDE_CHECKER_OUTCOME_CHECK_H

#include "decide/judgement.h"
#include "decide/monadic/form.h"

/* Faults if one of the judgement's failures is not as it says. An outcome that evaluation gives is
 * always confirmed; the search through unknown properties that others need is bounded. It adds
 * nothing to the theory's bank, so threads may call it. */
void recheck_failures(Arena *scratch, const MonadicForm *form, const Judgement *judgement);

#endif
