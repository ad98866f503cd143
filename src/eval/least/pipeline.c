#include "eval/least/tabling.h"

/* A join of the first `count` literals, whose solutions go to `target`. */
typedef struct {
    uint32_t count;
    const Argument *head;
    Relation *target;
    Demand *demand; /* If the target is its `asked`, and it must be settled at once. */
} Stage;

typedef struct {
    bool moving;  /* It gains rows while the pipeline is in use. */
    int32_t seen; /* Its rows at the start of the last round, */
    int32_t now;  /* and of this one. */
    RowRange rows;
} Progress;

struct Pipeline {
    LeastModel *model;
    PipelineDesign design;
    JoinLiteral *literals; /* The guard, then the body in the order in which it passes values. */
    Progress *progress;
    uint32_t count;
    bool recursive; /* A literal of its body gains rows. */
    VEC(Stage) stages;
    JoinLiteral *variant;
    uint8_t *roles;
};

enum { UNBOUND = -1, BOUND = 0 };

static Columns bound_columns(const JoinLiteral *literal, const int32_t *binder, bool constants)
{
    Columns columns = 0;
    for (uint32_t i = 0; i < literal->relation->arity; i++)
        if (literal->args[i] & ARGUMENT_CONSTANT ? constants : binder[literal->args[i]] == BOUND)
            columns |= columns_one(i);
    return columns;
}

static bool is_inner(const Pipeline *pipeline, const Extension *extension)
{
    const Extension *owner = pipeline->design.owner;
    return owner && extension && !extension->complete && extension->component == owner->component;
}

/* Higher for what should come sooner; 0 if it cannot come yet. Facts that share a variable with
 * what is bound come before derived literals, which are then asked narrower questions. */
static uint32_t urgency(const Pipeline *pipeline, const Subgoal *subgoal, const int32_t *binder)
{
    enum { COMPUTING = 1, LOOSE, BY_CONSTANT = 4, DERIVED = 6, FACTS = 80, FILTER = 160 };
    const JoinLiteral *literal = &subgoal->literal;
    if (!join_is_ready(literal, binder))
        return 0;
    if (!subgoal->extension) {
        /* A recursion that is asked about computed values might be asked for ever. */
        const Extension *owner = pipeline->design.owner;
        const JoinLiteral as_filter = {.test = literal->test, .negated = true};
        return owner && owner->component->recursive && literal->test->depth > 2 &&
                       !join_is_ready(&as_filter, binder)
                   ? COMPUTING
                   : FILTER;
    }
    const bool complete = subgoal->extension->complete;
    const Columns bound = bound_columns(literal, binder, true);
    if (bound == columns_all(literal->relation->arity))
        return complete ? FILTER : FACTS - 1;
    if (subgoal->extension->guarded)
        return 0;
    if (bound_columns(literal, binder, false))
        return (complete ? FACTS : DERIVED) + columns_count(bound);
    return (bound ? BY_CONSTANT : LOOSE) + complete;
}

static void bind_arguments(const Argument *arguments, uint32_t count, int32_t *binder)
{
    for (uint32_t i = 0; i < count; i++)
        if (!(arguments[i] & ARGUMENT_CONSTANT))
            binder[arguments[i]] = BOUND;
}

static void add_stage(Arena *arena, Pipeline *pipeline, const Subgoal *subgoal,
                      const int32_t *binder)
{
    const PipelineDesign *design = &pipeline->design;
    Extension *extension = subgoal->extension;
    const bool inner = is_inner(pipeline, extension);
    /* Where a predicate is wanted in full, so are those that depend on it mutually. */
    const bool in_full =
        inner && design->asked->arity == 0 && !design->owner->guarded && !extension->guarded;
    const Columns columns = in_full ? 0 : bound_columns(&subgoal->literal, binder, true);
    Demand *demand = demand_for(pipeline->model, extension, columns, design->incremental);
    vec_push(arena, &pipeline->stages,
             (Stage){in_full ? 1 : pipeline->count,
                     arguments_in(arena, subgoal->literal.args, columns), demand->asked,
                     inner ? NULL : demand});
}

