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

/* Those options, settled. False after an error. */
bool learning_rule_options(const Learning *learning, RuleOptions *options);

/* The task under them, with its notes passed on to the user. NULL after an error. */
RuleTask *learning_rule_task(const Learning *learning);

/* As learning_unknown, for a greedy search that ended with so many rules. The advice is to allow
 * more, and then `otherwise`. */
Exit report_no_rule(const Learning *learning, Limit limit, size_t rules, const char *what,
                    const char *otherwise);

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
