/* Which recursions reachability can answer, and their graphs. */
#include "eval/least/recursion_graph.h"

/* The recursive literal, or NULL. `several` is set if there are more. */
static const Subgoal *recursive_literal(const JoinRule *join_rule, const Component *component,
                                        bool *several)
{
    const Subgoal *found = NULL;
    for (const Subgoal *subgoal = join_rule->body; subgoal != join_rule->body + join_rule->count;
         subgoal++) {
        if (subgoal->extension && subgoal->extension->component == component) {
            *several |= found != NULL;
            found = subgoal;
        }
    }
    return found;
}

static uint32_t occurrences(LeastModel *model, const JoinRule *join_rule, uint32_t arity,
                            Argument variable)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < arity; i++)
        count += join_rule->head[i] == variable;
    for (const Subgoal *subgoal = join_rule->body; subgoal != join_rule->body + join_rule->count;
         subgoal++) {
        const JoinLiteral *literal = &subgoal->literal;
        if (!literal->relation)
            count += term_contains(literal->test, term_variable(model->join.bank, variable));
        for (uint32_t i = 0; literal->relation && i < literal->relation->arity; i++)
            count += literal->args[i] == variable;
    }
    return count;
}

/* The columns that every recursive rule of the component passes through and does not look at. */
static Columns passed_columns(LeastModel *model, const Component *component)
{
    Columns passed = columns_all(KEY_LIMIT);
    bool unfit = !component->recursive;
    vec_each (member, &component->members) {
        const uint32_t arity = (*member)->answers->arity;
        unfit |= (*member)->guarded || 2 * arity > KEY_LIMIT;
        passed &= columns_all(arity);
        vec_each (join_rule, &(*member)->join_rules) {
            const Subgoal *inner = recursive_literal(join_rule, component, &unfit);
            for (uint32_t i = 0; inner && i < MIN(arity, inner->literal.relation->arity); i++)
                if (join_rule->head[i] & ARGUMENT_CONSTANT ||
                    join_rule->head[i] != inner->literal.args[i] ||
                    occurrences(model, join_rule, arity, join_rule->head[i]) != 2)
                    passed &= ~columns_one(i);
        }
    }
    return unfit ? 0 : passed;
}

int reachability_diagonal(LeastModel *model, const Subgoal *subgoal, JoinRules *sources)
{
    const JoinLiteral *literal = &subgoal->literal;
    const Component *component = subgoal->extension->component;
    Columns repeated = 0;
    for (uint32_t i = 0; i < literal->relation->arity; i++)
        for (uint32_t k = 0; k < i; k++)
            if (literal->args[i] == literal->args[k] && !(literal->args[i] & ARGUMENT_CONSTANT))
                repeated |= columns_one(i) | columns_one(k);
    repeated &= repeated ? passed_columns(model, component) : 0;
    if (!repeated)
        return -1;
    bool several = false;
    vec_each (member, &component->members)
        vec_each (join_rule, &(*member)->join_rules)
            if (!recursive_literal(join_rule, component, &several))
                vec_push(model->arena, sources, *join_rule);
    return __builtin_ctzll(repeated);
}

uint32_t recursion_graph_node(RecursionGraph *recursion, Layer *layer, const TermId *key)
{
    const int32_t row = relation_add(layer->nodes, key);
    if ((size_t)row == layer->numbers.count)
        vec_push(recursion->arena, &layer->numbers, recursion->node_count++);
    budget_spend(3);
    return layer->numbers.at[row];
}

/* The rule without its recursive literal, concluding the nodes of its head and of that literal. */
static const JoinRule *link_join_rule(Arena *arena, const JoinRule *join_rule, const Subgoal *inner,
                                      const Link *link)
{
    Argument *head = NEW_ARRAY(arena, Argument, link->pairs->arity);
    columns_gather(link->from->columns, join_rule->head, head);
    columns_gather(link->to->columns, inner->literal.args, head + link->from->nodes->arity);
    Subgoal *body = arena_copy(arena, join_rule->body, join_rule->count * sizeof *body);
    body[inner - join_rule->body] = body[join_rule->count - 1];
    const JoinRule shortened = {join_rule->rule, head, body, join_rule->count - 1,
                                join_rule->variables};
    return arena_copy(arena, &shortened, sizeof shortened);
}

static bool recursion_add_rule(RecursionGraph *recursion, const Extension *extension,
                               const JoinRule *join_rule)
{
    Arena *arena = recursion->arena;
    Layer *layer = &recursion->layers[extension->place];
    bool several = false;
    const Subgoal *inner = recursive_literal(join_rule, extension->component, &several);
    PipelineDesign design = {.join_rule = join_rule,
                             .asked = layer->nodes,
                             .guard = arguments_in(arena, join_rule->head, layer->columns),
                             .target = layer->exits,
                             .incremental = inner != NULL};
    if (inner) {
        Link link = {.from = layer, .to = &recursion->layers[inner->extension->place]};
        design.target = link.pairs =
            relation_new(arena, layer->nodes->arity + link.to->nodes->arity);
        design.join_rule = link_join_rule(arena, join_rule, inner, &link);
        vec_push(arena, &recursion->links, link);
    }
    Pipeline *pipeline = pipeline_new(arena, recursion->model, design);
    Pipelines *list = inner ? &recursion->recursive_rules : &recursion->exit_rules;
    vec_push(arena, list, pipeline);
    return pipeline != NULL;
}

bool recursion_graph_start(RecursionGraph *recursion, const Component *component)
{
    Arena *arena = recursion->arena;
    recursion->layers = NEW_ARRAY(arena, Layer, component->members.count);
    vec_each (member, &component->members) {
        const uint32_t arity = (*member)->answers->arity;
        const Columns columns = columns_all(arity) & ~recursion->carried;
        recursion->layers[(*member)->place] =
            (Layer){.columns = columns,
                    .nodes = relation_new(arena, columns_count(columns)),
                    .exits = relation_new(arena, arity)};
    }
    vec_each (member, &component->members)
        vec_each (join_rule, &(*member)->join_rules)
            if (!recursion_add_rule(recursion, *member, join_rule))
                return false;
    return true;
}

void recursion_graph_explore(RecursionGraph *recursion)
{
    for (bool advanced = true; advanced;) {
        advanced = false;
        for (size_t i = 0; i < recursion->links.count; i++) {
            Link *link = &recursion->links.at[i];
            advanced |= pipeline_advance(recursion->recursive_rules.at[i]);
            for (; link->seen < link->pairs->count; link->seen++) {
                const TermId *pair = relation_row(link->pairs, link->seen);
                const uint32_t from = recursion_graph_node(recursion, link->from, pair);
                vec_push(recursion->arena, &recursion->arcs,
                         (Arc){from, recursion_graph_node(recursion, link->to,
                                                          pair + link->from->nodes->arity)});
            }
        }
    }
    vec_each (exit_rule, &recursion->exit_rules)
        pipeline_advance(*exit_rule);
}

Columns reachability_columns(LeastModel *model, const Extension *extension, Columns columns)
{
    Component *component = extension->component;
    if (columns == 0)
        return 0;
    const Columns passed = passed_columns(model, component);
    const Columns unbound = columns_all(extension->answers->arity) & ~columns;
    if (!passed || unbound & ~passed)
        return 0;
    RecursionGraph recursion = {
        .arena = arena_new(model->arena), .model = model, .carried = unbound ? unbound : passed};
    const bool fit = recursion_graph_start(&recursion, component);
    arena_free(recursion.arena);
    return fit ? recursion.carried : 0;
}
