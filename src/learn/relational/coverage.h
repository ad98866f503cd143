/* Which examples a rule's body holds for, for all rule learners. Stored relations are joined in
 * the cheapest order; in a language with an interpreter a body is run as Prolog runs it. */
#ifndef ENTAIL_LEARN_RELATIONAL_COVERAGE_H
#define ENTAIL_LEARN_RELATIONAL_COVERAGE_H

#include "base/bitset.h"
#include "learn/relational/sequence.h"

/* Examples of one class, as the arguments of their atoms. */
typedef struct {
    uint32_t arity;
    size_t count;
    const TermId *tuples;
    const uint32_t *numbers; /* The theory's. */
} Examples;

static inline const TermId *examples_tuple(const Examples *examples, size_t index)
{
    return examples->tuples + index * examples->arity;
}

/* A copy without those in the set. */
Examples examples_without(Arena *arena, const Examples *all, const Word *set);

/* Start one as `Coverer coverer = {.join.arena = arena}`. It belongs to one thread. */
typedef struct {
    Join join;
    VEC(Argument) args;
    /* If set, the rows that count of the relation that is still growing. It is then read first. */
    const RowRange *delta;
    bool in_order; /* The planned body is run by `sequence`. Either way, `join.values` are its. */
    Sequence sequence;
} Coverer;

/* Plans the body's join, which finds every combination of the variables in `wanted`. The head's
 * other variables are given. Negated literals must have their variables bound. */
void coverer_plan(Coverer *coverer, const Language *language, const Body *body, Mask wanted);

/* The same for any given variables. False if a negation or a test cannot be evaluated. */
bool coverer_plan_given(Coverer *coverer, const Language *language, const Body *body, Mask given,
                        Mask wanted);

/* The variable in each of the form's slots. */
static inline void literal_terms(Bank *bank, const Form *form, BodyLiteral literal,
                                 const Term **terms)
{
    for (uint32_t slot = 0; slot < form->slots; slot++)
        terms[slot] = term_variable(bank, literal_variable(literal, slot));
}

/* The first solution for the given values, and each further one. */
static inline bool coverer_start(Coverer *coverer)
{
    return coverer->in_order ? sequence_first(&coverer->sequence) : join_first(&coverer->join);
}

static inline bool coverer_next(Coverer *coverer)
{
    return coverer->in_order ? sequence_next(&coverer->sequence) : join_next(&coverer->join);
}

/* Whether Prolog has met an error or a call that does not end, since the body was planned. */
static inline bool coverer_aborted(const Coverer *coverer)
{
    return coverer->in_order && coverer->sequence.aborted;
}

/* The first solution for an example. */
static inline bool coverer_first(Coverer *coverer, const Examples *examples, size_t index)
{
    const TermId *tuple = examples_tuple(examples, index);
    for (uint32_t i = 0; i < examples->arity; i++)
        coverer->join.values[i] = tuple[i];
    return coverer_start(coverer);
}

/* Whether a stored fact makes the literal true in the present solution, which binds its variables.
 */
bool coverer_confirms(const Coverer *coverer, const Language *language, BodyLiteral literal);

/* Takes out of `set` the examples that the planned body does not hold for. */
void coverer_filter(Coverer *coverer, const Examples *examples, Word *set);

/* Whether the planned body holds for one of `set`; NULL stands for all. */
bool coverer_any(Coverer *coverer, const Examples *examples, const Word *set);

#endif
