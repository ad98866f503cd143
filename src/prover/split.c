/* Clause splitting, after AVATAR. A clause whose parts share no variables holds if one part does,
 * so the search assumes one and goes on with shorter clauses, which carry their conditions. */
#include "prover/search.h"

enum { LONGEST_SPLIT = 200 };

static uint32_t group_of(const uint32_t *groups, uint32_t literal)
{
    while (groups[literal] != literal)
        literal = groups[literal];
    return literal;
}

/* `owners` has, for each variable, one more than the first literal that has it. */
static void join_by_variables(uint32_t *groups, uint32_t *owners, uint32_t literal,
                              const Term *term)
{
    if (term_is_variable(term)) {
        uint32_t *owner = &owners[variable_index(term)];
        *owner = *owner ? *owner : literal + 1;
        const uint32_t one = group_of(groups, *owner - 1), other = group_of(groups, literal);
        groups[MAX(one, other)] = MIN(one, other);
    }
    for (uint32_t i = 0; i < term->arity; i++)
        if (!term_is_ground(term->args[i]))
            join_by_variables(groups, owners, literal, term->args[i]);
}

uint32_t split_groups(Search *search, const Derived *clause)
{
    Indexes *work = &search->groups;
    vec_reserve(search->arena, work, clause->count + clause->variables);
    uint32_t *groups = work->at, *owners = work->at + clause->count, count = 0;
    for (uint32_t v = 0; v < clause->variables; v++)
        owners[v] = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        groups[i] = i;
        join_by_variables(groups, owners, i, clause->literals[i].atom);
        budget_spend(1 + clause->literals[i].atom->size / 4);
    }
    for (uint32_t i = 0; i < clause->count; i++) {
        groups[i] = group_of(groups, i);
        count += groups[i] == i;
    }
    return count;
}

/* Puts a group's literals in `literals`, with their variables numbered afresh. Returns whether
 * they were the negation of a ground atom, which is then named by its positive form. */
static bool gather_group(Search *search, const Derived *clause, uint32_t group)
{
    Literals *literals = &search->literals;
    literals->count = 0;
    unifier_conclude(&search->unifier);
    for (uint32_t i = group; i < clause->count; i++) {
        if (search->groups.at[i] != group)
            continue;
        Literal literal = clause->literals[i];
        literal.atom = unifier_apply(&search->unifier, search->bank, literal.atom, 0);
        if (is_equation(literal.atom))
            literal.atom = equation_make(search, literal.atom->args[0], literal.atom->args[1]);
        vec_push(search->arena, literals, literal);
    }
    const bool negated = term_is_ground(literals->at[0].atom) && !literals->at[0].positive;
    literals->at[0].positive |= negated;
    return negated;
}

Assumption split_name(Search *search, const Derived *clause, uint32_t group, bool create)
{
    const bool negated = gather_group(search, clause, group);
    const uint64_t hash = literals_hash(&search->literals);
    for (HashProbe probe = hash_probe(hash); hash_next(&search->part_table, &probe);)
        if (derived_has_literals(search->part_names.at[probe.index], &search->literals))
            return 2 * probe.index + negated;
    if (!create)
        return NO_ASSUMPTION;
    const uint32_t index = search->part_names.count;
    conditions_inherit(search, NULL, NULL);
    conditions_add(search, 2 * index);
    Derived *name = derived_new(search, &(Inference){.kind = BY_NAMING}, search->literals.at,
                                search->literals.count);
    name->from_goal = clause->from_goal;
    name->depth = clause->depth;
    vec_push(search->arena, &search->part_names, name);
    hash_insert(search->arena, &search->part_table, hash, index);
    vec_push(search->arena, &search->cases.cases, (Case){0});
    vec_push(search->arena, &search->cases.cases, (Case){0});
    return 2 * index + negated;
}

static bool is_condition(const Derived *clause, Assumption assumption)
{
    for (uint32_t i = 0; clause->conditions && i < clause->conditions->count; i++)
        if (clause->conditions->at[i] == assumption)
            return true;
    return false;
}

