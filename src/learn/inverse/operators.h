/* The operators of inverse resolution. Here a rule is a clause whose first literal is its head, and
 * whose variables are numbered as they occur. */
#ifndef ENTAIL_LEARN_INVERSE_OPERATORS_H
#define ENTAIL_LEARN_INVERSE_OPERATORS_H

#include "logic/clause.h"

typedef enum {
    OPERATOR_ABSORPTION,     /* From q ⇐ A and p ⇐ A ∧ B, infers p ⇐ q ∧ B. */
    OPERATOR_IDENTIFICATION, /* From p ⇐ A ∧ q and p ⇐ A ∧ B, infers q ⇐ B. */
    OPERATOR_INTRA, /* From p ⇐ A ∧ B and p ⇐ A ∧ C, infers p ⇐ A ∧ q, q ⇐ B and q ⇐ C. */
    OPERATOR_INTER, /* From p ⇐ A ∧ B and q ⇐ A ∧ C, infers r ⇐ A, p ⇐ r ∧ B and q ⇐ r ∧ C. */
} Operator;

/* The resolution that a step inverts: `lower`'s head is resolved with a literal in `upper`'s body,
 * which gives `resolvent`, or a clause that has it as an instance. */
typedef struct {
    Operator kind;
    const Clause *resolvent, *upper, *lower;
} Inversion;

typedef VEC(Inversion) Inversions;

typedef struct {
    Arena *arena;
    Bank *bank;
} TermStore;

/* The rule with this head and body, without repeats. Body literals are given as they are in the
 * clause, negated. */
const Clause *rule_new(TermStore store, Literal head, const Literal *body, size_t count);

/* Whether each of its variables is in a positive literal of its body. */
bool rule_is_safe(const Clause *rule);

/* How many literals of its body have its head's predicate. */
uint32_t rule_own_calls(const Clause *rule);

/* `body ⇒ head`, or the head alone; open, or with its ∀. */
const Formula *rule_formula(TermStore store, const Clause *rule, bool quantified);

/* Appends the ways in which `rule` can absorb the body of `known`. */
void invert_absorption(TermStore store, const Clause *rule, const Clause *known, Inversions *found);

/* Each makes the two inversions of one W, with a new predicate of this name, around the largest
 * part that the two bodies share. False if the operator does not apply. */
bool invert_intra(TermStore store, const Clause *const rules[2], const char *name,
                  Inversion steps[2]);
bool invert_inter(TermStore store, const Clause *const rules[2], const char *name,
                  Inversion steps[2]);

/* Resolves forwards. NULL if that does not lead back; otherwise the value of each variable of
 * `upper` and then of `lower`, in terms of the resolvent's. */
const Term *const *inversion_resolve(TermStore store, const Inversion *inversion);

#endif
