/* Files of sentences in which TELL and ASK lines divide the knowledge from the queries. */
#ifndef ENTAIL_READ_LANGUAGE_SECTIONS_H
#define ENTAIL_READ_LANGUAGE_SECTIONS_H

#include "read/language/load.h"

/* Whether the text starts with such a line. */
bool sections_open(const Source *source);

/* Adds the statements of a file in .kb notation, with or without such lines. */
void sections_load(Load *load, const Source *source);

#endif
