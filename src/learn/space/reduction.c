#include "learn/space/reduction.h"

#include <stdlib.h>
#include <string.h>

/* So many of the nearest misses decide the order of the scales. */
enum { ORDERING_DISTINCT_ROWS = 5000 };

/* A scale with an admitted option besides `?`. It sees of a cell only its grade: the strictest
 * admitted option that covers it. */
typedef struct {
    uint32_t scale;
    const Column *column;
    uint32_t full;    /* The grade that all admitted options cover, or UNKNOWN_GRADE if none is. */
    uint32_t *grades; /* In a tree, by code. */
} Projection;

#define UNKNOWN_GRADE UINT32_MAX

typedef struct {
    Arena *arena, *scratch;
    const Axes *axes;
    const SpaceRules *rules;
    Indexes positives;
    VEC(Projection) projections;
    Indexes keys; /* For each weighted, its class and its grades. */
    HashTable table;
    ReducedSample reduced;
} Reducer;

static void admit_taxa(Reducer *reducer, Projection projection)
{
    const Axis *axis = scale_axis(reducer->axes, projection.scale);
    const uint32_t codes = axis->feature->codes;
    uint32_t *seen = NEW_ARRAY(reducer->scratch, uint32_t, codes + 1),
             *before = NEW_ARRAY(reducer->scratch, uint32_t, axis->named + 1),
             *grades = NEW_ARRAY(reducer->scratch, uint32_t, axis->taxa.count);
    vec_each (row, &reducer->positives)
        seen[column_cell(projection.column, *row)]++;
    for (uint32_t place = 0; place < axis->named; place++)
        before[place + 1] = before[place] + seen[axis->code_of[place]];
    const size_t known = reducer->positives.count - seen[CELL_UNKNOWN];
    vec_push(reducer->arena, &reducer->reduced.admitted.options, (Range){0, 0});
    for (uint32_t option = 1; option < axis->taxa.count; option++) {
        const Taxon *taxon = &axis->taxa.at[option];
        const size_t covered = before[taxon->places.high + 1] - before[taxon->places.low];
        grades[option] = grades[taxon->parent];
        if (known - covered > reducer->rules->tolerance)
            continue;
        grades[option] = option;
        projection.full = projection.full == taxon->parent ? option : UNKNOWN_GRADE;
        vec_push(reducer->arena, &reducer->reduced.admitted.options, (Range){option, option});
    }
    if (projection.full == 0)
        return;
    projection.grades = seen;
    projection.grades[CELL_UNKNOWN] = UNKNOWN_GRADE;
    for (uint32_t code = 1; code <= codes; code++)
        projection.grades[code] = grades[axis->leaf_of[axis_places(axis, code).low]];
    vec_push(reducer->scratch, &reducer->projections, projection);
}

static uint32_t reach_of(const Axes *axes, const Projection *projection, uint32_t code)
{
    return scale_reach(axes, projection->scale,
                       axis_places(scale_axis(axes, projection->scale), code), COVERS_POSSIBLY);
}

/* An end may pass as many positive examples as are tolerated: finds the next one by halving. */
static void admit_ends(Reducer *reducer, Projection projection)
{
    Indexes reaches = {0};
    uint32_t low = reducer->axes->scales.at[projection.scale].options - 1, high = low;
    vec_each (row, &reducer->positives) {
        vec_push(reducer->scratch, &reaches,
                 reach_of(reducer->axes, &projection, column_cell(projection.column, *row)));
        low = MIN(low, vec_last(&reaches));
    }
    while (reducer->rules->tolerance > 0 && low < high) {
        const uint32_t middle = high - (high - low) / 2;
        size_t missed = 0;
        budget_spend(1 + reaches.count / 8);
        vec_each (reach, &reaches)
            missed += *reach < middle;
        if (missed > reducer->rules->tolerance)
            high = middle - 1;
        else
            low = middle;
    }
    vec_release(reducer->scratch, &reaches);
    vec_push(reducer->arena, &reducer->reduced.admitted.options, (Range){0, low});
    projection.full = low;
    if (low > 0)
        vec_push(reducer->scratch, &reducer->projections, projection);
}

static void admit_options(Reducer *reducer)
{
    Cube *admitted = &reducer->reduced.admitted;
    for (uint32_t scale = 0; scale < reducer->axes->scales.count; scale++) {
        const Axis *axis = scale_axis(reducer->axes, scale);
        const Projection projection = {.scale = scale, .column = &axis->feature->column};
        budget_spend(5 + reducer->positives.count / 4 + axis->taxa.count);
        vec_push(reducer->arena, &admitted->starts, admitted->options.count);
        (axis->numeric ? admit_ends : admit_taxa)(reducer, projection);
    }
    vec_push(reducer->arena, &admitted->starts, admitted->options.count);
}

static inline uint32_t grade_of(const Reducer *reducer, const Projection *projection, size_t row)
{
    const uint32_t code = column_cell(projection->column, row);
    if (projection->grades)
        return projection->grades[code];
    return code == CELL_UNKNOWN ? UNKNOWN_GRADE
                                : MIN(projection->full, reach_of(reducer->axes, projection, code));
}

static bool excludes(const Reducer *reducer, const Projection *projection, uint32_t grade)
{
    return grade == UNKNOWN_GRADE ? !reducer->rules->unknown_matches : grade != projection->full;
}

