/* The library's route for the breadth benchmark. Loads the files that its arguments name, makes one
 * call for each line of tab-separated words on standard input, and prints each result as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "entail.h"

enum { MOST_WORDS = 4096 };

/* Releases the result. False if the call could not be made. */
static bool finish(EntailResult *result, bool print)
{
    const EntailStatus status = entail_status(result);
    const bool made = status != ENTAIL_BAD_INPUT && status != ENTAIL_FAULT;
    const char *text = print ? entail_render(result, ENTAIL_JSON, NULL) : "";
    if (text)
        (void)fputs(text, stdout);
    if (result && !made)
        (void)fputs(entail_messages(result, NULL), stderr);
    entail_release(result);
    return made && text;
}

static bool call(Entail *kb, char *line)
{
    const char *words[MOST_WORDS];
    size_t count = 0;
    line[strcspn(line, "\n")] = '\0';
    while (line && count < MOST_WORDS)
        words[count++] = strsep(&line, "\t");
    return !line && finish(entail_run(kb, count, words), true);
}

int main(int count, char **arguments)
{
    Entail *kb = entail_new();
    bool well = kb != NULL;
    for (int i = 1; well && i < count; i++)
        well = finish(entail_load(kb, arguments[i]), false);

    char *line = NULL;
    size_t room = 0;
    while (well && getline(&line, &room, stdin) > 0)
        well = call(kb, line);
    free(line);
    entail_free(kb);
    return well ? ENTAIL_YES : ENTAIL_BAD_INPUT;
}
