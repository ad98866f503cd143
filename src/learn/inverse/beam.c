/* The search among the facts that a rule may absorb: a beam, one fact longer at each level. */
#include "learn/inverse/coverage.h"

#include <stdlib.h>

enum {
    BEAM_WIDTH = 24,
    FACTS_A_COLUMN = 32, /* About one object, for each argument of each predicate. */
    STALE_LEVELS = 3,    /* After a rule has been found, without a better one. */
};

/* A rule whose body does not tie the head's arguments together fits by accident more easily. */
static const double UNLINKED_SHARE = 0.25;

/* What is known of a rule. A longer one derives no more. */
typedef struct {
    Covered covered;
    SampleCover cover;
} View;

typedef struct {
    InverseRoute route;
    View view;
    double promise;
    size_t order;
} Node;

typedef VEC(Node) Nodes;

typedef struct {
    Inverter *inverter;
    Arena *arena;
    Estimator estimator;
    BestRule *best;
    Map barred;   /* The predicates that depend on the target's or on the goal. */
    Map facts_of; /* From an object to a FactList. */
    Map seen;     /* Sets of facts. */
    Map view_of;  /* From a rule's hash to its place in `views`. */
    VEC(View) views;
} Beam;

static void add_facts(Beam *beam, const FactSource *source, uint32_t column, TermId object,
                      FactList *facts)
{
    const Inverter *inverter = beam->inverter;
    TermId pattern[KEY_LIMIT];
    pattern[column] = object;
    int32_t row = ROW_NONE;
    for (int i = 0; i < FACTS_A_COLUMN; i++) {
        if ((row = relation_match(source->relation, columns_one(column), pattern, row)) == ROW_NONE)
            return;
        const Term *atom = tuple_atom(inverter->store.bank, source->predicate,
                                      relation_row(source->relation, row));
        const bool derived = theory_is_closed(inverter->view.theory, source->predicate) &&
                             least_holds(inverter->background, atom) &&
                             least_reason(inverter->background, atom).rule;
        vec_push(beam->arena, facts, (Fact){atom, source, derived});
    }
}

static const FactList *facts_about(Beam *beam, const Term *object)
{
    FactList *facts = map_pointer(&beam->facts_of, object->id);
    if (facts)
        return facts;
    facts = NEW(beam->arena, FactList);
    vec_each (source, &beam->inverter->sources)
        for (uint32_t column = 0; column < source->relation->arity; column++)
            if (!map_find(&beam->barred, source->predicate) && !(source->values >> column & 1))
                add_facts(beam, source, column, object->id, facts);
    *map_at(beam->arena, &beam->facts_of, object->id) = (uintptr_t)facts;
    return facts;
}

static Mask variables_of(const Term *atom)
{
    Mask variables = 0;
    for (uint32_t i = 0; i < atom->arity; i++)
        variables |= term_is_variable(atom->args[i]) ? 1U << variable_index(atom->args[i]) : 0;
    return variables;
}

static bool is_linked(const Clause *rule)
{
    Mask reached = 1;
    for (uint32_t round = 1; round < rule->count; round++)
        for (uint32_t i = 1; i < rule->count; i++)
            if (variables_of(rule->literals[i].atom) & reached)
                reached |= variables_of(rule->literals[i].atom);
    return !(variables_of(rule->literals[0].atom) & ~reached);
}

/* Above 0 if the rule may be kept. Ties go to the shorter, and then to the one that uses more of
 * the background. */
static double worth_of(const Beam *beam, const InverseRoute *route, Covered covered, bool linked)
{
    double uses = route->target->above != NULL;
    for (uint32_t i = 0; i < route->count; i++)
        uses += route->facts[i].derived;
    const double gain =
        beam->inverter->inverse->options.noisy
            ? covered.positives - covered.negatives - route->count - 1
            : covered.positives * (covered.negatives == 0) * (linked ? 1 : UNLINKED_SHARE);
    return gain > 0 ? gain - route->count / 256.0 + uses / 16384 : 0;
}

