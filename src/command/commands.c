#include "command/commands.h"

#include <string.h>

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "command/commands.def"
#undef COMMAND
    NULL,
};

const Option common_options[] = {
    {"json", OPTION_FLAG, NULL, "Give the result as one JSON object"},
    {"html", OPTION_FLAG, NULL, "Give it as one self-contained web page"},
    {"latex", OPTION_FLAG, NULL, "Give it as a LaTeX document"},
    {"dot", OPTION_FLAG, NULL, "Give it as a Graphviz drawing"},
    {"ascii", OPTION_FLAG, NULL, "Spell the connectives in ASCII"},
    {"full-proof", OPTION_FLAG, NULL, "As --proof, and show every line of a long one"},
    {"timeout", OPTION_SECONDS, "SECONDS", "Stop after this long (10; for learning 60)"},
    {"memory", OPTION_COUNT, "MB", "Stop at this much memory (2048)"},
    {"threads", OPTION_COUNT, "N", "Use this many threads (all cores); 1 is repeatable"},
    {"certify", OPTION_FLAG, NULL, "Check all the evidence, never just a sample"},
    {"routes", OPTION_TEXT, "LIST", "For testing: start at a route, or leave out -ROUTE"},
    {"goal", OPTION_TEXT, "COLUMN[=VALUE]", "A table's goal column, or the examples' predicate"},
    {"id", OPTION_TEXT, "COLUMN", "The column that names a table's rows, or none"},
    {"no-header", OPTION_FLAG, NULL, "Tables have no header; columns are c1, c2, …"},
    {"notation", OPTION_TEXT, "NAME", "How sentences are written: standard, compact or prolog"},
    {"encoding", OPTION_TEXT, "NAME", "The files' encoding (UTF-8)"},
    {"help", OPTION_FLAG, NULL, "Show the help for the command"},
    {"version", OPTION_FLAG, NULL, "Show the version"},
    {0},
};

const Command *command_find(const char *name)
{
    const Command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

bool command_begins_with(const Command *command, const char *word)
{
    const size_t size = strcspn(command->name, " ");
    return strncmp(command->name, word, size) == 0 && !word[size];
}

const Command *command_by_first_word(const char *word)
{
    const Command *const *command = commands;
    while (*command && !command_begins_with(*command, word))
        command++;
    return *command;
}

Strings command_words(Arena *arena, const char *first)
{
    Strings words = {0};
    for (const Command *const *command = commands; *command; command++) {
        const char *name = (*command)->name;
        const size_t size = strcspn(name, " ");
        const char *word = string_copy(arena, name, size);
        if (!first && command_by_first_word(word) == *command)
            vec_push(arena, &words, word);
        else if (first && name[size] && strcmp(word, first) == 0)
            vec_push(arena, &words, name + size + 1);
    }
    return words;
}

Options command_options(Arena *arena, const Command *command)
{
    Options options = {0};
    for (const Option *own = command ? command->options : NULL; own && own->name; own++)
        vec_push(arena, &options, own);
    for (const Option *common = common_options; common->name; common++)
        vec_push(arena, &options, common);
    return options;
}

const char *option_usage(Arena *arena, const Option *option)
{
    return option->value ? string_format(arena, "--%s %s", option->name, option->value)
                         : string_format(arena, "--%s", option->name);
}