static void take_row(Reducer *reducer, uint32_t row, bool positive)
{
    const size_t width = reducer->projections.count + 1;
    budget_spend(1 + width / 4);
    vec_reserve(reducer->scratch, &reducer->keys, reducer->keys.count + width);
    uint32_t *key = reducer->keys.at + reducer->keys.count;
    uint64_t hash = key[0] = positive;
    for (size_t i = 1; i < width; i++) {
        key[i] = grade_of(reducer, &reducer->projections.at[i - 1], row);
        hash = hash * UINT64_C(0x9e3779b97f4a7c15) + key[i];
    }
    hash = hash_mix(hash >> 32, hash);
    for (HashProbe probe = hash_probe(hash); hash_next(&reducer->table, &probe);) {
        if (memcmp(reducer->keys.at + probe.index * width, key, width * sizeof *key) == 0) {
            reducer->reduced.distinct_rows.at[probe.index].count++;
            return;
        }
    }
    WeightedRow weighted = {row, 1, 0, hash};
    for (size_t i = 1; i < width && !positive; i++)
        weighted.distance += excludes(reducer, &reducer->projections.at[i - 1], key[i]);
    reducer->keys.count += width;
    hash_insert(reducer->scratch, &reducer->table, hash, reducer->reduced.distinct_rows.count);
    vec_push(reducer->arena, &reducer->reduced.distinct_rows, weighted);
}

/* The hash shuffles equally near ones, as each row of a sorted table would move a boundary. */
static int compare_distinct_rows(const void *one, const void *other)
{
    const WeightedRow *a = one, *b = other;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->row < b->row ? -1 : a->row > b->row;
}

/* The axes on which a weighted can be excluded. */
typedef struct {
    Word *axes;
    uint32_t left; /* Not yet in the order. */
    bool begun;
} Miss;

typedef VEC(Miss) Misses;

static Misses nearest_misses(const Reducer *reducer)
{
    Misses misses = {0};
    vec_each (weighted, &reducer->reduced.distinct_rows) {
        if (weighted->distance < 2 || misses.count == ORDERING_DISTINCT_ROWS)
            continue;
        Miss miss = {.axes = bitset_new(reducer->scratch, reducer->axes->axes.count)};
        budget_spend(1 + reducer->projections.count / 4);
        vec_each (projection, &reducer->projections)
            if (excludes(reducer, projection, grade_of(reducer, projection, weighted->row)))
                bitset_add(miss.axes, reducer->axes->scales.at[projection->scale].axis);
        miss.left = bitset_count(miss.axes, bitset_words(reducer->axes->axes.count));
        vec_push(reducer->scratch, &misses, miss);
    }
    return misses;
}

/* A diagram is as wide as the distinct rows that it has begun and not finished can make it, so the
 * next axis is one of the begun weighted that is nearest to its end. */
static void order_scales(Reducer *reducer)
{
    const size_t count = reducer->axes->axes.count;
    const Misses misses = nearest_misses(reducer);
    Word *left = bitset_new(reducer->scratch, count);
    bitset_fill(left, count);
    uint32_t *order = NEW_ARRAY(reducer->arena, uint32_t, reducer->axes->scales.count);
    reducer->reduced.order = order;
    for (size_t placed = 0; placed < count; placed++) {
        const Miss *best = NULL;
        budget_spend(1 + misses.count / 4);
        vec_each (miss, &misses)
            if (miss->left && (!best || miss->begun > best->begun ||
                               (miss->begun == best->begun && miss->left < best->left)))
                best = miss;
        const size_t next = bitset_next(best ? best->axes : left, count, 0);
        bitset_remove(left, next);
        vec_each (miss, &misses) {
            if (bitset_has(miss->axes, next)) {
                bitset_remove(miss->axes, next);
                miss->left--;
                miss->begun = true;
            }
        }
        const Axis *axis = &reducer->axes->axes.at[next];
        *order++ = axis->scale;
        if (axis->numeric)
            *order++ = axis->scale + 1;
    }
}

ReducedSample reduce_rows(Arena *arena, const Axes *axes, const SpaceRules *rules,
                          const Indexes *rows)
{
    const Features *features = axes->features;
    Reducer reducer = {.arena = arena, .scratch = arena_new(arena), .axes = axes, .rules = rules};
    const size_t count = rows ? rows->count : features->count;
    for (size_t i = 0; rows && i < count; i++)
        if (bitset_has(features->positive, rows->at[i]))
            vec_push(reducer.scratch, &reducer.positives, rows->at[i]);
    bitset_each (row, features->positive, (rows ? 0 : count))
        vec_push(reducer.scratch, &reducer.positives, row);
    reducer.reduced.positives = reducer.positives.count;
    admit_options(&reducer);
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = rows ? rows->at[i] : i;
        const bool positive = bitset_has(features->positive, row);
        if (!positive || rules->tolerance > 0)
            take_row(&reducer, row, positive);
    }
    if (reducer.reduced.distinct_rows.count)
        qsort(reducer.reduced.distinct_rows.at, reducer.reduced.distinct_rows.count,
              sizeof(WeightedRow), compare_distinct_rows);
    order_scales(&reducer);
    arena_free(reducer.scratch);
    return reducer.reduced;
}
