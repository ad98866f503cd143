/* Linear recursions that pass some arguments through unchanged, as x in
 * P(x, y) ⇐ P(x, z) ∧ E(z, y).
 *
 * The other arguments form the nodes of a graph that is the same for every x: y leads to z. P(x, y)
 * holds if y reaches a node at which a rule without recursion gives x, an exit. So the part of the
 * graph that the questions reach is built once, its strongly connected components are put in
 * order, and the values of x travel through them as bitsets, a block at a time. Memory follows the
 * graph and the answers that were asked for, however large the relation is. */
#include "eval/least/recursion_graph.h"

#include <string.h>

enum { BLOCK_WORDS = 8, BLOCK_BITS = BLOCK_WORDS * WORD_BITS };

typedef struct {
    Word words[BLOCK_WORDS];
} Block;

/* A component of the graph, and the number of a carried value. */
typedef struct {
    uint32_t component, value;
} Location;

typedef struct {
    Arena *arena;
    Demand *demand;
    bool listing;        /* The carried values are asked for, not given. */
    Relation *values;    /* Those that some exit gives, in an order that keeps blocks compact. */
    VEC(Location) exits; /* By value. */
    Location *questions; /* For each new row of the demand. */
    Graph callers;       /* From each component to those that lead to it. */
    Block *blocks;       /* For each component. */
    Word *reached;       /* The components whose block is not empty. */
} Propagation;

