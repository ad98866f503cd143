#include "editor.h"

#include "console.h"

#include <errno.h>
#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HISTORY_SIZE = 1000 };

struct Editor {
    Entail *kb;
    EditLine *line;
    History *history;
    char *history_file; /* Or NULL. */
    char prompt[16];
};

static Editor *editor_of(EditLine *line)
{
    Editor *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *show_prompt(EditLine *line)
{
    return editor_of(line)->prompt;
}

static const char *candidate(EntailResult *found, size_t index)
{
    char path[48];
    snprintf(path, sizeof path, "candidates.%zu", index);
    return entail_field(found, path);
}

/* The candidates are sorted, so the first and last differ soonest. */
static size_t shared_bytes(EntailResult *found, size_t count)
{
    const char *first = candidate(found, 0), *last = candidate(found, count - 1);
    size_t size = 0;
    while (first[size] && first[size] == last[size])
        size++;
    while ((first[size] & 0xc0) == 0x80)
        size--;
    return size;
}

static void list_candidates(EntailResult *found)
{
    const EntailStyle style = {.width = console_width(STDERR_FILENO)};
    const char *list = entail_render(found, ENTAIL_TEXT, &style);
    fprintf(stderr, "\n%s", list ? list : "");
}

static unsigned char complete_word(EditLine *line, EntailResult *found)
{
    const size_t count = entail_count(found, "candidates");
    if (!count)
        return CC_REFRESH_BEEP;
    const size_t typed = strlen(entail_field(found, "word")), shared = shared_bytes(found, count);
    if (shared <= typed) {
        if (count > 1)
            list_candidates(found);
        return CC_REDISPLAY;
    }
    char *rest = strndup(candidate(found, 0) + typed, shared - typed);
    if (rest)
        el_insertstr(line, rest);
    free(rest);
    return CC_REFRESH;
}

static unsigned char on_tab(EditLine *line, int key)
{
    (void)key;
    const LineInfo *state = el_line(line);
    char *before = strndup(state->buffer, state->cursor - state->buffer);
    EntailResult *found = before ? entail_complete(editor_of(line)->kb, before) : NULL;
    const unsigned char action = complete_word(line, found);
    entail_release(found);
    free(before);
    return action;
}

/* $XDG_STATE_HOME/entail/history, with its folders made. */
static char *find_history_file(void)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    const bool given = state && *state == '/';
    const char *base = given ? state : home;
    char *path;
    if (!base || asprintf(&path, "%s%s/entail/history", base, given ? "" : "/.local/state") < 0)
        return NULL;
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    return path;
}

static void load_history(Editor *editor)
{
    HistEvent event;
    if (editor->history_file && access(editor->history_file, R_OK | W_OK) == 0) {
        history(editor->history, &event, H_CLEAR);
        history(editor->history, &event, H_LOAD, editor->history_file);
    }
}

void editor_remember(Editor *editor, const char *entry)
{
    HistEvent event;
    load_history(editor);
    history(editor->history, &event, H_ENTER, entry);
    if (editor->history_file)
        history(editor->history, &event, H_SAVE, editor->history_file);
}

Editor *editor_open(Entail *kb)
{
    /* In any other locale libedit drops ∀ without a word. */
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    Editor *editor = calloc(1, sizeof *editor);
    if (!editor)
        return NULL;
    editor->kb = kb;
    editor->line = el_init("entail", stdin, isatty(STDOUT_FILENO) ? stdout : stderr, stderr);
    editor->history = history_init();
    if (!editor->line || !editor->history) {
        editor_close(editor);
        return NULL;
    }
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_SIZE);
    history(editor->history, &event, H_SETUNIQUE, 1);
    editor->history_file = find_history_file();
    load_history(editor);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, show_prompt);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_wset(editor->line, EL_ADDFN, L"complete", L"Complete a word", on_tab); /* el_set leaks. */
    el_set(editor->line, EL_BIND, "^I", "complete", NULL);
    el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor->line, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(editor->line, NULL);
    return editor;
}

void editor_close(Editor *editor)
{
    if (editor->line)
        el_end(editor->line);
    if (editor->history)
        history_end(editor->history);
    free(editor->history_file);
    free(editor);
}

const char *editor_read(Editor *editor, bool continued, bool *interrupted)
{
    snprintf(editor->prompt, sizeof editor->prompt, "%s", continued ? "   ...> " : "entail> ");
    int count;
    const char *line = el_gets(editor->line, &count);
    *interrupted = !line && count < 0 && errno == EINTR;
    if (!line)
        fputs("\n", stderr);
    return line;
}
