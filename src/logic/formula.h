/* Sentences as they were written. Formulas are immutable and may share parts.
 *
 * A quantifier binds a variable by its index. Nested quantifiers bind different indexes; siblings
 * and separate sentences may reuse them. */
#ifndef ENTAIL_LOGIC_FORMULA_H
#define ENTAIL_LOGIC_FORMULA_H

#include "logic/term.h"

typedef enum {
    FORMULA_TRUE,
    FORMULA_FALSE,
    FORMULA_ATOM,
    FORMULA_NOT,
    FORMULA_AND, /* Two or more parts, so that a long chain is not deep. */
    FORMULA_OR,
    FORMULA_IMPLIES,
    FORMULA_IFF,
    FORMULA_XOR,
    FORMULA_FORALL,
    FORMULA_EXISTS,
} FormulaKind;

typedef struct Formula {
    FormulaKind kind : 8;
    bool has_shorthand : 1; /* Then a pointer to it follows the parts; see shorthand.h. */
    uint32_t count;         /* Of `parts`; a quantifier's body is its one part. */
    const Term *term;       /* The atom, or the variable that a quantifier binds. */
    const char *name;       /* What the user called that variable, or NULL. */
    const struct Formula *parts[];
} Formula;

typedef VEC(const Formula *) Formulas;

/* The short form that it was written in, or NULL. */
static inline const struct Shorthand *formula_shorthand(const Formula *formula)
{
    return formula->has_shorthand ? (const struct Shorthand *)formula->parts[formula->count] : NULL;
}

typedef struct {
    const Term *atom;
    bool positive;
} Literal;

typedef VEC(Literal) Literals;

static inline Literal literal_negate(Literal literal)
{
    return (Literal){literal.atom, !literal.positive};
}

static inline uint64_t literal_code(Literal literal)
{
    return (uint64_t)literal.atom->id << 1 | literal.positive;
}

const Formula *formula_truth(bool value);
const Formula *formula_atom(Arena *arena, const Term *atom);
const Formula *formula_literal(Arena *arena, Literal literal);
const Formula *formula_not(Arena *arena, const Formula *formula);
const Formula *formula_binary(Arena *arena, FormulaKind kind, const Formula *left,
                              const Formula *right);

/* A conjunction or disjunction of any number of parts: one part is itself, none is ⊤ or ⊥. */
const Formula *formula_junction(Arena *arena, FormulaKind kind, const Formula *const *parts,
                                size_t count);
const Formula *formula_quantify(Arena *arena, FormulaKind kind, const Term *variable,
                                const char *name, const Formula *body);

/* As formula_junction, of literals. */
const Formula *formula_of_literals(Arena *arena, FormulaKind kind, const Literal *literals,
                                   size_t count);

/* Quantifies the variables 0 to count - 1, outermost first. `names` may be NULL. */
const Formula *formula_quantify_first(Arena *arena, Bank *bank, FormulaKind kind, uint32_t count,
                                      const char *const *names, const Formula *body);

/* A copy that shares the parts, for the caller to replace some. */
Formula *formula_copy(Arena *arena, const Formula *formula);

/* The conjunction of s ≠ t over all pairs of the terms. */
const Formula *formula_all_different(Arena *arena, Bank *bank, const Term *const *terms,
                                     size_t count);

static inline bool formula_is_quantified(const Formula *formula)
{
    return formula->kind == FORMULA_FORALL || formula->kind == FORMULA_EXISTS;
}

/* Whether it is an atom under any number of negations. */
bool formula_as_literal(const Formula *formula, Literal *literal);

/* Whether it is a conjunction (or disjunction) of literals, however nested. Appends them. */
bool formula_literals(Arena *arena, const Formula *formula, FormulaKind kind, Literals *literals);

/* Whether they differ at most in what their variables are called. */
bool formula_is_same(const Formula *one, const Formula *other);

/* Appends the parts of nested conjunctions (or disjunctions), or else the formula itself. */
void formula_flatten(Arena *arena, const Formula *formula, FormulaKind kind, Formulas *parts);

/* As term_substitute. No quantifier in the formula may bind a variable that is replaced or that
 * occurs in a value. */
const Formula *formula_substitute(Arena *arena, Bank *bank, const Formula *formula,
                                  const Term *const *values, size_t count);

/* One more than the greatest variable in it, bound or free. */
uint32_t formula_variables(const Formula *formula);

bool formula_mentions(const Formula *formula, Symbol predicate);

/* Whether the term is part of one of its atoms. */
bool formula_contains(const Formula *formula, const Term *term);

/* Adds the index of each variable that is free in a part of a sentence to the set `found`. */
void formula_free_variables(Arena *arena, const Formula *formula, Map *found);

typedef enum { POLARITY_POSITIVE = 1, POLARITY_NEGATIVE = 2, POLARITY_BOTH = 3 } Polarity;

/* The polarity of part `index` of a formula that has `polarity`. */
Polarity formula_part_polarity(const Formula *formula, uint32_t index, Polarity polarity);

/* Visits the atoms from left to right until `visit` returns false; returns whether none did. */
typedef bool AtomVisitor(const Term *atom, Polarity polarity, void *context);
bool formula_each_atom(const Formula *formula, Polarity polarity, AtomVisitor *visit,
                       void *context);

/* Adds each symbol that occurs to `symbols`, or-ing the polarity of its atom into its value. */
void formula_symbols(Arena *arena, const Formula *formula, Map *symbols);
void term_symbols(Arena *arena, const Term *term, Polarity polarity, Map *symbols);

#endif
