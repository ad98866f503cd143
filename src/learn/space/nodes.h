/* The inside of a diagram: its nodes, and how they are made and walked. */
#ifndef ENTAIL_LEARN_SPACE_NODES_H
#define ENTAIL_LEARN_SPACE_NODES_H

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
} Node;

typedef enum { COMBINE_UNION, COMBINE_DIFFERENCE, COMBINATIONS } Combination;

struct Diagram {
    Arena *arena;
    const Axes *axes;
    const uint32_t *order;
    VEC(Node) nodes;
    VEC(Arc) arcs, pending; /* Pending arcs are those of the nodes being made, as a stack. */
    HashTable table;
    Map ends, combined[COMBINATIONS], closures[SIDES], extremes[SIDES];
    uint32_t visit;
    VEC(mpz_ptr) tallies;
    size_t tallies_used;
    size_t tally_bytes; /* No count needs more. */
};

/* `base` is where the pending arcs of this node begin. */
static inline void add_arc(Diagram *diagram, size_t base, uint32_t end, Family child)
{
    if (diagram->pending.count > base && vec_last(&diagram->pending).child == child)
        vec_last(&diagram->pending).end = end;
    else
        vec_push(diagram->arena, &diagram->pending, (Arc){end, child});
}

/* The one node that has those arcs, which are then no longer pending. */
Family diagram_finish_node(Diagram *diagram, size_t base, uint32_t depth);

/* A node's options in segments, each with one child and wholly inside or outside a cube. */
typedef struct {
    uint32_t arc, arcs_end, start, end;
    Family child;
    bool inside;
    const Range *range, *ranges_end;
} Segment;

static inline Segment segments(const Diagram *diagram, Family family, const Cube *cube)
{
    const Node *node = &diagram->nodes.at[family];
    Segment segment = {.arc = node->first, .arcs_end = node->first + node->count};
    budget_spend(1 + node->count);
    if (cube) {
        const uint32_t *starts = &cube->starts.at[diagram->order[node->depth]];
        segment.range = cube->options.at + starts[0];
        segment.ranges_end = cube->options.at + starts[1];
    }
    return segment;
}

static inline bool segment_next(const Diagram *diagram, Segment *segment)
{
    if (segment->arc == segment->arcs_end)
        return false;
    const Arc arc = diagram->arcs.at[segment->arc];
    segment->start = segment->end;
    segment->end = arc.end;
    segment->child = arc.child;
    while (segment->range != segment->ranges_end && segment->range->high < segment->start)
        segment->range++;
    segment->inside = false;
    if (segment->range != segment->ranges_end) {
        segment->inside = segment->range->low <= segment->start;
        const uint32_t edge = segment->inside ? segment->range->high + 1 : segment->range->low;
        segment->end = MIN(arc.end, edge);
    }
    segment->arc += segment->end == arc.end;
    return true;
}

#endif
