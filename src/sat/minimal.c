/* A group is needed if the others have a model. Flipping one variable of that model often breaks
 * just one other group, which is then needed too (model rotation), so a long chain takes one search
 * and not one for each link. */
#include "sat/minimal.h"

#include "base/graph.h"

#include <stdlib.h>

typedef struct {
    bool needed, dropped;
    uint32_t broken; /* How many of its clauses are false. */
    uint64_t sum;    /* Of their numbers. */
} Group;

/* The literals of a broken clause are flipped one after another. */
typedef struct {
    const int *next;
    int flipped; /* The one that led here. */
} Visit;

typedef struct {
    Arena *arena;
    const GroupedClauses *given;
    Sat *sat;
    int first_selector;
    Group *groups;
    Indexes starts;    /* Of each clause. */
    Graph occurrences; /* From a literal to its clauses. */
    uint32_t *holding; /* For each clause, how many of its literals are true. */
    uint32_t broken;   /* How many groups are, apart from those that were dropped. */
    uint64_t sum;      /* Of their numbers. */
    VEC(Visit) visits;
} Shrinker;

static uint32_t node_of(int literal)
{
    return 2 * (uint32_t)abs(literal) + (literal < 0);
}

static void count_clause(Shrinker *shrinker, uint32_t clause, int change)
{
    const uint32_t number = shrinker->given->group_of.at[clause];
    Group *group = &shrinker->groups[number];
    const bool was_broken = group->broken;
    group->broken += change;
    group->sum += (int64_t)change * clause;
    if (!group->dropped && was_broken != (group->broken > 0)) {
        shrinker->broken += change;
        shrinker->sum += (int64_t)change * number;
    }
}

/* The literal is false. */
static void make_true(Shrinker *shrinker, int literal)
{
    graph_each (clause, &shrinker->occurrences, node_of(literal)) {
        budget_spend(1);
        if (shrinker->holding[*clause]++ == 0)
            count_clause(shrinker, *clause, -1);
    }
    graph_each (clause, &shrinker->occurrences, node_of(-literal)) {
        budget_spend(1);
        if (--shrinker->holding[*clause] == 0)
            count_clause(shrinker, *clause, 1);
    }
}

static void take_model(Shrinker *shrinker)
{
    shrinker->sum = shrinker->broken = 0;
    for (uint32_t i = 0; i < shrinker->given->groups; i++)
        shrinker->groups[i].sum = shrinker->groups[i].broken = 0;
    for (uint32_t clause = 0; clause < shrinker->starts.count; clause++) {
        budget_spend(2);
        shrinker->holding[clause] = 0;
        for (const int *at = shrinker->given->clauses.at + shrinker->starts.at[clause]; *at; at++)
            shrinker->holding[clause] += sat_holds(shrinker->sat, *at);
        if (!shrinker->holding[clause])
            count_clause(shrinker, clause, 1);
    }
}

/* If just one group is broken, it is needed. Returns whether that is news. */
static bool visit_broken(Shrinker *shrinker, int flipped)
{
    static const int none = 0;
    if (shrinker->broken != 1 || shrinker->groups[shrinker->sum].needed)
        return false;
    Group *group = &shrinker->groups[shrinker->sum];
    group->needed = true;
    sat_add(shrinker->sat, &(int){shrinker->first_selector + (int)shrinker->sum}, 1);
    const int *literals =
        group->broken == 1 ? shrinker->given->clauses.at + shrinker->starts.at[group->sum] : &none;
    vec_push(shrinker->arena, &shrinker->visits, (Visit){literals, flipped});
    return true;
}

static void rotate(Shrinker *shrinker)
{
    take_model(shrinker);
    if (!visit_broken(shrinker, 0))
        budget_fault("the statements of a core have a model");
    while (shrinker->visits.count) {
        Visit *visit = &vec_last(&shrinker->visits);
        const int literal = *visit->next;
        if (literal) {
            visit->next++;
            make_true(shrinker, literal);
        }
        const int undone = literal ? literal : vec_pop(&shrinker->visits).flipped;
        if (undone && !(literal && visit_broken(shrinker, literal)))
            make_true(shrinker, -undone);
    }
}

static void add_clauses(Shrinker *shrinker)
{
    Arena *arena = shrinker->arena;
    const GroupedClauses *given = shrinker->given;
    SatLiterals clause = {0};
    Arcs arcs = {0};
    vec_each (literal, &given->clauses) {
        const uint32_t number = shrinker->starts.count;
        budget_spend(2);
        if (*literal) {
            vec_push(arena, &clause, *literal);
            vec_push(arena, &arcs, (Arc){node_of(*literal), number});
            continue;
        }
        vec_push(arena, &shrinker->starts, literal - given->clauses.at - clause.count);
        vec_push(arena, &clause, -(shrinker->first_selector + (int)given->group_of.at[number]));
        sat_add(shrinker->sat, clause.at, clause.count);
        clause.count = 0;
    }
    shrinker->occurrences = graph_new(arena, node_of(-given->variables) + 1, &arcs);
    shrinker->holding = NEW_ARRAY(arena, uint32_t, shrinker->starts.count);
}

/* The groups before it are settled. */
static void try_without(Shrinker *shrinker, uint32_t tested, SatLiterals *assumed)
{
    assumed->count = 0;
    for (uint32_t i = tested + 1; i < shrinker->given->groups; i++)
        if (!shrinker->groups[i].needed && !shrinker->groups[i].dropped)
            vec_push(shrinker->arena, assumed, shrinker->first_selector + (int)i);
    budget_spend(shrinker->given->groups + 10 * assumed->count);
    if (sat_solve(shrinker->sat, assumed->at, assumed->count)) {
        rotate(shrinker);
        return;
    }
    shrinker->groups[tested].dropped = true;
    vec_each (selector, assumed)
        shrinker->groups[*selector - shrinker->first_selector].dropped =
            !sat_failed(shrinker->sat, *selector);
}

const bool *minimal_groups(Arena *arena, const GroupedClauses *given)
{
    Arena *scratch = arena_new(arena);
    Shrinker shrinker = {scratch, given, sat_new(scratch, SAT_SPARSE),
                         .groups = NEW_ARRAY(scratch, Group, given->groups)};
    sat_variables(shrinker.sat, given->variables);
    shrinker.first_selector = sat_variables(shrinker.sat, given->groups);
    add_clauses(&shrinker);
    bool *needed = NEW_ARRAY(arena, bool, given->groups);
    SatLiterals assumed = {0};
    for (uint32_t i = 0; i < given->groups; i++) {
        if (!shrinker.groups[i].needed && !shrinker.groups[i].dropped)
            try_without(&shrinker, i, &assumed);
        needed[i] = shrinker.groups[i].needed;
    }
    arena_free(scratch);
    return needed;
}
