/* A conflict must hold more of each hypothesis's errors than are tolerated. The search meets that
 * demand for the few hypotheses that it knows; if the rows that it has chosen still leave one
 * standing, that one becomes known. */
#include "learn/space/conflict.h"

#include <string.h>

typedef struct {
    const Word *errors;
    size_t count;
} Demand;

typedef struct {
    Arena *arena, *scratch;
    const Space *space;
    size_t rows, words;
    VEC(Demand) demands; /* Those with fewer errors first. */
    Indexes chosen;
    size_t too_few; /* No conflict has so few rows. */
    Conflict found;
} Finder;

static void add_demand(Finder *finder, Arena *arena, const Space *space, const Member *member)
{
    const Word *errors = space_errors(arena, space, member);
    const Demand demand = {arena_copy(finder->scratch, errors, finder->words * sizeof *errors),
                           bitset_count(errors, finder->words)};
    vec_push(finder->scratch, &finder->demands, demand);
    size_t place = finder->demands.count - 1;
    for (; place > 0 && finder->demands.at[place - 1].count > demand.count; place--)
        finder->demands.at[place] = finder->demands.at[place - 1];
    finder->demands.at[place] = demand;
    budget_spend(finder->words / 4 + finder->demands.count / 8);
}

/* If they are no conflict, then there is a new demand that they do not meet. */
static bool chosen_collapse(Finder *finder)
{
    Arena *arena = arena_new(finder->scratch);
    SpaceRules rules = finder->space->rules;
    rules.wanted = 1;
    Space *space = space_new(arena, finder->space->axes, rules, &finder->chosen);
    const bool collapsed = space_is_empty(space);
    if (!collapsed) {
        const Member choice = space_choice(arena, space);
        add_demand(finder, arena, space, &choice);
    }
    if (!collapsed && !space->listed)
        add_demand(finder, arena, space, space_boundary(arena, space, SIDE_GENERAL, 1).members.at);
    arena_free(arena);
    return collapsed;
}

/* How many more of its errors must be chosen. */
static size_t shortfall(const Finder *finder, const Demand *demand)
{
    size_t needed = (size_t)finder->space->rules.tolerance + 1;
    budget_spend(1 + finder->chosen.count / 8);
    for (size_t i = 0; i < finder->chosen.count && needed > 0; i++)
        needed -= bitset_has(demand->errors, finder->chosen.at[i]);
    return needed;
}

static void keep_chosen(Finder *finder)
{
    Word *set = bitset_new(finder->scratch, finder->rows);
    Indexes rows = {0};
    vec_each (row, &finder->chosen)
        bitset_add(set, *row);
    bitset_each (row, set, finder->rows)
        vec_push(finder->arena, &rows, row);
    arena_release(finder->scratch, set, finder->words * sizeof *set);
    finder->found = (Conflict){.rows = rows};
}

static void drop_needless(Finder *finder)
{
    Indexes *chosen = &finder->chosen;
    keep_chosen(finder);
    for (size_t i = chosen->count; i-- > 0;) {
        const uint32_t row = chosen->at[i];
        chosen->at[i] = vec_last(chosen);
        chosen->count--;
        bool needed = false;
        for (size_t j = 0; j < finder->demands.count && !needed; j++)
            needed = shortfall(finder, &finder->demands.at[j]) > 0;
        if (needed || !chosen_collapse(finder))
            chosen->at[chosen->count++] = row;
        else
            keep_chosen(finder);
    }
    finder->found.irreducible = true;
}

static void find_any(Arena *scratch, void *context)
{
    Finder *finder = context;
    Word *taken = bitset_new(scratch, finder->rows);
    while (!chosen_collapse(finder)) {
        const Demand *demand = finder->demands.at;
        while (shortfall(finder, demand) == 0)
            demand++;
        size_t needed = shortfall(finder, demand);
        for (size_t row = 0; needed > 0; row++) {
            row = bitset_next(demand->errors, finder->rows, row);
            if (row == finder->rows)
                budget_fault("a hypothesis fits the examples of a collapsed version space");
            if (bitset_has(taken, row))
                continue;
            bitset_add(taken, row);
            vec_push(finder->scratch, &finder->chosen, row);
            needed--;
        }
    }
    drop_needless(finder);
}

