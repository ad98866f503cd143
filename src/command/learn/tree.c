#include "learn/tree/tree.h"
#include "command/learn/separation.h"
#include "logic/print.h"

#include <string.h>

/* The sentence is always whole; the drawing and the data stop at these. */
enum { NODES_SHOWN = 2000, DEPTH_SHOWN = 200 };
enum { VALUES_LISTED = 4 };

typedef struct {
    Call *call;
    const Tree *tree;
    Block *graph;
    json_t **data; /* For each node that is shown. */
    size_t shown;
} Drawing;

static const char *threshold_text(const Drawing *drawing, const Condition *condition)
{
    const Features *features = drawing->tree->features;
    if (!condition->term)
        return condition->negated ? "(none)" : "any number";
    return string_format(drawing->call->arena, "%s %s",
                         condition->negated                    ? "not ≤"
                         : condition->symbol == SYMBOL_GREATER ? ">"
                                                               : "≤",
                         symbol_name(features->theory->bank, condition->term->symbol));
}

/* The values that are left for the last branch are listed if they are few and declared. */
static const char *others_text(const Drawing *drawing, const TreeNode *parent)
{
    const Feature *feature = parent->test.feature;
    if (!feature->column.attribute.complete || feature->codes >= parent->children + VALUES_LISTED)
        return "(other)";
    Strings names = {0};
    const TreeNode *sibling = &drawing->tree->nodes.at[parent->first_child];
    for (uint32_t code = 1; code <= feature->codes; code++) {
        if (sibling->code == code)
            sibling++;
        else
            vec_push(drawing->call->arena, &names,
                     feature_code_name(drawing->tree->features, feature, code));
    }
    return string_join(drawing->call->arena, &names, ", ", " or ");
}

static const char *branch_text(const Drawing *drawing, const TreeNode *node)
{
    const TreeNode *parent = &drawing->tree->nodes.at[node->parent];
    if (parent->test.below)
        return threshold_text(drawing, node->way.at);
    return node->code ? feature_code_name(drawing->tree->features, parent->test.feature, node->code)
                      : others_text(drawing, parent);
}

static const char *place_text(const Drawing *drawing, const TreeNode *node)
{
    Arena *arena = drawing->call->arena;
    Strings way = {NEW_ARRAY(arena, const char *, node->depth + 1), node->depth, node->depth + 1};
    for (; node->depth > 0; node = &drawing->tree->nodes.at[node->parent]) {
        const Gain *test = &drawing->tree->nodes.at[node->parent].test;
        way.at[node->depth - 1] =
            string_format(arena, "%s %s%s", test->feature->name, test->below ? "" : "= ",
                          branch_text(drawing, node));
    }
    return way.count ? string_join(arena, &way, ", ", ", ") : "the root";
}

static const char *test_text(const Drawing *drawing, const Gain *gain)
{
    if (!gain->below)
        return gain->feature->name;
    const Condition lower = tree_threshold(drawing->tree->features, gain);
    return string_format(drawing->call->arena, "%s %s", gain->feature->name,
                         threshold_text(drawing, &lower));
}

static void tabulate_gains(const Drawing *drawing, const TreeNode *node)
{
    static const char *const columns[] = {"test", "gain", "", NULL};
    Report *report = drawing->call->report;
    Block *table = report_table(
        report,
        string_format(report->arena, "At %s: %u positive, %u negative, entropy %.3f",
                      place_text(drawing, node), node->counts[true], node->counts[false],
                      entropy_of(node->counts[false], node->counts[true])),
        columns);
    vec_each (gain, &node->gains) {
        const bool taken = gain->feature == node->test.feature;
        const bool ties = gain->bits >= node->test.bits - GAIN_TOLERANCE;
        const Tone tone = taken ? TONE_GOOD : TONE_PLAIN;
        report_cell(report, table, tone, test_text(drawing, gain));
        report_cell(report, table, tone, string_format(report->arena, "%.3f", gain->bits));
        report_cell(report, table, tone, taken ? "taken" : ties ? "as good, but later" : "");
    }
}

