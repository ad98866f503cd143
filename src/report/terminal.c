/* Reports and messages as plain text. */
#include "report/render.h"

#include "report/shape.h"
#include "report/spelling.h"

#include <string.h>

enum { INDENT = 2, GAP = 2, NARROWEST_WRAP = 24, WIDEST_ALIGNED = 56, ROWS_A_SPARE = 64 };

/* Parameters of the terminal's "select graphic rendition". */
static const char plain[] = "", bold[] = "1", faint[] = "2";
static const char *const tones[] = {plain, "32", "31", "33"};
static const char *const strong_tones[] = {bold, "1;32", "1;31", "1;33"};

typedef struct {
    Text *out;
    const Style *style;
    size_t margin, column;
    Arena *spare;   /* For respelled text, which is not needed for long. */
    size_t written; /* Spaces up to `column` are owed, so that no line ends in one. */
} Writer;

static const char *one_line(const Writer *writer, const char *text)
{
    return spelling_line(writer->spare, text, writer->style->ascii);
}

static void clear_spare(Writer *writer)
{
    arena_free(writer->spare);
    writer->spare = arena_new(writer->out->arena);
}

static void move_to(Writer *writer, size_t column)
{
    writer->column = MAX(writer->column, column);
}

static void put_bytes(Writer *writer, const char *look, const char *text, size_t size)
{
    if (!size)
        return;
    static const char spaces[] = "                ";
    for (move_to(writer, writer->margin); writer->written < writer->column;
         writer->written += strlen(spaces))
        text_add_bytes(writer->out, spaces, MIN(strlen(spaces), writer->column - writer->written));
    const bool coloured = writer->style->colour && *look;
    if (coloured)
        text_printf(writer->out, "\033[%sm", look);
    text_add_bytes(writer->out, text, size);
    if (coloured)
        text_add(writer->out, "\033[0m");
    writer->written = writer->column += spelling_width_of(text, size);
}

static void put(Writer *writer, const char *look, const char *text)
{
    put_bytes(writer, look, text, strlen(text));
}

static void end_line(Writer *writer)
{
    text_add(writer->out, "\n");
    writer->written = writer->column = 0;
}

/* Further lines start at `hang`. */
static void put_wrapped(Writer *writer, const char *look, const char *text, size_t hang)
{
    const size_t width = writer->style->width;
    const bool wraps = width >= hang + NARROWEST_WRAP;
    for (move_to(writer, writer->margin); *text; move_to(writer, hang)) {
        const size_t size =
            spelling_fit(text, wraps ? width - MIN(width, writer->column) : SIZE_MAX);
        put_bytes(writer, look, text, size);
        text += size + (text[size] != '\0');
        if (!*text)
            return;
        end_line(writer);
    }
}

static void put_prose(Writer *writer, const char *look, const char *text, size_t hang)
{
    put_wrapped(writer, look, spelling_clean(writer->spare, text, writer->style->ascii), hang);
    end_line(writer);
}

static void put_code(Writer *writer, const char *text)
{
    for (text = spelling_clean(writer->spare, text, writer->style->ascii); *text;) {
        const size_t size = strcspn(text, "\n");
        put_bytes(writer, plain, text, size);
        end_line(writer);
        text += size + (text[size] != '\0');
    }
}

static void put_verdict(Writer *writer, const Block *block)
{
    put(writer, strong_tones[block->tone], one_line(writer, block->label));
    if (block->text && *block->text) {
        put(writer, plain, ":");
        writer->column++;
    }
    put_prose(writer, plain, block->text, writer->margin + INDENT);
}

typedef struct {
    size_t start, width;
    bool numeric;
} Slot;

static Slot *measure_columns(Writer *writer, const Block *table)
{
    Slot *slots = NEW_ARRAY(writer->out->arena, Slot, table->columns.count);
    for (size_t column = 0, start = writer->margin; column < table->columns.count; column++) {
        size_t width = spelling_width(one_line(writer, table->columns.at[column]));
        for (size_t row = 0; row < shape_rows(table); row++) {
            const size_t own =
                spelling_width(one_line(writer, shape_cell(table, row, column).text));
            width = MAX(width, MIN(own, WIDEST_ALIGNED));
        }
        slots[column] = (Slot){start, width, shape_is_numeric(table, column)};
        start += width + GAP;
        clear_spare(writer);
    }
    return slots;
}

