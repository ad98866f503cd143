#include "eval/least/database.h"
#include "eval/least/tabling.h"

/* Demands nest on the C stack, so what lies deeper than this is computed in full beforehand. */
enum { NESTED_COMPONENTS = 200 };

/* Reachability stores its graph, which so few ground questions do not repay. */
enum { FEW_QUESTIONS = 2 };

static Columns carried_columns(LeastModel *model, Extension *extension, Columns columns)
{
    if (!extension->component->recursive)
        return 0;
    if (!map_find(&extension->carried, columns)) {
        const Columns carried = reachability_columns(model, extension, columns);
        *map_at(model->arena, &extension->carried, columns) = carried;
    }
    return *map_find(&extension->carried, columns);
}

Demand *demand_for(LeastModel *model, Extension *extension, Columns columns, bool incremental)
{
    const Columns carried =
        incremental || model->options.with_reasons ? 0 : carried_columns(model, extension, columns);
    vec_each (known, &extension->demands)
        if ((*known)->columns == columns && (*known)->carried == carried)
            return *known;
    Demand *demand = NEW(model->arena, Demand);
    *demand = (Demand){.extension = extension,
                       .columns = columns,
                       .asked = relation_new(model->arena, columns_count(columns)),
                       .carried = carried};
    vec_push(model->arena, &extension->demands, demand);
    if (!carried)
        vec_push(model->arena, &extension->component->demands, demand);
    return demand;
}

bool demand_settle(LeastModel *model, Demand *demand)
{
    if (demand->extension->complete || demand->settled == demand->asked->count)
        return true;
    bool settled = true;
    if (!demand->carried) {
        settled = component_settle(model, demand->extension->component);
    } else if (demand->columns & demand->carried && demand->asked->count <= FEW_QUESTIONS) {
        Demand *plain = demand_for(model, demand->extension, demand->columns, true);
        for (int32_t row = demand->settled; row < demand->asked->count; row++)
            relation_add(plain->asked, relation_row(demand->asked, row));
        settled = demand_settle(model, plain);
    } else {
        reachability_answer(model, demand);
    }
    if (settled)
        demand->settled = demand->asked->count;
    return settled;
}

static void complete(LeastModel *model, Extension *extension)
{
    if (extension->complete || extension->guarded)
        return;
    Demand *demand = demand_for(model, extension, 0, false);
    relation_add(demand->asked, NULL);
    demand_settle(model, demand);
}

static void mark_needs(Arena *arena, Map *needed, const Component *component)
{
    vec_each (member, &component->members)
        vec_each (join_rule, &(*member)->join_rules)
            for (uint32_t i = 0; i < join_rule->count; i++)
                if (join_rule->body[i].extension)
                    map_add(arena, needed, (uintptr_t)join_rule->body[i].extension->component);
}

static void complete_depths(LeastModel *model, const Extension *extension)
{
    Component *top = extension ? extension->component : NULL;
    if (!top || top->height <= NESTED_COMPONENTS)
        return;
    Arena *arena = arena_new(model->arena);
    Map needed = {0};
    map_add(arena, &needed, (uintptr_t)top);
    for (size_t i = model->components.count; i-- > 0;)
        if (map_find(&needed, (uintptr_t)model->components.at[i]))
            mark_needs(arena, &needed, model->components.at[i]);
    vec_each (component, &model->components)
        if (map_find(&needed, (uintptr_t)*component) &&
            (*component)->height + NESTED_COMPONENTS < top->height)
            vec_each (member, &(*component)->members)
                complete(model, *member);
    arena_free(arena);
}

static bool needs_only_facts(const Extension *extension)
{
    vec_each (join_rule, &extension->join_rules)
        for (uint32_t i = 0; i < join_rule->count; i++)
            if (join_rule->body[i].extension && !join_rule->body[i].extension->complete)
                return false;
    return true;
}

static void plan_from_head(LeastModel *model, const JoinRule *join_rule, uint32_t arity)
{
    Arena *arena = model->arena;
    JoinLiteral *literals = NEW_ARRAY(arena, JoinLiteral, join_rule->count);
    uint8_t *roles = NEW_ARRAY(arena, uint8_t, join_rule->variables);
    for (uint32_t i = 0; i < join_rule->count; i++)
        literals[i] = join_rule->body[i].literal;
    for (uint32_t i = 0; i < arity; i++)
        if (!(join_rule->head[i] & ARGUMENT_CONSTANT))
            roles[join_rule->head[i]] = VARIABLE_GIVEN;
    if (!join_plan(&model->join,
                   &(JoinBody){literals, join_rule->count, join_rule->variables, roles, 0}))
        budget_fault("a rule that was found safe cannot be joined");
    arena_release(arena, literals, join_rule->count * sizeof *literals);
    arena_release(arena, roles, join_rule->variables);
}

/* A rule over finished relations needs no tables: one solution for each tuple is enough. */
static void test_directly(LeastModel *model, const JoinRule *join_rule, uint32_t arity,
                          const TermId *tuples, size_t count, Word *holds)
{
    Join *join = &model->join;
    plan_from_head(model, join_rule, arity);
    join->ill_sorted = false;
    join_test(join, join_rule->head, arity, tuples, count, holds);
    model->ill_sorted |= join->ill_sorted && join_rule->rule && join_rule->rule->classical;
}

static void prefetch_ahead(const Relation *relation, const TermId *tuples, size_t next,
                           size_t count)
{
    if (next % PREFETCH_BATCH == 0)
        relation_prefetch(relation, tuples + next * relation->arity,
                          MIN(PREFETCH_BATCH, count - next));
}

