/* Which names a clause set tells apart outright, in either way of declare_distinct. */
#ifndef ENTAIL_DECIDE_DATALOG_APART_H
#define ENTAIL_DECIDE_DATALOG_APART_H

#include "logic/clausify/clausify.h"

typedef struct {
    Bank *bank;
    const ClauseSet *clauses;
    Map input_of; /* From the atom of each clause that was taken. */
    Map marks;    /* The predicates that hold of some names and fail of others. */
} Apart;

/* Takes the clause if it does nothing but tell names apart. All that are taken hold wherever
 * different names are different objects. */
bool apart_take(Arena *arena, Apart *apart, uint32_t input);

/* Why two terms differ: by no clause for numbers, by one that says so, or by one that marks the
 * first and one that denies the mark of the second, or the other way round. */
typedef struct {
    bool known;
    uint32_t count, inputs[2];
} Difference;

Difference apart_difference(const Apart *apart, const Term *equation);

#endif
