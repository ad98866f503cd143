/* Why a ground literal is true in a least model. */
#ifndef ENTAIL_DECIDE_DATALOG_DERIVATION_H
#define ENTAIL_DECIDE_DATALOG_DERIVATION_H

#include "decide/checker/derivation_check.h"
#include "decide/closed_world.h"

/* Where a rule stops short of an atom. With the head's variables set, the literals of `reached`
 * hold together for some values of the others, but never with `failed`. */
typedef struct {
    const ProgramRule *rule;
    Literals reached;
    Literal failed; /* Its atom is NULL if the rule's head does not match. */
} Blockage;

typedef struct {
    const Theory *theory;
    LeastOptions program;
    ClosedSteps steps;       /* The last one is what was to be shown. */
    VEC(Blockage) blockages; /* If that is an absence: one for each rule of its predicate. */
    Map parts; /* From each introduced predicate that it may show to a rule with its meaning. */
} ClosedProof;

/* Proves literals of one program, whose given facts list the objects. The models are made when
 * first needed and serve later proofs; after a limit has unwound a proof, they must be dropped. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    LeastOptions program;
    LeastModel *models[2]; /* Without reasons, and with them. */
} ClosedProver;

/* All that the last step rests on, and then that step, which for a constraint has no atom. `model`
 * must keep reasons. If the derivation is `open`, an atom that a closed rule gives counts as a
 * fact. */
ClosedSteps derivation_of(Arena *arena, Bank *bank, LeastModel *model, ClosedStep last, bool open);

/* The literal must be true. The proof has not been checked. */
const ClosedProof *closed_prove(Arena *arena, ClosedProver *prover, Literal literal);

/* With introduced predicates written out. `names` is as for print_literal. */
const char *closed_literal_text(Arena *arena, const ClosedProof *proof, Literal literal,
                                const char *const *names);

/* Where the step's fact or rule was told; zeroed for other steps. */
Premise closed_step_source(Arena *arena, const ClosedProof *proof, const ClosedStep *step);

/* Whether a step applies a rule of this role. */
bool closed_proof_uses(const ClosedProof *proof, PremiseRole role);

/* The rules as the evaluator is to have them: without the last, where the checker is under test. */
const ProgramRules *datalog_spoil(Arena *arena, const ProgramRules *rules);

bool closed_is_object(const ClosedProof *proof, const Term *atom);

#endif
