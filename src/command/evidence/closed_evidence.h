/* Evidence from least models as part of a report. */
#ifndef ENTAIL_COMMAND_EVIDENCE_CLOSED_EVIDENCE_H
#define ENTAIL_COMMAND_EVIDENCE_CLOSED_EVIDENCE_H

#include "decide/datalog/derivation.h"
#include "report/report.h"

/* Adds "proof" to `data` as describe_proof does, and for an absence "failed_rules". */
void describe_closed_proof(Report *report, json_t *data, const ClosedProof *proof);

/* The proof's last step in a line: what derives the atom, or where each rule fails. */
const char *closed_proof_summary(Arena *arena, const ClosedProof *proof);

#endif
