/* Clauses sorted into the facts, rules and constraints that horn.c evaluates. */
#ifndef ENTAIL_DECIDE_DATALOG_HORN_RULES_H
#define ENTAIL_DECIDE_DATALOG_HORN_RULES_H

#include "decide/datalog/apart.h"
#include "decide/datalog/horn.h"
#include "eval/least/least.h"

struct Horn {
    Arena *arena;
    const Theory *theory;
    Bank *bank;
    const ClauseSet *clauses; /* Everything but the stored facts. */
    ProgramRules rules;
    Map clause_of; /* From each rule, and each atom of `given`. */
    /* The facts that are sentences, of predicates with no stored ones. */
    VEC(GivenFacts) given;
    Map relation_of;
    Apart apart;
    bool exact;
    bool compares_names; /* A rule has x ≠ y, which the evaluator takes to hold of any two names. */
    size_t told;         /* The first so many rules are the theory's, the rest the question's. */
    const Term *absurd; /* The head of each constraint. */
    Map novelties;      /* From a predicate P to the one for what the question adds to P. */
};

/* Adds a rule that stands for the clause numbered `input`. */
void horn_keep_rule(Horn *horn, ProgramRule rule, uint32_t input);

#endif
