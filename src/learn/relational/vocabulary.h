/* The making of a task's forms. */
#ifndef ENTAIL_LEARN_RELATIONAL_VOCABULARY_H
#define ENTAIL_LEARN_RELATIONAL_VOCABULARY_H

#include "learn/relational/task.h"

typedef struct {
    RuleTask *task;
    Symbol goal;
    const Strings *use;
    Strings offered; /* The name of everything that could be used. */
    Diagnostics *errors;
} Vocabulary;

/* Fills the task's language with forms, and sets its head. False after an error. */
bool vocabulary_gather(RuleTask *task, Symbol goal, const Strings *use, Diagnostics *errors);

/* Notes that the predicate is on offer, and says whether the user wants it. */
bool vocabulary_wants(Vocabulary *vocabulary, Symbol predicate);

void vocabulary_add(Vocabulary *vocabulary, Form form);

/* Adds what the attributes and unary predicates say of a unary goal's examples. */
void vocabulary_add_features(Vocabulary *vocabulary);

#endif
