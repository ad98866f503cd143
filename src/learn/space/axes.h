/* The language of a version space: conjunctions of at most one condition on each feature.
 *
 * A feature's values are places on an axis, and a condition is a range of places. The conditions
 * are the options of a scale, with option 0 for `?`. Named values have one scale, a tree in
 * preorder. Numbers have two, for an interval's lower and upper end, on which each option is
 * stricter than the one before. */
#ifndef ENTAIL_LEARN_SPACE_AXES_H
#define ENTAIL_LEARN_SPACE_AXES_H

#include "decide/features/features.h"

/* The work on a space recurses once for each scale. */
enum { SCALE_LIMIT = 10000 };

typedef struct {
    Range places;
    uint32_t parent, end;     /* The options below it are those before `end`. */
    const Category *category; /* NULL for `?` and for a value. */
} Taxon;

typedef struct {
    const Feature *feature;
    /* The places of numbers are the gap below the least value, that value, the next gap, … */
    bool numeric;
    /* If objects can have a value that is not listed, or none, one place follows the named ones. */
    uint32_t named, places;
    uint32_t scale; /* Its first. */
    VEC(Taxon) taxa;
    uint32_t *place_of, *code_of, *leaf_of; /* By code, by place and by place; not for numbers. */
} Axis;

typedef enum { SCALE_TREE, SCALE_LOWER, SCALE_UPPER } ScaleKind;

typedef struct {
    ScaleKind kind;
    uint32_t axis, options;
} Scale;

typedef struct {
    const Features *features;
    VEC(Axis) axes; /* One for each feature. */
    VEC(Scale) scales;
} Axes;

/* An option for each scale. */
typedef const uint32_t *Conjunction;

/* What is known of an object is a box: for each axis, the range of places where it may be. A
 * hypothesis covers it possibly if it covers some of the box, and surely if it covers all. */
typedef enum { COVERS_POSSIBLY, COVERS_SURELY } Covering;

/* A set of conjunctions that takes any of some options on each scale. */
typedef struct {
    VEC(Range) options; /* Ascending within a scale. */
    Indexes starts;     /* Of each scale's, and the end of the last. */
} Cube;

/* Whether they are within SCALE_LIMIT. If not, axes_new unwinds with LIMIT_DEPTH. */
bool axes_fit(const Features *features);
const Axes *axes_new(Arena *arena, const Features *features);

static inline const Axis *scale_axis(const Axes *axes, size_t scale)
{
    return &axes->axes.at[axes->scales.at[scale].axis];
}

Range axis_places(const Axis *axis, uint32_t code);

/* The same for a value that the examples need not have. */
Range axis_locate(const Axes *axes, const Axis *axis, const Term *value);

/* A value at a named place. */
const char *axis_place_name(Arena *arena, const Axes *axes, const Axis *axis, uint32_t place);
void axes_row_box(const Axes *axes, size_t row, Range *box);

/* On a scale of numbers, the last option that covers the places. */
uint32_t scale_reach(const Axes *axes, size_t scale, Range places, Covering covering);

/* Makes `cube` the conjunctions that cover the box. It must always grow in the same arena. */
void cube_of_box(Arena *arena, const Axes *axes, const Range *box, Covering covering, Cube *cube);

/* The places that a conjunction admits on an axis. */
Range conjunction_places(const Axis *axis, Conjunction conjunction);
bool conjunction_constrains(const Axis *axis, Conjunction conjunction);

/* Whether each condition of `general` is that of `specific` or lies above it. */
bool conjunction_subsumes(const Axes *axes, Conjunction general, Conjunction specific);

/* Adds the examples that it covers to `rows`. */
void conjunction_add_rows(Arena *scratch, const Axes *axes, Conjunction conjunction,
                          Covering covering, Word *rows);

/* "?", "red", "Polygon", "[18, 65)". */
const char *condition_name(Arena *arena, const Axes *axes, const Axis *axis,
                           Conjunction conjunction);

/* As a condition on the variable 0. */
const Formula *conjunction_as_formula(Arena *arena, const Axes *axes, Conjunction conjunction);

#endif
