/* What printed variables are called, and which other names need quotes to be told from them. */
#ifndef ENTAIL_LOGIC_NAMING_H
#define ENTAIL_LOGIC_NAMING_H

#include "logic/formula.h"
#include "logic/name.h"

typedef struct {
    const char *name;
    bool in_scope;
} Spelling;

/* Start it as `{scratch, bank}`. */
typedef struct {
    Arena *scratch;
    const Bank *bank;
    Strings names; /* Of the variables, by index; NULL where none is chosen. */
    VEC(Spelling) spellings;
    HashTable spelling_table;
    Letters bound, used; /* The one-letter variables that are quantified, and that occur. */
    Map letters;         /* How often each one-letter constant occurs. */
    /* The sentence, if it has ∨ or an arrow and must load whatever facts stand beside it. */
    const Formula *stored;
} Naming;

/* Gives the name to a variable, unless another in scope has it. */
bool naming_claim(Naming *naming, uint32_t variable, const char *name);

/* Names all the variables first, so that each has the same name in every term that is printed with
 * these `names`, which may be NULL. */
void naming_claim_all(Naming *naming, const char *const *names, uint32_t count);

/* It gets one of the usual names if it has none. */
const char *naming_of_variable(Naming *naming, uint32_t variable);

/* Open and close the scope of a quantifier, whose variable the user called `name` (or NULL).
 * naming_bind returns what naming_release needs: the name that the index had outside. */
const char *naming_bind(Naming *naming, const Term *variable, const char *name, const Formula *body,
                        bool has_range);
void naming_release(Naming *naming, const Term *variable, const char *outer);

/* Notes an occurrence, in a pass over the sentence before it is written. */
void naming_count(Naming *naming, Symbol symbol);
bool naming_needs_quotes(const Naming *naming, Symbol symbol, bool is_argument);

/* Whether a one-letter constant of this sentence could be a variable that was left unquantified.
 * Textbooks name objects A to T, so those are suspect only on both sides of a definite rule
 * that has no variables. */
bool naming_may_be_variable(const Bank *bank, const Formula *sentence, const Term *letter);

/* Whether it is a constant such as X or Y1, which in Prolog and some textbooks is a variable. */
bool naming_is_capital_variable(const Bank *bank, const Term *term);

/* As print_literal, for many literals that share many variables. */
const char *print_named_literal(Arena *arena, Naming *naming, Literal literal);

#endif
