/* Linear recursions that pass some arguments through unchanged, as x in
 * P(x, y) ⇐ P(x, z) ∧ E(z, y).
 *
 * The other arguments form the nodes of a graph that is the same for every x: y leads to z. P(x, y)
 * holds if y reaches a node at which a rule without recursion gives x, an exit. So the part of the
 * graph that the questions reach is built once, its strongly connected components are put in
 * order, and the values of x travel through them as bitsets, a block at a time. Memory follows the
 * graph and the answers that were asked for, however large the relation is. */
#include "eval/least/survey.h"

#include <string.h>

enum { BLOCK_WORDS = 8, BLOCK_BITS = BLOCK_WORDS * WORD_BITS };

typedef struct {
    Word words[BLOCK_WORDS];
} Block;

/* A component of the graph, and the number of a carried value. */
typedef struct {
    uint32_t component, value;
} Spot;

typedef struct {
    Arena *arena;
    Demand *demand;
    bool listing;     /* The carried values are asked for, not given. */
    Relation *values; /* Those that some exit gives, in an order that keeps blocks compact. */
    VEC(Spot) exits;  /* By value. */
    Spot *questions;  /* For each new row of the demand. */
    Graph callers;    /* From each component to those that lead to it. */
    Block *blocks;    /* For each component. */
    Word *reached;    /* The components whose block is not empty. */
} Flood;

static void answer(const Flood *flood, size_t question, uint32_t value)
{
    const Demand *demand = flood->demand;
    const TermId *asked = relation_row(demand->asked, demand->settled + (int32_t)question);
    Relation *answers = demand->extension->answers;
    TermId tuple[KEY_LIMIT];
    const TermId *carried = relation_row(flood->values, (int32_t)value);
    for (uint32_t i = 0; i < answers->arity; i++)
        tuple[i] = demand->columns & columns_one(i) ? *asked++ : *carried++;
    relation_add(answers, tuple);
    budget_spend(3);
}

static inline void block_add(Block *restrict block, const Block *restrict more)
{
    for (size_t i = 0; i < BLOCK_WORDS; i++)
        block->words[i] |= more->words[i];
}

/* Passes the blocks on to the components below `end`. */
static void flood_spread(const Flood *flood, size_t start, size_t end)
{
    for (size_t at = bitset_next(flood->reached, end, start); at < end;
         at = bitset_next(flood->reached, end, at + 1)) {
        const Block block = flood->blocks[at];
        graph_each (caller, &flood->callers, at) {
            block_add(&flood->blocks[*caller], &block);
            bitset_add(flood->reached, *caller);
        }
        budget_spend(1 + flood->callers.starts[at + 1] - flood->callers.starts[at]);
    }
}

static void flood_read(const Flood *flood, size_t question, uint32_t first_value)
{
    const Spot spot = flood->questions[question];
    const Word *words = flood->blocks[spot.component].words;
    budget_spend(1);
    if (!flood->listing) {
        if (bitset_has(words, spot.value - first_value))
            answer(flood, question, spot.value);
    } else if (bitset_has(flood->reached, spot.component)) {
        bitset_each (bit, words, BLOCK_BITS)
            answer(flood, question, first_value + bit);
    }
}

/* `groups` has the questions of each block, or if they are listing, all as its group 0. */
static void flood_run(const Flood *flood, const Graph *groups)
{
    const size_t count = flood->callers.count;
    for (size_t exit = 0; exit < flood->exits.count;) {
        const uint32_t block = flood->exits.at[exit].value / BLOCK_BITS;
        const uint32_t group = flood->listing ? 0 : block;
        size_t start = count, end = 0;
        for (; exit < flood->exits.count && flood->exits.at[exit].value / BLOCK_BITS == block;
             exit++) {
            const Spot spot = flood->exits.at[exit];
            bitset_add(flood->blocks[spot.component].words, spot.value % BLOCK_BITS);
            bitset_add(flood->reached, spot.component);
            start = MIN(start, spot.component);
        }
        graph_each (question, groups, group)
            end = MAX(end, flood->questions[*question].component);
        flood_spread(flood, start, end);
        graph_each (question, groups, group)
            flood_read(flood, *question, block * BLOCK_BITS);
        for (size_t at = bitset_next(flood->reached, count, start); at < count;
             at = bitset_next(flood->reached, count, at + 1))
            flood->blocks[at] = (Block){0};
        memset(flood->reached, 0, bitset_words(count) * sizeof(Word));
        budget_spend(1 + bitset_words(count) / 16);
    }
}