void least_test(LeastModel *model, Symbol predicate, const TermId *tuples, size_t count,
                Word *holds)
{
    Extension *extension = extension_of(model, predicate);
    const uint32_t arity = extension->answers->arity;
    complete_depths(model, extension);
    if (!extension->complete && !model->options.with_reasons && needs_only_facts(extension)) {
        vec_each (join_rule, &extension->join_rules)
            test_directly(model, join_rule, arity, tuples, count, holds);
        return;
    }
    if (!extension->complete &&
        (count != 1 || relation_find(extension->answers, tuples) == ROW_NONE)) {
        Demand *demand = demand_for(model, extension, columns_all(arity), false);
        for (size_t i = 0; i < count; i++) {
            prefetch_ahead(demand->asked, tuples, i, count);
            relation_add(demand->asked, tuples + i * arity);
            budget_spend(3);
        }
        model->sought = count == 1 ? extension : NULL;
        model->sought_tuple = tuples;
        demand_settle(model, demand);
        model->sought = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_ahead(extension->answers, tuples, i, count);
        if (relation_find(extension->answers, tuples + i * arity) != ROW_NONE)
            bitset_add(holds, i);
        budget_spend(2);
    }
}

bool least_holds(LeastModel *model, const Term *atom)
{
    TermId *tuple = atom_tuple(model->arena, atom);
    Word holds = 0;
    least_test(model, atom->symbol, tuple, 1, &holds);
    arena_release(model->arena, tuple, atom->arity * sizeof *tuple);
    return holds;
}

Relation *least_solve(Arena *arena, LeastModel *model, LeastQuery query)
{
    const Terms *wanted = query.wanted;
    JoinRule join_rule = {.head = arguments_of(arena, wanted->at, wanted->count),
                          .body = NEW_ARRAY(arena, Subgoal, query.count),
                          .count = query.count};
    vec_each (variable, wanted)
        join_rule.variables = MAX(join_rule.variables, (*variable)->variables);
    for (size_t i = 0; i < query.count; i++) {
        join_rule.body[i] = subgoal_of(arena, model, query.body[i]);
        join_rule.variables = MAX(join_rule.variables, query.body[i].atom->variables);
        complete_depths(model, join_rule.body[i].extension);
    }
    join_rule_narrow(arena, model, &join_rule, NULL);
    const PipelineDesign design = {.join_rule = &join_rule,
                                   .asked = relation_new(arena, 0),
                                   .target = relation_new(arena, wanted->count),
                                   .incremental = query.incremental,
                                   .most = query.most};
    relation_add(design.asked, NULL);
    Pipeline *pipeline = pipeline_new(arena, model, design);
    if (pipeline)
        pipeline_advance(pipeline);
    return pipeline ? design.target : NULL;
}

bool least_ill_sorted(const LeastModel *model)
{
    return model->ill_sorted;
}

Reason least_reason(LeastModel *model, const Term *atom)
{
    const Extension *extension = extension_of(model, atom->symbol);
    if (!extension->component)
        return (Reason){0};
    TermId *tuple = atom_tuple(model->arena, atom);
    int32_t row = extension->steps ? relation_find(extension->steps->answers, tuple) : ROW_NONE;
    if (row == ROW_NONE)
        row = relation_find(extension->answers, tuple);
    else
        extension = extension->steps;
    arena_release(model->arena, tuple, atom->arity * sizeof *tuple);
    if (row == ROW_NONE)
        budget_fault("a derivation uses an atom that was not derived");
    const KeptReason kept = extension->reasons.at[row];
    return (Reason){kept.rule,
                    model->reason_values.at ? model->reason_values.at + kept.values : NULL};
}

typedef struct {
    const Theory *theory;
    Symbol predicate;
    Relation *extension;
} Completion;

static void complete_and_keep(Arena *scratch, void *context)
{
    Completion *completion = context;
    const Theory *theory = completion->theory;
    LeastModel *model = least_new(scratch, theory->bank, theory, (LeastOptions){0});
    Extension *extension = extension_of(model, completion->predicate);
    complete_depths(model, extension);
    complete(model, extension);
    completion->extension = extension->component
                                ? database_keep(theory, completion->predicate, extension->answers)
                                : extension->answers;
}

Relation *least_extension(Arena *scratch, const Theory *theory, Symbol predicate)
{
    Completion completion = {theory, predicate, NULL};
    Arena *arena = arena_new(scratch);
    complete_and_keep(arena, &completion);
    arena_free(arena);
    return completion.extension;
}

static void gather_facts(const Theory *theory, const ProgramRules *rules)
{
    vec_each (rule, rules) {
        database_told(theory, (*rule)->head->symbol);
        for (uint32_t i = 0; i < (*rule)->count; i++)
            if (!atom_is_test((*rule)->body[i].atom))
                database_told(theory, (*rule)->body[i].atom->symbol);
    }
}

void least_prepare(Arena *scratch, const Theory *theory, const ProgramRules *rules, uint64_t steps)
{
    const ProgramRules *told = &rules_told(theory)->rules;
    gather_facts(theory, told);
    gather_facts(theory, rules);
    Map untried = {0};
    vec_each (rule, told)
        *map_at(scratch, &untried, (*rule)->head->symbol) = true;
    vec_each (rule, rules) {
        for (uint32_t i = 0; i < (*rule)->count; i++) {
            const Symbol predicate = (*rule)->body[i].atom->symbol;
            uint64_t *derived = map_find(&untried, predicate);
            if (!derived || !*derived || database_derived(theory, predicate))
                continue;
            *derived = false;
            budget_try(scratch, steps, complete_and_keep, &(Completion){theory, predicate, NULL});
        }
    }
}
