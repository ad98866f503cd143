/* The prompt at a terminal. */
#include "prompt.h"

#include "console.h"
#include "editor.h"

#include <stdlib.h>
#include <string.h>

void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size) + 1;
        char *grown = realloc(buffer->at, buffer->capacity);
        if (!grown)
            exit(console_show(NULL, true));
        buffer->at = grown;
    }
    memcpy(buffer->at + buffer->size, bytes, size);
    buffer->at[buffer->size += size] = '\0';
}

bool prompt_says_quit(const char *entry)
{
    entry += strspn(entry, " \t");
    return (strncmp(entry, "quit", 4) == 0 || strncmp(entry, "exit", 4) == 0) &&
           strchr("\n#", entry[4 + strspn(entry + 4, " \t")]);
}

static void obey(Entail *kb, Editor *editor, Buffer *entry, size_t line)
{
    while (entry->size && entry->at[entry->size - 1] == '\n')
        entry->at[--entry->size] = '\0';
    if (!entry->size)
        return;
    entry->size = 0;
    editor_remember(editor, entry->at);
    console_begin(true);
    EntailResult *result = entail_enter(kb, entry->at, "prompt", line);
    console_end();
    console_show(result, true);
    entail_release(result);
}

int prompt_converse(Entail *kb)
{
    Editor *editor = editor_open(kb);
    if (!editor)
        return console_show(NULL, true);
    console_begin(true); /* From now on, Ctrl-C never ends the program. */
    console_end();
    Buffer entry = {0};
    for (size_t lines = 0, first_line = 1;;) {
        bool interrupted;
        const char *line = editor_read(editor, entry.size > 0, &interrupted);
        if (!entry.size && (line ? prompt_says_quit(line) : !interrupted))
            break;
        if (!line) {
            entry.size = 0;
            continue;
        }
        first_line = entry.size ? first_line : lines + 1;
        lines++;
        buffer_add(&entry, line, strlen(line));
        if (*line == '\n' || entail_sort(kb, entry.at, NULL) != ENTAIL_UNFINISHED)
            obey(kb, editor, &entry, first_line);
    }
    free(entry.at);
    editor_close(editor);
    return ENTAIL_YES;
}
