/* Numbered objects and what is told of each: table cells, literals, and other conditions. */
#ifndef ENTAIL_EVAL_OBJECT_POPULATION_H
#define ENTAIL_EVAL_OBJECT_POPULATION_H

#include "eval/object/monadic.h"

typedef struct {
    uint32_t member, value;
} Entry;

typedef VEC(Entry) Entries;

typedef struct {
    Arena *arena;
    Lexicon *lexicon;
    size_t size;
    VEC(ExampleRun) tables; /* Their rows are the members from `first` on. */
    Map settings;           /* Trait to Entries, with the values of Setting. */
    Map remainders;         /* Member to the condition that is told of it besides. */
    Map twins;              /* Member to the one that is the same object and has all the entries. */
    Map columns;            /* Trait to Column, for those made so far. */
    Map nears;              /* See population_nears. */
} Population;

void population_set(Population *population, uint32_t member, Setting setting);
void population_require(Population *population, uint32_t member, Wire condition);

/* The member that stands for this one's object. */
uint32_t population_original(const Population *population, uint32_t member);

/* A member that is given two values of one trait, or `size`. */
size_t population_find_clash(Arena *scratch, const Population *population);

/* Every member's value of the trait: a table's own column if that is all there is. Of its
 * attribute only the values are set. NULL if nothing is told. Add no entries afterwards. */
const Column *population_column(Population *population, Trait trait);

/* For each code of the trait's column, which must exist, its value as by reckon_near. */
const double *population_nears(Population *population, Trait trait);

#endif
