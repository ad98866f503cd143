/* How far each quantifier reaches, and so which names it binds. docs/language.md has the rules. */
#ifndef ENTAIL_READ_LANGUAGE_SCOPE_H
#define ENTAIL_READ_LANGUAGE_SCOPE_H

#include "read/language/syntax.h"

typedef VEC(Token *) Tokens;

/* What a statement does with one unquoted name. */
typedef struct Usage {
    Name name;
    bool is_bound, is_called; /* Anywhere in the statement. */
    /* Its occurrences that nothing binds, and the quantifiers' variables of this name: both from
     * right to left. */
    Tokens unbound, binders;
    const Token *enclosed_until; /* The end of a bracket in which it is certainly bound. */
    const Term *variable;        /* If it is a variable where nothing binds it, */
    const Token *first_free;     /* and the first place where it is. */
} Usage;

typedef struct {
    Parser *parser;
    HashTable table;
    VEC(Usage *) usages; /* In the order of first occurrence. */
} Scopes;

/* Sets `wide` on the chain's quantifiers and `binder` on its names, or refuses an unclear scope. */
bool scopes_settle(Scopes *scopes, List chain);

/* NULL if the name does not occur. */
Usage *scopes_find(const Scopes *scopes, Name name);

#endif
