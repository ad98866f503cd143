/* What a statement from a Prolog file remembers of Prolog, beyond its logic. */
#ifndef ENTAIL_READ_PROLOG_ORIGIN_H
#define ENTAIL_READ_PROLOG_ORIGIN_H

#include "kb/theory.h"

/* A negation or a test such as \= agrees with logic only once its variables have values. Where the
 * body does not give them first, the caller must. */
typedef struct {
    uint32_t place;    /* Of the argument that must come with a value. */
    Obstacle obstacle; /* What is wrong otherwise. */
} Input;

typedef VEC(Input) Inputs;

/* False if the place is among them already. */
static inline bool inputs_add(Arena *arena, Inputs *inputs, Input input)
{
    vec_each (known, inputs)
        if (known->place == input.place)
            return false;
    vec_push(arena, inputs, input);
    return true;
}

/* At a call, each argument has a value, has none, or is the head's argument of that place. */
enum { ARGUMENT_BOUND = -1, ARGUMENT_FREE = -2 };

typedef struct {
    Symbol predicate;
    Span span;
    const int32_t *arguments;
} PrologCall;

struct PrologOrigin {
    /* Of a rule. */
    VEC(PrologCall) calls;
    Inputs inputs;

    /* Of facts: for each of the first arguments, other than 0 if it holds a string or a float that
     * is whole. */
    VEC(uint8_t) spellings;

    /* Of the `closed` statement that ends a load. */
    Symbols defined; /* What has clauses or examples there, or is declared. */
    Map inputs_of;   /* From a predicate to its Inputs, with those of what it calls. */

    const Statement *original; /* The statement as it was read, if this stands in its place. */
};

/* NULL if Prolog needs no value for any of the predicate's arguments. */
static inline const Inputs *prolog_inputs(const Theory *theory, Symbol predicate)
{
    const Statement *closing = map_pointer(&theory->closed, predicate);
    return closing && closing->prolog ? map_pointer(&closing->prolog->inputs_of, predicate) : NULL;
}

/* The predicate of a fact or rule from a Prolog file. */
static inline Symbol prolog_head(const Statement *clause)
{
    if (clause->kind == STATEMENT_FACTS)
        return clause->facts->predicate;
    const Formula *rule = clause->sentence;
    while (rule->count)
        rule = rule->parts[rule->count - 1];
    return rule->term->symbol;
}

#endif
