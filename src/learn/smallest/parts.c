/* Single parts, by length. A part is tried only if all that remains of it without any one literal
 * can still be extended, and it is joined only for the examples that all those cover. */
#include "learn/smallest/pass.h"
#include "learn/smallest/redundancy.h"

enum { PROJECTED_ARITY = 4 };

enum {
    KNOWS_POSITIVES = 1,
    KNOWS_NEGATIVES = 2, /* Until then, that half of the cover is too large. */
    KNOWS_A_NEGATIVE = 4,
    IS_LEAN = 8, /* It has passed the tests for redundancy. */
    WAS_OFFERED = 16,
};

typedef struct {
    Word *cover;     /* NULL once nothing more can come of it. */
    uint32_t pass;   /* The last that met it. */
    uint8_t ceiling; /* On the size of any useful rule that holds it. */
    uint8_t limit;   /* The same under the prices of that pass. */
    uint8_t flags;
} Node;

struct Parts {
    Arena *arena;
    const Language *language;
    const Sample *sample;
    Map reflexive;
    /* For each set of head variables, if several examples agree on them: for each place in a cover,
     * the first example of its class that has the same values. */
    const uint32_t *leaders[1 << PROJECTED_ARITY];
    Node root; /* For the empty body. */
    BodySet bodies;
    VEC(Node) nodes; /* One for each body. */
    uint32_t pass;
    Ranking frontier; /* The nodes to extend. */
};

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

/* ---- Candidates */

typedef struct {
    const Body *body;
    uint64_t hash;
    Word *cover; /* NULL if the node exists. */
    uint8_t ceiling, limit;
} Draft;

typedef VEC(Draft) Drafts;

typedef struct {
    const Parts *parts;
    const Pass *pass;
    Hand *hand;
    Drafts *drafts;
    /* The body being extended: its variables, and those that nothing binds yet. */
    const Node *source;
    Mask held, pending;
    /* The extension: the variables of each literal, and the covers of its pieces. */
    Mask variables[RULE_LITERALS];
    VEC(const Word *) inherited;
} Drafter;

static Mask pending_variables(const Pass *pass, const Body *body)
{
    const Language *language = pass->language;
    if (!language->directed)
        return 0;
    return body_variables(language, body) & ~body_bound(language, body, language_head(language), 0);
}

/* Takes over the bounds of a smaller part within the draft. False if they rule the draft out. */
static bool inherit(Drafter *drafter, Body *piece, Draft *draft)
{
    const Parts *parts = drafter->parts;
    const int32_t number =
        body_set_find(&parts->bodies, piece, body_canonicalise(parts->language, piece));
    budget_spend(10);
    const Node *node = number == BODY_ABSENT ? NULL : &parts->nodes.at[number];
    const bool met = node && node->pass == parts->pass;
    if (!met && !drafter->pass->partial && !pending_variables(drafter->pass, piece))
        return false;
    if (!node)
        return true;
    draft->ceiling = MIN(draft->ceiling, node->ceiling);
    draft->limit = MIN(draft->limit, met ? node->limit : node->ceiling);
    if (draft->limit <= draft->body->count)
        return false;
    vec_push(drafter->hand->batch, &drafter->inherited, node->cover);
    return true;
}

/* Inherits from what remains without each literal from `first` to before `end`. */
static bool inherit_without(Drafter *drafter, Draft *draft, uint32_t first, uint32_t end)
{
    const Body *body = draft->body;
    const Mask head = language_head(drafter->parts->language);
    for (uint32_t left_out = first; left_out < end; left_out++) {
        /* Pieces without the new literal have had their say through the body being extended. */
        const Mask linked = linked_literals(
            drafter->variables, mask_below(body->count) ^ 1U << left_out, head, body->count - 1);
        Mask held = 0;
        mask_each (i, linked)
            held |= drafter->variables[i];
        Body piece;
        body_select(body, linked, &piece);
        if (held & head && !inherit(drafter, &piece, draft))
            return false;
    }
    return true;
}

/* A variable that is not bound yet must be the next thing seen to. */
static bool is_next_step(const Drafter *drafter, const Body *body)
{
    const BodyLiteral added = body->literals[body->count - 1];
    const Form *form = literal_form(drafter->parts->language, added);
    if (!drafter->pending)
        return true;
    return literal_variables_in(added, mask_below(form->slots) & ~form->inputs) & drafter->pending;
}

