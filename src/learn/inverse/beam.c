/* The search among the facts that a rule may absorb: a beam, one fact longer at each level. */
#include "learn/inverse/assay.h"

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
    Reach reach;
    Glimpse glimpse;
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
    Assay assay;
    Find *best;
    Map barred;   /* The predicates that depend on the aim's or on the goal. */
    Map facts_of; /* From an object to a FactList. */
    Map seen;     /* Sets of facts. */
    Map view_of;  /* From a rule's hash to its place in `views`. */
    VEC(View) views;
} Beam;

static void add_facts(Beam *beam, const Stock *stock, uint32_t column, TermId object,
                      FactList *facts)
{
    const Inverter *inverter = beam->inverter;
    TermId pattern[KEY_LIMIT];
    pattern[column] = object;
    int32_t row = ROW_NONE;
    for (int i = 0; i < FACTS_A_COLUMN; i++) {
        if ((row = relation_match(stock->relation, columns_one(column), pattern, row)) == ROW_NONE)
            return;
        const Term *atom =
            tuple_atom(inverter->shop.bank, stock->predicate, relation_row(stock->relation, row));
        const bool derived = theory_is_closed(inverter->view.theory, stock->predicate) &&
                             least_holds(inverter->background, atom) &&
                             least_reason(inverter->background, atom).rule;
        vec_push(beam->arena, facts, (Fact){atom, stock, derived});
    }
}

static const FactList *facts_about(Beam *beam, const Term *object)
{
    FactList *facts = map_pointer(&beam->facts_of, object->id);
    if (facts)
        return facts;
    facts = NEW(beam->arena, FactList);
    vec_each (stock, &beam->inverter->stocks)
        for (uint32_t column = 0; column < stock->relation->arity; column++)
            if (!map_find(&beam->barred, stock->predicate) && !(stock->values >> column & 1))
                add_facts(beam, stock, column, object->id, facts);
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
static double worth_of(const Beam *beam, const InverseRoute *route, Reach reach, bool linked)
{
    double uses = route->aim->above != NULL;
    for (uint32_t i = 0; i < route->count; i++)
        uses += route->facts[i].derived;
    const double gain =
        beam->inverter->inverse->options.noisy
            ? reach.positives - reach.negatives - route->count - 1
            : reach.positives * (reach.negatives == 0) * (linked ? 1 : UNLINKED_SHARE);
    return gain > 0 ? gain - route->count / 256.0 + uses / 16384 : 0;
}

/* Most candidates that look best on a sample do not on a larger one. */
static void offer(Beam *beam, Node *node, const Clause *rule)
{
    Assay *assay = &beam->assay;
    const bool linked = is_linked(rule);
    Reach *reach = &node->view.reach;
    for (size_t stage = 1; stage <= assay->stages.count; stage++) {
        if (worth_of(beam, &node->route, *reach, linked) <= beam->best->worth)
            return;
        *reach = stage < assay->stages.count ? assay_measure(assay, stage)
                                             : assay_conclude(assay, *reach);
    }
    const double worth = worth_of(beam, &node->route, *reach, linked);
    if (worth > beam->best->worth && inverter_allows(beam->inverter, &assay->rules))
        *beam->best = (Find){node->route, worth};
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
        if (safe || beam->assay.direct) {
            assay_choose(&beam->assay, &node->route, rule);
            node->view.reach = assay_glance(&beam->assay, &node->view.glimpse);
        }
        if (safe)
            offer(beam, node, rule);
        *map_at(beam->arena, &beam->view_of, hash) = beam->views.count;
        vec_push(beam->arena, &beam->views, node->view);
    }
    const Reach reach = node->view.reach;
    node->promise = reach.positives * reach.positives / MAX(reach.positives + reach.negatives, 1);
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
    Node longer = {{route->aim, facts, route->count + 1}, node->view, 0, next->count};
    const Clause *rule =
        route_rule((Workshop){beam->arena, beam->inverter->shop.bank}, &longer.route, &(Terms){0});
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
        const Reach hope = {node->view.reach.positives, 0};
        if (worth_of(beam, &node->route, hope, true) - 1 / 512.0 <= beam->best->worth)
            continue;
        if (expanded++ == BEAM_WIDTH)
            break;
        Terms objects = {0};
        route_rule((Workshop){beam->arena, beam->inverter->shop.bank}, &node->route, &objects);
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

void inverter_search(Inverter *inverter, Arena *arena, const Aim *aim, const Examples open[2],
                     Find *best)
{
    Beam beam = {inverter, arena, assay_new(arena, inverter, aim, open), best,
                 .barred = inverter_dependents(inverter, arena, aim->atom->symbol)};
    map_add(arena, &beam.barred, inverter->inverse->goal);
    const View all = {{(double)open[true].count, (double)open[false].count},
                      assay_everything(&beam.assay)};
    Nodes level = {0};
    vec_push(arena, &level, (Node){{aim, NULL, 0}, all, 0, 0});
    for (size_t length = 0; level.count && length < inverter->inverse->options.max_body; length++) {
        if (best->route.aim && length >= best->route.count + STALE_LEVELS)
            return;
        level = next_level(&beam, &level);
    }
}
