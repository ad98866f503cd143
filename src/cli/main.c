#include "console.h"
#include "prompt.h"
#include "signals.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The knowledge base is left for the system to free, which is quicker. */
int main(int count, char **words)
{
    /* Left to itself, glibc keeps ever larger freed blocks, and the process outgrows --memory. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
    Entail *kb = entail_new();
    if (!kb)
        return console_show(NULL, true);
    console_open(kb);
    if (count > 1 && strcmp(words[1], "prove") == 0)
        signals_defer(kb);
    bool prompt;
    console_begin(false);
    EntailResult *result =
        entail_start(kb, count > 0 ? count - 1 : 0, (const char *const *)words + 1, &prompt);
    console_end();
    if (!prompt)
        return signals_resume(console_show(result, true));
    const bool interactive = isatty(STDIN_FILENO);
    if (interactive)
        fputs("entail " ENTAIL_VERSION ". Type statements or commands; `help` lists them.\n",
              stderr);
    console_show(result, interactive);
    entail_release(result);
    return interactive ? prompt_converse(kb) : prompt_follow_pipe(kb);
}
