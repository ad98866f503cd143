/* A proof laid out for reading: input clauses first, bare instances folded into the steps that use
 * them, and variables under the names that the user gave them. */
#ifndef ENTAIL_COMMAND_EVIDENCE_PROOF_LINES_H
#define ENTAIL_COMMAND_EVIDENCE_PROOF_LINES_H

#include "logic/proof.h"

typedef struct {
    const char *variable, *value;
} Bound;

typedef struct {
    const Step *step;
    const Clause *clause; /* The step's, with a name for each variable. */
    Indexes parents;      /* Line numbers, from 1. */
    VEC(Bound) unifier;
} ProofLine;

typedef struct {
    VEC(ProofLine) lines;
    /* Where two parents have a variable of one name, the later is x_3 for the x of line 3. This is
     * the first such name in a unifier, or NULL. */
    const char *marked;
} ProofLines;

/* `bank` is a fork of the proof's. */
ProofLines proof_lines(Arena *arena, Bank *bank, const Proof *proof);

/* As in "equality_resolution". */
const char *rule_name(Rule rule);

#endif
