#include "learn/space/nodes.h"

#include <string.h>

static void clear_tally(void *tally)
{
    mpz_clear(tally);
}

mpz_ptr tally_new(Arena *arena)
{
    mpz_ptr tally = arena_alloc(arena, sizeof(mpz_t));
    mpz_init(tally);
    arena_defer(arena, clear_tally, tally);
    return tally;
}

Diagram *diagram_new(Arena *arena, const Axes *axes, const uint32_t *order)
{
    Diagram *diagram = NEW(arena, Diagram);
    *diagram = (Diagram){.arena = arena, .axes = axes, .order = order};
    size_t bits = 0;
    vec_each (scale, &axes->scales)
        bits += WORD_BITS - __builtin_clzll(scale->options);
    diagram->tally_bytes = bits / 8 + 32;
    vec_push(arena, &diagram->nodes, (Node){0});
    return diagram;
}

/* ---- Making nodes */

static Family path_end(Diagram *diagram, uint32_t errors)
{
    uint64_t *end = map_at(diagram->arena, &diagram->ends, errors);
    if (!*end) {
        vec_push(diagram->arena, &diagram->nodes,
                 (Node){.depth = diagram->axes->scales.count, .first = errors});
        *end = diagram->nodes.count - 1;
    }
    return *end;
}

Family diagram_finish_node(Diagram *diagram, size_t base, uint32_t depth)
{
    assert(base < diagram->pending.count);
    const Arc *arcs = diagram->pending.at + base;
    const size_t count = diagram->pending.count - base, size = count * sizeof *arcs;
    diagram->pending.count = base;
    budget_spend(3 + count);
    if (count == 1 && arcs->child == FAMILY_EMPTY)
        return FAMILY_EMPTY;
    /* A child tells the depth, so equal arcs mean equal nodes. */
    const uint64_t hash = hash_bytes(arcs, size);
    for (HashProbe probe = hash_probe(hash); hash_next(&diagram->table, &probe);) {
        const Node *node = &diagram->nodes.at[probe.index];
        if (node->count == count && memcmp(diagram->arcs.at + node->first, arcs, size) == 0)
            return probe.index;
    }
    vec_reserve(diagram->arena, &diagram->arcs, diagram->arcs.count + count);
    memcpy(diagram->arcs.at + diagram->arcs.count, arcs, size);
    vec_push(diagram->arena, &diagram->nodes,
             (Node){.depth = depth, .first = diagram->arcs.count, .count = count});
    diagram->arcs.count += count;
    hash_insert(diagram->arena, &diagram->table, hash, diagram->nodes.count - 1);
    return diagram->nodes.count - 1;
}

/* Leads the cube's options before `end` to `child`. */
static Family node_of_cube(Diagram *diagram, uint32_t depth, const Cube *cube, uint32_t end,
                           Family child)
{
    const size_t base = diagram->pending.count, scale = diagram->order[depth];
    uint32_t reached = 0;
    for (uint32_t i = cube->starts.at[scale]; i < cube->starts.at[scale + 1]; i++) {
        const Range range = cube->options.at[i];
        if (range.low > reached)
            add_arc(diagram, base, range.low, FAMILY_EMPTY);
        reached = MIN(range.high + 1, end);
        add_arc(diagram, base, reached, child);
    }
    if (reached < diagram->axes->scales.at[scale].options)
        add_arc(diagram, base, diagram->axes->scales.at[scale].options, FAMILY_EMPTY);
    return diagram_finish_node(diagram, base, depth);
}

/* The higher the lower end, the fewer upper ends are left. */
static Family node_of_intervals(Diagram *diagram, uint32_t depth, const Cube *cube, Family child)
{
    const size_t base = diagram->pending.count, scale = diagram->order[depth];
    const uint32_t options = diagram->axes->scales.at[scale].options;
    const uint32_t lower = cube->options.at[cube->starts.at[scale]].high,
                   upper = cube->options.at[cube->starts.at[scale + 1]].high;
    for (uint32_t low = MIN(lower, options - 1 - upper); low <= lower; low++)
        add_arc(diagram, base, low + 1,
                node_of_cube(diagram, depth + 1, cube, options - low, child));
    if (lower + 1 < options)
        add_arc(diagram, base, options, FAMILY_EMPTY);
    return diagram_finish_node(diagram, base, depth);
}

Family diagram_of_cube(Diagram *diagram, const Cube *cube)
{
    Family family = path_end(diagram, 0);
    for (uint32_t depth = diagram->axes->scales.count; depth-- > 0;) {
        if (diagram->axes->scales.at[diagram->order[depth]].kind == SCALE_TREE)
            family = node_of_cube(diagram, depth, cube, UINT32_MAX, family);
        else
            family = node_of_intervals(diagram, --depth, cube, family);
    }
    return family;
}

