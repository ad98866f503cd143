/* A harness that stops a prover with a signal still expects its status line. */
#ifndef ENTAIL_CLI_SIGNALS_H
#define ENTAIL_CLI_SIGNALS_H

#include "entail.h"

/* From here on, SIGTERM, SIGHUP, SIGALRM and SIGXCPU only stop the command. */
void signals_defer(Entail *kb);

/* Ends the program by that signal, if one came. Otherwise returns `status`. */
int signals_resume(int status);

#endif
