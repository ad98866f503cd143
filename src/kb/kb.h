/* The knowledge base: the statements in force, and the bank that holds their terms. */
#ifndef ENTAIL_KB_KB_H
#define ENTAIL_KB_KB_H

#include "kb/theory.h"

typedef struct {
    Arena *arena; /* Holds the statements, retracted ones too, so that a change can be undone. */
    Bank *bank;
    Statements statements;    /* Change them only through the functions below. */
    VEC(struct KbEdit) edits; /* How to take back each change that did more than add. */
    Theory *theory;
    size_t sorted;         /* It has so many of the first statements, */
    bool altered;          /* though one of them may have changed in place. */
    struct Census *census; /* The reader's, which is right about the first `counted` statements. */
    size_t counted;
    const struct LadrDialect *ladr; /* The reader's: of the latest Prover9 file, or NULL. */
} Kb;

Kb *kb_new(Arena *arena);

/* A knowledge base that starts as `kb` and goes with the arena, together with all that is read
 * into it. */
Kb *kb_fork(Arena *arena, const Kb *kb);

/* The statement must live as long as the knowledge base. */
void kb_add(Kb *kb, const Statement *statement);

/* Keeps the first `count` statements. */
void kb_truncate(Kb *kb, size_t count);

/* Puts another list of its statements in force. */
void kb_replace(Kb *kb, const Statement *const *statements, size_t count);

/* Puts a statement in the place of one that uses the same symbols, or closes the same names.
 * Given the one that is there, it says that statements from there on have been filled in. */
void kb_restate(Kb *kb, size_t index, const Statement *statement);

/* A state to come back to. Until then, kb_truncate must keep its statements. */
typedef struct {
    size_t statements, edits;
} KbMark;

KbMark kb_mark(const Kb *kb);

/* Takes back all that was done since the mark. Never unwinds. */
void kb_restore(Kb *kb, KbMark mark);

/* Valid until the knowledge base changes. */
const Theory *kb_theory(Kb *kb);

#endif
