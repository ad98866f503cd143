#include "kb/statement.h"

const Statement *example_as_background(Arena *arena, const Statement *example)
{
    const Statement told = {STATEMENT_SENTENCE, .span = example->span,
                            .sentence = example->sentence};
    return example->sentence ? arena_copy(arena, &told, sizeof told) : NULL;
}

const Statement *facts_part(Arena *arena, const Statement *statement, size_t first, size_t count)
{
    Facts *facts = arena_copy(arena, statement->facts, sizeof *facts);
    facts->args += first * facts->arity;
    facts->places += first;
    facts->skipped += first;
    facts->count = count;
    Statement *part = arena_copy(arena, statement, sizeof *part);
    part->facts = facts;
    return part;
}
