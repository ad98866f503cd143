/* What is kept with a theory, as far as only src/kb needs to know. */
#ifndef ENTAIL_KB_DERIVED_H
#define ENTAIL_KB_DERIVED_H

#include "kb/theory.h"

/* A revision starts afresh once it has dropped this many more statements than it holds, which frees
 * what it made for them. */
enum { REVISION_GARBAGE = 10000 };

/* Frees what was derived, and notes for what can be revised how many statements stay the same. */
void derived_outdate(const Theory *theory, size_t same);

#endif
