/* Which files make up a learning task. */
#ifndef ENTAIL_READ_PROLOG_FILES_H
#define ENTAIL_READ_PROLOG_FILES_H

#include "base/arena.h"

/* What to load to get a Prolog file with the rest of its task: an Aleph task's .b file, a Popper
 * folder if a bias was read too, or else the file itself. */
const char *prolog_task_of(Arena *arena, const char *path, bool with_bias);

/* Whether the path names a whole task, with a background of its own. */
bool prolog_is_task(const char *path);

#endif
