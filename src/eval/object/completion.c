#include "eval/object/completion.h"

#include "eval/object/object_solver.h"
#include "eval/object/residual.h"

#include <string.h>

/* Every variable of a solver costs time in each call, so one takes only so many remainders. */
enum { REMAINDERS_PER_SOLVER = 32, CHUNK_MEMBERS = 512, TESTS_PER_KEY = 32 };

/* With more gates, a small solver for each class beats one for all. */
enum { LARGE_CONE = 2000 };

typedef VEC(const Probe *) Probes;

/* Members agree, and so form a class, if the tests have the same truths and the remainders are the
 * same. A key has two bits for each test, and then the remainder. */
typedef struct {
    Arena *arena;
    const Coverage *coverage;
    Indexes demands; /* The wires that must hold. */
    bool remainders;
    Probes probes; /* Those of the demands' tests that some member has a cell for. */
    size_t key_words;
    VEC(uint64_t) keys;
    HashTable index;
    Indexes firsts;  /* Each class's first member. */
    Indexes classes; /* Each member's, in the order of the members. */
} Classes;

static void demand_cluster(Classes *classes, Map *demanded, uint32_t number)
{
    if (number == CLUSTER_NONE || !map_add(classes->arena, demanded, number))
        return;
    const Cluster *cluster = &classes->coverage->clusters.at[number];
    vec_push(classes->arena, &classes->demands, cluster->laws);
    classes->remainders |= cluster->remainders;
}

static Cone cone_of(Arena *arena, const Coverage *coverage, Indexes *wires)
{
    return circuit_cone(arena, &coverage->population->lexicon->circuit, wires->at, wires->count);
}

static Indexes copy_of(Arena *arena, const Indexes *wires)
{
    return (Indexes){arena_copy(arena, wires->at, wires->count * sizeof *wires->at), wires->count,
                     wires->count};
}

static void gather_demands(Classes *classes, Wire condition, uint32_t cluster)
{
    const Coverage *coverage = classes->coverage;
    Map demanded = {0};
    vec_push(classes->arena, &classes->demands, condition);
    Indexes wires = copy_of(classes->arena, &classes->demands);
    Cone cone = cone_of(classes->arena, coverage, &wires);
    demand_cluster(classes, &demanded, cluster);
    for (size_t i = 1; i < cone.count; i++)
        if (gate_is_input(cone.at[i]))
            demand_cluster(classes, &demanded, coverage_probe(coverage, cone.at[i].right)->cluster);

    wires = copy_of(classes->arena, &classes->demands);
    cone = cone_of(classes->arena, coverage, &wires);
    for (size_t i = 1; i < cone.count; i++) {
        const Probe *probe =
            gate_is_input(cone.at[i]) ? coverage_probe(coverage, cone.at[i].right) : NULL;
        if (probe && probe->column)
            vec_push(classes->arena, &classes->probes, probe);
    }
    const size_t words = (classes->probes.count + TESTS_PER_KEY - 1) / TESTS_PER_KEY;
    classes->key_words = MAX(words + classes->remainders, 1);
}

static uint32_t class_of(Classes *classes, const uint64_t *key, uint32_t member)
{
    const size_t words = classes->key_words;
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++)
        hash = hash_mix(hash, key[i]);
    for (HashProbe probe = hash_probe(hash); hash_next(&classes->index, &probe);) {
        const uint64_t *known = classes->keys.at + probe.index * words;
        if (known[0] == key[0] && (words == 1 || memcmp(known, key, words * sizeof *key) == 0))
            return probe.index;
    }
    for (size_t i = 0; i < words; i++)
        vec_push(classes->arena, &classes->keys, key[i]);
    hash_insert(classes->arena, &classes->index, hash, classes->firsts.count);
    vec_push(classes->arena, &classes->firsts, member);
    return classes->firsts.count - 1;
}

static inline void add_truths(const Probe *probe, unsigned width, const uint32_t *members,
                              size_t count, uint64_t *keys, size_t stride)
{
    const void *cells = probe->column->cells;
    const Range codes = probe->codes;
    for (size_t i = 0; i < count; i++, keys += stride) {
        const uint32_t code = cells_get(cells, width, members[i]);
        *keys = 4 * *keys + (code != CELL_UNKNOWN) + ((code >= codes.low) & (code <= codes.high));
    }
}

