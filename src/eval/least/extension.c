/* Setting up a least model: an extension for each predicate, with its rules as join rules. */
#include "eval/least/database.h"
#include "eval/least/tabling.h"

#include <string.h>

const Argument *arguments_of(Arena *arena, const Term *const *terms, size_t count)
{
    Argument *arguments = NEW_ARRAY(arena, Argument, count);
    for (size_t i = 0; i < count; i++)
        arguments[i] = argument_of(terms[i]);
    return arguments;
}

const Argument *arguments_in(Arena *arena, const Argument *arguments, Columns columns)
{
    Argument *chosen = NEW_ARRAY(arena, Argument, columns_count(columns));
    columns_gather(columns, arguments, chosen);
    return chosen;
}

static Extension *extension_fixed(LeastModel *model, Relation *relation)
{
    Extension *extension = NEW(model->arena, Extension);
    *extension = (Extension){.answers = relation, .complete = true};
    return extension;
}

static Extension *extension_open(LeastModel *model, Component *component, uint32_t arity)
{
    Extension *extension = NEW(model->arena, Extension);
    *extension = (Extension){.answers = relation_new(model->arena, arity),
                             .component = component,
                             .place = component->members.count};
    vec_push(model->arena, &component->members, extension);
    return extension;
}

static Relation *facts_of(const LeastModel *model, Symbol predicate)
{
    Relation *given = map_pointer(&model->given, predicate);
    return given ? given
                 : database_told_in(model->arena, model->theory, model->join.bank, predicate);
}

Subgoal subgoal_of(Arena *arena, LeastModel *model, Literal literal)
{
    const Term *atom = literal.atom;
    if (atom_is_test(atom))
        return (Subgoal){{.test = atom, .negated = !literal.positive}, NULL};
    Extension *extension = extension_of(model, atom->symbol);
    return (Subgoal){{.relation = extension->answers,
                      .args = arguments_of(arena, atom->args, atom->arity),
                      .negated = !literal.positive},
                     extension};
}

void join_rule_narrow(Arena *arena, LeastModel *model, JoinRule *join_rule, const Component *own)
{
    for (uint32_t i = 0; i < join_rule->count; i++) {
        const Subgoal *subgoal = &join_rule->body[i];
        const Extension *extension = subgoal->extension;
        if (!extension || extension->complete || extension->component == own ||
            subgoal->literal.negated)
            continue;
        JoinRules sources = {0};
        const int column = reachability_diagonal(model, subgoal, &sources);
        if (column < 0)
            continue;
        Extension *values = extension_open(model, NEW(model->arena, Component), 1);
        values->join_rules = sources;
        vec_each (source, &sources)
            source->head += column;
        Subgoal *body = NEW_ARRAY(arena, Subgoal, join_rule->count + 1);
        body[0] = (Subgoal){{values->answers, .args = subgoal->literal.args + column}, values};
        memcpy(body + 1, join_rule->body, join_rule->count++ * sizeof *body);
        join_rule->body = body;
        i++;
    }
}

static void add_rule(LeastModel *model, Extension *extension, const ProgramRule *rule)
{
    Arena *arena = model->arena;
    Component *component = extension->component;
    Subgoal *body = NEW_ARRAY(arena, Subgoal, rule->count);
    for (uint32_t i = 0; i < rule->count; i++) {
        body[i] = subgoal_of(arena, model, rule->body[i]);
        const Component *used = body[i].extension ? body[i].extension->component : NULL;
        if (used == component)
            component->recursive = true;
        else if (used)
            component->height = MAX(component->height, used->height + 1);
    }
    extension->guarded |= rule->guarded;
    vec_push(arena, &extension->join_rules,
             (JoinRule){rule, arguments_of(arena, rule->head->args, rule->head->arity), body,
                        rule->count, rule->variables});
    join_rule_narrow(arena, model, &vec_last(&extension->join_rules), component);
    budget_spend(10 + 10 * rule->count);
}

static void add_facts(LeastModel *model, Extension *extension, Relation *facts)
{
    if (facts->count == 0)
        return;
    Argument *columns = NEW_ARRAY(model->arena, Argument, facts->arity);
    for (uint32_t i = 0; i < facts->arity; i++)
        columns[i] = i;
    Subgoal *body = NEW(model->arena, Subgoal);
    *body = (Subgoal){{.relation = facts, .args = columns}, extension_fixed(model, facts)};
    vec_push(model->arena, &extension->join_rules,
             (JoinRule){NULL, columns, body, 1, facts->arity});
}

static bool is_recursive(const JoinRule *join_rule, const Extension *extension)
{
    for (uint32_t i = 0; i < join_rule->count; i++)
        if (join_rule->body[i].extension == extension)
            return true;
    return false;
}

