/* The monadic route for hypotheses: each example is settled by what is told of its own object. */
#ifndef ENTAIL_DECIDE_MONADIC_JUDGE_H
#define ENTAIL_DECIDE_MONADIC_JUDGE_H

#include "decide/judgement.h"

/* Judges the pending hypotheses that lie in the fragment, and leaves the others. Returns whether
 * the classifications are consistent with background and descriptions. Satisfiable is confirmed.
 * Unsatisfiable is a hint: nothing is judged, and `clash` receives examples that should suffice for
 * a proof. If a limit unwinds the call, the hypotheses judged so far stay judged. */
Status monadic_judge(const HypothesisCheck *check, Indexes *clash);

/* Whether the theory's other component, if it has one, has a model that leaves room for the rest.
 * Lowers `checked` to what that rests on. */
bool monadic_component_holds(Arena *arena, const Theory *theory, Checked *checked);

#endif
