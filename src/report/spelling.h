/* The characters of a report's strings: made harmless, measured and respelled. */
#ifndef ENTAIL_REPORT_SPELLING_H
#define ENTAIL_REPORT_SPELLING_H

#include "base/text.h"

/* A sign that reports use, in other notations. */
typedef struct {
    int32_t character;
    const char *ascii;
    const char *latex; /* In math mode. */
} Sign;

/* NULL for any other character. */
const Sign *spelling_sign(int32_t character);

/* Reads a character and steps past it. A bad byte reads as U+FFFD. */
int32_t spelling_next(const char **at);

/* The text as valid UTF-8 in which every control character but tab and newline is written out as
 * an escape. With `ascii`, signs outside quoted names are respelled. NULL gives "". */
const char *spelling_clean(Arena *arena, const char *text, bool ascii);

/* As spelling_clean, with spaces for tabs and newlines. */
const char *spelling_line(Arena *arena, const char *text, bool ascii);

/* The columns that the first `size` bytes take on a terminal. */
size_t spelling_width_of(const char *text, size_t size);
size_t spelling_width(const char *text);

/* The bytes of the first line's words that fit `room`: at least one word, and a short term is not
 * split. */
size_t spelling_fit(const char *text, size_t room);

/* At least one line. */
Strings spelling_wrap(Arena *arena, const char *text, size_t width);

#endif
