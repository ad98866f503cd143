/* Numbers as tables write them: with a decimal point or a decimal comma, and with the other mark
 * between thousands. */
#ifndef ENTAIL_READ_TABLE_NUMERAL_H
#define ENTAIL_READ_TABLE_NUMERAL_H

#include "read/table/grid.h"

/* A set of conventions. */
typedef unsigned Notations;

enum { NOTATION_POINT = 1, NOTATION_COMMA = 2, NOTATION_EITHER = 3 };

/* Those in which the text is a number: none for "red", both for "7" and for "1,250". */
Notations numeral_notations(Spelling text);

/* Whether it has a point or a comma, so that the convention matters. */
bool numeral_has_mark(Spelling text);

/* The text must be a number in the one convention given. NULL if it is too long. */
const Term *numeral_parse(Arena *scratch, Bank *bank, Spelling text, Notations notation);

#endif
