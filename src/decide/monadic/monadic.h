/* The monadic fragment: theories whose sentences are each about one object at a time, but for a
 * component that shares no predicate with them. Nothing here looks at that component. */
#ifndef ENTAIL_DECIDE_MONADIC_MONADIC_H
#define ENTAIL_DECIDE_MONADIC_MONADIC_H

#include "decide/evidence.h"
#include "kb/theory.h"

/* Satisfiable, with evidence but no model, if background and descriptions hold object by object and
 * no object bears on another. An object that a question does not name can then matter to it only as
 * a witness that some such object exists. Unsatisfiable is a hint, without evidence: `clash`
 * receives the examples of an object that cannot exist, if it has any. */
Solution monadic_consistent(Arena *arena, const Theory *theory, Indexes *clash);

/* For a theory without examples, and a sentence made of laws: whether a further object could break
 * them. Unknown unless the checker confirms it. */
Status monadic_may_break(Arena *scratch, const Theory *theory, const Formula *sentence);

/* The other component, with the declarations, as a theory without examples; NULL if there is none.
 * It cannot bound the number of objects. */
const Theory *monadic_other_component(const Theory *theory);

#endif
