#include "learn/relevance/minimal.h"

#include <stdlib.h>
#include <string.h>

/* Most candidates fail among the first few rows. */
enum { FIRST_ROWS = 64, ROW_GROWTH = 16, MOST_COMPARED = 8 };

typedef struct {
    const FeatureList *all;
    RowPair pair;
} Closest;

/* The fewer features separate the pair, the more candidates it rules out. */
static bool take_closest(Rows one, Rows other, void *context)
{
    Closest *closest = context;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < MIN(one.count, MOST_COMPARED); i++) {
        for (size_t j = 0; j < MIN(other.count, MOST_COMPARED); j++) {
            size_t count = 0;
            vec_each (feature, closest->all)
                count += feature_separates(*feature, one.at[i], other.at[j]);
            if (count < fewest)
                closest->pair = (RowPair){one.at[i], other.at[j]};
            fewest = MIN(fewest, count);
        }
    }
    return false;
}

static Rows first_rows(Arena *arena, Rows rows, size_t most, const FeatureList *known)
{
    most = MIN(most, rows.count);
    Rows some = {arena_alloc(arena, (most + 1) * sizeof *rows.at), 0};
    budget_spend(1 + most * (1 + known->count) / 4);
    for (size_t i = 0; i < most; i++) {
        bool complete = true;
        vec_each (feature, known)
            complete &= column_cell(&(*feature)->column, rows.at[i]) != CELL_UNKNOWN;
        some.at[some.count] = rows.at[i];
        some.count += complete;
    }
    return some;
}

bool determination_fails(Arena *scratch, const Observations *observations,
                         const FeatureList *features, bool known_only, RowPair *pair)
{
    const FeatureList *known = known_only ? features : &(FeatureList){0};
    Closest closest = {.all = &observations->candidates};
    bool holds = true;
    vec_each (contrast, &observations->contrasts) {
        const size_t rows = MAX(contrast->one.count, contrast->other.count);
        for (size_t most = FIRST_ROWS, tried = 0; holds && tried < rows; most *= ROW_GROWTH) {
            Arena *arena = arena_new(scratch);
            holds = twins_visit(arena, features, first_rows(arena, contrast->one, most, known),
                                first_rows(arena, contrast->other, most, known), take_closest,
                                &closest);
            arena_free(arena);
            tried = most;
        }
    }
    *pair = closest.pair;
    return !holds;
}

/* One feature of a candidate: the ones that it may be, and the one that it is now. */
typedef struct {
    Word *options;
    size_t taken;
} Level;

typedef struct {
    Minimal *minimal;
    Arena *scratch;
    size_t count, words; /* Of the features. */
    VEC(Word) demands;   /* For each rejection, the features that separate its pair. */
    Word *chosen;
    Word *allowed; /* A feature that a level has tried is barred below it, so no set comes twice. */
    Level *levels;
} Hitting;

static FeatureList list_chosen(Arena *arena, const Hitting *hitting)
{
    FeatureList list = {0};
    bitset_each (i, hitting->chosen, hitting->count)
        vec_push(arena, &list, hitting->minimal->observations->candidates.at[i]);
    return list;
}

/* Records the candidate as found, or else a demand that it does not meet. */
static void try_candidate(Hitting *hitting)
{
    Minimal *minimal = hitting->minimal;
    Rejection rejection = {.features = list_chosen(minimal->arena, hitting)};
    if (!determination_fails(hitting->scratch, minimal->observations, &rejection.features, false,
                             &rejection.pair)) {
        vec_push(minimal->arena, &minimal->found, rejection.features);
        return;
    }
    vec_push(minimal->arena, &minimal->rejections, rejection);
    for (size_t i = 0; i < hitting->words; i++)
        vec_push(hitting->scratch, &hitting->demands, 0);
    Word *demand = hitting->demands.at + hitting->demands.count - hitting->words;
    for (size_t i = 0; i < hitting->count; i++)
        if (feature_separates(minimal->observations->candidates.at[i], rejection.pair.one,
                              rejection.pair.other))
            bitset_add(demand, i);
}

