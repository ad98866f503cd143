#include "prover/strategy.h"

const Strategy STRATEGY_PLAIN = {
    .selection = SELECTION_GROUND,
    .shares = {[QUEUE_OLDEST] = 1, [QUEUE_SUPPORTED] = 2, [QUEUE_LIGHTEST] = 2},
    .variable_cost = 7,
    .goal_cost = 6,
    .binds = true,
    .portion = 10,
};

static const Strategy general[] = {
    {.selection = SELECTION_MAXIMAL,
     .ordering = ORDERING_KBO_RARITY,
     .shares = {[QUEUE_OLDEST] = 1, [QUEUE_SUPPORTED] = 3, [QUEUE_RELATED] = 6},
     .variable_cost = 7,
     .goal_cost = 5,
     .binds = true,
     .unfolds = 1,
     .portion = 1},
    {.selection = SELECTION_SPECIFIC,
     .selecting = SELECT_UNLESS_OUTRANKED,
     .precedence = PRECEDENCE_ARITY,
     .shares = {[QUEUE_SHALLOWEST] = 1, [QUEUE_LIGHTEST] = 3},
     .variable_cost = 10,
     .goal_cost = 10,
     .inputs_first = true,
     .binds = true,
     .portion = 1},
};

Schedule schedule_choose(const ClauseSet *clauses)
{
    (void)clauses;
    return (Schedule){general, COUNT(general)};
}
