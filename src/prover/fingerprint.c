#include "prover/fingerprint.h"

#include <string.h>

enum { PRINT_BYTES = 16, SORTED_ARGUMENTS = 3, SPLIT_ABOVE = 48 };

/* A byte for the symbol at each of some positions, and 0 at or below a variable. */
typedef uint8_t Print __attribute__((vector_size(PRINT_BYTES), aligned(8)));

typedef struct {
    Print print;
    Indexed *indexed;
} Row;

/* The terms with one symbol on top. Once they are many, they are also put in smaller buckets, by
 * the symbol of each of their first arguments, so that a query can scan the shortest. */
typedef struct {
    VEC(Row) rows;
    bool sorted;
} Bucket;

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

/* Argument 0 stands for the whole bucket of `top`. */
static uint64_t bucket_key(Symbol top, uint32_t argument, Symbol symbol)
{
    return (uint64_t)top << 33 | (uint64_t)argument << 31 | symbol;
}

static Bucket *bucket_add(FingerprintIndex *index, uint64_t key, Row row)
{
    Bucket *bucket = map_record(index->arena, &index->buckets, key, sizeof *bucket);
    vec_push(index->arena, &bucket->rows, row);
    budget_spend(5);
    return bucket;
}

static void sort_by_arguments(FingerprintIndex *index, Row row)
{
    const Term *term = row.indexed->term;
    for (uint32_t i = 0; term && i < MIN(term->arity, SORTED_ARGUMENTS); i++)
        bucket_add(index, bucket_key(term->symbol, i + 1, term->args[i]->symbol), row);
}

static Indexed *indexed_new(FingerprintIndex *index, const Term *term)
{
    Indexed *indexed = NEW(index->arena, Indexed);
    indexed->term = term;
    *map_at(index->arena, &index->terms, term->id) = (uintptr_t)indexed;
    const Row row = {print_of(term), indexed};
    Bucket *bucket = bucket_add(index, bucket_key(term->symbol, 0, 0), row);
    if (bucket->sorted) {
        sort_by_arguments(index, row);
    } else if (bucket->rows.count > SPLIT_ABOVE) {
        bucket->sorted = true;
        vec_each (earlier, &bucket->rows)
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

/* A term with no occurrences left is marked by a NULL term, and leaves each bucket in passing. */
static void bucket_scan(FingerprintIndex *index, Bucket *bucket, Print query, Retrieval retrieval,
                        Candidates *found)
{
    if (!bucket)
        return;
    const Print demanded = (Print)(query != 0);
    const uint8_t blank = retrieval == RETRIEVE_UNIFIABLE ? 0 : UINT8_MAX;
    budget_spend(2 + bucket->rows.count / 6);
    for (size_t i = 0; i < bucket->rows.count; i++) {
        const Row *row = &bucket->rows.at[i];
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
            bucket->rows.at[i--] = vec_pop(&bucket->rows);
        }
    }
}

static size_t bucket_size(const Bucket *bucket)
{
    return bucket ? bucket->rows.count : 0;
}

static Bucket *bucket_find(const FingerprintIndex *index, Symbol top, uint32_t argument,
                           Symbol symbol)
{
    return map_pointer(&index->buckets, bucket_key(top, argument, symbol));
}

void fingerprint_find(FingerprintIndex *index, const Term *query, Retrieval retrieval,
                      Candidates *found)
{
    found->count = 0;
    const Print print = print_of(query);
    if (term_is_variable(query)) {
        vec_each (entry, &index->buckets.entries)
            if (entry->key == bucket_key(entry->key >> 33, 0, 0))
                bucket_scan(index, map_pointer(&index->buckets, entry->key), print, retrieval,
                            found);
        return;
    }
    budget_spend(8);
    const bool unifying = retrieval == RETRIEVE_UNIFIABLE;
    Bucket *same = bucket_find(index, query->symbol, 0, 0), *open = NULL;
    const uint32_t sorted = same && same->sorted ? MIN(query->arity, SORTED_ARGUMENTS) : 0;
    for (uint32_t i = 0; i < sorted; i++) {
        if (term_is_variable(query->args[i]))
            continue;
        Bucket *exact = bucket_find(index, query->symbol, i + 1, query->args[i]->symbol);
        Bucket *any = unifying ? bucket_find(index, query->symbol, i + 1, SYMBOL_VARIABLE) : NULL;
        if (bucket_size(exact) + bucket_size(any) < bucket_size(same) + bucket_size(open)) {
            same = exact;
            open = any;
        }
    }
    bucket_scan(index, same, print, retrieval, found);
    bucket_scan(index, open, print, retrieval, found);
    if (unifying)
        bucket_scan(index, bucket_find(index, SYMBOL_VARIABLE, 0, 0), print, retrieval, found);
}
