/* The constants of facts, found fast. Among millions of names each look-up in the bank misses the
 * processor's cache several times. Short names are therefore kept whole in a table of their own,
 * and a look-up waits in a queue while its part of the table is fetched. */
#ifndef ENTAIL_READ_PROLOG_CONSTANTS_H
#define ENTAIL_READ_PROLOG_CONSTANTS_H

#include "logic/term.h"
#include "read/prolog/syntax.h"

typedef VEC(TermId) TermIds;
typedef struct Constants Constants;

/* For a text of about `size` bytes. */
Constants *constants_new(Arena *arena, Bank *bank, size_t size);

/* Promises to put the term's id in `ids->at[place]`. False if it is not a short name or integer. */
bool constants_request(Constants *constants, const PrologTerm *term, TermIds *ids, size_t place);

/* Keeps all promises. */
void constants_flush(Constants *constants);

#endif
