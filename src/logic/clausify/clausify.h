/* Conversion to clauses, which keeps satisfiability and never grows exponentially. Each clause
 * comes with what a checker needs to confirm it against its premise, without search. */
#ifndef ENTAIL_LOGIC_CLAUSIFY_CLAUSIFY_H
#define ENTAIL_LOGIC_CLAUSIFY_CLAUSIFY_H

#include "logic/clause.h"
#include "logic/problem.h"

typedef struct {
    const Term *variable; /* Free in the introduction's formula. */
    const char *name;     /* What the user called it, or NULL. */
    const Term *value;    /* Over the variables of the head, and earlier Skolem functions. */
} Parameter;

/* What a new symbol stands for. A defined predicate holds exactly where `formula` does. A Skolem
 * function gives a witness for `formula` if that is a true ∃, or a counterexample if it is a false
 * ∀, whatever the values of the free variables that are not parameters. */
typedef struct {
    const Term *head;         /* The symbol applied to variables 0, 1, … */
    const char *const *names; /* For those variables, as in a clause. */
    const Formula *formula;   /* A part of the premise, as it was written. */
    uint32_t premise;
    uint32_t parameter_count;
    const Parameter *parameters;
    /* Bit k is set if the choice of the witness involves the variable of the k-th quantifier on
     * the way down to it; `formula` itself is number 0. */
    uint64_t tied;
} Introduction;

/* A clause's way through its premise: one turn for each quantifier and each connective but ¬ that
 * it passes, from left to right. An equivalence counts as two conjuncts: part 0 denies its left
 * side, and part 1 asserts it. */
typedef struct {
    uint32_t part;    /* The conjunct that is taken. */
    bool abbreviated; /* The way ends here, at the defined atom `term`. */
    const Term *term; /* Else a quantifier's instance or witness, or NULL. */
} Turn;

typedef struct {
    const Clause *clause;
    uint32_t premise; /* Its index in the problem. */
    bool from_goal;
    bool unused; /* See unused.h. */
    /* The atom is NULL unless the clause is part of a definition. Then this is its literal of the
     * defined predicate, and the turns lead through the formula that the predicate stands for. */
    Literal defined;
    uint32_t turn_count;
    const Turn *turns;
} InputClause;

/* Every model of the clauses is a model of the premises. A clause that two premises share is kept
 * for the first, and again only for the negated goal. */
typedef struct {
    const Problem *problem;
    VEC(InputClause) clauses;
    VEC(Introduction) introductions; /* In the order of their symbols. */
    /* The premises with unused clauses. A model of the rest is mended from the last to the first.
     */
    Indexes unused;
} ClauseSet;

/* Skolem functions and defined predicates are added to `bank`. */
const ClauseSet *clausify(Arena *arena, Bank *bank, const Problem *problem);

enum { PLAIN_CLAUSES_LIMIT = 10000 };

/* Appends the clauses that distribution gives when no part is named; false if they would pass the
 * limit. Tautologies and repeats go only if `tidy` is set. */
bool clausify_plainly(Arena *arena, Bank *bank, const Formula *sentence, bool tidy,
                      Clauses *clauses);

/* NULL if the symbol was not introduced for these clauses. */
const Introduction *clause_set_introduction(const ClauseSet *set, Symbol symbol);

#endif
