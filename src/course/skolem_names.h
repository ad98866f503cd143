/* Which of the exercise's Skolem functions each new name in a written proof stands for.
 *
 * A name may take the function's arguments in any order, and further variables, as it does after
 * the textbook's Skolemisation or one from prenex form. Reading the name as that function turns
 * the lines into the exercise's own clauses, so nothing false can follow from them. */
#ifndef ENTAIL_COURSE_SKOLEM_NAMES_H
#define ENTAIL_COURSE_SKOLEM_NAMES_H

#include "course/givens.h"

typedef struct {
    Symbol written, meant;
    uint32_t *places; /* For each argument of `meant`, the written argument that it is. */
    const Given *given;
    size_t line; /* The first that has the name. */
} Alias;

typedef VEC(Alias) Aliases;

/* How many of the tidy lines, from the first on, are given clauses under one choice of names.
 * `aliases` receives that choice. */
size_t skolem_names_fit(Arena *arena, Bank *bank, const Givens *givens, const Clauses *lines,
                        Aliases *aliases);

#endif
