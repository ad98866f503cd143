/* Horn theories over many stored facts. Such a theory has a model exactly if its least model
 * breaks no constraint, and the join evaluator finds that out on indexes that are kept with the
 * theory, so that the facts never become clauses. */
#ifndef ENTAIL_DECIDE_PREMISES_HORN_H
#define ENTAIL_DECIDE_PREMISES_HORN_H

#include "decide/premises/premises.h"
#include "logic/proof.h"

typedef struct Horn Horn;

/* NULL unless the theory has many facts, and its sentences and the question's give safe,
 * function-free Horn clauses without equality. */
Horn *horn_new(Arena *arena, const Theory *theory, const Question *question);

/* Of the theory alone, or unknown if it is not of this kind. It is kept with the theory. */
Status horn_consistency(const Theory *theory);

/* If unsatisfiable, `proof` receives a checked refutation, which lives in the Horn's arena. Unknown
 * if a comparison met something that is no number. */
Status horn_solve(Horn *horn, const Proof **proof);

/* Every atom of the predicate that follows, in `*bank`. False if that is not known. */
bool horn_consequences(Horn *horn, Symbol predicate, Terms *atoms, const Bank **bank);

#endif
