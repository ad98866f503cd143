#include "decide/schedule.h"

#include "base/parallel.h"

typedef struct {
    Turns turns;
    bool *finished;
    atomic_size_t next, left;
    uint64_t steps;
    unsigned workers;
} Round;

static bool take_turns(Arena *arena, unsigned number, void *context)
{
    (void)number;
    Round *round = context;
    const Turns *turns = &round->turns;
    for (size_t task; round->left > 0 && (task = round->next++) < turns->tasks;) {
        if (round->finished[task])
            continue;
        const bool alone = round->left <= round->workers && !turns->bounded;
        const TurnResult result =
            turns->take(arena, task, alone ? STEPS_UNLIMITED : round->steps, turns->context);
        round->finished[task] = alone || result != TURN_UNFINISHED;
        round->left -= result == TURN_SETTLES_ALL ? round->left : round->finished[task];
    }
    return false;
}

void schedule_turns(Arena *arena, Turns turns)
{
    Round round = {turns, NEW_ARRAY(arena, bool, turns.tasks), .left = turns.tasks,
                   .steps = turns.first};
    do {
        round.next = 0;
        round.workers = turns.parallel ? parallel_width(arena, round.left) : 1;
        const Limit limit = round.workers > 1
                                ? parallel_run(arena, round.workers, take_turns, &round)
                                : (take_turns(arena, 0, &round), LIMIT_NONE);
        if (limit != LIMIT_NONE)
            budget_stop(limit);
        round.steps = next_turn(round.steps);
    } while (round.left > 0 && budget_steps_left() > 0);
}
