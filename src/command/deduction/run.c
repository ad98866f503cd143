#include "command/deduction/entailment.h"

#include <string.h>

/* An expectation that a limit left open has not failed. */
static Exit compare_with_expected(Call *call, json_t *data, const char *expected, Verdict verdict)
{
    const bool not_entailed = verdict == VERDICT_REFUTED || verdict == VERDICT_UNDETERMINED;
    const bool held = strcmp(expected, verdict_name(verdict)) == 0 ||
                      (not_entailed && strcmp(expected, verdict_name(VERDICT_NOT_ENTAILED)) == 0);
    data_string(data, "expected", expected);
    data_bool(data, "as_expected", held);
    if (held)
        return EXIT_YES;
    report_verdict(call->report, TONE_BAD, "not as expected",
                   string_format(call->arena, "the file expects %s.", expected));
    const bool open =
        verdict == VERDICT_UNKNOWN || (verdict == VERDICT_NOT_ENTAILED &&
                                       (strcmp(expected, verdict_name(VERDICT_REFUTED)) == 0 ||
                                        strcmp(expected, verdict_name(VERDICT_UNDETERMINED)) == 0));
    return open ? EXIT_UNKNOWN : EXIT_NO;
}

typedef struct {
    const Statement *statement;
    const Theory *before; /* What stands before it. */
    Arena *arena;
    Entailment entailment;
    bool finished;
} Asked;

typedef VEC(Asked) Agenda;

static Agenda list_queries(Arena *arena, const Theory *whole)
{
    Agenda agenda = {0};
    const Theory *before = NULL;
    for (size_t i = 0; i < whole->statements.count; i++) {
        if (whole->statements.at[i]->kind != STATEMENT_QUERY) {
            before = NULL;
            continue;
        }
        if (!before)
            before = theory_new(arena_new(arena), whole->bank, whole->statements.at, i);
        vec_push(arena, &agenda, (Asked){.statement = whole->statements.at[i], .before = before});
    }
    return agenda;
}

static void answer(Arena *scratch, void *context)
{
    (void)scratch;
    Asked *asked = context;
    budget_poll();
    asked->entailment = entail_query(asked->arena, asked->before, NULL, asked->statement->query);
    asked->finished = budget_steps_left() > 0;
}

/* The queries take turns, so that an endless one does not use up the others' time. */
static void answer_all(Arena *arena, Agenda *agenda)
{
    size_t left = agenda->count;
    for (uint64_t steps = next_turn(FIRST_TURN); left > 0; steps = next_turn(steps)) {
        vec_each (asked, agenda) {
            if (asked->finished)
                continue;
            arena_free(asked->arena);
            asked->arena = arena_new(arena);
            const Limit limit =
                budget_try(arena, left > 1 ? steps : STEPS_UNLIMITED, answer, asked);
            if (limit != LIMIT_NONE) {
                asked->entailment = (Entailment){VERDICT_UNKNOWN, .limit = limit};
                asked->finished = limit != LIMIT_STEPS;
            }
            left -= asked->finished;
        }
    }
}

static Exit describe_asked(Call *call, json_t *data, const Asked *asked)
{
    const Statement *statement = asked->statement;
    describe_entailment(call, data, statement->query, &asked->entailment,
                        call->pictures || call_flag(call, "proof"));
    data_string(data, "file", statement->span.source->name);
    data_integer(data, "line", span_line(statement->span));
    const Verdict verdict = asked->entailment.verdict;
    if (statement->query->expected)
        return compare_with_expected(call, data, statement->query->expected, verdict);
    return verdict == VERDICT_UNKNOWN ? EXIT_UNKNOWN : EXIT_YES;
}

static Exit run_files(Call *call)
{
    Agenda agenda = list_queries(call->arena, kb_theory(call->kb));
    answer_all(call->arena, &agenda);
    budget_conclude();
    json_t *queries = data_array(call->report->data, "queries");
    size_t exits[EXIT_UNKNOWN + 1] = {0};
    vec_each (asked, &agenda)
        exits[describe_asked(call, data_object(queries, NULL), asked)]++;
    if (agenda.count == 0)
        report_block(call->report, BLOCK_PARAGRAPH, "The input is well-formed, and asks nothing.");
    if (exits[EXIT_NO])
        report_printf(call->report, BLOCK_PARAGRAPH, "%s not as expected.",
                      string_count(call->arena, exits[EXIT_NO], "verdict was", "verdicts were"));
    if (exits[EXIT_NO])
        return EXIT_NO;
    return exits[EXIT_UNKNOWN] ? EXIT_UNKNOWN : EXIT_YES;
}

const Command run_command = {
    .name = "run",
    .usage = "FILE…",
    .summary = "Answer the files' ask statements",
    .options =
        (const Option[]){{"proof", OPTION_FLAG, NULL, "Show the proofs and the worlds"}, {0}},
    .run = run_files,
};
