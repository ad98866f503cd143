#include "support/loaded.h"

#include "kb/notation.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

const char *loaded_text(Fixture *fixture, const char *name, const char *content)
{
    Arena *arena = fixture->arena;
    const char *path = folder_write(arena, folder_new(arena), name, content);
    kb_truncate(fixture->kb, 0);
    Reader *reader = notation_reader(fixture);
    if (!read_files(reader, &path, 1)) {
        const Diagnostic *first = reader->errors->list.at;
        return string_format(arena, "%zu: %s; %s", first->line, first->message,
                             first->fix ? first->fix : "");
    }
    Text text = {.arena = arena};
    vec_each (statement, &fixture->kb->statements)
        for (size_t entry = 0; entry < statement_entries(*statement); entry++)
            text_printf(&text, "%s%s", text.count ? "; " : "",
                        (*statement)->kind == STATEMENT_TABLE
                            ? "table"
                            : statement_print(arena, fixture->bank, *statement, entry));
    vec_each (note, &reader->notes)
        text_printf(&text, " [%s]", strstr(*note, ": ") + 2);
    return text_string(&text);
}

void loaded_expect(const char *why, const char *got, const char *expected)
{
    const size_t dots = strlen("…");
    if (strncmp(expected, "…", dots) == 0 ? !strstr(got, expected + dots)
                                          : strcmp(got, expected) != 0)
        fail_msg("%s: got %s, expected %s", why, got, expected);
}
