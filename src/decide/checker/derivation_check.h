/* Why a ground literal is true in a least model, and the check of that. */
#ifndef ENTAIL_DECIDE_CHECKER_DERIVATION_CHECK_H
#define ENTAIL_DECIDE_CHECKER_DERIVATION_CHECK_H

#include "decide/checker/tabling.h"

typedef enum {
    GROUNDS_FACT,
    GROUNDS_RULE,      /* Its parents are the body of `rule` at `values`, in order. */
    GROUNDS_ABSENT,    /* The atom is not in the least model. */
    GROUNDS_EVALUATED, /* An equality or comparison. */
    GROUNDS_OBJECT,    /* The atom only says that its argument is an object. */
} Grounds;

typedef struct {
    Grounds grounds;
    Literal literal;
    const ProgramRule *rule;
    const Term *const *values;
    Indexes parents; /* Earlier steps, from 0. */
} ClosedStep;

typedef VEC(ClosedStep) ClosedSteps;

/* Replays each use of a rule by substitution, and puts the other steps to `tabling`, which is for
 * `bank`. */
bool derivation_follows(Arena *scratch, Bank *bank, Tabling *tabling, const ClosedSteps *steps);

#endif
