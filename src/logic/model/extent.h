/* What an element of a finite world stands for, and how much arithmetic that settles.
 *
 * A world with numbers in it holds all the rationals. It lists a few; each of the others lies in
 * one of a few gaps, and no predicate or function tells two numbers of one gap apart. */
#ifndef ENTAIL_LOGIC_MODEL_EXTENT_H
#define ENTAIL_LOGIC_MODEL_EXTENT_H

#include "logic/number.h"

typedef enum { EXTENT_OBJECT, EXTENT_NUMBER, EXTENT_GAP } ExtentKind;

typedef struct {
    ExtentKind kind;
    /* A number is both. A gap is the unlisted numbers strictly between; NULL is no bound. */
    const Term *low, *high;
} Extent;

static inline Extent extent_of_number(const Term *number)
{
    return (Extent){EXTENT_NUMBER, number, number};
}

/* Unknown unless it is the same for all that they stand for. Nothing is known of the order of
 * objects, so that no verdict rests on a quantity that is not a number. */
Truth extent_compare(const Bank *bank, Symbol comparison, Extent left, Extent right);

typedef enum {
    RESULT_FREE,   /* Arithmetic has no say: the operator is an ordinary function here. */
    RESULT_NUMBER, /* Exactly `*number`. */
    RESULT_LEFT,   /* The left operand, as in x + 0. */
    RESULT_RIGHT,
    RESULT_SOME_NUMBER,
    RESULT_ANYTHING, /* A division by what may be zero. */
} ResultKind;

ResultKind extent_operate(Bank *bank, Symbol operation, Extent left, Extent right,
                          const Term **number);

#endif
