/* The symbols that a question is about. */
#ifndef ENTAIL_COMMAND_EVIDENCE_VOCABULARY_H
#define ENTAIL_COMMAND_EVIDENCE_VOCABULARY_H

#include "logic/problem.h"

/* The question's predicates and functions, those that a chain of premises connects with them, and
 * the constants of all those sentences. Constants connect nothing. NULL if the question has no
 * predicate or function, as in A = B. */
const Map *question_vocabulary(Arena *arena, const Bank *bank, const Problem *problem,
                               const Formula *question);

#endif