static bool meets(const Hitting *hitting, const Word *demand)
{
    for (size_t i = 0; i < hitting->words; i++)
        if (demand[i] & hitting->chosen[i])
            return true;
    return false;
}

/* The features worth adding: those of the narrowest demand that is not met, or for the last
 * feature those of all such demands. False if all are met. */
static bool find_options(const Hitting *hitting, bool last, Word *options)
{
    const size_t words = hitting->words;
    const Word *narrowest = NULL;
    size_t fewest = SIZE_MAX;
    memcpy(options, hitting->allowed, words * sizeof *options);
    budget_spend(1 + hitting->demands.count / 4);
    for (size_t at = 0; at < hitting->demands.count && fewest > 0; at += words) {
        const Word *demand = hitting->demands.at + at;
        if (meets(hitting, demand))
            continue;
        size_t count = 0;
        for (size_t i = 0; i < words; i++) {
            options[i] &= last ? demand[i] : ~(Word)0;
            count += __builtin_popcountll(options[i] & demand[i]);
        }
        narrowest = count < fewest ? demand : narrowest;
        fewest = MIN(fewest, count);
    }
    if (narrowest)
        bitset_and(options, options, narrowest, words);
    return narrowest != NULL;
}

/* Tries what is chosen, if it meets all demands. Returns whether a feature more should be added. */
static bool open_level(Hitting *hitting, size_t depth)
{
    Level *level = &hitting->levels[depth];
    const size_t size = hitting->minimal->size;
    if (!level->options)
        level->options = NEW_ARRAY(hitting->scratch, Word, hitting->words);
    level->taken = SIZE_MAX;
    if (find_options(hitting, depth + 1 == size, level->options))
        return depth < size;
    try_candidate(hitting);
    return depth < size && find_options(hitting, depth + 1 == size, level->options);
}

static void search_size(Hitting *hitting)
{
    for (size_t depth = open_level(hitting, 0); depth > 0;) {
        Level *level = &hitting->levels[depth - 1];
        if (level->taken != SIZE_MAX)
            bitset_remove(hitting->chosen, level->taken);
        level->taken = bitset_next(level->options, hitting->count, level->taken + 1);
        if (level->taken == hitting->count) {
            bitset_or(hitting->allowed, hitting->allowed, level->options, hitting->words);
            depth--;
        } else {
            bitset_add(hitting->chosen, level->taken);
            bitset_remove(hitting->allowed, level->taken);
            depth += open_level(hitting, depth);
        }
    }
}

void minimal_search(Arena *scratch, void *context)
{
    Minimal *minimal = context;
    const FeatureList *all = &minimal->observations->candidates;
    Rejection of_all = {.features = *all};
    if (determination_fails(scratch, minimal->observations, all, false, &of_all.pair)) {
        vec_push(minimal->arena, &minimal->rejections, of_all);
        minimal->hopeless = true;
        return;
    }
    Hitting hitting = {.minimal = minimal,
                       .scratch = scratch,
                       .count = all->count,
                       .words = bitset_words(all->count + 1),
                       .chosen = bitset_new(scratch, all->count + 1),
                       .allowed = bitset_new(scratch, all->count + 1),
                       .levels = NEW_ARRAY(scratch, Level, all->count + 1)};
    bitset_fill(hitting.allowed, all->count);
    for (search_size(&hitting); minimal->found.count == 0; search_size(&hitting)) {
        minimal->size++;
        budget_progress("trying determinations of %zu attributes", minimal->size);
    }
}

static int compare_lists(const void *left, const void *right)
{
    const FeatureList *a = left, *b = right;
    for (size_t i = 0; i < a->count; i++)
        if (a->at[i] != b->at[i])
            return a->at[i] < b->at[i] ? -1 : 1; /* They point into one array. */
    return 0;
}

void minimal_sort(Minimal *minimal)
{
    if (minimal->found.count > 1)
        qsort(minimal->found.at, minimal->found.count, sizeof *minimal->found.at, compare_lists);
}
