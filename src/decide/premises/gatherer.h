/* The inside of premises_gather, shared by premises.c and attributes.c. */
#ifndef ENTAIL_DECIDE_PREMISES_GATHERER_H
#define ENTAIL_DECIDE_PREMISES_GATHERER_H

#include "decide/question.h"
#include "kb/declaration.h"

/* An attribute's use, as far as the sentences noted so far show it. */
typedef struct {
    AttributeUse use;
    Map seen; /* The ids of `use.values`. */
    bool mentioned;
} NotedUse;

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Question *question;
    Premises premises;
    Map use_of; /* From an attribute's predicate, flag or category. */
    VEC(NotedUse *) uses;
    Map polarities; /* Of each predicate that sentences use. */
    bool merges;
} Gatherer;

static inline size_t gatherer_example_count(const Gatherer *gatherer)
{
    const Selection *selection = gatherer->question->selection;
    return selection ? selection->examples.count : gatherer->theory->example_count;
}

static inline size_t gatherer_example(const Gatherer *gatherer, size_t i)
{
    const Selection *selection = gatherer->question->selection;
    return selection ? selection->examples.at[i] : i;
}

static inline bool gatherer_is_sparing(const Gatherer *gatherer)
{
    return gatherer->question->selection && gatherer->question->selection->sparing;
}

/* ---- attributes.c */

void attribute_uses_open(Gatherer *gatherer);
void attribute_uses_note(Gatherer *gatherer, const Term *atom, Polarity polarity);

/* Once every sentence has been noted: adds the tables' rows, and what the declarations mean. */
void attribute_uses_declare(Gatherer *gatherer, const Premises *further);

#endif
