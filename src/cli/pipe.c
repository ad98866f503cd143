/* The prompt on piped input. */
#include "prompt.h"

#include "console.h"

#include <errno.h>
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
enum { MOST_LINES = 3000, MOST_BYTES = 8 << 20 };

/* A long run of statements is told at once, which is quicker, but for the last ones, which `undo`
 * takes back singly. */
enum { TOLD_SINGLY = 100 };

typedef struct {
    size_t offset, line;
} Start;

typedef struct {
    Entail *kb;
    Buffer text;    /* The finished entries that wait, then the one being gathered. */
    Buffer waiting; /* Of Start. */
    Start current;
    size_t lines;
    int status;
} Pipe;

/* A "no" is an answer, and fails a script only where an `expect` wanted another. */
static void note_status(Pipe *pipe, EntailResult *result, int status)
{
    static const int gravity[] = {
        [ENTAIL_NO] = 1, [ENTAIL_UNKNOWN] = 2, [ENTAIL_BAD_INPUT] = 3, [ENTAIL_FAULT] = 4};
    if ((status != ENTAIL_NO || entail_count(result, "queries")) &&
        gravity[status] > gravity[pipe->status])
        pipe->status = status;
}

/* Obeys the entries from `first` to before `end`; if they fail as one, by halves. */
static void obey(Pipe *pipe, const Start *first, const Start *end)
{
    char *stop = pipe->text.at + end->offset;
    stop -= stop[-1] == '\n';
    const char saved = *stop;
    *stop = '\0';
    console_begin(false);
    EntailResult *result =
        entail_enter(pipe->kb, pipe->text.at + first->offset, "<stdin>", first->line);
    const bool interrupted = console_end();
    *stop = saved;
    const bool again = end - first > 1 && entail_status(result) != ENTAIL_YES && !interrupted;
    if (!again)
        note_status(pipe, result, console_show(result, true));
    entail_release(result);
    if (interrupted)
        exit(ENTAIL_UNKNOWN);
    if (again) {
        obey(pipe, first, first + (end - first) / 2);
        obey(pipe, first + (end - first) / 2, end);
    }
}

static void obey_waiting(Pipe *pipe)
{
    const size_t count = pipe->waiting.size / sizeof(Start);
    buffer_add(&pipe->waiting, &pipe->current, sizeof(Start));
    const Start *starts = (const Start *)pipe->waiting.at;
    const size_t together = count > TOLD_SINGLY ? count - TOLD_SINGLY : 0;
    if (together)
        obey(pipe, starts, starts + together);
    for (size_t i = together; i < count; i++)
        obey(pipe, starts + i, starts + i + 1);
    pipe->text.size = pipe->waiting.size = pipe->current.offset = 0;
}

static const char *current_entry(const Pipe *pipe)
{
    return pipe->text.size > pipe->current.offset ? pipe->text.at + pipe->current.offset : NULL;
}

static void end_entry(Pipe *pipe)
{
    if (prompt_says_quit(current_entry(pipe))) {
        obey_waiting(pipe);
        exit(pipe->status);
    }
    buffer_add(&pipe->waiting, &pipe->current, sizeof(Start));
    pipe->current.offset = pipe->text.size;
}

static void give_up(Pipe *pipe, size_t line, const char *cause)
{
    obey_waiting(pipe);
    fprintf(stderr, "<stdin>:%zu: error: %s\n", line, cause);
    exit(ENTAIL_BAD_INPUT);
}

/* `next` is the line that follows the current entry, or NULL if the writer has paused. */
static void settle_entry(Pipe *pipe, const char *next)
{
    const char *entry = current_entry(pipe);
    const EntailTyped sort = entry ? entail_sort(pipe->kb, entry, next) : ENTAIL_UNFINISHED;
    if (sort != ENTAIL_UNFINISHED)
        end_entry(pipe);
    if (sort == ENTAIL_COMMAND || (sort == ENTAIL_STATEMENTS && !next))
        obey_waiting(pipe);
}

static void take_line(Pipe *pipe, Buffer *line)
{
    settle_entry(pipe, line->at);
    pipe->lines++;
    if (!current_entry(pipe))
        pipe->current.line = pipe->lines;
    if (strlen(line->at) < line->size)
        give_up(pipe, pipe->lines, "this is not UTF-8 text: it has a NUL byte");
    if (pipe->lines - pipe->current.line >= MOST_LINES ||
        pipe->text.size - pipe->current.offset + line->size > MOST_BYTES)
        give_up(pipe, pipe->current.line,
                "this statement is too long for the prompt; if no bracket is left open, load it "
                "from a file");
    buffer_add(&pipe->text, line->at, line->size);
    line->size = 0;
}

int prompt_follow_pipe(Entail *kb)
{
    Pipe pipe = {.kb = kb};
    Buffer line = {0};
    char block[READ_SIZE], previous = '\0';
    for (ssize_t size = 1; size > 0;) {
        if (!line.size &&
            poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, PATIENCE_MS) == 0)
            settle_entry(&pipe, NULL);
        signal(SIGINT, SIG_DFL);
        if ((size = read(STDIN_FILENO, block, sizeof block)) < 0)
            give_up(&pipe, pipe.lines + 1, strerror(errno));
        for (const char *at = block; at < block + size; previous = *at++) {
            if (*at == '\n' && previous == '\r')
                continue;
            buffer_add(&line, *at == '\r' ? "\n" : at, 1);
            if (*at == '\r' || *at == '\n' || line.size > MOST_BYTES)
                take_line(&pipe, &line);
        }
    }
    if (line.size)
        take_line(&pipe, &line);
    if (current_entry(&pipe))
        end_entry(&pipe);
    obey_waiting(&pipe);
    free(line.at);
    free(pipe.text.at);
    free(pipe.waiting.at);
    return pipe.status;
}
