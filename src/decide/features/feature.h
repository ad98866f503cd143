/* The examples of one goal as the attribute learners see them: a column for each attribute and
 * each unary predicate, holding what background and descriptions entail about each example. */
#ifndef ENTAIL_DECIDE_FEATURES_FEATURE_H
#define ENTAIL_DECIDE_FEATURES_FEATURE_H

#include "base/kernel.h"
#include "eval/object/abstraction.h"

/* A unary predicate's codes are CODE_FALSE and CODE_TRUE. An attribute's code is one more than its
 * value's index. */
typedef struct {
    const char *name;
    /* For an attribute, `column.attribute` has its taxonomy, its flag and all its values: the
     * declared ones in order, then those that the examples have. For a unary predicate it has
     * only `predicate`. Read the codes with column_cell. */
    Column column;
    uint32_t codes; /* The known codes are 1 to this. */
    bool unary;
    bool ordered; /* The values are all numbers, and ascend. Thresholds are for `numeric` ones. */
    /* Under `of P`, the code of an object known to have no value: the last, with no term. Else 0.
     */
    uint32_t absent;
    const Word **sets; /* See feature_set. */
} Feature;

typedef VEC(const Feature *) FeatureList;

typedef struct {
    Arena *arena;
    const Theory *theory;
    Symbol goal;
    size_t count; /* The goal's examples, in file order. They are the rows of every column. */
    const uint32_t *examples; /* See features_example. */
    const Word *positive;
    /* Attributes, declared ones and columns in the order in which they were told, then unary
     * predicates. Flags and categories are not features: they are conditions on their attribute. */
    VEC(Feature) features;
} Features;

/* The theory's number for a row. */
static inline size_t features_example(const Features *features, size_t row)
{
    return features->examples ? features->examples[row] : row;
}

/* The rows that have a code, which may be CELL_UNKNOWN. Made on first use and kept, so threads
 * must not make them. For a range of codes, use bitset_select on the cells. */
const Word *feature_set(const Features *features, const Feature *feature, uint32_t code);

/* "red", "true", "?". */
const char *feature_code_name(const Features *features, const Feature *feature, uint32_t code);

/* The code of a value, or CELL_UNKNOWN. */
uint32_t feature_code(const Feature *feature, const Term *value);

/* Conditions on the variable 0, which features_define binds. */

/* Color(x, red), Hungry(x), ¬Hungry(x), or for `absent` ¬P(x). */
const Formula *feature_is(Arena *arena, const Features *features, const Feature *feature,
                          uint32_t code);

/* Polygon(x). */
const Formula *feature_in(Arena *arena, const Features *features, const Category *category);

/* One end of an interval: the value stands in `comparison`, SYMBOL_LESS_EQUAL or the like, to
 * `number`. */
typedef struct {
    Symbol comparison;
    const Term *number;
} Bound;

/* ∃n Age(x, n) ∧ n ≥ 18 ∧ n < 65, with one bound or more. */
const Formula *feature_within(Arena *arena, const Features *features, const Feature *feature,
                              const Bound *bounds, size_t count);

/* ∀x goal(x) ⇔ condition. */
const Formula *features_define(Arena *arena, const Features *features, const Formula *condition);

#endif
