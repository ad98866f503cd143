#include "signals.h"

#include <signal.h>

/* A signal handler can be given nothing, so these are static. */
static Entail *working;
static volatile sig_atomic_t received;

/* NOLINTBEGIN(bugprone-signal-handler): both calls only set flags. */
static void stop(int number)
{
    received = number;
    if (number == SIGALRM || number == SIGXCPU)
        entail_expire(working);
    else
        entail_cancel(working);
}
/* NOLINTEND(bugprone-signal-handler) */

void signals_defer(Entail *kb)
{
    static const int numbers[] = {SIGTERM, SIGHUP, SIGALRM, SIGXCPU, 0};
    working = kb;
    for (const int *number = numbers; *number; number++) {
        struct sigaction before;
        if (sigaction(*number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(*number, &(struct sigaction){.sa_handler = stop}, NULL);
    }
}

int signals_resume(int status)
{
    if (received) {
        signal(received, SIG_DFL);
        raise(received);
    }
    return status;
}
