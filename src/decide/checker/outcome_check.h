/* Confirms what is claimed of a theory whose sentences are about one object at a time, but for
 * determinations of the goal. Each function gives CHECKED_PENDING for what it does not confirm, and
 * takes the other component to have a model. */
#ifndef ENTAIL_DECIDE_CHECKER_OUTCOME_CHECK_H
#define ENTAIL_DECIDE_CHECKER_OUTCOME_CHECK_H

#include "decide/checker/objects.h"
#include "decide/checker/sample.h"
#include "decide/judgement.h"

/* A judgement, and the outcomes that it counted for the examples of the sample. */
typedef struct {
    Judgement judgement;
    uint64_t seed;
    uint8_t sampled[SAMPLE_SIZE];
} Proposal;

/* `sharers` is the number of hypotheses that share the allowance. */
Checked confirm_judgement(const HypothesisCheck *check, const Objects *told,
                          const Proposal *proposal, size_t sharers);

/* That the classifications which count hold together with the theory. */
Checked confirm_classifications(const HypothesisCheck *check, const Objects *told);

/* That the theory has a model, whichever names are one object and whatever a quotient by zero is.
 */
Checked confirm_independent(Arena *arena, const Objects *told);

/* For a sentence made of laws: that a further object can break it in some model, or else that the
 * theory's laws entail it. */
Checked confirm_breaking(Arena *arena, const Objects *told, const Formula *sentence, bool possible);

#endif
