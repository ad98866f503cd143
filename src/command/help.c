/* Help, as text for people and as data for completion and the man page. */
#include "command/commands.h"

#include "command/arguments.h"
#include "entail.h"

#include <string.h>

static const char *const no_columns[] = {"", "", NULL};

static void describe_options(Report *report, json_t *parent, const char *caption,
                             const Option *options)
{
    json_t *list = data_array(parent, "options");
    Block *table = caption && options ? report_table(report, caption, no_columns) : NULL;
    for (const Option *option = options; option && option->name; option++) {
        json_t *data = data_object(list, NULL);
        data_string(data, "name", option->name);
        data_string(data, "value", option->value);
        data_string(data, "help", option->help);
        if (!table)
            continue;
        report_cell(report, table, TONE_PLAIN,
                    string_format(report->arena, "--%s%s%s", option->name, option->value ? " " : "",
                                  option->value ? option->value : ""));
        report_cell(report, table, TONE_PLAIN, option->help);
    }
}

static void describe_command(Report *report, json_t *list, const Command *command, bool in_full)
{
    json_t *data = data_object(list, NULL);
    data_string(data, "name", command->name);
    data_string(data, "usage", command->usage);
    data_string(data, "summary", command->summary);
    data_bool(data, "prompt_only", command->in_session);
    if (in_full) {
        report_printf(report, BLOCK_HEADING, "%s%s %s", command->in_session ? "" : "entail ",
                      command->name, command->usage);
        report_block(report, BLOCK_PARAGRAPH, command->summary);
    }
    describe_options(report, data, in_full ? "Options" : NULL, command->options);
}

static void list_commands(Report *report, const char *caption, bool in_session)
{
    Block *table = report_table(report, caption, no_columns);
    for (const Command *const *command = commands; *command; command++) {
        if ((*command)->in_session == in_session) {
            report_cell(report, table, TONE_PLAIN, (*command)->name);
            report_cell(report, table, TONE_PLAIN, (*command)->summary);
        }
    }
}

static void describe_all(Report *report, json_t *list)
{
    report_block(report, BLOCK_CODE,
                 "entail COMMAND [OPTION…] OPERAND… FILE…   run one command\n"
                 "entail [OPTION…] [FILE…]                  open the prompt");
    list_commands(report, "Commands", false);
    list_commands(report, "Only at the prompt, where `quit` or Ctrl-D leaves", true);
    for (const Command *const *command = commands; *command; command++)
        describe_command(report, list, *command, false);
}

static Exit run_help(Call *call)
{
    Report *report = call->report;
    data_string(report->data, "version", ENTAIL_VERSION);
    if (call_flag(call, "version")) {
        report_block(report, BLOCK_CODE, "entail " ENTAIL_VERSION);
        return EXIT_YES;
    }
    const char *topic = string_join(call->arena, &call->operands, " ", " ");
    json_t *list = data_array(report->data, "commands");
    if (!*topic)
        describe_all(report, list);
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, topic) == 0 || command_begins_with(*command, topic))
            describe_command(report, list, *command, true);
    if (!json_array_size(list))
        return arguments_refuse_command(call, topic);
    describe_options(report, report->data, "Options of every command", common_options);
    if (!*topic)
        report_block(report, BLOCK_PARAGRAPH,
                     "Exit status: 0 yes, 1 no, 2 bad input, 3 unknown, 4 internal error. "
                     "`help COMMAND` tells more.");
    return EXIT_YES;
}

const Command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "List the commands, or show the options of one",
    .reads_own_files = true,
    .run = run_help,
};