/* The literal P(z, y) of P(x, y) ⇐ P(x, z) ∧ P(z, y), or NULL if the rule is another. */
static Subgoal *second_leg(const JoinRule *join_rule, const Extension *extension)
{
    if (extension->answers->arity != 2 || join_rule->count != 2 || join_rule->variables != 3 ||
        join_rule->body[0].extension != extension || join_rule->body[1].extension != extension)
        return NULL;
    for (int second = 0; second < 2; second++) {
        const Argument *from = join_rule->body[!second].literal.args;
        const Argument *to = join_rule->body[second].literal.args;
        if (from[0] == join_rule->head[0] && from[1] == to[0] && to[1] == join_rule->head[1])
            return &join_rule->body[second];
    }
    return NULL;
}

/* Where transitivity is the only recursion, its second leg can be a single step by the other
 * rules. That derives the same atoms, each in far fewer ways, and lets reachability do the work. */
static void make_linear(LeastModel *model, Component *component)
{
    Extension *extension = component->members.at[0];
    vec_each (join_rule, &extension->join_rules)
        if (is_recursive(join_rule, extension) && !second_leg(join_rule, extension))
            return;
    Component *below = NEW(model->arena, Component);
    below->height = component->height++;
    vec_push(model->arena, &model->components, below);
    Extension *steps = extension_open(model, below, 2);
    vec_each (join_rule, &extension->join_rules) {
        Subgoal *leg = second_leg(join_rule, extension);
        if (leg) {
            leg->extension = steps;
            leg->literal.relation = steps->answers;
        } else {
            vec_push(model->arena, &steps->join_rules, *join_rule);
        }
    }
    extension->steps = steps;
}

static bool is_changed(const LeastModel *model, Symbol predicate)
{
    const Extension *known = map_pointer(&model->extensions, predicate);
    return known ? known->changed
                 : map_find(&model->rules.further, predicate) ||
                       map_pointer(&model->given, predicate);
}

/* The components below it must have been added. */
static bool component_is_changed(const LeastModel *model, const Program *program, uint32_t number)
{
    bool changed = false;
    graph_each (member, &program->members, number) {
        changed = changed || is_changed(model, program_symbol(program, *member));
        graph_each (used, &program->uses, *member)
            changed = changed || is_changed(model, program_symbol(program, *used));
    }
    return changed;
}

static void add_component(LeastModel *model, const Program *program, uint32_t number)
{
    const uint32_t first = program->members.targets[program->members.starts[number]];
    if (program->rules_of.starts[first] == program->rules_of.starts[first + 1])
        return;
    Component *component = NEW(model->arena, Component);
    const bool changed = component_is_changed(model, program, number);
    graph_each (member, &program->members, number) {
        const Symbol predicate = program_symbol(program, *member);
        Relation *kept = changed || model->options.with_reasons
                             ? NULL
                             : database_derived(model->theory, predicate);
        Extension *extension =
            kept
                ? extension_fixed(model, kept)
                : extension_open(model, component, symbol_info(model->join.bank, predicate)->arity);
        extension->changed = changed;
        *map_at(model->arena, &model->extensions, predicate) = (uintptr_t)extension;
    }
    graph_each (member, &program->members, number) {
        const Symbol predicate = program_symbol(program, *member);
        Extension *extension = extension_of(model, predicate);
        if (extension->complete)
            continue;
        if (!symbol_info(model->join.bank, predicate)->introduced)
            add_facts(model, extension, facts_of(model, predicate));
        graph_each (rule, &program->rules_of, *member)
            add_rule(model, extension, program->rules.at[*rule]);
    }
    if (component->recursive && component->members.count == 1 && !component->members.at[0]->guarded)
        make_linear(model, component);
    vec_push(model->arena, &model->components, component);
}

static void add_needed(LeastModel *model, Symbol predicate)
{
    Arena *scratch = arena_new(model->arena);
    Map needed = {0};
    map_add(scratch, &needed, predicate);
    const ProgramRules rules =
        rule_book_needed(scratch, &model->rules, &needed, &model->extensions);
    const Program *program = program_new(scratch, &rules, NULL);
    for (uint32_t number = 0; number < program->members.count; number++)
        add_component(model, program, number);
    arena_free(scratch);
}

Extension *extension_of(LeastModel *model, Symbol predicate)
{
    if (!map_find(&model->extensions, predicate) && rule_book_rule(&model->rules, predicate, 0))
        add_needed(model, predicate);
    Extension *extension = map_pointer(&model->extensions, predicate);
    if (!extension) {
        extension = extension_fixed(model, facts_of(model, predicate));
        extension->changed = is_changed(model, predicate);
        *map_at(model->arena, &model->extensions, predicate) = (uintptr_t)extension;
    }
    return extension;
}

LeastModel *least_new(Arena *arena, Bank *bank, const Theory *theory, LeastOptions options)
{
    database_name_rows(theory, options.rules);
    LeastModel *model = NEW(arena, LeastModel);
    *model = (LeastModel){.arena = arena,
                          .theory = theory,
                          .options = options,
                          .rules = rule_book_new(arena, theory, options.rules),
                          .join = {.arena = arena, .bank = bank}};
    model->rules.shared = options.shared ? &options.shared->further : NULL;
    for (size_t i = options.given_count; i-- > 0;)
        *map_at(arena, &model->given, options.given[i].predicate) =
            (uintptr_t)options.given[i].relation;
    return model;
}
