#include "support/folder.h"

#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>

static void remove_path(void *path)
{
    (void)remove(path);
}

const char *folder_new(Arena *arena)
{
    char *path = (char *)string_format(arena, "%s/entail-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(path));
    arena_defer(arena, remove_path, path);
    return path;
}

const char *folder_write(Arena *arena, const char *folder, const char *name, const char *text)
{
    char *path = (char *)string_format(arena, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    arena_defer(arena, remove_path, path);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
    return path;
}
