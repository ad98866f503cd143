/* Where in its text a statement has a name, for a message about it. */
#ifndef ENTAIL_READ_LANGUAGE_LOCATE_H
#define ENTAIL_READ_LANGUAGE_LOCATE_H

#include "kb/kb.h"

/* The first place in the span that has this whole name; else the span. */
Span locate_name(Span span, const char *name);
Span locate_symbol(const Bank *bank, const Statement *statement, Symbol symbol);

#endif
