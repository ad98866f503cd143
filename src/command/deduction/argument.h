/* The answer to a query that may have premises of its own. */
#ifndef ENTAIL_COMMAND_DEDUCTION_ARGUMENT_H
#define ENTAIL_COMMAND_DEDUCTION_ARGUMENT_H

#include "command/command.h"
#include "decide/entail.h"

typedef struct {
    const Theory *theory; /* With the premises; NULL if nothing was tried. */
    const Query *query;   /* The one that the entailment is about. */
    Entailment entailment;
} Answered;

/* Premises that contradict each other make an argument valid, so then it is the whole conditional
 * that is answered. */
Answered answer_query(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                      const Query *query);

/* Adds the premises to the knowledge base, for this command, and returns the conclusion. */
const Query *suppose_premises(Call *call, const Query *query);

/* Says, after the verdict on `answered`, what `asked` supposed. */
void describe_premises(Call *call, json_t *data, const Query *asked, const Query *answered);

#endif
