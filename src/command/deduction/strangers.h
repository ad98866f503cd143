/* Names in a query that the knowledge base does not know. */
#ifndef ENTAIL_COMMAND_DEDUCTION_STRANGERS_H
#define ENTAIL_COMMAND_DEDUCTION_STRANGERS_H

#include "command/command.h"

/* A slip in a name makes a question about something else, which rightly does not follow. In a
 * closed world it is even refuted (`closed_out`), as is Prolog's way of asking, parent(tom, X). */
void point_out_strangers(Call *call, const Query *query, bool closed_out);

#endif
