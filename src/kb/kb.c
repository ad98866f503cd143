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
        copy->ladr = kb->ladr;
        kb_replace(copy, kb->statements.at, kb->statements.count);
    }
    return copy;
}

/* Statements that gave way to others. */
typedef struct KbEdit {
    size_t total; /* The count of statements after it. */
    size_t index; /* Of the first statement concerned. */
    size_t removed, added;
    const Statement **statements; /* The removed ones. */
} KbEdit;

void kb_add(Kb *kb, const Statement *statement)
{
    vec_push(kb->arena, &kb->statements, statement);
}

/* There must be room. */
static void put_statements(Kb *kb, size_t index, size_t removed, const Statement *const *statements,
                           size_t added)
{
    Statements *all = &kb->statements;
    if (removed + added == 0)
        return;
    if (added != removed)
        memmove(all->at + index + added, all->at + index + removed,
                (all->count - index - removed) * sizeof *all->at);
    if (added)
        memcpy(all->at + index, statements, added * sizeof *all->at);
    all->count = all->count - removed + added;
    kb->sorted = MIN(kb->sorted, index);
}

static void edit_statements(Kb *kb, size_t index, size_t removed,
                            const Statement *const *statements, size_t added)
{
    Statements *all = &kb->statements;
    const size_t total = all->count - removed + added;
    vec_reserve(kb->arena, all, MAX(total, 1));
    vec_push(
        kb->arena, &kb->edits,
        (KbEdit){total, index, removed, added,
                 .statements = arena_copy(kb->arena, all->at + index, removed * sizeof *all->at)});
    put_statements(kb, index, removed, statements, added);
}

void kb_truncate(Kb *kb, size_t count)
{
    if (count >= kb->statements.count)
        return;
    const bool only_added = kb->edits.count == 0 || vec_last(&kb->edits).total <= count;
    (only_added ? put_statements : edit_statements)(kb, count, kb->statements.count - count, NULL,
                                                    0);
    kb->counted = MIN(kb->counted, count);
}

void kb_replace(Kb *kb, const Statement *const *statements, size_t count)
{
    const Statements *all = &kb->statements;
    size_t first = 0, end = all->count;
    while (first < MIN(end, count) && all->at[first] == statements[first])
        first++;
    for (; first < MIN(end, count) && all->at[end - 1] == statements[count - 1]; end--)
        count--;
    edit_statements(kb, first, end - first, count ? statements + first : NULL, count - first);
    kb->counted = MIN(kb->counted, first);
}

void kb_restate(Kb *kb, size_t index, const Statement *statement)
{
    const size_t sorted = kb->sorted;
    const bool recloses =
        statement->kind == STATEMENT_CLOSED && statement != kb->statements.at[index];
    edit_statements(kb, index, 1, &statement, 1);
    if (recloses && index < sorted) {
        theory_reclose(kb->theory, index, statement);
        kb->sorted = sorted;
        kb->altered = true;
    }
}

KbMark kb_mark(const Kb *kb)
{
    return (KbMark){kb->statements.count, kb->edits.count};
}

void kb_restore(Kb *kb, KbMark mark)
{
    while (kb->edits.count > mark.edits) {
        kb_truncate(kb, vec_last(&kb->edits).total);
        const KbEdit edit = vec_pop(&kb->edits);
        put_statements(kb, edit.index, edit.added, edit.statements, edit.removed);
        arena_release(kb->arena, edit.statements, edit.removed * sizeof *edit.statements);
        kb->counted = MIN(kb->counted, edit.index);
    }
    kb_truncate(kb, mark.statements);
}

const Theory *kb_theory(Kb *kb)
{
    const size_t same = kb->sorted;
    if (kb->theory && !kb->altered && same == kb->statements.count &&
        same == kb->theory->statements.count)
        return kb->theory;
    kb->sorted = 0; /* In case it unwinds. */
    kb->altered = true;
    if (!kb->theory)
        kb->theory = (Theory *)theory_new(kb->arena, kb->bank, NULL, 0);
    theory_update(kb->theory, kb->statements.at, kb->statements.count, same);
    kb->sorted = kb->statements.count;
    kb->altered = false;
    return kb->theory;
}
