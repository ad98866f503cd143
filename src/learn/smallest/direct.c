/* Programs whose rules do not call the goal: passes fill a pool with rules, and the best cover of
 * the examples is chosen from it. A pass that leaves nothing out proves that cover the best.
 *
 * Without noise the search looks only at a sample of the examples. A program that is best for the
 * sample and right about all is best for all; one that is wrong adds its mistakes to the sample. */
#include "base/parallel.h"
#include "learn/smallest/pass.h"
#include "learn/smallest/twins.h"

enum { FIRST_SAMPLE = 192, FEWEST_ADDED = 16, STALE_FRACTION = 8 };

#define PASS_STEPS (4 * STEPS_PER_MS)

struct Direct {
    Arena *arena;
    const Quest *quest;
    Coverer coverer;
    Word *sampled[2]; /* Of the task's negatives and positives. */
    /* These start anew with each sample, in the pool's arena. */
    Pool *pool;
    Parts *parts;
    bool enumerated; /* The pool has every rule that a better program could need. */
    bool out_of_variables, out_of_length;
};

static const Examples *examples_of(const Direct *direct, bool positive)
{
    return positive ? &direct->quest->task->positives : &direct->quest->task->negatives;
}

/* Adds about `wanted` of the candidates to the sample, from all over the set. */
static void draw(Direct *direct, bool positive, const Word *candidates, size_t wanted)
{
    const size_t count = examples_of(direct, positive)->count;
    size_t left = bitset_count(candidates, bitset_words(count));
    bitset_each (i, candidates, count) {
        if (hash_mix(hash_mix(0, i), count) % left-- < wanted) {
            bitset_add(direct->sampled[positive], i);
            wanted--;
        }
    }
    budget_spend(count / 4);
}

static Examples gather(Arena *arena, const Examples *all, const Word *chosen)
{
    VEC(TermId) tuples = {0};
    Indexes numbers = {0};
    bitset_each (i, chosen, all->count) {
        for (uint32_t j = 0; j < all->arity; j++)
            vec_push(arena, &tuples, examples_tuple(all, i)[j]);
        vec_push(arena, &numbers, all->numbers[i]);
    }
    return (Examples){all->arity, numbers.count, tuples.at, numbers.at};
}

static void carry_over(Direct *direct, const PoolRule *old, Word *cover)
{
    const Sample *sample = direct->pool->sample;
    bitset_fill(cover, sample->positives.count);
    bitset_fill(cover + sample->split, sample->negatives.count);
    coverer_plan(&direct->coverer, direct->quest->language, old->body, 0);
    if (coverer_any(&direct->coverer, &sample->negatives, NULL))
        return;
    coverer_filter(&direct->coverer, &sample->positives, cover);
    bitset_and_not(cover + sample->split, cover + sample->split, cover + sample->split,
                   sample->words - sample->split);
    PoolRule *rule = pool_add(direct->pool, old->body, cover);
    if (rule)
        rule->verified = old->verified;
}

static void start_sample(Direct *direct)
{
    const Quest *quest = direct->quest;
    Arena *arena = arena_new(direct->arena);
    Sample *sample = NEW(arena, Sample);
    sample->positives = gather(arena, examples_of(direct, true), direct->sampled[true]);
    sample->negatives = gather(arena, examples_of(direct, false), direct->sampled[false]);
    sample->split = bitset_words(sample->positives.count);
    sample->words = sample->split + bitset_words(sample->negatives.count);

    const Pool *old = direct->pool;
    Pool *pool = direct->pool = NEW(arena, Pool);
    *pool = (Pool){arena, sample, quest->task->noisy,
                   .room = MIN(quest_room(quest), sample->positives.count),
                   .largest = quest->language->max_body + 1};
    /* Without noise, leaving a positive out must cost more than any way to cover it. */
    const size_t rules = pool->room < sample->positives.count ? pool->room : 1;
    pool->penalty = pool->noisy ? 1 : (uint32_t)(rules * pool->largest + 1);
    pool->best = MIN(quest_bound(quest), sample->positives.count * pool->penalty);
    direct->parts = parts_new(arena, quest->language, sample);
    direct->enumerated = false;
    pool_choose(pool, 0);
    pool_reprice(pool);
    if (!old)
        return;
    Word *cover = NEW_ARRAY(arena, Word, sample->words);
    vec_each (rule, &old->rules)
        carry_over(direct, *rule, cover);
    arena_free(old->arena);
}

