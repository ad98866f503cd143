#include "command/grade/memo.h"

#include <string.h>

enum { SLOTS = 4096 };

typedef struct {
    Attempted attempted;
    Mark mark;
} Note;

struct Memo {
    _Atomic(const Note *) notes[SLOTS];
};

Memo *memo_new(Arena *arena)
{
    return NEW(arena, Memo);
}

static size_t slot_of(Attempted attempted)
{
    const char *task = attempted.key->statement->name;
    return hash_mix(hash_bytes(attempted.sentence, strlen(attempted.sentence)),
                    hash_bytes(task, strlen(task))) %
           SLOTS;
}

const Mark *memo_find(const Memo *memo, Attempted attempted)
{
    const Note *note = memo->notes[slot_of(attempted)];
    return note && note->attempted.key == attempted.key &&
                   note->attempted.steps == attempted.steps &&
                   strcmp(note->attempted.sentence, attempted.sentence) == 0
               ? &note->mark
               : NULL;
}

void memo_add(Arena *kept, Memo *memo, Attempted attempted, Mark mark)
{
    attempted.sentence = string_copy(kept, attempted.sentence, strlen(attempted.sentence));
    memo->notes[slot_of(attempted)] = arena_copy(kept, &(Note){attempted, mark}, sizeof(Note));
}
