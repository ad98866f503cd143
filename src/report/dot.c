/* A report as one Graphviz drawing: its derivations and graphs, under the rest as text. */
#include "report/render.h"

#include "report/shape.h"
#include "report/spelling.h"

/* Graphviz refuses a quoted string of more than 16384 bytes, but joins strings with +. */
enum { PIECE_LIMIT = 4000, NODE_WIDTH = 44, NOTE_WIDTH = 90, NOTE_LINES = 300 };

static const char *const fills[] = {"#f6f7f9", "#dcf3e2", "#fbdfdc", "#fbf0cf"};

/* `ending` closes each line: \n centres it and \l sets it flush left. */
static void add_lines(Text *out, const Strings *lines, const char *ending)
{
    text_add(out, "\"");
    size_t piece = out->count;
    vec_each (line, lines) {
        for (const char *at = *line; *at; at++) {
            if (out->count - piece > PIECE_LIMIT && (*at & 0xc0) != 0x80) {
                text_add(out, "\" + \"");
                piece = out->count;
            }
            if (*at == '"' || *at == '\\')
                text_add(out, "\\");
            text_add_bytes(out, at, 1);
            if (*at == '&')
                text_add(out, "amp;");
        }
        text_add(out, ending);
    }
    text_add(out, "\"");
}

static void add_label(Text *out, const char *text, const Style *style)
{
    const Strings lines =
        spelling_wrap(out->arena, spelling_clean(out->arena, text, style->ascii), NODE_WIDTH);
    text_add(out, "label=");
    add_lines(out, &lines, "\\n");
}

static void add_graph(Text *out, const Block *graph, size_t number, const Style *style)
{
    text_printf(out, "  subgraph cluster%zu {\n    ", number);
    add_label(out, graph->text, style);
    text_add(out, ";\n");
    for (size_t i = 0; i < graph->cells.count; i++) {
        text_printf(out, "    g%zun%zu [", number, i);
        add_label(out, graph->cells.at[i].text, style);
        text_printf(out, ", fillcolor=\"%s\"];\n", fills[graph->cells.at[i].tone]);
    }
    vec_each (edge, &graph->edges) {
        text_printf(out, "    g%zun%u -> g%zun%u", number, edge->from, number, edge->to);
        if (edge->label) {
            text_add(out, " [");
            add_label(out, edge->label, style);
            text_add(out, "]");
        }
        text_add(out, ";\n");
    }
    text_add(out, "  }\n");
}

static void add_note(Text *out, const Report *rest, const Style *style)
{
    Arena *arena = arena_new(out->arena);
    Text text = {.arena = arena};
    render_text(&text, rest, &(Style){.width = NOTE_WIDTH, .ascii = style->ascii});
    size_t count = 0;
    for (size_t at = 0; at < text.count; at++)
        if (text.at[at] == '\n' && ++count == NOTE_LINES)
            text.at[at] = '\0';
    Strings lines = spelling_wrap(arena, text_string(&text), SIZE_MAX);
    if (count > NOTE_LINES) {
        lines.count = MIN(lines.count, NOTE_LINES - 1);
        vec_push(arena, &lines, string_format(arena, "(%zu more lines)", count - lines.count));
    }
    text_add(out, "  fontname=\"monospace\";\n  label=");
    add_lines(out, &lines, "\\l");
    text_add(out, ";\n");
    arena_free(arena);
}

void render_dot(Text *out, const Report *report, const Style *style)
{
    text_add(out, "digraph entail {\n"
                  "  graph [labelloc=t, labeljust=l, color=\"#c9ced6\", fontname=\"sans-serif\"];\n"
                  "  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n"
                  "  edge [fontname=\"sans-serif\"];\n");
    Report rest = {.arena = out->arena};
    size_t drawn = 0;
    vec_each (at, &report->blocks) {
        Block *block = *at;
        const Block *graph =
            block->kind == BLOCK_DERIVATION ? shape_derivation_graph(out->arena, block) : block;
        if (block->kind == BLOCK_GRAPH || graph->edges.count)
            add_graph(out, graph, drawn++, style);
        else
            vec_push(out->arena, &rest.blocks, block);
    }
    add_note(out, &rest, style);
    text_add(out, "}\n");
}
