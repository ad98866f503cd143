/* The limits that a learning task puts on rules, from Popper's bias.pl or Aleph's directives. */
#ifndef ENTAIL_KB_BIAS_H
#define ENTAIL_KB_BIAS_H

#include "kb/statement.h"

/* Other types are numbered from 1, in the order of `Bias.types`. */
enum { TYPE_ANY = 0 };

typedef enum {
    FLOW_OUTPUT,   /* Any variable. */
    FLOW_INPUT,    /* A variable that the head's inputs or another literal has bound. */
    FLOW_CONSTANT, /* A constant that the predicate's facts have there. */
} Flow;

typedef struct {
    uint32_t type;
    Flow flow;
    uint32_t pinned; /* If not 0, only the head's argument of this number may stand here. */
} Place;

/* One way to use a predicate. */
typedef struct {
    Symbol predicate;
    uint32_t arity;
    Place *places;
    Span span;
} Mode;

/* A rule may have n variables of the type only if bit n of `allowed` is set. */
typedef struct {
    uint32_t type;
    uint64_t allowed;
} TypeCount;

/* A constant that may stand in any place of its type. */
typedef struct {
    uint32_t type;
    const Term *value;
} TypedConstant;

struct Bias {
    VEC(Mode) heads, bodies;
    Strings types;
    VEC(TypeCount) counts;
    VEC(TypedConstant) constants;
    uint32_t max_vars, max_body, max_clauses; /* 0 where the task says nothing. */
    uint32_t max_depth;                       /* Of a variable, in literals from the head. */
    bool directed; /* The flows were declared, and the head binds only its inputs. */
    bool recursion, invention;
    bool non_datalog;        /* A head variable may be missing from the body, */
    uint32_t used_arguments; /* save those of the arguments in this set. */
    bool noisy;              /* The task's settings accept errors. */
};

#endif
