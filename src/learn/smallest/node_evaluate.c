/* The joins that a part needs, and no more of them than its fate depends on. */
#include "learn/smallest/node.h"
#include "learn/smallest/redundancy.h"

typedef struct {
    const Parts *parts;
    const Pass *pass;
    PerThread *thread;
    const Body *body;
    Node *node;
    const uint32_t *leaders; /* Or NULL. */
} Judge;

/* For an example of the cover, whose earlier ones have been settled. The body must be planned. */
static bool holds_for(const Judge *judge, bool positive, size_t index)
{
    const Sample *sample = judge->parts->sample;
    const size_t skipped = positive ? 0 : sample->split;
    const size_t leader = judge->leaders ? judge->leaders[skipped * WORD_BITS + index] : index;
    if (leader != index)
        return bitset_has(judge->node->cover + skipped, leader);
    return coverer_first(&judge->thread->coverer,
                         positive ? &sample->positives : &sample->negatives, index);
}

/* With `one_suffices`, it stops at the first that is covered. */
static void find_negatives(const Judge *judge, bool one_suffices)
{
    Node *node = judge->node;
    const Sample *sample = judge->parts->sample;
    if (node->flags & KNOWS_NEGATIVES)
        return;
    bitset_each (i, node->cover + sample->split, sample->negatives.count) {
        if (!holds_for(judge, false, i)) {
            bitset_remove(node->cover + sample->split, i);
        } else if (one_suffices) {
            node->flags |= KNOWS_A_NEGATIVE;
            return;
        }
    }
    node->flags |= KNOWS_NEGATIVES;
}

/* Whether the limit leaves it any use. If it cannot be extended it must be a rule as it is. */
static bool is_still_useful(const Judge *judge)
{
    const Node *node = judge->node;
    const bool noisy = judge->pass->pool->noisy;
    if (node->limit != judge->body->count + 1)
        return node->limit > judge->body->count;
    if (!body_is_rule(judge->pass->language, judge->body))
        return false;
    if (!noisy && !(node->flags & KNOWS_A_NEGATIVE))
        find_negatives(judge, true);
    return noisy || !(node->flags & KNOWS_A_NEGATIVE);
}

/* Gives up as soon as too few positives are left to pay for it. */
static bool find_positives(const Judge *judge)
{
    Node *node = judge->node;
    const Pool *pool = judge->pass->pool;
    const uint32_t size = judge->body->count + 1;
    float price = pool_price(pool, node->cover);
    bitset_each (i, node->cover, judge->parts->sample->positives.count) {
        if (holds_for(judge, true, i))
            continue;
        bitset_remove(node->cover, i);
        price -= pool_price_of(pool, i);
        if (pool_afforded(pool, price) >= MIN(node->limit, size + 1))
            continue;
        node->limit = (uint8_t)pass_afford(judge->pass, judge->thread, node->cover, node->limit);
        if (!is_still_useful(judge))
            return false;
    }
    node->flags |= KNOWS_POSITIVES;
    return true;
}

void node_review(const Pass *pass, PerThread *thread, Node *node)
{
    node->ceiling = (uint8_t)pool_ceiling(pass->pool, node->cover, node->ceiling);
    node->limit = (uint8_t)pass_afford(pass, thread, node->cover, MIN(node->limit, node->ceiling));
}

static void test_redundancy(const Judge *judge)
{
    const Language *language = judge->pass->language;
    const Sample *sample = judge->parts->sample;
    const Body *body = judge->body;
    Coverer *coverer = &judge->thread->coverer;
    Node *node = judge->node;
    if (redundancy_in_variables(coverer, language, &judge->parts->reflexive, body,
                                &sample->positives, node->cover) ||
        redundancy_in_literals(coverer, language, body, &sample->negatives)) {
        node->ceiling = node->limit = 0;
        return;
    }
    coverer_plan(coverer, language, body, 0);
    find_negatives(judge, false);
    node->ceiling = (uint8_t)pass_ceiling(judge->pass, body->count, body_variables(language, body),
                                          node->cover, node->ceiling);
    node->limit = MIN(node->limit, node->ceiling);
    node->flags |= IS_IRREDUNDANT;
}

void node_judge(const Parts *parts, const Pass *pass, PerThread *thread, uint32_t number)
{
    const Body *body = parts->bodies.bodies.at[number];
    const Mask mentioned = body_variables(pass->language, body) & language_head(pass->language);
    Node *node = &parts->nodes.at[number];
    const uint32_t *leaders = mentioned < COUNT(parts->leaders) ? parts->leaders[mentioned] : NULL;
    const Judge judge = {parts, pass, thread, body, node, leaders};
    node_review(pass, thread, node);
    if (node->limit <= body->count || node->flags & IS_IRREDUNDANT)
        return;
    coverer_plan(&thread->coverer, pass->language, body, 0);
    if (!is_still_useful(&judge))
        return;
    if (!(node->flags & KNOWS_POSITIVES)) {
        if (!find_positives(&judge))
            return;
        node_review(pass, thread, node);
    }
    if (node->limit > body->count + 1)
        test_redundancy(&judge);
    else if (is_still_useful(&judge))
        find_negatives(&judge, false);
}
