/* What sentences say of closed predicates: their facts, their rules, and what is left over. */
#ifndef ENTAIL_KB_RULES_H
#define ENTAIL_KB_RULES_H

#include "kb/program.h"
#include "kb/theory.h"

typedef struct {
    const Term *atom;
    const Premise *source;
} ToldFact;

typedef struct {
    ProgramRules rules;
    VEC(ToldFact) facts; /* Those in sentences and descriptions; a hypothesis's are rules. */
    Premises rest;       /* What the sentences say besides. */
    /* Each P ⇔ body that says more than its rule does: P has other facts or rules, or the body has
     * universal variables of its own. */
    Premises constraints;
    Premises definitions; /* The sentences with a part of the form P ⇔ body, once for each part, */
    Symbols defined;      /* with its P. */
    Symbols settled;      /* Those P that are so defined for all their arguments. */
    Map taken;  /* Each sentence that gave a fact or rule, to what is left of it or NULL. */
    Map closed; /* The predicates that a hypothesis closes by being the only one to use them. */
    const Premise *source; /* The hypothesis, or NULL. */
    Diagnostics errors;
} RuleSet;

/* What the background and the descriptions give. It is kept with the theory. */
const RuleSet *rules_told(const Theory *theory);

/* What is left of a told sentence or description once those are taken out; NULL if nothing. */
const Formula *rules_open_part(const Theory *theory, const Formula *sentence);

/* What those say of one predicate. */
typedef struct {
    Indexes rules, facts; /* Their places in the rule set. */
    VEC(TermId) tuples;   /* The arguments of those facts. */
} ToldPredicate;

const ToldPredicate *rules_told_of(const Theory *theory, Symbol predicate);

/* The told rules, and further ones, by the predicates of their heads. */
typedef struct {
    const Theory *theory;
    Map further;
    const Map *shared; /* The further rules of another book, which count too; or NULL. */
} RuleBook;

/* `further` may be NULL. */
RuleBook rule_book_new(Arena *arena, const Theory *theory, const ProgramRules *further);

/* NULL past the predicate's last rule. The told ones come first. */
const ProgramRule *rule_book_rule(const RuleBook *book, Symbol predicate, size_t index);

/* The rules of the predicates in a set, which gains all that they depend on. Those that are keys of
 * `settled`, which may be NULL, count as having none. */
ProgramRules rule_book_needed(Arena *arena, const RuleBook *book, Map *predicates,
                              const Map *settled);

/* Whether the hypothesis is one whose rules join those of a closed goal. */
bool rules_are_joined(const Theory *theory, const Formula *hypothesis);

/* The rules of such a hypothesis. If it is outside the form, `errors` says why. */
const RuleSet *rules_of_hypothesis(Arena *arena, const Theory *theory,
                                   const Hypothesis *hypothesis);

/* Reads a hypothesis as rules for open goals, with bodies of closed predicates and unnegated goals.
 * `errors` tells whether it is of that form. */
const RuleSet *rules_of_open_hypothesis(Arena *arena, const Theory *theory,
                                        const Hypothesis *hypothesis);

/* Adds to a set of predicates the heads of the hypothesis's rules, and all that depend on any. */
void rules_add_changed(Arena *arena, const Theory *theory, const RuleSet *hypothesis, Map *changed);

/* Whether a predicate is closed, by the theory or by `hypothesis` (which may be NULL). */
bool rules_close(const Theory *theory, const RuleSet *hypothesis, Symbol predicate);

/* Records why the theory's sentences or hypotheses are outside the form that `closed` allows. */
bool rules_check(Arena *scratch, const Theory *theory, Diagnostics *errors);

#endif
