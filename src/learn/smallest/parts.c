/* Single parts, length by length and in batches. */
#include "decide/evidence.h"
#include "learn/smallest/node.h"
#include "learn/smallest/redundancy.h"
#include "learn/smallest/thresholds.h"

/* A proof that takes less is found as quickly without looking ahead. */
#define LOOK_AHEAD_STEPS (256 * STEPS_PER_MS)

static size_t find_leaders(Arena *scratch, const Examples *examples, Mask variables,
                           uint32_t *leaders)
{
    Relation *seen = relation_new(scratch, columns_count(variables));
    Indexes firsts = {0};
    for (uint32_t i = 0; i < examples->count; i++) {
        TermId key[PROJECTED_ARITY];
        columns_gather(variables, examples_tuple(examples, i), key);
        const size_t row = (size_t)relation_add(seen, key);
        if (row == firsts.count)
            vec_push(scratch, &firsts, i);
        leaders[i] = firsts.at[row];
    }
    budget_spend(3 * examples->count);
    return examples->count - firsts.count;
}

Parts *parts_new(Arena *arena, const Language *language, const Sample *sample)
{
    Parts *parts = NEW(arena, Parts);
    *parts =
        (Parts){arena, language, sample, .reflexive = redundancy_reflexive_types(arena, language)};
    parts->offering = *language;
    parts->offering.offered = thresholds_needed(arena, language, sample);
    const uint8_t largest = (uint8_t)(language->max_body + 1);
    parts->root =
        (Node){NEW_ARRAY(arena, Word, sample->words), .ceiling = largest, .limit = largest};
    sample_fill(sample, parts->root.cover);
    for (Mask set = 1; set < language_head(language) && language->head.arity <= PROJECTED_ARITY;
         set++) {
        Arena *scratch = arena_new(arena);
        uint32_t *leaders = NEW_ARRAY(arena, uint32_t, sample->words * WORD_BITS);
        if (find_leaders(scratch, &sample->positives, set, leaders) +
            find_leaders(scratch, &sample->negatives, set, leaders + sample->split * WORD_BITS))
            parts->leaders[set] = leaders;
        arena_free(scratch);
    }
    return parts;
}

typedef struct {
    Parts *parts;
    const Ranked *sources;
    Drafts drafts[BATCH_BODIES];
    Indexes numbers; /* Of the nodes to judge. */
} Batch;

static void extend(Pass *pass, PerThread *thread, size_t index, void *context)
{
    Batch *batch = context;
    batch->drafts[index] = node_extend(batch->parts, pass, thread, batch->sources[index].number);
}

static void judge(Pass *pass, PerThread *thread, size_t index, void *context)
{
    const Batch *batch = context;
    node_judge(batch->parts, pass, thread, batch->numbers.at[index]);
}

static void admit(Batch *batch, Arena *arena, const Draft *draft)
{
    Parts *parts = batch->parts;
    int32_t number = body_set_find(&parts->bodies, draft->body, draft->hash);
    if (number == BODY_ABSENT) {
        number = (int32_t)body_set_add(parts->arena, &parts->bodies, draft->body, draft->hash);
        vec_push(parts->arena, &parts->nodes,
                 (Node){arena_copy(parts->arena, draft->cover, parts->sample->words * sizeof(Word)),
                        .ceiling = draft->ceiling});
    }
    Node *node = &parts->nodes.at[number];
    if (node->pass == parts->pass)
        return;
    node->pass = parts->pass;
    node->ceiling = MIN(node->ceiling, draft->ceiling);
    node->limit = MIN(node->ceiling, draft->limit);
    vec_push(arena, &batch->numbers, (uint32_t)number);
}

static void offer(Pass *pass, const Body *body, Node *node)
{
    if (node->limit <= body->count ||
        (node->flags & (KNOWS_POSITIVES | KNOWS_NEGATIVES | WAS_OFFERED)) !=
            (KNOWS_POSITIVES | KNOWS_NEGATIVES))
        return;
    node->flags |= WAS_OFFERED;
    if (body_is_rule(pass->language, body))
        pool_add(pass->pool, body, node->cover);
}

static void review(Pass *pass, PerThread *thread, size_t index, void *context)
{
    const Parts *parts = context;
    node_review(pass, thread, &parts->nodes.at[parts->frontier.at[index].number]);
}

/* The rules of this length may have made some of the new parts pointless. */
static void settle_frontier(Parts *parts, Pass *pass, uint32_t length)
{
    const Language *language = pass->language;
    Ranking *frontier = &parts->frontier;
    pass_share_out(pass, frontier->count, 20 + pass->pool->cheap.count / 4, review, parts);
    pass_end_batch(pass);
    if (!pass->pool->noisy && !pass->partial &&
        pass->allowance >= threshold(pass->arena, LOOK_AHEAD_STEPS))
        parts_look_ahead(parts, pass, length);
    size_t kept = 0;
    vec_each (ranked, frontier) {
        const Body *body = parts->bodies.bodies.at[ranked->number];
        const Node *node = &parts->nodes.at[ranked->number];
        budget_spend(20);
        if (node->limit < length + 2)
            continue;
        if (body_is_bound(language, body, language_head(language)))
            conjoiner_add(pass, part_of(language, body, node->cover, node->limit));
        if (body->variables > language->head.arity)
            frontier->at[kept++] = (Ranked){pass_promise(pass, node->cover), ranked->number};
    }
    frontier->count = kept;
    ranking_sort(frontier);
}

static void run_batch(Parts *parts, Pass *pass, const Ranked *sources, size_t count)
{
    Arena *arena = pass->threads[0].batch;
    Batch batch = {.parts = parts, .sources = sources};
    pass_share_out(pass, count, 200 * parts->offering.offered->count, extend, &batch);
    for (size_t i = 0; i < count; i++)
        vec_each (draft, &batch.drafts[i])
            admit(&batch, arena, draft);
    pass_share_out(pass, batch.numbers.count, 100 * parts->sample->words, judge, &batch);
    vec_each (number, &batch.numbers) {
        const Body *body = parts->bodies.bodies.at[*number];
        Node *node = &parts->nodes.at[*number];
        offer(pass, body, node);
        if (node->limit > body->count + 1)
            vec_push(parts->arena, &parts->frontier, (Ranked){0, *number});
        if (node->ceiling <= body->count ||
            (node->ceiling == body->count + 1 && node->flags & (WAS_OFFERED | KNOWS_A_NEGATIVE))) {
            arena_release(parts->arena, node->cover, parts->sample->words * sizeof(Word));
            node->cover = NULL;
        }
    }
    pass_end_batch(pass);
}

bool parts_grow(Parts *parts, Pass *pass, uint32_t length)
{
    assert(length > 0);
    Ranking sources = parts->frontier;
    parts->frontier = (Ranking){0};
    if (length == 1) {
        parts->pass++;
        run_batch(parts, pass, &(Ranked){0, NODE_ROOT}, 1);
    }
    const uint64_t deadline = pass_deadline(pass);
    for (size_t first = 0, count;
         length > 1 && (count = pass_next_batch(pass, first, sources.count, deadline));
         first += count) {
        run_batch(parts, pass, sources.at + first, count);
        subproblem_progress(pass->subproblem, "rules", length + 1);
    }
    vec_release(parts->arena, &sources);
    settle_frontier(parts, pass, length);
    return parts->frontier.count > 0;
}
