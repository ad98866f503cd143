/* Horn theories over many facts. Such a theory has a model exactly if its least model breaks no
 * constraint. The join evaluator looks for a broken one on indexes that are kept with the theory,
 * so that the facts never become clauses. */
#ifndef ENTAIL_DECIDE_DATALOG_HORN_H
#define ENTAIL_DECIDE_DATALOG_HORN_H

#include "decide/evidence.h"
#include "decide/premises/premises.h"

/* False where the theory is small, or too little of it is Horn. This makes what is kept with the
 * theory. */
bool datalog_applies(const Theory *theory, const Question *question);

/* Unknown unless that holds. Other limits than the effort unwind. */
Solution datalog_satisfy(Arena *arena, const Theory *theory, const Question *question,
                         Effort effort);

/* Every atom of the predicate that follows, in `*bank`. False unless the checker confirms both that
 * they do and that there are no others. */
bool datalog_answers(Arena *arena, const Theory *theory, const Question *question, Symbol answer,
                     Terms *atoms, const Bank **bank);

/* A checked refutation from the Horn clauses of a problem that comes from no theory, or NULL. */
const Proof *datalog_refute(Arena *arena, Bank *bank, const Problem *problem);

#endif
