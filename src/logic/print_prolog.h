/* Rules as Prolog text, which the Prolog reader reads back as the same rules. */
#ifndef ENTAIL_LOGIC_PRINT_PROLOG_H
#define ENTAIL_LOGIC_PRINT_PROLOG_H

#include "logic/formula.h"

/* One clause, with its full stop. `rule` is an atom or `body ⇒ atom`, under any ∀. The body is
 * made of ∧, ∨, ¬ and ∃, and is printed in its order, so a literal that binds a variable must
 * stand before one that tests it. Variables are A, B, … by index, and `_` if they stand once. */
const char *print_prolog(Arena *arena, const Bank *bank, const Formula *rule);

/* The same, with the constants whose ids are in `unusual` as strings, or as floats such as 2.0. */
const char *print_prolog_spelled(Arena *arena, const Bank *bank, const Formula *rule,
                                 const Map *unusual);

/* A name as an atom: in quotes unless it is a lower-case word. */
const char *print_prolog_name(Arena *arena, const char *name);

#endif