static void answer(const Propagation *propagation, size_t question, uint32_t value)
{
    const Demand *demand = propagation->demand;
    const TermId *asked = relation_row(demand->asked, demand->settled + (int32_t)question);
    Relation *answers = demand->extension->answers;
    TermId tuple[KEY_LIMIT];
    const TermId *carried = relation_row(propagation->values, (int32_t)value);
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
static void propagation_spread(const Propagation *propagation, size_t start, size_t end)
{
    for (size_t at = bitset_next(propagation->reached, end, start); at < end;
         at = bitset_next(propagation->reached, end, at + 1)) {
        const Block block = propagation->blocks[at];
        graph_each (caller, &propagation->callers, at) {
            block_add(&propagation->blocks[*caller], &block);
            bitset_add(propagation->reached, *caller);
        }
        budget_spend(1 + propagation->callers.starts[at + 1] - propagation->callers.starts[at]);
    }
}

static void propagation_read(const Propagation *propagation, size_t question, uint32_t first_value)
{
    const Location location = propagation->questions[question];
    const Word *words = propagation->blocks[location.component].words;
    budget_spend(1);
    if (!propagation->listing) {
        if (bitset_has(words, location.value - first_value))
            answer(propagation, question, location.value);
    } else if (bitset_has(propagation->reached, location.component)) {
        bitset_each (bit, words, BLOCK_BITS)
            answer(propagation, question, first_value + bit);
    }
}

/* `groups` has the questions of each block, or if they are listing, all as its group 0. */
static void propagation_run(const Propagation *propagation, const Graph *groups)
{
    const size_t count = propagation->callers.count;
    for (size_t exit = 0; exit < propagation->exits.count;) {
        const uint32_t block = propagation->exits.at[exit].value / BLOCK_BITS;
        const uint32_t group = propagation->listing ? 0 : block;
        size_t start = count, end = 0;
        for (; exit < propagation->exits.count &&
               propagation->exits.at[exit].value / BLOCK_BITS == block;
             exit++) {
            const Location location = propagation->exits.at[exit];
            bitset_add(propagation->blocks[location.component].words, location.value % BLOCK_BITS);
            bitset_add(propagation->reached, location.component);
            start = MIN(start, location.component);
        }
        graph_each (question, groups, group)
            end = MAX(end, propagation->questions[*question].component);
        propagation_spread(propagation, start, end);
        graph_each (question, groups, group)
            propagation_read(propagation, *question, block * BLOCK_BITS);
        for (size_t at = bitset_next(propagation->reached, count, start); at < count;
             at = bitset_next(propagation->reached, count, at + 1))
            propagation->blocks[at] = (Block){0};
        memset(propagation->reached, 0, bitset_words(count) * sizeof(Word));
        budget_spend(1 + bitset_words(count) / 16);
    }
}

/* Numbers the values that exits give and questions want, by the component of their first exit. */
static void propagation_place_exits(Propagation *propagation, RecursionGraph *recursion,
                                    const uint32_t *component_of)
{
    Arena *arena = propagation->arena;
    Demand *demand = propagation->demand;
    TermId key[KEY_LIMIT];
    Relation *wanted = relation_new(arena, propagation->values->arity);
    for (int32_t row = demand->settled; row < demand->asked->count && !propagation->listing;
         row++) {
        columns_gather(demand->carried, relation_row(demand->asked, row), key);
        relation_add(wanted, key);
        budget_spend(2);
    }
    Arcs by_component = {0}, by_block = {0};
    for (size_t i = 0; i < demand->extension->component->members.count; i++) {
        Layer *layer = &recursion->layers[i];
        for (int32_t row = 0; row < layer->exits->count; row++) {
            columns_gather(demand->carried, relation_row(layer->exits, row), key);
            const int32_t value =
                (propagation->listing ? relation_add : relation_find)(wanted, key);
            columns_gather(layer->columns, relation_row(layer->exits, row), key);
            if (value != ROW_NONE)
                vec_push(arena, &by_component,
                         (Arc){component_of[recursion_graph_node(recursion, layer, key)],
                               (uint32_t)value});
            budget_spend(2);
        }
    }
    const Graph exits = graph_new(arena, propagation->callers.count, &by_component);
    VEC(Location) locations = {0};
    for (uint32_t component = 0; component < exits.count; component++) {
        graph_each (value, &exits, component) {
            const uint32_t number =
                relation_add(propagation->values, relation_row(wanted, (int32_t)*value));
            vec_push(arena, &by_block, (Arc){number / BLOCK_BITS, locations.count});
            vec_push(arena, &locations, (Location){component, number});
            budget_spend(3);
        }
    }
    const Graph sorted = graph_new(arena, propagation->values->count / BLOCK_BITS + 1, &by_block);
    for (size_t i = 0; i < locations.count; i++)
        vec_push(arena, &propagation->exits, locations.at[sorted.targets[i]]);
}

static Graph propagation_group_questions(Propagation *propagation, size_t count,
                                         const uint32_t *component_of)
{
    const Demand *demand = propagation->demand;
    Arcs groups = {0};
    for (uint32_t i = 0; i < count; i++) {
        Location *question = &propagation->questions[i];
        question->component = component_of[question->component];
        if (!propagation->listing) {
            TermId key[KEY_LIMIT];
            columns_gather(demand->carried, relation_row(demand->asked, demand->settled + i), key);
            const int32_t value = relation_find(propagation->values, key);
            budget_spend(2);
            if (value == ROW_NONE)
                continue;
            question->value = (uint32_t)value;
        }
        vec_push(propagation->arena, &groups, (Arc){question->value / BLOCK_BITS, i});
    }
    return graph_new(propagation->arena, propagation->values->count / BLOCK_BITS + 1, &groups);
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

void reachability_answer(LeastModel *model, Demand *demand)
{
    assert(demand->carried && demand->settled <= demand->asked->count);
    Arena *arena = arena_new(model->arena);
    const size_t count = (size_t)(demand->asked->count - demand->settled);
    Propagation propagation = {.arena = arena,
                               .demand = demand,
                               .listing = !(demand->columns & demand->carried),
                               .values = relation_new(arena, columns_count(demand->carried)),
                               .questions = NEW_ARRAY(arena, Location, count)};
    RecursionGraph recursion = {.arena = arena, .model = model, .carried = demand->carried};
    recursion_graph_start(&recursion, demand->extension->component);
    Layer *layer = &recursion.layers[demand->extension->place];
    for (size_t i = 0; i < count; i++) {
        TermId key[KEY_LIMIT];
        columns_gather(propagation.listing ? columns_all(demand->asked->arity) : layer->columns,
                       relation_row(demand->asked, demand->settled + (int32_t)i), key);
        propagation.questions[i].component = recursion_graph_node(&recursion, layer, key);
    }
    recursion_graph_explore(&recursion);

    uint32_t components;
    const Graph graph = graph_new(arena, recursion.node_count, &recursion.arcs);
    const uint32_t *component_of = graph_components(arena, &graph, &components);
    propagation.callers = condense(arena, &recursion.arcs, component_of, components);
    propagation_place_exits(&propagation, &recursion, component_of);
    const Graph groups = propagation_group_questions(&propagation, count, component_of);
    propagation.blocks = NEW_ARRAY(arena, Block, components);
    propagation.reached = bitset_new(arena, components);
    propagation_run(&propagation, &groups);
    arena_free(arena);
}
