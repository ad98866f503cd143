/* Work on several threads, under the caller's budget. */
#ifndef ENTAIL_BASE_PARALLEL_H
#define ENTAIL_BASE_PARALLEL_H

#include "base/arena.h"

/* `arena` is the worker's own, and lives as long as the one given to parallel_run. A worker
 * returns true to stop the others, as the winner of a race does. */
typedef bool Worker(Arena *arena, unsigned number, void *context);

/* The number of workers worth starting for `tasks` independent tasks: at least one. */
unsigned parallel_width(const Arena *arena, size_t tasks);

/* Runs workers 0 to count - 1 and waits for them; worker 0 runs on the calling thread. Each may
 * take the steps that the caller has left. Returns LIMIT_NONE if all finished or one stopped the
 * others, else a limit that one of them reached. */
Limit parallel_run(Arena *arena, unsigned count, Worker *worker, void *context);

#endif
