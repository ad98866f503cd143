/* Sorting into ascending order. An empty array may be NULL. */
#ifndef ENTAIL_BASE_SORT_H
#define ENTAIL_BASE_SORT_H

#include "base/vec.h"

void sort_indexes(uint32_t *indexes, size_t count);
void sort_keys(uint64_t *keys, size_t count);

/* By their bytes. */
void sort_strings(Strings *strings);

#endif
