/* Uses of definite clauses, written as resolution proofs. */
#ifndef ENTAIL_DECIDE_DATALOG_PROOF_WRITER_H
#define ENTAIL_DECIDE_DATALOG_PROOF_WRITER_H

#include "logic/proof.h"

typedef struct {
    Arena *arena;
    Bank *bank;
    bool computes; /* An arithmetic operator may occur. */
    Proof *proof;
    Map of_input, of_test; /* To one more than the step. */
    VEC(Parent) parents;
    Literals literals;
    Map seen;
} ProofWriter;

ProofWriter writer_new(Arena *arena, Bank *bank, const ClauseSet *inputs, bool computes);

/* Makes a premise of a literal, and returns the index of its clause. `problem` is that of `inputs`.
 */
uint32_t inputs_add_unit(Arena *arena, Problem *problem, ClauseSet *inputs, Literal literal,
                         Premise source);

/* The step for an input clause, and for t = t or a difference of unique names. */
uint32_t writer_input(ProofWriter *writer, uint32_t input);
uint32_t writer_test(ProofWriter *writer, Literal literal);

/* One use of a clause. Each of its conditions that it needs is met by a unit clause, and the end
 * returns the step of the conclusion, which is NULL for a contradiction. */
void writer_begin(ProofWriter *writer, uint32_t input, const Term *const *values);
bool writer_needs(ProofWriter *writer, Literal condition);
void writer_meet(ProofWriter *writer, Parent unit);
uint32_t writer_end(ProofWriter *writer, const Literal *conclusion);

#endif
