/* What the parts of the inverse learner share. They work in the terms of the Horn view. */
#ifndef ENTAIL_LEARN_INVERSE_INVERTER_H
#define ENTAIL_LEARN_INVERSE_INVERTER_H

#include "eval/least/least.h"
#include "learn/inverse/horn.h"
#include "learn/inverse/inverse.h"

/* A predicate whose facts may be absorbed. */
typedef struct {
    Symbol predicate;
    Relation *relation;
    Columns values; /* Whose constants stay constants. */
} FactSource;

typedef struct {
    const Term *atom;
    const FactSource *source;
    bool derived; /* By a rule of the background. */
} Fact;

typedef VEC(Fact) FactList;

typedef struct {
    TermStore store;
    Inverse *inverse;
    HornView view;
    LeastModel *background; /* With reasons. */
    VEC(FactSource) sources;
    Examples examples[2]; /* The negative ones and the positive ones, each atom once. */
    Map *covers;          /* From a rule to what it derives by itself: see inverter_derive. */
    Clauses rules;
    Inversions steps;
    uint32_t invented;
} Inverter;

/* ---- program.c */

/* For each of `count` lists of examples, makes the set of those that follow with the rules. */
void inverter_run(const Inverter *inverter, Arena *arena, const Clauses *rules,
                  const Examples *lists, size_t count, Word **derived);

/* The same for all the examples. The rules must be in the store's arena. */
void inverter_derive(const Inverter *inverter, Arena *arena, const Clauses *rules,
                     Word *derived[2]);

/* Whether a rule of the background, or one of these, has the goal in its body. */
bool inverter_calls_goal(const Inverter *inverter, const Clauses *rules);

/* The predicate, and those that depend on it through such rules. */
Map inverter_dependents(const Inverter *inverter, Arena *arena, Symbol predicate);

/* Whether the whole theory, beyond its Horn view, has nothing against the rules. */
bool inverter_allows(const Inverter *inverter, const Clauses *rules);

/* Drops needless rules, and applies absorption, and if wanted construction, for as long as that
 * makes the program better. */
void inverter_compact(Inverter *inverter, bool constructing);

/* ---- derivation.c */

/* A ground atom that would give an example: the example itself, or the one missing condition of an
 * instance of a rule for another such atom. */
typedef struct Target {
    const Term *atom;
    const struct Target *above; /* Or NULL. */
    const ProgramRule *rule;
    const Term *const *values; /* Of its variables. */
} Target;

typedef VEC(const Target *) Targets;

Targets inverter_targets(Inverter *inverter, Arena *arena, const Term *example);

/* A way to a rule: to the target by identification, and from there by absorbing the facts. */
typedef struct {
    const Target *target;
    const Fact *facts;
    uint32_t count;
} InverseRoute;

/* The rule, in which each object has become a variable. They are appended to `objects`. */
const Clause *route_rule(TermStore store, const InverseRoute *route, Terms *objects);

/* Adds the route's steps to the inverter's, and returns its rule. */
const Clause *inverter_follow(Inverter *inverter, const InverseRoute *found);

/* ---- beam.c */

typedef struct {
    InverseRoute route; /* Without a target while there is none. */
    double worth;
} BestRule;

/* Improves `best`, if a rule from this target does better on the negative and the positive examples
 * that are still `open`. */
void inverter_search(Inverter *inverter, Arena *arena, const Target *target, const Examples open[2],
                     BestRule *best);

#endif
