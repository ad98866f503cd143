#include "read/table/heading.h"

#include "base/suggestion.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NAMES_SHOWN = 25 };

static const Spelling *find_below(const GridColumn *column, const Survey *survey, Spelling name)
{
    const Truth truth = survey->yes_no ? word_truth(name.text, name.size) : TRUTH_UNKNOWN;
    vec_each (cell, &column->spellings)
        if (cell->size == name.size &&
            (memcmp(cell->text, name.text, name.size) == 0 ||
             (truth != TRUTH_UNKNOWN && word_truth(cell->text, cell->size) == truth)))
            return cell;
    return NULL;
}

bool heading_check(Reader *reader, const Grid *grid, const Survey *surveys, Span from)
{
    size_t named = 0, recurring = 0, numbers = 0, answers = 0;
    const GridColumn *witness = NULL;
    const Spelling *again = NULL;
    for (size_t i = 0; i < grid->columns.count; i++) {
        const GridColumn *column = &grid->columns.at[i];
        if (!column->name || strcmp(column->name, "?") == 0)
            continue;
        const Spelling name = spelling_make(column->name, strlen(column->name), 0);
        const Spelling *below = find_below(column, &surveys[i], name);
        named++;
        recurring += below != NULL;
        numbers += !below && survey_is_numbers(&surveys[i]) && numeral_notations(name);
        answers +=
            surveys[i].yes_no && name.size > 1 && word_truth(name.text, name.size) != TRUTH_UNKNOWN;
        if (below && !again) {
            witness = column;
            again = below;
        }
    }
    /* One column may well be named after one of its values, and columns after years. */
    if (!answers && numbers < named && (!recurring || 2 * (recurring + numbers) < named))
        return true;
    const char *fix = from.source
                          ? "if the file has no header, add no-header to the table statement"
                          : "if the file has no header, use --no-header";
    if (!again)
        return diagnose(reader->errors, grid->heading, fix,
                        "the first row looks like data, not like a header");
    return diagnose(reader->errors, witness->span, fix,
                    "the first row looks like data, not like a header: %s recurs in line %zu",
                    witness->name, span_line(spelling_span(grid, *again)));
}

bool heading_complete(Reader *reader, Grid *grid, const Survey *surveys)
{
    HashTable names = {0};
    for (size_t i = 0; i < grid->columns.count; i++) {
        GridColumn *column = &grid->columns.at[i];
        if (!column->name && surveys[i].known == 0)
            continue;
        if (!column->name)
            column->name = string_format(grid->arena, "c%zu", i + 1);
        const uint64_t hash = hash_bytes(column->name, strlen(column->name));
        for (HashProbe probe = hash_probe(hash); hash_next(&names, &probe);)
            if (strcmp(grid->columns.at[probe.index].name, column->name) == 0)
                return diagnose(reader->errors, column->span, "rename one of them",
                                "columns %u and %zu are both named %s", probe.index + 1, i + 1,
                                column->name);
        hash_insert(grid->arena, &names, hash, i);
    }
    return true;
}

static bool is_number(const char *name)
{
    return name[strspn(name, "0123456789")] == '\0';
}

const GridColumn *heading_find(const Grid *grid, const char *name, size_t size)
{
    name = spelling_string(grid->arena, spelling_tidy(grid->arena, spelling_make(name, size, 0)));
    const GridColumn *alike = NULL;
    size_t alikes = 0;
    vec_each (column, &grid->columns) {
        if (column->name && strcmp(column->name, name) == 0)
            return column;
        if (column->name && strcasecmp(column->name, name) == 0) {
            alike = column;
            alikes++;
        }
    }
    if (alikes == 1)
        return alike;
    const size_t number = is_number(name) ? strtoul(name, NULL, 10) : 0;
    if (number == 0 || number > grid->columns.count || !grid->columns.at[number - 1].name)
        return NULL;
    return &grid->columns.at[number - 1];
}

const char *names_in_brief(Arena *arena, const Strings *names)
{
    Strings shown = {0};
    for (size_t i = 0; i < MIN(names->count, NAMES_SHOWN); i++)
        vec_push(arena, &shown, names->at[i]);
    if (names->count > NAMES_SHOWN)
        vec_push(arena, &shown, string_format(arena, "%zu more", names->count - NAMES_SHOWN));
    return string_join(arena, &shown, ", ", " and ");
}

bool heading_refuse(Reader *reader, const Grid *grid, Span from, const char *name)
{
    Arena *arena = grid->arena;
    Strings names = {0};
    vec_each (column, &grid->columns)
        if (column->name)
            vec_push(arena, &names, column->name);
    const char *listed = string_format(arena, "its columns are %s", names_in_brief(arena, &names));
    return diagnose(reader->errors, from.source ? from : grid->heading,
                    is_number(name) ? listed : suggestion(arena, name, &names, listed),
                    "%s has no column %s", grid->source->name, name);
}
