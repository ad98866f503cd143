#include "learn/space/diagram.h"

#include <string.h>

/* The options before `end`, from where the last edge ended. */
typedef struct {
    uint32_t end;
    Family child;
} Arc;

/* An end of the paths has no arcs, and its errors in `first`. */
typedef struct {
    uint32_t depth, first, count;
    uint32_t visits[2], results[2]; /* Of the walk in progress, which may come in two ways. */
} Fork;

typedef enum { COMBINE_UNION, COMBINE_DIFFERENCE, COMBINATIONS } Combination;

struct Diagram {
    Arena *arena;
    const Axes *axes;
    const uint32_t *order;
    VEC(Fork) forks;
    VEC(Arc) arcs, pending; /* Pending arcs are those of the forks being made, as a stack. */
    HashTable table;
    Map ends, combined[COMBINATIONS], closures[SIDES], extremes[SIDES];
    uint32_t visit;
    VEC(mpz_ptr) tallies;
    size_t tallies_used;
    size_t tally_bytes; /* No count needs more. */
};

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
    vec_push(arena, &diagram->forks, (Fork){0});
    return diagram;
}

/* ---- Making forks */

static Family path_end(Diagram *diagram, uint32_t errors)
{
    uint64_t *end = map_at(diagram->arena, &diagram->ends, errors);
    if (!*end) {
        vec_push(diagram->arena, &diagram->forks,
                 (Fork){.depth = diagram->axes->scales.count, .first = errors});
        *end = diagram->forks.count - 1;
    }
    return *end;
}

/* `base` is where the pending arcs of this fork begin. */
static void add_arc(Diagram *diagram, size_t base, uint32_t end, Family child)
{
    if (diagram->pending.count > base && vec_last(&diagram->pending).child == child)
        vec_last(&diagram->pending).end = end;
    else
        vec_push(diagram->arena, &diagram->pending, (Arc){end, child});
}

static Family finish_fork(Diagram *diagram, size_t base, uint32_t depth)
{
    const Arc *arcs = diagram->pending.at + base;
    const size_t count = diagram->pending.count - base, size = count * sizeof *arcs;
    diagram->pending.count = base;
    budget_spend(3 + count);
    if (count == 1 && arcs->child == FAMILY_EMPTY)
        return FAMILY_EMPTY;
    /* A child tells the depth, so equal arcs mean equal forks. */
    const uint64_t hash = hash_bytes(arcs, size);
    for (HashProbe probe = hash_probe(hash); hash_next(&diagram->table, &probe);) {
        const Fork *fork = &diagram->forks.at[probe.index];
        if (fork->count == count && memcmp(diagram->arcs.at + fork->first, arcs, size) == 0)
            return probe.index;
    }
    vec_reserve(diagram->arena, &diagram->arcs, diagram->arcs.count + count);
    memcpy(diagram->arcs.at + diagram->arcs.count, arcs, size);
    vec_push(diagram->arena, &diagram->forks,
             (Fork){.depth = depth, .first = diagram->arcs.count, .count = count});
    diagram->arcs.count += count;
    hash_insert(diagram->arena, &diagram->table, hash, diagram->forks.count - 1);
    return diagram->forks.count - 1;
}

/* Leads the cube's options before `end` to `child`. */
static Family fork_of_cube(Diagram *diagram, uint32_t depth, const Cube *cube, uint32_t end,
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
    return finish_fork(diagram, base, depth);
}

/* The higher the lower end, the fewer upper ends are left. */
static Family fork_of_intervals(Diagram *diagram, uint32_t depth, const Cube *cube, Family child)
{
    const size_t base = diagram->pending.count, scale = diagram->order[depth];
    const uint32_t options = diagram->axes->scales.at[scale].options;
    const uint32_t lower = cube->options.at[cube->starts.at[scale]].high,
                   upper = cube->options.at[cube->starts.at[scale + 1]].high;
    for (uint32_t low = MIN(lower, options - 1 - upper); low <= lower; low++)
        add_arc(diagram, base, low + 1,
                fork_of_cube(diagram, depth + 1, cube, options - low, child));
    if (lower + 1 < options)
        add_arc(diagram, base, options, FAMILY_EMPTY);
    return finish_fork(diagram, base, depth);
}

Family diagram_of_cube(Diagram *diagram, const Cube *cube)
{
    Family family = path_end(diagram, 0);
    for (uint32_t depth = diagram->axes->scales.count; depth-- > 0;) {
        if (diagram->axes->scales.at[diagram->order[depth]].kind == SCALE_TREE)
            family = fork_of_cube(diagram, depth, cube, UINT32_MAX, family);
        else
            family = fork_of_intervals(diagram, --depth, cube, family);
    }
    return family;
}