Direct *direct_new(Arena *arena, const Quest *quest)
{
    Direct *direct = NEW(arena, Direct);
    *direct = (Direct){arena, quest, .coverer.join.arena = arena};
    for (int positive = 0; positive < 2; positive++) {
        const size_t count = examples_of(direct, positive)->count;
        Word *all = bitset_new(arena, count);
        bitset_fill(all, count);
        direct->sampled[positive] = bitset_new(arena, count);
        draw(direct, positive, all,
             quest->task->noisy || count < 4 * FIRST_SAMPLE / 3 ? count : FIRST_SAMPLE);
    }
    return direct;
}

/* ---- Verifying on all the examples */

static Word *cover_of(Direct *direct, Arena *arena, const Examples *examples)
{
    Word *set = bitset_new(arena, examples->count);
    bitset_fill(set, examples->count);
    coverer_filter(&direct->coverer, examples, set);
    return set;
}

/* False if the rule covers negatives, some of which then join the sample. */
static bool verify_rule(Direct *direct, Arena *scratch, PoolRule *rule)
{
    const Examples *negatives = examples_of(direct, false);
    const size_t sampled = direct->pool->sample->negatives.count;
    if (rule->verified)
        return true;
    coverer_plan(&direct->coverer, direct->quest->language, rule->body, 0);
    if (sampled < negatives->count) {
        const Word *wrong = cover_of(direct, scratch, negatives);
        if (bitset_next(wrong, negatives->count, 0) < negatives->count) {
            draw(direct, false, wrong, MAX(FEWEST_ADDED, sampled / 8));
            return false;
        }
    }
    rule->verified = cover_of(direct, direct->arena, examples_of(direct, true));
    return true;
}

/* Offers the chosen program. False if the sample has misjudged it, and has grown. */
static bool verify_choice(Direct *direct, Arena *scratch)
{
    const Pool *pool = direct->pool;
    const Sample *sample = pool->sample;
    const size_t count = examples_of(direct, true)->count;
    Word *missed = bitset_new(scratch, count), *covered = NEW_ARRAY(scratch, Word, sample->words);
    Bodies bodies = {0};
    bitset_fill(missed, count);
    vec_each (rule, &pool->chosen) {
        if (!verify_rule(direct, scratch, *rule))
            continue;
        vec_push(scratch, &bodies, (*rule)->body);
        bitset_and_not(missed, missed, (*rule)->verified, bitset_words(count));
        bitset_or(covered, covered, (*rule)->cover, sample->words);
    }
    const size_t misses = bitset_count(missed, bitset_words(count));
    quest_offer(direct->quest, direct->quest->language, &bodies,
                bitset_count(covered + sample->split, sample->words - sample->split), misses);
    if (bodies.count < pool->chosen.count)
        return false;
    if (misses == 0 || bitset_count(covered, sample->split) < sample->positives.count)
        return true;
    draw(direct, true, missed, MAX(FEWEST_ADDED, sample->positives.count / 8));
    return false;
}

/* False if the sample has misled the choice. */
static bool choose(Direct *direct, uint64_t steps)
{
    const size_t before = direct->pool->best;
    pool_choose(direct->pool, steps);
    Arena *scratch = arena_new(direct->arena);
    const bool sound = direct->pool->best == before || verify_choice(direct, scratch);
    arena_free(scratch);
    return sound;
}

/* ---- Passes */

static void open_pass(Direct *direct, Pass *pass)
{
    pass->arena = arena_new(direct->arena);
    pass->quest = direct->quest;
    pass->language = direct->quest->language;
    pass->pool = direct->pool;
    /* Steps on other threads are not counted, and a limit on steps must bind alike on any machine.
     */
    pass->hand_count =
        budget_steps_left() == STEPS_UNLIMITED ? parallel_width(pass->arena, SIZE_MAX) : 1;
    pass->hands = NEW_ARRAY(pass->arena, Hand, pass->hand_count);
    for (unsigned i = 0; i < pass->hand_count; i++)
        pass->hands[i] =
            (Hand){arena_new(pass->arena), .coverer.join.arena = arena_new(pass->arena)};
    pass->conjoiner = conjoiner_new(pass);
}

