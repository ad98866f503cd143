/* A hypothesis read as a classifier: a definition for each class, and the rules that make it up. */
#ifndef ENTAIL_LEARN_CLASSIFIER_RULES_H
#define ENTAIL_LEARN_CLASSIFIER_RULES_H

#include "kb/classes.h"

/* ∀x Mode(x, walk) ⇔ condition, or ∀x Goal(x) ⇔ condition. */
typedef struct {
    uint32_t class_id;
    const Term *object;
    const Formula *condition;
} ClassDefinition;

/* A disjunct of a definition, or a sentence that concludes the goal. */
typedef struct {
    uint32_t class_id;
    const Formula *sentence; /* ∀x condition ⇒ goal. */
    /* NULL if the goal is a relation, or if the rule is part of a program. */
    const Term *object;
    const Formula *condition;
    /* For a goal without values: a hypothesis that entails it where the rule does. */
    const Formula *alone;
    bool otherwise; /* It says only that the object is of no earlier class. */
} ClassRule;

typedef struct {
    /* None unless the hypothesis has nothing else, and each speaks only of earlier classes. */
    VEC(ClassDefinition) definitions;
    bool is_list; /* Each class excludes all earlier ones, and the last takes the rest. */
    VEC(ClassRule) rules;
} Classifier;

Classifier classifier_read(Arena *arena, const Classes *classes, const Formula *hypothesis);

/* The first predicate that a hypothesis defines or concludes, with this name unless that is NULL;
 * or SYMBOL_NONE. `has_values` tells whether its second argument is always a constant there. */
Symbol classifier_goal(Arena *arena, const Bank *bank, const Formula *hypothesis, const char *name,
                       bool *has_values);

/* Mode(x, walk), and ∀x Mode(x, walk) ⇔ condition, where x is the variable 0. */
const Formula *class_atom(Arena *arena, const Classes *classes, uint32_t class_id);
const Formula *class_define(Arena *arena, const Classes *classes, uint32_t class_id,
                            const Formula *condition);

#endif
