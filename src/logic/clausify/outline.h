/* What the clausifier must know of a sentence before it starts: which parts are constant, which
 * deserve a name, and what each witness depends on. A `sign` of false stands for the negation. */
#ifndef ENTAIL_LOGIC_CLAUSIFY_OUTLINE_H
#define ENTAIL_LOGIC_CLAUSIFY_OUTLINE_H

#include "logic/formula.h"

/* Variables, by the level of their quantifiers. The last bit stands for all deeper levels too. */
typedef uint64_t Levels;

enum { LAST_LEVEL = 63 };

typedef struct Outline {
    const Formula *formula;
    const struct Outline *binder; /* The nearest quantifier around it, or NULL. */
    Levels free;
    uint32_t level;      /* The number of quantifiers around it. */
    uint32_t clauses[2]; /* By sign: how many it adds where it stands; none if it is true. */
    uint32_t width[2];   /* By sign: a bound on the length of those clauses. */
    bool two_sided;      /* It stands under an equivalence. */
    bool named;          /* A defined predicate takes its place. */
    bool defined[2];     /* For the clausifier: the halves of that definition in use, */
    uint32_t definition; /* and the index of its introduction. */
    struct Outline *parts[];
} Outline;

typedef struct {
    Arena *scratch;
    Indexes levels; /* Working space, which grows to cover each variable of each sentence. */
    bool never_names;
} Outliner;

Outline *outline_new(Arena *arena, Outliner *outliner, const Formula *sentence);

/* The variables on which a witness for the quantifier depends: those that would be free in it
 * after miniscoping. `tied` is as in Introduction. */
Levels outline_witness_needs(const Outline *quantifier, uint64_t *tied);

static inline Levels level_bit(uint32_t level)
{
    return (Levels)1 << MIN(level, LAST_LEVEL);
}

static inline bool outline_is(const Outline *outline, bool sign)
{
    return outline->clauses[sign] == 0;
}

static inline bool outline_is_equivalence(const Outline *outline)
{
    return outline->formula->kind == FORMULA_IFF || outline->formula->kind == FORMULA_XOR;
}

/* For ∧, ∨ and ⇒. */
static inline bool outline_is_conjunction(const Outline *outline, bool sign)
{
    return (outline->formula->kind == FORMULA_AND) == sign;
}

/* For anything but an equivalence. */
static inline bool outline_part_sign(const Outline *outline, uint32_t part, bool sign)
{
    const FormulaKind kind = outline->formula->kind;
    return sign != (kind == FORMULA_NOT || (kind == FORMULA_IMPLIES && part == 0));
}

/* An equivalence is two disjunctions: the sign of the right side, in the one with `left`. */
static inline bool outline_right_sign(const Outline *outline, bool left, bool sign)
{
    return left != (sign == (outline->formula->kind == FORMULA_IFF));
}

#endif