/* Most candidates that look best on a sample do not on a larger one. */
static void offer(Beam *beam, Node *node, const Clause *rule)
{
    Estimator *estimator = &beam->estimator;
    const bool linked = is_linked(rule);
    Covered *covered = &node->view.covered;
    for (size_t stage = 1; stage <= estimator->stages.count; stage++) {
        if (worth_of(beam, &node->route, *covered, linked) <= beam->best->worth)
            return;
        *covered = stage < estimator->stages.count ? estimator_measure(estimator, stage)
                                                   : estimator_conclude(estimator, *covered);
    }
    const double worth = worth_of(beam, &node->route, *covered, linked);
    if (worth > beam->best->worth && inverter_allows(beam->inverter, &estimator->rules))
        *beam->best = (BestRule){node->route, worth};
}

static void judge(Beam *beam, Node *node, const Clause *rule)
{
    const bool safe = rule_is_safe(rule);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < rule->count; i++)
        hash = hash_mix(hash, rule->literals[i].atom->id);
    const uint64_t *known = map_find(&beam->view_of, hash);
    if (known) {
        node->view = beam->views.at[*known];
    } else {
        if (safe || beam->estimator.direct) {
            estimator_choose(&beam->estimator, &node->route, rule);
            node->view.covered = estimator_sample(&beam->estimator, &node->view.cover);
        }
        if (safe)
            offer(beam, node, rule);
        *map_at(beam->arena, &beam->view_of, hash) = beam->views.count;
        vec_push(beam->arena, &beam->views, node->view);
    }
    const Covered covered = node->view.covered;
    node->promise =
        covered.positives * covered.positives / MAX(covered.positives + covered.negatives, 1);
    /* The same rule from other facts is only worth a place that is spare. */
    node->promise *= known ? 0.5 : 1;
}

static void extend(Beam *beam, const Node *node, Fact fact, Nodes *next)
{
    const InverseRoute *route = &node->route;
    uint64_t hash = hash_mix(1, fact.atom->id);
    for (uint32_t i = 0; i < route->count; i++) {
        if (route->facts[i].atom == fact.atom)
            return;
        hash += hash_mix(1, route->facts[i].atom->id);
    }
    budget_spend(20);
    if (!map_add(beam->arena, &beam->seen, hash))
        return;
    Fact *facts = NEW_ARRAY(beam->arena, Fact, route->count + 1);
    for (uint32_t i = 0; i <= route->count; i++)
        facts[i] = i < route->count ? route->facts[i] : fact;
    Node longer = {{route->target, facts, route->count + 1}, node->view, 0, next->count};
    const Clause *rule = route_rule((TermStore){beam->arena, beam->inverter->store.bank},
                                    &longer.route, &(Terms){0});
    if (rule->variables > beam->inverter->inverse->options.max_vars)
        return;
    judge(beam, &longer, rule);
    vec_push(beam->arena, next, longer);
}

static int compare_nodes(const void *left, const void *right)
{
    const Node *one = left, *other = right;
    if (one->promise != other->promise)
        return one->promise > other->promise ? -1 : 1;
    return (one->order > other->order) - (one->order < other->order);
}

static Nodes next_level(Beam *beam, const Nodes *level)
{
    Nodes next = {0};
    size_t expanded = 0;
    vec_each (node, level) {
        const Covered optimistic = {node->view.covered.positives, 0};
        if (worth_of(beam, &node->route, optimistic, true) - 1 / 512.0 <= beam->best->worth)
            continue;
        if (expanded++ == BEAM_WIDTH)
            break;
        Terms objects = {0};
        route_rule((TermStore){beam->arena, beam->inverter->store.bank}, &node->route, &objects);
        vec_each (object, &objects) {
            const FactList *facts = facts_about(beam, *object);
            vec_each (fact, facts)
                extend(beam, node, *fact, &next);
        }
    }
    if (next.count)
        qsort(next.at, next.count, sizeof *next.at, compare_nodes);
    return next;
}

void inverter_search(Inverter *inverter, Arena *arena, const Target *target, const Examples open[2],
                     BestRule *best)
{
    Beam beam = {inverter, arena, estimator_new(arena, inverter, target, open), best,
                 .barred = inverter_dependents(inverter, arena, target->atom->symbol)};
    map_add(arena, &beam.barred, inverter->inverse->goal);
    const View all = {{(double)open[true].count, (double)open[false].count},
                      estimator_everything(&beam.estimator)};
    Nodes level = {0};
    vec_push(arena, &level, (Node){{target, NULL, 0}, all, 0, 0});
    for (size_t length = 0; level.count && length < inverter->inverse->options.max_body; length++) {
        if (best->route.target && length >= best->route.count + STALE_LEVELS)
            return;
        level = next_level(&beam, &level);
    }
}