static void append(Arena *arena, Pipeline *pipeline, const Subgoal *subgoal, int32_t *binder)
{
    const JoinLiteral *literal = &subgoal->literal;
    if (subgoal->extension && !subgoal->extension->complete)
        add_stage(arena, pipeline, subgoal, binder);
    pipeline->progress[pipeline->count].moving = is_inner(pipeline, subgoal->extension);
    pipeline->recursive |= pipeline->progress[pipeline->count].moving;
    pipeline->literals[pipeline->count++] = *literal;
    if (subgoal->extension)
        bind_arguments(literal->args, literal->relation->arity, binder);
    for (uint32_t i = 0; !subgoal->extension && i < literal->test->arity; i++)
        if (term_is_variable(literal->test->args[i]))
            binder[variable_index(literal->test->args[i])] = BOUND;
}

static bool arrange(Arena *arena, Pipeline *pipeline, int32_t *binder)
{
    const JoinRule *join_rule = pipeline->design.join_rule;
    bool *taken = NEW_ARRAY(arena, bool, join_rule->count);
    while (pipeline->count <= join_rule->count) {
        uint32_t best = 0, most = 0;
        for (uint32_t i = 0; i < join_rule->count; i++) {
            const uint32_t score = taken[i] ? 0 : urgency(pipeline, &join_rule->body[i], binder);
            if (score > most) {
                most = score;
                best = i;
            }
        }
        budget_spend(join_rule->count);
        if (most == 0)
            return false;
        taken[best] = true;
        append(arena, pipeline, &join_rule->body[best], binder);
    }
    for (uint32_t i = 0; i < pipeline->design.target->arity; i++)
        if (!(join_rule->head[i] & ARGUMENT_CONSTANT) && binder[join_rule->head[i]] == UNBOUND)
            return false;
    return true;
}

Pipeline *pipeline_new(Arena *arena, LeastModel *model, PipelineDesign design)
{
    const JoinRule *join_rule = design.join_rule;
    Pipeline *pipeline = NEW(arena, Pipeline);
    *pipeline = (Pipeline){.model = model,
                           .design = design,
                           .literals = NEW_ARRAY(arena, JoinLiteral, join_rule->count + 1),
                           .progress = NEW_ARRAY(arena, Progress, join_rule->count + 1),
                           .count = 1,
                           .variant = NEW_ARRAY(arena, JoinLiteral, join_rule->count + 1),
                           .roles = NEW_ARRAY(arena, uint8_t, join_rule->variables)};
    pipeline->literals[0] = (JoinLiteral){.relation = design.asked, .args = design.guard};
    pipeline->progress[0].moving = true;

    int32_t *binder = NEW_ARRAY(arena, int32_t, join_rule->variables);
    for (uint32_t i = 0; i < join_rule->variables; i++)
        binder[i] = UNBOUND;
    bind_arguments(design.guard, design.asked->arity, binder);
    if (!arrange(arena, pipeline, binder))
        return NULL;
    vec_push(arena, &pipeline->stages,
             (Stage){pipeline->count, join_rule->head, design.target, NULL});
    return pipeline;
}

static void keep_reason(const Pipeline *pipeline, const TermId *values)
{
    LeastModel *model = pipeline->model;
    const JoinRule *join_rule = pipeline->design.join_rule;
    vec_push(model->arena, &pipeline->design.owner->reasons,
             (KeptReason){join_rule->rule, model->reason_values.count});
    for (uint32_t i = 0; i < join_rule->variables; i++)
        vec_push(model->arena, &model->reason_values, values[i]);
}

/* Plans the part of the stage's join that has a new row in literal `fresh` and none before it.
 * False if that part is empty. */
static bool plan_variant(Pipeline *pipeline, const Stage *stage, uint32_t fresh)
{
    for (uint32_t i = 0; i < stage->count; i++) {
        Progress *progress = &pipeline->progress[i];
        JoinLiteral *literal = &pipeline->variant[i == fresh ? 0 : i + (i < fresh)];
        *literal = pipeline->literals[i];
        if (!progress->moving)
            continue;
        progress->rows =
            (RowRange){i == fresh ? progress->seen : 0, i < fresh ? progress->seen : progress->now};
        if (progress->rows.start == progress->rows.end)
            return false;
        literal->rows = &progress->rows;
    }
    const uint32_t variables = pipeline->design.join_rule->variables;
    for (uint32_t i = 0; i < variables; i++)
        pipeline->roles[i] = VARIABLE_INNER;
    for (uint32_t i = 0; i < stage->target->arity; i++)
        if (!(stage->head[i] & ARGUMENT_CONSTANT))
            pipeline->roles[stage->head[i]] = VARIABLE_WANTED;
    if (!join_plan(&pipeline->model->join,
                   &(JoinBody){pipeline->variant, stage->count, variables, pipeline->roles, 1}))
        budget_fault("a rule that was found safe cannot be joined");
    return true;
}

