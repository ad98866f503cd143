/* Sets of small integers as arrays of words. Bits past the set's size are kept clear. */
#ifndef ENTAIL_BASE_BITSET_H
#define ENTAIL_BASE_BITSET_H

#include "base/arena.h"

typedef uint64_t Word;

enum { WORD_BITS = 64 };

static inline size_t bitset_words(size_t bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline Word *bitset_new(Arena *arena, size_t bits)
{
    return NEW_ARRAY(arena, Word, bitset_words(bits));
}

static inline bool bitset_has(const Word *set, size_t bit)
{
    return set[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static inline void bitset_add(Word *set, size_t bit)
{
    set[bit / WORD_BITS] |= (Word)1 << bit % WORD_BITS;
}

static inline void bitset_remove(Word *set, size_t bit)
{
    set[bit / WORD_BITS] &= ~((Word)1 << bit % WORD_BITS);
}

/* The least member from `from` on, or `bits` if there is none. */
static inline size_t bitset_next(const Word *set, size_t bits, size_t from)
{
    for (; from < bits; from = (from / WORD_BITS + 1) * WORD_BITS) {
        const Word rest = set[from / WORD_BITS] >> from % WORD_BITS;
        if (rest)
            return from + (size_t)__builtin_ctzll(rest);
    }
    return bits;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `bit` is a declared name.
#define bitset_each(bit, set, bits)                                                                \
    for (size_t bit = bitset_next(set, bits, 0); bit < (bits);                                     \
         bit = bitset_next(set, bits, bit + 1))
// NOLINTEND(bugprone-macro-parentheses)

#endif
