/* Marking one answer. */
#ifndef ENTAIL_COMMAND_GRADE_MARK_H
#define ENTAIL_COMMAND_GRADE_MARK_H

#include "command/grade/exercise.h"

typedef enum { MARK_UNDECIDED, MARK_WRONG, MARK_RIGHT } MarkKind;

typedef struct {
    MarkKind kind;
    const char *feedback; /* NULL if it is undecided and `limit` says why. */
    size_t line;          /* In the answer file, or 0. */
    const char *step;     /* The number of a proof's first wrong line, or NULL. */
    Limit limit;
} Mark;

typedef struct {
    const Exercise *exercise;
    const Key *key;
    const Answer *answer; /* NULL if there is none. */
    const Bank *bank;     /* The answer's. */
    Arena *kept;          /* For the feedback. */
    Mark *mark;
} Marking;

/* A Job on a Marking. The verdict is stored before the feedback is worked out, so it stands if a
 * limit unwinds the rest. Nothing but the mark and `kept` is changed. */
void mark_answer(Arena *scratch, void *context);

/* "Line 3, column 7: the cause (the fix)." */
const char *diagnostic_in_words(Arena *arena, const Diagnostic *diagnostic);

#endif
