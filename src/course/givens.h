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

typedef VEC(const Given *) GivenList;

/* Those of one goal, over those that all goals share. */
typedef struct Givens {
    const struct Givens *shared; /* Or NULL. */
    const Theory *theory;
    uint32_t premises; /* How many there are, the shared ones included. */
    VEC(Given) list;
    HashTable by_shape;
    Map names;     /* The symbols of the exercise and the goal. */
    Map variables; /* What the clauses call theirs, by hash. */
    Clauses goal;  /* Not negated. */
    bool equality;
} Givens;

/* From the background and the descriptions; and over those, from the declarations, which depend on
 * what the goal names, and the negated goal. New symbols go into the theory's bank. */
const Givens *givens_of_background(Arena *arena, const Theory *theory);
const Givens *givens_with_goal(Arena *arena, const Givens *background, const Formula *goal);

/* Whether the term starts with a name that the exercise does not have. */
bool givens_is_new(const Givens *givens, const Bank *bank, const Term *term);

/* Whether one of the clauses has a variable of that name. */
bool givens_has_variable(const Givens *givens, const char *name);

/* Appends one term for each such name in the clause. */
void givens_new_names(Arena *arena, const Givens *givens, const Bank *bank, const Clause *clause,
                      Terms *found);

/* Appends the clauses that may be this one but for the order of literals, variables, and new names
 * with their arguments; with NULL, all. */
void givens_like(Arena *arena, const Givens *givens, const Bank *bank, const Clause *clause,
                 GivenList *found);

/* Whether the line needs no premise: an axiom of equality, that two unique names differ, or a true
 * comparison of numbers. */
bool givens_has_axiom(const Givens *givens, Bank *bank, const Clause *line);

#endif
