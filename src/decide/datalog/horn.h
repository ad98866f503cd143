/* Horn theories over many stored facts. Such a theory has a model exactly if its least model
 * breaks no constraint, and the join evaluator finds that out on indexes that are kept with the
 * theory, so that the facts never become clauses. */
#ifndef ENTAIL_DECIDE_DATALOG_HORN_H
#define ENTAIL_DECIDE_DATALOG_HORN_H

#include "decide/premises/premises.h"
#include "logic/proof.h"

typedef struct Horn Horn;

/* The rules are those clauses of the theory and the question that are safe, function-free Horn
 * clauses, with no equality but x ≠ y as a condition. NULL unless the theory has many facts, and
 * few other clauses. */
Horn *horn_new(Arena *arena, const Theory *theory, const Question *question);

/* The same for a problem that comes from no theory, however few its facts. */
Horn *horn_of_problem(Arena *arena, Bank *bank, const Problem *problem);

/* Whether those others cannot matter. If they can, only a refutation counts. */
bool horn_is_exact(const Horn *horn);

/* Of the theory's own rules and facts, or unknown if it is not of this kind. It is kept with the
 * theory. */
Status horn_consistency(const Theory *theory);

/* If unsatisfiable, `proof` receives a checked refutation, which lives in the Horn's arena. Unknown
 * if a comparison met something that is no number, or names had to differ that may not. */
Status horn_solve(Horn *horn, const Proof **proof);

/* Every atom of the predicate that follows, in `*bank`. False if that is not known. */
bool horn_consequences(Horn *horn, Symbol predicate, Terms *atoms, const Bank **bank);

#endif