static void put_cell(Writer *writer, Slot slot, bool last, const char *look, const char *text)
{
    text = one_line(writer, text);
    move_to(writer, slot.start);
    if (slot.numeric)
        move_to(writer, slot.start + slot.width - MIN(slot.width, spelling_width(text)));
    if (last) {
        put_wrapped(writer, look, text, slot.start);
        end_line(writer);
    } else {
        put(writer, look, text);
        writer->column += GAP;
    }
}

static void put_table(Writer *writer, const Block *table)
{
    const Slot *slots = measure_columns(writer, table);
    const size_t columns = table->columns.count;
    for (size_t column = 0; column < columns && shape_has_header(table); column++)
        put_cell(writer, slots[column], column + 1 == columns, bold, table->columns.at[column]);
    for (size_t row = 0; row < shape_rows(table); row++) {
        for (size_t column = 0; column < columns; column++) {
            const Cell cell = shape_cell(table, row, column);
            put_cell(writer, slots[column], column + 1 == columns, tones[cell.tone], cell.text);
        }
        if (row % ROWS_A_SPARE == 0)
            clear_spare(writer);
    }
}

static void put_derivation(Writer *writer, const Block *block)
{
    Arena *arena = writer->out->arena;
    const int digits = (int)strlen(string_format(arena, "%zu", block->lines.count));
    const size_t start = writer->margin + digits + 2;
    const size_t widest = writer->style->width ? writer->style->width / 2 : WIDEST_ALIGNED;
    size_t reasons = start + GAP;
    vec_each (line, &block->lines) {
        const size_t width = spelling_width(one_line(writer, line->statement));
        if (width <= widest)
            reasons = MAX(reasons, start + width + GAP);
    }
    for (size_t i = 0; i < block->lines.count; i++) {
        const Line *line = &block->lines.at[i];
        put(writer, faint, string_format(arena, "%*zu.", digits, i + 1));
        move_to(writer, start);
        put_wrapped(writer, plain, one_line(writer, line->statement), start + INDENT);
        if (line->reason && writer->column + GAP > reasons)
            end_line(writer);
        move_to(writer, reasons);
        put_prose(writer, faint, line->reason, reasons);
    }
}

static void put_graph(Writer *writer, const Block *graph)
{
    static const char *const strokes[2][4] = {{"│  ", "   ", "├─ ", "└─ "},
                                              {"|  ", "   ", "|- ", "`- "}};
    const Outline outline = shape_outline(writer->out->arena, graph);
    bool *last = NEW_ARRAY(writer->out->arena, bool, outline.count + 1);
    vec_each (branch, &outline) {
        last[branch->depth] = branch->last;
        for (size_t depth = 1; depth <= branch->depth; depth++)
            put(writer, faint,
                strokes[writer->style->ascii][2 * (depth == branch->depth) + last[depth]]);
        if (branch->label) {
            put(writer, plain, one_line(writer, branch->label));
            put(writer, plain, ": ");
        }
        put(writer, tones[branch->node->tone], one_line(writer, branch->node->text));
        if (branch->repeated)
            put(writer, faint, " (as above)");
        end_line(writer);
    }
}

static void put_figure(Writer *writer, const Block *block,
                       void (*put_body)(Writer *, const Block *))
{
    if (block->text)
        put_prose(writer, bold, block->text, writer->margin);
    writer->margin += INDENT;
    put_body(writer, block);
    writer->margin -= INDENT;
}

