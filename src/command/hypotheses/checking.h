/* What the commands that judge hypotheses have in common. */
#ifndef ENTAIL_COMMAND_HYPOTHESES_CHECKING_H
#define ENTAIL_COMMAND_HYPOTHESES_CHECKING_H

#include "command/command.h"
#include "decide/hypotheses/check.h"

/* The predicate that --goal picks among the examples', or SYMBOL_NONE for all. False after an
 * error; a theory without examples is one. */
bool call_goal(Call *call, Symbol *goal);

/* Gives the verdict `inconsistent`, with the statements that clash. */
Exit describe_clash(Call *call, const Core *core);

/* For every command that works from examples: EXIT_YES, unless `check` finds that they contradict
 * the rest whatever the hypothesis. That has then been described. */
Exit call_check_consistency(Call *call, const Theory *theory, Symbol goal);

/* Judges the hypothesis that --hypothesis names, or else all. Returns EXIT_YES if there are
 * judgements to show; otherwise the command's result has been described. */
Exit call_check(Call *call, size_t failures_kept, HypothesisCheck *check);

/* Yes if a hypothesis is `wanted`, no if none can be, else unknown. */
Exit check_exit(const HypothesisCheck *check, bool (*wanted)(const Judgement *judgement));

/* The example's atom, with a row under its label. */
const char *example_name(Arena *arena, const Theory *theory, size_t example);

/* Adds the six counts under `key`. */
void describe_counts(json_t *parent, const char *key, const Judgement *judgement);

#endif
