/* The prompt's commands that pick statements out, to show them or to retract them. */
#include "command/commands.h"
#include "command/session.h"
#include "kb/notation.h"
#include "logic/print.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 200 };

typedef struct {
    const Statement *statement;
    size_t index;  /* Within the statement. */
    size_t number; /* As the list shows it. */
} Entry;

typedef VEC(Entry) Entries;

typedef struct {
    const Bank *bank;
    const char *text;
    size_t first, last;
} Wanted;

typedef bool Test(Arena *scratch, const Wanted *wanted, Entry entry);

static Entries select_entries(Call *call, Test *test, const Wanted *wanted)
{
    Entries chosen = {0};
    size_t number = 0;
    vec_each (statement, &call->kb->statements) {
        for (size_t i = 0; i < statement_entries(*statement); i++) {
            const Entry entry = {*statement, i, ++number};
            Arena *scratch = arena_new(call->arena);
            if (test(scratch, wanted, entry))
                vec_push(call->arena, &chosen, entry);
            arena_free(scratch);
            budget_spend(50);
        }
    }
    return chosen;
}

static bool has_number(Arena *scratch, const Wanted *wanted, Entry entry)
{
    (void)scratch;
    return entry.number >= wanted->first && entry.number <= wanted->last;
}

/* An example goes by its atom too, a declaration as `attribute A`, and any statement by its file.
 */
static bool has_name(Arena *scratch, const Wanted *wanted, Entry entry)
{
    const Statement *statement = entry.statement;
    const char *names[] = {
        statement->name,
        statement->span.source ? statement->span.source->name : NULL,
        statement->kind == STATEMENT_TABLE ? statement->table->name : NULL,
        statement->kind == STATEMENT_ATTRIBUTE
            ? string_format(scratch, "attribute %s",
                            symbol_name(wanted->bank, statement->attribute->predicate))
            : NULL,
        statement->kind == STATEMENT_EXAMPLE
            ? print_term(scratch, wanted->bank, statement->classification.atom, NULL)
            : NULL,
    };
    for (size_t i = 0; i < COUNT(names); i++)
        if (names[i] && strcmp(names[i], wanted->text) == 0)
            return true;
    return false;
}

static bool has_text(Arena *scratch, const Wanted *wanted, Entry entry)
{
    const Statement *statement = entry.statement;
    return !strcmp(statement_print(scratch, wanted->bank, statement, entry.index), wanted->text) ||
           (statement->kind == STATEMENT_SENTENCE && statement->name &&
            !strcmp(print_formula(scratch, wanted->bank, statement->sentence), wanted->text));
}

static bool mentions(Arena *scratch, const Wanted *wanted, Entry entry)
{
    static const char *const kinds[STATEMENT_BIAS + 1] = {
        [STATEMENT_SENTENCE] = "background",   [STATEMENT_FACTS] = "background",
        [STATEMENT_EXAMPLE] = "examples",      [STATEMENT_TABLE] = "examples",
        [STATEMENT_HYPOTHESIS] = "hypotheses", [STATEMENT_ATTRIBUTE] = "attributes",
    };
    const char *kind = kinds[entry.statement->kind];
    Map symbols = {0};
    statement_symbols(scratch, wanted->bank, entry.statement, entry.index, &symbols);
    vec_each (symbol, &symbols.entries)
        if (symbol->key < SYMBOL_VARIABLE &&
            strcmp(symbol_name(wanted->bank, (Symbol)symbol->key), wanted->text) == 0)
            return true;
    return has_name(scratch, wanted, entry) || (kind && strcmp(kind, wanted->text) == 0);
}

/* Reads "3" or "3-5". */
static bool read_range(Wanted *wanted)
{
    const char *text = wanted->text;
    if (!*text || text[strspn(text, "0123456789-")])
        return false;
    const int read = sscanf(text, "%18zu-%18zu", &wanted->first, &wanted->last);
    wanted->last = read == 2 ? wanted->last : wanted->first;
    return read > 0;
}

static void describe_entries(Call *call, const char *caption, const Entries *entries)
{
    Report *report = call->report;
    const size_t shown = call_flag(call, "all") ? entries->count : MIN(entries->count, MOST_LISTED);
    data_integer(report->data, "count", (long long)entries->count);
    json_t *list = data_array(report->data, "statements");
    Block *table = report_table(report, caption, (const char *const[]){"", "", NULL});
    for (size_t i = 0; i < shown; i++) {
        const Entry entry = entries->at[i];
        const char *text =
            statement_print(call->arena, call->kb->bank, entry.statement, entry.index);
        json_t *data = data_object(list, NULL);
        data_integer(data, "number", (long long)entry.number);
        data_string(data, "text", text);
        data_string(data, "source",
                    span_place(call->arena, statement_place(entry.statement, entry.index)));
        report_cell(report, table, TONE_PLAIN, string_format(call->arena, "%zu.", entry.number));
        report_cell(report, table, TONE_PLAIN, text);
        budget_spend(500);
    }
    if (shown < entries->count)
        report_printf(report, BLOCK_PARAGRAPH, "And %zu more; --all shows them.",
                      entries->count - shown);
}