typedef enum { OUTLOOK_NONE, OUTLOOK_OPEN, OUTLOOK_MET } Outlook;

/* If demands are open, `next` receives allowed rows of which a conflict needs one. */
static Outlook look_ahead(const Finder *finder, const Word *allowed, size_t room, Word *next)
{
    const Word *least = NULL;
    bool narrowed = false;
    vec_each (demand, &finder->demands) {
        const size_t needed = shortfall(finder, demand);
        if (needed > room)
            return OUTLOOK_NONE;
        least = needed > 0 && !least ? demand->errors : least;
        if (needed == 0 || needed < room)
            continue;
        budget_spend(2 + finder->words / 24);
        bitset_and(next, narrowed ? next : allowed, demand->errors, finder->words);
        narrowed = true;
        if (bitset_count(next, finder->words) < needed)
            return OUTLOOK_NONE;
    }
    if (least && !narrowed)
        bitset_and(next, allowed, least, finder->words);
    return least ? OUTLOOK_OPEN : OUTLOOK_MET;
}

/* Whether `room` more of the allowed rows can make a conflict, which is then the chosen ones.
 * `sets` has the allowed rows and room for two sets at each further depth. */
static bool complete(Finder *finder, Word *sets, size_t room)
{
    Word *next = sets + finder->words, *allowed = next + finder->words;
    for (size_t known = 0, row = 0;; row++) {
        if (known != finder->demands.count) {
            known = finder->demands.count;
            row = 0;
            const Outlook outlook = look_ahead(finder, sets, room, next);
            if (outlook == OUTLOOK_NONE)
                return false;
            if (outlook == OUTLOOK_MET && chosen_collapse(finder))
                return true;
            if (outlook == OUTLOOK_MET)
                continue;
        }
        row = bitset_next(next, finder->rows, row);
        if (row == finder->rows)
            return false;
        bitset_remove(sets, row);
        budget_spend(2 + finder->words / 32);
        memcpy(allowed, sets, finder->words * sizeof *sets);
        vec_push(finder->scratch, &finder->chosen, row);
        if (complete(finder, allowed, room - 1))
            return true;
        finder->chosen.count--;
    }
}

static void try_size(Arena *scratch, Finder *finder, size_t size)
{
    const size_t words = 2 * (size + 1) * finder->words;
    Word *sets = NEW_ARRAY(scratch, Word, words);
    bitset_fill(sets, finder->rows);
    finder->chosen.count = 0;
    if (complete(finder, sets, size))
        drop_needless(finder);
    else
        finder->too_few = size;
    arena_release(scratch, sets, words * sizeof *sets);
}

static bool may_shrink(const Finder *finder)
{
    return finder->too_few + 1 < finder->found.rows.count;
}

static void search_upwards(Arena *scratch, void *context)
{
    Finder *finder = context;
    while (may_shrink(finder))
        try_size(scratch, finder, finder->too_few + 1);
}

static void search_downwards(Arena *scratch, void *context)
{
    Finder *finder = context;
    while (may_shrink(finder))
        try_size(scratch, finder, finder->found.rows.count - 1);
}

Conflict conflict_find(Arena *arena, const Space *space, uint64_t steps)
{
    enum { DEEPEST_SEARCH = 10000 };
    const size_t rows = space->axes->features->count;
    /* Both the empty concept and the most general one must be ruled out. */
    Finder finder = {arena, arena_new(arena),   space,
                     rows,  bitset_words(rows), .too_few = 2 * (size_t)space->rules.tolerance + 1};
    if (budget_try(arena, STEPS_UNLIMITED, find_any, &finder) == LIMIT_NONE &&
        finder.found.rows.count < DEEPEST_SEARCH &&
        budget_try(arena, steps / 4 * 3, search_upwards, &finder) == LIMIT_STEPS)
        budget_try(arena, steps / 4, search_downwards, &finder);
    finder.found.smallest = finder.found.rows.count && !may_shrink(&finder);
    finder.found.irreducible |= finder.found.smallest;
    arena_free(finder.scratch);
    return finder.found;
}