/* ---- Walks */

static uint32_t remember(Diagram *diagram, Family family, bool way, uint32_t result)
{
    diagram->nodes.at[family].visits[way] = diagram->visit;
    return diagram->nodes.at[family].results[way] = result;
}

/* `inside` is whether the path so far is. A penalty of no errors forgets them instead. */
static Family penalise_paths(Diagram *diagram, Family family, const Penalty *penalty, bool inside)
{
    const Node *node = &diagram->nodes.at[family];
    if (family == FAMILY_EMPTY || (inside != penalty->inside && (!inside || node->count == 0)))
        return family;
    if (node->visits[inside] == diagram->visit)
        return node->results[inside];
    if (node->count == 0) {
        const size_t errors = node->first + penalty->errors;
        return errors > penalty->tolerance ? FAMILY_EMPTY
                                           : path_end(diagram, penalty->errors ? errors : 0);
    }
    const size_t base = diagram->pending.count;
    const uint32_t depth = node->depth;
    bool changed = false;
    for (Segment at = segments(diagram, family, inside ? penalty->cube : NULL);
         segment_next(diagram, &at);) {
        const Family child = at.child == FAMILY_EMPTY
                                 ? at.child
                                 : penalise_paths(diagram, at.child, penalty, at.inside);
        changed |= child != at.child;
        add_arc(diagram, base, at.end, child);
    }
    const Family charged = changed ? diagram_finish_node(diagram, base, depth) : family;
    diagram->pending.count = base;
    return remember(diagram, family, inside, charged);
}

Family diagram_penalise(Diagram *diagram, Family family, Penalty penalty)
{
    diagram->visit++;
    return penalise_paths(diagram, family, &penalty, true);
}

Family diagram_within(Diagram *diagram, Family family, uint32_t errors)
{
    diagram->visit++;
    return penalise_paths(diagram, family, &(Penalty){.tolerance = errors}, false);
}

static mpz_srcptr count_paths(Diagram *diagram, Family family, const Cube *cube)
{
    if (diagram->nodes.at[family].visits[0] == diagram->visit)
        return diagram->tallies.at[diagram->nodes.at[family].results[0]];
    if (diagram->tallies_used == diagram->tallies.count) {
        arena_charge(diagram->arena, diagram->tally_bytes);
        vec_push(diagram->arena, &diagram->tallies, tally_new(diagram->arena));
    }
    mpz_ptr sum = diagram->tallies.at[remember(diagram, family, 0, diagram->tallies_used++)];
    mpz_set_ui(sum, diagram->nodes.at[family].count == 0);
    if (diagram->nodes.at[family].count == 0)
        return sum;
    for (Segment at = segments(diagram, family, cube); segment_next(diagram, &at);)
        if (at.child != FAMILY_EMPTY && (at.inside || !cube))
            mpz_addmul_ui(sum, count_paths(diagram, at.child, cube), at.end - at.start);
    budget_spend(1 + mpz_size(sum) / 8);
    return sum;
}

void diagram_count(Diagram *diagram, Family family, const Cube *cube, mpz_ptr count)
{
    diagram->visit++;
    diagram->tallies_used = 0;
    if (family == FAMILY_EMPTY)
        mpz_set_ui(count, 0);
    else
        mpz_set(count, count_paths(diagram, family, cube));
}

typedef struct {
    Arena *arena;
    uint32_t *options;
    size_t limit;
    Conjunctions found;
} Listing;

static void list_paths(const Diagram *diagram, Family family, Listing *listing)
{
    const Node *node = &diagram->nodes.at[family];
    if (node->count == 0) {
        vec_push(listing->arena, &listing->found,
                 arena_copy(listing->arena, listing->options, node->depth * sizeof(uint32_t)));
        return;
    }
    for (Segment at = segments(diagram, family, NULL); segment_next(diagram, &at);) {
        for (uint32_t option = at.start;
             at.child != FAMILY_EMPTY && option < at.end && listing->found.count < listing->limit;
             option++) {
            listing->options[diagram->order[node->depth]] = option;
            list_paths(diagram, at.child, listing);
        }
    }
}

Conjunctions diagram_list(Arena *arena, const Diagram *diagram, Family family, size_t limit)
{
    Listing listing = {
        arena, NEW_ARRAY(arena, uint32_t, diagram->axes->scales.count + 1), limit, {0}};
    if (family != FAMILY_EMPTY && limit > 0)
        list_paths(diagram, family, &listing);
    return listing.found;
}
