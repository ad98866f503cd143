/* A report as a document for pdflatex, with only the packages that every installation has. */
#include "report/render.h"

#include "report/shape.h"
#include "report/spelling.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

/* LINE_WIDTH is in characters. TeX reads at most 200,000 bytes in a line. */
enum {
    LINE_WIDTH = 88,
    UNBROKEN_LIMIT = 32,
    BREAK_EVERY = 4,
    SOURCE_LINE = 4000,
    DEEPEST_INDENT = 20
};

static const char *const colours[] = {NULL, "\\textcolor{good}{", "\\textcolor{bad}{",
                                      "\\textcolor{open}{"};

static const char *const greek[] = {"\\alpha",   "\\beta", "\\gamma",    "\\delta", "\\varepsilon",
                                    "\\zeta",    "\\eta",  "\\theta",    "\\iota",  "\\kappa",
                                    "\\lambda",  "\\mu",   "\\nu",       "\\xi",    "o",
                                    "\\pi",      "\\rho",  "\\varsigma", "\\sigma", "\\tau",
                                    "\\upsilon", "\\phi",  "\\chi",      "\\psi",   "\\omega"};
static const char *const greek_capitals[] = {
    "A",       "B",        "\\Gamma",   "\\Delta", "E",    "Z",     "H",      "\\Theta", "I",
    "K",       "\\Lambda", "M",         "N",       "\\Xi", "O",     "\\Pi",   "P",       "\\Sigma",
    "\\Sigma", "T",        "\\Upsilon", "\\Phi",   "X",    "\\Psi", "\\Omega"};

/* What stands for a character that TeX would read as markup, or join to the next one. */
static const char *text_command(int32_t character)
{
    static const struct {
        int32_t character;
        const char *command;
    } special[] = {
        {'\\', "\\ensuremath{\\backslash}"},
        {'{', "\\ensuremath{\\{}"},
        {'}', "\\ensuremath{\\}}"},
        {'$', "\\symbol{36}"},
        {'&', "\\&"},
        {'#', "\\#"},
        {'%', "\\%"},
        {'_', "\\_"},
        {'^', "\\^{}"},
        {'~', "\\ensuremath{\\sim}"},
        {'<', "\\ensuremath{<}"},
        {'>', "\\ensuremath{>}"},
        {'|', "\\ensuremath{|}"},
        {'"', "\\texttt{\\symbol{34}}"},
        {'`', "\\`{}"},
        {'\'', "'{}"},
        {'-', "-{}"},
        {'[', "{[}"},
        {'*', "{*}"},
        {'\t', " "},
        {'\n', "\\newline{}"},
        {U'ß', "\\ss{}"},
        {U'æ', "\\ae{}"},
        {U'Æ', "\\AE{}"},
        {U'ø', "\\o{}"},
        {U'Ø', "\\O{}"},
        {U'œ', "\\oe{}"},
        {U'Œ', "\\OE{}"},
        {U'ł', "\\l{}"},
        {U'Ł', "\\L{}"},
        {U'ı', "\\i{}"},
        {U'’', "'{}"},
        {U'‘', "`{}"},
    };
    for (size_t i = 0; i < COUNT(special); i++)
        if (special[i].character == character)
            return special[i].command;
    return NULL;
}

