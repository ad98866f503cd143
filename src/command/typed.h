/* What is typed at the prompt: statements, or a command whose sentences need no quotes. */
#ifndef ENTAIL_COMMAND_TYPED_H
#define ENTAIL_COMMAND_TYPED_H

#include "command/command.h"

/* Pieces are parted by white space outside brackets and quotes; a `;` is a piece of its own. */
typedef struct {
    const Command *command; /* NULL for statements, and while `name` lacks its second word. */
    Strings name;           /* Empty for statements. */
    Strings options;        /* With their values. */
    Strings sentence;       /* The pieces of the operands that are not files. */
    Strings files;
} Typed;

Typed typed_split(Arena *arena, const char *text);

/* The words of the same command on a command line; none for a blank line or a comment. */
bool typed_words(Call *call, const char *text, Strings *words);

bool typed_is_blank(const char *text);
bool typed_is_unfinished(Arena *arena, const char *text);

/* Whether it is statements, of which surely none is a query. */
bool typed_only_tells(Arena *arena, const char *text);

/* Whether the line begins with a binary connective, and so goes on from the one before. */
bool typed_is_continuation(const char *text);

/* Whether a command's first operand, or any, may be a file. */
bool typed_begins_with_file(const Command *command);
bool typed_takes_files(const Command *command);

#endif
