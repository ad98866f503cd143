#include "report/spelling.h"

#include <string.h>
#include <utf8proc.h>

enum { SHORT_TERM = 24 };

static const Sign signs[] = {
    {U'¬', "~", "\\lnot"},
    {U'∧', "&", "\\land"},
    {U'∨', "|", "\\lor"},
    {U'⊕', "xor", "\\oplus"},
    {U'⇒', "=>", "\\Rightarrow"},
    {U'⇐', "<==", "\\Leftarrow"},
    {U'⇔', "<=>", "\\Leftrightarrow"},
    {U'→', "->", "\\rightarrow"},
    {U'←', "<-", "\\leftarrow"},
    {U'↔', "<->", "\\leftrightarrow"},
    {U'⟹', "==>", "\\Longrightarrow"},
    {U'⟶', "-->", "\\longrightarrow"},
    {U'⟷', "<->", "\\longleftrightarrow"},
    {U'⟺', "<=>", "\\Longleftrightarrow"},
    {U'⊃', "=>", "\\supset"},
    {U'≡', "<=>", "\\equiv"},
    {U'∀', "forall ", "\\forall"},
    {U'∃', "exists ", "\\exists"},
    {U'⊤', "true", "\\top"},
    {U'⊥', "false", "\\bot"},
    {U'≠', "!=", "\\neq"},
    {U'≤', "<=", "\\leq"},
    {U'≥', ">=", "\\geq"},
    {U'≻', "determines", "\\succ"},
    {U'⟨', "<", "\\langle"},
    {U'⟩', ">", "\\rangle"},
    {U'⊨', "|=", "\\models"},
    {U'⊭', "|/=", "\\not\\models"},
    {U'⊢', "|-", "\\vdash"},
    {U'↦', "->", "\\mapsto"},
    {U'∅', "{}", "\\emptyset"},
    {U'∈', "in", "\\in"},
    {U'∉', "notin", "\\notin"},
    {U'⊆', "subseteq", "\\subseteq"},
    {U'⊂', "subsetneq", "\\subset"},
    {U'∩', "intersect", "\\cap"},
    {U'∖', "setminus", "\\setminus"},
    {U'∄', "~exists ", "\\not\\exists"},
    {U'ℕ', "Nat", "\\mathbf{N}"},
    {U'ℤ', "Int", "\\mathbf{Z}"},
    {U'ℚ', "Rat", "\\mathbf{Q}"},
    {U'ℝ', "Real", "\\mathbf{R}"},
    {U'∪', "union", "\\cup"},
    {U'∞', "inf", "\\infty"},
    {U'≈', "~", "\\approx"},
    {U'×', "x", "\\times"},
    {U'·', ".", "\\cdot"},
    {U'•', "*", "\\bullet"},
    {U'−', "-", "-"},
    {U'…', "...", "\\ldots"},
    {U'□', "[]", "\\Box"},
    {U'✓', "+", "\\checkmark"},
    {U'✗', "x", "\\times"},
    {U'–', "-", "\\mbox{--}"},
    {U'—', "--", "\\mbox{---}"},
    {U'“', "\"", "\\mbox{``}"},
    {U'”', "\"", "\\mbox{''}"},
};

const Sign *spelling_sign(int32_t character)
{
    for (size_t i = 0; character > 127 && i < COUNT(signs); i++)
        if (signs[i].character == character)
            return &signs[i];
    return NULL;
}

int32_t spelling_next(const char **at)
{
    utf8proc_int32_t character = (unsigned char)**at;
    const utf8proc_ssize_t size =
        character < 128 ? 1 : utf8proc_iterate((const uint8_t *)*at, strnlen(*at, 4), &character);
    *at += MAX(size, 1);
    return size < 0 ? 0xfffd : character;
}

/* The marks that reorder text count too: they can make a sentence look like another. */
static bool is_control(int32_t character)
{
    return (character < ' ' && character != '\n' && character != '\t') ||
           (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static bool is_in_name(int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC) ||
           character == '\'' || character == '}';
}

/* Just past the quoted name that opens at `at`, or `at` if none does. */
static const char *skip_quoted(const char *at)
{
    for (const char *end = at + 1; *end && *end != '\n'; end++) {
        if (*end == *at)
            return end + 1;
        end += *end == '\\' && end[1];
    }
    return at;
}

/* Past the ASCII characters that stay as they are and can open no quote. */
static const char *skip_plain(const char *text)
{
    while ((*text >= ' ' && *text < 0x7f && *text != '\'' && *text != '"') || *text == '\n')
        text++;
    return text;
}

/* A text that needs no change is not copied. */
const char *spelling_clean(Arena *arena, const char *text, bool ascii)
{
    Text out = {.arena = arena};
    const char *whole = text ? text : "", *copied = whole, *quoted_until = whole;
    int32_t previous = ' ';
    for (const char *at = whole, *start; *(start = skip_plain(at));) {
        previous = start > at ? start[-1] : previous;
        if (ascii && start >= quoted_until && strchr("'\"", *start) && !is_in_name(previous))
            quoted_until = skip_quoted(start);
        at = start;
        const int32_t character = previous = spelling_next(&at);
        const Sign *sign = ascii && start >= quoted_until ? spelling_sign(character) : NULL;
        if (!sign && !is_control(character) && character != 0xfffd)
            continue;
        text_add_bytes(&out, copied, start - copied);
        if (sign && character == U'∃' && *at == '!') {
            text_add(&out, "exists! ");
            at++;
        } else if (sign || character == 0xfffd) {
            text_add(&out, sign ? sign->ascii : "\xef\xbf\xbd");
        } else {
            text_printf(&out, character < 0x100 ? "\\x%02x" : "\\u%04x", (unsigned)character);
        }
        copied = at;
    }
    if (copied == whole)
        return whole;
    text_add(&out, copied);
    return text_string(&out);
}

const char *spelling_line(Arena *arena, const char *text, bool ascii)
{
    text = spelling_clean(arena, text, ascii);
    if (!strpbrk(text, "\t\n"))
        return text;
    char *line = arena_copy(arena, text, strlen(text) + 1);
    for (char *at = line; (at = strpbrk(at, "\t\n"));)
        *at = ' ';
    return line;
}

size_t spelling_width_of(const char *text, size_t size)
{
    size_t width = 0;
    for (const char *end = text + size; text < end;) {
        if ((unsigned char)*text < 0x80) {
            text++;
            width++;
        } else {
            width += utf8proc_charwidth(spelling_next(&text));
        }
    }
    return width;
}

size_t spelling_width(const char *text)
{
    return spelling_width_of(text, strlen(text));
}

size_t spelling_fit(const char *text, size_t room)
{
    if (room == SIZE_MAX)
        return strcspn(text, "\n");
    size_t size = 0, outside_brackets = 0;
    int depth = 0;
    for (size_t width = 0; text[size] && text[size] != '\n';) {
        const size_t word = 1 + strcspn(text + size + 1, " \n");
        width += spelling_width_of(text + size, word);
        if (size && width > room)
            return size - outside_brackets < MIN(size, SHORT_TERM) ? outside_brackets : size;
        for (const size_t end = size + word; size < end; size++)
            depth += (text[size] == '(') - (text[size] == ')');
        outside_brackets = depth <= 0 ? size : outside_brackets;
    }
    return size;
}

Strings spelling_wrap(Arena *arena, const char *text, size_t width)
{
    Strings lines = {0};
    do {
        const size_t size = spelling_fit(text, width);
        vec_push(arena, &lines, string_copy(arena, text, size));
        text += size + (text[size] != '\0');
    } while (*text);
    return lines;
}
