#include "command/learn/space_numbers.h"

#include "logic/print.h"

#define SEARCH_STEPS (500 * STEPS_PER_MS)

typedef struct {
    const Learning *learning;
    const Space *space;
    Symbols columns;
    bool suffice; /* As numbers, they give the space a member. */
} Retrial;

/* With one value or two, intervals can say nothing that values cannot. */
static Symbols columns_of_numbers(Arena *arena, const Features *features)
{
    const Theory *theory = features->theory;
    Map declared = {0};
    vec_each (statement, &theory->attributes)
        map_add(arena, &declared, (*statement)->attribute->predicate);
    Symbols columns = {0};
    vec_each (feature, &features->features) {
        const Attribute *attribute = &feature->column.attribute;
        if (!feature->unary && feature->ordered && !attribute->numeric && feature->codes > 2 &&
            !map_find(&declared, attribute->predicate))
            vec_push(arena, &columns, attribute->predicate);
    }
    return columns;
}

/* Whether the space has a member if all the columns but the one at `skipped` are numbers. */
static bool has_member(Arena *scratch, const Retrial *retrial, size_t skipped)
{
    const Learning *learning = retrial->learning;
    Arena *arena = arena_new(scratch);
    Statements all = {0};
    for (size_t i = 0; i < retrial->columns.count; i++) {
        const Attribute attribute = {retrial->columns.at[i], SYMBOL_NONE, SYMBOL_NONE,
                                     .numeric = true};
        const Statement statement = {STATEMENT_ATTRIBUTE,
                                     .attribute = arena_copy(arena, &attribute, sizeof attribute)};
        if (i != skipped)
            vec_push(arena, &all, arena_copy(arena, &statement, sizeof statement));
    }
    vec_each (statement, &learning->theory->statements)
        vec_push(arena, &all, *statement);
    const Theory *theory = theory_new(arena, learning->theory->bank, all.at, all.count);
    const Features *features =
        features_new(arena, theory, learning->goal, &learning->use, &(Diagnostics){.arena = arena});
    const bool found =
        features && axes_fit(features) &&
        !space_is_empty(space_new(arena, axes_new(arena, features), retrial->space->rules, NULL));
    arena_free(arena);
    return found;
}

static void find_needed(Arena *scratch, void *context)
{
    Retrial *retrial = context;
    Symbols *columns = &retrial->columns;
    retrial->suffice = has_member(scratch, retrial, SIZE_MAX);
    for (size_t i = columns->count; retrial->suffice && columns->count > 1 && i-- > 0;) {
        if (!has_member(scratch, retrial, i))
            continue;
        for (size_t j = i + 1; j < columns->count; j++)
            columns->at[j - 1] = columns->at[j];
        columns->count--;
    }
}

void describe_wanted_numbers(const Learning *learning, const Space *space)
{
    Call *call = learning->call;
    Retrial retrial = {learning, space, columns_of_numbers(call->arena, space->axes->features),
                       false};
    if (retrial.columns.count == 0 || space->listed)
        return;
    budget_try(call->arena, SEARCH_STEPS + 200 * space->axes->features->count, find_needed,
               &retrial);
    budget_conclude();
    if (!retrial.suffice)
        return;
    json_t *data = data_array(call->report->data, "declarations");
    Strings names = {0}, lines = {0};
    vec_each (column, &retrial.columns) {
        vec_push(call->arena, &names, print_symbol(call->arena, learning->theory->bank, *column));
        vec_push(call->arena, &lines,
                 string_format(call->arena, "attribute %s: number", vec_last(&names)));
        data_string(data, NULL, vec_last(&lines));
    }
    report_printf(
        call->report, BLOCK_PARAGRAPH,
        "It collapses only because the values of %s were taken as names. With intervals of "
        "them a conjunction fits. To allow those, put this in a .kb file and name that too:",
        string_join(call->arena, &names, ", ", " and "));
    report_block(call->report, BLOCK_CODE, string_join(call->arena, &lines, "\n", "\n"));
}
