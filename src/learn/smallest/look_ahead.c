/* A part that has all the variables that a rule may have can gain only literals on those: its
 * options. Without noise, a rule needs an option that is false in each solution for a negative
 * example. Branching on such solutions rules a part out much sooner than extending it does. */
#include "learn/smallest/node.h"

#include <string.h>

/* Until a body keeps out all negatives, it is tried on only a few positives. A solution that is
 * already known is looked for among the latest. */
enum { LIKELY_MISSES = 2, LATEST_SOLUTIONS = 2048 };

/* How many times over a search that rules nothing out is charged, against one that does. */
enum { WASTE_WEIGHT = 32 };

typedef struct {
    const Pass *pass;
    PerThread *thread;
    const Sample *sample;
    const Body *part;
    uint64_t deadline; /* In the thread's steps. */
    BodyLiteral options[WORD_BITS];
    Word all;
    const Word *cover;                   /* Of the part. */
    uint32_t limit;                      /* The same. */
    uint8_t pairs[WORD_BITS][WORD_BITS]; /* The limit on a rule with both options, plus 1; or 0. */
    VEC(Word) solutions;                 /* For negatives, each as the options that hold in it. */
    Indexes missed;                      /* Positives that bodies have missed, the latest first. */
} Completion;

/* The part with some options. */
typedef struct {
    Word taken;
    uint32_t length, limit;
    Word *cover; /* At least what it covers. */
} Branch;

static void plan(const Completion *completion, const Branch *branch)
{
    const Language *language = completion->pass->language;
    Body body;
    body_copy(&body, completion->part);
    bitset_each (i, &branch->taken, WORD_BITS)
        body.literals[body.count++] = completion->options[i];
    coverer_plan(&completion->thread->coverer, language, &body, 0);
}

static void note_miss(Completion *completion, uint32_t positive)
{
    Indexes *missed = &completion->missed;
    size_t place = 0;
    while (place < missed->count && missed->at[place] != positive)
        place++;
    if (place == missed->count)
        vec_push(completion->thread->batch, missed, positive);
    memmove(missed->at + 1, missed->at, place * sizeof *missed->at);
    missed->at[0] = positive;
}

/* Lowers the limit of the planned branch, by the likely misses or by all positives. Returns whether
 * it may still be of use. */
static bool try_positives(Completion *completion, Branch *branch, bool all)
{
    const Pass *pass = completion->pass;
    const Examples *positives = &completion->sample->positives;
    const size_t count = all ? positives->count : MIN(completion->missed.count, LIKELY_MISSES);
    for (size_t i = 0; i < count && branch->limit > branch->length; i++) {
        const uint32_t positive = all ? (uint32_t)i : completion->missed.at[i];
        if (!bitset_has(branch->cover, positive) ||
            coverer_first(&completion->thread->coverer, positives, positive))
            continue;
        bitset_remove(branch->cover, positive);
        const uint32_t limit = pass_afford(pass, completion->thread, branch->cover,
                                           pool_ceiling(pass->pool, branch->cover, branch->limit));
        if (limit < branch->limit)
            note_miss(completion, positive);
        branch->limit = limit;
    }
    return branch->limit > branch->length;
}

/* Notes up to `wanted` solutions of the planned branch, for as many negatives. False if it has
 * none.
 */
static bool try_negatives(Completion *completion, Branch *branch, size_t wanted)
{
    const Sample *sample = completion->sample;
    Coverer *coverer = &completion->thread->coverer;
    size_t found = 0;
    bitset_each (index, branch->cover + sample->split, sample->negatives.count) {
        if (!coverer_first(coverer, &sample->negatives, index)) {
            bitset_remove(branch->cover + sample->split, index);
            continue;
        }
        Word holding = branch->taken;
        for (Word rest = completion->all & ~holding; rest; rest &= rest - 1)
            if (coverer_confirms(coverer, completion->pass->language,
                                 completion->options[__builtin_ctzll(rest)]))
                holding |= rest & -rest;
        vec_push(completion->thread->batch, &completion->solutions, holding);
        if (++found == wanted)
            break;
    }
    return found > 0;
}

/* The options of `open` among which a rule with the branch needs one, by the known solutions. A
 * last literal must be false in all of them. */
static Word needed_options(const Completion *completion, const Branch *branch, Word open,
                           size_t *known)
{
    const size_t count = completion->solutions.count, latest = MIN(count, LATEST_SOLUTIONS);
    const bool last = branch->limit <= branch->length + 2;
    Word needed = open;
    *known = 0;
    for (size_t i = count - latest; i < count; i++) {
        const Word holding = completion->solutions.at[i];
        if (branch->taken & ~holding)
            continue;
        ++*known;
        if (last)
            needed &= ~holding;
        else if (__builtin_popcountll(open & ~holding) < __builtin_popcountll(needed))
            needed = open & ~holding;
    }
    budget_spend(1 + latest / 16);
    return needed;
}

static uint32_t pair_limit(Completion *completion, size_t one, size_t other)
{
    uint8_t *known = &completion->pairs[MIN(one, other)][MAX(one, other)];
    if (!*known) {
        Arena *arena = completion->thread->batch;
        const size_t bytes = completion->sample->split * sizeof(Word);
        Branch pair = {(Word)1 << one | (Word)1 << other, completion->part->count + 2,
                       completion->limit, arena_copy(arena, completion->cover, bytes)};
        plan(completion, &pair);
        try_positives(completion, &pair, false);
        arena_release(arena, pair.cover, bytes);
        *known = (uint8_t)(pair.limit + 1);
    }
    return *known - 1U;
}