/* Numbers the values that exits give and questions want, by the component of their first exit. */
static void flood_place_exits(Flood *flood, Survey *survey, const uint32_t *component_of)
{
    Arena *arena = flood->arena;
    Demand *demand = flood->demand;
    TermId key[KEY_LIMIT];
    Relation *wanted = relation_new(arena, flood->values->arity);
    for (int32_t row = demand->settled; row < demand->asked->count && !flood->listing; row++) {
        columns_gather(demand->carried, relation_row(demand->asked, row), key);
        relation_add(wanted, key);
        budget_spend(2);
    }
    Arcs by_component = {0}, by_block = {0};
    for (size_t i = 0; i < demand->extension->component->members.count; i++) {
        Layer *layer = &survey->layers[i];
        for (int32_t row = 0; row < layer->exits->count; row++) {
            columns_gather(demand->carried, relation_row(layer->exits, row), key);
            const int32_t value = (flood->listing ? relation_add : relation_find)(wanted, key);
            columns_gather(layer->columns, relation_row(layer->exits, row), key);
            if (value != ROW_NONE)
                vec_push(arena, &by_component,
                         (Arc){component_of[survey_node(survey, layer, key)], (uint32_t)value});
            budget_spend(2);
        }
    }
    const Graph exits = graph_new(arena, flood->callers.count, &by_component);
    VEC(Spot) spots = {0};
    for (uint32_t component = 0; component < exits.count; component++) {
        graph_each (value, &exits, component) {
            const uint32_t number =
                relation_add(flood->values, relation_row(wanted, (int32_t)*value));
            vec_push(arena, &by_block, (Arc){number / BLOCK_BITS, spots.count});
            vec_push(arena, &spots, (Spot){component, number});
            budget_spend(3);
        }
    }
    const Graph sorted = graph_new(arena, flood->values->count / BLOCK_BITS + 1, &by_block);
    for (size_t i = 0; i < spots.count; i++)
        vec_push(arena, &flood->exits, spots.at[sorted.targets[i]]);
}

static Graph flood_group_questions(Flood *flood, size_t count, const uint32_t *component_of)
{
    const Demand *demand = flood->demand;
    Arcs groups = {0};
    for (uint32_t i = 0; i < count; i++) {
        Spot *question = &flood->questions[i];
        question->component = component_of[question->component];
        if (!flood->listing) {
            TermId key[KEY_LIMIT];
            columns_gather(demand->carried, relation_row(demand->asked, demand->settled + i), key);
            const int32_t value = relation_find(flood->values, key);
            budget_spend(2);
            if (value == ROW_NONE)
                continue;
            question->value = (uint32_t)value;
        }
        vec_push(flood->arena, &groups, (Arc){question->value / BLOCK_BITS, i});
    }
    return graph_new(flood->arena, flood->values->count / BLOCK_BITS + 1, &groups);
}

/* Turns the arcs between nodes into the reversed arcs between components. */
static Graph condense(Arena *arena, Arcs *arcs, const uint32_t *component_of, uint32_t count)
{
    size_t kept = 0;
    vec_each (arc, arcs)
        if (component_of[arc->from] != component_of[arc->to])
            arcs->at[kept++] = (Arc){component_of[arc->to], component_of[arc->from]};
    arcs->count = kept;
    return graph_new(arena, count, arcs);
}

void sweep(LeastModel *model, Demand *demand)
{
    Arena *arena = arena_new(model->arena);
    const size_t count = (size_t)(demand->asked->count - demand->settled);
    Flood flood = {.arena = arena,
                   .demand = demand,
                   .listing = !(demand->columns & demand->carried),
                   .values = relation_new(arena, columns_count(demand->carried)),
                   .questions = NEW_ARRAY(arena, Spot, count)};
    Survey survey = {.arena = arena, .model = model, .carried = demand->carried};
    survey_start(&survey, demand->extension->component);
    Layer *layer = &survey.layers[demand->extension->place];
    for (size_t i = 0; i < count; i++) {
        TermId key[KEY_LIMIT];
        columns_gather(flood.listing ? columns_all(demand->asked->arity) : layer->columns,
                       relation_row(demand->asked, demand->settled + (int32_t)i), key);
        flood.questions[i].component = survey_node(&survey, layer, key);
    }
    survey_explore(&survey);

    uint32_t components;
    const Graph graph = graph_new(arena, survey.node_count, &survey.arcs);
    const uint32_t *component_of = graph_components(arena, &graph, &components);
    flood.callers = condense(arena, &survey.arcs, component_of, components);
    flood_place_exits(&flood, &survey, component_of);
    const Graph groups = flood_group_questions(&flood, count, component_of);
    flood.blocks = NEW_ARRAY(arena, Block, components);
    flood.reached = bitset_new(arena, components);
    flood_run(&flood, &groups);
    arena_free(arena);
}
