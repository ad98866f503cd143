/* Decision trees, grown by information gain. */
#ifndef ENTAIL_LEARN_TREE_TREE_H
#define ENTAIL_LEARN_TREE_TREE_H

#include "learn/attribute/condition.h"
#include "learn/tree/gain.h"

/* Where an example goes when the tested cell is unknown. */
typedef enum {
    MISSING_EVERY,  /* Down every branch, so that its class follows whatever the cell hides. */
    MISSING_COMMON, /* Down the branch that most examples take. */
} Missing;

typedef struct {
    size_t max_depth;
    Missing missing;
    size_t tabled; /* So many nodes from the top keep all their gains. */
} TreeOptions;

typedef struct {
    Conditions way; /* What leads to it from its parent. */
    uint32_t code;  /* The one value that does, or 0 for a threshold or for all other values. */
    uint32_t parent, depth;
    uint32_t first_child, children;
    uint32_t counts[2]; /* Its negative and its positive examples. */
    bool positive;      /* Most of them are, or half; if it has none, as its parent. */
    Gain test;          /* If it has children. */
    VEC(Gain) gains;    /* Of each feature that could be tested, in the features' order. */
} TreeNode;

typedef struct {
    const Features *features;
    VEC(TreeNode) nodes; /* Level by level. */
    /* As asked, but MISSING_COMMON if copying examples down every branch got out of hand. */
    Missing missing;
    size_t leaves;
    size_t minority;              /* The examples at leaves of the other class. */
    bool unknowns;                /* Some cell is unknown. */
    Indiscernibles indiscernible; /* Looked for if there are unknown cells or errors. */
    size_t left_out;              /* The vague ones among them, which no tree can be sure of. */
} Tree;

const Tree *tree_grow(Arena *arena, const Features *features, TreeOptions options);

/* The condition for the lower side of a threshold, which stands halfway between two values. */
Condition tree_threshold(const Features *features, const Gain *gain);

/* ∀x goal(x) ⇔ …, with a disjunct for each positive leaf. */
const Formula *tree_sentence(Arena *arena, const Tree *tree);

#endif
