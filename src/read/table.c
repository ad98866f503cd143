/* From a grid of text to a table of examples: its goal, its labels and its attributes. */
#include "base/kernel.h"
#include "read/formats.h"
#include "read/heading.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Reader *reader;
    const ReadOptions *options;
    const char *goal_name;
    Span from;
    Arena *arena; /* The table's. */
    Table *table;
    VEC(const Table *) tables; /* Those read before. */
    Grid grid;
    Survey *surveys;
    Map attributes;       /* Those that the knowledge base has already, by predicate. */
    const Table *earlier; /* Its first table, or NULL. */
    const GridColumn *goal;
    const char *value; /* The goal's, as the user wrote it, or NULL. */
} Loading;

static const char *keep(const Loading *loading, const char *text)
{
    return text ? string_copy(loading->arena, text, strlen(text)) : NULL;
}

static Span place(const Loading *loading, const GridColumn *column)
{
    return loading->from.source ? loading->from : column->span;
}

static Survey *survey_of(const Loading *loading, const GridColumn *column)
{
    return &loading->surveys[column - loading->grid.columns.at];
}

static void survey_columns(Loading *loading)
{
    const Grid *grid = &loading->grid;
    loading->surveys = NEW_ARRAY(grid->arena, Survey, grid->columns.count);
    vec_each (column, &grid->columns)
        *survey_of(loading, column) = column_survey(column);
}

static void recall_statements(Loading *loading)
{
    Arena *scratch = loading->grid.arena;
    loading->table->first_row = 1;
    vec_each (place, &loading->reader->kb->statements) {
        const Statement *statement = *place;
        if (statement->kind == STATEMENT_ATTRIBUTE)
            *map_at(scratch, &loading->attributes, statement->attribute->predicate) =
                (uintptr_t)statement->attribute;
        if (statement->kind != STATEMENT_TABLE)
            continue;
        const Table *table = statement->table;
        vec_push(scratch, &loading->tables, table);
        loading->earlier = loading->earlier ? loading->earlier : table;
        loading->table->first_row =
            MAX(loading->table->first_row, table->first_row + table->file_rows);
        vec_each (column, &table->columns)
            if (!map_find(&loading->attributes, column->attribute.predicate))
                *map_at(scratch, &loading->attributes, column->attribute.predicate) =
                    (uintptr_t)&column->attribute;
    }
}

/* Headerless rows to be predicted that lack the goal's cell keep the other columns' names. */
static void borrow_names(Loading *loading)
{
    const Table *earlier = loading->earlier;
    if (!earlier || !earlier->goal_column ||
        earlier->header.count != loading->grid.columns.count + 1)
        return;
    GridColumn *column = loading->grid.columns.at;
    vec_each (name, &earlier->header)
        if (strcmp(*name, earlier->goal_column) != 0)
            column++->name = *name;
}

static bool read_grid(Loading *loading)
{
    Reader *reader = loading->reader;
    Grid *grid = &loading->grid;
    const bool arff = grid_is_arff(grid->source), no_header = loading->options->no_header && !arff;
    if (!(arff ? grid_read_arff(reader, grid) : grid_read_delimited(reader, grid, no_header)))
        return false;
    grid_finish(grid);
    survey_columns(loading);
    loading->table->no_header = no_header;
    if (no_header && loading->options->to_predict)
        borrow_names(loading);
    if (!arff && !no_header && !heading_check(reader, grid, loading->surveys, loading->from))
        return false;
    return heading_complete(reader, grid, loading->surveys);
}

/* A column's name may itself hold "=", so every place to cut COLUMN=VALUE is tried. */
static bool find_named_goal(Loading *loading, const char *goal)
{
    const Grid *grid = &loading->grid;
    loading->goal = heading_find(grid, goal, strlen(goal));
    for (const char *cut = goal; !loading->goal && (cut = strchr(cut, '=')); cut++) {
        loading->goal = heading_find(grid, goal, cut - goal);
        loading->value = cut + 1;
    }
    return loading->goal || heading_refuse(loading->reader, grid, loading->from,
                                           string_copy(grid->arena, goal, strcspn(goal, "=")));
}

