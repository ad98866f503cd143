/* The graph of a linear recursion, as far as some questions reach it. See reachability.c. */
#ifndef ENTAIL_EVAL_LEAST_RECURSION_GRAPH_H
#define ENTAIL_EVAL_LEAST_RECURSION_GRAPH_H

#include "eval/least/tabling.h"

/* The nodes of one predicate. */
typedef struct {
    Columns columns;
    Relation *nodes, *exits;
    Indexes numbers; /* Each row's number in the graph. */
} Layer;

/* The arcs that one recursive rule gives: a row is two nodes side by side. */
typedef struct {
    Relation *pairs;
    Layer *from, *to;
    int32_t seen;
} Link;

typedef struct {
    Arena *arena;
    LeastModel *model;
    Columns carried;
    Layer *layers;
    VEC(Link) links;
    Pipelines recursive_rules, exit_rules;
    uint32_t node_count;
    Arcs arcs;
} RecursionGraph;

/* False if some rule does not tell from its head's node where it leads. */
bool recursion_graph_start(RecursionGraph *recursion, const Component *component);

/* The number of the node with these values, which is added if it is new. */
uint32_t recursion_graph_node(RecursionGraph *recursion, Layer *layer, const TermId *key);

/* Adds all that the nodes lead to, and finds their exits. */
void recursion_graph_explore(RecursionGraph *recursion);

#endif
