#ifndef ENTAIL_COMMAND_COMPLETE_H
#define ENTAIL_COMMAND_COMPLETE_H

#include "command/command.h"

/* Reports the "word" at the end of typed text, and the "candidates" that begin with it: commands,
 * options, files, or the names in the knowledge base. */
void complete(Call *call, const char *text);

#endif
