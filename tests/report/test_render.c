#include "support/fixture.h"

#include "report/render.h"
#include "report/spelling.h"

#include <string.h>

static const char *rendered(const Report *report, Renderer *render, Style style)
{
    Text out = {.arena = report->arena};
    render(&out, report, &style);
    return text_string(&out);
}

static void signs_are_respelled_outside_quotes(void **state)
{
    static const struct {
        const char *why, *text, *expected;
    } cases[] = {
        {"connectives", "∀x ¬P(x) ∧ Q ⇒ ∃y R(y) ∨ ⊥",
         "forall x ~P(x) & Q => exists y R(y) | false"},
        {"a quoted name", "P('a ∧ b') ∧ Q(\"¬\")", "P('a ∧ b') & Q(\"¬\")"},
        {"primes open no quotation", "P(x') ∧ Q(y'') ∧ R", "P(x') & Q(y'') & R"},
        {"nor do apostrophes", "Ann's A ∨ B isn't", "Ann's A | B isn't"},
        {"other letters stay", "Größe(θ) ≠ 2", "Größe(θ) != 2"},
        {"controls are shown", "a\033[2Jb\r\xc2\x9b", "a\\x1b[2Jb\\x0d\\x9b"},
        {"bad bytes are marked", "a\xff", "a\xef\xbf\xbd"},
    };
    const Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *got = spelling_clean(fixture->arena, cases[i].text, true);
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s", cases[i].why, got);
    }
}

static void tables_align_by_display_width(void **state)
{
    Report *report = report_new(((Fixture *)*state)->arena);
    Block *table = report_table(report, "Sizes", (const char *const[]){"Name", "N", "Note", NULL});
    const char *cells[] = {"漢字漢", "7", "wide", "e\xcc\x81", "120", ""};
    for (size_t i = 0; i < COUNT(cells); i++)
        report_cell(report, table, TONE_PLAIN, cells[i]);
    assert_string_equal(rendered(report, render_text, (Style){0}), "Sizes\n"
                                                                   "  Name      N  Note\n"
                                                                   "  漢字漢    7  wide\n"
                                                                   "  e\xcc\x81       120\n");
}

static void prose_wraps_and_code_does_not(void **state)
{
    Report *report = report_new(((Fixture *)*state)->arena);
    report_verdict(report, TONE_GOOD, "entailed", "one two three four five six seven");
    report_block(report, BLOCK_CODE, "one  two three four five six seven eight");
    report_block(report, BLOCK_SECTION, "Hidden")->pictures_only = true;
    report_block(report, BLOCK_PARAGRAPH, "hidden too");
    report_block(report, BLOCK_END, NULL);
    assert_string_equal(rendered(report, render_text, (Style){.width = 28}),
                        "entailed: one two three four\n  five six seven\n"
                        "one  two three four five six seven eight\n");
    assert_non_null(strstr(rendered(report, render_html, (Style){0}), "hidden too"));
}

static Report *graph_of(void **state, const char *nodes, const Edge *edges, size_t count)
{
    Report *report = report_new(((Fixture *)*state)->arena);
    Block *graph = report_block(report, BLOCK_GRAPH, NULL);
    for (; *nodes; nodes++)
        report_cell(report, graph, TONE_PLAIN, string_copy(report->arena, nodes, 1));
    for (size_t i = 0; i < count; i++)
        vec_push(report->arena, &graph->edges, edges[i]);
    return report;
}

static void forests_are_trees_and_cycles_end(void **state)
{
    const Edge forest[] = {{0, 1, "yes"}, {1, 3, NULL}, {0, 2, "no"}};
    assert_string_equal(rendered(graph_of(state, "abcde", forest, 3), render_text, (Style){0}),
                        "  a\n  ├─ yes: b\n  │  └─ d\n  └─ no: c\n  e\n");
    const Edge cycle[] = {{0, 1, NULL}, {1, 0, NULL}};
    const Report *report = graph_of(state, "ab", cycle, 2);
    assert_string_equal(rendered(report, render_text, (Style){.ascii = true}),
                        "  a\n  `- b\n     `- a (as above)\n");
    assert_non_null(strstr(rendered(report, render_html, (Style){0}), "<svg"));
}

static void text_stays_text_in_every_block_and_format(void **state)
{
    static const char name[] = "<b>&\"\\input{x}\033";
    Report *report = graph_of(state, "ab", &(Edge){0, 1, name}, 1);
    report->blocks.at[0]->text = report->blocks.at[0]->cells.at[0].text = name;
    for (BlockKind kind = BLOCK_HEADING; kind <= BLOCK_SECTION; kind++) {
        Block *block = report_block(report, kind, name);
        block->label = name;
        vec_push(report->arena, &block->columns, name);
        vec_push(report->arena, &block->lines, (Line){name, name, {0}});
        report_cell(report, block, TONE_BAD, name);
    }
    static const struct {
        Renderer *render;
        const char *shown, *never;
    } formats[] = {
        {render_text, "<b>&\"\\input{x}\\x1b", "\033"},
        {render_html, "&lt;b&gt;&amp;&quot;", "<b>&\""},
        {render_dot, "<b>&amp;\\\"\\\\input", "&\""},
        {render_latex, "\\ensuremath{\\backslash}input", "\\input"},
    };
    for (size_t i = 0; i < COUNT(formats); i++) {
        const char *out = rendered(report, formats[i].render, (Style){.title = name});
        assert_non_null(strstr(out, formats[i].shown));
        assert_null(strstr(out, formats[i].never));
        assert_null(strchr(out, '\033'));
    }
}

static void the_caret_stands_under_the_place(void **state)
{
    Arena *arena = ((Fixture *)*state)->arena;
    char text[] = "P\n\t漢 ∧ ⇒⇒ Q\n\0";
    const Source *source = source_new(arena, "a.kb", text, strlen(text));
    const uint32_t start = strstr(text, "⇒") - text;
    Diagnostics errors = {.arena = arena};
    diagnose(&errors, (Span){source, start, start + 6}, "drop it", "stray arrow");
    Text out = {.arena = arena};
    render_messages(&out, &(Strings){0}, &errors, &(Style){0});
    assert_string_equal(text_string(&out), "a.kb:2:6: error: stray arrow\n"
                                           "     漢 ∧ ⇒⇒ Q\n"
                                           "          ^~\n"
                                           "  fix: drop it\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(signs_are_respelled_outside_quotes),
        TEST(tables_align_by_display_width),
        TEST(prose_wraps_and_code_does_not),
        TEST(forests_are_trees_and_cycles_end),
        TEST(text_stays_text_in_every_block_and_format),
        TEST(the_caret_stands_under_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
