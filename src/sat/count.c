#include "sat/count.h"

#include "base/hash.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

enum { DECISIONS_AT_MOST = 10000 };

/* Its key is its variables and then its clauses that have lost a literal, each in order. The whole
 * clauses over those variables need no mention. */
typedef struct {
    size_t first;
    uint32_t variables, size;
    const int *long_clause; /* One of its clauses that the ranks leave out, or NULL. */
} Component;

typedef struct {
    const uint32_t *key;
    uint32_t variables, size;
    mpz_srcptr count;
} Known;

typedef struct {
    mpz_t sum, product;
} Level;

typedef struct {
    Arena *arena;
    VEC(const int *) clauses;
    Indexes *occurrences; /* These two are indexed by literal. */
    bool *holds;
    const uint32_t *ranks;
    SatLiterals trail;

    uint64_t visit, *variable_visits, *clause_visits;
    Indexes keys, shortened;
    const int *long_clause; /* Of the component being gathered. */
    VEC(Component) components;
    VEC(Level *) levels;
    VEC(Known) known;
    HashTable table;
} Counter;

static mpz_srcptr count_component(Counter *counter, Component component, size_t depth);

static void clear_level(void *level)
{
    mpz_clears(((Level *)level)->sum, ((Level *)level)->product, NULL);
}

/* No count has more bits than there are variables, which bounds what GMP allocates. */
static Level *level_at(Counter *counter, size_t depth, size_t variables)
{
    if (depth == DECISIONS_AT_MOST)
        budget_stop(LIMIT_DEPTH);
    if (depth == counter->levels.count) {
        Level *level = NEW(counter->arena, Level);
        arena_charge(counter->arena, variables / 2);
        mpz_inits(level->sum, level->product, NULL);
        arena_defer(counter->arena, clear_level, level);
        vec_push(counter->arena, &counter->levels, level);
    }
    return counter->levels.at[depth];
}

static mpz_srcptr keep_number(Arena *arena, mpz_srcptr number)
{
    const size_t size = mpz_size(number);
    mp_limb_t *limbs = NEW_ARRAY(arena, mp_limb_t, size + 1);
    memcpy(limbs, mpz_limbs_read(number), size * sizeof *limbs);
    return mpz_roinit_n(arena_alloc(arena, sizeof(mpz_t)), limbs, (mp_size_t)size);
}

/* Makes the clause's last open literal true. Returns false if it has none. */
static bool enforce(Counter *counter, const int *clause)
{
    int open = 0;
    for (; *clause; clause++) {
        if (counter->holds[-*clause])
            continue;
        if (counter->holds[*clause] || (open && open != *clause))
            return true;
        open = *clause;
    }
    if (open) {
        counter->holds[open] = true;
        vec_push(counter->arena, &counter->trail, open);
    }
    return open != 0;
}

static bool propagate(Counter *counter, size_t from)
{
    for (; from < counter->trail.count; from++) {
        const Indexes *weakened = &counter->occurrences[-counter->trail.at[from]];
        budget_spend(1 + weakened->count);
        vec_each (clause, weakened)
            if (!enforce(counter, counter->clauses.at[*clause]))
                return false;
    }
    return true;
}

static bool is_open(const Counter *counter, int literal)
{
    return !counter->holds[literal] && !counter->holds[-literal];
}

static void reach_variable(Counter *counter, int variable)
{
    if (counter->variable_visits[variable] != counter->visit) {
        counter->variable_visits[variable] = counter->visit;
        vec_push(counter->arena, &counter->keys, (uint32_t)variable);
    }
}

/* Returns whether the clause is new to this visit and not yet satisfied. */
static bool reach_clause(Counter *counter, uint32_t index)
{
    if (counter->clause_visits[index] == counter->visit)
        return false;
    counter->clause_visits[index] = counter->visit;
    bool shortened = false;
    for (const int *literal = counter->clauses.at[index]; *literal; literal++) {
        if (counter->holds[*literal])
            return false;
        shortened = shortened || counter->holds[-*literal];
    }
    size_t length = 0;
    for (const int *literal = counter->clauses.at[index]; *literal; literal++, length++)
        if (is_open(counter, *literal))
            reach_variable(counter, abs(*literal));
    if (length > COUNT_LONGEST_RANKED && !counter->long_clause)
        counter->long_clause = counter->clauses.at[index];
    if (shortened)
        vec_push(counter->arena, &counter->shortened, index);
    return true;
}

/* Pushes the variable's component, unless it is in no clause that is left. */
static bool push_component(Counter *counter, int variable)
{
    Indexes *keys = &counter->keys;
    Component component = {.first = keys->count};
    bool constrained = false;
    counter->shortened.count = 0;
    counter->long_clause = NULL;
    reach_variable(counter, variable);
    for (size_t i = component.first; i < keys->count; i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const Indexes *clauses = &counter->occurrences[sign * (int)keys->at[i]];
            budget_spend(3 + clauses->count);
            vec_each (clause, clauses)
                constrained = reach_clause(counter, *clause) || constrained;
        }
    }
    if (!constrained)
        return false;
    component.long_clause = counter->long_clause;
    component.variables = keys->count - component.first;
    component.size = component.variables + counter->shortened.count;
    vec_each (clause, &counter->shortened)
        vec_push(counter->arena, keys, *clause);
    uint32_t *key = keys->at + component.first;
    sort_indexes(key, component.variables);
    sort_indexes(key + component.variables, counter->shortened.count);
    vec_push(counter->arena, &counter->components, component);
    return true;
}

