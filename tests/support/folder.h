/* Files for a test to read. */
#ifndef ENTAIL_TESTS_SUPPORT_FOLDER_H
#define ENTAIL_TESTS_SUPPORT_FOLDER_H

#include "base/text.h"

/* The path of a new folder. It and its files go when `arena` is freed. */
const char *folder_new(Arena *arena);

/* Returns the file's path. */
const char *folder_write(Arena *arena, const char *folder, const char *name, const char *text);

#endif
