#include "learn/space/digest.h"

#include <stdlib.h>
#include <string.h>

/* So many of the nearest misses decide the order of the scales. */
enum { ORDERING_LESSONS = 5000 };

/* A scale with an admitted option besides `?`. It sees of a cell only its grade: the strictest
 * admitted option that covers it. */
typedef struct {
    uint32_t scale;
    const Column *column;
    uint32_t full;    /* The grade that all admitted options cover, or UNKNOWN_GRADE if none is. */
    uint32_t *grades; /* In a tree, by code. */
} Sieve;

#define UNKNOWN_GRADE UINT32_MAX

typedef struct {
    Arena *arena, *scratch;
    const Axes *axes;
    const SpaceRules *rules;
    Indexes positives;
    VEC(Sieve) sieves;
    Indexes keys; /* For each lesson, its class and its grades. */
    HashTable table;
    Digest digest;
} Digester;

static void admit_taxa(Digester *digester, Sieve sieve)
{
    const Axis *axis = scale_axis(digester->axes, sieve.scale);
    const uint32_t codes = axis->feature->codes;
    uint32_t *seen = NEW_ARRAY(digester->scratch, uint32_t, codes + 1),
             *before = NEW_ARRAY(digester->scratch, uint32_t, axis->named + 1),
             *grades = NEW_ARRAY(digester->scratch, uint32_t, axis->taxa.count);
    vec_each (row, &digester->positives)
        seen[column_cell(sieve.column, *row)]++;
    for (uint32_t place = 0; place < axis->named; place++)
        before[place + 1] = before[place] + seen[axis->code_of[place]];
    const size_t known = digester->positives.count - seen[CELL_UNKNOWN];
    vec_push(digester->arena, &digester->digest.admitted.options, (Range){0, 0});
    for (uint32_t option = 1; option < axis->taxa.count; option++) {
        const Taxon *taxon = &axis->taxa.at[option];
        const size_t covered = before[taxon->places.high + 1] - before[taxon->places.low];
        grades[option] = grades[taxon->parent];
        if (known - covered > digester->rules->tolerance)
            continue;
        grades[option] = option;
        sieve.full = sieve.full == taxon->parent ? option : UNKNOWN_GRADE;
        vec_push(digester->arena, &digester->digest.admitted.options, (Range){option, option});
    }
    if (sieve.full == 0)
        return;
    sieve.grades = seen;
    sieve.grades[CELL_UNKNOWN] = UNKNOWN_GRADE;
    for (uint32_t code = 1; code <= codes; code++)
        sieve.grades[code] = grades[axis->leaf_of[axis_places(axis, code).low]];
    vec_push(digester->scratch, &digester->sieves, sieve);
}

static uint32_t reach_of(const Axes *axes, const Sieve *sieve, uint32_t code)
{
    return scale_reach(axes, sieve->scale, axis_places(scale_axis(axes, sieve->scale), code),
                       COVERS_POSSIBLY);
}

/* An end may pass as many positive examples as are tolerated: finds the next one by halving. */
static void admit_ends(Digester *digester, Sieve sieve)
{
    Indexes reaches = {0};
    uint32_t low = digester->axes->scales.at[sieve.scale].options - 1, high = low;
    vec_each (row, &digester->positives) {
        vec_push(digester->scratch, &reaches,
                 reach_of(digester->axes, &sieve, column_cell(sieve.column, *row)));
        low = MIN(low, vec_last(&reaches));
    }
    while (digester->rules->tolerance > 0 && low < high) {
        const uint32_t middle = high - (high - low) / 2;
        size_t missed = 0;
        budget_spend(1 + reaches.count / 8);
        vec_each (reach, &reaches)
            missed += *reach < middle;
        if (missed > digester->rules->tolerance)
            high = middle - 1;
        else
            low = middle;
    }
    vec_release(digester->scratch, &reaches);
    vec_push(digester->arena, &digester->digest.admitted.options, (Range){0, low});
    sieve.full = low;
    if (low > 0)
        vec_push(digester->scratch, &digester->sieves, sieve);
}

static void admit_options(Digester *digester)
{
    Cube *admitted = &digester->digest.admitted;
    for (uint32_t scale = 0; scale < digester->axes->scales.count; scale++) {
        const Axis *axis = scale_axis(digester->axes, scale);
        const Sieve sieve = {.scale = scale, .column = &axis->feature->column};
        budget_spend(5 + digester->positives.count / 4 + axis->taxa.count);
        vec_push(digester->arena, &admitted->starts, admitted->options.count);
        (axis->numeric ? admit_ends : admit_taxa)(digester, sieve);
    }
    vec_push(digester->arena, &admitted->starts, admitted->options.count);
}

