/* A hypothesis as a program that Prolog runs beside the background's files. */
#ifndef ENTAIL_COMMAND_LEARN_AS_PROLOG_H
#define ENTAIL_COMMAND_LEARN_AS_PROLOG_H

#include "kb/theory.h"

/* The clauses for the sentences, after the directives that they need. A definition with ⇔ gives
 * the clauses of its ⇐, so that Prolog's failure stands for the rest. NULL if a sentence is no
 * rule or definition, or is for a built-in; `obstacle` then says which. */
const char *hypothesis_as_prolog(Arena *arena, const Theory *theory, Symbol goal,
                                 const Formulas *sentences, const char **obstacle);

#endif
