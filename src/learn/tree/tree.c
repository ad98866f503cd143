#include "learn/tree/tree.h"

/* Examples with unknown cells may be copied this often each, and this often besides. */
enum { COPIES_EACH = 50, COPIES_BESIDES = 20000 };

typedef struct {
    Arena *arena, *scratch;
    Tree *tree;
    TreeOptions options;
    Scorer scorer;
    VEC(Sample) samples; /* For each node, until it is split. */
    uint32_t *child_of;  /* By code, at the node in hand. */
    size_t copies;
} Grower;

Condition tree_threshold(const Features *features, const Gain *gain)
{
    const Feature *feature = gain->feature;
    if (gain->above == feature->absent)
        return condition_not(condition_is(feature, feature->absent));
    Bank *bank = features->theory->bank;
    const Term *const *values = feature->column.attribute.values.at;
    const Term *sum =
        term_binary(bank, SYMBOL_PLUS, values[gain->below - 1], values[gain->above - 1]);
    const Term *half = term_binary(bank, SYMBOL_DIVIDE, sum, number_from_long(bank, 2));
    return condition_compare(bank, feature, SYMBOL_LESS_EQUAL, number_evaluate(bank, half));
}

static TreeNode *add_child(Grower *grower, uint32_t parent, uint32_t code, Condition way)
{
    Tree *tree = grower->tree;
    const TreeNode child = {.way = conjunction_with(grower->arena, &(Conditions){0}, way),
                            .code = code,
                            .parent = parent,
                            .depth = tree->nodes.at[parent].depth + 1};
    vec_push(grower->arena, &tree->nodes, child);
    tree->nodes.at[parent].children++;
    return &vec_last(&tree->nodes);
}

static void send(Grower *grower, const Tally *tally, uint32_t child)
{
    grower->child_of[tally->code] = child;
    grower->tree->nodes.at[child].counts[false] += tally->counts[false];
    grower->tree->nodes.at[child].counts[true] += tally->counts[true];
}

static void branch_at_threshold(Grower *grower, uint32_t node, const Gain *test)
{
    const Features *features = grower->tree->features;
    const uint32_t first = grower->tree->nodes.count;
    const Condition lower = tree_threshold(features, test);
    add_child(grower, node, 0, lower);
    add_child(grower, node, 0,
              test->feature->absent ? condition_not(lower)
                                    : condition_compare(features->theory->bank, test->feature,
                                                        SYMBOL_GREATER, lower.term));
    vec_each (tally, &grower->scorer.tallies)
        send(grower, tally, first + (tally->code > test->below));
}

/* The values that no example here is known to have share one branch. In an attribute whose values
 * are not declared, an unknown cell may even hide one that no example has anywhere. */
static void branch_on_other_values(Grower *grower, uint32_t node, const Feature *feature)
{
    const Scorer *scorer = &grower->scorer;
    const size_t lacking = feature->codes - scorer->tallies.count;
    const bool hidden = grower->options.missing == MISSING_EVERY &&
                        scorer->unknown[false] + scorer->unknown[true] > 0 &&
                        !feature->column.attribute.complete && !feature_is_boolean(feature);
    if (lacking == 1 && !hidden) {
        uint32_t code = 1;
        while (code <= scorer->tallies.count && scorer->tallies.at[code - 1].code == code)
            code++;
        add_child(grower, node, code, condition_is(feature, code));
    } else if (lacking > 0 || hidden) {
        const Condition first = condition_is(feature, scorer->tallies.at[0].code);
        TreeNode *other = add_child(grower, node, 0, condition_not(first));
        for (size_t i = 1; i < scorer->tallies.count; i++)
            vec_push(grower->arena, &other->way,
                     condition_not(condition_is(feature, scorer->tallies.at[i].code)));
    }
}

static void branch_on_values(Grower *grower, uint32_t node, const Feature *feature)
{
    vec_each (tally, &grower->scorer.tallies) {
        add_child(grower, node, tally->code, condition_is(feature, tally->code));
        send(grower, tally, grower->tree->nodes.count - 1);
    }
    branch_on_other_values(grower, node, feature);
}

static size_t node_size(const TreeNode *node)
{
    return (size_t)node->counts[false] + node->counts[true];
}

