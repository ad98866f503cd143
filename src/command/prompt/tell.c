/* The prompt's commands that add to the knowledge base, take that back, and set defaults. */
#include "base/file.h"
#include "command/commands.h"
#include "command/deduction/run.h"
#include "command/session.h"
#include "command/typed.h"
#include "kb/notation.h"

#include <string.h>
#include <unistd.h>

static uint64_t hash_of(const char *text)
{
    return hash_bytes(text, strlen(text));
}

/* A name that was loaded is followed once, as there may be thousands. */
static bool is_among(Session *session, const char *name, const Map *wanted)
{
    uint64_t *place = map_at(session->arena, &session->places, hash_of(name));
    if (!*place)
        *place = file_place(name);
    return map_find(wanted, *place) || map_find(wanted, hash_of(name));
}

/* A file that is loaded again, as after editing it, takes the place of what it said before. */
static bool forget_files(Call *call)
{
    Map wanted = {0};
    vec_each (path, &call->operands) {
        if (strcmp(*path, "-") == 0)
            continue;
        map_add(call->arena, &wanted, hash_of(*path));
        map_add(call->arena, &wanted, file_place(*path));
    }
    Statements kept = {0};
    const char *file = NULL;
    bool again = false;
    vec_each (at, &call->kb->statements) {
        const Statement *statement = *at;
        const char *own = statement->span.source ? statement->span.source->name : "";
        if (own != file)
            again = is_among(call->session, file = own, &wanted);
        if (!again && !(statement->kind == STATEMENT_TABLE &&
                        is_among(call->session, statement->table->name, &wanted)))
            vec_push(call->arena, &kept, statement);
    }
    if (kept.count == call->kb->statements.count)
        return false;
    session_will_change(call->session);
    kb_replace(call->kb, kept.at, kept.count);
    return true;
}

static Exit run_load(Call *call)
{
    vec_each (path, &call->operands)
        if (access(*path, F_OK) == 0)
            session_set_tried(call->session, *path, true);
    const bool again = forget_files(call);
    const size_t before = call->kb->statements.count;
    if (!read_files(call->reader, call->operands.at, call->operands.count))
        return EXIT_BAD_INPUT;
    const size_t added = statements_entries(&call->kb->statements, before);
    data_integer(call->report->data, "loaded", (long long)added);
    report_printf(call->report, BLOCK_PARAGRAPH, "%s %s.", again ? "Reloaded" : "Loaded",
                  string_count(call->arena, added, "statement", "statements"));
    return EXIT_YES;
}

const Command load_command = {
    .name = "load",
    .usage = "FILE…",
    .summary = "Add the files to the knowledge base",
    .operands = 1,
    .in_session = true,
    .run = run_load,
};

static bool is_query(const Statement *statement)
{
    return statement->kind == STATEMENT_QUERY;
}

/* Answers the queries from statement `first` on, and drops them: a typed query is asked once. */
static Exit answer_queries(Call *call, size_t first)
{
    Kb *kb = call->kb;
    size_t end = first;
    while (!is_query(kb->statements.at[end]))
        end++;
    const size_t count = kb->statements.count - end;
    size_t last = end;
    while (last < end + count && is_query(kb->statements.at[last]))
        last++;
    if (last == end + count) { /* Then what earlier questions have derived still serves. */
        const Statement **queries =
            arena_copy(call->arena, kb->statements.at + end, count * sizeof *queries);
        kb_truncate(kb, end);
        return run_queries(call, queries, count);
    }
    call->operands.count = 0;
    Statements asked = {0}, kept = {0};
    for (size_t i = 0; i < kb->statements.count; i++) {
        const Statement *statement = kb->statements.at[i];
        if (!is_query(statement) || i >= first)
            vec_push(call->arena, &asked, statement);
        if (!is_query(statement) || i < first)
            vec_push(call->arena, &kept, statement);
    }
    kb_replace(kb, kept.at, kept.count);
    call->kb = NEW(call->arena, Kb);
    *call->kb = (Kb){.arena = call->arena, .bank = kb->bank};
    kb_replace(call->kb, asked.at, asked.count);
    return run_command.run(call);
}

static Exit run_tell(Call *call)
{
    Session *session = call->session;
    const Statements *all = &call->kb->statements;
    const char *text = string_join(call->arena, &call->operands, " ", " ");
    if (session->told && typed_is_continuation(text)) {
        for (const char *at = session->told; at && call->reader->lines_before;
             at = strchr(at + 1, '\n'))
            call->reader->lines_before--;
        text = string_format(call->arena, "%s\n%s", session->told, text);
        session_will_change(session);
        kb_replace(call->kb, all->at, session->told_after);
    } else {
        session_remember(session, &session->told, NULL);
    }
    const size_t before = all->count;
    call->reader->at_prompt = true;
    if (!read_text(call->reader, call->source, text))
        return EXIT_BAD_INPUT;
    session_remember(session, &session->told, NULL);
    for (size_t i = before; i < all->count; i++)
        if (is_query(all->at[i]))
            return answer_queries(call, before);
    session_remember(session, &session->told, text);
    session->told_after = before;
    return EXIT_YES;
}

const Command tell_command = {
    .name = "tell",
    .usage = "STATEMENT",
    .summary = "Add a statement; the word `tell` may be left out",
    .operands = 1,
    .in_session = true,
    .run = run_tell,
};

static Exit run_undo(Call *call)
{
    if (call->operands.count)
        return call_refuse(call, "repeat it to go further back", "`undo` takes no operand");
    if (!session_undo(call->session))
        return call_refuse(call, NULL, "there is nothing to undo");
    const size_t count = statements_entries(&call->kb->statements, 0);
    data_integer(call->report->data, "statements", (long long)count);
    report_printf(call->report, BLOCK_PARAGRAPH, "Undone; the knowledge base has %s.",
                  string_count(call->arena, count, "statement", "statements"));
    return EXIT_YES;
}

const Command undo_command = {
    .name = "undo",
    .usage = "",
    .summary = "Take back the last change to the knowledge base",
    .in_session = true,
    .run = run_undo,
};

static Exit run_set(Call *call)
{
    if (call->operands.count)
        return call_refuse(call, "write, for instance, set --timeout 30",
                           "`set` takes only options");
    Session *session = call->session;
    Settings kept = {0};
    if (call->settings.count > session->settings.count)
        vec_each (setting, &call->settings)
            vec_push(session->arena, &kept,
                     (Setting){setting->name, string_format(session->arena, "%s", setting->value)});
    session->settings = kept;
    return EXIT_YES;
}

const Command set_command = {
    .name = "set",
    .usage = "[OPTION…]",
    .summary = "Give every later command these options; with none, restore the defaults",
    .in_session = true,
    .run = run_set,
};
