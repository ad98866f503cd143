/* The tuned path: theories in which each example is settled by its own object's description.
 *
 * Background that has no bearing on the examples is set aside unread. Every answer here holds
 * provided that local_aside's theory is consistent, which the caller must check. */
#ifndef ENTAIL_DECIDE_LOCAL_LOCAL_H
#define ENTAIL_DECIDE_LOCAL_LOCAL_H

#include "decide/trial/judgement.h"
#include "logic/problem.h"

/* Judges the pending hypotheses for which the theory's shape makes this exact, and leaves the
 * others. Returns whether the examples are consistent with the background and descriptions, or
 * STATUS_UNKNOWN if the shape does not tell. If they are not, nothing is judged, and `clash`
 * receives examples that suffice for the contradiction. If a limit unwinds the call, the
 * hypotheses judged so far stay judged. */
Status local_judge(const Trial *trial, Indexes *clash);

/* After that has found the examples consistent: judges only hypotheses that are made of laws. */
void local_judge_laws(const Trial *trial);

/* For a theory of that shape: whether background and descriptions are consistent. If they are,
 * an example whose object a question does not mention can matter to it only as a witness that
 * some such object exists. `clash` is as above. */
Status local_consistent(Arena *arena, const Theory *theory, Indexes *clash);

/* Whether the theory's objects are independent, and stay so under the sentence. */
bool local_keeps_apart(Arena *scratch, const Theory *theory, const Formula *sentence);

/* For a theory of that shape without examples, and a sentence made of laws: whether a further
 * object could break them. */
Status local_may_break(Arena *scratch, const Theory *theory, const Formula *sentence);

/* The background that was set aside, with the declarations, as a theory without examples; NULL if
 * there is none. It shares no predicate with the rest and cannot bound the number of objects. */
const Theory *local_aside(const Theory *theory);

#endif
