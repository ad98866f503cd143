/* Premise selection: the parts of a large theory that are tried in its place. */
#ifndef ENTAIL_DECIDE_REDUCE_SELECTION_H
#define ENTAIL_DECIDE_REDUCE_SELECTION_H

#include "decide/evidence.h"
#include "decide/question.h"

/* Looks for a refutation in growing neighbourhoods of the question's names, with all sentences. It
 * gives up long before they are the whole. */
Solution selection_refute_nearby(Arena *arena, const Theory *theory, const Question *question,
                                 Effort effort);

/* The same for a theory of many sentences, in those that are linked to the question and stand among
 * the first `horizon` statements, at a cost that does not grow with the rest. It tries the
 * questions in turn, and returns the number of the one that it refuted, or `count`. Limits do not
 * unwind it. */
size_t selection_refute_any(Arena *arena, const Theory *theory, const Question *questions,
                            size_t count, size_t horizon, Solution *refutation);

/* For a theory whose objects are independent: these examples, the other component (which may be
 * NULL), and all that is told of any name in the resulting problem. */
const Selection *selection_of_named(Arena *arena, const Theory *theory, const Question *question,
                                    const Indexes *examples, const Theory *other_component);

#endif
