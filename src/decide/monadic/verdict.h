/* One hypothesis against the classifications, on bitsets. */
#ifndef ENTAIL_DECIDE_MONADIC_VERDICT_H
#define ENTAIL_DECIDE_MONADIC_VERDICT_H

#include "decide/checker/outcome_check.h"
#include "decide/monadic/classifications.h"

/* What is asked about one hypothesis. */
typedef struct {
    Wire alone;
    Wire *with_goals; /* For each goal: with it false, and with it true. */
    Wire *with_joint;
} Questions;

/* Grows the form, so it is for one thread. */
Questions verdict_prepare(Arena *scratch, const Classifications *all, Wire hypothesis);

/* A judgement without its hypothesis, and with its failures in `arena`. It is pending if it is in
 * doubt whether the hypothesis can be true at all. Several threads may call it. */
Proposal verdict_reach(Arena *arena, Arena *scratch, const Classifications *all,
                       const Questions *questions);

/* Both steps, for a sentence that is made of laws. The failures are in the check's arena. */
Proposal verdict_propose(Arena *scratch, const HypothesisCheck *check, const Formula *sentence);

/* Whether the classifications can be true without a hypothesis. If not, `clash` receives those of
 * an object that cannot be as they say. */
Status verdict_on_examples(const Classifications *all, Indexes *clash);

#endif
