/* Hypotheses that are written as vectors of values, such as ⟨small, ?⟩. */
#ifndef ENTAIL_READ_LANGUAGE_VECTOR_H
#define ENTAIL_READ_LANGUAGE_VECTOR_H

#include "kb/task.h"
#include "read/language/builder.h"

/* From a vector's token, or that of ∅. */
bool build_concept(Builder *builder, const Token *vector, Concept *concept);

/* ∀x Goal(x) ⇔ conditions. The attributes are the declared ones in order, or else the columns of
 * the first table. NULL after an error. */
const Formula *concept_sentence(Reader *reader, Arena *arena, const Theory *theory,
                                const Concept *concept);

#endif
