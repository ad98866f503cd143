#include "decide/reduce/neighbourhood.h"

/* Items are numbered: the examples, then each block of facts. A key is twice a term's id where it
 * is a first argument, and one more where it is a later one. */
typedef struct {
    const Theory *theory;
    Indexes block_starts;
    size_t keys;
    uint32_t *starts; /* Key k has items[starts[k]] up to items[starts[k + 1]]. */
    uint32_t *items;
} Mentions;

typedef struct {
    Arena *arena;
    Indexes *keys;
} KeyList;

/* The facts of closed predicates reach the prover by way of the least model. */
static size_t open_count(const Theory *theory, const Facts *facts)
{
    return theory_is_closed(theory, facts->predicate) ? 0 : facts->count;
}

static void list_keys(const KeyList *list, const Term *term, bool later)
{
    if (term->arity == 0 && !term_is_variable(term))
        vec_push(list->arena, list->keys, 2 * term->id + later);
    for (uint32_t i = 0; i < term->arity; i++)
        list_keys(list, term->args[i], later || i > 0);
}

static bool list_atom_keys(const Term *atom, Polarity polarity, void *list)
{
    (void)polarity;
    list_keys(list, atom, false);
    return true;
}

static StoredFact fact_of(const Mentions *mentions, size_t item)
{
    size_t low = 0, high = mentions->block_starts.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(mentions->block_starts.at[middle] <= item ? &low : &high) = middle;
    }
    return (StoredFact){mentions->theory->facts.at[low], item - mentions->block_starts.at[low]};
}

/* Rows have none: a row is found by its name, and leads nowhere else. */
static void list_item_keys(KeyList *list, const Mentions *mentions, size_t item)
{
    const Theory *theory = mentions->theory;
    budget_spend(3);
    if (item >= theory->example_count) {
        const StoredFact fact = fact_of(mentions, item);
        const Facts *facts = fact.statement->facts;
        for (uint32_t i = 0; i < facts->arity; i++)
            list_keys(list, term_by_id(theory->bank, facts->args[fact.index * facts->arity + i]),
                      i > 0);
        return;
    }
    const ExampleRun *run = theory_run(theory, item);
    const Formula *description = run->table ? NULL : run->statements[item - run->first]->sentence;
    if (description)
        formula_each_atom(description, POLARITY_POSITIVE, list_atom_keys, list);
}

static void *index_mentions(Arena *arena, const Theory *theory)
{
    Mentions *mentions = NEW(arena, Mentions);
    *mentions = (Mentions){theory, .keys = 2 * bank_term_count(theory->bank)};
    size_t bulk = theory->example_count;
    vec_each (statement, &theory->facts) {
        vec_push(arena, &mentions->block_starts, bulk);
        bulk += open_count(theory, (*statement)->facts);
    }

    /* A counting sort. The counts start two places up, and filling moves them into place. */
    uint32_t *starts = mentions->starts = NEW_ARRAY(arena, uint32_t, mentions->keys + 2);
    Indexes keys = {0};
    KeyList list = {arena, &keys};
    const size_t first = theory->described.count ? 0 : theory->example_count;
    for (size_t item = first; item < bulk; item++, keys.count = 0) {
        list_item_keys(&list, mentions, item);
        vec_each (key, &keys)
            starts[*key + 2]++;
    }
    for (size_t key = 0; key < mentions->keys; key++)
        starts[key + 2] += starts[key + 1];
    mentions->items = NEW_ARRAY(arena, uint32_t, starts[mentions->keys + 1]);
    for (size_t item = first; item < bulk; item++, keys.count = 0) {
        list_item_keys(&list, mentions, item);
        vec_each (key, &keys)
            mentions->items[starts[*key + 1]++] = item;
    }
    return mentions;
}

typedef struct {
    Arena *arena;
    const Mentions *mentions;
    Selection selection;
    Map taken, visited;
    Indexes queue; /* Keys, of which only the term matters. */
} Walk;

static void take(Walk *walk, size_t item)
{
    if (!map_add(walk->arena, &walk->taken, item))
        return;
    if (item < walk->mentions->theory->example_count)
        vec_push(walk->arena, &walk->selection.examples, item);
    else
        vec_push(walk->arena, &walk->selection.facts, fact_of(walk->mentions, item));
    list_item_keys(&(KeyList){walk->arena, &walk->queue}, walk->mentions, item);
}

static void visit(Walk *walk, uint32_t key, size_t room)
{
    const Mentions *mentions = walk->mentions;
    const Theory *theory = mentions->theory;
    budget_spend(5);
    if (walk->taken.entries.count >= room || !map_add(walk->arena, &walk->visited, key))
        return;
    size_t row;
    vec_each (run, &theory->runs)
        if (run->table &&
            table_find_row(theory->bank, run->table, term_by_id(theory->bank, key / 2), &row))
            take(walk, run->first + row);
    if (key >= mentions->keys)
        return;
    const uint32_t start = mentions->starts[key], end = mentions->starts[key + 1];
    if (end - start <= room - MIN(room, walk->taken.entries.count))
        for (uint32_t i = start; i < end; i++)
            take(walk, mentions->items[i]);
}

Selection neighbourhood_select(Arena *arena, const Theory *theory, const Question *question,
                               size_t room)
{
    Walk walk = {arena, theory_derived(theory, index_mentions), .selection = {.examples = {0}}};
    KeyList list = {arena, &walk.queue};
    vec_each (premise, &question->further)
        formula_each_atom(premise->formula, POLARITY_POSITIVE, list_atom_keys, &list);
    vec_each (atom, &question->atoms)
        list_keys(&list, *atom, false);
    const size_t seeds = walk.queue.count;
    for (size_t i = 0; i < seeds; i++)
        visit(&walk, walk.queue.at[i] & ~1U, SIZE_MAX);
    for (size_t i = 0; i < walk.queue.count; i++) {
        visit(&walk, walk.queue.at[i] & ~1U, room);
        visit(&walk, walk.queue.at[i] | 1, room);
    }
    return walk.selection;
}
