#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void text_add_bytes(Text *text, const char *bytes, size_t size)
{
    vec_reserve(text->arena, text, text->count + size + 1);
    if (size)
        memcpy(text->at + text->count, bytes, size);
    text->count += size;
    text->at[text->count] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    char brief[256];
    va_list measured;
    va_copy(measured, arguments);
    const int size = vsnprintf(brief, sizeof brief, format, measured);
    va_end(measured);
    if (size < 0)
        budget_stop(LIMIT_MEMORY);
    if ((size_t)size < sizeof brief) {
        text_add_bytes(text, brief, size);
        return;
    }
    vec_reserve(text->arena, text, text->count + size + 1);
    text->count += vsnprintf(text->at + text->count, (size_t)size + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->count ? text->at : "";
}

const char *string_format(Arena *arena, const char *format, ...)
{
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

const char *string_copy(Arena *arena, const char *bytes, size_t size)
{
    char *copy = arena_alloc(arena, size + 1);
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

bool strings_have(const Strings *strings, const char *string)
{
    vec_each (listed, strings)
        if (strcmp(*listed, string) == 0)
            return true;
    return false;
}

const char *string_join(Arena *arena, const Strings *parts, const char *between, const char *last)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < parts->count; i++) {
        if (i > 0)
            text_add(&text, i + 1 == parts->count ? last : between);
        text_add(&text, parts->at[i]);
    }
    return text_string(&text);
}

const char *string_count(Arena *arena, size_t count, const char *one, const char *many)
{
    return string_format(arena, "%zu %s", count, count == 1 ? one : many);
}

enum { LONGEST_TYPO = 64 };

/* Levenshtein distance, blind to ASCII case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t width = strnlen(b, LONGEST_TYPO);
    size_t row[LONGEST_TYPO + 1];
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST_TYPO; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            const bool differ = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]);
            const size_t best = MIN(diagonal + differ, MIN(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[width];
}

const char *string_nearest(const char *typed, const Strings *candidates)
{
    const char *nearest = NULL;
    size_t bound = strnlen(typed, LONGEST_TYPO) / 3 + 2;
    vec_each (candidate, candidates) {
        const size_t distance = edit_distance(typed, *candidate);
        if (distance < bound) {
            bound = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}
