/* Gathering lines into entries, and obeying each. */
#include "prompt.h"

#include "console.h"
#include "editor.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A program that writes a question and waits for its answer must get one, so a pipe is given only
 * this long to show whether the next line goes on with the entry. */
enum { PATIENCE_MS = 25, READ_SIZE = 1 << 16 };

/* An entry is scanned again for each line that joins it. */
enum { MOST_LINES = 3000 };

typedef struct {
    char *at;
    size_t size, capacity;
} Buffer;

typedef struct {
    Entail *kb;
    Editor *editor; /* NULL for piped input. */
    Buffer entry;
    size_t lines, first_line;
    int status;
    bool finished;
} Prompt;

static void append(Buffer *buffer, const char *bytes, size_t size)
{
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size) + 1;
        buffer->at = realloc(buffer->at, buffer->capacity); // NOLINT: failure ends the program.
        if (!buffer->at)
            exit(console_show(NULL, true));
    }
    memcpy(buffer->at + buffer->size, bytes, size);
    buffer->at[buffer->size += size] = '\0';
}

static bool says_quit(const char *entry)
{
    entry += strspn(entry, " \t");
    return (!strncmp(entry, "quit", 4) || !strncmp(entry, "exit", 4)) &&
           strchr("\r\n#", entry[4 + strspn(entry + 4, " \t")]);
}

/* A "no" is an answer, and fails a script only where an `expect` wanted another. */
static void note_status(Prompt *prompt, EntailResult *result, int status)
{
    static const int gravity[] = {
        [ENTAIL_NO] = 1, [ENTAIL_UNKNOWN] = 2, [ENTAIL_BAD_INPUT] = 3, [ENTAIL_FAULT] = 4};
    if ((status != ENTAIL_NO || entail_count(result, "queries")) &&
        gravity[status] > gravity[prompt->status])
        prompt->status = status;
}

static void obey(Prompt *prompt)
{
    Buffer *entry = &prompt->entry;
    while (entry->size && strchr("\r\n", entry->at[entry->size - 1]))
        entry->at[--entry->size] = '\0';
    if (!entry->size)
        return;
    entry->size = 0;
    prompt->finished = says_quit(entry->at);
    if (prompt->finished)
        return;
    if (prompt->editor)
        editor_remember(prompt->editor, entry->at);
    console_begin(prompt->editor != NULL);
    EntailResult *result = entail_enter(prompt->kb, entry->at,
                                        prompt->editor ? "prompt" : "<stdin>", prompt->first_line);
    console_end();
    note_status(prompt, result, console_show(result, true));
    const char *limit = entail_field(result, "limit");
    prompt->finished = !prompt->editor && limit && strcmp(limit, "interrupted") == 0;
    entail_release(result);
}

static void add_line(Prompt *prompt, const char *line)
{
    prompt->lines++;
    if (!prompt->entry.size)
        prompt->first_line = prompt->lines;
    append(&prompt->entry, line, strlen(line));
}

static void converse(Prompt *prompt)
{
    console_begin(true); /* Ctrl-C never ends the program. */
    console_end();
    while (!prompt->finished) {
        bool interrupted;
        const char *line = editor_read(prompt->editor, prompt->entry.size > 0, &interrupted);
        if (!line) {
            prompt->finished = !interrupted && !prompt->entry.size;
            prompt->entry.size = 0;
            continue;
        }
        add_line(prompt, line);
        if (*line == '\n' || !entail_goes_on(prompt->kb, prompt->entry.at, NULL))
            obey(prompt);
    }
}

static void give_up(size_t line, const char *cause)
{
    fprintf(stderr, "<stdin>:%zu: error: %s\n", line, cause);
    exit(ENTAIL_BAD_INPUT);
}

static void take_piped_line(Prompt *prompt, const char *line, size_t size)
{
    if (strlen(line) < size)
        give_up(prompt->lines + 1, "this is not UTF-8 text: it has a NUL byte");
    if (prompt->entry.size && prompt->lines - prompt->first_line > MOST_LINES)
        give_up(prompt->first_line, "this statement is too long for the prompt; if no bracket is "
                                    "left open, load it from a file");
    if (prompt->entry.size && !entail_goes_on(prompt->kb, prompt->entry.at, line))
        obey(prompt);
    if (!prompt->finished)
        add_line(prompt, line);
}

static void follow_pipe(Prompt *prompt)
{
    Buffer line = {0};
    char block[READ_SIZE];
    while (!prompt->finished) {
        if (prompt->entry.size && !line.size &&
            poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, PATIENCE_MS) == 0 &&
            !entail_goes_on(prompt->kb, prompt->entry.at, NULL)) {
            obey(prompt);
            continue;
        }
        signal(SIGINT, SIG_DFL);
        const ssize_t size = read(STDIN_FILENO, block, sizeof block);
        if (size <= 0)
            break;
        for (const char *at = block, *end; at < block + size && !prompt->finished; at = end) {
            const char *ending = memchr(at, '\n', block + size - at);
            end = ending ? ending + 1 : block + size;
            append(&line, at, end - at);
            if (ending) {
                take_piped_line(prompt, line.at, line.size);
                line.size = 0;
            }
        }
    }
    if (line.size && !prompt->finished)
        take_piped_line(prompt, line.at, line.size);
    if (!prompt->finished)
        obey(prompt);
    free(line.at);
}

int prompt_run(Entail *kb, bool interactive)
{
    Prompt prompt = {.kb = kb, .editor = interactive ? editor_open(kb) : NULL};
    if (prompt.editor) {
        converse(&prompt);
        editor_close(prompt.editor);
        prompt.status = ENTAIL_YES;
    } else {
        follow_pipe(&prompt);
    }
    free(prompt.entry.at);
    return prompt.status;
}
