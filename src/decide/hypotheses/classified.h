/* The theory together with examples' classifications. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_CLASSIFIED_H
#define ENTAIL_DECIDE_HYPOTHESES_CLASSIFIED_H

#include "decide/evidence.h"
#include "kb/theory.h"

/* With `besides` too, unless that is NULL. Many examples must be all of a goal up to some one. Of
 * the evidence only a proof is kept. */
Solution satisfy_classified(Arena *arena, const Theory *theory, const Premise *besides,
                            const Indexes *examples, Effort effort);

#endif
