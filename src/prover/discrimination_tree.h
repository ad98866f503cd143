/* A perfect discrimination tree: finds the stored terms of which a query is an instance. */
#ifndef ENTAIL_PROVER_DISCRIMINATION_TREE_H
#define ENTAIL_PROVER_DISCRIMINATION_TREE_H

#include "prover/derived.h"

typedef struct {
    Features features;
    uint32_t date;
    uint32_t item; /* What the term stands for: the caller's. */
} TreeEntry;

/* Start it as `{.arena = arena}`. */
typedef struct {
    Arena *arena;
    struct TreeNode *root;
} DiscriminationTree;

void tree_insert(DiscriminationTree *tree, const Term *term, TreeEntry entry);
void tree_remove(DiscriminationTree *tree, const Term *term, uint32_t item);

typedef struct {
    uint32_t since;           /* Only entries of a later date are wanted. */
    const Features *features; /* If not NULL, only entries whose features allow subsuming these. */
    bool (*accept)(uint32_t item, void *context);
    void *context;
} TreeQuery;

/* Offers entries until one is accepted, and returns whether one was. Only the first symbols of a
 * long term are stored, so the caller must still match it. The tree must not change meanwhile. */
bool tree_find(const DiscriminationTree *tree, const Term *term, const TreeQuery *query);

#endif