static void describe_node(const Drawing *drawing, const TreeNode *node, json_t *data)
{
    data_integer(data, "positive", node->counts[true]);
    data_integer(data, "negative", node->counts[false]);
    if (!node->children) {
        data_bool(data, "class", node->positive);
        return;
    }
    data_string(data, "attribute", node->test.feature->name);
    const Term *threshold =
        node->test.below ? drawing->tree->nodes.at[node->first_child].way.at->term : NULL;
    if (threshold)
        data_string(data, "threshold",
                    symbol_name(drawing->tree->features->theory->bank, threshold->symbol));
    data_real(data, "entropy", entropy_of(node->counts[false], node->counts[true]));
    data_real(data, "gain", node->test.bits);
    json_t *gains = data_object(data, "gains");
    vec_each (gain, &node->gains)
        data_real(gains, gain->feature->name, gain->bits);
    data_array(data, "branches");
}

static void draw_node(const Drawing *drawing, const TreeNode *node)
{
    Report *report = drawing->call->report;
    const char *counts =
        string_format(report->arena, "%u+ %u-", node->counts[true], node->counts[false]);
    if (!node->children) {
        report_cell(report, drawing->graph, node->positive ? TONE_GOOD : TONE_BAD,
                    string_format(report->arena, "%s (%s)", node->positive ? "yes" : "no", counts));
        return;
    }
    const bool cut = node->first_child >= drawing->shown;
    report_cell(report, drawing->graph, TONE_PLAIN,
                string_format(report->arena, "%s? (%s, gain %.3f)%s", node->test.feature->name,
                              counts, node->test.bits, cut ? " …" : ""));
}

/* The first nodes, with all of a node's children or none. */
static size_t count_shown(const Tree *tree, size_t most)
{
    size_t shown = MIN(tree->nodes.count, most);
    while (tree->nodes.at[shown - 1].depth > DEPTH_SHOWN)
        shown--;
    return shown == tree->nodes.count ? shown
                                      : tree->nodes.at[tree->nodes.at[shown].parent].first_child;
}

static void describe_tree(const Learning *learning, const Tree *tree, size_t most)
{
    Call *call = learning->call;
    Drawing drawing = {.call = call, .tree = tree, .shown = count_shown(tree, most)};
    const TreeNode *nodes = tree->nodes.at;
    for (size_t i = 0; learning->trace && i < drawing.shown; i++)
        if (nodes[i].children)
            tabulate_gains(&drawing, &nodes[i]);
    drawing.graph = report_block(call->report, BLOCK_GRAPH,
                                 symbol_name(learning->theory->bank, learning->goal));
    drawing.data = NEW_ARRAY(call->arena, json_t *, drawing.shown);
    drawing.data[0] = data_object(call->report->data, "tree");
    for (uint32_t i = 0; i < drawing.shown; i++) {
        budget_spend(200);
        if (i > 0) {
            const char *label = branch_text(&drawing, &nodes[i]);
            drawing.data[i] =
                data_object(json_object_get(drawing.data[nodes[i].parent], "branches"), NULL);
            data_string(drawing.data[i], "value", label);
            vec_push(call->arena, &drawing.graph->edges, (Edge){nodes[i].parent, i, label});
        }
        describe_node(&drawing, &nodes[i], drawing.data[i]);
        draw_node(&drawing, &nodes[i]);
    }
    data_integer(call->report->data, "leaves", (long long)tree->leaves);
    data_integer(call->report->data, "depth", vec_last(&tree->nodes).depth);
    data_integer(call->report->data, "nodes_omitted",
                 (long long)(tree->nodes.count - drawing.shown));
    if (drawing.shown < tree->nodes.count)
        report_printf(call->report, BLOCK_PARAGRAPH,
                      "The lowest %zu of its %zu nodes are not drawn.",
                      tree->nodes.count - drawing.shown, tree->nodes.count);
}

static void describe_errors(const Learning *learning, const Tree *tree, Missing asked)
{
    Report *report = learning->call->report;
    if (tree->indiscernible.count)
        report_block(report, BLOCK_PARAGRAPH,
                     describe_indiscernible(learning, tree->features, &tree->indiscernible));
    if (tree->left_out)
        report_printf(report, BLOCK_PARAGRAPH,
                      "The tree was grown without %zu of those, for unknown cells.",
                      tree->left_out);
    if (tree->missing != asked)
        report_block(report, BLOCK_PARAGRAPH,
                     "Too many cells are unknown to send their examples down every branch, so they "
                     "went down the most common one.");
}

