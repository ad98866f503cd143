#include "read/lines.h"

#include <ctype.h>
#include <string.h>

const char *line_skip_space(const char *text)
{
    for (;; text++) {
        if (text[0] == '\xc2' && text[1] == '\xa0')
            text++;
        else if (!isspace((uint8_t)*text))
            return text;
    }
}

bool line_next(const char **at, Name *line)
{
    for (;;) {
        const char *start = line_skip_space(*at);
        const bool block = strncmp(start, "/*", 2) == 0;
        const char *end = block ? strstr(start + 2, "*/") : start + strcspn(start, "\r\n");
        if (!*start || !end)
            return false;
        *line = (Name){start, end - start};
        *at = block ? end + 2 : end;
        budget_spend(2 + line->size / 16);
        if (!block && *start != '#' && *start != '%' && strncmp(start, "//", 2) != 0)
            return true;
    }
}

const char *line_after_word(const char *text, const char *words)
{
    for (size_t size; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (strncmp(text, words, size) == 0 &&
            (!isalnum((uint8_t)text[size - 1]) ||
             !(isalnum((uint8_t)text[size]) || text[size] == '_')))
            return text + size;
    }
    return NULL;
}
