#include "report/shape.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Block *graph;
    Indexes *edges_from;
    bool *seen;
    Outline outline;
} Walk;

static void walk_from(Walk *walk, uint32_t root)
{
    const Block *graph = walk->graph;
    Outline pending = {0};
    vec_push(walk->arena, &pending, (Branch){.node = &graph->cells.at[root], .last = true});
    while (pending.count) {
        Branch branch = vec_pop(&pending);
        const size_t node = branch.node - graph->cells.at;
        const Indexes *edges = &walk->edges_from[node];
        branch.repeated = walk->seen[node];
        walk->seen[node] = true;
        vec_push(walk->arena, &walk->outline, branch);
        for (size_t i = branch.repeated ? 0 : edges->count; i-- > 0;) {
            const Edge *edge = &graph->edges.at[edges->at[i]];
            vec_push(walk->arena, &pending,
                     (Branch){&graph->cells.at[edge->to], edge->label, branch.depth + 1,
                              i + 1 == edges->count, false});
        }
    }
    vec_release(walk->arena, &pending);
}

Outline shape_outline(Arena *arena, const Block *graph)
{
    const size_t count = graph->cells.count;
    Walk walk = {
        arena, graph, NEW_ARRAY(arena, Indexes, count), NEW_ARRAY(arena, bool, count), {0}};
    bool *has_parent = NEW_ARRAY(arena, bool, count);
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        assert(graph->edges.at[i].from < count && graph->edges.at[i].to < count);
        vec_push(arena, &walk.edges_from[graph->edges.at[i].from], i);
        has_parent[graph->edges.at[i].to] = true;
    }
    for (uint32_t node = 0; node < count; node++)
        if (!has_parent[node])
            walk_from(&walk, node);
    for (uint32_t node = 0; node < count; node++) /* Cycles have no root. */
        if (!walk.seen[node])
            walk_from(&walk, node);
    return walk.outline;
}

const Block *shape_derivation_graph(Arena *arena, const Block *derivation)
{
    Block *graph = NEW(arena, Block);
    *graph = (Block){.kind = BLOCK_GRAPH, .text = derivation->text};
    const size_t count = derivation->lines.count;
    for (uint32_t i = 0; i < count; i++) {
        const Line *line = &derivation->lines.at[i];
        vec_push(arena, &graph->cells,
                 (Cell){string_format(arena, "%u. %s", i + 1, line->statement),
                        i + 1 == count ? TONE_GOOD : TONE_PLAIN});
        vec_each (parent, &line->parents)
            vec_push(arena, &graph->edges, (Edge){*parent - 1, i, NULL});
    }
    return graph;
}

Report shape_without_pictures(Arena *arena, const Report *report)
{
    Report plain = {.arena = arena};
    size_t hidden_depth = 0;
    vec_each (at, &report->blocks) {
        Block *block = *at;
        if (!hidden_depth && !block->pictures_only)
            vec_push(arena, &plain.blocks, block);
        else if (block->kind == BLOCK_SECTION)
            hidden_depth++;
        else if (block->kind == BLOCK_END && hidden_depth)
            hidden_depth--;
    }
    return plain;
}

size_t shape_rows(const Block *table)
{
    const size_t columns = table->columns.count;
    return columns ? (table->cells.count + columns - 1) / columns : 0;
}

Cell shape_cell(const Block *table, size_t row, size_t column)
{
    const size_t index = row * table->columns.count + column;
    if (index < table->cells.count && table->cells.at[index].text)
        return table->cells.at[index];
    return (Cell){"", TONE_PLAIN};
}

bool shape_has_header(const Block *table)
{
    vec_each (column, &table->columns)
        if (**column)
            return true;
    return false;
}

bool shape_is_numeric(const Block *table, size_t column)
{
    bool digits = false;
    for (size_t row = 0; row < shape_rows(table); row++) {
        const char *text = shape_cell(table, row, column).text;
        if (text[strspn(text, "0123456789.,%-")])
            return false;
        digits |= strpbrk(text, "0123456789") != NULL;
    }
    return digits;
}
