/* Does it follow? */
#ifndef ENTAIL_DECIDE_ENTAIL_H
#define ENTAIL_DECIDE_ENTAIL_H

#include "decide/answers.h"
#include "decide/core.h"
#include "decide/datalog/query.h"
#include "decide/satisfy.h"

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

/* From background and descriptions, and `assumed` unless it is NULL. */
Entailment entail_query(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                        const Query *query);

/* For the query at this place among the statements: its verdict from those before it, if a short
 * proof gives it and the whole theory is consistent. Otherwise unknown. This spares the queries of
 * one file a theory each. */
Entailment entail_earlier_query(Arena *arena, const Theory *theory, size_t place);

const char *verdict_name(Verdict verdict);

#endif
