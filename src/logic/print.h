/* Logic as text, in the notation of .kb files. A printed sentence reads back as itself. */
#ifndef ENTAIL_LOGIC_PRINT_H
#define ENTAIL_LOGIC_PRINT_H

#include "logic/clause.h"

/* The symbol's name, in quotes if it would be misread without them. */
const char *print_symbol(Arena *arena, const Bank *bank, Symbol symbol);

/* Free variables are x, y, z, u, v, w, x1, … by index, unless `names` (which may be NULL, and
 * else covers every variable) has a name for them. */
const char *print_term(Arena *arena, const Bank *bank, const Term *term, const char *const *names);
const char *print_literal(Arena *arena, const Bank *bank, Literal literal,
                          const char *const *names);

/* The empty clause is ⊥. */
const char *print_clause(Arena *arena, const Bank *bank, const Clause *clause);
const char *print_formula(Arena *arena, const Bank *bank, const Formula *formula);

typedef enum {
    PRINT_AS_READ,
    PRINT_STORED,   /* For a file: with quotes on constants that could pass for variables there. */
    PRINT_EXPANDED, /* Without bounded and counting quantifiers. */
} PrintStyle;

const char *print_styled(Arena *arena, const Bank *bank, const Formula *formula, PrintStyle style);

/* With free variables; `names` is as above, and has `count` entries. */
const char *print_open_formula(Arena *arena, const Bank *bank, const Formula *formula,
                               const char *const *names, uint32_t count);

#endif