/* A table to be predicted has the goal of the examples before it, with or without its column. */
static bool inherit_goal(Loading *loading)
{
    const Kb *kb = loading->reader->kb;
    const char *name = NULL;
    if (loading->earlier) {
        loading->table->goal = loading->earlier->goal;
        loading->value = loading->earlier->goal_value;
        name = loading->earlier->goal_column;
    }
    for (size_t i = 0; !loading->earlier && !name && i < kb->statements.count; i++) {
        const Statement *statement = kb->statements.at[i];
        if (statement->kind != STATEMENT_EXAMPLE || statement->classification.atom->arity != 1)
            continue;
        loading->table->goal = statement->classification.atom->symbol;
        name = symbol_name(kb->bank, loading->table->goal);
        if (loading->options->goal && strcmp(name, loading->options->goal) != 0)
            name = NULL;
    }
    loading->goal = name ? heading_find(&loading->grid, name, strlen(name)) : NULL;
    return name || loading->earlier;
}

static bool find_goal(Loading *loading)
{
    const Grid *grid = &loading->grid;
    if (loading->options->to_predict && inherit_goal(loading))
        return true;
    if (loading->options->goal && !find_named_goal(loading, loading->options->goal))
        return false;
    for (size_t i = grid->columns.count; !loading->goal && i-- > 0;)
        if (grid->columns.at[i].name)
            loading->goal = &grid->columns.at[i];
    if (!loading->goal)
        return diagnose(loading->reader->errors, grid->heading, NULL, "the table has no rows");
    const char *name = loading->goal_name ? loading->goal_name : loading->goal->name;
    loading->table->goal =
        symbol_intern(loading->reader->kb->bank, KIND_PREDICATE, name, strlen(name), 1);
    return true;
}

static bool is_blank_row(const Grid *grid, size_t row)
{
    vec_each (column, &grid->columns)
        if (grid_cell(column, row).size > 0)
            return false;
    return true;
}

/* Blank rows are not rows at all. Rows without a class keep their numbers, but are no examples. */
static bool choose_rows(Loading *loading)
{
    Grid *grid = &loading->grid;
    Table *table = loading->table;
    const bool all = loading->options->to_predict;
    const GridColumn *probe = loading->goal ? loading->goal : grid->columns.at;
    table->file_rows = grid->rows;
    if (survey_of(loading, probe)->known < probe->spellings.count) {
        Indexes kept = {0}, places = {0};
        table->file_rows = 0;
        for (size_t row = 0; row < grid->rows; row++) {
            budget_spend(1);
            const bool filled = grid_cell(probe, row).size > 0;
            if (!filled && is_blank_row(grid, row))
                continue;
            if (filled || all) {
                vec_push(grid->arena, &kept, row);
                vec_push(grid->arena, &places, table->file_rows);
            }
            table->file_rows++;
        }
        if (kept.count < table->file_rows) {
            table->places = arena_copy(loading->arena, places.at, places.count * sizeof *places.at);
            grid_note(
                loading->reader, grid, "%s no value in the goal column %s, and %s left out",
                string_count(grid->arena, table->file_rows - kept.count, "row has", "rows have"),
                probe->name, table->file_rows - kept.count == 1 ? "is" : "are");
        }
        grid_keep_rows(grid, &kept);
        survey_columns(loading);
    }
    table->rows = grid->rows;
    if (table->rows == 0 && table->file_rows > 0)
        return diagnose(loading->reader->errors, probe->span, "name another column with --goal",
                        "no row has a value in the goal column %s", probe->name);
    return table->rows > 0 ||
           diagnose(loading->reader->errors, grid->heading, NULL, "the table has no rows");
}

static bool refuse_goal(const Loading *loading, const Terms *values)
{
    Arena *arena = loading->grid.arena;
    Strings names = {0};
    vec_each (value, values)
        vec_push(arena, &names, symbol_name(loading->reader->kb->bank, (*value)->symbol));
    const char *column = loading->goal->name;
    const char *likely = loading->value ? string_nearest(loading->value, &names) : NULL;
    const char *setting = string_format(arena, loading->from.source ? "%s = %s" : "%s=%s", column,
                                        likely ? likely : names.at[0]);
    const char *quote = !loading->from.source && strpbrk(setting, " $<>|&;()*") ? "'" : "";
    const char *fix =
        string_format(arena, "name the goal and its positive value, as in %sgoal %s%s%s",
                      loading->from.source ? "" : "--", quote, setting, quote);
    const char *cause = loading->value ? string_format(arena, "has no value %s", loading->value)
                                       : "is not a yes/no column";
    return diagnose(loading->reader->errors, place(loading, loading->goal), fix,
                    "the goal column %s %s: it has %s", column, cause,
                    names_in_brief(arena, &names));
}

