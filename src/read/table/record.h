/* Cutting delimited text into records and cells. Cells in double quotes are read by libcsv. */
#ifndef ENTAIL_READ_TABLE_RECORD_H
#define ENTAIL_READ_TABLE_RECORD_H

#include "read/table/grid.h"

typedef struct {
    Arena *arena;
    const Source *source;
    size_t at;       /* Where the next record starts. */
    char separator;  /* A space stands for a run of spaces and tabs. */
    bool stops[256]; /* The bytes that end an unquoted cell. */
    struct csv_parser *parser;

    /* The latest record. */
    Spellings cells;
    Span span;
} RecordReader;

typedef enum { RECORD_READ, RECORD_NONE, RECORD_BAD_QUOTE } RecordStatus;

RecordReader *record_reader_new(Arena *arena, const Source *source, char separator, size_t at);

/* Reads a line, and more if a quoted cell goes on. After a bad quote, `span` marks where its cell
 * opens, and reading goes on in the line after that. */
RecordStatus record_next(RecordReader *reader);

/* The cells up to the last that is not blank, and the number that are not blank. */
size_t record_length(const RecordReader *reader);
size_t record_filled(const RecordReader *reader);

#endif
