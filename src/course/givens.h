/* The clauses that a written proof may start from. */
#ifndef ENTAIL_COURSE_GIVENS_H
#define ENTAIL_COURSE_GIVENS_H

#include "kb/theory.h"
#include "logic/clause.h"

/* Each Skolem function has just the arguments that it needs. */
typedef struct {
    const Clause *clause; /* Tidy. */
    uint32_t premise;
    bool compact; /* The prover's clause, which may abbreviate; otherwise the textbook's. */
} Given;

typedef struct {
    VEC(Given) list;
    HashTable by_shape;
    Map names;     /* The symbols of the exercise and the goal. */
    Map variables; /* What the clauses call theirs, by hash. */
    Clauses goal;  /* Not negated. */
    bool equality, unique_names;
} Givens;

/* From the background, the declarations, the descriptions and the negated goal. New symbols go
 * into the theory's bank. */
const Givens *givens_new(Arena *arena, const Theory *theory, const Formula *goal);

/* Whether the term starts with a name that the exercise does not have. */
bool givens_is_new(const Givens *givens, const Bank *bank, const Term *term);

/* Whether the term is such a constant, and one of the clauses has a variable of that name. */
bool givens_calls_variable(const Givens *givens, const Bank *bank, const Term *term);

/* Appends one term for each such name in the clause. */
void givens_new_names(Arena *arena, const Givens *givens, const Bank *bank, const Clause *clause,
                      Terms *found);

/* The key of `by_shape`. It ignores the order of literals, variables, and new names with their
 * arguments. */
uint64_t givens_shape(const Givens *givens, const Bank *bank, const Clause *clause);

/* Whether the line needs no premise: an axiom of equality, that two unique names differ, or a true
 * comparison of numbers. */
bool givens_has_axiom(const Givens *givens, Bank *bank, const Clause *line);

#endif
