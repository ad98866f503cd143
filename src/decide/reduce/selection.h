/* Refutations from a small part of a large theory, at a cost that does not grow with the rest. */
#ifndef ENTAIL_DECIDE_REDUCE_SELECTION_H
#define ENTAIL_DECIDE_REDUCE_SELECTION_H

#include "decide/satisfy.h"

typedef struct {
    const Proof *proof; /* NULL if none was found, which shows nothing. */
    size_t refuted;     /* Which question it is for. */
} Shortcut;

/* Whether the theory has sentences or declarations enough for that to be worth trying. */
bool shortcut_is_likely(const Theory *theory);

/* Tries the questions in turn on growing parts of the first `horizon` statements, and gives up long
 * before the parts are the whole. Limits do not unwind it. */
Shortcut shortcut_find(Arena *arena, const Theory *theory, const Question *questions, size_t count,
                       size_t horizon);

#endif
