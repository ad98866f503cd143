#include "read/table/record.h"

#include <csv.h>
#include <string.h>

enum { PARSER_BLOCK = 1 << 16 };

static void parser_free(void *parser)
{
    csv_free(parser);
}

RecordReader *record_reader_new(Arena *arena, const Source *source, char separator, size_t at)
{
    RecordReader *reader = NEW(arena, RecordReader);
    *reader = (RecordReader){.arena = arena, .source = source, .at = at, .separator = separator};
    reader->stops['\0'] = reader->stops['\n'] = reader->stops['\r'] = true;
    reader->stops['\t'] = separator == ' ';
    reader->stops[(uint8_t)separator] = true;
    reader->parser = NEW(arena, struct csv_parser);
    csv_init(reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(reader->parser, separator);
    csv_set_blk_size(reader->parser, PARSER_BLOCK);
    arena_defer(arena, parser_free, reader->parser);
    return reader;
}

typedef struct {
    const char *text; /* In the parser's buffer; NULL until the cell ends. */
    size_t size;
} Unquoted;

static void take_cell(void *text, size_t size, void *context)
{
    Unquoted *cell = context;
    if (!cell->text)
        *cell = (Unquoted){text, size};
}

/* Gives libcsv the text up to one possible end of the cell at a time. Returns the end, or NULL. */
static const char *read_quoted(RecordReader *reader, const char *quote, Spelling *cell)
{
    Unquoted unquoted = {0};
    const char *end = quote;
    bool valid = true;
    for (const char *piece = quote; valid && !unquoted.text && *end; piece = end + 1) {
        for (end = piece; !reader->stops[(uint8_t)*end];)
            end++;
        const size_t size = end - piece + (*end != '\0');
        budget_spend(1 + size / 2);
        valid = csv_parse(reader->parser, piece, size, take_cell, NULL, &unquoted) == size;
    }
    if (valid && !unquoted.text)
        valid = csv_fini(reader->parser, take_cell, NULL, &unquoted) == 0;
    if (csv_error(reader->parser) == CSV_ENOMEM)
        budget_stop(LIMIT_MEMORY);
    if (!valid || !unquoted.text) {
        csv_set_opts(reader->parser, CSV_STRICT); /* Only a lenient csv_fini resets the parser. */
        csv_fini(reader->parser, NULL, NULL, NULL);
        csv_set_opts(reader->parser, CSV_STRICT | CSV_STRICT_FINI);
        return NULL;
    }
    const bool verbatim = memcmp(quote + 1, unquoted.text, unquoted.size) == 0;
    *cell = spelling_make(verbatim ? quote + 1
                                   : string_copy(reader->arena, unquoted.text, unquoted.size),
                          unquoted.size, quote + 1 - reader->source->text);
    csv_fini(reader->parser, NULL, NULL, NULL);
    return end;
}

static const char *skip_padding(const char *at, char separator)
{
    while (*at == ' ' || (*at == '\t' && separator != '\t'))
        at++;
    return at;
}

static bool is_escape(const char *at)
{
    return *at == '\'' || (*at == '\\' && at[1] && strchr("'\\%", at[1]));
}

/* A cell in single quotes, as Weka and SQL write them: \' and '' stand for a quote. Returns its
 * end, or NULL unless the closing quote ends a cell on this line, for an apostrophe is only text.
 */
static const char *read_single_quoted(RecordReader *reader, const char *quote, Spelling *cell)
{
    const char *close = quote + 1;
    bool escapes = false;
    for (; *close != '\'' || close[1] == '\''; close++) {
        if (*close == '\0' || *close == '\n' || *close == '\r')
            return NULL;
        escapes |= is_escape(close);
        close += is_escape(close);
    }
    const char *end =
        reader->separator == ' ' ? close + 1 : skip_padding(close + 1, reader->separator);
    if (!reader->stops[(uint8_t)*end])
        return NULL;
    const size_t at = quote + 1 - reader->source->text;
    *cell = spelling_make(quote + 1, close - quote - 1, at);
    if (escapes) {
        Text text = {.arena = reader->arena};
        for (const char *next = quote + 1; next < close; next++) {
            next += is_escape(next);
            text_add_bytes(&text, next, 1);
        }
        *cell = spelling_make(text.at, text.count, at);
    }
    return end;
}

static void end_record(RecordReader *reader, const char *start, const char *end)
{
    const char *text = reader->source->text;
    reader->span = (Span){reader->source, start - text, end - text};
    end += *end == '\r';
    reader->at = end + (*end == '\n') - text;
    budget_spend(1 + (end - start) / 4);
}

RecordStatus record_next(RecordReader *reader)
{
    const char *const text = reader->source->text, *const start = text + reader->at;
    const char separator = reader->separator;
    if (!*start)
        return RECORD_NONE;
    size_t count = 0;
    const char *at = start;
    for (;; at++) {
        if ((uint8_t)*at <= ' ') {
            at = skip_padding(at, separator);
            if (separator == ' ' && reader->stops[(uint8_t)*at])
                break;
        }
        vec_reserve(reader->arena, &reader->cells, count + 1);
        Spelling *cell = &reader->cells.at[count++];
        const char *const first = at;
        const char *const quoted = *at == '\'' ? read_single_quoted(reader, first, cell) : NULL;
        if (quoted) {
            at = quoted;
        } else if (*at != '"') {
            uint64_t tail = 0;
            for (; !reader->stops[(uint8_t)*at]; at++)
                tail = tail << 8 | (uint8_t)*at;
            *cell = (Spelling){first, at - first, first - text, tail};
        } else if (!(at = read_quoted(reader, first, cell))) {
            end_record(reader, first, first + strcspn(first, "\r\n"));
            return RECORD_BAD_QUOTE;
        }
        if (*at != separator && *at != '\t')
            break;
    }
    reader->cells.count = count;
    end_record(reader, start, at);
    return RECORD_READ;
}

static bool is_filled(const RecordReader *reader, size_t cell)
{
    return spelling_tidy(reader->arena, reader->cells.at[cell]).size > 0;
}

size_t record_length(const RecordReader *reader)
{
    size_t length = reader->cells.count;
    while (length > 0 && !is_filled(reader, length - 1))
        length--;
    return length;
}

size_t record_filled(const RecordReader *reader)
{
    size_t filled = 0;
    for (size_t i = 0; i < reader->cells.count; i++)
        filled += is_filled(reader, i);
    return filled;
}
