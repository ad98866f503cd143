/* Directed graphs on the nodes 0 to count - 1. */
#ifndef ENTAIL_BASE_GRAPH_H
#define ENTAIL_BASE_GRAPH_H

#include "base/vec.h"

typedef struct {
    uint32_t from, to;
} Arc;

typedef VEC(Arc) Arcs;

typedef struct {
    uint32_t count;
    uint32_t *starts; /* Node n leads to targets[starts[n]] up to targets[starts[n + 1] - 1]. */
    uint32_t *targets;
} Graph;

/* Each node's targets keep the order of the arcs. They need not be nodes themselves, so this
 * also sorts items into numbered groups. */
Graph graph_new(Arena *arena, size_t count, const Arcs *arcs);

/* The strongly connected component of each node. No arc leads to a higher component. */
uint32_t *graph_components(Arena *arena, const Graph *graph, uint32_t *component_count);

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declared name.
#define graph_each(target, graph, node)                                                            \
    for (const uint32_t *target = (graph)->targets + (graph)->starts[node],                        \
                        *target##_end = (graph)->targets + (graph)->starts[(node) + 1];            \
         target < target##_end; target++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
