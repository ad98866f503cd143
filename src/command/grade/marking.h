/* What the markers of the kinds of task share. */
#ifndef ENTAIL_COMMAND_GRADE_MARKING_H
#define ENTAIL_COMMAND_GRADE_MARKING_H

#include "command/grade/mark.h"

/* Stores the verdict, with the first sentence of its feedback. A remark adds another. */
void marking_give(const Marking *marking, MarkKind kind, const char *feedback);
void marking_remark(const Marking *marking, const char *format, ...) PRINTF_LIKE(2, 3);

/* Points out the first name that only the answer has, if it looks like a typo for another. */
void marking_remark_on_names(Arena *arena, const Marking *marking);

/* A theory of the task's own, since the engines add to its bank and keep notes with it. */
const Theory *marking_theory(Arena *arena, const Marking *marking, const Statements *statements);

void mark_sentence(Arena *arena, const Marking *marking);
void mark_hypothesis(Arena *arena, const Marking *marking);
void mark_boundaries(Arena *arena, const Marking *marking);

#endif
