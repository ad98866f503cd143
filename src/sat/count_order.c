/* Variables are neighbours if they share a clause. Removing the one with the fewest neighbours
 * again and again, and making those neighbours of each other, leaves the separators for last. */
#include "base/hash.h"
#include "sat/count.h"

#include <stdlib.h>

/* That eats a long chain from one end, and the counter would pass over the rest at every link. So
 * among many variables, each round removes all with few neighbours that are not next to each other,
 * which halves the chain. A separator of very many variables is of no use. */
enum { MANY_VARIABLES = 500, FEW_NEIGHBOURS = 4, MOST_NEIGHBOURS = 100 };

typedef struct {
    Indexes neighbours; /* Removed ones too. */
    uint32_t degree;
    uint32_t touched; /* The last round in which a neighbour was removed. */
} Node;

typedef struct {
    Arena *arena;
    Node *nodes;
    Map pairs;
    Indexes left, members;
    uint32_t *ranks, rank;
} Ranking;

static void connect_members(Ranking *ranking)
{
    vec_each (one, &ranking->members) {
        budget_spend(1 + 2 * ranking->members.count);
        vec_each (other, &ranking->members) {
            if (*one >= *other ||
                !map_add(ranking->arena, &ranking->pairs, (uint64_t)*one << 32 | *other))
                continue;
            vec_push(ranking->arena, &ranking->nodes[*one].neighbours, *other);
            vec_push(ranking->arena, &ranking->nodes[*other].neighbours, *one);
            ranking->nodes[*one].degree++;
            ranking->nodes[*other].degree++;
        }
    }
}

static void connect_clauses(Ranking *ranking, const SatLiterals *clauses)
{
    vec_each (literal, clauses) {
        if (*literal) {
            vec_push(ranking->arena, &ranking->members, (uint32_t)abs(*literal));
            continue;
        }
        if (ranking->members.count <= COUNT_LONGEST_RANKED)
            connect_members(ranking);
        ranking->members.count = 0;
    }
}

static void remove_variable(Ranking *ranking, uint32_t variable, uint32_t round)
{
    ranking->ranks[variable] = ++ranking->rank;
    ranking->members.count = 0;
    vec_each (neighbour, &ranking->nodes[variable].neighbours) {
        if (ranking->ranks[*neighbour])
            continue;
        ranking->nodes[*neighbour].degree--;
        ranking->nodes[*neighbour].touched = round;
        vec_push(ranking->arena, &ranking->members, *neighbour);
    }
    connect_members(ranking);
}

/* False if all that are left have too many neighbours. */
static bool remove_some(Ranking *ranking, uint32_t round, bool several)
{
    uint32_t least = UINT32_MAX;
    budget_spend(1 + ranking->left.count / 2);
    vec_each (variable, &ranking->left)
        least = MIN(least, ranking->nodes[*variable].degree);
    if (least > MOST_NEIGHBOURS)
        return false;
    const uint32_t most = several ? MAX(least, FEW_NEIGHBOURS) : least;
    size_t kept = 0;
    for (size_t i = 0; i < ranking->left.count; i++) {
        const uint32_t variable = ranking->left.at[i];
        const Node *node = &ranking->nodes[variable];
        if (node->degree <= most && node->touched != round && (several || kept == i))
            remove_variable(ranking, variable, round);
        else
            ranking->left.at[kept++] = variable;
    }
    ranking->left.count = kept;
    return true;
}

uint32_t *count_ranks(Arena *arena, const SatLiterals *clauses, int variables)
{
    const size_t size = (size_t)variables + 1;
    Arena *scratch = arena_new(arena);
    Ranking ranking = {scratch, NEW_ARRAY(scratch, Node, size),
                       .ranks = NEW_ARRAY(arena, uint32_t, size)};
    connect_clauses(&ranking, clauses);
    for (uint32_t variable = 1; variable < size; variable++)
        vec_push(scratch, &ranking.left, variable);
    for (uint32_t round = 1; remove_some(&ranking, round, variables > MANY_VARIABLES);)
        round++;
    vec_each (variable, &ranking.left)
        ranking.ranks[*variable] = ranking.rank + ranking.nodes[*variable].degree;
    arena_free(scratch);
    return ranking.ranks;
}
