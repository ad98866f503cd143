#include "read/table/numeral.h"

#include "logic/number.h"

#include <ctype.h>
#include <string.h>

#define MINUS_SIGN "−"

/* Doubles need three; more would let a short cell stand for an enormous number. */
enum { EXPONENT_DIGITS = 3 };

typedef struct {
    const char *at, *end;
} Cursor;

static inline bool skip(Cursor *cursor, const char *mark)
{
    const size_t size = strlen(mark);
    if ((size_t)(cursor->end - cursor->at) < size || memcmp(cursor->at, mark, size) != 0)
        return false;
    cursor->at += size;
    return true;
}

static size_t skip_digits(Cursor *cursor)
{
    const char *start = cursor->at;
    while (cursor->at < cursor->end && *cursor->at >= '0' && *cursor->at <= '9')
        cursor->at++;
    return cursor->at - start;
}

static void skip_sign(Cursor *cursor)
{
    (void)(skip(cursor, "-") || skip(cursor, "+") || skip(cursor, MINUS_SIGN));
}

static bool skip_grouping(Cursor *cursor, const char *mark)
{
    return skip(cursor, mark) || skip(cursor, " ") || skip(cursor, "'") || skip(cursor, "\u00a0") ||
           skip(cursor, "\u202f");
}

static bool is_numeral(Spelling text, const char *decimal, const char *thousands)
{
    Cursor cursor = {text.text, text.text + text.size};
    skip_sign(&cursor);
    const char *first = cursor.at;
    size_t digits = skip_digits(&cursor);
    if (digits >= 1 && digits <= 3 && *first != '0')
        while (skip_grouping(&cursor, thousands))
            if (skip_digits(&cursor) != 3)
                return false;
    if (skip(&cursor, decimal))
        digits += skip_digits(&cursor);
    if (skip(&cursor, "e") || skip(&cursor, "E")) {
        skip_sign(&cursor);
        const size_t exponent = skip_digits(&cursor);
        if (exponent == 0 || exponent > EXPONENT_DIGITS)
            return false;
    }
    return digits > 0 && cursor.at == cursor.end;
}

Notations numeral_notations(Spelling text)
{
    if (text.size == 0 || (text.text[0] >= 'A' && text.text[0] <= 'z'))
        return 0;
    return (is_numeral(text, ".", ",") ? NOTATION_POINT : 0) |
           (is_numeral(text, ",", ".") ? NOTATION_COMMA : 0);
}

bool numeral_has_mark(Spelling text)
{
    return memchr(text.text, '.', text.size) || memchr(text.text, ',', text.size);
}

const Term *numeral_parse(Arena *scratch, Bank *bank, Spelling text, Notations notation)
{
    char *plain = arena_alloc(scratch, text.size);
    size_t size = 0;
    for (Cursor cursor = {text.text, text.text + text.size}; cursor.at < cursor.end;) {
        if (skip(&cursor, MINUS_SIGN))
            plain[size++] = '-';
        else if (skip(&cursor, notation == NOTATION_COMMA ? "," : "."))
            plain[size++] = '.';
        else if (isdigit((uint8_t)*cursor.at) ||
                 !skip_grouping(&cursor, notation == NOTATION_COMMA ? "." : ","))
            plain[size++] = *cursor.at++;
    }
    budget_spend(50 + size);
    const Term *number = number_parse(bank, plain, size);
    arena_release(scratch, plain, text.size);
    return number;
}