typedef enum { PASS_COMPLETE, PASS_PARTIAL, PASS_OVERPRICED, PASS_MISLED } PassEnd;

/* What was pruned by price stays out of question while the rules found since leave the floor high
 * enough. Once they do not, the pass must start again. */
static PassEnd run_pass(Direct *direct, Pass *pass, uint64_t steps)
{
    Pool *pool = direct->pool;
    bool more = true;
    for (uint32_t length = 1;; length++) {
        const bool last = !more || length >= MIN(pool->largest, pool->best - 1);
        const bool overpriced =
            pass->priced && !pass->partial &&
            pool->prices.floor + pool->prices.slack < (double)pool->best - 1 + 0.01;
        if (pool->added > (last || overpriced ? 0 : pool->rules.count / STALE_FRACTION) &&
            !choose(direct, last ? steps : 0))
            return PASS_MISLED;
        if (!pool->added && (overpriced || pass->partial || !pass->priced))
            pool_reprice(pool);
        if (overpriced)
            return PASS_OVERPRICED;
        if (last)
            return pass->partial ? PASS_PARTIAL : PASS_COMPLETE;
        more = parts_grow(direct->parts, pass, length);
        more |= conjoiner_grow(pass, length);
    }
}

static void enumerate(Direct *direct, unsigned effort)
{
    const uint64_t allowance = PASS_STEPS << 2 * effort;
    uint64_t work = 0;
    for (PassEnd end = PASS_OVERPRICED; end == PASS_OVERPRICED || end == PASS_MISLED;) {
        if (end == PASS_MISLED)
            start_sample(direct);
        /* Looking far ahead is worth more while there is no program. */
        Pass pass = {.work = end == PASS_MISLED ? 0 : work,
                     .allowance = allowance,
                     .ration = allowance / (direct->quest->smallest->cost == COST_NONE ? 4 : 16)};
        open_pass(direct, &pass);
        end = run_pass(direct, &pass, allowance);
        work = pass.work;
        direct->enumerated = end == PASS_COMPLETE;
        direct->out_of_variables |= pass.out_of_variables;
        direct->out_of_length |= pass.out_of_length;
        arena_free(pass.arena);
    }
}

bool direct_search(Direct *direct, unsigned effort)
{
    const size_t bound = quest_bound(direct->quest);
    if (bound <= 2 || examples_of(direct, true)->count == 0 || quest_room(direct->quest) == 0)
        return true;
    if (!direct->pool)
        start_sample(direct);
    if (bound < direct->pool->best) {
        direct->pool->best = bound;
        direct->pool->added += direct->pool->rules.count + 1;
    }
    for (;; start_sample(direct)) {
        if (!direct->enumerated)
            enumerate(direct, effort);
        if (!direct->enumerated || direct->pool->settled ||
            choose(direct, 4 * PASS_STEPS << 2 * effort))
            return direct->enumerated && direct->pool->settled;
    }
}

Barrier direct_barrier(Arena *scratch, const Direct *direct)
{
    const RuleTask *task = direct->quest->task;
    const Sample *sample = direct->pool->sample;
    Arena *arena = arena_new(scratch);
    Word *covered = NEW_ARRAY(arena, Word, sample->split);
    vec_each (rule, &direct->pool->rules)
        bitset_or(covered, covered, (*rule)->cover, sample->split);
    Barrier barrier = {BARRIER_CLAUSES, .variables = direct->out_of_variables,
                       .length = direct->out_of_length};
    for (size_t i = 0; i < sample->positives.count && barrier.kind != BARRIER_TWINS; i++) {
        if (bitset_has(covered, i))
            continue;
        const size_t twin = twins_find(arena, task, examples_tuple(&sample->positives, i));
        if (twin < task->negatives.count)
            barrier = (Barrier){BARRIER_TWINS, sample->positives.numbers[i],
                                .negative = task->negatives.numbers[twin]};
        if (barrier.kind == BARRIER_CLAUSES) {
            barrier.kind = BARRIER_LIMITS;
            barrier.positive = sample->positives.numbers[i];
        }
    }
    arena_free(arena);
    return barrier;
}
