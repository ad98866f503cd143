#include "learn/smallest/improve.h"

typedef struct {
    Arena *arena;
    const Pool *pool;
    const Kernels *kernels;
    PoolRules program;
    Word *open; /* The examples that it does not cover. */
} Selection;

static size_t count_open(const Selection *selection, const Word *set, bool positive)
{
    const Sample *sample = selection->pool->sample;
    const size_t first = positive ? 0 : sample->split;
    const size_t words = positive ? sample->split : sample->words - sample->split;
    budget_spend(1 + words / 32);
    return selection->kernels->count(operand(set + first), operand(selection->open + first), words);
}

/* Sets `open` for the program without its rule `skipped`, if it has one, and returns that cost. */
static size_t assess(const Selection *selection, size_t skipped)
{
    const Sample *sample = selection->pool->sample;
    size_t cost = 0;
    sample_fill(sample, selection->open);
    for (size_t i = 0; i < selection->program.count; i++) {
        const PoolRule *rule = selection->program.at[i];
        if (i == skipped)
            continue;
        cost += rule->size + count_open(selection, rule->cover, false);
        bitset_and_not(selection->open, selection->open, rule->cover, sample->words);
    }
    return cost + selection->pool->penalty * count_open(selection, selection->open, true);
}

/* Finds the rule that saves most, outright or for what it costs. Returns the saving, or 0. */
static size_t best_addition(const Selection *selection, bool outright, PoolRule **best)
{
    double most = 0;
    size_t saving = 0;
    vec_each (rule, &selection->pool->rules) {
        const size_t gain = selection->pool->penalty * count_open(selection, (*rule)->cover, true);
        if (gain <= (*rule)->size + (outright ? saving : 0))
            continue;
        const size_t cost =
            (*rule)->size + ((*rule)->negatives ? count_open(selection, (*rule)->cover, false) : 0);
        const double merit = outright ? (double)gain - (double)cost : (double)gain / (double)cost;
        if (gain > cost && merit > most) {
            most = merit;
            saving = gain - cost;
            *best = *rule;
        }
    }
    return saving;
}

/* Drops each rule from `first` on, or puts another in its place, where that lowers the cost. */
static size_t exchange(Selection *selection, size_t first, bool replacing)
{
    PoolRules *program = &selection->program;
    size_t cost = assess(selection, SIZE_MAX);
    for (size_t i = program->count; i-- > first;) {
        const size_t without = assess(selection, i);
        PoolRule *other = NULL;
        const size_t saving = replacing ? best_addition(selection, true, &other) : 0;
        if (saving ? without - saving >= cost : without > cost)
            continue;
        cost = without - saving;
        program->at[i] = saving ? other : vec_last(program);
        program->count -= !saving;
    }
    return cost;
}

static void fill(Selection *selection)
{
    for (PoolRule *added = NULL; selection->program.count < selection->pool->room;) {
        assess(selection, SIZE_MAX);
        if (!best_addition(selection, false, &added))
            return;
        vec_push(selection->arena, &selection->program, added);
    }
}

void improve_program(Arena *scratch, Pool *pool, const PoolRules *start, size_t held)
{
    Arena *arena = arena_new(scratch);
    Selection selection = {
        arena, pool, kernels_best(), {0}, NEW_ARRAY(arena, Word, pool->sample->words)};
    for (size_t i = 0; i < MIN(start->count, pool->room); i++)
        vec_push(arena, &selection.program, start->at[i]);
    size_t cost = exchange(&selection, held, false);
    for (size_t before = SIZE_MAX; cost < before || held;) {
        held = cost < before ? held : 0;
        before = cost;
        fill(&selection);
        cost = exchange(&selection, held, true);
    }
    if (cost < pool->best) {
        vec_reserve(pool->arena, &pool->chosen, selection.program.count);
        pool->chosen.count = 0;
        vec_each (rule, &selection.program)
            pool->chosen.at[pool->chosen.count++] = *rule;
        pool->best = cost;
        pool->announce(pool->listener);
    }
    arena_free(arena);
}
