/* The ways in which an unknown cell can settle several tests at once. Three-valued evaluation is
 * exact if it is done for each way in turn, which is cheap while they are few. */
#ifndef ENTAIL_EVAL_OBJECT_CASES_H
#define ENTAIL_EVAL_OBJECT_CASES_H

#include "eval/object/coverage.h"

/* The cases of all the properties that are split, as the digits of one number. */
typedef struct {
    uint32_t stride, ways; /* Of the test's property. `ways` is 0 if that is not split. */
    Range passing;         /* The digits at which the test holds. */
} Digit;

typedef struct {
    uint32_t count;
    Digit *digits; /* By gate. */
} Cases;

/* `dependent` are the gates of tests that depend on others or have both signs. It splits the
 * properties that have no laws or joint tests on them, as far as `most` cases go. */
Cases cases_find(Arena *scratch, const Coverage *coverage, Cone cone, const Indexes *dependent,
                 uint32_t most);

static inline bool digit_passes(Digit digit, uint32_t number)
{
    return range_has(digit.passing, number / digit.stride % digit.ways);
}

#endif
