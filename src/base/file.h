#ifndef ENTAIL_BASE_FILE_H
#define ENTAIL_BASE_FILE_H

#include "base/text.h"

/* Gives the file this text, or leaves it as it was and returns the errno. A link is followed, and
 * permissions are kept. */
int file_replace(Arena *arena, const char *path, const char *text);

/* The paths that match a shell pattern, in order. A folder's ends with a slash. */
Strings file_glob(Arena *arena, const char *pattern);

#endif