/* Those of `open` that may stand beside option `added` in a body longer than `length`. */
static Word compatible_options(Completion *completion, size_t added, Word open, uint32_t length)
{
    for (Word rest = open; rest; rest &= rest - 1)
        if (pair_limit(completion, added, (size_t)__builtin_ctzll(rest)) <= length + 1)
            open ^= rest & -rest;
    return open;
}

/* Whether the branch, alone or with some of the `open` options, may be a useful rule. */
static bool may_complete(Completion *completion, Branch *branch, Word open)
{
    if (budget_meter.steps > completion->deadline)
        return true;
    completion->thread->out_of_length |= branch->length + 1 >= completion->pass->language->max_body;
    size_t known;
    Word needed = needed_options(completion, branch, open, &known);
    /* The more literals may follow, the more a good choice of solution saves. */
    const size_t spare = MIN(branch->limit - branch->length - 1, 4);
    const size_t wanted = needed ? spare * spare * spare : 1;
    if (known < wanted) {
        plan(completion, branch);
        if (!try_negatives(completion, branch, wanted - known))
            return try_positives(completion, branch, true);
        needed = needed_options(completion, branch, open, &known);
    }
    if (!needed)
        return false;

    /* All are tried on positives first, so that none takes up another that is of no use. */
    const size_t words = completion->sample->words, count = (size_t)__builtin_popcountll(needed);
    Word *covers = arena_alloc(completion->thread->batch, count * words * sizeof *covers);
    Branch next[WORD_BITS], *end = next;
    for (Word rest = needed; rest; rest &= rest - 1) {
        *end = (Branch){branch->taken | (rest & -rest), branch->length + 1, branch->limit,
                        memcpy(covers + (end - next) * words, branch->cover, words * sizeof(Word))};
        plan(completion, end);
        const bool useful = try_positives(completion, end, false);
        open &= end->limit > end->length + 1 ? ~(Word)0 : ~end->taken;
        end += useful;
    }
    bool found = false;
    for (Branch *each = next; each < end && !found; each++) {
        const size_t added = (size_t)__builtin_ctzll(each->taken ^ branch->taken);
        open &= ~each->taken;
        found = may_complete(completion, each,
                             each->limit > each->length + 1
                                 ? compatible_options(completion, added, open, each->length)
                                 : 0);
    }
    arena_release(completion->thread->batch, covers, count * words * sizeof *covers);
    return found;
}

static bool node_may_complete(const Parts *parts, const Pass *pass, PerThread *thread,
                              uint32_t number)
{
    const Node *node = &parts->nodes.at[number];
    const Body *part = parts->bodies.bodies.at[number];
    assert(!pass->pool->noisy && part->variables == pass->language->max_vars);
    Completion completion = {pass,
                             thread,
                             parts->sample,
                             part,
                             .cover = node->cover,
                             .limit = node->limit,
                             .deadline = budget_meter.steps + pass->quota};
    const Drafts drafts = node_options(parts, pass, thread, number);
    if (drafts.count > WORD_BITS)
        return true;
    for (size_t i = 0; i < drafts.count; i++) {
        completion.options[i] = drafts.at[i].body->literals[part->count];
        completion.all |= (Word)1 << i;
    }
    Branch root = {0, part->count, node->limit,
                   arena_copy(thread->batch, node->cover, parts->sample->words * sizeof(Word))};
    return may_complete(&completion, &root, completion.all);
}

typedef struct {
    const Parts *parts;
    const uint32_t *numbers;
    bool completes[BATCH_BODIES];
} CompletionBatch;

static void complete(Pass *pass, PerThread *thread, size_t index, void *context)
{
    CompletionBatch *batch = context;
    batch->completes[index] = node_may_complete(batch->parts, pass, thread, batch->numbers[index]);
}

void parts_look_ahead(Parts *parts, Pass *pass, uint32_t length)
{
    const uint32_t edition = pass->pool->prices.edition;
    Indexes full = {0};
    vec_each (ranked, &parts->frontier) {
        Node *node = &parts->nodes.at[ranked->number];
        if (node->futile == edition) {
            node->limit = MIN(node->limit, length);
            pass->priced = true;
        }
        if (parts->bodies.bodies.at[ranked->number]->variables == pass->language->max_vars &&
            node->limit >= length + 2)
            vec_push(pass->arena, &full, ranked->number);
    }
    const uint64_t work = pass->work;
    for (size_t first = 0, count; first < full.count && pass->ahead < pass->allowance;
         first += count) {
        CompletionBatch batch = {parts, full.at + first, {0}};
        count = MIN(MIN(2 + first / 16, BATCH_BODIES), full.count - first);
        pass_share_out(pass, count, 200 * parts->offering.offered->count, complete, &batch);
        pass_end_batch(pass);
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            Node *node = &parts->nodes.at[batch.numbers[i]];
            left += batch.completes[i];
            if (!batch.completes[i]) {
                node->futile = edition;
                node->limit = (uint8_t)length;
            }
        }
        /* What succeeds saves work later, and what fails is wasted. */
        pass->ahead += (pass->work - work) * (count + WASTE_WEIGHT * left) / (2 * count);
        pass->work = work;
        subproblem_progress(pass->subproblem, "rules", length + 1);
    }
    vec_release(pass->arena, &full);
}
