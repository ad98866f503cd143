#include "learn/current_best/tallies.h"

Tallies tallies_new(Arena *arena, const Features *features)
{
    bool unknowns = false;
    vec_each (feature, &features->features)
        unknowns |= feature->column.unknown > 0;
    Tallies tallies = {arena, features, .sure = NEW_ARRAY(arena, uint32_t, features->count),
                       .rows = bitset_new(arena, features->count)};
    tallies.possible = unknowns ? NEW_ARRAY(arena, uint32_t, features->count) : tallies.sure;
    return tallies;
}

static void count_rows(const Tallies *tallies, const Disjunct *disjunct, Truth least, int change,
                       uint32_t *counts)
{
    const size_t count = tallies->features->count;
    conjunction_select(&disjunct->conditions, least, count, tallies->rows);
    for (size_t word = 0; word < bitset_words(count); word++)
        for (Word rest = tallies->rows[word]; rest; rest &= rest - 1)
            counts[word * WORD_BITS + __builtin_ctzll(rest)] += change;
}

static void count_disjunct(const Tallies *tallies, const Disjunct *disjunct, int change)
{
    count_rows(tallies, disjunct, TRUTH_TRUE, change, tallies->sure);
    if (tallies->possible != tallies->sure)
        count_rows(tallies, disjunct, TRUTH_UNKNOWN, change, tallies->possible);
}

void tallies_set(Tallies *tallies, const Definition *definition)
{
    tallies->version++;
    budget_spend(1 + definition->count / 2);
    vec_each (disjunct, definition) {
        if (!(*disjunct)->version)
            count_disjunct(tallies, *disjunct, 1);
        (*disjunct)->version = tallies->version;
    }
    vec_each (disjunct, &tallies->definition) {
        if ((*disjunct)->version != tallies->version) {
            count_disjunct(tallies, *disjunct, -1);
            (*disjunct)->version = 0;
        }
    }
    definition_copy(tallies->arena, &tallies->definition, definition);
}
