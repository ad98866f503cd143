/* From `body ⇒ head`, where the body is any formula, to safe rules whose bodies are lists of
 * literals. A disjunction gives several rules, and a ∀ or a negated ∃ gives a guarded predicate. */
#ifndef ENTAIL_KB_RULE_BODY_H
#define ENTAIL_KB_RULE_BODY_H

#include "base/text.h"
#include "kb/program.h"

typedef struct {
    Arena *arena;
    Bank *bank;
    ProgramRules *rules; /* Receives them. */
    const Premise *source;
    bool classical;
    /* If set, a unary predicate that gives values to the variables that nothing else binds. */
    const Symbol *domain;
    Strings names; /* Of the variables. */
    /* Why the last call failed, and a likely fix or NULL. */
    const char *cause, *fix;
} RuleMaker;

/* The sentence with a different variable for each quantifier, numbered from 0 in the order of
 * the quantifiers. Sets `names`. What rule_add is given must be parts of the result. */
const Formula *rule_rectify(RuleMaker *maker, const Formula *sentence);

/* False if the rule is not safe or not function-free. */
bool rule_add(RuleMaker *maker, const Term *head, const Formula *body, bool guarded);

/* In the order in which they first occur. */
Terms rule_free_variables(RuleMaker *maker, const Formula *formula);

/* A new predicate applied to `arguments`. No user can write its name. */
const Term *rule_new_head(Bank *bank, const Terms *arguments);

#endif