static inline uint32_t grade_of(const Digester *digester, const Sieve *sieve, size_t row)
{
    const uint32_t code = column_cell(sieve->column, row);
    if (sieve->grades)
        return sieve->grades[code];
    return code == CELL_UNKNOWN ? UNKNOWN_GRADE
                                : MIN(sieve->full, reach_of(digester->axes, sieve, code));
}

static bool excludes(const Digester *digester, const Sieve *sieve, uint32_t grade)
{
    return grade == UNKNOWN_GRADE ? !digester->rules->unknown_matches : grade != sieve->full;
}

static void take_row(Digester *digester, uint32_t row, bool positive)
{
    const size_t width = digester->sieves.count + 1;
    budget_spend(1 + width / 4);
    vec_reserve(digester->scratch, &digester->keys, digester->keys.count + width);
    uint32_t *key = digester->keys.at + digester->keys.count;
    uint64_t hash = key[0] = positive;
    for (size_t i = 1; i < width; i++) {
        key[i] = grade_of(digester, &digester->sieves.at[i - 1], row);
        hash = hash * UINT64_C(0x9e3779b97f4a7c15) + key[i];
    }
    hash = hash_mix(hash >> 32, hash);
    for (HashProbe probe = hash_probe(hash); hash_next(&digester->table, &probe);) {
        if (memcmp(digester->keys.at + probe.index * width, key, width * sizeof *key) == 0) {
            digester->digest.lessons.at[probe.index].count++;
            return;
        }
    }
    Lesson lesson = {row, 1, 0, hash};
    for (size_t i = 1; i < width && !positive; i++)
        lesson.distance += excludes(digester, &digester->sieves.at[i - 1], key[i]);
    digester->keys.count += width;
    hash_insert(digester->scratch, &digester->table, hash, digester->digest.lessons.count);
    vec_push(digester->arena, &digester->digest.lessons, lesson);
}

/* The hash shuffles equally near ones, as each row of a sorted table would move a boundary. */
static int compare_lessons(const void *one, const void *other)
{
    const Lesson *a = one, *b = other;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->row < b->row ? -1 : a->row > b->row;
}

/* The axes on which a lesson can be excluded. */
typedef struct {
    Word *axes;
    uint32_t left; /* Not yet in the order. */
    bool begun;
} Miss;

typedef VEC(Miss) Misses;

static Misses nearest_misses(const Digester *digester)
{
    Misses misses = {0};
    vec_each (lesson, &digester->digest.lessons) {
        if (lesson->distance < 2 || misses.count == ORDERING_LESSONS)
            continue;
        Miss miss = {.axes = bitset_new(digester->scratch, digester->axes->axes.count)};
        budget_spend(1 + digester->sieves.count / 4);
        vec_each (sieve, &digester->sieves)
            if (excludes(digester, sieve, grade_of(digester, sieve, lesson->row)))
                bitset_add(miss.axes, digester->axes->scales.at[sieve->scale].axis);
        miss.left = bitset_count(miss.axes, bitset_words(digester->axes->axes.count));
        vec_push(digester->scratch, &misses, miss);
    }
    return misses;
}

/* A diagram is as wide as the lessons that it has begun and not finished can make it, so the next
 * axis is one of the begun lesson that is nearest to its end. */
static void order_scales(Digester *digester)
{
    const size_t count = digester->axes->axes.count;
    const Misses misses = nearest_misses(digester);
    Word *left = bitset_new(digester->scratch, count);
    bitset_fill(left, count);
    uint32_t *order = NEW_ARRAY(digester->arena, uint32_t, digester->axes->scales.count);
    digester->digest.order = order;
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
        const Axis *axis = &digester->axes->axes.at[next];
        *order++ = axis->scale;
        if (axis->numeric)
            *order++ = axis->scale + 1;
    }
}

Digest digest_rows(Arena *arena, const Axes *axes, const SpaceRules *rules, const Indexes *rows)
{
    const Features *features = axes->features;
    Digester digester = {.arena = arena, .scratch = arena_new(arena), .axes = axes, .rules = rules};
    const size_t count = rows ? rows->count : features->count;
    for (size_t i = 0; rows && i < count; i++)
        if (bitset_has(features->positive, rows->at[i]))
            vec_push(digester.scratch, &digester.positives, rows->at[i]);
    bitset_each (row, features->positive, (rows ? 0 : count))
        vec_push(digester.scratch, &digester.positives, row);
    digester.digest.positives = digester.positives.count;
    admit_options(&digester);
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = rows ? rows->at[i] : i;
        const bool positive = bitset_has(features->positive, row);
        if (!positive || rules->tolerance > 0)
            take_row(&digester, row, positive);
    }
    if (digester.digest.lessons.count)
        qsort(digester.digest.lessons.at, digester.digest.lessons.count, sizeof(Lesson),
              compare_lessons);
    order_scales(&digester);
    arena_free(digester.scratch);
    return digester.digest;
}
