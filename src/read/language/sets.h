/* For a name N, `t ∈ N` is read as N(t). Where sets are objects too, as in `N ⊆ M`, the two must be
 * linked, and this adds the sentences that do so. */
#ifndef ENTAIL_READ_LANGUAGE_SETS_H
#define ENTAIL_READ_LANGUAGE_SETS_H

#include "read/language/census.h"

/* Adds ∀x N(x) ⇔ x ∈ N to the knowledge base for each name of the census that needs it. */
void sets_link(Arena *scratch, Census *census, const Source *source);

#endif