/* An ASCII letter or digit with one accent, or raised or lowered. */
static bool add_composed(Text *out, int32_t character)
{
    static const char accents[] = "`'^~= u.\" rHv"; /* From U+0300. */
    utf8proc_int32_t parts[2];
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        character, parts, COUNT(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    if (count < 1 || count > 2 || parts[0] < '0' || parts[0] > 'z' || text_command(parts[0]))
        return false;
    const int type = utf8proc_get_property(character)->decomp_type;
    if (count == 1 && (type == UTF8PROC_DECOMP_TYPE_SUB || type == UTF8PROC_DECOMP_TYPE_SUPER)) {
        text_printf(out, "\\ensuremath{{}%c%c}", type == UTF8PROC_DECOMP_TYPE_SUB ? '_' : '^',
                    (char)parts[0]);
        return true;
    }
    const uint32_t mark = count == 2 ? (uint32_t)parts[1] - 0x300 : UINT32_MAX;
    const char accent = mark == 0x27 ? 'c' : mark < strlen(accents) ? accents[mark] : ' ';
    if (accent != ' ')
        text_printf(out, "\\%c{%s%c}", accent, parts[0] == 'i' ? "\\" : "", (char)parts[0]);
    return accent != ' ';
}

static const char *math_command(uint32_t character)
{
    const Sign *sign = spelling_sign((int32_t)character);
    if (character >= U'α' && character <= U'ω')
        return greek[character - U'α'];
    if (character >= U'Α' && character <= U'Ω')
        return greek_capitals[character - U'Α'];
    return sign ? sign->latex : NULL;
}

static void add_character(Text *out, int32_t character)
{
    const bool plain = character < 128 && (isalnum(character) || strchr(" (),", character));
    const char *command = plain ? NULL : text_command(character);
    const char *math = character < 128 ? NULL : math_command(character);
    if (command)
        text_add(out, command);
    else if (math)
        text_printf(out, "\\ensuremath{%s}", math);
    else if (character < 128)
        text_add_bytes(out, &(char){(char)character}, 1);
    else if (!add_composed(out, character)) /* The standard fonts do not have it. */
        text_printf(out, "\\mbox{\\scriptsize[U+%04X]}", (unsigned)character);
}

/* With `spaced`, every space is kept. */
static void add_escaped(Text *out, const char *text, bool spaced)
{
    size_t unbroken = 0, line_start = out->count;
    for (const char *at = spelling_clean(out->arena, text, false); *at;) {
        const int32_t character = spelling_next(&at);
        unbroken = character == ' ' ? 0 : unbroken + 1;
        if (unbroken > UNBROKEN_LIMIT && unbroken % BREAK_EVERY == 1)
            text_add(out, "\\allowbreak{}");
        if (character == ' ' && spaced)
            text_add(out, "\\ ");
        else if (character != '\n' || out->count > line_start)
            add_character(out, character);
        if (out->count - line_start > SOURCE_LINE) {
            text_add(out, "%\n{}");
            line_start = out->count;
        }
    }
}

static void add_between(Text *out, const char *before, const char *text, const char *after)
{
    text_add(out, before);
    add_escaped(out, text, false);
    text_add(out, after);
}

static void add_toned(Text *out, Tone tone, const char *text)
{
    if (tone == TONE_PLAIN)
        add_escaped(out, text, false);
    else
        add_between(out, colours[tone], text, "}");
}

/* Narrow columns keep their width, and the wide ones share what is left of the line. */
static void add_column_types(Text *out, const Block *table)
{
    const size_t columns = table->columns.count;
    size_t *widths = NEW_ARRAY(out->arena, size_t, columns), total = 0, narrow = 0, wide = 1;
    for (size_t column = 0; column < columns; column++) {
        widths[column] = spelling_width(table->columns.at[column]);
        for (size_t row = 0; row < shape_rows(table); row++)
            widths[column] =
                MAX(widths[column], spelling_width(shape_cell(table, row, column).text));
        total += widths[column] + 2;
        if (widths[column] * columns > LINE_WIDTH)
            wide += widths[column];
        else
            narrow += widths[column] + 2;
    }
    const size_t rest = LINE_WIDTH - MIN(narrow, LINE_WIDTH * 2 / 3);
    for (size_t column = 0; column < columns; column++) {
        if (total > LINE_WIDTH && widths[column] * columns > LINE_WIDTH)
            text_printf(out, "P{0.%02zu}", MAX(widths[column] * rest * 90 / wide / LINE_WIDTH, 9));
        else
            text_add(out, shape_is_numeric(table, column) ? "r" : "l");
    }
}

static void add_table(Text *out, const Block *table)
{
    const size_t columns = table->columns.count;
    if (!shape_rows(table))
        return;
    text_add(out, "\\begin{longtable}[l]{@{}");
    add_column_types(out, table);
    text_add(out, "@{}}\n");
    for (size_t column = 0; column < columns && shape_has_header(table); column++)
        add_between(out, "\\textbf{", table->columns.at[column],
                    column + 1 < columns ? "} & " : "} \\\\ \\hline\n");
    for (size_t row = 0; row < shape_rows(table); row++) {
        for (size_t column = 0; column < columns; column++) {
            const Cell cell = shape_cell(table, row, column);
            add_toned(out, cell.tone, spelling_line(out->arena, cell.text, false));
            text_add(out, column + 1 < columns ? " & " : " \\\\\n");
        }
    }
    text_add(out, "\\end{longtable}\n");
}

static void add_derivation(Text *out, const Block *derivation)
{
    Report holder = {.arena = out->arena};
    Block *table = report_table(&holder, NULL, (const char *const[]){"", "", "", NULL});
    for (size_t i = 0; i < derivation->lines.count; i++) {
        report_cell(&holder, table, TONE_PLAIN, string_format(out->arena, "%zu.", i + 1));
        report_cell(&holder, table, TONE_PLAIN, derivation->lines.at[i].statement);
        report_cell(&holder, table, TONE_PLAIN, derivation->lines.at[i].reason);
    }
    add_table(out, table);
}

static void add_graph(Text *out, const Block *graph)
{
    const Outline outline = shape_outline(out->arena, graph);
    vec_each (branch, &outline) {
        text_printf(out, "\\branch{%u}{", MIN(branch->depth, DEEPEST_INDENT));
        if (branch->label)
            add_between(out, "\\emph{", branch->label, "}: ");
        add_toned(out, branch->node->tone, branch->node->text);
        text_add(out, branch->repeated ? " (as above)}\n" : "}\n");
    }
}

static void add_code(Text *out, const char *text)
{
    Text line = {.arena = out->arena};
    text = text ? text : "";
    do {
        line.count = 0;
        text_add_bytes(&line, text, strcspn(text, "\n"));
        text_add(out, "\\branch{1}{");
        add_escaped(out, line.at, true);
        text_add(out, "}\n");
        text += line.count + (text[line.count] != '\0');
    } while (*text);
}

static void add_block(Text *out, const Block *block)
{
    if (block->text && (block->kind == BLOCK_TABLE || block->kind == BLOCK_DERIVATION ||
                        block->kind == BLOCK_GRAPH || block->kind == BLOCK_SECTION))
        add_between(out, "\\smallskip\\textbf{", block->text, "}\\nopagebreak\n\n");
    switch (block->kind) {
    case BLOCK_HEADING:
        add_between(out, "\\medskip{\\large\\bfseries ", block->text, "}\\nopagebreak\n");
        break;
    case BLOCK_VERDICT:
        text_add(out, "\\textbf{");
        add_toned(out, block->tone, block->label);
        add_between(out, block->text && *block->text ? "}: " : "}", block->text, "\n");
        break;
    case BLOCK_PARAGRAPH:
        add_between(out, "", block->text, "\n");
        break;
    case BLOCK_CODE:
        add_code(out, block->text);
        break;
    case BLOCK_TABLE:
        add_table(out, block);
        break;
    case BLOCK_DERIVATION:
        add_derivation(out, block);
        break;
    case BLOCK_GRAPH:
        add_graph(out, block);
        break;
    case BLOCK_SECTION:
    case BLOCK_END:
        return;
    }
    text_add(out, "\n");
}

void render_latex(Text *out, const Report *report, const Style *style)
{
    (void)style;
    text_add(out, "\\documentclass{article}\n"
                  "\\usepackage[margin=2.2cm]{geometry}\n"
                  "\\usepackage{amssymb,array,color,longtable}\n"
                  "\\definecolor{good}{rgb}{0.05,0.45,0.2}\n"
                  "\\definecolor{bad}{rgb}{0.7,0.12,0.1}\n"
                  "\\definecolor{open}{rgb}{0.6,0.4,0}\n"
                  "\\newcolumntype{P}[1]{>{\\raggedright\\arraybackslash}p{#1\\linewidth}}\n"
                  "\\newcommand{\\branch}[2]{{\\parskip=0pt\\leftskip=#1em\\hangindent=2em"
                  "\\strut#2\\par}}\n"
                  "\\setlength{\\parskip}{0.6ex}\n"
                  "\\setlength{\\LTpre}{0.4ex}\\setlength{\\LTpost}{1ex}\n"
                  "\\setcounter{LTchunksize}{200}\n"
                  "\\begin{document}\n"
                  "\\raggedright\\mbox{}\n\n");
    const Report shown = shape_without_pictures(out->arena, report);
    vec_each (block, &shown.blocks)
        add_block(out, *block);
    text_add(out, "\\end{document}\n");
}
