/* Trials of a theory's own hypotheses. */
#ifndef ENTAIL_SUPPORT_CHECKS_H
#define ENTAIL_SUPPORT_CHECKS_H

#include "decide/hypotheses/check.h"
#include "support/fixture.h"

/* All are pending, and up to 100 failures are kept. */
HypothesisCheck trial_of(Fixture *fixture, const Theory *theory);

/* "eliminated@1 0:? 1:FP": the standing, where it falls, and each failure. "…" is unknown. */
const char *judgement_text(Arena *arena, const Judgement *judgement);

#endif
