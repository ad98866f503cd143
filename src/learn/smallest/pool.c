#include "learn/smallest/pool.h"

#include "learn/smallest/cover.h"

/* Rounding in sums of prices stays far below this. */
#define PRICE_MARGIN 0.01

/* |one ∖ other|, or some number above `most` if it is. */
static inline uint32_t count_outside(const Word *one, const Word *other, size_t words,
                                     uint32_t most)
{
    uint32_t count = 0;
    for (size_t i = 0; i < words; i++)
        for (Word rest = one[i] & ~other[i]; rest; rest &= rest - 1)
            if (++count > most)
                return count;
    return count;
}

uint32_t pool_ceiling(const Pool *pool, const Word *positives, uint32_t ceiling)
{
    const size_t split = pool->sample->split;
    const uint32_t count = (uint32_t)bitset_count(positives, split);
    if (count == 0 || count < pool->fewest)
        return 0;
    ceiling = (uint32_t)MIN(MIN(ceiling, pool->best - 1), (size_t)count * pool->penalty - 1);
    vec_each (place, &pool->cheap) {
        const PoolRule *rule = *place;
        const uint32_t cost = rule->size + rule->negatives;
        if (cost > ceiling)
            continue;
        const uint32_t spare = pool->noisy ? ceiling - cost : 0;
        if (rule->positives + spare < count)
            continue;
        const uint32_t missed = count_outside(positives, rule->cover, split, spare);
        if (missed <= spare)
            ceiling = cost + missed - 1;
    }
    budget_spend(1 + pool->cheap.count / 4);
    return ceiling;
}

float pool_price(const Pool *pool, const Word *positives)
{
    const float *table = pool->prices.by_byte;
    float sums[2] = {0, 0};
    for (size_t i = 0; i < pool->sample->split; i++, table += sizeof(Word) * 256)
        for (size_t byte = 0; byte < sizeof(Word) && positives[i]; byte += 2) {
            sums[0] += table[byte * 256 + (positives[i] >> 8 * byte & 255)];
            sums[1] += table[byte * 256 + 256 + (positives[i] >> 8 * byte >> 8 & 255)];
        }
    return sums[0] + sums[1];
}

/* Whether any program is as good with `rule` in the place of `other`. */
static bool replaces(const Pool *pool, const PoolRule *rule, const PoolRule *other)
{
    if (rule->size > other->size)
        return false;
    const size_t split = pool->sample->split;
    const uint32_t spare = pool->noisy ? other->size - rule->size : 0;
    if (rule->positives + spare < other->positives || rule->negatives > other->negatives + spare)
        return false;
    const uint32_t missed = count_outside(other->cover, rule->cover, split, spare);
    return missed <= spare &&
           count_outside(rule->cover + split, other->cover + split, pool->sample->words - split,
                         spare - missed) <= spare - missed;
}

static void drop_replaced(const Pool *pool, PoolRules *rules, const PoolRule *rule)
{
    size_t kept = 0;
    vec_each (other, rules)
        if (!replaces(pool, rule, *other))
            rules->at[kept++] = *other;
    rules->count = kept;
}

PoolRule *pool_add(Pool *pool, const Body *body, const Word *cover)
{
    const Sample *sample = pool->sample;
    PoolRule draft = {body,
                      (Word *)cover,
                      body_size(body),
                      (uint32_t)bitset_count(cover, sample->split),
                      (uint32_t)bitset_count(cover + sample->split, sample->words - sample->split),
                      .outside = {0}};
    if ((draft.negatives && !pool->noisy) || draft.size + draft.negatives >= pool->best ||
        draft.positives < pool->fewest)
        return NULL;
    budget_spend(1 + pool->rules.count / 2);
    vec_each (known, &pool->rules)
        if (replaces(pool, *known, &draft))
            return NULL;
    draft.body = body_keep(pool->arena, body);
    draft.cover = arena_copy(pool->arena, cover, sample->words * sizeof *cover);
    PoolRule *rule = arena_copy(pool->arena, &draft, sizeof draft);
    drop_replaced(pool, &pool->rules, rule);
    vec_push(pool->arena, &pool->rules, rule);
    if (rule->size + rule->negatives <= pool->largest) {
        drop_replaced(pool, &pool->cheap, rule);
        vec_push(pool->arena, &pool->cheap, rule);
    }
    pool->prices.floor += MIN(0, (double)rule->size - pool_price(pool, cover));
    pool->added++;
    pool->settled = false;
    return rule;
}

void pool_choose(Pool *pool, StepLimits limits)
{
    Prices *prices = &pool->prices;
    const size_t bytes = pool->sample->split * sizeof(Word);
    if (!prices->next) {
        prices->next = NEW_ARRAY(pool->arena, float, bytes * 8);
        prices->by_byte = NEW_ARRAY(pool->arena, float, bytes * 256);
    }
    pool->settled = cover_solve(pool, limits, prices->next, &prices->next_floor);
    pool->added = 0;
    prices->fresh = true;
}

void pool_reprice(Pool *pool)
{
    Prices *prices = &pool->prices;
    const size_t bytes = (pool->sample->positives.count + 7) / 8;
    /* Lower prices prune more, and they need only show that no program saves a whole literal. */
    const double wanted = (double)pool->best - 0.5;
    const double scale = prices->next_floor > wanted ? wanted / prices->next_floor : 1;
    prices->floor = prices->next_floor * scale - PRICE_MARGIN;
    prices->slack = MAX((double)pool->best - 1 - prices->floor, 0) + 2 * PRICE_MARGIN;
    prices->total = 0;
    prices->edition += prices->fresh;
    prices->fresh = false;
    for (size_t byte = 0; byte < bytes; byte++) {
        float *sums = prices->by_byte + byte * 256;
        for (unsigned value = 1; value < 256; value++)
            sums[value] = sums[value & (value - 1)] +
                          (float)scale * prices->next[byte * 8 + __builtin_ctz(value)];
        prices->total += sums[255];
    }
    budget_spend(bytes * 32);
}