/* The count of what the assignment leaves of the component. */
static void count_rest(Counter *counter, Component whole, size_t depth, mpz_ptr product)
{
    const size_t keys = counter->keys.count, first = counter->components.count;
    size_t unconstrained = 0;
    counter->visit++;
    for (size_t i = 0; i < whole.variables; i++) {
        const int variable = (int)counter->keys.at[whole.first + i];
        if (is_open(counter, variable) && counter->variable_visits[variable] != counter->visit)
            unconstrained += !push_component(counter, variable);
    }
    mpz_set_ui(product, 0);
    mpz_setbit(product, unconstrained);
    for (size_t i = first; i < counter->components.count && mpz_sgn(product); i++) {
        budget_spend(5 + mpz_size(product) / 4);
        mpz_mul(product, product, count_component(counter, counter->components.at[i], depth + 1));
    }
    counter->keys.count = keys;
    counter->components.count = first;
}

/* A long clause holds together what the ranks would split, so it is met first. */
static int choose_variable(const Counter *counter, Component component)
{
    const uint32_t *variables = counter->keys.at + component.first;
    int best = 0;
    for (const int *literal = component.long_clause; literal && *literal; literal++)
        if (is_open(counter, *literal) && (!best || abs(*literal) < best))
            best = abs(*literal);
    for (size_t i = 0; !component.long_clause && i < component.variables; i++)
        if (!best || counter->ranks[variables[i]] > counter->ranks[best])
            best = (int)variables[i];
    return best;
}

static mpz_srcptr count_branches(Counter *counter, Component component, size_t depth)
{
    Level *level = level_at(counter, depth, component.variables);
    const int best = choose_variable(counter, component);
    mpz_set_ui(level->sum, 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        const size_t kept = counter->trail.count;
        enforce(counter, (int[]){sign * best, 0});
        if (propagate(counter, kept)) {
            count_rest(counter, component, depth, level->product);
            mpz_add(level->sum, level->sum, level->product);
        }
        while (counter->trail.count > kept)
            counter->holds[vec_pop(&counter->trail)] = false;
    }
    return keep_number(counter->arena, level->sum);
}

static mpz_srcptr count_component(Counter *counter, Component component, size_t depth)
{
    const size_t bytes = component.size * sizeof(uint32_t);
    const uint32_t *key = counter->keys.at + component.first;
    const uint64_t hash = hash_bytes(key, bytes);
    for (HashProbe probe = hash_probe(hash); hash_next(&counter->table, &probe);) {
        const Known *known = &counter->known.at[probe.index];
        if (known->variables == component.variables && known->size == component.size &&
            memcmp(known->key, key, bytes) == 0)
            return known->count;
    }
    Known known = {arena_copy(counter->arena, key, bytes), component.variables, component.size,
                   NULL};
    known.count = count_branches(counter, component, depth);
    vec_push(counter->arena, &counter->known, known);
    hash_insert(counter->arena, &counter->table, hash, counter->known.count - 1);
    return known.count;
}

static void index_clauses(Counter *counter, const SatLiterals *clauses)
{
    const int *start = clauses->at;
    vec_each (literal, clauses) {
        budget_spend(2);
        if (*literal) {
            vec_push(counter->arena, &counter->occurrences[*literal], counter->clauses.count);
        } else {
            vec_push(counter->arena, &counter->clauses, start);
            start = literal + 1;
        }
    }
    counter->clause_visits = NEW_ARRAY(counter->arena, uint64_t, counter->clauses.count);
}

/* The clauses without what the units settle. */
static SatLiterals simplified(const Counter *counter)
{
    SatLiterals rest = {0};
    vec_each (clause, &counter->clauses) {
        const size_t before = rest.count;
        const int *literal = *clause;
        for (; *literal && !counter->holds[*literal]; literal++)
            if (is_open(counter, *literal))
                vec_push(counter->arena, &rest, *literal);
        vec_push(counter->arena, &rest, 0);
        rest.count = *literal ? before : rest.count;
    }
    return rest;
}

mpz_srcptr count_assignments(Arena *arena, const SatLiterals *clauses, int variables)
{
    Arena *scratch = arena_new(arena);
    const size_t literals = 2 * (size_t)variables + 1;
    Counter counter = {.arena = scratch,
                       .occurrences = NEW_ARRAY(scratch, Indexes, literals) + variables,
                       .holds = NEW_ARRAY(scratch, bool, literals) + variables,
                       .variable_visits = NEW_ARRAY(scratch, uint64_t, variables + 1)};
    index_clauses(&counter, clauses);
    Level *level = level_at(&counter, 0, variables);
    bool consistent = true;
    vec_each (clause, &counter.clauses)
        consistent = consistent && enforce(&counter, *clause);
    if (consistent && propagate(&counter, 0)) {
        const SatLiterals rest = simplified(&counter);
        counter.ranks = count_ranks(scratch, &rest, variables);
        for (int variable = 1; variable <= variables; variable++)
            vec_push(scratch, &counter.keys, (uint32_t)variable);
        count_rest(&counter, (Component){0, variables, variables, NULL}, 0, level->product);
    }
    mpz_srcptr count = keep_number(arena, level->product);
    arena_free(scratch);
    return count;
}
