#include "learn/relevance/minimal.h"

#include "learn/relevance/background.h"
#include "learn/relevance/blocks.h"

#include <stdlib.h>
#include <string.h>

/* Most candidates fail among the first few rows. */
enum { FIRST_ROWS = 64, ROW_GROWTH = 16, MOST_COMPARED = 8 };

/* With more rows than the first figure, what each level leaves together is kept. While that is more
 * than the second, a candidate is first tried on a sample. */
enum { SAMPLE_ROWS = FIRST_ROWS * ROW_GROWTH, MANY_ROWS = SAMPLE_ROWS * ROW_GROWTH };

/* A feature with unknown cells divides no more rows than this; else it is tested last. */
enum { MOST_DOUBLED = 1 << 19 };

/* Further blocks are searched for a closer pair until so many cells have been compared. */
enum { CELLS_COMPARED = 2000 };

typedef struct {
    const FeatureList *all;
    RowPair pair;
    size_t fewest; /* Of the features that separate it; SIZE_MAX while there is none. */
    size_t cells;  /* Compared so far. */
} Closest;

/* The fewer features separate the pair, the more candidates it rules out. */
static bool take_closest(Rows one, Rows other, void *context)
{
    Closest *closest = context;
    for (size_t i = 0; i < MIN(one.count, MOST_COMPARED); i++) {
        for (size_t j = 0; j < MIN(other.count, MOST_COMPARED); j++) {
            size_t count = 0;
            vec_each (feature, closest->all)
                count += feature_separates(*feature, one.at[i], other.at[j]);
            budget_spend(closest->all->count / 4);
            closest->cells += closest->all->count;
            if (count < closest->fewest)
                closest->pair = (RowPair){one.at[i], other.at[j]};
            closest->fewest = MIN(closest->fewest, count);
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

/* Looks among up to `enough` rows of either side. */
static bool find_indiscernible(Arena *scratch, const Contrast *contrast,
                               const FeatureList *features, bool known_only, size_t enough,
                               Closest *closest)
{
    const FeatureList *known = known_only ? features : &(FeatureList){0};
    const size_t rows = MIN(enough, MAX(contrast->one.count, contrast->other.count));
    bool holds = true;
    for (size_t most = FIRST_ROWS, tried = 0; holds && tried < rows; most *= ROW_GROWTH) {
        Arena *arena = arena_new(scratch);
        holds = indiscernible_visit(arena, features, first_rows(arena, contrast->one, most, known),
                                    first_rows(arena, contrast->other, most, known), take_closest,
                                    closest);
        arena_free(arena);
        tried = most;
    }
    return !holds;
}

static bool fails_within(Arena *scratch, const Observations *observations,
                         const FeatureList *features, bool known_only, size_t enough, RowPair *pair)
{
    Closest closest = {&observations->candidates, .fewest = SIZE_MAX};
    bool fails = false;
    vec_each (contrast, &observations->contrasts)
        fails =
            fails || find_indiscernible(scratch, contrast, features, known_only, enough, &closest);
    *pair = closest.pair;
    return fails;
}

bool determination_fails(Arena *scratch, const Observations *observations,
                         const FeatureList *features, bool known_only, RowPair *pair)
{
    return fails_within(scratch, observations, features, known_only, SIZE_MAX, pair);
}

/* One feature of a candidate: the ones that it may be, and the one that it is now. The rest is
 * about the features before it. */
typedef struct {
    Word *options;
    size_t taken;
    Indexes unmet;             /* Where those demands start that they do not meet. */
    const Contrasts *together; /* What they leave, unless deferred; NULL until needed. */
    Blocks blocks;
} Level;

typedef struct {
    Minimal *minimal;
    Arena *scratch;
    size_t count, words; /* Of the features. */
    VEC(Word) demands;   /* For each rejection, the features that separate its pair. */
    Word *chosen;
    Word *allowed; /* A feature that a level has tried is barred below it, so no set comes twice. */
    Level *levels;
    Splitter splitter;
    bool heeds_background;
} Hitting;

static FeatureList list_chosen(Arena *arena, const Hitting *hitting)
{
    FeatureList list = {0};
    bitset_each (i, hitting->chosen, hitting->count)
        vec_push(arena, &list, hitting->minimal->observations->candidates.at[i]);
    return list;
}

/* The deepest level up to this one that knows what is left together. */
static size_t known_depth(const Hitting *hitting, size_t depth)
{
    while (!hitting->levels[depth].together)
        depth--;
    return depth;
}

static const Contrasts *left_together(Hitting *hitting, size_t depth)
{
    const FeatureList *all = &hitting->minimal->observations->candidates;
    for (size_t known = known_depth(hitting, depth); known < depth; known++) {
        Level *above = &hitting->levels[known], *below = above + 1;
        const Feature *feature = all->at[above->taken];
        const bool deferred =
            feature->column.unknown && contrasts_size(above->together) > MOST_DOUBLED;
        if (!deferred)
            blocks_split(&hitting->splitter, above->together, feature, &below->blocks);
        below->together = deferred ? above->together : &below->blocks.contrasts;
    }
    return hitting->levels[depth].together;
}

static bool fails_in_blocks(Hitting *hitting, size_t depth, Rejection *rejection)
{
    const Contrasts *blocks = left_together(hitting, depth);
    Closest closest = {&hitting->minimal->observations->candidates, .fewest = SIZE_MAX};
    FeatureList deferred = {0};
    for (const Level *level = hitting->levels; level < hitting->levels + depth; level++)
        if (level->together == level[1].together)
            vec_push(hitting->scratch, &deferred, closest.all->at[level->taken]);
    for (size_t i = 0; i < blocks->count && closest.cells < CELLS_COMPARED; i++) {
        if (deferred.count)
            find_indiscernible(hitting->scratch, &blocks->at[i], &deferred, false, SIZE_MAX,
                               &closest);
        else
            take_closest(blocks->at[i].one, blocks->at[i].other, &closest);
    }
    vec_release(hitting->scratch, &deferred);
    rejection->pair = closest.pair;
    return closest.fewest != SIZE_MAX;
}

static bool candidate_fails(Hitting *hitting, size_t depth, Rejection *rejection)
{
    const Observations *observations = hitting->minimal->observations;
    const bool few = observations->features->count <= SAMPLE_ROWS;
    if ((few ||
         contrasts_size(hitting->levels[known_depth(hitting, depth)].together) > MANY_ROWS) &&
        fails_within(hitting->scratch, observations, &rejection->features, false, SAMPLE_ROWS,
                     &rejection->pair))
        return true;
    return !few && fails_in_blocks(hitting, depth, rejection);
}

/* What the background rules out, it rules out with fewer features too. So the candidate is widened
 * while that lasts, and one of the other features is demanded. */
static void demand_for_background(const Hitting *hitting, Word *demand)
{
    const Observations *observations = hitting->minimal->observations;
    FeatureList refuted = list_chosen(hitting->scratch, hitting);
    for (size_t i = 0; i < hitting->count; i++) {
        if (bitset_has(hitting->chosen, i))
            continue;
        vec_push(hitting->scratch, &refuted, observations->candidates.at[i]);
        if (!background_refutes(hitting->scratch, observations, &refuted)) {
            refuted.count--;
            bitset_add(demand, i);
        }
    }
    vec_release(hitting->scratch, &refuted);
}

/* Records the candidate as found, or else a demand that it does not meet. */
static void try_candidate(Hitting *hitting, size_t depth)
{
    Minimal *minimal = hitting->minimal;
    Rejection rejection = {.features = list_chosen(minimal->arena, hitting)};
    if (!candidate_fails(hitting, depth, &rejection)) {
        rejection.by_background =
            hitting->heeds_background &&
            background_refutes(hitting->scratch, minimal->observations, &rejection.features);
        if (!rejection.by_background) {
            vec_push(minimal->arena, &minimal->found, rejection.features);
            return;
        }
    }
    vec_push(minimal->arena, &minimal->rejections, rejection);
    for (size_t i = 0; i <= depth; i++)
        vec_push(hitting->scratch, &hitting->levels[i].unmet, hitting->demands.count);
    for (size_t i = 0; i < hitting->words; i++)
        vec_push(hitting->scratch, &hitting->demands, 0);
    Word *demand = hitting->demands.at + hitting->demands.count - hitting->words;
    if (rejection.by_background) {
        demand_for_background(hitting, demand);
        minimal->hopeless = bitset_count(demand, hitting->words) == 0;
        return;
    }
    for (size_t i = 0; i < hitting->count; i++)
        if (feature_separates(minimal->observations->candidates.at[i], rejection.pair.one,
                              rejection.pair.other))
            bitset_add(demand, i);
}

/* The features worth adding: those of the narrowest demand that is not met, or for the last
 * feature those of all such demands. */
static void find_options(const Hitting *hitting, const Level *level, bool last)
{
    const size_t words = hitting->words;
    Word *options = memcpy(level->options, hitting->allowed, words * sizeof *options);
    const Word *narrowest = options;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < level->unmet.count && fewest > 0; i++) {
        const Word *demand = hitting->demands.at + level->unmet.at[i];
        budget_spend(1 + words / 16);
        if (last) {
            Word any = 0;
            for (size_t word = 0; word < words; word++)
                any |= options[word] &= demand[word];
            fewest = any != 0;
        } else {
            const size_t count = bitset_count_and(options, demand, words);
            narrowest = count < fewest ? demand : narrowest;
            fewest = MIN(fewest, count);
        }
    }
    bitset_and(options, options, narrowest, words);
}

static void inherit_demands(const Hitting *hitting, const Level *above, Level *level)
{
    size_t count = 0;
    vec_reserve(hitting->scratch, &level->unmet, above->unmet.count);
    budget_spend(1 + above->unmet.count / 8);
    vec_each (start, &above->unmet) {
        level->unmet.at[count] = *start;
        count += !bitset_has(hitting->demands.at + *start, above->taken);
    }
    level->unmet.count = count;
}

/* Tries what is chosen, if it meets all demands. Returns whether a feature more should be added. */
static bool open_level(Hitting *hitting, size_t depth)
{
    Level *level = &hitting->levels[depth];
    const size_t size = hitting->minimal->size;
    if (!level->options)
        level->options = NEW_ARRAY(hitting->scratch, Word, hitting->words);
    level->taken = SIZE_MAX;
    level->together = depth ? NULL : &hitting->minimal->observations->contrasts;
    if (depth)
        inherit_demands(hitting, level - 1, level);
    if (level->unmet.count == 0)
        try_candidate(hitting, depth);
    if (depth == size || level->unmet.count == 0)
        return false;
    find_options(hitting, level, depth + 1 == size);
    return true;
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
                       .levels = NEW_ARRAY(scratch, Level, all->count + 1),
                       .splitter.arena = scratch};
    const Theory *theory = minimal->observations->theory;
    const Symbol goal = minimal->observations->goal;
    hitting.heeds_background =
        !theory_is_closed(theory, goal) && background_speaks_of(scratch, theory, goal);
    bitset_fill(hitting.allowed, all->count);
    for (search_size(&hitting); minimal->found.count == 0 && !minimal->hopeless;
         search_size(&hitting)) {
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
