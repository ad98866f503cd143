/* The least model of a theory's closed predicates, computed as far as it is asked about. What one
 * question has derived serves the next. After a limit has unwound a call, the model must not be
 * used again. */
#ifndef ENTAIL_EVAL_LEAST_LEAST_H
#define ENTAIL_EVAL_LEAST_LEAST_H

#include "base/bitset.h"
#include "eval/join/relation.h"
#include "kb/rules.h"

typedef struct LeastModel LeastModel;

/* A relation that takes the place of what the theory tells outright of a predicate. */
typedef struct {
    Symbol predicate;
    Relation *relation; /* Frozen. */
} GivenFacts;

typedef struct {
    const ProgramRules *rules; /* Beside the told ones, and stratified with them; or NULL. */
    const GivenFacts *given;
    size_t given_count;
    /* Keeps the rule and the values by which each atom was first derived. Slower. */
    bool with_reasons;
    const RuleBook *shared; /* Yet more rules, for open predicates, already indexed; or NULL. */
} LeastOptions;

/* `bank` is the theory's or a fork of it. Another thread than the theory's may make and use a
 * model once least_prepare has been given its rules, if it asks only about their predicates. */
LeastModel *least_new(Arena *arena, Bank *bank, const Theory *theory, LeastOptions options);

/* Gathers the facts that the told rules and `rules` need. Each derived predicate in the bodies of
 * `rules` is computed in full and kept with the theory, if that takes at most `steps`. */
void least_prepare(Arena *scratch, const Theory *theory, const ProgramRules *rules, uint64_t steps);

/* The whole extension of a closed predicate or a table column, frozen and kept with the theory. */
Relation *least_extension(Arena *scratch, const Theory *theory, Symbol predicate);

/* Sets bit i of `holds` if the predicate holds of tuple i, and leaves the other bits. */
void least_test(LeastModel *model, Symbol predicate, const TermId *tuples, size_t count,
                Word *holds);
bool least_holds(LeastModel *model, const Term *atom);

typedef struct {
    const Literal *body; /* As in a rule. */
    size_t count;
    const Terms *wanted; /* Variables. */
    size_t most;         /* How many solutions are enough; 0 for all. */
    bool incremental;    /* Many like it will follow, so nothing should be done twice. */
} LeastQuery;

/* The values of the wanted variables for which the body holds, in `arena`. NULL if it does not
 * bind all its variables. */
Relation *least_solve(Arena *arena, LeastModel *model, LeastQuery query);

/* Whether a `classical` rule has computed with, or compared, what is no number. */
bool least_ill_sorted(const LeastModel *model);

typedef struct {
    const ProgramRule *rule; /* NULL for a fact. */
    const TermId *values;    /* Of its variables. Valid until the model is asked something new. */
} Reason;

/* For a model with reasons, and an atom that it has found true: an instance of a rule whose
 * positive literals were all found before the atom. */
Reason least_reason(LeastModel *model, const Term *atom);

#endif
