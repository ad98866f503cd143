/* What the queues know of a clause. For a conclusion this is found without building it. */
#include "prover/search.h"

/* Costs stop growing here, which also bounds the work and the recursion. */
enum { COST_LIMIT = 40000 };

typedef struct {
    Search *search;
    const Unifier *unifier;
    Binding replacement; /* Of a superposition's target. */
    uint32_t visited;
    bool has_variables;
} Scale;

static inline void add_argument(const Strategy *strategy, Cost *sum, Cost part, const Term *term,
                                uint32_t index)
{
    uint32_t eighths = 8;
    if (term->arity > 1)
        eighths += (index == 0) * strategy->first_extra +
                   (index == term->arity - 1) * strategy->last_extra;
    sum->plain = MIN(sum->plain + part.plain * eighths / 8, COST_LIMIT);
    sum->related = MIN(sum->related + part.related * eighths / 8, COST_LIMIT);
}

static bool generalises_goal(Search *search, const Term *term)
{
    budget_spend(search->goal_terms.count / 2);
    vec_each (part, &search->goal_terms) {
        if ((*part)->symbol == term->symbol && (*part)->size >= term->size &&
            match(&search->matcher, term, *part)) {
            matcher_undo(&search->matcher, 0);
            return true;
        }
    }
    return false;
}

static Cost term_cost(Search *search, const Term *term)
{
    if (term_is_variable(term))
        return (Cost){search->strategy->variable_cost, search->strategy->variable_cost};
    Note *note = note_of(term);
    if (!note->cost) {
        Cost sum = {SYMBOL_COST, facts_of(&search->signature, term->symbol)->cost};
        for (uint32_t i = 0; i < term->arity; i++)
            add_argument(search->strategy, &sum, term_cost(search, term->args[i]), term, i);
        budget_spend(2);
        note->cost = sum.plain;
        if (term->depth > 2 && search->goal_terms.count && generalises_goal(search, term))
            sum.related = sum.related * 3 / 4;
        if (!note->related_cost)
            note->related_cost = sum.related;
    }
    return (Cost){note->cost, note->related_cost};
}

static Cost instance_cost(Scale *scale, Binding at, const Term *target);

/* A variable's value is weighed once for each conclusion. */
static inline Cost variable_cost(Scale *scale, Binding at)
{
    Search *search = scale->search;
    const uint32_t slot = at.offset + variable_index(at.term);
    if (slot >= scale->unifier->slots.count || !scale->unifier->slots.at[slot].binding.term) {
        scale->has_variables = true;
        return (Cost){search->strategy->variable_cost, search->strategy->variable_cost};
    }
    Weighed *known = &search->weighed.at[slot];
    if (known->marking == search->marking) {
        scale->visited = MIN(scale->visited + known->visited, COST_LIMIT);
        return known->cost;
    }
    const uint32_t before = scale->visited;
    const Cost cost = instance_cost(scale, at, NULL);
    *known = (Weighed){search->marking, cost, scale->visited - before};
    return cost;
}

/* The cost of a term under the unifier's bindings. */
static Cost instance_cost(Scale *scale, Binding at, const Term *target)
{
    if (at.term == target || term_is_variable(at.term)) {
        at = unifier_follow(scale->unifier, at.term == target ? scale->replacement : at);
        target = NULL;
    }
    const Term *term = at.term;
    const Strategy *strategy = scale->search->strategy;
    scale->has_variables |= term_is_variable(term);
    /* The sign of a mark tells the two parents' variables apart. */
    if (strategy->repeats_cheap && term->arity &&
        mark_literal(scale->search, (Literal){term, at.offset}) & sign_bit(at.offset))
        return (Cost){strategy->variable_cost, strategy->variable_cost};
    if (term_is_variable(term) ||
        (term_is_ground(term) && (!target || target->depth >= term->depth)))
        return term_cost(scale->search, term);
    if (++scale->visited > COST_LIMIT / SYMBOL_COST)
        return (Cost){COST_LIMIT, COST_LIMIT};
    Cost sum = {SYMBOL_COST, facts_of(&scale->search->signature, term->symbol)->cost};
    for (uint32_t i = 0; i < term->arity; i++) {
        const Binding arg = {term->args[i], at.offset};
        const bool plain =
            term_is_variable(arg.term) && arg.term != target && !strategy->repeats_cheap;
        add_argument(strategy, &sum,
                     plain ? variable_cost(scale, arg) : instance_cost(scale, arg, target), term,
                     i);
    }
    return sum;
}

