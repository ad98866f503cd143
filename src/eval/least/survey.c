/* Which recursions a sweep can answer, and their graphs. */
#include "eval/least/survey.h"

/* The recursive literal, or NULL. `several` is set if there are more. */
static const Subgoal *recursive_literal(const Recipe *recipe, const Component *component,
                                        bool *several)
{
    const Subgoal *found = NULL;
    for (const Subgoal *subgoal = recipe->body; subgoal != recipe->body + recipe->count;
         subgoal++) {
        if (subgoal->extension && subgoal->extension->component == component) {
            *several |= found != NULL;
            found = subgoal;
        }
    }
    return found;
}

static uint32_t occurrences(LeastModel *model, const Recipe *recipe, uint32_t arity,
                            Argument variable)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < arity; i++)
        count += recipe->head[i] == variable;
    for (const Subgoal *subgoal = recipe->body; subgoal != recipe->body + recipe->count;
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
        vec_each (recipe, &(*member)->recipes) {
            const Subgoal *inner = recursive_literal(recipe, component, &unfit);
            for (uint32_t i = 0; inner && i < MIN(arity, inner->literal.relation->arity); i++)
                if (recipe->head[i] & ARGUMENT_CONSTANT ||
                    recipe->head[i] != inner->literal.args[i] ||
                    occurrences(model, recipe, arity, recipe->head[i]) != 2)
                    passed &= ~columns_one(i);
        }
    }
    return unfit ? 0 : passed;
}

int sweep_diagonal(LeastModel *model, const Subgoal *subgoal, Recipes *sources)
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
        vec_each (recipe, &(*member)->recipes)
            if (!recursive_literal(recipe, component, &several))
                vec_push(model->arena, sources, *recipe);
    return __builtin_ctzll(repeated);
}

uint32_t survey_node(Survey *survey, Layer *layer, const TermId *key)
{
    const int32_t row = relation_add(layer->nodes, key);
    if ((size_t)row == layer->numbers.count)
        vec_push(survey->arena, &layer->numbers, survey->node_count++);
    budget_spend(3);
    return layer->numbers.at[row];
}

/* The rule without its recursive literal, concluding the nodes of its head and of that literal. */
static const Recipe *link_recipe(Arena *arena, const Recipe *recipe, const Subgoal *inner,
                                 const Link *link)
{
    Argument *head = NEW_ARRAY(arena, Argument, link->pairs->arity);
    columns_gather(link->from->columns, recipe->head, head);
    columns_gather(link->to->columns, inner->literal.args, head + link->from->nodes->arity);
    Subgoal *body = arena_copy(arena, recipe->body, recipe->count * sizeof *body);
    body[inner - recipe->body] = body[recipe->count - 1];
    const Recipe shortened = {recipe->rule, head, body, recipe->count - 1, recipe->variables};
    return arena_copy(arena, &shortened, sizeof shortened);
}

static bool survey_add_rule(Survey *survey, const Extension *extension, const Recipe *recipe)
{
    Arena *arena = survey->arena;
    Layer *layer = &survey->layers[extension->place];
    bool several = false;
    const Subgoal *inner = recursive_literal(recipe, extension->component, &several);
    PipelineDesign design = {.recipe = recipe,
                             .asked = layer->nodes,
                             .guard = arguments_in(arena, recipe->head, layer->columns),
                             .target = layer->exits,
                             .piecemeal = inner != NULL};
    if (inner) {
        Link link = {.from = layer, .to = &survey->layers[inner->extension->place]};
        design.target = link.pairs =
            relation_new(arena, layer->nodes->arity + link.to->nodes->arity);
        design.recipe = link_recipe(arena, recipe, inner, &link);
        vec_push(arena, &survey->links, link);
    }
    Pipeline *pipeline = pipeline_new(arena, survey->model, design);
    Pipelines *list = inner ? &survey->walkers : &survey->exiters;
    vec_push(arena, list, pipeline);
    return pipeline != NULL;
}

bool survey_start(Survey *survey, const Component *component)
{
    Arena *arena = survey->arena;
    survey->layers = NEW_ARRAY(arena, Layer, component->members.count);
    vec_each (member, &component->members) {
        const uint32_t arity = (*member)->answers->arity;
        const Columns columns = columns_all(arity) & ~survey->carried;
        survey->layers[(*member)->place] =
            (Layer){.columns = columns,
                    .nodes = relation_new(arena, columns_count(columns)),
                    .exits = relation_new(arena, arity)};
    }
    vec_each (member, &component->members)
        vec_each (recipe, &(*member)->recipes)
            if (!survey_add_rule(survey, *member, recipe))
                return false;
    return true;
}

void survey_explore(Survey *survey)
{
    for (bool advanced = true; advanced;) {
        advanced = false;
        for (size_t i = 0; i < survey->links.count; i++) {
            Link *link = &survey->links.at[i];
            advanced |= pipeline_advance(survey->walkers.at[i]);
            for (; link->seen < link->pairs->count; link->seen++) {
                const TermId *pair = relation_row(link->pairs, link->seen);
                const uint32_t from = survey_node(survey, link->from, pair);
                vec_push(
                    survey->arena, &survey->arcs,
                    (Arc){from, survey_node(survey, link->to, pair + link->from->nodes->arity)});
            }
        }
    }
    vec_each (exiter, &survey->exiters)
        pipeline_advance(*exiter);
}

Columns sweep_columns(LeastModel *model, const Extension *extension, Columns columns)
{
    Component *component = extension->component;
    if (columns == 0)
        return 0;
    const Columns passed = passed_columns(model, component);
    const Columns unbound = columns_all(extension->answers->arity) & ~columns;
    if (!passed || unbound & ~passed)
        return 0;
    Survey survey = {
        .arena = arena_new(model->arena), .model = model, .carried = unbound ? unbound : passed};
    const bool fit = survey_start(&survey, component);
    arena_free(survey.arena);
    return fit ? survey.carried : 0;
}
