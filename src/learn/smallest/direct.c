/* Programs whose rules do not call the goal: passes fill a pool with rules, and the best cover of
 * the examples is chosen from it. A pass that leaves nothing out proves that cover the best. */
#include "base/parallel.h"
#include "learn/smallest/pass.h"
#include "learn/smallest/sampler.h"
#include "learn/smallest/twins.h"

/* Within a pass the choice is made anew once this part of the pool is new. */
enum { STALE_FRACTION = 8 };

#define PASS_STEPS (4 * STEPS_PER_MS)
#define LEAST_BOUNDING (10 * STEPS_PER_MS)

struct Direct {
    Arena *arena;
    const Quest *quest;
    Sampler *sampler;
    /* These start anew with each sample, in the pool's arena. */
    Pool *pool;
    Parts *parts;
    size_t verified; /* The cost of the last choice that was tried on all the examples. */
    bool misled;     /* A choice has made mistakes outside the sample. */
    bool enumerated; /* The pool has every rule that a better program could need. */
    bool out_of_variables, out_of_length;
};

static void verify_choice(void *context)
{
    Direct *direct = context;
    if (direct->verified == direct->pool->best || direct->misled)
        return;
    direct->misled = !sampler_verify(direct->sampler, direct->pool, false);
    direct->verified = direct->pool->best;
}

/* False if the sample has misled the choice. */
static bool choose(Direct *direct, uint64_t allowance, bool exactly)
{
    pool_choose(direct->pool, (Stint){MAX(allowance / 4, LEAST_BOUNDING), exactly ? allowance : 0});
    verify_choice(direct); /* The steps may have run out while it was announced. */
    return !direct->misled;
}

static void start_sample(Direct *direct)
{
    const Quest *quest = direct->quest;
    Arena *arena = arena_new(direct->arena);
    const Sample *sample = sampler_sample(arena, direct->sampler);
    const Pool *old = direct->pool;
    Pool *pool = direct->pool = NEW(arena, Pool);
    *pool = (Pool){arena,
                   sample,
                   quest->task->noisy,
                   .room = MIN(quest_room(quest), sample->positives.count),
                   .largest = quest->language->max_body + 1,
                   .announce = verify_choice,
                   .listener = direct};
    /* Without noise, leaving a positive out must cost more than any way to cover it. */
    const size_t rules = pool->room < sample->positives.count ? pool->room : 1;
    pool->penalty = pool->noisy ? 1 : (uint32_t)(rules * pool->largest + 1);
    direct->verified = quest_bound(quest);
    pool->best = MIN(direct->verified, sample->positives.count * pool->penalty);
    direct->parts = parts_new(arena, quest->language, sample);
    direct->enumerated = direct->misled = false;
    pool_choose(pool, (Stint){LEAST_BOUNDING, 0});
    pool_reprice(pool);
    if (old) {
        sampler_carry_over(direct->sampler, old, pool);
        arena_free(old->arena);
    }
}

Direct *direct_new(Arena *arena, const Quest *quest)
{
    Direct *direct = NEW(arena, Direct);
    *direct = (Direct){arena, quest, .sampler = sampler_new(arena, quest)};
    return direct;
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
static PassEnd run_pass(Direct *direct, Pass *pass)
{
    Pool *pool = direct->pool;
    bool more = true;
    for (uint32_t length = 1;; length++) {
        const bool last = !more || length >= MIN(pool->largest, pool->best - 1);
        const bool overpriced =
            pass->priced && !pass->partial &&
            pool->prices.floor + pool->prices.slack < (double)pool->best - 1 + 0.01;
        if (pool->added > (last || overpriced ? 0 : pool->rules.count / STALE_FRACTION) &&
            !choose(direct, pass->allowance, last))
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
        end = run_pass(direct, &pass);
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
    if (bound <= 2 || direct->quest->task->positives.count == 0 || quest_room(direct->quest) == 0)
        return true;
    if (!direct->pool)
        start_sample(direct);
    if (bound < direct->pool->best) {
        direct->pool->best = direct->verified = bound;
        direct->pool->added += direct->pool->rules.count + 1;
    }
    for (;; start_sample(direct)) {
        if (!direct->enumerated)
            enumerate(direct, effort);
        if (direct->enumerated && !direct->pool->settled &&
            !choose(direct, 4 * PASS_STEPS << 2 * effort, true))
            continue;
        const bool finished = direct->enumerated && direct->pool->settled;
        const bool errs = direct->pool->noisy
                              ? direct->pool->best < quest_bound(direct->quest)
                              : !finished && direct->quest->smallest->cost == COST_NONE;
        if (!errs || sampler_verify(direct->sampler, direct->pool, true))
            return finished;
        if (!finished) {
            start_sample(direct);
            return false;
        }
    }
}

Barrier direct_barrier(Arena *scratch, const Direct *direct, bool thorough)
{
    const RuleTask *task = direct->quest->task;
    const Sample *sample = direct->pool->sample;
    const Examples *negatives = thorough ? &task->negatives : &sample->negatives;
    Arena *arena = arena_new(scratch);
    Word *covered = NEW_ARRAY(arena, Word, sample->split);
    vec_each (rule, &direct->pool->rules)
        bitset_or(covered, covered, (*rule)->cover, sample->split);
    Barrier barrier = {BARRIER_CLAUSES, .variables = direct->out_of_variables,
                       .length = direct->out_of_length};
    for (size_t i = 0; i < sample->positives.count && barrier.kind != BARRIER_TWINS; i++) {
        if (bitset_has(covered, i))
            continue;
        const size_t twin =
            twin_negative(arena, task, examples_tuple(&sample->positives, i), negatives);
        if (twin < negatives->count)
            barrier = (Barrier){BARRIER_TWINS, sample->positives.numbers[i],
                                .negative = negatives->numbers[twin]};
        if (barrier.kind == BARRIER_CLAUSES) {
            barrier.kind = BARRIER_LIMITS;
            barrier.positive = sample->positives.numbers[i];
        }
    }
    arena_free(arena);
    return barrier;
}
