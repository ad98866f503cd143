/* The inside of a diagram: its forks, and how they are made and walked. */
#ifndef ENTAIL_LEARN_SPACE_FORKS_H
#define ENTAIL_LEARN_SPACE_FORKS_H

#include "learn/space/diagram.h"

/* The options before `end`, from where the last edge ended. */
typedef struct {
    uint32_t end;
    Family child;
} Arc;

/* An end of the paths has no arcs, and its errors in `first`. */
typedef struct {
    uint32_t depth, first, count;
    uint32_t visits[2], results[2]; /* Of the walk in progress, which may come in two ways. */
} Fork;

typedef enum { COMBINE_UNION, COMBINE_DIFFERENCE, COMBINATIONS } Combination;

struct Diagram {
    Arena *arena;
    const Axes *axes;
    const uint32_t *order;
    VEC(Fork) forks;
    VEC(Arc) arcs, pending; /* Pending arcs are those of the forks being made, as a stack. */
    HashTable table;
    Map ends, combined[COMBINATIONS], closures[SIDES], extremes[SIDES];
    uint32_t visit;
    VEC(mpz_ptr) tallies;
    size_t tallies_used;
    size_t tally_bytes; /* No count needs more. */
};

/* `base` is where the pending arcs of this fork begin. */
static inline void add_arc(Diagram *diagram, size_t base, uint32_t end, Family child)
{
    if (diagram->pending.count > base && vec_last(&diagram->pending).child == child)
        vec_last(&diagram->pending).end = end;
    else
        vec_push(diagram->arena, &diagram->pending, (Arc){end, child});
}

/* The one fork that has those arcs, which are then no longer pending. */
Family diagram_finish_fork(Diagram *diagram, size_t base, uint32_t depth);

/* A fork's options in stretches, each with one child and wholly inside or outside a cube. */
typedef struct {
    uint32_t arc, arcs_end, start, end;
    Family child;
    bool inside;
    const Range *range, *ranges_end;
} Stretch;

static inline Stretch stretches(const Diagram *diagram, Family family, const Cube *cube)
{
    const Fork *fork = &diagram->forks.at[family];
    Stretch stretch = {.arc = fork->first, .arcs_end = fork->first + fork->count};
    budget_spend(1 + fork->count);
    if (cube) {
        const uint32_t *starts = &cube->starts.at[diagram->order[fork->depth]];
        stretch.range = cube->options.at + starts[0];
        stretch.ranges_end = cube->options.at + starts[1];
    }
    return stretch;
}

static inline bool stretch_next(const Diagram *diagram, Stretch *stretch)
{
    if (stretch->arc == stretch->arcs_end)
        return false;
    const Arc arc = diagram->arcs.at[stretch->arc];
    stretch->start = stretch->end;
    stretch->end = arc.end;
    stretch->child = arc.child;
    while (stretch->range != stretch->ranges_end && stretch->range->high < stretch->start)
        stretch->range++;
    stretch->inside = false;
    if (stretch->range != stretch->ranges_end) {
        stretch->inside = stretch->range->low <= stretch->start;
        const uint32_t edge = stretch->inside ? stretch->range->high + 1 : stretch->range->low;
        stretch->end = MIN(arc.end, edge);
    }
    stretch->arc += stretch->end == arc.end;
    return true;
}

#endif
