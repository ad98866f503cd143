#ifndef ENTAIL_CLI_PROMPT_H
#define ENTAIL_CLI_PROMPT_H

#include "entail.h"

/* Obeys standard input to its end, and returns the exit status. */
int prompt_run(Entail *kb, bool interactive);

#endif
