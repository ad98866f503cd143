/* How a hypothesis stands to the knowledge. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_ROLE_H
#define ENTAIL_DECIDE_HYPOTHESES_ROLE_H

#include "decide/judgement.h"

typedef enum { ROLE_EXPLANATION_BASED, ROLE_RELEVANCE_BASED, ROLE_INDUCTIVE, ROLE_UNKNOWN } Role;

/* Whether the background entails the hypothesis, or does so with the examples, or neither. */
Role check_role(const HypothesisCheck *check, const Hypothesis *hypothesis, uint64_t steps);
const char *role_name(Role role);

#endif
