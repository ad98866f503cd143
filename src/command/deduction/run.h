/* Answering `ask` statements. */
#ifndef ENTAIL_COMMAND_DEDUCTION_RUN_H
#define ENTAIL_COMMAND_DEDUCTION_RUN_H

#include "command/command.h"

/* As `run`, for queries that are not in the knowledge base and are asked of all of it. That leaves
 * it unchanged, and so keeps what earlier questions have made of it. */
Exit run_queries(Call *call, const Statement *const *queries, size_t count);

#endif
