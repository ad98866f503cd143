#include "prover/fingerprint.h"

#include <string.h>

enum { PRINT_BYTES = 16, SORTED_ARGUMENTS = 3, CROWDED = 48 };

/* A byte for the symbol at each of some positions, and 0 at or below a variable. */
typedef uint8_t Print __attribute__((vector_size(PRINT_BYTES), aligned(8)));

typedef struct {
    Print print;
    Indexed *indexed;
} Row;

/* The terms with one symbol on top. Once they are many, they are also put on smaller shelves, by
 * the symbol of each of their first arguments, so that a query can scan the shortest. */
typedef struct {
    VEC(Row) rows;
    bool sorted;
} Shelf;

/* A symbol's arguments share out the bytes after its own. Two terms that agree down to a position
 * therefore describe it in the same byte. */
static void print_fill(uint8_t *bytes, uint32_t room, const Term *term)
{
    for (uint32_t i = 0; i < term->arity && room > 0; i++) {
        const uint32_t left = term->arity - i, share = (room + left - 1) / left;
        const Term *arg = term->args[i];
        if (!term_is_variable(arg)) {
            *bytes = 1 + arg->symbol % UINT8_MAX;
            print_fill(bytes + 1, share - 1, arg);
        }
        bytes += share;
        room -= share;
    }
}

static Print print_of(const Term *term)
{
    uint8_t bytes[PRINT_BYTES] = {0};
    print_fill(bytes, PRINT_BYTES, term);
    Print print;
    memcpy(&print, bytes, sizeof print);
    return print;
}

/* Argument 0 stands for the whole shelf of `top`. */
static uint64_t shelf_key(Symbol top, uint32_t argument, Symbol symbol)
{
    return (uint64_t)top << 33 | (uint64_t)argument << 31 | symbol;
}

static Shelf *shelf_add(FingerprintIndex *index, uint64_t key, Row row)
{
    Shelf *shelf = map_pointer(&index->shelves, key);
    if (!shelf) {
        shelf = NEW(index->arena, Shelf);
        *map_at(index->arena, &index->shelves, key) = (uintptr_t)shelf;
    }
    vec_push(index->arena, &shelf->rows, row);
    budget_spend(5);
    return shelf;
}

static void sort_by_arguments(FingerprintIndex *index, Row row)
{
    const Term *term = row.indexed->term;
    for (uint32_t i = 0; term && i < MIN(term->arity, SORTED_ARGUMENTS); i++)
        shelf_add(index, shelf_key(term->symbol, i + 1, term->args[i]->symbol), row);
}

static Indexed *indexed_new(FingerprintIndex *index, const Term *term)
{
    Indexed *indexed = NEW(index->arena, Indexed);
    indexed->term = term;
    *map_at(index->arena, &index->terms, term->id) = (uintptr_t)indexed;
    const Row row = {print_of(term), indexed};
    Shelf *shelf = shelf_add(index, shelf_key(term->symbol, 0, 0), row);
    if (shelf->sorted) {
        sort_by_arguments(index, row);
    } else if (shelf->rows.count > CROWDED) {
        shelf->sorted = true;
        vec_each (earlier, &shelf->rows)
            sort_by_arguments(index, *earlier);
    }
    budget_spend(15);
    return indexed;
}

bool fingerprint_insert(FingerprintIndex *index, const Term *term, Occurrence occurrence,
                        bool once_a_clause)
{
    budget_spend(5);
    Indexed *indexed = map_pointer(&index->terms, term->id);
    if (!indexed || !indexed->term) {
        indexed = indexed_new(index, term);
    } else if (indexed->occurrences.count) {
        const Occurrence last = vec_last(&indexed->occurrences);
        if (last.clause == occurrence.clause &&
            (once_a_clause || (last.literal == occurrence.literal && last.side == occurrence.side)))
            return false;
    }
    vec_push(index->arena, &indexed->occurrences, occurrence);
    return true;
}

void indexed_refresh(Indexed *indexed)
{
    size_t kept = 0;
    budget_spend(indexed->occurrences.count);
    vec_each (occurrence, &indexed->occurrences)
        if (occurrence->clause->state == STATE_ACTIVE)
            indexed->occurrences.at[kept++] = *occurrence;
    indexed->occurrences.count = kept;
}

/* A term with no occurrences left is marked by a NULL term, and leaves each shelf in passing. */
static void shelf_scan(FingerprintIndex *index, Shelf *shelf, Print query, Retrieval retrieval,
                       Candidates *found)
{
    if (!shelf)
        return;
    const Print demanded = (Print)(query != 0);
    const uint8_t blank = retrieval == RETRIEVE_UNIFIABLE ? 0 : UINT8_MAX;
    budget_spend(2 + shelf->rows.count / 6);
    for (size_t i = 0; i < shelf->rows.count; i++) {
        const Row *row = &shelf->rows.at[i];
        const Print clash = (row->print ^ query) & demanded & ((Print)(row->print != 0) | blank);
        uint64_t halves[2];
        memcpy(halves, &clash, sizeof halves);
        if (halves[0] | halves[1])
            continue;
        budget_spend(2);
        if (row->indexed->occurrences.count) {
            vec_push(index->arena, found, row->indexed);
        } else {
            row->indexed->term = NULL;
            shelf->rows.at[i--] = vec_pop(&shelf->rows);
        }
    }
}

static size_t shelf_size(const Shelf *shelf)
{
    return shelf ? shelf->rows.count : 0;
}

static Shelf *shelf_find(const FingerprintIndex *index, Symbol top, uint32_t argument,
                         Symbol symbol)
{
    return map_pointer(&index->shelves, shelf_key(top, argument, symbol));
}

void fingerprint_find(FingerprintIndex *index, const Term *query, Retrieval retrieval,
                      Candidates *found)
{
    found->count = 0;
    const Print print = print_of(query);
    if (term_is_variable(query)) {
        vec_each (entry, &index->shelves.entries)
            if (entry->key == shelf_key(entry->key >> 33, 0, 0))
                shelf_scan(index, map_pointer(&index->shelves, entry->key), print, retrieval,
                           found);
        return;
    }
    budget_spend(8);
    const bool unifying = retrieval == RETRIEVE_UNIFIABLE;
    Shelf *same = shelf_find(index, query->symbol, 0, 0), *open = NULL;
    const uint32_t sorted = same && same->sorted ? MIN(query->arity, SORTED_ARGUMENTS) : 0;
    for (uint32_t i = 0; i < sorted; i++) {
        if (term_is_variable(query->args[i]))
            continue;
        Shelf *exact = shelf_find(index, query->symbol, i + 1, query->args[i]->symbol);
        Shelf *any = unifying ? shelf_find(index, query->symbol, i + 1, SYMBOL_VARIABLE) : NULL;
        if (shelf_size(exact) + shelf_size(any) < shelf_size(same) + shelf_size(open)) {
            same = exact;
            open = any;
        }
    }
    shelf_scan(index, same, print, retrieval, found);
    shelf_scan(index, open, print, retrieval, found);
    if (unifying)
        shelf_scan(index, shelf_find(index, SYMBOL_VARIABLE, 0, 0), print, retrieval, found);
}
