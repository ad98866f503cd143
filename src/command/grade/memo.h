/* The marks that sentences have had. In a class many give the same answer, however they spell it.
 */
#ifndef ENTAIL_COMMAND_GRADE_MEMO_H
#define ENTAIL_COMMAND_GRADE_MEMO_H

#include "command/grade/mark.h"

/* Threads may share it. It has a fixed size, and a newer mark may take an older one's place. */
typedef struct Memo Memo;

/* All that a mark depends on. */
typedef struct {
    const Key *key;
    uint64_t steps;
    const char *sentence; /* As printed. */
} Attempted;

Memo *memo_new(Arena *arena);

/* NULL if there is none. Its `line` is that of another file. */
const Mark *memo_find(const Memo *memo, Attempted attempted);

/* `kept` must outlive the memo's use, as must the mark's feedback. */
void memo_add(Arena *kept, Memo *memo, Attempted attempted, Mark mark);

#endif