static uint32_t with_quarters(uint32_t cost, uint32_t quarters)
{
    return cost + cost * quarters / 4;
}

static void add_sides(const Strategy *strategy, uint32_t *total, uint32_t left, uint32_t right,
                      bool positive)
{
    const uint32_t sides =
        with_quarters(MAX(left, right), strategy->larger_extra) + MIN(left, right);
    const uint32_t cost = with_quarters(sides, positive ? strategy->positive_extra : 0);
    *total = MIN(*total + cost, PROFILE_COST_LIMIT);
}

static void add_literal(const Strategy *strategy, Profile *profile, Cost left, Cost right,
                        bool positive)
{
    add_sides(strategy, &profile->plain, left.plain, right.plain, positive);
    add_sides(strategy, &profile->related, left.related, right.related, positive);
    profile->has_positive |= positive;
}

static void add_overheads(const Strategy *strategy, Profile *profile, uint32_t variables)
{
    const uint32_t cost = strategy->depth_cost * MIN(profile->depth, UINT8_MAX) +
                          strategy->distinct_cost * MIN(variables, UINT8_MAX);
    profile->plain = MIN(profile->plain + cost, PROFILE_COST_LIMIT);
    profile->related = MIN(profile->related + cost, PROFILE_COST_LIMIT);
}

/* What a term costs depends on the rest of its clause only if repeats are cheap. */
static Cost side_cost(Scale *scale, const Term *side)
{
    return scale->search->strategy->repeats_cheap ? instance_cost(scale, (Binding){side, 0}, NULL)
                                                  : term_cost(scale->search, side);
}

Profile profile_of_clause(Search *search, const Derived *clause)
{
    Scale scale = {.search = search, .unifier = &(Unifier){0}};
    marks_clear(search);
    Profile profile = {
        .depth = clause->depth, .from_goal = clause->from_goal, .has_variables = clause->variables};
    for (uint32_t i = 0; i < clause->count; i++) {
        const Term *atom = clause->literals[i].atom;
        const bool equation = is_equation(atom);
        const Cost left = side_cost(&scale, equation ? atom->args[0] : atom);
        add_literal(search->strategy, &profile, left,
                    equation ? side_cost(&scale, atom->args[1]) : (Cost){0},
                    clause->literals[i].positive);
    }
    budget_spend(scale.visited);
    add_overheads(search->strategy, &profile, clause->variables);
    return profile;
}

Profile profile_of_conclusion(Search *search, const Inference *inference)
{
    Scale scale = {.search = search, .unifier = &search->unifier};
    marks_clear(search);
    while (search->weighed.count < search->unifier.slots.count)
        vec_push(search->arena, &search->weighed, (Weighed){0});
    Profile profile = {0};
    const bool superposes = inference->kind == BY_SUPERPOSITION;
    if (superposes) {
        const Term *equation = inference->parents[1]->literals[inference->literals[1]].atom;
        scale.replacement =
            (Binding){equation->args[1 - inference->sides[1]], parent_offset(inference, 1)};
    }
    for (uint32_t which = 0; which < 2; which++) {
        const Derived *parent = inference->parents[which];
        const Term *target = superposes && which == 0 ? inference->target : NULL;
        const uint32_t offset = parent_offset(inference, which);
        profile.depth = MAX(profile.depth, parent->depth + 1);
        profile.from_goal |= parent->from_goal;
        for (uint32_t i = 0; i < parent->count; i++) {
            if (i == inference->literals[which] && !target)
                continue;
            const Term *atom = parent->literals[i].atom;
            const bool equation = is_equation(atom);
            const Binding left = {equation ? atom->args[0] : atom, offset};
            const Cost first = instance_cost(&scale, left, target);
            add_literal(search->strategy, &profile, first,
                        equation ? instance_cost(&scale, (Binding){atom->args[1], offset}, target)
                                 : (Cost){0},
                        parent->literals[i].positive);
        }
    }
    budget_spend(4 + scale.visited);
    profile.has_variables = scale.has_variables;
    add_overheads(search->strategy, &profile, 3 * scale.has_variables);
    return profile;
}
