/* LaTeX as people paste it. The scanner knows the commands that are signs; this removes what only
 * lays them out: dollar signs, spacing, sizes, fonts, and braces that group nothing. */
#ifndef ENTAIL_READ_LANGUAGE_LATEX_H
#define ENTAIL_READ_LANGUAGE_LATEX_H

#include "base/source.h"

/* The source itself if it has no such markup; else a copy in `arena`, with spaces in its place.
 * Signs that mean something else in LaTeX are reported to `errors`, unless that is NULL. */
const Source *latex_strip(Arena *arena, const Source *source, Diagnostics *errors);

#endif
