/* Random sentences over a small vocabulary, and a plain evaluator to judge the engines by. */
#ifndef ENTAIL_TESTS_SUPPORT_WORLDS_H
#define ENTAIL_TESTS_SUPPORT_WORLDS_H

#include "logic/model/model.h"
#include "support/fixture.h"

typedef struct {
    Arena *arena;
    Bank *bank;
    uint64_t seed;
    bool functions, numbers; /* Whether sentences may have F, and arithmetic. */
    Symbol p, q, r, f;       /* P(x), Q(x), R(x, y) and F(x). */
    const Term *constants[3];
    uint32_t constant_count; /* How many of them are used. */
} Vocabulary;

Vocabulary vocabulary_new(Arena *arena, Bank *bank, uint64_t seed);

/* Over the first `variables` variables. */
const Term *vocabulary_atom(Vocabulary *vocabulary, uint32_t variables);
const Formula *vocabulary_sentence(Vocabulary *vocabulary, uint32_t variables, uint32_t depth);

/* A world of `size` objects whose tables are filled from the digits that `next` gives. */
typedef uint32_t DigitSource(uint64_t *state, uint32_t bound);
const Model *vocabulary_world(Arena *arena, const Vocabulary *vocabulary, uint32_t size,
                              DigitSource *next, uint64_t *state);

/* By trying every object, and two numbers from each gap. */
bool plainly_true(Arena *arena, const Model *model, const Formula *sentence);

#endif
