/* Partial evaluation by what a consistent monadic theory entails of each object. */
#ifndef ENTAIL_DECIDE_MONADIC_ENTAILED_H
#define ENTAIL_DECIDE_MONADIC_ENTAILED_H

#include "decide/monadic/partial.h"

/* For sentences with so many variables. If it is strict, each part that it leaves is about one
 * named object. Otherwise it puts in only ground atoms. */
PartialEvaluator *entailed_evaluator(Arena *arena, const Theory *theory, uint32_t variables,
                                     bool strict);

#endif
