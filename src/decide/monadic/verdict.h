/* One hypothesis against the classifications, on bitsets. */
#ifndef ENTAIL_DECIDE_MONADIC_VERDICT_H
#define ENTAIL_DECIDE_MONADIC_VERDICT_H

#include "decide/monadic/classifications.h"
#include "logic/problem.h"

/* What is asked about one hypothesis. */
typedef struct {
    Judgement *judgement;
    Wire alone;
    Wire *with_goals; /* For each goal: with it false, and with it true. */
    Wire *with_joint;
} Questions;

/* Grows the form, so it is for one thread. */
Questions verdict_prepare(Arena *scratch, const Classifications *all, Wire hypothesis);

/* Fills the questions' judgement, with its failures in `arena`, or leaves it pending if it is in
 * doubt whether the hypothesis can be true at all. Several threads may call it. */
void verdict_reach(Arena *arena, Arena *scratch, const Classifications *all,
                   const Questions *questions);

/* Whether the classifications can be true without a hypothesis. If not, `*ruled_out` is the first
 * that cannot, with those before it. */
Status verdict_on_examples(Arena *scratch, const Classifications *all, size_t *ruled_out);

#endif
