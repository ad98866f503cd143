/* A derivation in a least model, as a resolution proof. */
#ifndef ENTAIL_DECIDE_DATALOG_HORN_PROOF_H
#define ENTAIL_DECIDE_DATALOG_HORN_PROOF_H

#include "decide/datalog/apart.h"
#include "eval/least/least.h"
#include "logic/proof.h"

typedef struct {
    const Theory *theory; /* Has the facts. */
    Bank *bank;
    const ClauseSet *clauses;
    /* From each rule, and each fact that is not stored, to its clause. A rule has the clause's
     * variables, and its atoms but for the names of their predicates. */
    const Map *clause_of;
    const Apart *apart;
    LeastModel *model; /* With reasons. */
    Reason breach;     /* An instance, with a true body, of a clause with no positive literal. */
} HornDerivation;

/* The proof's problem is that of the clauses, with the facts that it needs. NULL if it rests
 * on a difference between two names that is not told. */
const Proof *horn_proof(Arena *arena, Arena *scratch, HornDerivation derivation);

#endif
