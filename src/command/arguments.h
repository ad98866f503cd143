/* Sorting the words of a command line into a command, its operands and its options. */
#ifndef ENTAIL_COMMAND_ARGUMENTS_H
#define ENTAIL_COMMAND_ARGUMENTS_H

#include "command/command.h"

typedef struct {
    Strings words;          /* Kept for `why`, unless there are none. */
    const Command *command; /* NULL if the words name none. */
    Strings operands;
} Arguments;

/* Adds the options to call->settings, even if there is an error, which it records. The words must
 * live as long as the call. */
bool arguments_parse(Call *call, const Strings *words, Arguments *arguments);

/* Whether `word`, as in "--goal", is an option of the command that takes the next word. */
bool arguments_takes_value(Arena *arena, const Command *command, const char *word);

/* Whether a file has that name, or it is at least shaped like a path. */
bool arguments_may_be_file(const char *word);

/* Records that there is no such command, with the nearest one. */
Exit arguments_refuse_command(Call *call, const char *word);

/* A decimal number, whatever the locale; 0 if the text is not one. */
double arguments_seconds(const char *text);

#endif
