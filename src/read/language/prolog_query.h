/* What Prolog would answer otherwise than logic, in a query in its notation. Each check passes
 * anything else, and returns false after an error. */
#ifndef ENTAIL_READ_LANGUAGE_PROLOG_QUERY_H
#define ENTAIL_READ_LANGUAGE_PROLOG_QUERY_H

#include "read/language/builder.h"

/* Prolog's negation binds nothing, so a variable that is new in it is not asked for. */
bool check_prolog_negation(Builder *builder, const Token *sign, const Token *next);

/* Its `=` does not compute, and its `is` computes more than a query does. */
bool check_prolog_comparison(Builder *builder, const Token *sign);

/* Its `->` is no implication. */
bool check_prolog_arrows(Builder *builder, List chain);

/* At its prompt `likes(ann, X).` asks, and at ours it would tell a fact about the constant X. */
bool check_typed_fact(Builder *builder, List chain);

#endif
