/* Exact arithmetic on the values of attributes, without making terms. */
#ifndef ENTAIL_EVAL_OBJECT_ARITHMETIC_H
#define ENTAIL_EVAL_OBJECT_ARITHMETIC_H

#include "logic/number.h"

/* Start one as `{.arena = arena, .bank = bank, .numbers = …}`. */
typedef struct {
    Arena *arena;
    const Bank *bank;
    mpq_srcptr *numbers; /* Of each variable; NULL where it is something else. */
    VEC(mpq_ptr) pool;
    size_t taken;
    /* Set by a division by zero. That may give anything, and zero is taken. */
    bool guessed;
} Arithmetic;

/* Room for a number, until `taken` is set back. */
mpq_ptr arithmetic_temporary(Arithmetic *arithmetic);

/* An atom's left side less its right side, in room taken for it. NULL if something in it is no
 * number or too large. */
mpq_srcptr arithmetic_difference(Arithmetic *arithmetic, const Term *atom);

/* Of an equation or comparison; unknown in those cases. */
Truth arithmetic_truth(Arithmetic *arithmetic, const Term *atom);

/* Within one unit in the last place; not a number for NULL, and for what is too large. */
double arithmetic_approximate(mpq_srcptr number);

#endif
