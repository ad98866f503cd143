/* The likely fix for a name that is not known. */
#ifndef ENTAIL_BASE_SUGGESTION_H
#define ENTAIL_BASE_SUGGESTION_H

#include "base/text.h"

/* "did you mean Mother?" if one of the known names is near, else `otherwise`. */
static inline const char *suggestion(Arena *arena, const char *typed, const Strings *known,
                                     const char *otherwise)
{
    const char *nearest = string_nearest(typed, known);
    return nearest ? string_format(arena, "did you mean %s?", nearest) : otherwise;
}

#endif
