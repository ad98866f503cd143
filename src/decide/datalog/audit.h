/* The evaluator takes x ≠ y to hold of any two names. What it derives follows only if those that
 * it compared are told apart. */
#ifndef ENTAIL_DECIDE_DATALOG_AUDIT_H
#define ENTAIL_DECIDE_DATALOG_AUDIT_H

#include "decide/datalog/apart.h"
#include "eval/least/least.h"

typedef struct {
    const ProgramRules *rules;
    const Apart *apart;
    LeastModel *model;
    Symbol heads[2]; /* Only the rules on which these depend are looked at. */
} Audit;

/* False too if `steps` did not suffice, and the model must then not be used again. */
bool audit_passes(Arena *arena, Audit audit, uint64_t steps);

#endif
