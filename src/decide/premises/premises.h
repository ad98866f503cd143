/* A theory as the sentences that the prover and the model finders take. */
#ifndef ENTAIL_DECIDE_PREMISES_PREMISES_H
#define ENTAIL_DECIDE_PREMISES_PREMISES_H

#include "kb/theory.h"
#include "logic/problem.h"

typedef struct {
    const Statement *statement;
    size_t index;
} StoredFact;

/* A part of what may be too much to hand over whole. */
typedef struct {
    Indexes examples; /* Whose descriptions go; each once. */
    VEC(StoredFact) facts;
    /* Only these sentences go, and of long declarations what concerns the names in play. Otherwise
     * all do. Such a part is good for a refutation only. */
    bool sparing;
    Statements sentences;
} Selection;

typedef struct {
    Premises further;           /* Besides the theory's: a hypothesis, a negated goal. */
    Terms atoms;                /* Ground atoms that will be asked about, either way. */
    const Selection *selection; /* NULL for everything. */
    /* Say all that the declarations mean, for a problem that is printed or added to later.
     * Otherwise only as much is said as can matter to the above. */
    bool in_full;
    bool all_facts;   /* Those too that cannot matter to the above. */
    bool for_answers; /* Any name may be one, so no name stands for others. */
    bool room;        /* The model must allow further objects and all numbers. */
} Question;

/* Background, declarations and descriptions, never classifications; then `further`. New terms go
 * into the theory's bank. */
Problem premises_gather(Arena *arena, const Theory *theory, const Question *question);

typedef struct {
    size_t told;   /* Sentences, and the names that declarations list. */
    size_t stored; /* Examples, and stored facts of open predicates. */
    size_t facts;  /* The stored facts of all predicates. */
} TheorySize;

TheorySize premises_size(const Theory *theory);

/* Whether an engine can take all the facts at once, in the order in which they were told. */
bool premises_have_few_facts(const Theory *theory);

/* Whether the premises can force two different terms to be one object. */
bool premises_have_equality(const Premises *premises);

Premise premise_of_hypothesis(const Hypothesis *hypothesis);
Premise premise_of_classification(Arena *arena, const Theory *theory, size_t example);
Premise premise_of_denial(Arena *arena, const Formula *goal);

#endif
