/* The values that the checker of objects computes with, and the case splits that they come from.
 *
 * A split on an attribute does not list its cases beforehand. It tries one value, and notes what
 * the sentences that fail compare it with. The same sentences fail for every value that compares
 * alike, so only the others are left to try. */
#ifndef ENTAIL_DECIDE_CHECKER_VALUE_H
#define ENTAIL_DECIDE_CHECKER_VALUE_H

#include "kb/theory.h"
#include "logic/number.h"

typedef enum {
    VALUE_UNKNOWN,
    VALUE_NONE,    /* The predicate does not hold, or the object has no such attribute. */
    VALUE_UNNAMED, /* It holds, or the value is an object that nothing else is. */
    VALUE_GIVEN,   /* A ground term, a number, or both. */
} ValueKind;

typedef struct Split Split;

typedef struct {
    ValueKind kind;
    bool curved; /* It is not linear in the number of its split alone. */
    const Term *term;
    mpq_srcptr number;
    mpq_srcptr slope;           /* By the number of its split. NULL if it is that very number. */
    Split *split;               /* The innermost on which it depends, or NULL. */
    const Attribute *attribute; /* One for which it was written as a value, or NULL. */
} Value;

/* A number that was tried, or at which some comparison turns. */
typedef struct {
    mpq_srcptr number;
    bool tried, turns;
    unsigned source; /* The depth of the split whose number it is; 0 for a constant. */
} Point;

struct Split {
    Split *outer;
    unsigned depth;
    const Value *value; /* The one being tried. */
    VEC(Value) equals;  /* What its unnamed value was compared with. */
    VEC(Point) points;  /* Ascending. */
    unsigned tries;
    bool linked;  /* Its number was compared with that of another split. */
    bool inexact; /* Its cases may miss some value. */
};

typedef struct {
    VEC(mpq_ptr) all;
    size_t taken;
} NumberPool;

typedef struct {
    Arena *arena;
    const Theory *theory;
    NumberPool passing, lasting; /* For one sentence, and for one search. */
    bool noting;                 /* Comparisons are to be noted in the splits. */
    bool linear;                 /* Only those that can be noted exactly; the others are unknown. */
    /* Names that are not told apart are two objects, and a quotient by zero is zero. That is one
     * world for all objects, so it will do for a model but not for a refutation. */
    bool assuming;
    bool doubted; /* Something was left unknown for want of that. */
} Calculator;

static inline Value value_of_term(const Bank *bank, const Term *term, const Attribute *attribute)
{
    return (Value){VALUE_GIVEN, .term = term, .number = number_value(bank, term),
                   .attribute = attribute};
}

Value value_operate(Calculator *calculator, Symbol operation, const Value *left,
                    const Value *right);

/* An equation or a comparison. Only numbers have an order. */
Truth value_relate(Calculator *calculator, Symbol relation, const Value *left, const Value *right);

/* A number unlike all that the split has tried, or NULL if none is left. */
mpq_srcptr split_next_number(Calculator *calculator, Split *split);

/* Hands its points to the outer splits whose numbers were compared with it. */
void split_finish(Calculator *calculator, Split *split);

#endif
