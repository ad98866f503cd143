/* A short cut for what large files consist of: facts and examples that are ground literals joined
 * by ∧ on one line, with ASCII names and numbers as arguments. It gives what the scanner and the
 * grammar would, several times faster, and leaves them whatever else it meets, errors included. */
#ifndef ENTAIL_READ_LANGUAGE_PLAIN_H
#define ENTAIL_READ_LANGUAGE_PLAIN_H

#include "base/source.h"
#include "logic/formula.h"
#include "logic/name.h"

typedef struct {
    Name name;
    Symbol predicate;
    uint32_t first, arity; /* Its part of the arguments. */
    bool positive;
} PlainLiteral;

typedef struct {
    Arena *arena;
    Bank *bank;
    const Source *source;
    struct KnownName *known;
    size_t known_mask;
    VEC(Name) names; /* Of the arguments. */
    Formulas parts;

    Span span;
    bool is_example; /* Then the first literal is the classification. */
    VEC(PlainLiteral) literals;
    Terms arguments;
    Indexes ids; /* Theirs, which saves fetching them. */
} Plain;

/* NULL if the source is too short to gain from it. */
Plain *plain_new(Arena *arena, Bank *bank, const Source *source);

/* Reads the statement that starts at `*at` or after white space, if it is plain, and moves on. */
bool plain_next(Plain *plain, uint32_t *at);

Literal plain_literal(const Plain *plain, size_t index);

/* The conjunction of the literals from `first` on; NULL if there are none. */
const Formula *plain_conjunction(Plain *plain, Arena *arena, size_t first);

#endif
