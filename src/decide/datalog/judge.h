/* Judging hypotheses by their least models: where the goal is closed, and where an open goal that
 * the background does not mention is defined over closed predicates. */
#ifndef ENTAIL_DECIDE_DATALOG_JUDGE_H
#define ENTAIL_DECIDE_DATALOG_JUDGE_H

#include "decide/judgement.h"
#include "kb/rules.h"

/* Judges the pending hypotheses of those kinds, on all cores, and leaves the others. Returns as
 * monadic_judge does. */
Status datalog_judge(const HypothesisCheck *check, Indexes *clash);

/* The hypothesis's rules if it is of one of those kinds, else NULL. */
const RuleSet *closed_rules_for(Arena *arena, const Theory *theory, const Hypothesis *hypothesis);

#endif
