#include "report/report.h"

#include <string.h>
#include <utf8proc.h>

/* About what Jansson takes from malloc. */
enum { MEMBER_BYTES = 80, ELEMENT_BYTES = 16, CONTAINER_BYTES = 224, VALUE_BYTES = 72 };

static void release_data(void *data)
{
    json_decref(data);
}

Report *report_new(Arena *arena)
{
    Report *report = NEW(arena, Report);
    *report = (Report){.arena = arena, .data = json_object()};
    if (!report->data)
        budget_stop(LIMIT_MEMORY);
    arena_defer(arena, release_data, report->data);
    return report;
}

Block *report_block(Report *report, BlockKind kind, const char *text)
{
    Block *block = NEW(report->arena, Block);
    *block = (Block){.kind = kind, .text = text};
    vec_push(report->arena, &report->blocks, block);
    return block;
}

Block *report_printf(Report *report, BlockKind kind, const char *format, ...)
{
    Text text = {.arena = report->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return report_block(report, kind, text_string(&text));
}

Block *report_verdict(Report *report, Tone tone, const char *label, const char *text)
{
    Block *block = report_block(report, BLOCK_VERDICT, text);
    block->tone = tone;
    block->label = label;
    return block;
}

Block *report_table(Report *report, const char *caption, const char *const *columns)
{
    Block *block = report_block(report, BLOCK_TABLE, caption);
    for (; *columns; columns++)
        vec_push(report->arena, &block->columns, *columns);
    return block;
}

uint32_t report_cell(Report *report, Block *block, Tone tone, const char *text)
{
    vec_push(report->arena, &block->cells, (Cell){text, tone});
    return block->cells.count - 1;
}

static json_t *attach(json_t *parent, const char *key, json_t *value)
{
    if (key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value))
        budget_stop(LIMIT_MEMORY);
    budget_charge((key ? MEMBER_BYTES + strlen(key) : ELEMENT_BYTES) + json_string_length(value) +
                  (json_is_object(value) || json_is_array(value) ? CONTAINER_BYTES : VALUE_BYTES));
    return value;
}

json_t *data_object(json_t *parent, const char *key)
{
    return attach(parent, key, json_object());
}

json_t *data_array(json_t *parent, const char *key)
{
    return attach(parent, key, json_array());
}

/* File names and arguments need not be UTF-8, which JSON must be. */
static json_t *string_with_bad_bytes_marked(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return NULL;
    for (char *at = copy; *at;) {
        utf8proc_int32_t character;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)at, strnlen(at, 4), &character);
        if (size < 0)
            *at = '?';
        at += MAX(size, 1);
    }
    json_t *value = json_string(copy);
    free(copy);
    return value;
}

void data_string(json_t *parent, const char *key, const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    attach(parent, key, value || !text ? value : string_with_bad_bytes_marked(text));
}

void data_integer(json_t *parent, const char *key, long long value)
{
    attach(parent, key, json_integer(value));
}

void data_real(json_t *parent, const char *key, double value)
{
    attach(parent, key, json_real(value));
}

void data_bool(json_t *parent, const char *key, bool value)
{
    attach(parent, key, json_boolean(value));
}
