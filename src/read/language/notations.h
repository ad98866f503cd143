/* Which notation a text is read in. */
#ifndef ENTAIL_READ_LANGUAGE_NOTATIONS_H
#define ENTAIL_READ_LANGUAGE_NOTATIONS_H

#include "read/language/syntax.h"

/* Of a sentence that is given to a command or typed; and of a query. */
Notation notation_of_sentences(Reader *reader);
Notation notation_of_queries(Reader *reader);

/* Statements are never Prolog. */
static inline Notation notation_for_statements(Notation notation)
{
    return notation == NOTATION_COMPACT ? notation : NOTATION_STANDARD;
}

/* Tells the user that the statement was taken for compact without being declared so. */
void note_compact(Reader *reader, const Parser *parser, const Statement *statement);

/* Whether there is a file, and each is Prolog. What was typed does not count. */
bool all_files_are_prolog(const Kb *kb);

#endif
