/* Picking entries out of the knowledge base, as `list` numbers them: a statement is one entry, but
 * for a block of facts, which has one for each. */
#ifndef ENTAIL_COMMAND_PROMPT_SELECTION_H
#define ENTAIL_COMMAND_PROMPT_SELECTION_H

#include "command/command.h"

/* Consecutive entries of one statement. */
typedef struct {
    size_t statement; /* Its index. */
    size_t first, count;
    size_t number; /* Of the first, as the list shows it. */
} Stretch;

typedef VEC(Stretch) Stretches;

/* By numbers, a name that they mention, or a kind; all for an empty text. */
Stretches select_listed(Call *call, const char *text);

/* By numbers, text, name or file. */
Stretches select_named(Call *call, const char *text);

#endif
