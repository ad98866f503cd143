/* Truth tables as parts of a report. */
#ifndef ENTAIL_COMMAND_EVIDENCE_TRUTH_TABLE_H
#define ENTAIL_COMMAND_EVIDENCE_TRUTH_TABLE_H

#include "command/command.h"
#include "decide/counting.h"

/* Adds "symbols", "count" (the rows where the knowledge base and the sentence hold),
 * "knowledge_count", and "table" if it is small enough to list. `status` is what other means found
 * of the two together, and a count that differs is a fault. Returns whether it listed the table. */
bool describe_truth_table(Call *call, const Valuations *valuations, const Formula *sentence,
                          Status status);

/* `ask --method table`. */
Exit ask_by_table(Call *call, const Query *query, const Hypothesis *assumed);

#endif