/* ---- Walks */

/* A fork's options in stretches, each with one child and wholly inside or outside a cube. */
typedef struct {
    uint32_t arc, arcs_end, start, end;
    Family child;
    bool inside;
    const Range *range, *ranges_end;
} Stretch;

static Stretch stretches(const Diagram *diagram, Family family, const Cube *cube)
{
    const Fork *fork = &diagram->forks.at[family];
    Stretch stretch = {.arc = fork->first, .arcs_end = fork->first + fork->count};
    budget_spend(1 + fork->count);
    if (cube) {
        const uint32_t *starts = &cube->starts.at[diagram->order[fork->depth]];
        stretch.range = cube->options.at + starts[0];
        stretch.ranges_end = cube->options.at + starts[1];
    }
    return stretch;
}

static inline bool stretch_next(const Diagram *diagram, Stretch *stretch)
{
    if (stretch->arc == stretch->arcs_end)
        return false;
    const Arc arc = diagram->arcs.at[stretch->arc];
    stretch->start = stretch->end;
    stretch->end = arc.end;
    stretch->child = arc.child;
    while (stretch->range != stretch->ranges_end && stretch->range->high < stretch->start)
        stretch->range++;
    stretch->inside = false;
    if (stretch->range != stretch->ranges_end) {
        stretch->inside = stretch->range->low <= stretch->start;
        const uint32_t edge = stretch->inside ? stretch->range->high + 1 : stretch->range->low;
        stretch->end = MIN(arc.end, edge);
    }
    stretch->arc += stretch->end == arc.end;
    return true;
}

static uint32_t remember(Diagram *diagram, Family family, bool way, uint32_t result)
{
    diagram->forks.at[family].visits[way] = diagram->visit;
    return diagram->forks.at[family].results[way] = result;
}

/* `inside` is whether the path so far is. A charge of no errors forgets them instead. */
static Family charge_paths(Diagram *diagram, Family family, const Charge *charge, bool inside)
{
    const Fork *fork = &diagram->forks.at[family];
    if (family == FAMILY_EMPTY || (inside != charge->inside && (!inside || fork->count == 0)))
        return family;
    if (fork->visits[inside] == diagram->visit)
        return fork->results[inside];
    if (fork->count == 0) {
        const size_t errors = fork->first + charge->errors;
        return errors > charge->tolerance ? FAMILY_EMPTY
                                          : path_end(diagram, charge->errors ? errors : 0);
    }
    const size_t base = diagram->pending.count;
    const uint32_t depth = fork->depth;
    bool changed = false;
    for (Stretch at = stretches(diagram, family, inside ? charge->cube : NULL);
         stretch_next(diagram, &at);) {
        const Family child = at.child == FAMILY_EMPTY
                                 ? at.child
                                 : charge_paths(diagram, at.child, charge, at.inside);
        changed |= child != at.child;
        add_arc(diagram, base, at.end, child);
    }
    const Family charged = changed ? finish_fork(diagram, base, depth) : family;
    diagram->pending.count = base;
    return remember(diagram, family, inside, charged);
}

Family diagram_charge(Diagram *diagram, Family family, Charge charge)
{
    diagram->visit++;
    return charge_paths(diagram, family, &charge, true);
}

Family diagram_within(Diagram *diagram, Family family, uint32_t errors)
{
    diagram->visit++;
    return charge_paths(diagram, family, &(Charge){.tolerance = errors}, false);
}