static void put_block(Writer *writer, const Block *block)
{
    switch (block->kind) {
    case BLOCK_SECTION:
    case BLOCK_HEADING:
        put_prose(writer, bold, block->text, writer->margin);
        writer->margin += block->kind == BLOCK_SECTION ? INDENT : 0;
        break;
    case BLOCK_END:
        writer->margin -= MIN(writer->margin, INDENT);
        break;
    case BLOCK_VERDICT:
        put_verdict(writer, block);
        break;
    case BLOCK_PARAGRAPH:
        put_prose(writer, plain, block->text, writer->margin);
        break;
    case BLOCK_CODE:
        put_code(writer, block->text);
        break;
    case BLOCK_TABLE:
        put_figure(writer, block, put_table);
        break;
    case BLOCK_DERIVATION:
        put_figure(writer, block, put_derivation);
        break;
    case BLOCK_GRAPH:
        put_figure(writer, block, put_graph);
        break;
    }
}

/* Lines of text run on from each other and from a title; all else stands apart. */
static bool stands_apart(BlockKind before, BlockKind kind)
{
    if (kind == BLOCK_END || before == BLOCK_SECTION || before == BLOCK_HEADING)
        return false;
    if (kind == BLOCK_PARAGRAPH || kind == BLOCK_CODE)
        return before != BLOCK_VERDICT && before != BLOCK_PARAGRAPH && before != BLOCK_CODE;
    return kind != BLOCK_VERDICT || before != BLOCK_VERDICT;
}

void render_text(Text *out, const Report *report, const Style *style)
{
    const Report shown = shape_without_pictures(out->arena, report);
    Writer writer = {.out = out, .style = style, .spare = arena_new(out->arena)};
    BlockKind before = BLOCK_HEADING;
    vec_each (block, &shown.blocks) {
        if (stands_apart(before, (*block)->kind))
            end_line(&writer);
        put_block(&writer, *block);
        before = (*block)->kind;
        clear_spare(&writer);
    }
}

/* The user's own line is never respelled. */
static const char *excerpt_part(Arena *arena, const char *excerpt, size_t start, size_t end)
{
    return spelling_line(arena, string_copy(arena, excerpt + start, end - start), false);
}

static void put_excerpt(Writer *writer, const Diagnostic *error)
{
    Arena *arena = writer->out->arena;
    const char *excerpt = error->excerpt;
    move_to(writer, 2 * INDENT);
    put(writer, plain, excerpt_part(arena, excerpt, 0, error->mark_start));
    const size_t start = writer->column;
    put(writer, bold, excerpt_part(arena, excerpt, error->mark_start, error->mark_end));
    Text mark = {.arena = arena};
    for (text_add(&mark, "^"); start + mark.count < writer->column;)
        text_add(&mark, "~");
    put(writer, plain, excerpt_part(arena, excerpt, error->mark_end, strlen(excerpt)));
    end_line(writer);
    move_to(writer, start);
    put(writer, strong_tones[TONE_BAD], text_string(&mark));
    end_line(writer);
}

static void put_message(Writer *writer, Tone tone, const char *label, const char *text)
{
    put_verdict(writer, &(Block){.tone = tone, .label = label, .text = text});
}

static void put_error(Writer *writer, const Diagnostic *error)
{
    if (error->file)
        put(writer, bold,
            string_format(writer->out->arena,
                          "%s:%zu:%zu: ", spelling_line(writer->out->arena, error->file, false),
                          error->line, error->column));
    put_message(writer, TONE_BAD, "error", error->message);
    if (error->excerpt)
        put_excerpt(writer, error);
    writer->margin = INDENT;
    if (error->fix)
        put_message(writer, TONE_PLAIN, "fix", error->fix);
    writer->margin = 0;
}

void render_messages(Text *out, const Strings *notes, const Diagnostics *errors, const Style *style)
{
    Writer writer = {.out = out, .style = style, .spare = out->arena};
    vec_each (note, notes)
        put_message(&writer, TONE_OPEN, "note", *note);
    vec_each (error, &errors->list)
        put_error(&writer, error);
    if (errors->count > errors->list.count)
        put_message(&writer, TONE_OPEN, "note",
                    string_format(out->arena, "%s not shown",
                                  string_count(out->arena, errors->count - errors->list.count,
                                               "more error is", "more errors are")));
}