static void classify_chunk(Classes *classes, const uint32_t *members, size_t count, uint64_t *keys)
{
    const size_t words = classes->key_words;
    memset(keys, 0, count * words * sizeof *keys);
    for (size_t t = 0; t < classes->probes.count; t++) {
        const Probe *probe = classes->probes.at[t];
        if (probe->column->width == 1) /* The usual case, compiled on its own. */
            add_truths(probe, 1, members, count, keys + t / TESTS_PER_KEY, words);
        else
            add_truths(probe, probe->column->width, members, count, keys + t / TESTS_PER_KEY,
                       words);
    }
    for (size_t i = 0; i < count; i++, keys += words) {
        if (classes->remainders)
            keys[words - 1] = classes->coverage->remainders[members[i]];
        vec_push(classes->arena, &classes->classes, class_of(classes, keys, members[i]));
    }
    budget_spend(count * (1 + classes->probes.count / 8));
}

static void classify(Classes *classes, const Word *members)
{
    uint32_t chunk[CHUNK_MEMBERS];
    uint64_t *keys = NEW_ARRAY(classes->arena, uint64_t, CHUNK_MEMBERS * classes->key_words);
    size_t count = 0;
    for (size_t word = 0; word < classes->coverage->words; word++) {
        for (Word rest = members[word]; rest; rest &= rest - 1)
            chunk[count++] = word * WORD_BITS + __builtin_ctzll(rest);
        if (count + WORD_BITS > CHUNK_MEMBERS) {
            classify_chunk(classes, chunk, count, keys);
            count = 0;
        }
    }
    classify_chunk(classes, chunk, count, keys);
}

static Wire remainder_of(const Classes *classes, size_t class)
{
    return classes->remainders ? classes->coverage->remainders[classes->firsts.at[class]]
                               : WIRE_TRUE;
}

/* Decides the classes from `first` on, as many as one solver should take. Returns the next. */
static size_t decide_classes(const Classes *classes, size_t first, bool *possible)
{
    Arena *arena = arena_new(classes->arena);
    Indexes wires = copy_of(arena, &classes->demands);
    Map places = {0};
    size_t end = first;
    for (; end < classes->firsts.count && places.entries.count < REMAINDERS_PER_SOLVER; end++) {
        if (map_add(arena, &places, remainder_of(classes, end))) {
            *map_find(&places, remainder_of(classes, end)) = wires.count;
            vec_push(arena, &wires, remainder_of(classes, end));
        }
    }
    const Cone cone = cone_of(arena, classes->coverage, &wires);
    if (cone.count > LARGE_CONE && places.entries.count == 1) {
        const Indexes members = {classes->firsts.at + first, end - first, end - first};
        residual_possible(arena, classes->coverage, cone, &wires, &members, possible + first);
        arena_free(arena);
        return end;
    }
    ObjectSolver *solver = object_solver_new(arena, classes->coverage, cone);
    for (size_t i = 0; i < classes->demands.count; i++)
        object_solver_demand(solver, wires.at[i]);
    for (size_t i = first; i < end; i++)
        possible[i] = object_solver_allows(solver, classes->firsts.at[i],
                                           wires.at[*map_find(&places, remainder_of(classes, i))]);
    arena_free(arena);
    return end;
}

void completion_possible(Arena *scratch, const Coverage *coverage, Wire condition, uint32_t cluster,
                         const Word *members, Word *out)
{
    Classes classes = {.arena = arena_new(scratch), .coverage = coverage};
    gather_demands(&classes, condition, cluster);
    classify(&classes, members);
    bool *possible = NEW_ARRAY(classes.arena, bool, classes.firsts.count);
    for (size_t next = 0; next < classes.firsts.count;)
        next = decide_classes(&classes, next, possible);
    const uint32_t *class = classes.classes.at;
    for (size_t word = 0; word < coverage->words; word++)
        for (Word rest = members[word]; rest; rest &= rest - 1)
            out[word] |= rest & -rest & -(Word)possible[*class ++];
    arena_free(classes.arena);
}
