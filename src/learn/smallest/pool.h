/* The rules that a program may be made of, and what they say about rules not yet found. */
#ifndef ENTAIL_LEARN_SMALLEST_POOL_H
#define ENTAIL_LEARN_SMALLEST_POOL_H

#include "base/kernel.h"
#include "learn/smallest/ranking.h"
#include "learn/smallest/subproblem.h"

/* The examples that the search looks at. A cover is a set of them: `split` words for the positive
 * ones, and then the negative ones, `words` in all. */
typedef struct {
    Examples positives, negatives;
    size_t split, words;
} Sample;

static inline bool is_within(const Word *set, const Word *other, size_t words)
{
    for (size_t i = 0; i < words; i++)
        if (set[i] & ~other[i])
            return false;
    return true;
}

static inline void sample_fill(const Sample *sample, Word *cover)
{
    bitset_fill(cover, sample->positives.count);
    bitset_fill(cover + sample->split, sample->negatives.count);
}

typedef struct {
    const Body *body;
    Word *cover;
    uint32_t size, positives, negatives;
    /* Once it has been chosen: the negatives and the positives that it covers, among those that
     * were then outside the sample. */
    const Word *outside[2];
    bool aborts; /* On one of those, which has therefore joined the sample. */
} PoolRule;

typedef VEC(PoolRule *) PoolRules;

/* Each positive example has a price. Any program costs at least `floor`, plus, for each of its
 * rules from outside the pool, the rule's size less the prices of what it covers. So a rule whose
 * size is more than `slack` above those prices cannot improve on the best. */
typedef struct {
    float *next; /* Those of the last choice, and their floor. */
    double next_floor;
    double total, floor, slack;
    uint32_t edition; /* Of those in force. It changes when they may have. */
    bool fresh;       /* `next` has not been put in force. */
    float *by_byte;   /* For each byte of a cover and each of its values: the sum of the prices. */
} Prices;

typedef struct {
    Arena *arena;
    const Sample *sample;
    bool noisy;
    uint32_t penalty; /* The cost of a positive example that is left out. */
    size_t room;      /* For rules in a program. */
    PoolRules rules;  /* None is as well served by another. */
    PoolRules cheap;  /* Those that cost no more, with their errors, than the largest rule. */
    uint32_t largest; /* The size that a rule may have. */
    size_t fewest;    /* The positives that it must cover. */
    size_t added;     /* Rules, since the last choice. */

    PoolRules chosen;                 /* The best program among them, if it costs `best`. */
    size_t best;                      /* A program must cost less. */
    bool settled;                     /* None of these rules does. */
    void (*announce)(void *listener); /* Called whenever there is a new one. */
    void *listener;
    Prices prices;
    struct Matrix *matrix; /* As the last choice saw the pool. */
} Pool;

/* The greatest size, up to `ceiling`, at which a rule that covers no positives but `positives` can
 * be needed. Anything larger can give way to a rule of the pool, or to none. */
uint32_t pool_ceiling(const Pool *pool, const Word *positives, uint32_t ceiling);

/* The sum of their prices. */
float pool_price(const Pool *pool, const Word *positives);

static inline float pool_price_of(const Pool *pool, size_t positive)
{
    return pool->prices.by_byte[positive / 8 * 256 + (1U << positive % 8)];
}

/* The greatest size that the prices allow at this sum. */
static inline uint32_t pool_afforded(const Pool *pool, float price)
{
    return (uint32_t)MIN(MAX(price, 0) + pool->prices.slack, pool->largest);
}

/* Adds a rule, unless the pool has one as good. Both are copied. Returns it, or NULL. */
PoolRule *pool_add(Pool *pool, const Body *body, const Word *cover);

/* The steps that a choice may take on its first bound, and on an exact search. */
typedef struct {
    uint64_t bounding, branching;
} StepLimits;

/* Looks for a better `chosen`, and works out new prices. */
void pool_choose(Pool *pool, StepLimits limits);

/* Puts those prices in force. The pool must not have changed since. */
void pool_reprice(Pool *pool);

#endif