static Exit run_list(Call *call)
{
    Wanted wanted = {call->kb->bank, string_join(call->arena, &call->operands, " ", " "), 1,
                     SIZE_MAX};
    const bool by_number = !*wanted.text || read_range(&wanted);
    const Entries entries = select_entries(call, by_number ? has_number : mentions, &wanted);
    describe_entries(call, NULL, &entries);
    if (!entries.count) {
        call->report->blocks.count = 0;
        report_block(call->report, BLOCK_PARAGRAPH,
                     *wanted.text ? "No statement matches." : "The knowledge base is empty.");
    }
    return EXIT_YES;
}

static const Option list_options[] = {{"all", OPTION_FLAG, NULL, "Show every one"}, {0}};

const Command list_command = {
    .name = "list",
    .usage = "[NAME|NUMBERS|background|examples|hypotheses|attributes]",
    .summary = "Show the statements, or those that mention a name",
    .in_session = true,
    .options = list_options,
    .run = run_list,
};

/* How the list would show the text, if it is one sentence or statement; else NULL. */
static const char *as_listed(Call *call, const char *text)
{
    Kb *kb = call->kb;
    Reader reader = {kb, call->arena, .errors = &(Diagnostics){.arena = call->arena}};
    const Formula *sentence = read_sentence(&reader, call->source, text);
    if (sentence)
        return print_formula(call->arena, kb->bank, sentence);
    const size_t before = kb->statements.count;
    reader.errors = &(Diagnostics){.arena = call->arena};
    const bool one =
        read_text(&reader, call->source, text) && statements_entries(&kb->statements, before) == 1;
    text = one ? statement_print(call->arena, kb->bank, vec_last(&kb->statements), 0) : NULL;
    kb_truncate(kb, before);
    return text;
}

static Entries find_retracted(Call *call, const char *text)
{
    Wanted wanted = {call->kb->bank, text, 0, 0};
    if (read_range(&wanted))
        return select_entries(call, has_number, &wanted);
    const char *listed = as_listed(call, text);
    Entries entries =
        select_entries(call, has_text, &(Wanted){wanted.bank, listed ? listed : text, 0, 0});
    if (!entries.count)
        entries = select_entries(call, has_name, &wanted);
    if (!entries.count && listed)
        entries = select_entries(call, has_name, &(Wanted){wanted.bank, listed, 0, 0});
    return entries;
}

/* The facts but those of the `count` entries. */
static const Statement *without_facts(Arena *arena, const Entry *dropped, size_t count)
{
    const Facts *all = dropped->statement->facts;
    const size_t arity = all->arity, left = all->count - count;
    TermId *args = NEW_ARRAY(arena, TermId, left * arity);
    uint32_t *starts = NEW_ARRAY(arena, uint32_t, left);
    for (size_t i = 0, kept = 0; kept < left; i++) {
        if (i - kept < count && dropped[i - kept].index == i)
            continue;
        if (arity)
            memcpy(args + kept * arity, all->args + i * arity, arity * sizeof *args);
        starts[kept++] = all->starts[i];
    }
    Statement *statement = arena_copy(arena, dropped->statement, sizeof *statement);
    statement->facts =
        arena_copy(arena, &(Facts){all->predicate, arity, left, args, starts}, sizeof *all);
    return statement;
}

static Exit run_retract(Call *call)
{
    const char *text = string_join(call->arena, &call->operands, " ", " ");
    const Entries entries = find_retracted(call, text);
    if (!entries.count)
        return call_refuse(call, "give its number from `list`, its name or its text",
                           "there is no statement %s", text);
    describe_entries(call, "Retracted", &entries);
    Statements kept = {0};
    size_t next = 0;
    vec_each (statement, &call->kb->statements) {
        const size_t first = next;
        while (next < entries.count && entries.at[next].statement == *statement)
            next++;
        if (next == first)
            vec_push(call->arena, &kept, *statement);
        else if (next - first < statement_entries(*statement))
            vec_push(call->arena, &kept,
                     without_facts(call->kb->arena, &entries.at[first], next - first));
    }
    session_replace(call->session, &kept);
    /* What is left may have relied on it, as a closed predicate's rule does on `closed`. */
    return read_text(call->reader, call->source, "") ? EXIT_YES : EXIT_BAD_INPUT;
}

const Command retract_command = {
    .name = "retract",
    .usage = "NAME|NUMBERS|STATEMENT",
    .summary = "Remove statements, given by name, number, text or file",
    .operands = 1,
    .in_session = true,
    .options = list_options,
    .run = run_retract,
};
