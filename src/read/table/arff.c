/* Weka's ARFF: declared columns, then dense or sparse rows. */
#include "read/table/column.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Reader *reader;
    Grid *grid;
    const char *at;
    Spellings row;
} Arff;

static size_t offset(const Arff *arff)
{
    return arff->at - arff->grid->source->text;
}

static bool refuse(const Arff *arff, const char *fix, const char *message)
{
    const Span here = {arff->grid->source, offset(arff), offset(arff)};
    return diagnose(arff->reader->errors, here, fix, "%s", message);
}

/* Skips spaces and a comment. */
static bool at_line_end(Arff *arff)
{
    while (*arff->at == ' ' || *arff->at == '\t')
        arff->at++;
    if (*arff->at == '%')
        arff->at += strcspn(arff->at, "\r\n");
    return *arff->at == '\n' || *arff->at == '\r' || *arff->at == '\0';
}

static bool accept(Arff *arff, char mark)
{
    if (at_line_end(arff) || *arff->at != mark)
        return false;
    arff->at++;
    return true;
}

/* Moves to the next line that has something on it, if there is one. */
static bool next_line(Arff *arff)
{
    for (; at_line_end(arff) && *arff->at; arff->at++)
        budget_spend(1);
    return *arff->at != '\0';
}

static bool read_quoted(Arff *arff, Spelling *word)
{
    const char *start = arff->at + 1, *end = start;
    for (; *end != *arff->at; end++) {
        end += *end == '\\';
        if (*end == '\0' || *end == '\n' || *end == '\r')
            return refuse(arff, "close it on the same line", "this quote is never closed");
    }
    *word = spelling_make(start, end - start, offset(arff) + 1);
    if (memchr(start, '\\', end - start)) {
        Text text = {.arena = arff->grid->arena};
        for (const char *at = start; at < end; at++) {
            static const char letters[] = "ntr", controls[] = "\n\t\r";
            const char *letter = *at == '\\' ? strchr(letters, *++at) : NULL;
            text_add_bytes(&text, letter ? &controls[letter - letters] : at, 1);
        }
        *word = spelling_make(text.at, text.count, word->at);
    }
    arff->at = end + 1;
    return true;
}

static bool read_word(Arff *arff, Spelling *word)
{
    if (!at_line_end(arff) && (*arff->at == '\'' || *arff->at == '"'))
        return read_quoted(arff, word);
    const size_t size = strcspn(arff->at, ", \t\r\n{}%");
    *word = spelling_make(arff->at, size, offset(arff));
    arff->at += size;
    return true;
}

/* A bare ? is unknown, and is given as no text. A column may list the quoted '?' and '' as values,
 * and the latter keeps its quotes. */
static bool read_value(Arff *arff, const GridColumn *column, Spelling *value)
{
    if (!read_word(arff, value))
        return false;
    const char *text = arff->grid->source->text;
    const bool quoted = offset(arff) > value->at + value->size;
    if (!quoted && value->size == 1 && text[value->at] == '?')
        *value = spelling_make(value->text, 0, value->at);
    else if (quoted && value->size == 0 && column && (column->verbatim || !column->listed) &&
             column->type == TYPE_LISTED)
        *value = spelling_make("''", 2, value->at);
    return true;
}

/* What a listed value comes to when it is read as any other cell is. */
static uint64_t usual_reading(const Arff *arff, const Survey *survey, Spelling value)
{
    Arena *arena = arff->grid->arena;
    value = spelling_tidy(arena, value);
    if (survey->yes_no)
        return word_truth(value.text, value.size);
    const Notations notations = numeral_notations(value);
    const Term *number =
        notations ? numeral_parse(arena, arff->reader->kb->bank, value,
                                  notations & NOTATION_POINT ? NOTATION_POINT : NOTATION_COMMA)
                  : NULL;
    return number ? number->id : hash_bytes(value.text, value.size);
}

/* Whether that would merge two values, as 1.1 and 1.10, or make one unknown. */
static bool needs_verbatim(const Arff *arff, const GridColumn *column)
{
    const Survey survey = column_survey(column);
    Map readings = {0};
    vec_each (value, &column->spellings)
        if (value->size > 0 &&
            (spelling_among(spelling_tidy(arff->grid->arena, *value),
                            (const char *[]){"?", "", "''", NULL}) ||
             !map_add(arff->grid->arena, &readings, usual_reading(arff, &survey, *value))))
            return true;
    return false;
}

static bool read_listed(Arff *arff, GridColumn *column)
{
    column->type = TYPE_LISTED;
    while (!accept(arff, '}')) {
        Spelling value;
        if (!read_value(arff, column, &value))
            return false;
        if (value.at == offset(arff))
            return refuse(arff, "list the values as {red, green}", "a value or } is missing here");
        grid_spell(arff->grid, column, &value);
        accept(arff, ',');
    }
    column->listed = column->spellings.count;
    column->verbatim = needs_verbatim(arff, column);
    return true;
}

