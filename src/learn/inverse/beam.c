/* The search among the facts that a rule may absorb: a beam, one fact longer at each level. */
#include "learn/inverse/inverter.h"

#include <stdlib.h>

enum {
    BEAM_WIDTH = 24,
    FACTS_A_COLUMN = 32, /* About one object, for each argument of each predicate. */
    SAMPLE_SIZE = 256,
    STALE_LEVELS = 3, /* After a rule has been found, without a better one. */
};

/* A rule whose body does not tie the head's arguments together fits by accident more easily. */
static const double UNLINKED_SHARE = 0.25;

typedef struct {
    double positives, negatives;
} Reach;

typedef struct {
    Route route;
    Reach reach;
    double promise;
    size_t order;
} Node;

typedef VEC(Node) Nodes;

typedef struct {
    Inverter *inverter;
    Arena *arena;
    const Relation *open, *samples[2]; /* Of the open positives, and of the negatives. */
    Find *best;
    Map barred;   /* The predicates that depend on the aim's or on the goal. */
    Map facts_of; /* From an object to a FactList. */
    Map seen;     /* Sets of facts. */
    Map reach_of; /* From a rule's hash to its place in `reaches`. */
    VEC(Reach) reaches;
    Clauses rules;  /* The program, and a place for one more. */
    bool guardable; /* An unsafe rule can be judged, as only examples call it. */
    size_t false_positives;
} Beam;

static const Relation *sample_of(Arena *arena, const Relation *tuples)
{
    Relation *sample = relation_new(arena, tuples->arity);
    const int64_t size = MIN(tuples->count, SAMPLE_SIZE);
    for (int64_t i = 0; i < size; i++)
        relation_add(sample, relation_row(tuples, (int32_t)(i * tuples->count / size)));
    return sample;
}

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
        vec_push(beam->arena, facts, (Fact){atom, stock->values, derived});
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

static Reach reach_on(Beam *beam, const Clause *rule, const Relation *positives,
                      const Relation *negatives)
{
    const Inverter *inverter = beam->inverter;
    Arena *arena = arena_new(beam->arena);
    vec_last(&beam->rules) = rule;
    LeastModel *model = inverter_model(inverter, arena, &beam->rules);
    const Reach reach = {(double)inverter_count(inverter, arena, model, positives) *
                             beam->open->count / positives->count,
                         (double)inverter_count(inverter, arena, model, negatives) *
                             inverter->negatives->count / MAX(negatives->count, 1)};
    arena_free(arena);
    return (Reach){reach.positives, MAX(reach.negatives - (double)beam->false_positives, 0)};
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
static double worth_of(const Beam *beam, const Route *route, Reach reach, bool linked)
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

static void offer(Beam *beam, Node *node, const Clause *rule)
{
    const bool linked = is_linked(rule);
    if (worth_of(beam, &node->route, node->reach, linked) <= beam->best->worth)
        return;
    node->reach = reach_on(beam, rule, beam->open, beam->inverter->negatives);
    const double worth = worth_of(beam, &node->route, node->reach, linked);
    if (worth > beam->best->worth && inverter_allows(beam->inverter, &beam->rules))
        *beam->best = (Find){node->route, worth};
}

static void judge(Beam *beam, Node *node, const Clause *rule)
{
    const bool safe = rule_is_safe(rule);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < rule->count; i++)
        hash = hash_mix(hash, rule->literals[i].atom->id);
    const uint64_t *known = map_find(&beam->reach_of, hash);
    if (known) {
        node->reach = beam->reaches.at[*known];
    } else {
        if (safe || beam->guardable)
            node->reach = reach_on(beam, rule, beam->samples[0], beam->samples[1]);
        if (safe)
            offer(beam, node, rule);
        *map_at(beam->arena, &beam->reach_of, hash) = beam->reaches.count;
        vec_push(beam->arena, &beam->reaches, node->reach);
    }
    const Reach reach = node->reach;
    node->promise = reach.positives * reach.positives / MAX(reach.positives + reach.negatives, 1);
    /* The same rule from other facts is only worth a place that is spare. */
    node->promise *= known ? 0.5 : 1;
}

static void extend(Beam *beam, const Node *node, Fact fact, Nodes *next)
{
    const Route *route = &node->route;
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
    Node longer = {{route->aim, facts, route->count + 1}, node->reach, 0, next->count};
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
        const Reach hope = {node->reach.positives, 0};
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

void inverter_search(Inverter *inverter, Arena *arena, const Aim *aim, const Relation *open,
                     Find *best)
{
    const Symbol goal = inverter->inverse->goal;
    Beam beam = {inverter, arena,
                 open,     {sample_of(arena, open), sample_of(arena, inverter->negatives)},
                 best,     .barred = inverter_dependents(inverter, arena, aim->atom->symbol)};
    beam.guardable = !aim->above && !inverter_calls(inverter, goal);
    map_add(arena, &beam.barred, goal);
    vec_each (rule, &inverter->rules)
        vec_push(arena, &beam.rules, *rule);
    beam.false_positives = inverter_count(
        inverter, arena, inverter_model(inverter, arena, &beam.rules), inverter->negatives);
    vec_push(arena, &beam.rules, NULL);

    Nodes level = {0};
    vec_push(arena, &level,
             (Node){{aim, NULL, 0}, {open->count, inverter->negatives->count}, 0, 0});
    for (size_t length = 0; level.count && length < inverter->inverse->options.max_body; length++) {
        if (best->route.aim && length >= best->route.count + STALE_LEVELS)
            return;
        level = next_level(&beam, &level);
    }
}