/* `values` has those of the join rule's variables for each head, or is NULL if no reason is kept.
 */
static void add_heads(const Pipeline *pipeline, Relation *target, const TermId *heads,
                      const TermId *values, size_t count)
{
    relation_prefetch(target, heads, count);
    for (size_t i = 0; i < count; i++) {
        const int32_t known = target->count;
        if (relation_add(target, heads + i * target->arity) == known && values)
            keep_reason(pipeline, values + i * pipeline->design.join_rule->variables);
    }
    budget_spend(2 * count);
}

/* Heads are added in batches, so that the waits for memory overlap. */
static void run_variant(Pipeline *pipeline, const Stage *stage)
{
    LeastModel *model = pipeline->model;
    const PipelineDesign *design = &pipeline->design;
    Relation *target = stage->target;
    const bool last = stage == &vec_last(&pipeline->stages);
    const size_t arity = target->arity, variables = design->join_rule->variables;
    const size_t most = last ? design->most : 0, batch = most ? 1 : PREFETCH_BATCH;
    vec_reserve(model->arena, &model->found, batch * (arity + variables) + 1);
    TermId *heads = model->found.at;
    TermId *values =
        last && design->owner && model->options.with_reasons ? heads + batch * arity : NULL;
    Join *join = &model->join;
    join->ill_sorted = false;
    size_t waiting = 0;
    for (bool found = join_first(join); found; found = join_next(join)) {
        for (size_t i = 0; i < arity; i++)
            heads[waiting * arity + i] = argument_value(stage->head[i], join->values);
        for (size_t i = 0; values && i < variables; i++)
            values[waiting * variables + i] = join->values[i];
        if (++waiting < batch)
            continue;
        add_heads(pipeline, target, heads, values, waiting);
        waiting = 0;
        if (most && (size_t)target->count >= most)
            break;
    }
    add_heads(pipeline, target, heads, values, waiting);
    model->ill_sorted |=
        join->ill_sorted && design->join_rule->rule && design->join_rule->rule->classical;
}

/* Literals before `first` are given no new rows. */
static bool advance_from(Pipeline *pipeline, uint32_t first)
{
    bool fresh = false;
    for (uint32_t i = 0; i < pipeline->count; i++) {
        Progress *progress = &pipeline->progress[i];
        if (!progress->moving)
            continue;
        progress->seen = progress->now;
        if (i >= first)
            progress->now = pipeline->literals[i].relation->count;
        fresh |= progress->now > progress->seen;
    }
    budget_spend(1);
    if (!fresh)
        return false;
    vec_each (stage, &pipeline->stages) {
        if (stage->demand && stage->demand->extension->complete)
            continue;
        for (uint32_t i = 0; i < stage->count; i++)
            if (pipeline->progress[i].now > pipeline->progress[i].seen &&
                plan_variant(pipeline, stage, i))
                run_variant(pipeline, stage);
        if (stage->demand)
            demand_settle(pipeline->model, stage->demand);
    }
    return true;
}

bool pipeline_advance(Pipeline *pipeline)
{
    return advance_from(pipeline, 0);
}

bool pipeline_answer(Pipeline *pipeline)
{
    return advance_from(pipeline, pipeline->recursive);
}

Relation *pipeline_source(const Pipeline *pipeline, uint32_t *next)
{
    while (*next < pipeline->count && !pipeline->progress[*next].moving)
        ++*next;
    return *next < pipeline->count ? pipeline->literals[(*next)++].relation : NULL;
}

Relation *pipeline_target(const Pipeline *pipeline, size_t index)
{
    return index < pipeline->stages.count ? pipeline->stages.at[index].target : NULL;
}
