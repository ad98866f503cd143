/* CSV and its relatives: finding the separator and the header, and reading the rows. */
#include "base/parallel.h"
#include "read/table/column.h"
#include "read/table/record.h"

#include <string.h>
#include <strings.h>

enum { SAMPLE_RECORDS = 200, TITLE_RECORDS = 20, BYTES_PER_WORKER = 1 << 20 };

/* The outline of a record that is not blank. */
typedef struct {
    size_t start, count, length, filled;
    bool before_blank, opens_filled, comment;
} Outline;

/* The first records, as one separator cuts them. */
typedef struct {
    char separator;
    VEC(Outline) records;
    size_t count, agreeing; /* The commonest number of cells above one, and how many have it. */
    size_t length;          /* The greatest length among those. */
} Sample;

static bool is_comment(const RecordReader *records)
{
    return records->source->text[records->span.start] == '#';
}

/* Lines that are no rows however they are cut: a comment of C4.5, which starts with a bar, and the
 * rule under the header of a Markdown table. */
static bool is_remark(const RecordReader *records)
{
    const char *line = records->source->text + records->span.start;
    const size_t size = records->span.end - records->span.start;
    if (*line != '|' && *line != '-' && *line != ':')
        return false;
    if (records->separator != '|')
        return *line == '|' && line[1] != records->separator;
    return strspn(line, "|-: \t") == size && memmem(line, size, "--", 2);
}

static void find_usual_count(Sample *sample)
{
    vec_each (record, &sample->records) {
        size_t agreeing = 0, length = 0;
        vec_each (other, &sample->records) {
            if (other->count == record->count) {
                agreeing++;
                length = MAX(length, other->length);
            }
        }
        if (record->count > 1 && (agreeing > sample->agreeing || (agreeing == sample->agreeing &&
                                                                  record->count > sample->count))) {
            sample->count = record->count;
            sample->agreeing = agreeing;
            sample->length = length;
        }
    }
}

static Sample take_sample(const Grid *grid, char separator, size_t start)
{
    Sample sample = {.separator = separator};
    RecordReader *records = record_reader_new(grid->arena, grid->source, separator, start);
    for (RecordStatus status;
         sample.records.count < SAMPLE_RECORDS && (status = record_next(records)) != RECORD_NONE;
         start = records->at) {
        Outline record = {.start = start};
        if (status == RECORD_READ && is_remark(records))
            continue;
        if (status == RECORD_READ) {
            record.count = records->cells.count;
            record.length = record_length(records);
            record.filled = record_filled(records);
            record.opens_filled = record.count > 0 && records->cells.at[0].size > 0;
            record.comment = is_comment(records);
        }
        if (record.filled > 0 || status == RECORD_BAD_QUOTE)
            vec_push(grid->arena, &sample.records, record);
        else if (sample.records.count > 0)
            vec_last(&sample.records).before_blank = true;
    }
    find_usual_count(&sample);
    return sample;
}

/* Whether some rows have extra tabs between their cells, as when columns are lined up by eye. */
static bool is_lined_up(const Sample *sample)
{
    bool ragged = false, gaps = false;
    vec_each (record, &sample->records) {
        ragged |= record->filled > 1 && record->count != sample->count &&
                  record->length != sample->length;
        gaps |= record->filled < record->length;
    }
    return sample->separator == '\t' && ragged && gaps;
}

/* The separator is the one that a spreadsheet's `sep=` line names, or else the one that cuts the
 * most records alike. A tie goes to the one that is less often part of a cell. */
static Sample choose_separator(const Grid *grid)
{
    const char *text = grid->source->text, *named = text + (*text == '"');
    const size_t first_line = strcspn(text, "\r\n");
    if (strncasecmp(named, "sep=", 4) == 0 && first_line <= 7 && named[4] &&
        strchr("\t;,|: ", named[4]))
        return take_sample(grid, named[4], first_line);

    Sample best = take_sample(grid, '\t', 0);
    for (const char *separator = ";,|"; *separator; separator++) {
        const Sample sample = take_sample(grid, *separator, 0);
        /* Bars that only open comments cut nothing. */
        const bool remarks = *separator == '|' && sample.count == 2 && best.agreeing > 1 &&
                             sample.records.count > best.records.count;
        if (sample.agreeing > best.agreeing && !remarks)
            best = sample;
    }
    const bool most_agree = 2 * best.agreeing > best.records.count;
    if (most_agree && !is_lined_up(&best))
        return best;
    const Sample spaced = take_sample(grid, ' ', 0);
    return (most_agree ? spaced.agreeing == spaced.records.count : spaced.agreeing > best.agreeing)
               ? spaced
               : best;
}