static bool read_attribute(Arff *arff)
{
    Spelling name, type;
    if (!read_word(arff, &name))
        return false;
    name = spelling_tidy(arff->grid->arena, name);
    GridColumn *column = grid_add_column(arff->grid);
    column->name = name.size ? spelling_string(arff->grid->arena, name) : NULL;
    column->span = spelling_span(arff->grid, name);
    if (accept(arff, '{'))
        return read_listed(arff, column);
    if (!read_word(arff, &type))
        return false;
    if (spelling_among(type, (const char *[]){"numeric", "real", "integer", NULL}))
        column->type = TYPE_NUMBER;
    else if (spelling_among(type, (const char *[]){"string", "date", NULL}))
        column->type = TYPE_TEXT;
    else
        return diagnose(arff->reader->errors, spelling_span(arff->grid, type),
                        "use numeric, string, date, or a list of values such as {yes, no}",
                        "an attribute of type '%.*s' cannot be read", (int)type.size, type.text);
    return true;
}

static bool read_header(Arff *arff)
{
    for (Spelling keyword; next_line(arff); arff->at += strcspn(arff->at, "\r\n")) {
        if (!read_word(arff, &keyword))
            return false;
        arff->grid->heading = spelling_span(arff->grid, keyword);
        if (spelling_among(keyword, (const char *[]){"@data", NULL}))
            return arff->grid->columns.count > 0 ||
                   refuse(arff, NULL, "no @attribute is declared before the data");
        if (spelling_among(keyword, (const char *[]){"@attribute", NULL})) {
            if (!read_attribute(arff))
                return false;
        } else if (!spelling_among(keyword, (const char *[]){"@relation", NULL})) {
            return diagnose(arff->reader->errors, arff->grid->heading,
                            "put @data above the rows, and % before a comment",
                            "@relation, @attribute or @data should stand here");
        }
    }
    return refuse(arff, "put @data above the rows", "the file has no @data line");
}

/* {3 red, 7 1.5}: a cell that is left out is zero, or the first of the listed values. */
static bool read_sparse(Arff *arff)
{
    const Grid *grid = arff->grid;
    vec_each (column, &grid->columns)
        vec_push(grid->arena, &arff->row,
                 column->listed ? column->spellings.at[0] : spelling_make("0", 1, offset(arff)));
    while (!accept(arff, '}')) {
        char *end = NULL;
        const size_t index = at_line_end(arff) ? SIZE_MAX : strtoul(arff->at, &end, 10);
        if (end == arff->at || index >= grid->columns.count)
            return refuse(arff, "columns are numbered from 0, as in {0 red, 3 yes}",
                          "a column's number or } should stand here");
        arff->at = end;
        if (!read_value(arff, &grid->columns.at[index], &arff->row.at[index]))
            return false;
        accept(arff, ',');
    }
    return true;
}

static bool read_dense(Arff *arff)
{
    while (!at_line_end(arff) && *arff->at != '{' && *arff->at != '}') {
        const size_t place = arff->row.count;
        Spelling cell;
        if (!read_value(arff,
                        place < arff->grid->columns.count ? &arff->grid->columns.at[place] : NULL,
                        &cell))
            return false;
        vec_push(arff->grid->arena, &arff->row, cell);
        accept(arff, ',');
    }
    return true;
}

static bool read_row(Arff *arff)
{
    Grid *grid = arff->grid;
    const size_t start = offset(arff);
    arff->row.count = 0;
    if (!(accept(arff, '{') ? read_sparse(arff) : read_dense(arff)))
        return false;
    accept(arff, ',');
    if (!at_line_end(arff))
        return refuse(arff, "remove it: examples have no weights", "the row should end here");
    if (arff->row.count != grid->columns.count)
        return diagnose(arff->reader->errors, (Span){grid->source, start, offset(arff)},
                        "write ? for an unknown cell, and quote a cell with a space or a comma",
                        "this row has %s, but the declarations call for %zu",
                        string_count(grid->arena, arff->row.count, "cell", "cells"),
                        grid->columns.count);
    budget_spend(3 * grid->columns.count);
    grid_add_row(grid, arff->row.at, start);
    return true;
}

bool grid_read_arff(Reader *reader, Grid *grid)
{
    Arff arff = {reader, grid, grid->source->text, {0}};
    if (!read_header(&arff))
        return false;
    while (next_line(&arff))
        if (!read_row(&arff))
            return false;
    return true;
}

bool grid_is_arff(const Source *source)
{
    const char *extension = strrchr(source->name, '.');
    Arff arff = {.at = source->text};
    next_line(&arff);
    return (extension && strcasecmp(extension, ".arff") == 0) ||
           strncasecmp(arff.at, "@relation", strlen("@relation")) == 0;
}
