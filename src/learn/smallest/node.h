/* What is known of each single part. */
#ifndef ENTAIL_LEARN_SMALLEST_NODE_H
#define ENTAIL_LEARN_SMALLEST_NODE_H

#include "learn/smallest/pass.h"

enum { PROJECTED_ARITY = 4 };

enum {
    KNOWS_POSITIVES = 1,
    KNOWS_NEGATIVES = 2, /* Until then, that half of the cover is too large. */
    KNOWS_A_NEGATIVE = 4,
    IS_IRREDUNDANT = 8, /* It has passed the tests for redundancy. */
    WAS_OFFERED = 16,
};

typedef struct {
    Word *cover;     /* NULL once nothing more can come of it. */
    uint32_t pass;   /* The last that met it. */
    uint32_t futile; /* The edition of the prices under which no useful rule holds it, or 0. */
    uint8_t ceiling; /* On the size of any useful rule that holds it. */
    uint8_t limit;   /* The same under the prices of that pass. */
    uint8_t flags;
} Node;

struct Parts {
    Arena *arena;
    const Language *language;
    const Sample *sample;
    Language offering; /* The same, with only the forms that the sample needs on offer. */
    Map reflexive;
    /* For each set of head variables, if several examples agree on them: for each place in a cover,
     * the first example of its class that has the same values. */
    const uint32_t *leaders[1 << PROJECTED_ARITY];
    Node root; /* For the empty body. */
    BodySet bodies;
    VEC(Node) nodes; /* One for each body. */
    uint32_t pass;
    Ranking frontier; /* The nodes to extend. */
};

/* A part that is worth judging, with what it inherits from the smaller parts within it. */
typedef struct {
    const Body *body;
    uint64_t hash;
    Word *cover; /* NULL if the node exists. */
    uint8_t ceiling, limit;
} Draft;

typedef VEC(Draft) Drafts;

/* The extensions of a node by one literal, or those of the empty body for NODE_ROOT. They are in
 * the thread's batch. */
Drafts node_extend(const Parts *parts, const Pass *pass, PerThread *thread, uint32_t number);

/* The node with each literal, on any of its variables and the head's, that the smaller parts allow.
 * The literal is the last of the draft's body, and there is no cover. */
Drafts node_options(const Parts *parts, const Pass *pass, PerThread *thread, uint32_t number);

#define NODE_ROOT UINT32_MAX

/* Works out as much of the node's cover as is needed to settle its limit. */
void node_judge(const Parts *parts, const Pass *pass, PerThread *thread, uint32_t number);

/* Lowers the limits of those in the frontier that have no variable to spare and lead to no useful
 * rule. Only without noise. It serves only the proof, so it has an allowance of its own. */
void parts_look_ahead(Parts *parts, Pass *pass, uint32_t length);

/* Lowers its ceiling and limit to what the pool now allows. */
void node_review(const Pass *pass, PerThread *thread, Node *node);

#endif