bool split_clause(Search *search, Derived *clause)
{
    if (!search->strategy->splitting || clause->count > LONGEST_SPLIT ||
        clause->inference.kind == BY_UNIQUE_NAMES)
        return false;
    /* A clause of one part is worth telling the solver of only if that part has a name. */
    if (split_groups(search, clause) == 1) {
        const Assumption known = split_name(search, clause, 0, false);
        if (known == NO_ASSUMPTION || is_condition(clause, known))
            return false;
    }
    Obligation obligation = {.conditions = clause->conditions};
    for (uint32_t i = 0; i < clause->count; i++) {
        if (search->groups.at[i] == i)
            vec_push(search->arena, &obligation.parts, split_name(search, clause, i, true));
    }
    clause->state = STATE_REDUNDANT;
    conditions_inherit(search, clause, NULL);
    vec_each (part, &obligation.parts) {
        if (is_condition(clause, *part))
            return true;
        conditions_add(search, *part ^ 1);
    }
    vec_push(search->arena, &search->cases.obligations, obligation);
    queue_add(search, derived_new(search, &(Inference){.kind = BY_SPLITTING, .parents = {clause}},
                                  NULL, 0));
    return true;
}

static void take_up(Search *search, Assumption assumption)
{
    Derived *name = search->part_names.at[assumption / 2];
    const bool negated = assumption % 2;
    if (negated && name->variables)
        return;
    conditions_inherit(search, NULL, NULL);
    conditions_add(search, assumption);
    const Literal opposite = literal_negate(name->literals[0]);
    Derived *clause =
        derived_new(search, &(Inference){.kind = BY_ASSUMING, .literals = {assumption}},
                    negated ? &opposite : name->literals, name->count);
    clause->date = 0;
    clause->from_goal = name->from_goal;
    clause->depth = name->depth;
    vec_push(search->arena, &search->urgent, clause);
}

static void drop_dependants(Search *search, Case *lost)
{
    budget_spend(lost->dependants.count);
    vec_each (clause, &lost->dependants) {
        if ((*clause)->state == STATE_ACTIVE) {
            redundancy_leave(search, *clause);
            (*clause)->state = STATE_DROPPED;
        }
    }
    lost->dependants.count = 0;
}

static void unfreeze(Search *search, Frozen *frozen)
{
    const Inference *inference = &frozen->inference;
    Derived *const *parents = inference->parents;
    budget_spend(2);
    if (frozen->unfrozen)
        return;
    frozen->unfrozen = true;
    if (inference->kind == BY_SIMPLIFYING) {
        if (cases_hold(&search->cases, parents[0]->conditions))
            queue_add(search, simplify_copy(search, parents[0]));
    } else if (parents[0]->state == STATE_ACTIVE &&
               (!parents[1] || parents[1]->state == STATE_ACTIVE)) {
        conclude_unify(search, inference);
        queue_conclusion(search, inference);
        unifier_undo(&search->unifier, 0);
    }
}

/* Brings the clauses in line with the solver's assignment. */
static void follow_cases(Search *search)
{
    Cases *cases = &search->cases;
    vec_each (assumption, &cases->changed)
        if (!cases->cases.at[*assumption].holds)
            drop_dependants(search, &cases->cases.at[*assumption]);
    vec_each (assumption, &cases->changed) {
        Case *changed = &cases->cases.at[*assumption];
        if (changed->holds == changed->asserted)
            continue;
        changed->asserted = changed->holds;
        if (changed->holds)
            take_up(search, *assumption);
        while (!changed->holds && changed->frozen.count)
            unfreeze(search, vec_pop(&changed->frozen));
    }
    cases->changed.count = 0;
}

void split_reconsider(Search *search)
{
    while (search->conflicts.count && !search->found) {
        while (search->conflicts.count)
            cases_exclude(search, vec_pop(&search->conflicts));
        cases_settle(search);
        if (!search->found)
            follow_cases(search);
    }
}
