#include "command/evidence/truth_table.h"

#include "command/deduction/entailment.h"
#include "logic/print.h"

#include <string.h>

/* Up to LISTED_ATOMS every row is listed; up to SEARCHED_ATOMS, those where the knowledge holds. */
enum { LISTED_ATOMS = 7, SEARCHED_ATOMS = 16, ROWS_AT_MOST = 1 << LISTED_ATOMS };
enum { PARTS_AT_MOST = 6, PART_BYTES_AT_MOST = 48 };

typedef struct {
    Call *call;
    const Valuations *valuations;
    const Formula *knowledge; /* NULL if there is none. */
    Formulas columns;         /* The sentence is the last. */
    Strings titles;
} Layout;

static void add_column(Layout *layout, const Formula *formula, const char *title)
{
    vec_push(layout->call->arena, &layout->columns, formula);
    vec_push(layout->call->arena, &layout->titles, title);
}

/* The sentence's compound parts, innermost first, as one would work them out by hand. */
static void add_parts(Layout *layout, const Formula *formula)
{
    for (uint32_t i = 0; i < formula->count; i++) {
        const Formula *part = formula->parts[i];
        add_parts(layout, part);
        if (part->count == 0 ||
            layout->columns.count >= layout->valuations->atoms.entries.count + PARTS_AT_MOST)
            continue;
        const char *title = print_formula(layout->call->arena, layout->call->kb->bank, part);
        bool wanted = strlen(title) <= PART_BYTES_AT_MOST;
        vec_each (other, &layout->titles)
            wanted = wanted && strcmp(*other, title) != 0;
        if (wanted)
            add_column(layout, part, title);
    }
}

static Layout lay_out(Call *call, const Valuations *valuations, const Formula *sentence)
{
    Arena *arena = call->arena;
    Layout layout = {.call = call, .valuations = valuations};
    vec_each (entry, &valuations->atoms.entries) {
        const Formula *atom = formula_atom(arena, map_pointer(&valuations->atoms, entry->key));
        add_column(&layout, atom, print_formula(arena, call->kb->bank, atom));
    }
    if (valuations->knowledge.count) {
        layout.knowledge = formula_junction(arena, FORMULA_AND, valuations->knowledge.at,
                                            valuations->knowledge.count);
        add_column(&layout, layout.knowledge, "KB");
    } else {
        add_parts(&layout, sentence);
    }
    add_column(&layout, sentence, print_formula(arena, call->kb->bank, sentence));
    return layout;
}

static void add_row(const Layout *layout, Block *table, json_t *rows, uint64_t row, bool is_model)
{
    json_t *values = data_array(rows, NULL);
    vec_each (column, &layout->columns) {
        const bool holds = valuations_truth(layout->valuations, *column, row);
        const bool is_result = is_model && column == &vec_last(&layout->columns);
        data_bool(values, NULL, holds);
        report_cell(layout->call->report, table,
                    !is_result ? TONE_PLAIN
                    : holds    ? TONE_GOOD
                               : TONE_BAD,
                    holds ? "true" : "false");
    }
}

static void list_rows(Call *call, const Valuations *valuations, const Formula *sentence)
{
    Layout layout = lay_out(call, valuations, sentence);
    const size_t atoms = valuations->atoms.entries.count;
    json_t *data = data_object(call->report->data, "table"), *columns = data_array(data, "columns");
    vec_each (title, &layout.titles)
        data_string(columns, NULL, *title);
    vec_push(call->arena, &layout.titles, NULL);
    Block *table = report_table(
        call->report, atoms <= LISTED_ATOMS ? NULL : "The rows where the knowledge base holds",
        layout.titles.at);
    json_t *rows = data_array(data, "rows");
    for (uint64_t row = 0; row >> atoms == 0; row++) {
        const bool is_model =
            !layout.knowledge || valuations_truth(valuations, layout.knowledge, row);
        if (is_model || atoms <= LISTED_ATOMS)
            add_row(&layout, table, rows, row, is_model);
    }
}

static bool is_few(const char *count)
{
    size_t value = 0;
    for (; *count && value <= ROWS_AT_MOST; count++)
        value = 10 * value + (size_t)(*count - '0');
    return value > 0 && value <= ROWS_AT_MOST;
}

bool describe_truth_table(Call *call, const Valuations *valuations, const Formula *sentence,
                          Status status)
{
    Report *report = call->report;
    const size_t atoms = valuations->atoms.entries.count;
    Limit limit;
    const char *count = valuations_count(call->arena, valuations, sentence, &limit);
    const char *total = count ? valuations_count(call->arena, valuations, NULL, &limit) : NULL;
    if (count && status != STATUS_UNKNOWN &&
        (strcmp(count, "0") == 0) != (status == STATUS_UNSATISFIABLE))
        budget_fault("the count of models does not fit the verdict");
    data_integer(report->data, "symbols", (long long)atoms);
    data_string(report->data, "count", count);
    data_string(report->data, "knowledge_count", total);
    if (!total) {
        data_string(report->data, "limit", limit_name(limit));
        report_printf(report, BLOCK_PARAGRAPH, "The counting of models was not finished: %s",
                      call_limit_text(call, limit));
        return false;
    }
    report_printf(report, BLOCK_PARAGRAPH, "It is true in %s of the %s %s%s, over %s.", count,
                  total, strcmp(total, "1") == 0 ? "model" : "models",
                  valuations->knowledge.count ? " of the knowledge base" : "",
                  string_count(call->arena, atoms, "symbol", "symbols"));
    const bool listed = atoms <= LISTED_ATOMS || (atoms <= SEARCHED_ATOMS && is_few(total));
    if (listed)
        list_rows(call, valuations, sentence);
    return listed;
}

Exit ask_by_table(Call *call, const Query *query, const Hypothesis *assumed)
{
    Arena *arena = call->arena;
    const Theory *theory = kb_theory(call->kb);
    const Formula *both =
        assumed ? formula_binary(arena, FORMULA_AND, assumed->sentence, query->sentence)
                : query->sentence;
    Valuations valuations;
    if (!valuations_open(arena, theory, both, &valuations))
        return call_refuse(call, "leave out --method table",
                           "a truth table needs sentences without variables, equality, arithmetic, "
                           "attributes or closed predicates");
    if (assumed)
        vec_push(arena, &valuations.knowledge, assumed->sentence);

    const Entailment entailment = entail_query(arena, theory, assumed, query);
    const bool denied =
        entailment.verdict == VERDICT_REFUTED || entailment.verdict == VERDICT_INCONSISTENT;
    budget_conclude();
    describe_entailment(call, call->report->data, query, &entailment, call_flag(call, "proof"));
    describe_truth_table(call, &valuations, query->sentence,
                         denied             ? STATUS_UNSATISFIABLE
                         : entailment.holds ? STATUS_SATISFIABLE
                                            : STATUS_UNKNOWN);
    return verdict_exit(entailment.verdict);
}
