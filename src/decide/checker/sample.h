/* Confirming many cases: all of them if that is affordable, else a seeded sample. */
#ifndef ENTAIL_DECIDE_CHECKER_SAMPLE_H
#define ENTAIL_DECIDE_CHECKER_SAMPLE_H

#include "decide/evidence.h"

enum { SAMPLE_SIZE = 48 };

/* The case at a place of the sample. No more cases than SAMPLE_SIZE are all in it, in order. */
static inline size_t sample_case(size_t count, uint64_t seed, size_t place)
{
    return count <= SAMPLE_SIZE ? place : (hash_mix(hash_mix(0, seed), place) >> 32) * count >> 32;
}

typedef struct {
    uint64_t for_all, for_sample; /* In steps. */
    uint64_t seed;
} Allowance;

/* For each of `sharers` checks of an input with so many cases and atoms. */
Allowance confirm_allowance(const Arena *arena, size_t cases, size_t atoms, size_t sharers);

/* `place` is the case's in the sample, or SIZE_MAX while all are gone through in order. */
typedef bool Confirmer(size_t index, size_t place, void *context);

/* CHECKED_PENDING if some case is not confirmed. */
Checked confirm_cases(size_t count, Allowance allowance, Confirmer *confirm, void *context);

#endif