static bool is_title(const Sample *sample, const Outline *record, bool no_header)
{
    if (record->count == 0)
        return false;
    if (record->count != sample->count && record->length != sample->length &&
        (record->comment || record->before_blank || 2 * record->count <= sample->count))
        return true;
    /* A spreadsheet pads a title with empty cells. */
    if (no_header)
        return record->opens_filled && record->filled == 1 && sample->length > 2;
    return record->opens_filled && 2 * record->filled <= sample->length;
}

static size_t count_titles(const Sample *sample, bool no_header)
{
    size_t titles = 0;
    for (size_t i = 0; i + 1 < sample->records.count; i++) {
        const Outline *record = &sample->records.at[i];
        if (is_title(sample, record, no_header))
            titles = i + 1;
        else if (record->count == sample->count || record->length == sample->length ||
                 i > titles + TITLE_RECORDS)
            break;
    }
    return titles;
}

static bool refuse_quote(Reader *reader, const RecordReader *records)
{
    return diagnose(reader->errors, records->span,
                    "close the quote at the end of the cell, and write a quote inside it twice",
                    "this quoted cell does not end in a quote");
}

static bool refuse_row(Reader *reader, const Grid *grid, const RecordReader *records)
{
    const size_t count = records->cells.count, wanted = grid->columns.count;
    return diagnose(reader->errors, records->span,
                    count < wanted ? "give every column a cell, with ? for an unknown one"
                                   : "put a cell that holds the separator in double quotes",
                    "this row has %s, but line %zu has %zu",
                    string_count(reader->scratch, count, "cell", "cells"), span_line(grid->heading),
                    wanted);
}

/* Whether the cells after the last column's are parts of a comment that follows a full stop. */
static bool ends_in_remark(const RecordReader *records, size_t wanted)
{
    const Spelling last = records->cells.at[wanted - 1];
    const char *bar = memchr(last.text, '|', last.size);
    while (bar && bar > last.text && (bar[-1] == ' ' || bar[-1] == '\t'))
        bar--;
    return bar && bar > last.text && bar[-1] == '.';
}

/* Adds the records that start before `end`. Returns RECORD_NONE, or else stops after a record
 * that does not fit and returns its status. */
static RecordStatus add_rows(Grid *grid, RecordReader *records, size_t end)
{
    const size_t wanted = grid->columns.count;
    while (records->at < end) {
        const RecordStatus status = record_next(records);
        if (status != RECORD_READ)
            return status;
        const size_t count = records->cells.count;
        if (is_remark(records))
            continue;
        if (count == wanted || (count > wanted && (record_length(records) <= wanted ||
                                                   ends_in_remark(records, wanted))))
            grid_add_row(grid, records->cells.at, records->span.start);
        else if (record_filled(records) > 0 && !is_comment(records))
            return RECORD_READ;
    }
    return RECORD_NONE;
}

/* A stretch of lines that one worker reads, in the hope that it starts outside any quote. */
typedef struct {
    char separator;
    size_t start, end;
    Grid grid;
    size_t reached; /* Where its last record ends; 0 if it met one that does not fit. */
} Stretch;

static bool read_stretch(Arena *arena, unsigned number, void *context)
{
    Stretch *stretch = (Stretch *)context + number;
    Grid grid = {.arena = arena, .source = stretch->grid.source};
    while (grid.columns.count < stretch->grid.columns.count)
        grid_add_column(&grid);
    RecordReader *records =
        record_reader_new(arena, grid.source, stretch->separator, stretch->start);
    if (add_rows(&grid, records, stretch->end) == RECORD_NONE)
        stretch->reached = records->at;
    stretch->grid = grid;
    return false;
}

