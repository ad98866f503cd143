/* Prolog's arithmetic functions that the .kb language lacks, said with those that it has. */
#ifndef ENTAIL_READ_PROLOG_ARITHMETIC_H
#define ENTAIL_READ_PROLOG_ARITHMETIC_H

#include "logic/formula.h"
#include "read/prolog/syntax.h"

typedef struct {
    Arena *arena;
    Bank *bank;
    const Term *left, *right; /* The same, for a function of one argument. */
    const Term *result;       /* A variable. */
} Application;

/* A condition that gives the result its value once the arguments have theirs. */
typedef const Formula *Definition(const Application *application);

/* NULL if the term applies no such function. */
Definition *prolog_definition(const PrologTerm *term);

#endif
