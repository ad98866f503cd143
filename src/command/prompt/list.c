/* The prompt's commands that show statements, and retract them. */
#include "command/commands.h"
#include "command/prompt/selection.h"
#include "command/session.h"
#include "kb/notation.h"

enum { MOST_LISTED = 200 };

static void describe_entry(Call *call, json_t *list, Block *table, const Stretch *stretch,
                           size_t offset)
{
    const Statement *statement = call->kb->statements.at[stretch->statement];
    const size_t entry = stretch->first + offset, number = stretch->number + offset;
    const char *text =
        statement_print_styled(call->arena, call->kb->bank, statement, entry,
                               call_flag(call, "expand") ? PRINT_EXPANDED : PRINT_AS_READ);
    json_t *data = data_object(list, NULL);
    data_integer(data, "number", (long long)number);
    data_string(data, "text", text);
    data_string(data, "source", span_place(call->arena, statement_place(statement, entry)));
    report_cell(call->report, table, TONE_PLAIN, string_format(call->arena, "%zu.", number));
    report_cell(call->report, table, TONE_PLAIN, text);
    budget_spend(500);
}

static void describe_entries(Call *call, const char *caption, const Stretches *stretches)
{
    Report *report = call->report;
    const size_t most = call_flag(call, "all") ? SIZE_MAX : MOST_LISTED;
    size_t count = 0, shown = 0;
    vec_each (stretch, stretches)
        count += stretch->count;
    data_integer(report->data, "count", (long long)count);
    json_t *list = data_array(report->data, "statements");
    Block *table = report_table(report, caption, (const char *const[]){"", "", NULL});
    vec_each (stretch, stretches)
        for (size_t i = 0; i < stretch->count && shown < most; i++, shown++)
            describe_entry(call, list, table, stretch, i);
    if (shown < count)
        report_printf(report, BLOCK_PARAGRAPH, "And %zu more; --all shows them.", count - shown);
}

static Exit run_list(Call *call)
{
    const char *text = string_join(call->arena, &call->operands, " ", " ");
    const Stretches stretches = select_listed(call, text);
    describe_entries(call, NULL, &stretches);
    if (!stretches.count) {
        call->report->blocks.count = 0;
        report_block(call->report, BLOCK_PARAGRAPH,
                     *text ? "No statement matches." : "The knowledge base is empty.");
    }
    return EXIT_YES;
}

static const Option list_options[] = {
    {"expand", OPTION_FLAG, NULL, "Write out determinations, ranges and counts"},
    {"all", OPTION_FLAG, NULL, "Show every one"},
    {0}};

const Command list_command = {
    .name = "list",
    .usage = "[NAME|NUMBERS|background|examples|hypotheses|attributes]",
    .summary = "Show the statements, or those that mention a name",
    .in_session = true,
    .options = list_options,
    .run = run_list,
};

static void remove_entries(Call *call, const Stretches *stretches)
{
    Kb *kb = call->kb;
    Statements kept = {0};
    for (size_t i = 0, next = 0; i < kb->statements.count; i++) {
        const Statement *statement = kb->statements.at[i];
        size_t from = 0;
        for (; next < stretches->count && stretches->at[next].statement == i; next++) {
            const Stretch gone = stretches->at[next];
            if (gone.first > from)
                vec_push(call->arena, &kept,
                         facts_part(kb->arena, statement, from, gone.first - from));
            from = gone.first + gone.count;
        }
        const size_t rest = statement_entries(statement) - from;
        if (from == 0 || rest > 0)
            vec_push(call->arena, &kept,
                     from ? facts_part(kb->arena, statement, from, rest) : statement);
    }
    kb_replace(kb, kept.at, kept.count);
}

static Exit run_retract(Call *call)
{
    const char *text = string_join(call->arena, &call->operands, " ", " ");
    const Stretches stretches = select_named(call, text);
    if (!stretches.count)
        return call_refuse(call, "give its number from `list`, its name or its text",
                           "there is no statement %s", text);
    describe_entries(call, "Retracted", &stretches);
    session_will_change(call->session);
    remove_entries(call, &stretches);
    /* What is left may have relied on it, as a closed predicate's rule does on `closed`. */
    return read_text(call->reader, call->source, "") ? EXIT_YES : EXIT_BAD_INPUT;
}

const Command retract_command = {
    .name = "retract",
    .usage = "NAME|NUMBERS|STATEMENT",
    .summary = "Remove statements, given by name, number, text or file",
    .operands = 1,
    .in_session = true,
    .options = list_options + 1,
    .run = run_retract,
};
