/* The monadic route for hypotheses: each example is settled by what is told of its own object. */
#ifndef ENTAIL_DECIDE_MONADIC_JUDGE_H
#define ENTAIL_DECIDE_MONADIC_JUDGE_H

#include "decide/judgement.h"

/* Judges the pending hypotheses that lie in the fragment, and leaves the others. Returns whether
 * the classifications are consistent with background and descriptions. Satisfiable is confirmed.
 * Unsatisfiable is a hint: nothing is judged, and `clash` receives examples that should suffice for
 * a proof. If a limit unwinds the call, the hypotheses judged so far stay judged. */
Status monadic_judge(const HypothesisCheck *check, Indexes *clash);

void monadic_judge_laws(const HypothesisCheck *check);
Evidence monadic_component_evidence(Arena *arena, const Theory *theory);

#endif
