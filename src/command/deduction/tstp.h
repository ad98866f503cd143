/* Evidence for a TPTP problem, in the forms that other tools read. */
#ifndef ENTAIL_COMMAND_DEDUCTION_TSTP_H
#define ENTAIL_COMMAND_DEDUCTION_TSTP_H

#include "logic/model/model.h"
#include "logic/proof.h"
#include "read/problem.h"

/* The problem's premises are the file's other formulas, then the negation of its conjectures if
 * it has any, and then what keeps its distinct objects apart. */
Problem tstp_problem(Arena *arena, Bank *bank, const ProblemFile *file);

/* Whether the premise is that negation. */
bool tstp_denies_conjecture(const Premise *premise);

/* Each formula of the derivation is a leaf, or follows from its parents. */
void tstp_derivation(Text *text, const ProblemFile *file, const Proof *proof);

/* The model must have no gaps. */
void tstp_model(Text *text, const ProblemFile *file, const Model *model);

#endif