/* Adds as many rows as the workers read soundly, and moves `records` past them. */
static void add_rows_in_parallel(Grid *grid, RecordReader *records)
{
    const Source *source = grid->source;
    const size_t bytes = source->size - records->at;
    const unsigned workers = parallel_width(grid->arena, bytes / BYTES_PER_WORKER);
    if (workers == 1)
        return;
    Stretch *stretches = NEW_ARRAY(grid->arena, Stretch, workers);
    for (size_t i = 0, start = records->at; i < workers; start = stretches[i++].end) {
        const size_t near = MAX(start, records->at + bytes * (i + 1) / workers);
        const char *line_end = memchr(source->text + near, '\n', source->size - near);
        const size_t end = line_end ? (size_t)(line_end + 1 - source->text) : source->size;
        stretches[i] = (Stretch){records->separator, start, end, *grid, 0};
    }
    const Limit limit = parallel_run(grid->arena, workers, read_stretch, stretches);
    if (limit != LIMIT_NONE)
        budget_stop(limit);
    for (size_t i = 0; i < workers && stretches[i].start == records->at && stretches[i].reached;
         i++) {
        grid_append(grid, &stretches[i].grid);
        records->at = stretches[i].reached;
    }
}

/* Whether the latest record and all after it have one cell at most. */
static bool is_footer(const RecordReader *records)
{
    RecordReader *rest =
        record_reader_new(records->arena, records->source, records->separator, records->span.start);
    RecordStatus status;
    for (size_t lines = 0; (status = record_next(rest)) == RECORD_READ;)
        if (record_length(rest) > 1 || (lines += record_length(rest)) > TITLE_RECORDS)
            return false;
    return status == RECORD_NONE;
}

static bool read_rows(Reader *reader, Grid *grid, RecordReader *records)
{
    add_rows_in_parallel(grid, records);
    const size_t before = reader->errors->count;
    for (RecordStatus status;
         reader->errors->count < before + 3 &&
         (status = add_rows(grid, records, grid->source->size)) != RECORD_NONE;) {
        if (status == RECORD_BAD_QUOTE)
            return refuse_quote(reader, records);
        if (grid->rows > 0 && is_footer(records)) {
            grid_note(reader, grid, "the text from line %zu on is not a row, and is skipped",
                      span_line(records->span));
            break;
        }
        refuse_row(reader, grid, records);
    }
    return reader->errors->count == before;
}

static void add_columns(Grid *grid, const RecordReader *records, size_t count, bool named)
{
    for (size_t i = 0; i < count; i++) {
        GridColumn *column = grid_add_column(grid);
        column->span = grid->heading;
        if (!named)
            continue;
        const Spelling name = spelling_tidy(grid->arena, records->cells.at[i]);
        column->span = spelling_span(grid, name);
        column->name = name.size ? spelling_string(grid->arena, name) : NULL;
    }
}

GridGlance grid_glance(Arena *arena, const Source *source)
{
    const Sample sample = choose_separator(&(Grid){.arena = arena, .source = source});
    GridGlance glance = {.separator = sample.separator};
    size_t classes = 0, words = 0, truths[2] = {0};
    RecordReader *records = record_reader_new(arena, source, sample.separator, 0);
    vec_each (record, &sample.records) {
        const bool agrees = record->count > 1 && record->count == sample.count;
        glance.records += agrees || !record->comment;
        records->at = record->start;
        if (!agrees || glance.agreeing++ == 0 || record_next(records) != RECORD_READ)
            continue;
        vec_each (cell, &records->cells)
            glance.has_numbers |= numeral_notations(spelling_tidy(arena, *cell)) != 0;
        const Spelling last = spelling_tidy(arena, records->cells.at[sample.length - 1]);
        const Truth truth = class_truth(last.text, last.size);
        classes += last.size > 0;
        words += last.size > 1;
        if (truth != TRUTH_UNKNOWN)
            truths[truth]++;
    }
    /* A lone letter such as t may well be a proposition. */
    glance.has_classes =
        2 * (truths[0] + truths[1]) > classes && (words || (truths[0] && truths[1]));
    return glance;
}

bool grid_read_delimited(Reader *reader, Grid *grid, bool no_header)
{
    const Sample sample = choose_separator(grid);
    if (sample.records.count == 0)
        return diagnose(reader->errors, (Span){grid->source, 0, 0}, NULL, "the table is empty");
    const size_t titles = count_titles(&sample, no_header);
    const Outline *first = &sample.records.at[titles];
    RecordReader *records =
        record_reader_new(grid->arena, grid->source, sample.separator, first->start);
    if (record_next(records) == RECORD_BAD_QUOTE)
        return refuse_quote(reader, records);
    grid->heading = records->span;
    if (titles > 0)
        grid_note(reader, grid, "the text above line %zu is taken for a title, and is skipped",
                  span_line(grid->heading));

    add_columns(grid, records, no_header ? first->count : first->length, !no_header);
    if (no_header)
        records->at = first->start;
    return read_rows(reader, grid, records);
}
