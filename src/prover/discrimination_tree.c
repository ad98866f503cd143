#include "prover/discrimination_tree.h"

#include <string.h>

enum { KEY_LIMIT = 40, FEW_BRANCHES = 8 };

/* Variables are numbered as they first occur and come before symbols: a label is a variable's
 * number, or KEY_LIMIT + a symbol. */
typedef struct {
    uint32_t label;
    uint32_t newest; /* No entry below has a later date. */
    struct TreeNode *node;
} Branch;

typedef struct TreeNode {
    Branch *branches; /* Sorted by label. */
    uint32_t count, capacity;
    VEC(TreeEntry) entries;
} TreeNode;

typedef struct {
    uint32_t labels[KEY_LIMIT];
    const Term *variables[KEY_LIMIT];
    uint32_t count, variable_count;
} Key;

static void key_add(Key *key, const Term *term)
{
    if (!term_is_variable(term)) {
        key->labels[key->count++] = KEY_LIMIT + term->symbol;
        for (uint32_t i = 0; i < term->arity && key->count < KEY_LIMIT; i++)
            key_add(key, term->args[i]);
        return;
    }
    uint32_t number = 0;
    while (number < key->variable_count && key->variables[number] != term)
        number++;
    if (number == key->variable_count)
        key->variables[key->variable_count++] = term;
    key->labels[key->count++] = number;
}

static void key_make(Key *key, const Term *term)
{
    key->count = key->variable_count = 0;
    key_add(key, term);
    budget_spend(5 * key->count);
}

/* The first branch from `low` on whose label is not less than `label`. */
static inline uint32_t branch_search(const TreeNode *node, uint32_t low, uint32_t label)
{
    for (uint32_t high = node->count; high - low > FEW_BRANCHES;) {
        const uint32_t middle = (low + high) / 2;
        if (node->branches[middle].label < label)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < node->count && node->branches[low].label < label)
        low++;
    return low;
}

static Branch *branch_ensure(Arena *arena, TreeNode *node, uint32_t label)
{
    const uint32_t at = branch_search(node, 0, label);
    if (at < node->count && node->branches[at].label == label)
        return &node->branches[at];
    if (node->count == node->capacity) {
        const uint32_t capacity = MAX(1, 2 * node->capacity);
        node->branches = arena_resize(arena, node->branches, node->capacity * sizeof(Branch),
                                      capacity * sizeof(Branch));
        node->capacity = capacity;
    }
    budget_spend((node->count - at) / 16);
    memmove(&node->branches[at + 1], &node->branches[at], (node->count++ - at) * sizeof(Branch));
    node->branches[at] = (Branch){.label = label, .node = NEW(arena, TreeNode)};
    return &node->branches[at];
}

void tree_insert(DiscriminationTree *tree, const Term *term, TreeEntry entry)
{
    Key key;
    key_make(&key, term);
    if (!tree->root)
        tree->root = NEW(tree->arena, TreeNode);
    TreeNode *node = tree->root;
    for (uint32_t i = 0; i < key.count; i++) {
        Branch *branch = branch_ensure(tree->arena, node, key.labels[i]);
        branch->newest = MAX(branch->newest, entry.date);
        node = branch->node;
    }
    vec_push(tree->arena, &node->entries, entry);
}

static void node_remove(Arena *arena, TreeNode *node, const Key *key, uint32_t depth, uint32_t item)
{
    if (depth == key->count) {
        size_t kept = 0;
        vec_each (entry, &node->entries)
            if (entry->item != item)
                node->entries.at[kept++] = *entry;
        budget_spend(kept / 4);
        node->entries.count = kept;
        return;
    }
    const uint32_t at = branch_search(node, 0, key->labels[depth]);
    if (at == node->count || node->branches[at].label != key->labels[depth])
        return;
    TreeNode *child = node->branches[at].node;
    node_remove(arena, child, key, depth + 1, item);
    if (child->count || child->entries.count)
        return;
    vec_release(arena, &child->entries);
    arena_release(arena, child->branches, child->capacity * sizeof(Branch));
    arena_release(arena, child, sizeof *child);
    memmove(&node->branches[at], &node->branches[at + 1], (--node->count - at) * sizeof(Branch));
}

void tree_remove(DiscriminationTree *tree, const Term *term, uint32_t item)
{
    Key key;
    key_make(&key, term);
    node_remove(tree->arena, tree->root, &key, 0, item);
}

/* The parts of the query that are still to be matched: some arguments, then `rest`. */
typedef struct Pending {
    const Term *const *next, *const *end;
    const struct Pending *rest;
} Pending;

typedef struct {
    const TreeQuery *query;
    const Term *values[KEY_LIMIT];
    uint32_t work;
} Walk;

static bool offer_entries(Walk *walk, const TreeNode *node)
{
    const TreeQuery *query = walk->query;
    walk->work += node->entries.count / 4;
    vec_each (entry, &node->entries)
        if (entry->date > query->since &&
            (!query->features || features_allow(&entry->features, query->features)) &&
            query->accept(entry->item, query->context))
            return true;
    return false;
}

static bool walk_from(Walk *walk, const TreeNode *node, Pending pending, uint32_t bound)
{
    walk->work++;
    if (!node->count)
        return offer_entries(walk, node);
    if (pending.next == pending.end)
        pending = *pending.rest;
    const Term *term = *pending.next++;
    const uint32_t since = walk->query->since;
    uint32_t at = 0;
    for (; at < node->count && node->branches[at].label < KEY_LIMIT; at++) {
        const Branch *branch = &node->branches[at];
        const bool fresh = branch->label == bound;
        if (branch->newest <= since || (!fresh && walk->values[branch->label] != term))
            continue;
        walk->values[branch->label] = term;
        if (walk_from(walk, branch->node, pending, bound + fresh))
            return true;
    }
    const uint32_t label = KEY_LIMIT + term->symbol;
    at = branch_search(node, at, label);
    if (at == node->count || node->branches[at].label != label ||
        node->branches[at].newest <= since)
        return false;
    const Pending inside = {term->args, term->args + term->arity,
                            pending.next == pending.end ? pending.rest : &pending};
    return walk_from(walk, node->branches[at].node, inside, bound);
}

bool tree_find(const DiscriminationTree *tree, const Term *term, const TreeQuery *query)
{
    if (!tree->root)
        return false;
    Walk walk;
    walk.query = query;
    walk.work = 1;
    const bool found = walk_from(&walk, tree->root, (Pending){&term, &term + 1, NULL}, 0);
    budget_spend(walk.work);
    return found;
}
