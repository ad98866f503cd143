/* The truth of one atom in a world, for model_evaluate. */
#ifndef ENTAIL_LOGIC_MODEL_VALUATION_H
#define ENTAIL_LOGIC_MODEL_VALUATION_H

#include "logic/model/model.h"

typedef struct {
    Arena *arena;
    const Model *model;
    Bank *bank;            /* For computed numbers; made when first needed. */
    Indexes bound;         /* Each slot's element, or ELEMENT_NONE. */
    const uint32_t *slots; /* The slot of each variable of the atom at hand. */
    Indexes stack;
} Valuation;

/* Every variable in it must be bound. */
Truth valuation_atom(Valuation *valuation, const Term *atom);

/* The element that the term's value is or lies in, or ELEMENT_NONE if that is not settled. */
Element valuation_element(Valuation *valuation, const Term *term);

#endif