/* Most extensions fail at the first piece that is looked up, and most others have been met. */
static void consider(const Body *extended, void *context)
{
    Drafter *drafter = context;
    const Parts *parts = drafter->parts;
    const size_t bytes = parts->sample->words * sizeof(Word);
    const uint32_t last = extended->count - 1;
    drafter->variables[last] = literal_variables(parts->language, extended->literals[last]);
    /* A body that lacks a variable of the head needs one more literal at least. */
    const Mask lacking =
        parts->language->head_required & ~(drafter->held | drafter->variables[last]);
    if (drafter->source->limit < extended->count + 1 + (lacking != 0) ||
        !is_next_step(drafter, extended))
        return;
    Draft draft = {extended, 0, NULL, drafter->source->ceiling, drafter->source->limit};
    drafter->inherited.count = 0;
    if (!inherit_without(drafter, &draft, 0, MIN(last, 1)))
        return;
    Body body;
    body_copy(&body, extended);
    budget_spend(10);
    draft.hash = body_canonicalise(parts->language, &body);
    const int32_t known = body_set_find(&parts->bodies, &body, draft.hash);
    if (known != BODY_ABSENT &&
        (parts->nodes.at[known].pass == parts->pass || !parts->nodes.at[known].cover))
        return;
    if (!inherit_without(drafter, &draft, 1, last))
        return;
    Arena *arena = drafter->hand->batch;
    draft.body = body_keep(arena, &body);
    draft.cover = known == BODY_ABSENT ? arena_copy(arena, drafter->source->cover, bytes) : NULL;
    for (size_t i = 0; i < drafter->inherited.count && draft.cover; i++)
        bitset_and(draft.cover, draft.cover, drafter->inherited.at[i], parts->sample->words);
    vec_push(arena, drafter->drafts, draft);
}

typedef struct {
    Parts *parts;
    const Ranked *sources; /* NULL for the empty body. */
    Drafts drafts[BATCH_BODIES];
    Indexes numbers; /* Of the nodes to judge. */
} Batch;

static void draft_extensions(Pass *pass, Hand *hand, size_t index, void *context)
{
    Batch *batch = context;
    const Parts *parts = batch->parts;
    const Language *language = pass->language;
    const Body empty = body_empty(language), *body = &empty;
    Drafter drafter = {parts, pass, hand, &batch->drafts[index], .source = &parts->root};
    *drafter.drafts = (Drafts){0};
    if (batch->sources) {
        body = parts->bodies.bodies.at[batch->sources[index].number];
        drafter.source = &parts->nodes.at[batch->sources[index].number];
    }
    for (uint32_t i = 0; i < body->count; i++)
        drafter.held |= drafter.variables[i] = literal_variables(language, body->literals[i]);
    drafter.pending = pending_variables(pass, body);
    hand->out_of_length |= body->count + 1 == language->max_body;
    hand->out_of_variables |= body->variables == language->max_vars;
    const Mask anchors =
        body->count ? drafter.held & ~language_head(language) : language_head(language);
    body_each_extension(language, body, anchors, consider, &drafter);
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

/* ---- Judging */

typedef struct {
    const Parts *parts;
    Pass *pass;
    Hand *hand;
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
    return coverer_first(&judge->hand->coverer, positive ? &sample->positives : &sample->negatives,
                         index);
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
        node->limit = (uint8_t)pass_afford(judge->pass, judge->hand, node->cover, node->limit);
        if (!is_still_useful(judge))
            return false;
    }
    node->flags |= KNOWS_POSITIVES;
    return true;
}

static void lower_limit(Pass *pass, Hand *hand, Node *node)
{
    node->ceiling = (uint8_t)pool_ceiling(pass->pool, node->cover, node->ceiling);
    node->limit = (uint8_t)pass_afford(pass, hand, node->cover, MIN(node->limit, node->ceiling));
}

static void test_redundancy(const Judge *judge)
{
    const Language *language = judge->pass->language;
    const Sample *sample = judge->parts->sample;
    const Body *body = judge->body;
    Coverer *coverer = &judge->hand->coverer;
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
    node->flags |= IS_LEAN;
}

