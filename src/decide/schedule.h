/* Tasks that take turns, since any of them may never end while the others are easy. */
#ifndef ENTAIL_DECIDE_SCHEDULE_H
#define ENTAIL_DECIDE_SCHEDULE_H

#include "base/arena.h"

#define FIRST_TURN (20 * STEPS_PER_MS)

static inline uint64_t next_turn(uint64_t steps)
{
    enum { GROWTH = 6 };
    return steps > STEPS_UNLIMITED / GROWTH / 2 ? STEPS_UNLIMITED : steps * GROWTH;
}

typedef enum { TURN_UNFINISHED, TURN_FINISHED, TURN_SETTLES_ALL } TurnResult;

/* Works on one task for about `steps`. `arena` is the worker's own, and outlives the schedule. */
typedef TurnResult TurnTaker(Arena *arena, size_t task, uint64_t steps, void *context);

typedef struct {
    size_t tasks;
    uint64_t first; /* The steps of a turn in the first round. */
    TurnTaker *take;
    void *context;
    bool parallel;
    bool bounded; /* The tasks have turns of their own within each, which must end. */
} Turns;

/* Gives rounds of ever longer turns. Unless they are bounded, a task that has a worker to itself
 * gets all the steps there are. Ends once all are finished, or the caller's steps are used up. */
void schedule_turns(Arena *arena, Turns turns);

#endif
