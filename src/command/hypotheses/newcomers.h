/* The objects of the file that `predict --on` names. */
#ifndef ENTAIL_COMMAND_HYPOTHESES_NEWCOMERS_H
#define ENTAIL_COMMAND_HYPOTHESES_NEWCOMERS_H

#include "command/command.h"
#include "logic/number.h"

typedef struct {
    const Theory *known;  /* Of the other files. */
    const Theory *theory; /* Of all, with an example for each object; those come last. */
    size_t first, count;
    bool classified; /* They are the file's own examples or rows. */
} Newcomers;

/* They are the file's rows and examples of the goal, or if it has none, the constants that its
 * facts are about. Theories taken from the knowledge base before are no longer valid. False after
 * an error. */
bool newcomers_read(Call *call, const char *path, Symbol goal, Newcomers *newcomers);

/* The class that the file itself gives, counting the objects from 0. */
Truth newcomer_class(const Newcomers *newcomers, size_t index);

#endif
