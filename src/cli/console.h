/* The terminal's side of a call: Ctrl-C, progress, and the result. */
#ifndef ENTAIL_CLI_CONSOLE_H
#define ENTAIL_CLI_CONSOLE_H

#include "entail.h"

void console_open(Entail *kb);

/* Around a call. The first Ctrl-C cancels it, and a terminal shows its progress. With `stubborn`,
 * further ones do no more; else the second ends the program. */
void console_begin(bool stubborn);

/* Whether Ctrl-C was pressed meanwhile. */
bool console_end(void);

/* The messages go to standard error, and with `in_full` the result to standard output. Returns the
 * exit status. If the output cannot be written, it ends the program. */
int console_show(EntailResult *result, bool in_full);

/* Columns of the terminal on this descriptor, or 0 if it is none. */
unsigned console_width(int descriptor);

#endif
