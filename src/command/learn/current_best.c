#include "command/deduction/entailment.h"
#include "command/hypotheses/checking.h"
#include "command/learn/separation.h"
#include "learn/current_best/search.h"
#include "logic/print.h"

/* Each step holds a whole hypothesis, so without --all the list of them is cut off once it has
 * printed so many conditions. */
enum { DEFAULT_PATIENCE = 25, REPAIRS_SHOWN = 10, CONDITIONS_LISTED = 200000 };
enum { REPAIRS_A_NOTICE = 256 };

typedef struct {
    const Learning *learning;
    const Features *features;
    json_t *steps;
    bool all;
    size_t repairs, backtracks, printed, omitted;
} Narrator;

static const char *formula_text(const Narrator *narrator, const Formula *formula)
{
    static const char *const names[] = {"x"};
    return print_open_formula(narrator->learning->call->arena, narrator->features->theory->bank,
                              formula, names, 1);
}

static const char *conditions_text(const Narrator *narrator, const Conditions *conditions)
{
    return formula_text(narrator, conjunction_formula(narrator->learning->call->arena,
                                                      narrator->features, conditions));
}

static const char *alternatives_text(const Narrator *narrator, const Conditions *conditions)
{
    Arena *arena = narrator->learning->call->arena;
    Formulas parts = {0};
    vec_each (condition, conditions)
        vec_push(arena, &parts,
                 conjunction_formula(arena, narrator->features, &(Conditions){condition, 1, 1}));
    return formula_text(narrator, formula_junction(arena, FORMULA_OR, parts.at, parts.count));
}

static void add_edit(Text *text, const Narrator *narrator, const Edit *edit, bool only_disjunct)
{
    if (edit->kind == EDIT_ADD_DISJUNCT) {
        text_printf(text, "add the disjunct %s", conditions_text(narrator, edit->made.at));
        return;
    }
    const char *old = formula_text(narrator, edit->old->formula);
    const bool adds = edit->kind == EDIT_ADD_CONJUNCT;
    if (edit->kind == EDIT_DROP_DISJUNCT)
        text_printf(text, "drop the disjunct %s", old);
    else if (edit->kind == EDIT_WIDEN)
        text_printf(text, "widen %s to %s", old, conditions_text(narrator, edit->made.at));
    else if (adds)
        text_printf(text, "add the conjunct %s", alternatives_text(narrator, &edit->changed));
    else
        text_printf(text, "drop the condition %s", conditions_text(narrator, &edit->changed));
    if (!only_disjunct && (adds || edit->kind == EDIT_DROP_CONDITION))
        text_printf(text, " %s %s", adds ? "to" : "from", old);
}

static const char *repair_text(const Narrator *narrator, const SearchStep *step, size_t index)
{
    Text text = {.arena = narrator->learning->call->arena};
    for (const Edit *edit = &step->open->at[index].edit; edit; edit = edit->next) {
        add_edit(&text, narrator, edit, step->before->count == 1);
        text_add(&text, edit->next ? "; " : "");
    }
    return text_string(&text);
}

static const char *definition_text(const Narrator *narrator, const Definition *definition)
{
    Arena *arena = narrator->learning->call->arena;
    return print_formula(arena, narrator->features->theory->bank,
                         definition_sentence(arena, narrator->features, definition));
}

static void list_repairs(const Narrator *narrator, const SearchStep *step, json_t *data)
{
    Report *report = narrator->learning->call->report;
    json_t *open = data_array(data, "open");
    Text lines = {.arena = report->arena};
    size_t hidden = 0;
    for (size_t i = 0; i < step->open->count; i++) {
        const char *text = repair_text(narrator, step, i);
        data_string(open, NULL, text);
        if (narrator->all || i < REPAIRS_SHOWN || i == step->taken)
            text_printf(&lines, "%s%s\n",
                        i == step->taken  ? "taken  "
                        : i < step->taken ? "tried  "
                                          : "       ",
                        text);
        else
            hidden++;
    }
    if (hidden)
        text_printf(&lines, "       and %zu more, which --all lists\n", hidden);
    if (lines.count)
        report_block(report, BLOCK_CODE, string_copy(report->arena, lines.at, lines.count - 1));
}

static void trace_step(const Narrator *narrator, const SearchStep *step, const char *example,
                       const char *hypothesis, json_t *data)
{
    static const char *const openings[] = {[MOVE_FORWARD] = "",
                                           [MOVE_DEAD_END] = "Dead end: ",
                                           [MOVE_BACK] = "Backtrack: ",
                                           [MOVE_SPLIT] = "Split: "};
    Report *report = narrator->learning->call->report;
    const char *outcome = step->outcome == OUTCOME_FALSE_POSITIVE   ? "a false positive"
                          : step->outcome == OUTCOME_FALSE_NEGATIVE ? "a false negative"
                                                                    : "left undetermined";
    report_printf(report, BLOCK_HEADING, "%zu. %s%s is %s", json_array_size(narrator->steps),
                  openings[step->move], example, outcome);
    if (step->move == MOVE_BACK || step->move == MOVE_SPLIT)
        report_printf(report, BLOCK_PARAGRAPH, "Back at %s",
                      definition_text(narrator, step->before));
    list_repairs(narrator, step, data);
    if (step->move == MOVE_DEAD_END)
        report_block(report, BLOCK_PARAGRAPH,
                     "No one conjunct shuts it out and keeps the positive examples.");
    else
        report_printf(report, BLOCK_PARAGRAPH, "Now %s", hypothesis);
}

