/* Writes out the derivations of a search's clauses as steps of a proof, in the caller's terms. */
#ifndef ENTAIL_PROVER_EXTRACT_H
#define ENTAIL_PROVER_EXTRACT_H

#include "prover/search.h"

/* Start it with its first five fields. */
typedef struct {
    Arena *arena;   /* For the steps. */
    Arena *scratch; /* For the maps. */
    Search *search;
    Bank *bank; /* The proof's. */
    Proof *proof;
    Map exported;
    Map steps;                      /* Clause number to the step that shows it. */
    Map copied_steps, copied_terms; /* From the proofs of lemmas. */
} Extractor;

const Term *extract_term(Extractor *extractor, const Term *term);

/* The step that shows the clause. Those that it rests on are added first, unless they are there. */
uint32_t extract_clause(Extractor *extractor, Derived *clause);

/* The same for a step of the lemmas' proofs. In lemma_proofs.c. */
uint32_t lemmas_step(Extractor *extractor, uint32_t step);

#endif
