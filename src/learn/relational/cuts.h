/* Where thresholds on a numeric attribute may stand. */
#ifndef ENTAIL_LEARN_RELATIONAL_CUTS_H
#define ENTAIL_LEARN_RELATIONAL_CUTS_H

#include "decide/features/features.h"

enum { CUT_LIMIT = 2048 };

/* The codes just above them, ascending. One between two values that only one class has could move
 * to the end of their run at no loss, and is left out. If there are still more than CUT_LIMIT, it
 * sets `coarse` and keeps those around the sharpest changes of class, and others evenly spread. */
Indexes cuts_find(Arena *arena, const Features *features, const Feature *feature, bool *coarse);

#endif
