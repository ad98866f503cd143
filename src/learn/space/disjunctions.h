/* The version space of disjunctions. Many of them express one concept, and a concept should have
 * one vote, so each is kept as its extension: the set of all describable objects that it covers. */
#ifndef ENTAIL_LEARN_SPACE_DISJUNCTIONS_H
#define ENTAIL_LEARN_SPACE_DISJUNCTIONS_H

#include "learn/space/space.h"

enum { OBJECT_LIMIT = 100000, CONJUNCTION_LIMIT = 2000000 };

/* A list ends at so many concepts, or when their extensions take so many words. */
enum { CONCEPT_LIMIT = 2000000, EXTENSION_WORDS_LIMIT = 1 << 25 };

typedef struct {
    Member member; /* With as few parts as can express it. */
    uint32_t errors, covered;
} Listed;

/* The space as it is with fewer disjuncts. */
typedef struct {
    size_t concepts;
    size_t settled; /* The objects on which they all agree. */
} Stage;

typedef struct Disjunctions {
    Arena *arena;
    const Axes *axes;
    SpaceRules rules;
    size_t objects, words;
    Map slabs; /* The objects within some places of one axis. */
    Range *box;
    Word *inside;
    VEC(Listed) concepts; /* Those of fewer parts first. */
    bool complete;        /* False if the list was ended. */
    VEC(Stage) stages;    /* For 1, 2, … disjuncts, while they are complete and add something. */
} Disjunctions;

/* Whether the language is within OBJECT_LIMIT and CONJUNCTION_LIMIT, as the rest requires. */
bool disjunctions_fit(const Axes *axes);

/* These do for a list what their namesakes in space.h do. The list has an arena of its own. */
Disjunctions *disjunctions_list(Arena *parent, const Axes *axes, SpaceRules rules,
                                const Indexes *rows);
void disjunctions_add(Disjunctions *list, size_t row);
Members disjunctions_extremes(Arena *arena, const Disjunctions *list, Side side);
bool disjunctions_boundary_errs(Disjunctions *list, Side side, size_t row);
Member disjunctions_choice(const Disjunctions *list);
size_t disjunctions_count_covering(Disjunctions *list, const Range *box, Covering covering);
const Word *disjunctions_errors(Arena *arena, Disjunctions *list, const Member *member);
bool disjunctions_include(const Disjunctions *list, const Word *outer, const Word *inner);

#endif
