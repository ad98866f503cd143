#include "console.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, WIDEST_TEXT = 120, TICKS_A_SECOND = 4 };

/* A signal handler can be given nothing, so this is static. */
static struct {
    Entail *kb;
    volatile sig_atomic_t interrupted;
    pthread_t ticker;
    pthread_mutex_t lock; /* Guards the rest. */
    pthread_cond_t ended;
    bool ticking;
    char progress[256];
} console = {.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

unsigned console_width(int descriptor)
{
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : USUAL_WIDTH;
}

static bool obeys_escapes(int descriptor)
{
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static EntailStyle style_for(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR");
    const unsigned width = console_width(descriptor);
    return (EntailStyle){.width = width < WIDEST_TEXT ? width : WIDEST_TEXT,
                         .colour =
                             width && obeys_escapes(descriptor) && !(no_colour && *no_colour)};
}

static void note_progress(void *context, const char *line)
{
    (void)context;
    pthread_mutex_lock(&console.lock);
    snprintf(console.progress, sizeof console.progress, "%s", line);
    for (char *at = console.progress; *at; at++)
        if ((unsigned char)*at < ' ' || (*at == '\xc2' && (unsigned char)at[1] < 0xa0))
            *at = '?';
    pthread_mutex_unlock(&console.lock);
}

/* From the first second on, keeps one line up to date; the terminal cuts it to its width. */
static void *tick(void *unused)
{
    const long nanoseconds = 1000000000;
    unsigned ticks = 0;
    struct timespec next;
    pthread_mutex_lock(&console.lock);
    while (console.ticking) {
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_nsec += nanoseconds / TICKS_A_SECOND;
        next.tv_sec += next.tv_nsec / nanoseconds;
        next.tv_nsec %= nanoseconds;
        if (pthread_cond_timedwait(&console.ended, &console.lock, &next) == ETIMEDOUT &&
            ++ticks >= TICKS_A_SECOND)
            fprintf(stderr, "\r\033[?7l%u s  %s\033[K\033[?7h", ticks / TICKS_A_SECOND,
                    *console.progress ? console.progress : "working; Ctrl-C stops");
    }
    pthread_mutex_unlock(&console.lock);
    if (ticks >= TICKS_A_SECOND)
        fputs("\r\033[K", stderr);
    return unused;
}

static void cancel(int number)
{
    (void)number;
    console.interrupted = true;
    entail_cancel(console.kb); // NOLINT(bugprone-signal-handler): it only sets a flag.
}

void console_open(Entail *kb)
{
    console.kb = kb;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (obeys_escapes(STDERR_FILENO))
        entail_watch(kb, note_progress, NULL);
}

void console_begin(bool stubborn)
{
    console.interrupted = false;
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = cancel, .sa_flags = stubborn ? 0 : SA_RESETHAND},
              NULL);
    if (!obeys_escapes(STDERR_FILENO) || tcgetpgrp(STDERR_FILENO) != getpgrp())
        return;
    *console.progress = '\0';
    console.ticking = true;
    sigset_t all, before; /* The ticker takes no signal, so that a command can make them wait. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (pthread_create(&console.ticker, NULL, tick, NULL) != 0)
        console.ticking = false;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool console_end(void)
{
    if (console.ticking) {
        pthread_mutex_lock(&console.lock);
        console.ticking = false;
        pthread_cond_signal(&console.ended);
        pthread_mutex_unlock(&console.lock);
        pthread_join(console.ticker, NULL);
    }
    return console.interrupted;
}

static bool write_all(const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        const ssize_t written = write(STDOUT_FILENO, text, left);
        if (written < 0 && errno != EINTR)
            return false;
        text += written > 0 ? written : 0;
        left -= written > 0 ? written : 0;
    }
    return true;
}

int console_show(EntailResult *result, bool in_full)
{
    const EntailStyle error_style = style_for(STDERR_FILENO), style = style_for(STDOUT_FILENO);
    const char *messages = entail_messages(result, &error_style);
    const char *output = in_full ? entail_render(result, ENTAIL_AS_ASKED, &style) : "";
    if (!messages || !output) {
        fputs("error: the system has no more memory\n", stderr);
        return ENTAIL_UNKNOWN;
    }
    fputs(messages, stderr);
    if (write_all(output))
        return (int)entail_status(result);
    if (errno == EPIPE) /* The reader has seen all that it wants. */
        exit((int)entail_status(result));
    fprintf(stderr, "error: cannot write the result: %s\n", strerror(errno));
    exit(ENTAIL_BAD_INPUT);
}
