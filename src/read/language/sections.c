#include "read/language/sections.h"

#include "read/lines.h"

#include <string.h>

typedef struct {
    const char *start, *end; /* Of its word, and of a colon after that. */
    bool asks;
    bool bare; /* It has no colon, so it could be a proposition. */
} Heading;

typedef VEC(Heading) Headings;

static bool goes_on_as_sentence(const char *rest)
{
    return line_after_word(rest, "& ^ | = < > -> --> != ; . , /\\ \\/ ∧ ∨ → ⇒ ← ⇐ ↔ ⇔ ≡ ⊕ ⊃ "
                                 "and or xor implies iff AND OR XOR IMPLIES IFF") != NULL;
}

/* In a file that opens with TELL, the words may have any usual case, and a sentence beside them. */
static bool read_heading(Name line, bool opened, Heading *heading)
{
    const char *end = line_after_word(line.at, opened ? "TELL ASK Tell Ask tell ask" : "TELL ASK");
    if (!end)
        return false;
    const char *rest = line_skip_space(end), *line_end = line.at + line.size;
    const bool alone = rest >= line_end || (rest > end && line_after_word(rest, "# % //"));
    const bool colon = !alone && *rest == ':';
    *heading = (Heading){line.at, colon ? rest + 1 : end, end - line.at == 3, !colon};
    return alone || colon ||
           (opened && rest > end && *line.at != 'a' && !goes_on_as_sentence(rest));
}

bool sections_open(const Source *source)
{
    const char *at = source->text;
    Name line;
    Heading heading;
    return line_next(&at, &line) && read_heading(line, true, &heading) && !heading.asks;
}

static bool mentions_word(Name line)
{
    for (const char *at = line.at; at < line.at + line.size; at += MAX(name_length(at), 1))
        if (line_after_word(at, "TELL ASK") && name_length(at) <= strlen("TELL"))
            return true;
    return false;
}

/* A file that does not open with TELL may have propositions of these names. */
static Headings find_headings(Arena *arena, const Source *source)
{
    Headings headings = {0};
    const bool opened = sections_open(source);
    if (!opened && !strstr(source->text, "ASK"))
        return headings;
    Name line;
    bool mentioned = false, bare = false, followed = false;
    for (const char *at = source->text; line_next(&at, &line);) {
        Heading heading;
        if (read_heading(line, opened, &heading)) {
            vec_push(arena, &headings, heading);
            bare |= heading.bare;
            followed = !heading.bare;
        } else {
            mentioned = mentioned || (!opened && mentions_word(line));
            followed = true;
        }
    }
    return opened || (followed && !(mentioned && bare)) ? headings : (Headings){0};
}

/* The text from a heading to `end`, with its lines and columns, but blanks for the heading. */
static const Source *section_source(Arena *arena, const Source *source, const Heading *heading,
                                    const char *end)
{
    const char *start = heading->start;
    while (start > source->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    char *text = memcpy(arena_array(arena, end - start + 2, 1), start, end - start);
    memset(text, ' ', heading->end - start);
    Source *section = source_new(arena, source->name, text, end - start);
    const uint32_t offset = start - source->text;
    source_skip_lines(section, span_line((Span){source, offset, offset}) - 1);
    return section;
}

void sections_load(Load *load, const Source *source)
{
    const Headings headings = find_headings(load->arena, source);
    const bool asked = load->asks;
    load->asks = false;
    if (headings.count == 0)
        load_source(load, source);
    Heading heading = {source->text, source->text, false, false};
    for (size_t i = 0; headings.count > 0 && i <= headings.count; i++) {
        const char *end = i < headings.count ? headings.at[i].start : source->text + source->size;
        load->asks = heading.asks;
        load_source(load, section_source(load->reader->kb->arena, source, &heading, end));
        heading = headings.at[MIN(i, headings.count - 1)];
    }
    load->asks = asked;
}
