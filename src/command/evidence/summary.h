/* Long proofs in a few lines. */
#ifndef ENTAIL_COMMAND_EVIDENCE_SUMMARY_H
#define ENTAIL_COMMAND_EVIDENCE_SUMMARY_H

#include "report/report.h"

/* Puts a summary in the place of each derivation that is too long to read: what it starts from, and
 * the single literals that it ends with. The data keeps every step. */
void summarise_long_proofs(Report *report);

#endif