static void narrate(const SearchStep *step, void *context)
{
    Narrator *narrator = context;
    const Features *features = narrator->features;
    narrator->repairs += step->move != MOVE_DEAD_END;
    narrator->backtracks += step->move == MOVE_BACK;
    if (narrator->repairs % REPAIRS_A_NOTICE == 0)
        budget_progress("example %zu of %zu, after %zu repairs", step->row + 1, features->count,
                        narrator->repairs);
    if (!narrator->all && narrator->printed > CONDITIONS_LISTED) {
        narrator->omitted++;
        return;
    }
    narrator->printed += 1 + definition_size(step->after);
    const char *example = example_name(narrator->learning->call->arena, features->theory,
                                       features_example(features, step->row));
    const char *hypothesis = definition_text(narrator, step->after);
    json_t *data = data_object(narrator->steps, NULL);
    data_string(data, "example", example);
    data_string(data, "outcome", outcome_name(step->outcome));
    data_string(data, "action",
                step->move == MOVE_DEAD_END                 ? "backtrack"
                : bitset_has(features->positive, step->row) ? "generalise"
                                                            : "specialise");
    data_string(data, "repair",
                step->move == MOVE_DEAD_END ? NULL : repair_text(narrator, step, step->taken));
    data_string(data, "hypothesis", hypothesis);
    if (narrator->learning->trace)
        trace_step(narrator, step, example, hypothesis, data);
}

static const char *describe_search(const Narrator *narrator)
{
    Call *call = narrator->learning->call;
    data_integer(call->report->data, "backtracks", (long long)narrator->backtracks);
    data_integer(call->report->data, "steps_omitted", (long long)narrator->omitted);
    if (narrator->omitted && narrator->learning->trace)
        report_printf(call->report, BLOCK_PARAGRAPH,
                      "The last %zu steps are shown only with --all.", narrator->omitted);
    return string_format(
        call->arena, "this hypothesis, after %s and %s.",
        string_count(call->arena, narrator->repairs, "repair", "repairs"),
        string_count(call->arena, narrator->backtracks, "backtrack", "backtracks"));
}

static Exit run(Call *call)
{
    Learning learning;
    const Hypothesis *start;
    if (!call_hypothesis(call, "start", &start))
        return EXIT_BAD_INPUT;
    const Formula *first = start ? start->sentence : NULL;
    if (!learning_begin(call, &learning))
        return EXIT_BAD_INPUT;
    if (learning.theory->tables.count)
        learning_set_determinations_aside(&learning);
    const Features *features = separation_features(&learning);
    if (!features)
        return EXIT_BAD_INPUT;
    Narrator narrator = {
        .learning = &learning, .features = features, .all = call_flag(call, "all")};
    CurrentBest task = {
        features, {0}, call_count(call, "backtracks", DEFAULT_PATIENCE), narrate, &narrator};
    const char *flaw = first ? definition_read(call->arena, features, first, &task.start) : NULL;
    if (flaw)
        return call_refuse(call,
                           "start from a definition such as ∀x Goal(x) ⇔ Color(x, Red) ∧ ¬Small(x)",
                           "the search cannot start from %s: %s", call_option(call, "start"), flaw);
    const Twins twins = twins_find(call->arena, features);
    if (twins.count)
        return report_twins(&learning, features, &twins, "hypothesis");

    narrator.steps = data_array(call->report->data, "steps");
    if (learning.trace)
        report_printf(call->report, BLOCK_PARAGRAPH, "Start with %s",
                      definition_text(&narrator, &task.start));
    const Definition best = current_best_search(call->arena, &task);
    return report_definition(&learning, features, definition_sentence(call->arena, features, &best),
                             (Learned){.remark = describe_search(&narrator)});
}

static const Option options[] = {
    {"start", OPTION_TEXT, "HYPOTHESIS", "Start from this hypothesis, not from the empty concept"},
    {"backtracks", OPTION_COUNT, "N", "Go back at most N times from one dead end (default 25)"},
    {"all", OPTION_FLAG, NULL, "Leave no step or open repair out"},
    LEARNING_OPTIONS,
    {0},
};

const Command learn_current_best_command = {
    .name = "learn current-best",
    .usage = "FILE…",
    .summary = "Repair one hypothesis, example by example",
    .learns = true,
    .options = options,
    .run = run,
};
