/* A proof as a student hands it in. */
#ifndef ENTAIL_COMMAND_DEDUCTION_AS_ANSWER_H
#define ENTAIL_COMMAND_DEDUCTION_AS_ANSWER_H

#include "command/command.h"
#include "decide/entail.h"

/* Puts the answer to the task `name` in the place of the report's blocks. The query must be
 * entailed. */
Exit describe_as_answer(Call *call, const char *name, const Query *query,
                        const Entailment *entailment);

#endif
