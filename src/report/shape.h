/* What renderers need to know of a block's shape. */
#ifndef ENTAIL_REPORT_SHAPE_H
#define ENTAIL_REPORT_SHAPE_H

#include "report/report.h"

/* A line of a graph's outline. A node with several parents has its children under its first
 * appearance only. */
typedef struct {
    const Cell *node;
    const char *label; /* Of the edge that leads here, or NULL. */
    uint32_t depth;
    bool last;     /* Among its siblings. */
    bool repeated; /* It appeared before. */
} Branch;

typedef VEC(Branch) Outline;

Outline shape_outline(Arena *arena, const Block *graph);

/* A derivation as a graph: an edge leads from each parent to the line that it gives. */
const Block *shape_derivation_graph(Arena *arena, const Block *derivation);

/* The blocks that are not only for pictures. */
Report shape_without_pictures(Arena *arena, const Report *report);

size_t shape_rows(const Block *table);

/* A last row that is not full has empty cells. */
Cell shape_cell(const Block *table, size_t row, size_t column);
bool shape_has_header(const Block *table);
bool shape_is_numeric(const Block *table, size_t column);

#endif
