/* A list of statements, sorted by the part that each plays in
 * Background ∧ Hypothesis ∧ Descriptions ⊨ Classifications. */
#ifndef ENTAIL_KB_THEORY_H
#define ENTAIL_KB_THEORY_H

#include "kb/table.h"

typedef struct {
    const char *name;
    const Formula *sentence; /* The conjunction of the statements with this name. */
    Span span;
} Hypothesis;

/* Consecutive examples: `count` statements, or the rows of one table statement. */
typedef struct {
    const Statement *const *statements;
    const Table *table; /* Or NULL. */
    size_t first, count;
} ExampleRun;

typedef struct {
    Arena *arena;
    Bank *bank;
    Statements statements; /* All of them, in order. */
    Statements sentences, facts, attributes, distinct, closings, tables, queries, tasks;
    Statements described; /* The example statements. */
    VEC(Hypothesis) hypotheses;
    VEC(ExampleRun) runs;
    size_t example_count; /* Statements and table rows, numbered in file order. */
    Map closed;           /* Predicate to the statement that closes it. */
    bool unique_names;    /* A `closed` statement makes all constants distinct. */
    Map attribute_of;     /* Predicate to Attribute: the declared one, else a column's. */
    Map left_out;         /* Predicate to its STATEMENT_LEFT_OUT. */
    const Bias *bias;     /* Or NULL. */
    Map *derived;         /* See theory_derived. */
    Arena *lists;         /* Holds the above, but for what is derived. */
    HashTable hypothesis_names;
    bool reclosed; /* `closed` must be made again. */
} Theory;

typedef struct {
    Literal classification;
    const Formula *description; /* Or NULL. */
    Span span;
} Example;

const Theory *theory_new(Arena *arena, Bank *bank, const Statement *const *statements,
                         size_t count);

/* For a knowledge base: makes its theory that of other statements, of which the first `same` are
 * the ones that it had. If it unwinds, the next call must give 0 for `same`. */
void theory_update(Theory *theory, const Statement *const *statements, size_t count, size_t same);

/* Before that: puts another `closed` statement in the place of one, which then counts as the same.
 * So a revision must itself look at what is closed. */
void theory_reclose(Theory *theory, size_t index, const Statement *closing);

/* What `derive` makes of the theory, made once and kept as long as the theory: indexes and least
 * models, for which a second query should not pay. If it unwinds, nothing is kept. */
typedef void *Derivation(Arena *arena, const Theory *theory);
void *theory_derived(const Theory *theory, Derivation *derive);

/* As theory_derived, for what is cheaper to mend than to make again when the knowledge base has
 * changed. `earlier` is NULL, or the last result, which was for a theory with the same first `same`
 * statements; it is in `arena`. A revision that returns NULL is called again without it. */
typedef void *Revision(Arena *arena, const Theory *theory, void *earlier, size_t same);
void *theory_revised(const Theory *theory, Revision *revise);

/* A map that outlasts every change, for what its owner can tell is still right. `owner` is the
 * address of the function that uses it. */
typedef struct {
    Arena *arena;
    Map map;
} Lasting;

Lasting *theory_lasting(const Theory *theory, uintptr_t owner);

const ExampleRun *theory_run(const Theory *theory, size_t example);
Literal theory_classification(const Theory *theory, size_t example);

/* A row's description is the conjunction of its known cells. */
Example theory_example(Arena *arena, const Theory *theory, size_t example);

/* NULL if there is none. */
const Hypothesis *theory_hypothesis(const Theory *theory, const char *name);
const Attribute *theory_attribute(const Theory *theory, Symbol predicate);

static inline bool theory_is_closed(const Theory *theory, Symbol predicate)
{
    return map_find(&theory->closed, predicate) != NULL;
}

/* The atom and the place of one fact of a facts statement. */
const Term *facts_atom(Bank *bank, const Facts *facts, size_t index);
Span facts_span(const Statement *statement, size_t index);

#endif
