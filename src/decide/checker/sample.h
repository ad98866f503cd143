/* Confirming many cases: all of them if that is affordable, else a seeded sample. */
#ifndef ENTAIL_DECIDE_CHECKER_SAMPLE_H
#define ENTAIL_DECIDE_CHECKER_SAMPLE_H

#include "decide/evidence.h"

enum { SAMPLE_SIZE = 48 };

/* The case at a place of the sample. No more cases than SAMPLE_SIZE are all in it, in order. */
static inline size_t sample_case(size_t count, size_t place)
{
    return count <= SAMPLE_SIZE ? place : hash_mix(hash_mix(0, count), place) % count;
}

/* `place` is the case's in the sample, or SIZE_MAX while all are gone through in order. */
typedef bool Confirmer(size_t index, size_t place, void *context);

/* CHECKED_PENDING if some case is not confirmed. */
Checked confirm_cases(size_t count, uint64_t steps, Confirmer *confirm, void *context);

/* The steps for each of `sharers` checks of an input with so many cases and atoms. */
uint64_t confirm_allowance(const Arena *arena, size_t cases, size_t atoms, size_t sharers);

#endif
