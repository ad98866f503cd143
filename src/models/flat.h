/* Clauses without nested terms. A function of n arguments is a relation of n + 1 places, and
 * P(f(x)) becomes f(x) ≠ y ∨ P(y). */
#ifndef ENTAIL_MODELS_FLAT_H
#define ENTAIL_MODELS_FLAT_H

#include "models/signature.h"

typedef struct {
    Symbol symbol; /* SYMBOL_NONE for one that flattening or splitting introduced. */
    uint32_t width;
    bool is_function;
    uint32_t *sorts; /* Of each place. */
} FlatRelation;

/* A variable, or ~element for a number or a unique name. */
typedef int32_t Place;

typedef struct {
    uint32_t relation; /* The built-in predicates have their symbols' indexes. */
    bool positive;
    bool bounds; /* An equation with a variable of the original clause as its last place. */
    Place *places;
} FlatLiteral;

typedef struct {
    VEC(FlatLiteral) literals;
    uint32_t variables;
    uint32_t *sorts; /* Of each variable. */
} FlatClause;

typedef struct {
    Arena *arena;
    const ClauseSet *source;
    Model *fixed; /* The elements that every model starts with, and their names. */
    VEC(FlatRelation) relations;
    VEC(FlatClause) clauses;
    uint32_t sort_count;
    bool *bounded; /* For each sort: whether an equation may keep it from growing. */
} Flat;

Flat *flat_new(Arena *arena, Bank *bank, const ClauseSet *clauses);

uint32_t flat_add_relation(Flat *flat, Symbol symbol, uint32_t width, bool is_function);

/* Adds the clause as several with fewer variables each, where that is possible. */
void flat_add_split(Flat *flat, FlatClause clause);

/* Gives two places the same sort only if the clauses connect them. */
void flat_infer_sorts(Flat *flat);

static inline uint32_t flat_width(const Flat *flat, const FlatLiteral *literal)
{
    return flat->relations.at[literal->relation].width;
}

#endif