static void judge_node(Pass *pass, Hand *hand, size_t index, void *context)
{
    const Batch *batch = context;
    const Parts *parts = batch->parts;
    const Body *body = parts->bodies.bodies.at[batch->numbers.at[index]];
    const Mask mentioned = body_variables(pass->language, body) & language_head(pass->language);
    Node *node = &parts->nodes.at[batch->numbers.at[index]];
    const Judge judge = {
        parts, pass, hand,
        body,  node, mentioned < COUNT(parts->leaders) ? parts->leaders[mentioned] : NULL};
    lower_limit(pass, hand, node);
    if (node->limit <= body->count || node->flags & IS_LEAN)
        return;
    coverer_plan(&hand->coverer, pass->language, body, 0);
    if (!is_still_useful(&judge))
        return;
    if (!(node->flags & KNOWS_POSITIVES)) {
        if (!find_positives(&judge))
            return;
        lower_limit(pass, hand, node);
    }
    if (node->limit > body->count + 1)
        test_redundancy(&judge);
    else if (is_still_useful(&judge))
        find_negatives(&judge, false);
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

static Part part_of(const Language *language, const Body *body, const Node *node)
{
    const Mask used = body_variables(language, body), head = language_head(language);
    Part part = {body,
                 node->cover,
                 used & head,
                 language->directed &&
                     used & ~body_bound(language, body, language->head_inputs, language->max_depth),
                 (uint8_t)(body->variables - language->head.arity),
                 node->limit,
                 0};
    uint32_t types[RULE_VARIABLES];
    body_types(language, body, types);
    for (size_t i = 0; i < language->count_count; i++)
        mask_each (local, used & ~head)
            part.counted +=
                types[local] == language->counts[i].type ? UINT64_C(1) << 4 * i % 64 : 0;
    return part;
}

static void review(Pass *pass, Hand *hand, size_t index, void *context)
{
    const Parts *parts = context;
    lower_limit(pass, hand, &parts->nodes.at[parts->frontier.at[index].number]);
}

/* The rules of this length may have made some of the new parts pointless. */
static void settle_frontier(Parts *parts, Pass *pass, uint32_t length)
{
    const Language *language = pass->language;
    Ranking *frontier = &parts->frontier;
    pass_share_out(pass, frontier->count, 20 + pass->pool->cheap.count / 4, review, parts);
    pass_end_batch(pass);
    size_t kept = 0;
    vec_each (ranked, frontier) {
        const Body *body = parts->bodies.bodies.at[ranked->number];
        const Node *node = &parts->nodes.at[ranked->number];
        budget_spend(20);
        if (node->limit < length + 2)
            continue;
        if (!language->directed ||
            !(body_variables(language, body) &
              ~body_bound(language, body, language_head(language), language->max_depth)))
            conjoiner_add(pass, part_of(language, body, node));
        if (body->variables > language->head.arity)
            frontier->at[kept++] = (Ranked){pass_promise(pass, node->cover), ranked->number};
    }
    frontier->count = kept;
    ranking_sort(frontier);
}

static void run_batch(Parts *parts, Pass *pass, const Ranked *sources, size_t count)
{
    Arena *arena = pass->hands[0].batch;
    Batch batch = {.parts = parts, .sources = sources};
    pass_share_out(pass, count, 200 * pass->language->forms.count, draft_extensions, &batch);
    for (size_t i = 0; i < count; i++)
        vec_each (draft, &batch.drafts[i])
            admit(&batch, arena, draft);
    pass_share_out(pass, batch.numbers.count, 100 * parts->sample->words, judge_node, &batch);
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
    Ranking sources = parts->frontier;
    parts->frontier = (Ranking){0};
    if (length == 1) {
        parts->pass++;
        run_batch(parts, pass, NULL, 1);
    }
    const uint64_t deadline = pass_deadline(pass);
    for (size_t first = 0, count;
         length > 1 && (count = pass_next_batch(pass, first, sources.count, deadline));
         first += count) {
        run_batch(parts, pass, sources.at + first, count);
        quest_progress(pass->quest, "rules", length + 1);
    }
    vec_release(parts->arena, &sources);
    settle_frontier(parts, pass, length);
    return parts->frontier.count > 0;
}
