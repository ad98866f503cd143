#include "report/render.h"

#include <stdlib.h>

void render_json(Text *out, const json_t *value, bool indented)
{
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) |
                                         JSON_INDENT(indented ? 2 : 0));
    if (!dumped)
        budget_stop(LIMIT_MEMORY);
    arena_defer(out->arena, free, dumped);
    text_add(out, dumped);
}
