/* Unification and matching. Both bind variables in place and record them on a trail, so that
 * bindings are undone in the reverse order. Start either as `{.arena = arena}`. */
#ifndef ENTAIL_LOGIC_UNIFY_H
#define ENTAIL_LOGIC_UNIFY_H

#include "logic/term.h"

/* Clauses are kept apart without copying: variable v of a term read at `offset` is the slot
 * offset + v. Give the first clause offset 0, the next the first's number of variables, and so
 * on; give two terms the same offset to let them share variables. */
typedef struct {
    const Term *term;
    uint32_t offset;
} Binding;

typedef struct {
    Binding binding; /* Its term is NULL while the slot is free. */
    const Term *image;
    uint64_t imaged, visited; /* When `image` was made, and the last occurs check that came by. */
} Slot;

typedef struct {
    Arena *arena;
    VEC(Slot) slots;
    Indexes trail;
    uint64_t conclusion, check;
    uint32_t renamed; /* The variables that the conclusion has so far. */
    bool renaming;
} Unifier;

/* Extends the bindings to a most general unifier, with the occurs check. Of two variables, the
 * left is bound. On failure nothing changes. */
bool unify(Unifier *unifier, const Term *left, uint32_t left_offset, const Term *right,
           uint32_t right_offset);

static inline size_t unifier_mark(const Unifier *unifier)
{
    return unifier->trail.count;
}

static inline void unifier_undo(Unifier *unifier, size_t mark)
{
    while (unifier->trail.count > mark)
        unifier->slots.at[vec_pop(&unifier->trail)].binding.term = NULL;
}

/* Follows bindings until the term is compound, a constant or a free variable. */
static inline Binding unifier_follow(const Unifier *unifier, Binding at)
{
    while (term_is_variable(at.term)) {
        const uint32_t slot = at.offset + variable_index(at.term);
        if (slot >= unifier->slots.count || !unifier->slots.at[slot].binding.term)
            break;
        at = unifier->slots.at[slot].binding;
    }
    return at;
}

/* The term under the bindings, where a free slot n is variable n. */
const Term *unifier_resolve(Unifier *unifier, Bank *bank, const Term *term, uint32_t offset);

/* The same for the terms of one conclusion, whose variables are numbered from 0 as they appear.
 * Call unifier_conclude first, and again whenever bindings have changed or been resolved. */
void unifier_conclude(Unifier *unifier);
const Term *unifier_apply(Unifier *unifier, Bank *bank, const Term *term, uint32_t offset);

/* A substitution for the variables of patterns. Variables of targets count as constants. */
typedef struct {
    Arena *arena;
    Terms values; /* By variable, NULL where free: as term_substitute takes them. */
    Indexes trail;
} Matcher;

/* Extends the substitution so that it maps `pattern` to `target`. On failure nothing changes. */
bool match(Matcher *matcher, const Term *pattern, const Term *target);

static inline size_t matcher_mark(const Matcher *matcher)
{
    return matcher->trail.count;
}

static inline void matcher_undo(Matcher *matcher, size_t mark)
{
    while (matcher->trail.count > mark)
        matcher->values.at[vec_pop(&matcher->trail)] = NULL;
}

static inline const Term *matcher_apply(const Matcher *matcher, Bank *bank, const Term *pattern)
{
    return term_substitute(bank, pattern, matcher->values.at, matcher->values.count);
}

#endif
