/* Sets of conjunctions as decision diagrams, which stay small where a list would not.
 *
 * Each path asks for the option of every scale in one fixed order, and ends in the number of errors
 * that the conjunction has made. Neighbouring options with the same future share an edge, and equal
 * parts are shared, so two sets are equal exactly if they are the same node. Where the examples
 * split the features into independent groups, the sizes of the groups' diagrams add up while their
 * counts multiply. */
#ifndef ENTAIL_LEARN_SPACE_DIAGRAM_H
#define ENTAIL_LEARN_SPACE_DIAGRAM_H

#include "learn/space/axes.h"

typedef struct Diagram Diagram;
typedef uint32_t Family;
typedef VEC(Conjunction) Conjunctions;

enum { FAMILY_EMPTY = 0 };

typedef enum { SIDE_SPECIFIC, SIDE_GENERAL, SIDES } Side;

/* Zero, and cleared with the arena. */
mpz_ptr tally_new(Arena *arena);

/* `order` lists the scales, with each upper end straight after its lower end. */
Diagram *diagram_new(Arena *arena, const Axes *axes, const uint32_t *order);

/* The cube's conjunctions, without errors. Empty intervals are left out. */
Family diagram_of_cube(Diagram *diagram, const Cube *cube);

typedef struct {
    const Cube *cube;
    bool inside;        /* Which conjunctions err: those inside the cube, or those outside. */
    size_t errors;      /* How many each of them makes. */
    uint32_t tolerance; /* One that has made more is dropped. */
} Penalty;

Family diagram_penalise(Diagram *diagram, Family family, Penalty penalty);

/* Those with at most so many errors, which are then forgotten. */
Family diagram_within(Diagram *diagram, Family family, uint32_t errors);

/* The most specific or most general members of a family without errors. */
Family diagram_boundary(Diagram *diagram, Family family, Side side);

/* How many lie in the cube; with NULL, how many there are. */
void diagram_count(Diagram *diagram, Family family, const Cube *cube, mpz_ptr count);

/* The first `limit` members. */
Conjunctions diagram_list(Arena *arena, const Diagram *diagram, Family family, size_t limit);

#endif
