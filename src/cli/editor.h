/* Reading lines at a terminal, with history and completion. */
#ifndef ENTAIL_CLI_EDITOR_H
#define ENTAIL_CLI_EDITOR_H

#include "entail.h"

typedef struct Editor Editor;

/* NULL if there is no memory. */
Editor *editor_open(Entail *kb);
void editor_close(Editor *editor);

/* The next line, valid until the next call. NULL after Ctrl-C, which sets `interrupted`, and at
 * the end of the input. */
const char *editor_read(Editor *editor, bool continued, bool *interrupted);

/* Adds an entry to the history, which other sessions see too. */
void editor_remember(Editor *editor, const char *entry);

#endif