static mpz_srcptr count_paths(Diagram *diagram, Family family, const Cube *cube)
{
    if (diagram->forks.at[family].visits[0] == diagram->visit)
        return diagram->tallies.at[diagram->forks.at[family].results[0]];
    if (diagram->tallies_used == diagram->tallies.count) {
        arena_charge(diagram->arena, diagram->tally_bytes);
        vec_push(diagram->arena, &diagram->tallies, tally_new(diagram->arena));
    }
    mpz_ptr sum = diagram->tallies.at[remember(diagram, family, 0, diagram->tallies_used++)];
    mpz_set_ui(sum, diagram->forks.at[family].count == 0);
    if (diagram->forks.at[family].count == 0)
        return sum;
    for (Stretch at = stretches(diagram, family, cube); stretch_next(diagram, &at);)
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
    const Fork *fork = &diagram->forks.at[family];
    if (fork->count == 0) {
        vec_push(listing->arena, &listing->found,
                 arena_copy(listing->arena, listing->options, fork->depth * sizeof(uint32_t)));
        return;
    }
    for (Stretch at = stretches(diagram, family, NULL); stretch_next(diagram, &at);) {
        for (uint32_t option = at.start;
             at.child != FAMILY_EMPTY && option < at.end && listing->found.count < listing->limit;
             option++) {
            listing->options[diagram->order[fork->depth]] = option;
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

/* ---- Boundaries */

static Family combine(Diagram *diagram, Combination how, Family one, Family other)
{
    if (other == FAMILY_EMPTY)
        return one;
    if (one == FAMILY_EMPTY || one == other)
        return how == COMBINE_UNION ? other : FAMILY_EMPTY;
    const uint64_t key = (uint64_t)one << 32 | other;
    const uint64_t *known = map_find(&diagram->combined[how], key);
    if (known)
        return *known;
    const size_t base = diagram->pending.count;
    const uint32_t depth = diagram->forks.at[one].depth,
                   options = diagram->axes->scales.at[diagram->order[depth]].options;
    for (uint32_t i = diagram->forks.at[one].first, j = diagram->forks.at[other].first, end = 0;
         end < options;) {
        const Arc left = diagram->arcs.at[i], right = diagram->arcs.at[j];
        end = MIN(left.end, right.end);
        add_arc(diagram, base, end, combine(diagram, how, left.child, right.child));
        i += left.end == end;
        j += right.end == end;
    }
    const Family combined = finish_fork(diagram, base, depth);
    budget_spend(5);
    return *map_at(diagram->arena, &diagram->combined[how], key) = combined;
}

/* Options of a fork that are alike in what lies above and below them. */
typedef struct {
    uint32_t end, parent;
    Family child;
    Family passed; /* What members with an option nearer to the side reach or go beyond. */
} Piece;

typedef VEC(Piece) Pieces;

/* In a tree each option is a piece; on a scale of numbers, an arc's first, inner and last ones. */
static Pieces cut_pieces(Diagram *diagram, Family family)
{
    const Axis *axis = scale_axis(diagram->axes, diagram->order[diagram->forks.at[family].depth]);
    Pieces pieces = {0};
    for (Stretch at = stretches(diagram, family, NULL); stretch_next(diagram, &at);) {
        for (uint32_t start = at.start; start < at.end; start = vec_last(&pieces).end) {
            const bool inner = axis->numeric && start > at.start && start + 1 < at.end;
            vec_push(diagram->arena, &pieces,
                     (Piece){inner ? at.end - 1 : start + 1,
                             axis->numeric ? pieces.count - 1 : axis->taxa.at[start].parent,
                             at.child, FAMILY_EMPTY});
        }
    }
    budget_spend(pieces.count);
    return pieces;
}

static Family closure(Diagram *diagram, Family family, Side side);

static Family closure_of_piece(Diagram *diagram, const Piece *piece, Side side)
{
    return combine(diagram, COMBINE_UNION, piece->passed, closure(diagram, piece->child, side));
}

static Family extremes_of_piece(Diagram *diagram, const Piece *piece, Side side)
{
    return combine(diagram, COMBINE_DIFFERENCE, diagram_extremes(diagram, piece->child, side),
                   piece->passed);
}

/* Leads each piece to what `rebuild` makes of it. */
static Family map_pieces(Diagram *diagram, Family family, Side side, Map *memory,
                         Family (*rebuild)(Diagram *, const Piece *, Side))
{
    if (diagram->forks.at[family].count == 0)
        return family;
    const uint64_t *known = map_find(memory, family);
    if (known)
        return *known;
    Pieces pieces = cut_pieces(diagram, family);
    for (size_t i = 1; i < pieces.count; i++) {
        Piece *lower = &pieces.at[side == SIDE_GENERAL ? i : pieces.count - i],
              *upper = &pieces.at[lower->parent], *to = side == SIDE_GENERAL ? lower : upper;
        const Family reached = closure_of_piece(diagram, to == lower ? upper : lower, side);
        to->passed = combine(diagram, COMBINE_UNION, to->passed, reached);
    }
    const size_t base = diagram->pending.count;
    vec_each (piece, &pieces)
        add_arc(diagram, base, piece->end, rebuild(diagram, piece, side));
    const Family mapped = finish_fork(diagram, base, diagram->forks.at[family].depth);
    vec_release(diagram->arena, &pieces);
    return *map_at(diagram->arena, memory, family) = mapped;
}

/* The members, and all that lies further from the side than one of them. */
static Family closure(Diagram *diagram, Family family, Side side)
{
    return map_pieces(diagram, family, side, &diagram->closures[side], closure_of_piece);
}

Family diagram_extremes(Diagram *diagram, Family family, Side side)
{
    return map_pieces(diagram, family, side, &diagram->extremes[side], extremes_of_piece);
}
