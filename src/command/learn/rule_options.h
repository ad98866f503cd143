/* What the commands that learn rules share. */
#ifndef ENTAIL_COMMAND_LEARN_RULE_OPTIONS_H
#define ENTAIL_COMMAND_LEARN_RULE_OPTIONS_H

#include "command/learn/learned.h"
#include "learn/relational/clash.h"

#define INVENTION_HELP "Let the program define predicates of its own"

/* For a command's table of options, with what it says of --invent. */
// clang-format off
#define RULE_OPTIONS(invention_help)                                                               \
    {"noisy", OPTION_FLAG, NULL, "Allow errors, each at the cost of one literal"},                 \
    {"recursion", OPTION_FLAG, NULL, "Let the goal call itself"},                                  \
    {"invent", OPTION_FLAG, NULL, invention_help},                                                 \
    {"max-vars", OPTION_COUNT, "N", "Allow this many variables in a rule (6)"},                    \
    {"max-body", OPTION_COUNT, "N", "Allow this many literals in a body (10)"},                    \
    {"max-clauses", OPTION_COUNT, "N", "Allow this many rules in the program (any)"}
// clang-format on

/* The task under those options, with its notes passed on to the user. NULL after an error. */
RuleTask *learning_rule_task(const Learning *learning);

/* "--max-clauses" if the program has as many rules as that allows; else the other limits. */
const char *limits_to_raise(const Call *call, size_t rules);

/* Adds `reason`, with its `cause` and the examples that have these numbers, and returns it. */
json_t *describe_reason(const Learning *learning, const char *cause, const size_t *examples,
                        size_t count);

/* These add the `reason` why there is no program, and return it in words. */
const char *describe_derived(const Learning *learning, size_t negative);
/* The reason holds of rules made of these predicates, and with `negation` of their negations. */
const char *describe_contrary(const Learning *learning, size_t positive, size_t negative,
                              const Symbols *predicates, bool negation);

/* Gives the verdict that there is none. */
Exit report_no_program(const Learning *learning, const char *why);

#endif
