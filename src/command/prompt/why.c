/* Evidence comes from asking again, so that no answer has to be kept with its proof. */
#include "command/commands.h"
#include "command/session.h"

#include <string.h>

/* The last question's words with an option added, which stands first so as to precede any `--`. */
static Strings with_option(Arena *arena, const char *option, const Strings *question)
{
    Strings words = {0};
    vec_push(arena, &words, option);
    vec_each (word, question)
        vec_push(arena, &words, *word);
    return words;
}

static bool has_option(Arena *arena, const Command *command, const char *name)
{
    const Options options = command_options(arena, command);
    vec_each (option, &options)
        if (strcmp((*option)->name, name) == 0)
            return true;
    return false;
}

static Exit run_why(Call *call)
{
    const Arguments *last = &call->session->question;
    Strings words;
    if (call->operands.count) {
        const char *example = string_join(call->arena, &call->operands, " ", " ");
        const Strings check = {(const char *[]){check_command.name}, 1, 0};
        words = with_option(call->arena, string_format(call->arena, "--why=%s", example),
                            last->command == &check_command ? &last->words : &check);
    } else if (last->command && has_option(call->arena, last->command, "proof")) {
        words = with_option(call->arena, "--proof", &last->words);
    } else if (last->command && has_option(call->arena, last->command, "trace")) {
        words = with_option(call->arena, "--trace", &last->words);
    } else {
        return call_refuse(call, "ask something first, or name an example: why WillWait(X1)",
                           "there is no answer to explain");
    }
    Arguments arguments;
    if (!arguments_parse(call, &words, &arguments))
        return EXIT_BAD_INPUT;
    Settings kept = {0};
    vec_each (setting, &call->settings)
        if (strcmp(setting->name, "save") != 0) /* An explanation writes no file. */
            vec_push(call->arena, &kept, *setting);
    call->settings = kept;
    arguments.words.count = 0;
    return session_run(call, &arguments);
}

const Command why_command = {
    .name = "why",
    .usage = "[EXAMPLE]",
    .summary = "Show the evidence for the last answer, or for how an example was judged",
    .in_session = true,
    .run = run_why,
};
