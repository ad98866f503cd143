/* The readers of each format, as read.c and `include` call them. Each appends statements to the
 * knowledge base and records errors; the caller takes the statements back on failure. `from` is
 * the statement that named the file, or nowhere. */
#ifndef ENTAIL_READ_FORMATS_H
#define ENTAIL_READ_FORMATS_H

#include "read/read.h"

enum { FILE_SIZE_LIMIT = 2000 << 20 };

/* A whole file as text, in `arena`: decoded, without a byte-order mark. NULL after an error. */
Source *read_source(Reader *reader, Arena *arena, const char *path, Span from);

/* The same for bytes that are in `arena` already, with room for two more. */
Source *read_checked_source(Reader *reader, Arena *arena, const char *name, char *text,
                            size_t size);

/* A path written in the file `beside`, as it must be opened. */
const char *read_resolve(Arena *arena, const char *beside, const char *path);

/* CSV, TSV, ARFF and the like. `goal_name` is from `as Name`, or NULL. */
bool read_table(Reader *reader, const char *path, const ReadOptions *options, const char *goal_name,
                Span from);

/* Holds the tables' cells to the declarations, and the sentences' values to the columns. One of
 * the checks of the whole knowledge base. */
bool read_check_tables(Reader *reader);

/* A Prolog file, a Popper task's folder, or an Aleph task. */
bool read_prolog(Reader *reader, const char *path, Span from);

/* Axioms become background, and a conjecture becomes a query. */
bool read_tptp(Reader *reader, const char *path, Span from);

#endif
