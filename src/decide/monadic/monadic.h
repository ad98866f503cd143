/* The tuned path: theories in which each example is settled by its own object's description.
 *
 * Background that has no bearing on the examples is set aside unread. Every answer here holds
 * provided that monadic_other_component's theory is consistent, which the caller must check. */
#ifndef ENTAIL_DECIDE_MONADIC_MONADIC_H
#define ENTAIL_DECIDE_MONADIC_MONADIC_H

#include "decide/judgement.h"
#include "logic/problem.h"

/* Judges the pending hypotheses for which the theory's shape makes this exact, and leaves the
 * others. Returns whether the examples are consistent with the background and descriptions, or
 * STATUS_UNKNOWN if the shape does not tell. If they are not, nothing is judged, and `clash`
 * receives examples that suffice for the contradiction. If a limit unwinds the call, the
 * hypotheses judged so far stay judged. */
Status monadic_judge(const HypothesisCheck *check, Indexes *clash);

/* After that has found the examples consistent: judges only hypotheses that are made of laws. */
void monadic_judge_laws(const HypothesisCheck *check);

/* For a theory of that shape: whether background and descriptions are consistent. If they are,
 * an example whose object a question does not mention can matter to it only as a witness that
 * some such object exists. `clash` is as above. */
Status monadic_consistent(Arena *arena, const Theory *theory, Indexes *clash);

/* Whether the theory's objects are independent, and stay so under the sentence. */
bool monadic_keeps_apart(Arena *scratch, const Theory *theory, const Formula *sentence);

/* For a theory of that shape without examples, and a sentence made of laws: whether a further
 * object could break them. */
Status monadic_may_break(Arena *scratch, const Theory *theory, const Formula *sentence);

/* The background that was set aside, with the declarations, as a theory without examples; NULL if
 * there is none. It shares no predicate with the rest and cannot bound the number of objects. */
const Theory *monadic_other_component(const Theory *theory);

#endif
