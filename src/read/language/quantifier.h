/* A block of quantified variables while it is expanded; quantifier.c and counting.c share it. */
#ifndef ENTAIL_READ_LANGUAGE_QUANTIFIER_H
#define ENTAIL_READ_LANGUAGE_QUANTIFIER_H

#include "read/language/builder.h"

typedef struct {
    Builder *builder;
    const Token *head, *start; /* The quantifier, and the first token of its body. */
    const Token **at;
    Shorthand written;
    Formulas guards;   /* That the variables so far lie in their ranges. */
    bool instantiates; /* A range is gone through, and the body built for each member. */
} Block;

/* The guards and `last`, which may be NULL, as one flat conjunction. */
const Formula *with_guards(const Block *block, const Formula *last);

/* Whether the range is a list that is short enough to go through. */
bool has_instances(Builder *builder, const Range *range, Terms *members);

/* Appends what follows the variable, once for each member. */
bool add_instances(Block *block, Token *variable, const Bounded *bounded, const Terms *members,
                   Formulas *instances);

/* A count, said with equality. */
const Formula *count_objects(Block *block);

/* Different numbers are different objects, so a count among a few of them needs no equality. */
bool counts_numbers(const Block *block, Terms *members);
const Formula *count_numbers(Block *block, const Terms *members);

#endif
