#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

static int compare_indexes(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void sort_indexes(uint32_t *indexes, size_t count)
{
    if (count > 1)
        qsort(indexes, count, sizeof *indexes, compare_indexes);
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void sort_keys(uint64_t *keys, size_t count)
{
    if (count > 1)
        qsort(keys, count, sizeof *keys, compare_keys);
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void sort_strings(Strings *strings)
{
    if (strings->count > 1)
        qsort(strings->at, strings->count, sizeof *strings->at, compare_strings);
}