/* The children that take the examples whose cell is unknown. */
static Range send_unknown(Grower *grower, const TreeNode *parent)
{
    TreeNode *nodes = grower->tree->nodes.at;
    Range takers = {parent->first_child, parent->first_child + parent->children - 1};
    if (grower->options.missing == MISSING_COMMON) {
        for (uint32_t child = takers.low; child <= takers.high; child++)
            if (node_size(&nodes[child]) > node_size(&nodes[takers.low]))
                takers.low = child;
        takers.high = takers.low;
    }
    const Tally unknown = {CELL_UNKNOWN,
                           {grower->scorer.unknown[false], grower->scorer.unknown[true]}};
    for (uint32_t child = takers.low; child <= takers.high; child++)
        send(grower, &unknown, child);
    grower->copies +=
        (size_t)(takers.high - takers.low) * (unknown.counts[false] + unknown.counts[true]);
    return takers;
}

static bool is_final(const Grower *grower, const TreeNode *node)
{
    return !node->counts[false] || !node->counts[true] || node->depth >= grower->options.max_depth;
}

static void partition_examples(Grower *grower, uint32_t node)
{
    TreeNode *nodes = grower->tree->nodes.at;
    const TreeNode *parent = &nodes[node];
    const Range takers = send_unknown(grower, parent);
    for (TreeNode *child = nodes + parent->first_child; child <= &vec_last(&grower->tree->nodes);
         child++) {
        const size_t size = node_size(child);
        child->positive = size ? child->counts[true] >= child->counts[false] : parent->positive;
        uint32_t *rows =
            is_final(grower, child) ? NULL : arena_alloc(grower->scratch, size * sizeof *rows);
        vec_push(grower->scratch, &grower->samples, (Sample){{rows, 0}, child->counts[true]});
    }
    const Rows rows = grower->samples.at[node].rows;
    budget_spend(1 + rows.count / 2);
    for (size_t i = 0; i < rows.count; i++) {
        const uint32_t code = column_cell(&parent->test.feature->column, rows.at[i]);
        const Range to =
            code == CELL_UNKNOWN ? takers : (Range){grower->child_of[code], grower->child_of[code]};
        budget_spend(to.high - to.low);
        for (uint32_t child = to.low; child <= to.high; child++) {
            Rows *dealt = &grower->samples.at[child].rows;
            if (dealt->at)
                dealt->at[dealt->count++] = rows.at[i];
        }
    }
}

/* A test without gain is still taken, as the next may then tell all: think of exclusive or. */
static bool choose_test(Grower *grower, uint32_t number)
{
    TreeNode *node = &grower->tree->nodes.at[number];
    vec_each (feature, &grower->tree->features->features) {
        Gain gain;
        if (!scorer_gain(&grower->scorer, feature, grower->samples.at[number], &gain))
            continue;
        if (number < grower->options.tabled)
            vec_push(grower->arena, &node->gains, gain);
        if (!node->test.feature || gain.bits > node->test.bits + GAIN_TOLERANCE)
            node->test = gain;
    }
    return node->test.feature != NULL;
}

static void grow_node(Grower *grower, uint32_t number)
{
    Tree *tree = grower->tree;
    TreeNode *node = &tree->nodes.at[number];
    const Sample sample = grower->samples.at[number];
    if (is_final(grower, node) || !choose_test(grower, number)) {
        tree->leaves++;
        tree->minority += node->counts[!node->positive];
    } else {
        const Gain test = node->test;
        node->first_child = tree->nodes.count;
        scorer_tally(&grower->scorer, test.feature, sample);
        if (test.below)
            branch_at_threshold(grower, number, &test);
        else
            branch_on_values(grower, number, test.feature);
        partition_examples(grower, number);
    }
    if (sample.rows.at)
        arena_release(grower->scratch, sample.rows.at, sample.rows.count * sizeof *sample.rows.at);
}

static void make_root(Grower *grower)
{
    Tree *tree = grower->tree;
    const Features *features = tree->features;
    const Word *left_out = tree->left_out ? tree->indiscernible.vague : NULL;
    TreeNode root = {0};
    Rows rows = {arena_alloc(grower->scratch, (features->count - tree->left_out) * sizeof *rows.at),
                 0};
    for (int positive = true; positive >= false; positive--) {
        const Rows some = rows_of_class(grower->scratch, features, positive);
        for (size_t i = 0; i < some.count; i++) {
            if (!left_out || !bitset_has(left_out, some.at[i])) {
                rows.at[rows.count++] = some.at[i];
                root.counts[positive]++;
            }
        }
    }
    root.positive = root.counts[true] >= root.counts[false];
    vec_push(grower->arena, &tree->nodes, root);
    vec_push(grower->scratch, &grower->samples, (Sample){rows, root.counts[true]});
}

