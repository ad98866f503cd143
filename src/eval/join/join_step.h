/* A planned join, as join_plan.c makes it and join.c runs it. */
#ifndef ENTAIL_EVAL_JOIN_JOIN_STEP_H
#define ENTAIL_EVAL_JOIN_JOIN_STEP_H

#include "eval/join/join.h"

typedef enum {
    STEP_DIRECT,  /* Walks a chain of a direct index. */
    STEP_HASHED,  /* Walks a chain of a hashed one. */
    STEP_SCAN,    /* Walks all rows. */
    STEP_TEST,    /* Decides `test`. */
    STEP_COMPUTE, /* Gives variable `target` the value of the term `test`. */
} StepKind;

enum { BEFORE_FIRST_STEP = -1 };

struct JoinStep {
    StepKind kind;
    bool negated;
    const Relation *relation;
    const RelationIndex *index;
    const RowRange *rows;
    const Term *test;
    uint32_t target;
    /* Its slots: keys, then further columns to compare, then columns that bind a variable. */
    const JoinSlot *keys, *checks, *binds, *end;
    /* The step to take up again when this one has no row at all, and when it has no more. Steps
     * in between bind nothing that could change the outcome. */
    int32_t on_failure, on_exhaustion;
    int32_t row; /* The current one. */
    /* For a scan whose next step has a large direct index: the binding of that step's key. */
    const JoinSlot *next_key;
};

#endif
