#include "base/file.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_all(int file, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        const ssize_t written = write(file, text, left);
        if (written < 0)
            return errno;
        text += written;
        left -= written;
    }
    return 0;
}

static int close_after(int file, int error)
{
    return close(file) != 0 && !error ? errno : error;
}

/* `old` is the file that is to be replaced, or NULL. */
static int fill(int file, const char *text, const struct stat *old)
{
    if (old)
        fchmod(file, old->st_mode & 0777);
    const int error = write_all(file, text);
    return !error && fsync(file) != 0 ? errno : error;
}

/* Each makes a new file at `path`, or returns the errno and leaves none. This one gives it its name
 * only once it is whole, so that not even SIGKILL leaves a part; some file systems cannot. */
static int create_unnamed(const char *folder, const char *path, const char *text,
                          const struct stat *old)
{
    const int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0)
        return errno;
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", file);
    int error = fill(file, text, old);
    if (!error && linkat(AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
        error = errno;
    close(file);
    return error;
}

static int create_named(const char *path, const char *text, const struct stat *old)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0)
        return errno;
    const int error = close_after(file, fill(file, text, old));
    if (error)
        unlink(path);
    return error;
}

/* Signals wait while the temporary file exists. mkstemp would not let the umask decide the mode. */
static int write_and_rename(Arena *arena, const char *path, const char *text,
                            const struct stat *old)
{
    const char *slash = strrchr(path, '/');
    const char *folder = slash ? string_copy(arena, path, slash + 1 - path) : "./";
    const size_t room = strlen(folder) + 48;
    char *temporary = arena_alloc(arena, room);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        snprintf(temporary, room, "%s.entail-%d-%u.tmp", folder, (int)getpid(), attempt);
        if ((error = create_unnamed(folder, temporary, text, old)))
            error = create_named(temporary, text, old);
    }
    if (!error && rename(temporary, path) != 0) {
        error = errno;
        unlink(temporary);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

int file_replace(Arena *arena, const char *path, const char *text)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return write_and_rename(arena, path, text, NULL);
    if (!S_ISREG(old.st_mode)) { /* A pipe or a device must stay one. */
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? errno : close_after(file, write_all(file, text));
    }
    char target[PATH_MAX];
    if (access(path, W_OK) != 0 || !realpath(path, target))
        return errno;
    return write_and_rename(arena, target, text, &old);
}

uint64_t file_place(const char *path)
{
    char real[PATH_MAX];
    const char *place = realpath(path, real) ? real : path;
    return hash_bytes(place, strlen(place));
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
