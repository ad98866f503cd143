/* The table of commands, and the options that they share. */
#ifndef ENTAIL_COMMAND_COMMANDS_H
#define ENTAIL_COMMAND_COMMANDS_H

#include "command/command.h"

#define COMMAND(name) extern const Command name##_command;
#include "command/commands.def"
#undef COMMAND

/* They end with NULL, and with a zeroed option. */
extern const Command *const commands[];
extern const Option common_options[];

const Command *command_find(const char *name);

/* Whether the command's name is `word`, or begins with that word. */
bool command_begins_with(const Command *command, const char *word);

/* The first command that begins with `word`, or NULL. */
const Command *command_by_first_word(const char *word);

/* The words that can follow `first` in a command's name; with NULL, those that can begin one. */
Strings command_words(Arena *arena, const char *first);

/* The command's own options, then the common ones. `command` may be NULL. */
typedef VEC(const Option *) Options;
Options command_options(Arena *arena, const Command *command);

/* "--goal COLUMN". */
const char *option_usage(Arena *arena, const Option *option);

#endif
