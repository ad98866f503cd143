/* Gathering lines into entries, which are statements or a command, and obeying each. */
#ifndef ENTAIL_CLI_PROMPT_H
#define ENTAIL_CLI_PROMPT_H

#include "entail.h"

/* Each obeys standard input to its end, and returns the exit status. */
int prompt_converse(Entail *kb);
int prompt_follow_pipe(Entail *kb);

/* ---- What the two share */

typedef struct {
    char *at;
    size_t size, capacity;
} Buffer;

/* Keeps a NUL after the bytes. Without memory, it ends the program. */
void buffer_add(Buffer *buffer, const void *bytes, size_t size);

bool prompt_says_quit(const char *entry);

#endif
