/* A rule's goals, each with its sentence and with what Prolog does there. */
#ifndef ENTAIL_READ_PROLOG_GOAL_H
#define ENTAIL_READ_PROLOG_GOAL_H

#include "read/prolog/load.h"

enum { RULE_VARIABLE_LIMIT = 1000 };

typedef enum {
    GOAL_CALL,
    GOAL_NEGATION,
    GOAL_UNIFICATION, /* = */
    GOAL_TEST,        /* == \= \==, which look at a variable as it is so far. */
    GOAL_DELAYED,     /* dif, which waits for values. */
    GOAL_ARITHMETIC,  /* Without values it is an error in Prolog, never another answer. */
} GoalKind;

typedef struct {
    GoalKind kind;
    const PrologTerm *written;
    const Formula *formula;
} Goal;

typedef struct {
    const PrologTerm *first; /* Its first occurrence; NULL if it holds a function's result. */
    bool local;              /* To a negation that has ended, or to the goal with that function. */
} Variable;

typedef struct {
    PrologLoad *load;
    Arena *scratch;
    uint32_t predicate;
    VEC(Variable) variables;
    VEC(Goal) goals;    /* The head, then the body's in order, a negation after those inside it. */
    unsigned negations; /* How many enclose the goal being read. */
    Formulas results;   /* What defines the results of the functions in that goal. */
    Obstacle obstacle;
} Rule;

/* Follows the body from left to right, as Prolog does, and fills in the calls and inputs. Sets the
 * rule's obstacle if no caller could make it agree with logic. */
void prolog_follow_order(Rule *rule, const Formula *body, PrologOrigin *origin);

/* Notes where the rule's values can meet, for prolog_check_values. */
void prolog_trace_values(const Rule *rule);

#endif
