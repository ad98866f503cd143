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
} Pen;

static const char *one_line(const Pen *pen, const char *text)
{
    return spelling_line(pen->spare, text, pen->style->ascii);
}

static void clear_spare(Pen *pen)
{
    arena_free(pen->spare);
    pen->spare = arena_new(pen->out->arena);
}

static void move_to(Pen *pen, size_t column)
{
    pen->column = MAX(pen->column, column);
}

static void put_bytes(Pen *pen, const char *look, const char *text, size_t size)
{
    if (!size)
        return;
    static const char spaces[] = "                ";
    for (move_to(pen, pen->margin); pen->written < pen->column; pen->written += strlen(spaces))
        text_add_bytes(pen->out, spaces, MIN(strlen(spaces), pen->column - pen->written));
    const bool coloured = pen->style->colour && *look;
    if (coloured)
        text_printf(pen->out, "\033[%sm", look);
    text_add_bytes(pen->out, text, size);
    if (coloured)
        text_add(pen->out, "\033[0m");
    pen->written = pen->column += spelling_width_of(text, size);
}

static void put(Pen *pen, const char *look, const char *text)
{
    put_bytes(pen, look, text, strlen(text));
}

static void end_line(Pen *pen)
{
    text_add(pen->out, "\n");
    pen->written = pen->column = 0;
}

/* Further lines start at `hang`. */
static void put_wrapped(Pen *pen, const char *look, const char *text, size_t hang)
{
    const size_t width = pen->style->width;
    const bool wraps = width >= hang + NARROWEST_WRAP;
    for (move_to(pen, pen->margin); *text; move_to(pen, hang)) {
        const size_t size = spelling_fit(text, wraps ? width - MIN(width, pen->column) : SIZE_MAX);
        put_bytes(pen, look, text, size);
        text += size + (text[size] != '\0');
        if (!*text)
            return;
        end_line(pen);
    }
}

static void put_prose(Pen *pen, const char *look, const char *text, size_t hang)
{
    put_wrapped(pen, look, spelling_clean(pen->spare, text, pen->style->ascii), hang);
    end_line(pen);
}

static void put_code(Pen *pen, const char *text)
{
    for (text = spelling_clean(pen->spare, text, pen->style->ascii); *text;) {
        const size_t size = strcspn(text, "\n");
        put_bytes(pen, plain, text, size);
        end_line(pen);
        text += size + (text[size] != '\0');
    }
}

static void put_verdict(Pen *pen, const Block *block)
{
    put(pen, strong_tones[block->tone], one_line(pen, block->label));
    if (block->text && *block->text) {
        put(pen, plain, ":");
        pen->column++;
    }
    put_prose(pen, plain, block->text, pen->margin + INDENT);
}

typedef struct {
    size_t start, width;
    bool numeric;
} Slot;

static Slot *measure_columns(Pen *pen, const Block *table)
{
    Slot *slots = NEW_ARRAY(pen->out->arena, Slot, table->columns.count);
    for (size_t column = 0, start = pen->margin; column < table->columns.count; column++) {
        size_t width = spelling_width(one_line(pen, table->columns.at[column]));
        for (size_t row = 0; row < shape_rows(table); row++) {
            const size_t own = spelling_width(one_line(pen, shape_cell(table, row, column).text));
            width = MAX(width, MIN(own, WIDEST_ALIGNED));
        }
        slots[column] = (Slot){start, width, shape_is_numeric(table, column)};
        start += width + GAP;
        clear_spare(pen);
    }
    return slots;
}

static void put_cell(Pen *pen, Slot slot, bool last, const char *look, const char *text)
{
    text = one_line(pen, text);
    move_to(pen, slot.start);
    if (slot.numeric)
        move_to(pen, slot.start + slot.width - MIN(slot.width, spelling_width(text)));
    if (last) {
        put_wrapped(pen, look, text, slot.start);
        end_line(pen);
    } else {
        put(pen, look, text);
        pen->column += GAP;
    }
}

static void put_table(Pen *pen, const Block *table)
{
    const Slot *slots = measure_columns(pen, table);
    const size_t columns = table->columns.count;
    for (size_t column = 0; column < columns && shape_has_header(table); column++)
        put_cell(pen, slots[column], column + 1 == columns, bold, table->columns.at[column]);
    for (size_t row = 0; row < shape_rows(table); row++) {
        for (size_t column = 0; column < columns; column++) {
            const Cell cell = shape_cell(table, row, column);
            put_cell(pen, slots[column], column + 1 == columns, tones[cell.tone], cell.text);
        }
        if (row % ROWS_A_SPARE == 0)
            clear_spare(pen);
    }
}

static void put_derivation(Pen *pen, const Block *block)
{
    Arena *arena = pen->out->arena;
    const int digits = (int)strlen(string_format(arena, "%zu", block->lines.count));
    const size_t start = pen->margin + digits + 2;
    const size_t widest = pen->style->width ? pen->style->width / 2 : WIDEST_ALIGNED;
    size_t reasons = start + GAP;
    vec_each (line, &block->lines) {
        const size_t width = spelling_width(one_line(pen, line->statement));
        if (width <= widest)
            reasons = MAX(reasons, start + width + GAP);
    }
    for (size_t i = 0; i < block->lines.count; i++) {
        const Line *line = &block->lines.at[i];
        put(pen, faint, string_format(arena, "%*zu.", digits, i + 1));
        move_to(pen, start);
        put_wrapped(pen, plain, one_line(pen, line->statement), start + INDENT);
        if (line->reason && pen->column + GAP > reasons)
            end_line(pen);
        move_to(pen, reasons);
        put_prose(pen, faint, line->reason, reasons);
    }
}

