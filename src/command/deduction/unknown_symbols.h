/* Names that were probably meant otherwise, when a query does not follow. */
#ifndef ENTAIL_COMMAND_DEDUCTION_UNKNOWN_SYMBOLS_H
#define ENTAIL_COMMAND_DEDUCTION_UNKNOWN_SYMBOLS_H

#include "command/deduction/argument.h"

/* A slip in a name makes a question about something else, which rightly does not follow; in a
 * closed world it is even refuted. Adds a paragraph for each likely slip, and "hints" to `data`. */
void point_out_unknown_symbols(Call *call, json_t *data, const Answered *answered);

#endif
