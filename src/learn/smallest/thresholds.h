/* The thresholds that a sample needs. Any other can give way to one that lets in as many of the
 * sample's positives and no more of its negatives. */
#ifndef ENTAIL_LEARN_SMALLEST_THRESHOLDS_H
#define ENTAIL_LEARN_SMALLEST_THRESHOLDS_H

#include "learn/smallest/pool.h"

/* The numbers of those forms, and of all that are no thresholds. */
const Indexes *thresholds_needed(Arena *arena, const Language *language, const Sample *sample);

#endif
