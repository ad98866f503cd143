/* A joint test, as the members' own cells settle it. */
#ifndef ENTAIL_EVAL_OBJECT_JOINT_H
#define ENTAIL_EVAL_OBJECT_JOINT_H

#include "eval/object/individuals.h"

typedef struct {
    const Column **columns; /* Of the test's operands; NULL where nothing is told. */
    Word *sure, *maybe;     /* The same set if no member is undecided. */
    Map lists;              /* See joint_tells_apart. */
} Joint;

/* A member is undecided if it lacks a cell, divides by zero, or has two names that may be one
 * object. The result lives as long as the individuals. */
Joint *joint_new(Arena *scratch, Individuals *individuals, const Test *test);

/* Whether two different constants are known to be different objects, as the values of one operand
 * of an equation are. */
bool joint_tells_apart(const Joint *joint, const Theory *theory, const Term *one,
                       const Term *other);

#endif
