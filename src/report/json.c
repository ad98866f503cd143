#include "report/render.h"

typedef struct {
    Text *out;
    size_t wanted;
} Growth;

static void grow(Arena *scratch, void *context)
{
    (void)scratch;
    const Growth *growth = context;
    vec_reserve(growth->out->arena, growth->out, growth->wanted);
}

/* Jansson cannot be unwound, so a lack of memory is handed back to it as a failure. */
static int append(const char *bytes, size_t size, void *context)
{
    Growth growth = {context, ((Text *)context)->count + size + 1};
    if (growth.wanted > growth.out->capacity)
        budget_try(growth.out->arena, STEPS_UNLIMITED, grow, &growth);
    if (growth.wanted > growth.out->capacity)
        return -1;
    text_add_bytes(growth.out, bytes, size);
    return 0;
}

void render_json(Text *out, const json_t *value, bool indented)
{
    if (json_dump_callback(value, append, out,
                           JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) |
                               JSON_INDENT(indented ? 2 : 0)))
        budget_stop(LIMIT_MEMORY);
}
