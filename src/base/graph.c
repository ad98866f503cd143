#include "base/graph.h"

Graph graph_new(Arena *arena, size_t count, const Arcs *arcs)
{
    if (count >= INT32_MAX || arcs->count >= UINT32_MAX)
        budget_stop(LIMIT_MEMORY);
    const Graph graph = {(uint32_t)count, NEW_ARRAY(arena, uint32_t, count + 2),
                         NEW_ARRAY(arena, uint32_t, arcs->count)};
    vec_each (arc, arcs) {
        assert(arc->from < count);
        graph.starts[arc->from + 2]++;
        budget_spend(1);
    }
    for (size_t node = 2; node < count + 2; node++)
        graph.starts[node] += graph.starts[node - 1];
    vec_each (arc, arcs) {
        graph.targets[graph.starts[arc->from + 1]++] = arc->to;
        budget_spend(1);
    }
    return graph;
}

typedef struct {
    uint32_t node, next_arc, lowest;
} Visit;

/* Tarjan's algorithm, on stacks of its own because paths may be very long. */
typedef struct {
    Arena *arena;
    const Graph *graph;
    uint32_t *component, components;
    uint32_t *place; /* 0 before a node's visit, its height in `open` during it, then FINISHED. */
    Indexes open;
    VEC(Visit) path;
} Search;

enum { FINISHED = INT32_MAX };

static void enter(Search *search, uint32_t node)
{
    vec_push(search->arena, &search->open, node);
    search->place[node] = search->open.count;
    vec_push(search->arena, &search->path,
             (Visit){node, search->graph->starts[node], search->place[node]});
}

static void leave(Search *search)
{
    const Visit visit = vec_pop(&search->path);
    const uint32_t place = search->place[visit.node];
    if (visit.lowest < place) {
        vec_last(&search->path).lowest = MIN(vec_last(&search->path).lowest, visit.lowest);
        return;
    }
    while (search->open.count >= place) {
        const uint32_t member = vec_pop(&search->open);
        search->component[member] = search->components;
        search->place[member] = FINISHED;
    }
    search->components++;
}

uint32_t *graph_components(Arena *arena, const Graph *graph, uint32_t *component_count)
{
    Search search = {.arena = arena_new(arena), .graph = graph};
    search.component = NEW_ARRAY(arena, uint32_t, graph->count);
    search.place = NEW_ARRAY(search.arena, uint32_t, graph->count);
    for (uint32_t root = 0; root < graph->count; root++) {
        if (!search.place[root])
            enter(&search, root);
        while (search.path.count > 0) {
            Visit *visit = &vec_last(&search.path);
            budget_spend(1);
            if (visit->next_arc == graph->starts[visit->node + 1]) {
                leave(&search);
                continue;
            }
            const uint32_t target = graph->targets[visit->next_arc++];
            if (search.place[target])
                visit->lowest = MIN(visit->lowest, search.place[target]);
            else
                enter(&search, target);
        }
    }
    arena_free(search.arena);
    *component_count = search.components;
    return search.component;
}