/* Keeps the features that told determinations of the goal have on their left. */
static void keep_told(const Learning *learning, const Features *all, FeatureList *kept)
{
    Map left = {0};
    vec_each (statement, &learning->theory->sentences)
        if (statement_determines(*statement, learning->goal))
            vec_each (literal, &(*statement)->determination->left)
                map_add(learning->call->arena, &left, literal->atom->symbol);
    vec_each (feature, &all->features) {
        const Attribute *attribute = &feature->column.attribute;
        bool named = map_find(&left, attribute->predicate) || map_find(&left, attribute->flag);
        vec_each (category, &attribute->categories)
            named |= map_find(&left, category->predicate) != NULL;
        if (named)
            vec_push(learning->call->arena, kept, feature);
    }
}

/* Narrows the features to those of a told determination, or else of the first smallest one. */
static Exit keep_relevant(const Learning *told, const Learning *learning, const Features **features)
{
    Call *call = learning->call;
    FeatureList kept = {0};
    if (told->theory != learning->theory) {
        keep_told(told, *features, &kept);
    } else {
        Minimal minimal = {call->arena, observations_of(call->arena, *features), .size = 0};
        Limit limit;
        const Exit status = find_determinations(learning, &minimal, &limit);
        if (status != EXIT_YES)
            return status;
        kept = minimal.found.at[0];
    }
    Features *narrowed = arena_copy(call->arena, *features, sizeof **features);
    memset(&narrowed->features, 0, sizeof narrowed->features);
    json_t *names = data_array(call->report->data, "relevant");
    vec_each (feature, &kept) {
        vec_push(call->arena, &narrowed->features, **feature);
        data_string(names, NULL, (*feature)->name);
    }
    report_printf(call->report, BLOCK_PARAGRAPH, "By %s determination, the tree may test %s.",
                  told->theory != learning->theory ? "the told" : "a smallest",
                  feature_names(call->arena, &kept));
    *features = narrowed;
    return EXIT_YES;
}

static Exit run(Call *call)
{
    const char *missing = call_option(call, "missing");
    const TreeOptions options = {call_count(call, "max-depth", SIZE_MAX),
                                 missing && strcmp(missing, "common") == 0 ? MISSING_COMMON
                                                                           : MISSING_EVERY,
                                 call_flag(call, "all") ? SIZE_MAX : NODES_SHOWN};
    if (missing && options.missing == MISSING_EVERY && strcmp(missing, "every") != 0)
        return call_refuse(call, "use `every` or `common`", "--missing cannot be %s", missing);
    Learning told;
    const Exit begun = learning_begin(call, &told);
    if (begun != EXIT_YES)
        return begun;
    Learning learning = told;
    if (call_flag(call, "relevant") || told.theory->tables.count)
        learning_set_determinations_aside(&learning);
    const Features *features = separation_features(&learning);
    if (!features)
        return EXIT_BAD_INPUT;
    const Exit status =
        call_flag(call, "relevant") ? keep_relevant(&told, &learning, &features) : EXIT_YES;
    if (status != EXIT_YES)
        return status;

    const Tree *tree = tree_grow(call->arena, features, options);
    describe_tree(&learning, tree, options.tabled);
    describe_errors(&learning, tree, options.missing);
    const bool counted =
        !tree->unknowns || (tree->missing == MISSING_EVERY && !tree->indiscernible.count);
    const Learned learned = {
        .remark = string_format(call->arena, "a tree of %s and depth %u, which says this.",
                                string_count(call->arena, tree->leaves, "leaf", "leaves"),
                                vec_last(&tree->nodes).depth),
        .errors = counted ? tree->minority : ERRORS_UNCLAIMED};
    return report_definition(&learning, features, tree_sentence(call->arena, tree), learned);
}

static const Option options[] = {
    {"relevant", OPTION_FLAG, NULL, "Test only the attributes of a told or smallest determination"},
    {"max-depth", OPTION_COUNT, "N", "Make at most N tests on a path"},
    {"missing", OPTION_TEXT, "every|common", "The branches that an unknown cell goes down"},
    {"all", OPTION_FLAG, NULL, "Draw more than the first 2000 nodes"},
    LEARNING_OPTIONS,
    {0},
};

const Command learn_tree_command = {
    .name = "learn tree",
    .usage = "FILE…",
    .summary = "Grow a decision tree by information gain",
    .learns = true,
    .options = options,
    .run = run,
};
