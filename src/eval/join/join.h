/* The join evaluator: the ways in which a conjunction of literals over relations holds.
 *
 *     Join join = {.arena = arena, .bank = bank};
 *     join_plan(&join, &body);
 *     join.values[x] = ...;                           for each given variable
 *     for (bool found = join_first(&join); found; found = join_next(&join))
 *         ... join.values[y] ...
 *
 * A Join belongs to one thread. Planning again reuses its memory. */
#ifndef ENTAIL_EVAL_JOIN_JOIN_H
#define ENTAIL_EVAL_JOIN_JOIN_H

#include "base/bitset.h"
#include "eval/join/relation.h"

/* A variable's number, or a ground term from argument_constant. */
typedef uint32_t Argument;

#define ARGUMENT_CONSTANT UINT32_C(0x80000000)

static inline Argument argument_constant(TermId term)
{
    return ARGUMENT_CONSTANT | term;
}

/* `term` is a variable or is ground. */
static inline Argument argument_of(const Term *term)
{
    return term_is_variable(term) ? variable_index(term) : argument_constant(term->id);
}

static inline TermId argument_value(Argument argument, const TermId *values)
{
    return argument & ARGUMENT_CONSTANT ? argument ^ ARGUMENT_CONSTANT : values[argument];
}

typedef struct {
    int32_t start, end;
} RowRange;

typedef struct {
    Relation *relation; /* With an argument for each column; or NULL, and then `test` is set. */
    const Argument *args;
    /* An equality or comparison, perhaps with arithmetic. An equality binds a variable that stands
     * alone on one side. What is no number is neither less nor greater, and a sum with it is a
     * term. */
    const Term *test;
    bool negated;         /* Other literals must bind its variables. */
    const RowRange *rows; /* If set, only these rows count. It is read as the join runs. */
} JoinLiteral;

typedef enum {
    VARIABLE_INNER,  /* Any one value will do. */
    VARIABLE_GIVEN,  /* Set by the caller before join_first. */
    VARIABLE_WANTED, /* Every combination of these is found, some perhaps more than once. */
} VariableRole;

typedef struct {
    const JoinLiteral *literals;
    uint32_t count;
    uint32_t variables;
    const uint8_t *roles; /* A VariableRole for each variable. */
    /* How many of the first literals keep their order. The others follow, cheapest first. */
    uint32_t fixed;
} JoinBody;

typedef struct JoinStep JoinStep;

typedef struct {
    uint32_t column, variable;
} JoinSlot;

typedef struct {
    Arena *arena;
    Bank *bank;      /* Gains the numbers that are computed. May be NULL if there are no tests. */
    TermId *values;  /* Of the variables, all of which are set in a solution. */
    bool ill_sorted; /* Arithmetic or a comparison has met something that is no number. */

    VEC(JoinStep) steps;
    VEC(JoinSlot) slots;
    VEC(TermId) registers; /* The variables, then the constants. */
    VEC(int32_t) marks;
    uint32_t variables;
    int32_t resume;
} Join;

/* False if a negated literal or a test cannot get its variables bound. The body need not outlive
 * the call. Builds the indexes that the plan needs. */
bool join_plan(Join *join, const JoinBody *body);

bool join_first(Join *join);
bool join_next(Join *join);

/* Sets bit i of `holds` if there is a solution in which `head`, whose variables are the given ones,
 * equals tuple i. Leaves the other bits. */
void join_test(Join *join, const Argument *head, uint32_t arity, const TermId *tuples, size_t count,
               Word *holds);

/* Whether a literal can be evaluated when variable i has a value where binder[i] >= 0. */
bool join_is_ready(const JoinLiteral *literal, const int32_t *binder);

#endif
