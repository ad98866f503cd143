/* What the queues know of a clause. For a conclusion this is found without building it. */
#include "prover/search.h"

/* Costs stop growing here, which also bounds the work and the recursion. */
enum { COST_LIMIT = 40000 };

typedef struct {
    uint32_t plain, related;
} Cost;

typedef struct {
    const Search *search;
    Binding replacement; /* Of a superposition's target. */
    uint32_t visited;
    bool has_variables;
} Scale;

static Cost term_cost(const Search *search, const Term *term)
{
    if (term_is_variable(term))
        return (Cost){search->strategy->variable_cost, search->strategy->variable_cost};
    Note *note = note_of(term);
    if (!note->cost) {
        Cost sum = {SYMBOL_COST, facts_of(&search->signature, term->symbol)->cost};
        for (uint32_t i = 0; i < term->arity; i++) {
            const Cost part = term_cost(search, term->args[i]);
            sum.plain += part.plain;
            sum.related += part.related;
        }
        budget_spend(2);
        note->cost = MIN(sum.plain, COST_LIMIT);
        if (!note->related_cost)
            note->related_cost = MIN(sum.related, COST_LIMIT);
    }
    return (Cost){note->cost, note->related_cost};
}

/* The cost of a term under the unifier's bindings. */
static Cost instance_cost(Scale *scale, Binding at, const Term *target)
{
    if (at.term == target || term_is_variable(at.term)) {
        at = unifier_follow(&scale->search->unifier, at.term == target ? scale->replacement : at);
        target = NULL;
    }
    const Term *term = at.term;
    scale->has_variables |= term_is_variable(term);
    if (term_is_variable(term) ||
        (term_is_ground(term) && (!target || target->depth >= term->depth)))
        return term_cost(scale->search, term);
    if (++scale->visited > COST_LIMIT / SYMBOL_COST)
        return (Cost){COST_LIMIT, COST_LIMIT};
    Cost sum = {SYMBOL_COST, facts_of(&scale->search->signature, term->symbol)->cost};
    for (uint32_t i = 0; i < term->arity; i++) {
        const Cost part = instance_cost(scale, (Binding){term->args[i], at.offset}, target);
        sum.plain += part.plain;
        sum.related += part.related;
    }
    return (Cost){MIN(sum.plain, COST_LIMIT), MIN(sum.related, COST_LIMIT)};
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

Profile profile_of_clause(const Search *search, const Derived *clause)
{
    Profile profile = {
        .depth = clause->depth, .from_goal = clause->from_goal, .has_variables = clause->variables};
    for (uint32_t i = 0; i < clause->count; i++) {
        const Term *atom = clause->literals[i].atom;
        const bool equation = is_equation(atom);
        add_literal(search->strategy, &profile, term_cost(search, equation ? atom->args[0] : atom),
                    equation ? term_cost(search, atom->args[1]) : (Cost){0},
                    clause->literals[i].positive);
    }
    return profile;
}

Profile profile_of_conclusion(const Search *search, const Inference *inference)
{
    Scale scale = {.search = search};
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
            add_literal(search->strategy, &profile, instance_cost(&scale, left, target),
                        equation ? instance_cost(&scale, (Binding){atom->args[1], offset}, target)
                                 : (Cost){0},
                        parent->literals[i].positive);
        }
    }
    budget_spend(4 + scale.visited);
    profile.has_variables = scale.has_variables;
    return profile;
}
