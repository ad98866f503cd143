#ifndef ENTAIL_BASE_FILE_H
#define ENTAIL_BASE_FILE_H

#include "base/text.h"

/* Gives the file this text, or leaves it as it was and returns the errno. A link is followed, and
 * permissions are kept. No other file stays behind, even if a signal ends the process. */
int file_replace(Arena *arena, const char *path, const char *text);

/* A number for the place that the path leads to; its own if it leads nowhere. */
uint64_t file_place(const char *path);

/* The paths that match a shell pattern, in order. A folder's ends with a slash. */
Strings file_glob(Arena *arena, const char *pattern);

/* How a file at `beside`, which need not exist yet, names the one at `path`: by a relative path if
 * they share a folder other than the root, so that they can move together. */
const char *file_seen_from(Arena *arena, const char *path, const char *beside);

#endif
