#include "kb/statement.h"

const Statement *example_as_background(Arena *arena, const Statement *example)
{
    const Statement told = {STATEMENT_SENTENCE, .span = example->span,
                            .sentence = example->sentence};
    return example->sentence ? arena_copy(arena, &told, sizeof told) : NULL;
}
