/* The class that a hypothesis gives each example, and the rule that decides it. */
#ifndef ENTAIL_LEARN_CLASSIFIER_CLASSIFY_H
#define ENTAIL_LEARN_CLASSIFIER_CLASSIFY_H

#include "decide/hypotheses/check.h"
#include "learn/classifier/rules.h"
#include "learn/classifier/truths.h"

#define RULE_NONE UINT32_MAX

typedef struct Classification {
    Arena *arena;
    const Classes *classes;
    const Hypothesis *hypothesis;
    Classifier classifier;

    uint32_t *said; /* By row: the class that is entailed, or CLASS_NONE. */
    Word *denied;   /* The rows whose own class is ruled out, though no other is entailed. */
    Word *unknown;  /* Those that `limit` left open. */
    Word *guessed;
    Limit limit;
    bool contradictory; /* The hypothesis contradicts background and descriptions. */
    const Core *core;   /* Or they contradict each other. */
    Evidence evidence;

    Symbol concept;           /* Stands for one class at a time. */
    const Features *features; /* Made when they are needed. */
    bool independent;         /* Each object's class was found without regard to the others. */
    bool descriptive;         /* As in a check. */
} Classification;

/* With no class said yet. */
Classification *classification_new(Arena *arena, const Classes *classes,
                                   const Hypothesis *hypothesis);

/* What evaluation in three-valued logic settles is right, but no checker has confirmed it. */
typedef enum {
    BY_ENGINES,
    BY_EVALUATION_FIRST, /* The engines get the rows that it leaves open. */
    BY_EVALUATION,       /* Those stay open, if the hypothesis can be evaluated. */
} Means;

/* Finds the classes that Background ∧ Hypothesis ∧ Descriptions entail. */
void classify(Classification *job, Means means);

/* Then gives each open row the class that it has if what is not known is false, as Prolog would.
 * Failing that, it gets the last class that is defined, or `false`. */
void classify_by_guess(Classification *job);

/* For a goal with values: the examples whose class is said are true positives, and those whose
 * class is ruled out false negatives. */
Judgement classification_judge(Classification *job, size_t failures_kept);

/* By row: the first rule for its class that applies to it, or RULE_NONE. */
uint32_t *classification_deciding_rules(Classification *job);

typedef struct {
    size_t covered, wrong; /* The examples that a rule covers, and those of another class. */
} RuleSupport;

/* For each rule. One of an ordered list, or a recursive one, is credited only with the examples
 * that the classes or rules before it leave. `whole` is the support of a yes/no hypothesis. */
RuleSupport *classification_supports(Classification *job, RuleSupport whole);

/* The rows that are known to meet a condition on one object. */
const Word *classification_covers(Classification *job, const Term *object,
                                  const Formula *condition);

/* The statements that clash if the examples contradict the rest whatever the hypothesis, or NULL.
 */
const Core *classes_find_clash(Arena *arena, const Classes *classes);

#endif
