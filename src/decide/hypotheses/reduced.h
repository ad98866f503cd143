/* What the provers must be asked in order to judge one hypothesis. It may be far less than one
 * question for each example, about far less than the whole theory. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_REDUCED_H
#define ENTAIL_DECIDE_HYPOTHESES_REDUCED_H

#include "decide/premises/premises.h"

/* In place of a question's number, for an example that needs none. */
enum { ASKED_FALSE = INT32_MAX - 2, ASKED_TRUE, ASKED_FREE };

typedef struct {
    const Theory *theory;
    Question question; /* Without atoms. */
    /* Classifications. Each stands for examples that must have its outcome, and they ascend by the
     * first of those. */
    Literals asked;
    /* For each example that counts: its place in `asked`, or what its atom is known to be. NULL if
     * each is asked for itself. */
    const uint32_t *places;
} ReducedCheck;

#endif