/* False, with nothing kept, if there were too many copies. */
static bool grow(Arena *arena, Tree *tree, TreeOptions options)
{
    const Features *features = tree->features;
    Grower grower = {arena_new(arena), arena_new(arena), tree, options, .copies = 0};
    uint32_t most_codes = 0;
    vec_each (feature, &features->features)
        most_codes = MAX(most_codes, feature->codes);
    grower.child_of = NEW_ARRAY(grower.scratch, uint32_t, most_codes + 1);
    grower.scorer = scorer_new(grower.scratch, features);
    const size_t allowed = COPIES_EACH * features->count + COPIES_BESIDES;
    make_root(&grower);
    for (uint32_t node = 0; node < tree->nodes.count && grower.copies <= allowed; node++)
        grow_node(&grower, node);
    arena_free(grower.scratch);
    if (grower.copies > allowed)
        arena_free(grower.arena);
    return grower.copies <= allowed;
}

const Tree *tree_grow(Arena *arena, const Features *features, TreeOptions options)
{
    Tree seed = {.features = features, .missing = options.missing}, *tree = NEW(arena, Tree);
    vec_each (feature, &features->features)
        seed.unknowns |= feature->column.unknown > 0;
    *tree = seed;
    if (seed.unknowns) {
        tree->indiscernible = seed.indiscernible = indiscernible_find(arena, features);
        const size_t vague = bitset_count(seed.indiscernible.vague, bitset_words(features->count));
        if (options.missing == MISSING_EVERY && vague < features->count)
            tree->left_out = vague;
    }
    if (!grow(arena, tree, options)) {
        seed.missing = options.missing = MISSING_COMMON;
        *tree = seed;
        grow(arena, tree, options);
    }
    if (!seed.unknowns && tree->minority)
        tree->indiscernible = indiscernible_find(arena, features);
    return tree;
}

typedef struct {
    uint32_t node;
    Conditions above;
} Descent;

static bool is_positive_leaf(const TreeNode *node)
{
    return !node->children && node->positive;
}

/* Whether the node is the branch for all other values, and a positive leaf. In the sentence it then
 * speaks for its siblings that are such leaves too. */
static bool speaks_for_siblings(const Tree *tree, const TreeNode *node)
{
    return node->depth > 0 && !node->code && !tree->nodes.at[node->parent].test.below &&
           is_positive_leaf(node);
}

static Conditions path_to(Arena *scratch, const Tree *tree, Descent descent)
{
    const TreeNode *node = &tree->nodes.at[descent.node];
    const TreeNode *siblings = &tree->nodes.at[tree->nodes.at[node->parent].first_child];
    Conditions path = descent.above;
    for (size_t i = 0; i < node->way.count; i++) {
        if (speaks_for_siblings(tree, node) && is_positive_leaf(&siblings[i]))
            continue;
        Conditions shorter = path;
        path = conjunction_with(scratch, &shorter, node->way.at[i]);
        if (shorter.at != descent.above.at)
            vec_release(scratch, &shorter);
    }
    return path;
}

const Formula *tree_sentence(Arena *arena, const Tree *tree)
{
    Arena *scratch = arena_new(arena);
    Formulas paths = {0};
    VEC(Descent) pending = {0};
    if (tree->nodes.at->children || tree->nodes.at->positive)
        vec_push(scratch, &pending, (Descent){0});
    while (pending.count) {
        const TreeNode *node = &tree->nodes.at[vec_last(&pending).node];
        const Conditions path = path_to(scratch, tree, vec_pop(&pending));
        if (!node->children)
            vec_push(scratch, &paths, conjunction_formula(arena, tree->features, &path));
        const TreeNode *children = &tree->nodes.at[node->first_child];
        for (uint32_t i = node->children; i-- > 0;) {
            const bool spoken_for =
                i + 1 < node->children && speaks_for_siblings(tree, &children[node->children - 1]);
            if (children[i].children || (children[i].positive && !spoken_for))
                vec_push(scratch, &pending, (Descent){node->first_child + i, path});
        }
    }
    const Formula *condition = formula_junction(arena, FORMULA_OR, paths.at, paths.count);
    arena_free(scratch);
    return features_define(arena, tree->features, condition);
}
