#include "course/subsumption.h"

#include "base/kernel.h"
#include "logic/subsume.h"

#include <string.h>

/* The ways to place one literal. Each gives the number of a value for each of its variables. Those
 * that are still open come first, so that only their count has to be restored. */
typedef struct {
    Indexes variables;
    VEC(const uint32_t *) ways;
} Places;

typedef struct {
    Arena *arena;
    const Clause *general;
    Places *places;
    Terms values;
    Map numbers; /* Of the values, from 1. */
    size_t words;
    Word *supported; /* A spare set of values. */
} Search;

typedef struct {
    uint32_t *open; /* How many ways each literal has. */
    Word *allowed;  /* A set of values for each variable. */
} Domains;

static void add_way(Search *search, Places *places, const Matcher *matcher)
{
    for (size_t i = places->variables.count; i < matcher->trail.count; i++)
        vec_push(search->arena, &places->variables, matcher->trail.at[i]);
    uint32_t *way = NEW_ARRAY(search->arena, uint32_t, places->variables.count);
    for (size_t i = 0; i < places->variables.count; i++) {
        const Term *value = matcher->values.at[places->variables.at[i]];
        uint64_t *number = map_at(search->arena, &search->numbers, value->id);
        if (!*number) {
            vec_push(search->arena, &search->values, value);
            *number = search->values.count;
        }
        way[i] = (uint32_t)*number - 1;
    }
    vec_push(search->arena, &places->ways, way);
}

static Places find_places(Search *search, Matcher *matcher, Literal literal, const Clause *specific)
{
    const Term *atom = literal.atom;
    Places places = {0};
    budget_spend(2 * (uint64_t)specific->count);
    for (const Literal *to = specific->literals; to < specific->literals + specific->count; to++) {
        if (to->positive != literal.positive || to->atom->symbol != atom->symbol)
            continue;
        if (match(matcher, atom, to->atom))
            add_way(search, &places, matcher);
        matcher_undo(matcher, 0);
        if (atom->symbol == SYMBOL_EQUAL && match(matcher, atom->args[0], to->atom->args[1]) &&
            match(matcher, atom->args[1], to->atom->args[0]))
            add_way(search, &places, matcher);
        matcher_undo(matcher, 0);
    }
    return places;
}

static Word *allowed_for(const Search *search, Domains domains, uint32_t variable)
{
    return domains.allowed + variable * search->words;
}

/* Closes the literal's ways that need a value that is gone, and takes away the values that no way
 * gives. Returns whether a value went. */
static bool revise(Search *search, Domains domains, uint32_t literal)
{
    Places *places = &search->places[literal];
    const Indexes *variables = &places->variables;
    uint32_t *open = &domains.open[literal];
    budget_spend(1 + *open);
    for (uint32_t i = *open; i-- > 0;) {
        const uint32_t *way = places->ways.at[i];
        size_t fitting = 0;
        while (fitting < variables->count &&
               bitset_has(allowed_for(search, domains, variables->at[fitting]), way[fitting]))
            fitting++;
        if (fitting < variables->count) {
            places->ways.at[i] = places->ways.at[--*open];
            places->ways.at[*open] = way;
        }
    }
    bool narrowed = false;
    const size_t bytes = search->words * sizeof(Word);
    for (size_t slot = 0; slot < variables->count; slot++) {
        Word *allowed = allowed_for(search, domains, variables->at[slot]);
        memset(search->supported, 0, bytes);
        for (uint32_t i = 0; i < *open; i++)
            bitset_add(search->supported, places->ways.at[i][slot]);
        narrowed |= memcmp(allowed, search->supported, bytes) != 0;
        memcpy(allowed, search->supported, bytes);
    }
    return narrowed;
}

static bool propagate(Search *search, Domains domains)
{
    const uint32_t count = search->general->count;
    for (uint32_t literal = 0, quiet = 0; quiet < count; literal = (literal + 1) % count) {
        quiet = revise(search, domains, literal) ? 1 : quiet + 1;
        if (domains.open[literal] == 0)
            return false;
    }
    return true;
}

/* Tries each value of the variable that has the fewest. Leaves one for each in the matcher. */
static bool backtrack_search(Search *search, Domains domains, Matcher *matcher)
{
    const Clause *general = search->general;
    const size_t words = search->words, values = search->values.count;
    if (!propagate(search, domains))
        return false;
    size_t fewest = SIZE_MAX, chosen = 0;
    for (uint32_t variable = 0; variable < general->variables; variable++) {
        const size_t count = bitset_count(allowed_for(search, domains, variable), words);
        chosen = count > 1 && count < fewest ? variable : chosen;
        fewest = count > 1 ? MIN(count, fewest) : fewest;
    }
    if (fewest == SIZE_MAX) {
        for (uint32_t variable = 0; variable < general->variables; variable++) {
            const size_t value = bitset_next(allowed_for(search, domains, variable), values, 0);
            vec_push(matcher->arena, &matcher->values,
                     value < values ? search->values.at[value] : NULL);
            vec_push(matcher->arena, &matcher->trail, variable);
        }
        return true;
    }
    bitset_each (value, domains.allowed + chosen * words, values) {
        Arena *arena = arena_new(search->arena);
        const Domains narrower = {
            arena_copy(arena, domains.open, general->count * sizeof *domains.open),
            arena_copy(arena, domains.allowed, general->variables * words * sizeof(Word))};
        memset(narrower.allowed + chosen * words, 0, words * sizeof(Word));
        bitset_add(narrower.allowed + chosen * words, value);
        const bool found = backtrack_search(search, narrower, matcher);
        arena_free(arena);
        if (found)
            return true;
    }
    return false;
}

static bool find_by_narrowing(Matcher *matcher, const Clause *general, const Clause *specific)
{
    Arena *arena = arena_new(matcher->arena);
    Search search = {arena, general, .places = NEW_ARRAY(arena, Places, general->count)};
    Domains domains = {.open = NEW_ARRAY(arena, uint32_t, general->count)};
    Matcher trial = {.arena = arena};
    for (uint32_t i = 0; i < general->count; i++) {
        search.places[i] = find_places(&search, &trial, general->literals[i], specific);
        domains.open[i] = (uint32_t)search.places[i].ways.count;
    }
    search.words = bitset_words(search.values.count);
    search.supported = bitset_new(arena, search.values.count);
    domains.allowed = NEW_ARRAY(arena, Word, general->variables * search.words);
    for (uint32_t i = 0; i < general->count; i++)
        vec_each (variable, &search.places[i].variables)
            bitset_fill(allowed_for(&search, domains, *variable), search.values.count);
    matcher->values.count = 0;
    const bool found = backtrack_search(&search, domains, matcher);
    arena_free(arena);
    return found;
}

/* Plain backtracking settles most questions in fewer matches than it takes to list every way. */
bool subsumption_find(Matcher *matcher, const Clause *general, const Clause *specific)
{
    Subsumption question = {general->literals, specific->literals, general->count, specific->count,
                            .tries = 2 + 2 * (uint64_t)general->count * specific->count};
    return subsumption_holds(matcher, &question) ||
           (question.tries == 1 && find_by_narrowing(matcher, general, specific));
}
