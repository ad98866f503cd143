/* The loops over whole bitsets, in the widest instructions that the processor has. */
#ifndef ENTAIL_BASE_KERNEL_H
#define ENTAIL_BASE_KERNEL_H

#include "base/bitset.h"
#include "base/cells.h"

/* A bitset's words, each read as `word ^ flip`: the set itself, or its complement. */
typedef struct {
    const Word *words;
    Word flip;
} Operand;

static inline Operand operand(const Word *set)
{
    return (Operand){set, 0};
}

static inline Operand complement(Operand set)
{
    return (Operand){set.words, ~set.flip};
}

/* The numbers from `low` to `high`, with both ends. Empty if `low` is the greater. */
typedef struct {
    uint32_t low, high;
} Range;

static inline bool range_has(Range range, uint32_t number)
{
    return number >= range.low && number <= range.high;
}

typedef struct {
    /* out = a ∩ b. `out` may be either of them. */
    void (*meet)(Word *out, Operand a, Operand b, size_t words);
    /* |a ∩ b|. */
    size_t (*count)(Operand a, Operand b, size_t words);
    /* Which of 64 × `words` numbers, each of `width` bytes, are at most `span` above `low`. The
     * range must fit the width. */
    void (*select)(Word *out, const void *cells, unsigned width, size_t words, uint32_t low,
                   uint32_t span);
} Kernels;

typedef enum { KERNELS_AVX512, KERNELS_AVX2, KERNELS_PORTABLE } KernelKind;

/* NULL if this processor cannot run them. */
const Kernels *kernels_of(KernelKind kind);
const Kernels *kernels_best(void);

/* These take sizes in words, and `out` may be an input. */
void bitset_and(Word *out, const Word *a, const Word *b, size_t words);
void bitset_and_not(Word *out, const Word *a, const Word *b, size_t words);
void bitset_or(Word *out, const Word *a, const Word *b, size_t words);
size_t bitset_count(const Word *set, size_t words);
size_t bitset_count_and(const Word *a, const Word *b, size_t words);

/* Makes `set` hold 0 to bits - 1. */
void bitset_fill(Word *set, size_t bits);

/* Makes `out` the set of places at which `count` numbers of `width` bytes lie in `range`. */
void bitset_select(Word *out, const void *cells, unsigned width, size_t count, Range range);

#endif
