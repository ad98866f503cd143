/* Whether a query follows, and why. */
#ifndef ENTAIL_DECIDE_VERDICT_H
#define ENTAIL_DECIDE_VERDICT_H

#include "decide/bindings.h"
#include "decide/core.h"
#include "decide/datalog/query.h"
#include "decide/evidence.h"

typedef enum {
    VERDICT_ENTAILED,
    VERDICT_REFUTED,
    VERDICT_UNDETERMINED,
    VERDICT_NOT_ENTAILED,
    VERDICT_INCONSISTENT,
    VERDICT_UNKNOWN,
} Verdict;

typedef struct {
    Verdict verdict;
    const Proof *proof;         /* If entailed or refuted. */
    bool premises_satisfiable;  /* Shown to be; otherwise that stayed open. */
    const Model *holds, *fails; /* Either may be NULL, where a saturation is the evidence. */
    Core core;                  /* If inconsistent. */
    Answers answers;            /* If entailed, and the query asks for values. */
    Limit limit;                /* If unknown or not entailed. */
    Evidence evidence;
    ClosedAnswer closed; /* The evidence, where the least model gave the verdict. */
} Entailment;

#endif
