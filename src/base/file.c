#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_and_close(int file, const char *text, bool durably)
{
    int error = 0;
    for (size_t left = strlen(text); left > 0 && !error;) {
        const ssize_t written = write(file, text, left);
        if (written < 0) {
            error = errno;
        } else {
            text += written;
            left -= written;
        }
    }
    if (!error && durably && fsync(file) != 0)
        error = errno;
    return close(file) != 0 && !error ? errno : error;
}

/* `old` is the file that is there, or NULL. mkstemp would not let the umask decide the mode. */
static int write_and_rename(Arena *arena, const char *path, const char *text,
                            const struct stat *old)
{
    const char *temporary;
    int file;
    unsigned attempt = 0;
    do {
        temporary = string_format(arena, "%s.%u.tmp", path, attempt++);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0)
        return errno;
    if (old)
        fchmod(file, old->st_mode & 0777);
    int error = write_and_close(file, text, true);
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

int file_replace(Arena *arena, const char *path, const char *text)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return write_and_rename(arena, path, text, NULL);
    if (!S_ISREG(old.st_mode)) { /* A pipe or a device must stay one. */
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? errno : write_and_close(file, text, false);
    }
    char target[PATH_MAX];
    if (access(path, W_OK) != 0 || !realpath(path, target))
        return errno;
    return write_and_rename(arena, target, text, &old);
}

static void free_matches(void *matches)
{
    globfree(matches);
}

Strings file_glob(Arena *arena, const char *pattern)
{
    glob_t *matches = NEW(arena, glob_t);
    Strings paths = {0};
    if (glob(pattern, GLOB_MARK, NULL, matches) != 0)
        return paths;
    arena_defer(arena, free_matches, matches);
    for (size_t i = 0; i < matches->gl_pathc; i++)
        vec_push(arena, &paths, matches->gl_pathv[i]);
    return paths;
}

/* The real path of the folder that holds `path`, with a closing slash; or NULL. */
static const char *real_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    char real[PATH_MAX];
    if (!realpath(slash ? string_copy(arena, path, slash + 1 - path) : ".", real))
        return NULL;
    return string_format(arena, "%s%s", real, real[1] ? "/" : "");
}

const char *file_seen_from(Arena *arena, const char *path, const char *beside)
{
    const char *to = real_folder(arena, path), *from = real_folder(arena, beside);
    if (!to || !from)
        return path;
    size_t shared = 0;
    for (size_t i = 1; to[i] && to[i] == from[i]; i++)
        if (to[i] == '/')
            shared = i + 1;
    Text seen = {.arena = arena};
    for (const char *at = from + shared; shared && (at = strchr(at, '/')); at++)
        text_add(&seen, "../");
    const char *slash = strrchr(path, '/');
    text_printf(&seen, "%s%s", to + shared, slash ? slash + 1 : path);
    return text_string(&seen);
}
