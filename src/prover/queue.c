/* The clauses that wait to be given. Several queues order them, and take turns. */
#include "prover/search.h"

typedef struct {
    uint32_t plain, related;
} Cost;

static Cost term_cost(const Search *search, const Term *term)
{
    if (term_is_variable(term))
        return (Cost){search->strategy->variable_cost, search->strategy->variable_cost};
    Note *note = note_of(term);
    if (!note->cost) {
        Cost sum = {SYMBOL_COST, facts_of(&search->signature, term->symbol)->cost};
        for (uint32_t i = 0; i < term->arity; i++) {
            const Cost part = term_cost(search, term->args[i]);
            sum.plain += part.plain;
            sum.related += part.related;
        }
        budget_spend(2);
        note->cost = MIN(sum.plain, UINT16_MAX);
        if (!note->related_cost)
            note->related_cost = MIN(sum.related, UINT16_MAX);
    }
    return (Cost){note->cost, note->related_cost};
}

static uint32_t with_quarters(uint32_t cost, uint32_t quarters)
{
    return cost + cost * quarters / 4;
}

static uint32_t sides_cost(const Strategy *strategy, uint32_t left, uint32_t right)
{
    return with_quarters(MAX(left, right), strategy->larger_extra) + MIN(left, right);
}

static Cost literal_cost(const Search *search, Literal literal)
{
    const Strategy *strategy = search->strategy;
    const bool equation = is_equation(literal.atom);
    const Cost left = term_cost(search, equation ? literal.atom->args[0] : literal.atom);
    const Cost right = equation ? term_cost(search, literal.atom->args[1]) : (Cost){0};
    const uint32_t extra = literal.positive ? strategy->positive_extra : 0;
    return (Cost){strategy->literal_cost +
                      with_quarters(sides_cost(strategy, left.plain, right.plain), extra),
                  strategy->literal_cost +
                      with_quarters(sides_cost(strategy, left.related, right.related), extra)};
}

static void heap_push(Arena *arena, Queue *queue, uint64_t key)
{
    vec_push(arena, &queue->heap, key);
    uint64_t *heap = queue->heap.at;
    size_t at = queue->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
    budget_spend(2);
}

static uint64_t heap_pop(Queue *queue)
{
    uint64_t *heap = queue->heap.at;
    const uint64_t least = heap[0], key = vec_pop(&queue->heap);
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < queue->heap.count; at = child) {
        child += child + 1 < queue->heap.count && heap[child + 1] < heap[child];
        if (heap[child] >= key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = key;
    budget_spend(12);
    return least;
}

void queue_add(Search *search, Derived *clause)
{
    enum { LATER = 1 << 24, COST_BITS = 16 };
    clause->state = STATE_WAITING;
    if (!clause->count) {
        if (clause->conditions)
            vec_push(search->arena, &search->conflicts, clause);
        else
            search->found = clause;
        return;
    }
    Cost cost = {0};
    bool negative = true;
    for (uint32_t i = 0; i < clause->count; i++) {
        const Cost part = literal_cost(search, clause->literals[i]);
        cost.plain = MIN(cost.plain + part.plain, LATER - 1);
        cost.related = MIN(cost.related + part.related, LATER - 1);
        negative &= !clause->literals[i].positive;
    }
    const uint32_t priorities[QUEUE_COUNT] = {
        [QUEUE_SHALLOWEST] =
            MIN(clause->depth, UINT16_MAX) << COST_BITS | MIN(cost.related, UINT16_MAX),
        [QUEUE_LIGHTEST] = cost.plain,
        [QUEUE_RELATED] = cost.related,
        [QUEUE_SUPPORTED] = cost.related + (clause->from_goal ? 0 : LATER),
        [QUEUE_GROUND] = cost.related + (clause->variables ? LATER : 0),
        [QUEUE_NEGATIVE] = cost.plain + (negative ? 0 : LATER),
    };
    for (uint32_t kind = 0; kind < QUEUE_COUNT; kind++)
        if (search->strategy->shares[kind])
            heap_push(search->arena, &search->queues[kind],
                      (uint64_t)priorities[kind] << 32 | clause->id);
}

static bool is_known(Search *search, uint64_t hash)
{
    budget_spend(6);
    for (HashProbe probe = hash_probe(hash); hash_next(&search->known, &probe);) {
        Derived *known = search->clauses.at[probe.index];
        const bool stands = known->state == STATE_WAITING || known->state == STATE_ACTIVE ||
                            (known->state == STATE_REDUNDANT && !known->conditions);
        if (stands && derived_has_literals(known, &search->literals) &&
            conditions_include(search, known->conditions)) {
            known->dispensable = false; /* It now stands for this inference too. */
            return true;
        }
    }
    return false;
}

static bool draft_is_too_large(const Search *search)
{
    vec_each (literal, &search->draft)
        if (literal->left->size > search->size_limit ||
            (literal->right && literal->right->size > search->size_limit))
            return true;
    return false;
}

void queue_conclusion(Search *search, const Inference *inference)
{
    conclude_draft(search, inference);
    if (draft_is_too_large(search)) {
        search->incomplete = true;
        return;
    }
    conditions_inherit(search, inference->parents[0], inference->parents[1]);
    const bool needed = simplify_draft(search);
    conditions_freeze(search, inference);
    if (!needed)
        return;
    const uint64_t hash = literals_hash(&search->literals);
    if (is_known(search, hash))
        return;
    Derived *clause = derived_new(search, inference, search->literals.at, search->literals.count);
    clause->dispensable = true;
    hash_insert(search->arena, &search->known, hash, clause->id);
    queue_add(search, clause);
}

static bool is_orphan(const Derived *clause)
{
    Derived *const *parents = clause->inference.parents;
    return clause->dispensable && (parents[0]->state == STATE_REDUNDANT ||
                                   (parents[1] && parents[1]->state == STATE_REDUNDANT));
}

/* Each queue earns its share every turn, and the richest pays for the turn. */
static Queue *queue_in_turn(Search *search)
{
    Queue *richest = NULL;
    int32_t total = 0;
    for (uint32_t kind = 0; kind < QUEUE_COUNT; kind++) {
        Queue *queue = &search->queues[kind];
        const int32_t share = search->strategy->shares[kind];
        queue->credit += share;
        total += share;
        if (share && (!richest || queue->credit > richest->credit))
            richest = queue;
    }
    richest->credit -= total;
    return richest;
}

Derived *queue_take(Search *search)
{
    while (search->urgent.count) {
        Derived *clause = vec_pop(&search->urgent);
        if (cases_hold(&search->cases, clause->conditions))
            return clause;
    }
    /* Every queue holds every waiting clause, so when one is empty all are. */
    for (Queue *queue = queue_in_turn(search); queue->heap.count;) {
        Derived *clause = search->clauses.at[(uint32_t)heap_pop(queue)];
        if (clause->state != STATE_WAITING)
            continue;
        const bool needed = !is_orphan(clause) && cases_hold(&search->cases, clause->conditions);
        clause->state = needed ? STATE_NEW : STATE_DROPPED;
        if (clause->state == STATE_NEW)
            return clause;
    }
    return NULL;
}
