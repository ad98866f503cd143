/* One object as far as it is known, and the truth of sentences about it as they were written. */
#ifndef ENTAIL_DECIDE_CHECKER_ASSIGNMENT_H
#define ENTAIL_DECIDE_CHECKER_ASSIGNMENT_H

#include "eval/object/abstraction.h"
#include "logic/number.h"

typedef enum {
    VALUE_UNKNOWN,
    VALUE_NONE,    /* The predicate does not hold, or the object has no such attribute. */
    VALUE_UNNAMED, /* It holds, or the value is one that no sentence names. */
    VALUE_BELOW,   /* A number just below `term`. */
    VALUE_EXACTLY,
    VALUE_ABOVE,
} ValueKind;

typedef struct {
    ValueKind kind;
    const Term *term;
} Value;

typedef struct {
    Property property;
    Value value;
} Fact;

/* One object, and what has been told or supposed of it. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    Bank *bank; /* A fork of its own, once it has computed something. */
    const Map *groups;
    Arena *lasting;     /* For `guards`, which many portraits share. */
    Map *guards;        /* A quantifier to its Terms. */
    const Table *table; /* If it is a row. */
    size_t row;
    Map places; /* Property to its place in `facts`. */
    VEC(Fact) facts;
    Formulas sentences; /* Which must all hold. */
    long allowance;

    /* Of the latest evaluation: how often it met an unknown property, and the first such. */
    size_t gaps;
    Property gap;
} Portrait;

void portrait_suppose(Portrait *portrait, Property property, Value value);

/* `second` is as in property_of. */
Value portrait_look_up(Portrait *portrait, Symbol predicate, const Term *second);

/* The sentence must be one that monadic_read accepts. Two names count as two objects. */
Truth portrait_evaluate(Portrait *portrait, const Formula *sentence);

#endif
