/* FOIL's training set: the values that a growing rule's variables take, example by example. It only
 * guides the choice of literals, so a large one is a sample. */
#ifndef ENTAIL_LEARN_FOIL_BINDINGS_H
#define ENTAIL_LEARN_FOIL_BINDINGS_H

#include "learn/foil/learner.h"

/* In place of a value that a determinate literal does not find. No literal holds of it. */
#define VALUE_MISSING UINT32_MAX

typedef struct {
    TermId values[RULE_VARIABLES];
} Row;

/* Of one class. Example i has the rows from ends[i - 1], or 0, to just before ends[i]. */
typedef struct {
    VEC(Row) rows;
    Indexes ends;
    double weight; /* How many examples each stands for. */
    /* How many have each value of the attribute that was last tested. */
    const Relation *tallied;
    Map tally;
} Sample;

typedef struct {
    Arena *arena;
    Learner *learner;
    Body body; /* That the rows satisfy, save for missing values. */
    Sample samples[CLASSES];
} TrainingSet;

/* For a body that is not recursive, and the examples that it covers. */
TrainingSet training_new(Arena *arena, Learner *learner, const Body *body,
                         Word *const covered[CLASSES]);

/* The next three take the set's body with one more literal. */

/* Prepares that literal for training_count. */
void training_plan(TrainingSet *set, const Body *longer);

/* The rows that the literal extends, with the values of its new variables. */
TrainingSet training_extend(Arena *arena, TrainingSet *set, const Body *longer);

typedef enum { NOT_DETERMINATE, DETERMINATE, DETERMINATE_AND_KNOWN } Determinacy;

/* A literal is determinate if it extends each positive row once and each negative one once at most.
 * Then it joins the set's body, unless other variables already have its values. */
Determinacy training_determine(TrainingSet *set, const Body *longer);

/* For how many of a class's examples the planned literal holds, counted up to `enough`. */
size_t training_count(TrainingSet *set, BodyLiteral literal, int sign, size_t enough);

/* The same for a call of the goal, which is taken to hold of the positive examples and of what the
 * program derives, though never of the example itself. */
size_t training_count_calls(TrainingSet *set, BodyLiteral call, int sign);

/* Whether the variable has only numbers as values. */
bool training_is_numeric(const TrainingSet *set, uint32_t variable);

/* The information that a literal gains, where `before` and `after` are estimates. */
typedef struct {
    double positives, negatives;
} Estimate;

double foil_gain(Estimate before, Estimate after);

/* The threshold on the variable that gains most, which joins the language; false if there is none.
 * The variable must be numeric, or be of a type with a wildcard. */
bool training_threshold(TrainingSet *set, uint32_t variable, uint32_t type, Estimate before,
                        BodyLiteral *literal);

#endif
