/* What a file comes to, as one string that a row of a test can hold. */
#ifndef ENTAIL_TESTS_SUPPORT_LOADED_H
#define ENTAIL_TESTS_SUPPORT_LOADED_H

#include "support/fixture.h"

/* Reads the file in place of all that the knowledge base held. Gives its statements in .kb notation
 * with "; " between them, "table" for a table, and then each note in brackets; or else the first
 * error as "line: cause; fix". */
const char *loaded_text(Fixture *fixture, const char *name, const char *content);

/* Fails unless the text is `expected`, or has the rest of it if that starts with "…". */
void loaded_expect(const char *why, const char *got, const char *expected);

#endif