/* The code of the value that the user wrote: by its name, its number, or its name in any case. */
static uint32_t find_value(const Loading *loading, const Column *column)
{
    Arena *arena = loading->grid.arena;
    Bank *bank = loading->reader->kb->bank;
    const Spelling text =
        spelling_tidy(arena, spelling_make(loading->value, strlen(loading->value), 0));
    const char *wanted = spelling_string(arena, text);
    const Term *number = number_parse(bank, wanted, text.size);
    const Truth truth = word_truth(wanted, text.size);
    uint32_t alike = CELL_UNKNOWN, alikes = 0;
    for (size_t i = 0; i < column->attribute.values.count; i++) {
        const Term *value = column->attribute.values.at[i];
        const char *name = symbol_name(bank, value->symbol);
        if (value == number || strcmp(name, wanted) == 0)
            return i + 1;
        if (strcasecmp(name, wanted) == 0 ||
            (column->attribute.flag != SYMBOL_NONE && word_truth(name, strlen(name)) == truth)) {
            alike = i + 1;
            alikes++;
        }
    }
    return alikes == 1 ? alike : CELL_UNKNOWN;
}

/* Whether it is no slip that no row has the positive value. */
static bool may_be_absent(const Loading *loading, const Column *column)
{
    const Table *earlier = loading->earlier;
    return column->attribute.values.count == 0 ||
           (column->attribute.flag != SYMBOL_NONE &&
            word_truth(loading->value, strlen(loading->value)) != TRUTH_UNKNOWN) ||
           (earlier && earlier->goal == loading->table->goal && earlier->goal_value &&
            strcasecmp(earlier->goal_value, loading->value) == 0);
}

static bool classify_rows(Loading *loading)
{
    Table *table = loading->table;
    const Bank *bank = loading->reader->kb->bank;
    Word *positive = bitset_new(loading->arena, table->rows);
    Word *classified =
        loading->options->to_predict ? bitset_new(loading->arena, table->rows) : NULL;
    table->positive = positive;
    table->classified = classified;
    if (!loading->goal)
        return true;

    Column column = {0};
    if (!column_convert(loading->reader, loading->grid.arena, &loading->grid,
                        survey_of(loading, loading->goal), NULL, &column))
        return false;
    const Terms *values = &column.attribute.values;
    if (!loading->value && column.attribute.flag_value)
        loading->value = symbol_name(bank, column.attribute.flag_value->symbol);
    const uint32_t code = loading->value ? find_value(loading, &column) : CELL_UNKNOWN;
    if (loading->value ? !code && !may_be_absent(loading, &column) : values->count > 0)
        return refuse_goal(loading, values);
    table->goal_column = keep(loading, loading->goal->name);
    table->goal_value =
        keep(loading, code ? symbol_name(bank, values->at[code - 1]->symbol) : loading->value);
    if (code)
        bitset_select(positive, column.cells, column.width, table->rows, (Range){code, code});
    if (classified)
        bitset_select(classified, column.cells, column.width, table->rows, (Range){1, UINT32_MAX});
    return true;
}

static const Attribute *known_attribute(const Loading *loading, const GridColumn *column)
{
    return map_pointer(&loading->attributes, symbol_find(loading->reader->kb->bank, KIND_PREDICATE,
                                                         column->name, strlen(column->name), 2));
}

/* What an earlier table or a declaration made of a column's name goes before any guess. */
static bool is_label(const Loading *loading, const GridColumn *column)
{
    if (known_attribute(loading, column))
        return false;
    if (loading->earlier && strings_have(&loading->earlier->labels, column->name))
        return true;
    return column_is_label(&loading->grid, survey_of(loading, column));
}

/* Whether the title might be taken for another row. */
static bool is_taken(const Loading *loading, const char *title)
{
    size_t row;
    vec_each (table, &loading->tables)
        if (table_find_titled(*table, title, &row))
            return true;
    return strncmp(title, "Row", 3) == 0 && title[3] && !title[3 + strspn(title + 3, "0123456789")];
}

/* Labels are the rows' names, unless that would merge rows or make them numbers. */
static void index_titles(const Loading *loading)
{
    Table *table = loading->table;
    table->named_by_titles = true;
    hash_reserve(loading->arena, &table->rows_by_title, table->rows);
    for (size_t row = 0, first; row < table->rows; row++) {
        const char *title = table->titles[row];
        const bool is_new = title && !table_find_titled(table, title, &first);
        if (is_new)
            hash_insert(loading->arena, &table->rows_by_title, hash_bytes(title, strlen(title)),
                        row);
        table->named_by_titles &= is_new && !is_taken(loading, title);
        budget_spend(10);
    }
}

