/* Strings in arenas. Start a builder as `Text text = {.arena = arena}`. */
#ifndef ENTAIL_BASE_TEXT_H
#define ENTAIL_BASE_TEXT_H

#include "base/vec.h"

#include <stdarg.h>

typedef struct {
    Arena *arena;
    char *at;
    size_t count, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* What has been built, valid until more is added. */
const char *text_string(const Text *text);

const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *string_copy(Arena *arena, const char *bytes, size_t size);

bool strings_have(const Strings *strings, const char *string);

/* "a, b and c", with `last` as " and ". */
const char *string_join(Arena *arena, const Strings *parts, const char *between, const char *last);

/* "1 example", "2 examples". */
const char *string_count(Arena *arena, size_t count, const char *one, const char *many);

/* The candidate that `typed` is most likely a typo for, or NULL if none is near. */
const char *string_nearest(const char *typed, const Strings *candidates);

#endif