static void put_graph(Pen *pen, const Block *graph)
{
    static const char *const strokes[2][4] = {{"│  ", "   ", "├─ ", "└─ "},
                                              {"|  ", "   ", "|- ", "`- "}};
    const Outline outline = shape_outline(pen->out->arena, graph);
    bool *last = NEW_ARRAY(pen->out->arena, bool, outline.count + 1);
    vec_each (branch, &outline) {
        last[branch->depth] = branch->last;
        for (size_t depth = 1; depth <= branch->depth; depth++)
            put(pen, faint, strokes[pen->style->ascii][2 * (depth == branch->depth) + last[depth]]);
        if (branch->label) {
            put(pen, plain, one_line(pen, branch->label));
            put(pen, plain, ": ");
        }
        put(pen, tones[branch->node->tone], one_line(pen, branch->node->text));
        if (branch->repeated)
            put(pen, faint, " (as above)");
        end_line(pen);
    }
}

static void put_figure(Pen *pen, const Block *block, void (*put_body)(Pen *, const Block *))
{
    if (block->text)
        put_prose(pen, bold, block->text, pen->margin);
    pen->margin += INDENT;
    put_body(pen, block);
    pen->margin -= INDENT;
}

static void put_block(Pen *pen, const Block *block)
{
    switch (block->kind) {
    case BLOCK_SECTION:
    case BLOCK_HEADING:
        put_prose(pen, bold, block->text, pen->margin);
        pen->margin += block->kind == BLOCK_SECTION ? INDENT : 0;
        break;
    case BLOCK_END:
        pen->margin -= MIN(pen->margin, INDENT);
        break;
    case BLOCK_VERDICT:
        put_verdict(pen, block);
        break;
    case BLOCK_PARAGRAPH:
        put_prose(pen, plain, block->text, pen->margin);
        break;
    case BLOCK_CODE:
        put_code(pen, block->text);
        break;
    case BLOCK_TABLE:
        put_figure(pen, block, put_table);
        break;
    case BLOCK_DERIVATION:
        put_figure(pen, block, put_derivation);
        break;
    case BLOCK_GRAPH:
        put_figure(pen, block, put_graph);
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
    Pen pen = {.out = out, .style = style, .spare = arena_new(out->arena)};
    BlockKind before = BLOCK_HEADING;
    vec_each (block, &shown.blocks) {
        if (stands_apart(before, (*block)->kind))
            end_line(&pen);
        put_block(&pen, *block);
        before = (*block)->kind;
        clear_spare(&pen);
    }
}

/* The user's own line is never respelled. */
static const char *excerpt_part(Arena *arena, const char *excerpt, size_t start, size_t end)
{
    return spelling_line(arena, string_copy(arena, excerpt + start, end - start), false);
}

static void put_excerpt(Pen *pen, const Diagnostic *error)
{
    Arena *arena = pen->out->arena;
    const char *excerpt = error->excerpt;
    move_to(pen, 2 * INDENT);
    put(pen, plain, excerpt_part(arena, excerpt, 0, error->mark_start));
    const size_t start = pen->column;
    put(pen, bold, excerpt_part(arena, excerpt, error->mark_start, error->mark_end));
    Text mark = {.arena = arena};
    for (text_add(&mark, "^"); start + mark.count < pen->column;)
        text_add(&mark, "~");
    put(pen, plain, excerpt_part(arena, excerpt, error->mark_end, strlen(excerpt)));
    end_line(pen);
    move_to(pen, start);
    put(pen, strong_tones[TONE_BAD], text_string(&mark));
    end_line(pen);
}

static void put_message(Pen *pen, Tone tone, const char *label, const char *text)
{
    put_verdict(pen, &(Block){.tone = tone, .label = label, .text = text});
}

static void put_error(Pen *pen, const Diagnostic *error)
{
    if (error->file)
        put(pen, bold,
            string_format(pen->out->arena,
                          "%s:%zu:%zu: ", spelling_line(pen->out->arena, error->file, false),
                          error->line, error->column));
    put_message(pen, TONE_BAD, "error", error->message);
    if (error->excerpt)
        put_excerpt(pen, error);
    pen->margin = INDENT;
    if (error->fix)
        put_message(pen, TONE_PLAIN, "fix", error->fix);
    pen->margin = 0;
}

void render_messages(Text *out, const Strings *notes, const Diagnostics *errors, const Style *style)
{
    Pen pen = {.out = out, .style = style, .spare = out->arena};
    vec_each (note, notes)
        put_message(&pen, TONE_OPEN, "note", *note);
    vec_each (error, &errors->list)
        put_error(&pen, error);
    if (errors->count > errors->list.count)
        put_message(&pen, TONE_OPEN, "note",
                    string_format(out->arena, "%s not shown",
                                  string_count(out->arena, errors->count - errors->list.count,
                                               "more error is", "more errors are")));
}
