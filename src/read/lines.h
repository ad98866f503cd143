/* The lines of a text that say something, for what must be known before it is parsed. */
#ifndef ENTAIL_READ_LINES_H
#define ENTAIL_READ_LINES_H

#include "logic/name.h"

/* Gives the next line from `*at` on, without its indentation and its ending, and moves past it.
 * Blank lines and the comments of .kb files are skipped. False at the end. */
bool line_next(const char **at, Name *line);

/* The start of `text` past any white space. */
const char *line_skip_space(const char *text);

/* What follows the first of these words that starts `text` and is whole; or NULL. The words are
 * separated by spaces. */
const char *line_after_word(const char *text, const char *words);

#endif
