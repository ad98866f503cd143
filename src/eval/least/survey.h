/* The graph of a linear recursion, as far as some questions reach it. See sweep.c. */
#ifndef ENTAIL_EVAL_LEAST_SURVEY_H
#define ENTAIL_EVAL_LEAST_SURVEY_H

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
    Pipelines walkers, exiters;
    uint32_t node_count;
    Arcs arcs;
} Survey;

/* False if some rule does not tell from its head's node where it leads. */
bool survey_start(Survey *survey, const Component *component);

/* The number of the node with these values, which is added if it is new. */
uint32_t survey_node(Survey *survey, Layer *layer, const TermId *key);

/* Adds all that the nodes lead to, and finds their exits. */
void survey_explore(Survey *survey);

#endif
