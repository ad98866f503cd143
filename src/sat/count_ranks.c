/* Variables are neighbours if they share a clause. Removing the one with the fewest neighbours
 * again and again, and making those neighbours of each other, leaves the separators for last. */
#include "base/bitset.h"
#include "sat/count.h"

#include <stdlib.h>

/* The matrix of neighbours is quadratic; with more variables their occurrences rank them. */
enum { MATRIX_VARIABLES = 8000 };

typedef struct {
    size_t size, words;
    Word *rows;
    uint32_t *degrees;
} Graph;

static Word *row_of(const Graph *graph, size_t variable)
{
    return graph->rows + variable * graph->words;
}

/* Makes the members neighbours of each other, and of `removed` no longer. */
static void connect(const Graph *graph, const Word *members, size_t removed)
{
    bitset_each (member, members, graph->size) {
        Word *row = row_of(graph, member);
        budget_spend(1 + graph->words / 4);
        graph->degrees[member] = 0;
        bitset_remove(row, removed);
        for (size_t i = 0; i < graph->words; i++)
            graph->degrees[member] += __builtin_popcountll(row[i] |= members[i]);
    }
}

uint32_t *count_ranks(Arena *arena, const SatLiterals *clauses, int variables)
{
    const size_t size = (size_t)variables + 1;
    uint32_t *ranks = NEW_ARRAY(arena, uint32_t, size);
    if (variables > MATRIX_VARIABLES) {
        vec_each (literal, clauses)
            ranks[abs(*literal)]++;
        return ranks;
    }
    const Graph graph = {size, bitset_words(size),
                         NEW_ARRAY(arena, Word, size * bitset_words(size)),
                         NEW_ARRAY(arena, uint32_t, size)};
    Word *members = row_of(&graph, 0);
    vec_each (literal, clauses) {
        if (*literal) {
            bitset_add(members, abs(*literal));
            continue;
        }
        connect(&graph, members, 0);
        for (size_t i = 0; i < graph.words; i++)
            members[i] = 0;
    }
    for (uint32_t rank = 1; rank < size; rank++) {
        size_t least = 0;
        budget_spend(1 + size / 8);
        for (size_t variable = 1; variable < size; variable++)
            if (!ranks[variable] && (!least || graph.degrees[variable] < graph.degrees[least]))
                least = variable;
        ranks[least] = rank;
        bitset_remove(row_of(&graph, least), least);
        connect(&graph, row_of(&graph, least), least);
    }
    return ranks;
}
