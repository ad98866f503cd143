#include "kb/kb.h"

#include <string.h>

Kb *kb_new(Arena *arena)
{
    Kb *kb = NEW(arena, Kb);
    kb->arena = arena;
    kb->bank = bank_new(arena);
    return kb;
}

Kb *kb_fork(Arena *arena, const Kb *kb)
{
    Kb *copy = kb_new(arena);
    if (kb->statements.count) {
        copy->bank = bank_fork(arena, kb->bank);
        kb_replace(copy, kb->statements.at, kb->statements.count);
    }
    return copy;
}

static void forget_theory(Kb *kb)
{
    if (kb->theory)
        arena_free(kb->theory->arena);
    kb->theory = NULL;
}

void kb_add(Kb *kb, const Statement *statement)
{
    vec_push(kb->arena, &kb->statements, statement);
    forget_theory(kb);
}

void kb_truncate(Kb *kb, size_t count)
{
    if (count < kb->statements.count) {
        kb->statements.count = count;
        kb->counted = MIN(kb->counted, count);
        forget_theory(kb);
    }
}

void kb_replace(Kb *kb, const Statement *const *statements, size_t count)
{
    vec_reserve(kb->arena, &kb->statements, count);
    size_t same = 0;
    while (same < MIN(kb->counted, count) && kb->statements.at[same] == statements[same])
        same++;
    kb->counted = same;
    kb->replaced = true;
    if (count)
        memmove(kb->statements.at, statements, count * sizeof *statements);
    kb->statements.count = count;
    forget_theory(kb);
}

void kb_restate(Kb *kb, size_t index, const Statement *statement)
{
    kb->statements.at[index] = statement;
    forget_theory(kb);
}

static void sort_statements(Arena *scratch, void *context)
{
    Kb *kb = context;
    Arena *arena = arena_new(scratch);
    kb->theory = theory_new(arena, kb->bank, kb->statements.at, kb->statements.count);
    arena_move(arena, kb->arena);
}

const Theory *kb_theory(Kb *kb)
{
    if (!kb->theory)
        budget_finish(kb->arena, sort_statements, kb);
    return kb->theory;
}
