/* Clauses as the facts, rules and constraints of a least model. */
#ifndef ENTAIL_DECIDE_DATALOG_HORN_RULES_H
#define ENTAIL_DECIDE_DATALOG_HORN_RULES_H

#include "eval/least/least.h"
#include "logic/clausify/clausify.h"

typedef struct {
    const ClauseSet *clauses;
    ProgramRules rules, constraints; /* They have the variables of their clauses. */
    VEC(GivenFacts) given;           /* With the stored facts of their predicates. */
    RuleBook book;
    Map of_rule, of_unit; /* To the clause: from each rule, and each ground literal by its key. */
} HornRules;

/* Takes the clauses that are safe and function-free, and have one open atom at most to conclude.
 * Those of a question give only rules, since `given` replaces what else is told. */
const HornRules *horn_rules(Arena *arena, Bank *bank, const Theory *theory, const Problem *problem,
                            bool of_question);

#endif
