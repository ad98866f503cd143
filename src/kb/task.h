/* The tasks of an exercise, and the answers to them. A task's statement holds its name, and the
 * sentence of an `equivalent` or `proves` task. */
#ifndef ENTAIL_KB_TASK_H
#define ENTAIL_KB_TASK_H

#include "kb/statement.h"
#include "logic/clause.h"

typedef enum { TASK_EQUIVALENT, TASK_EXPLAINS, TASK_PROVES, TASK_BOUNDARIES, TASK_KINDS } TaskKind;

extern const char *const task_kind_names[TASK_KINDS];

enum { TASK_WORTH_LIMIT = 1000000, ANSWER_SIZE_LIMIT = 1 << 20 /* Bytes. */ };

struct Task {
    TaskKind kind;
    double worth;
    const char *question; /* Or NULL. */
};

typedef struct {
    const char *label; /* Its number, as it was written. */
    const Clause *clause;
    Indexes parents; /* Earlier lines, counted from 0; none without `from`. */
    Span span;
} ProofLine;

/* A place of a vector: a value or a group's name, an interval, or if neither, `?`. */
typedef struct {
    const Term *value;
    bool is_interval;
    const Term *low, *high; /* NULL at an infinite end. */
    bool has_low, has_high; /* Whether the end belongs to it. */
} Restriction;

/* A member of a version space, as in ⟨?, red⟩. */
typedef struct {
    VEC(Restriction) conditions; /* One for each attribute. */
    bool empty; /* ∅, or a vector with ∅ in it: the concept that covers nothing. */
    Span span;
} Concept;

typedef VEC(Concept) Concepts;

typedef enum { ANSWER_SENTENCE, ANSWER_HYPOTHESIS, ANSWER_PROOF, ANSWER_BOUNDARIES } AnswerKind;

typedef struct {
    const char *name;      /* NULL for a statement that answers nothing; it has an error. */
    const Statement *task; /* NULL if the exercise has none of that name. */
    AnswerKind kind;
    Span span;
    Diagnostics errors;      /* If there are any, what follows means nothing. */
    bool too_large;          /* To be read; then too. */
    const Formula *sentence; /* Closed; the conjunction, if a hypothesis has several statements. */
    VEC(ProofLine) lines;
    Concepts specific, general;
} Answer;

typedef VEC(Answer) Answers;

#endif