static void keep_titles(const Loading *loading, const GridColumn *column)
{
    const char **texts = NEW_ARRAY(loading->grid.arena, const char *, column->spellings.count);
    for (size_t i = 0; i < column->spellings.count; i++)
        if (column->spellings.at[i].size > 0)
            texts[i] = spelling_string(loading->arena, column->spellings.at[i]);
    Table *table = loading->table;
    table->titles = NEW_ARRAY(loading->arena, const char *, table->rows);
    for (size_t row = 0; row < table->rows; row++)
        table->titles[row] = texts[cells_get(column->cells, column->width, row)];
    if (survey_of(loading, column)->numbers == 0)
        index_titles(loading);
}

/* Takes the label columns out of the grid by unnaming them. A name is shown before a number. */
static bool take_labels(Loading *loading)
{
    Grid *grid = &loading->grid;
    Table *table = loading->table;
    const char *id = loading->options->id;
    if (id && strcmp(id, "none") == 0)
        return true;
    const GridColumn *shown = id ? heading_find(grid, id, strlen(id)) : NULL;
    if (id && !shown && !loading->options->to_predict)
        return heading_refuse(loading->reader, grid, loading->from, id);
    if (shown && shown == loading->goal)
        return diagnose(loading->reader->errors, place(loading, shown), "name another goal",
                        "column %s cannot be both the goal and the rows' label", shown->name);
    vec_each (column, &grid->columns) {
        if (!column->name || column == loading->goal ||
            (id ? column != shown : !is_label(loading, column)))
            continue;
        const bool numbers = survey_is_numbers(survey_of(loading, column));
        if (!id)
            grid_note(loading->reader, grid,
                      "column %s %s, so it is a label and not an attribute (--id none keeps it)",
                      column->name, numbers ? "only numbers the rows" : "names the rows");
        vec_push(loading->arena, &table->labels, keep(loading, column->name));
        if (!shown || (!numbers && survey_is_numbers(survey_of(loading, shown)))) {
            const char *name = vec_last(&table->labels);
            vec_last(&table->labels) = table->labels.at[0];
            table->labels.at[0] = name;
            shown = column;
        }
        survey_of(loading, column)->marked = false;
        column->name = NULL;
    }
    if (shown)
        keep_titles(loading, shown);
    return true;
}

static bool convert_columns(Loading *loading)
{
    Bank *bank = loading->reader->kb->bank;
    vec_each (source, &loading->grid.columns) {
        if (!source->name || source == loading->goal)
            continue;
        Column column = {.attribute.predicate = symbol_intern(bank, KIND_PREDICATE, source->name,
                                                              strlen(source->name), 2)};
        if (!column_convert(loading->reader, loading->arena, &loading->grid,
                            survey_of(loading, source), known_attribute(loading, source), &column))
            return false;
        if (column.attribute.flag == loading->table->goal)
            return diagnose(loading->reader->errors, place(loading, source),
                            "give the goal another name", "the goal has the name of column %s",
                            source->name);
        vec_push(loading->arena, &loading->table->columns, column);
    }
    return true;
}

static bool load(Loading *loading)
{
    Table *table = loading->table;
    recall_statements(loading);
    if (!read_grid(loading) || !find_goal(loading) || !choose_rows(loading))
        return false;
    table->source = loading->grid.source;
    table->name = table->source->name;
    table->starts =
        arena_copy(loading->arena, loading->grid.starts, table->rows * sizeof *table->starts);
    table->encoding = keep(loading, loading->reader->options.encoding);
    table->id = keep(loading, loading->options->id);
    vec_each (column, &loading->grid.columns)
        if (column->name)
            vec_push(loading->arena, &table->header, keep(loading, column->name));
    return take_labels(loading) &&
           column_settle_notations(loading->reader, &loading->grid, loading->surveys) &&
           classify_rows(loading) && convert_columns(loading);
}

bool read_table(Reader *reader, const char *path, const ReadOptions *options, const char *goal_name,
                Span from)
{
    Arena *scratch = arena_new(reader->scratch), *arena = arena_new(scratch);
    Loading loading = {
        .reader = reader,
        .options = options,
        .goal_name = goal_name,
        .from = from,
        .arena = arena,
        .table = NEW(arena, Table),
        .grid = {.arena = scratch, .source = read_source(reader, arena, path, from)}};
    const bool loaded = loading.grid.source && load(&loading);
    if (loaded) {
        Statement *statement = NEW(arena, Statement);
        *statement = (Statement){.kind = STATEMENT_TABLE,
                                 .span = from.source ? from : loading.grid.heading,
                                 .table = loading.table};
        arena_move(arena, reader->kb->arena);
        kb_add(reader->kb, statement);
    }
    arena_free(scratch);
    return loaded;
}
