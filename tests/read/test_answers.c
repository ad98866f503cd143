#include "logic/print.h"
#include "read/answers.h"
#include "read/formats.h"
#include "support/notation.h"

#include <string.h>

static const char exercise[] = "attribute Size: small, large\n"
                               "attribute Shape: Round(disc, ring), box\n"
                               "example Fits(E1): Size(E1, small)\n"
                               "task a \"Say it.\" worth 2.5 equivalent: ∀x Cat(x) ⇒ Pet(x)\n"
                               "task b explains\n"
                               "task c proves: Pet(x)\n"
                               "task d boundaries worth 3\n";

static void add_concepts(Text *text, const Bank *bank, const Concepts *concepts)
{
    text_add(text, " {");
    vec_each (concept, concepts) {
        text_add(text, concept->empty ? "∅" : "⟨");
        for (size_t i = 0; !concept->empty && i < concept->conditions.count; i++) {
            const Term *value = concept->conditions.at[i].value;
            text_printf(text, "%s%s", value ? symbol_name(bank, value->symbol) : "?",
                        i + 1 < concept->conditions.count ? "," : "⟩");
        }
    }
    text_add(text, "}");
}

static void add_answer(Text *text, const Bank *bank, const Answer *answer)
{
    text_printf(text, "%s%s:", text->count ? " | " : "", answer->name ? answer->name : "-");
    if (answer->errors.count) {
        text_printf(text, " error %zu", answer->errors.list.at[0].line);
        return;
    }
    if (answer->sentence)
        text_printf(text, " %s", print_formula(text->arena, bank, answer->sentence));
    vec_each (line, &answer->lines) {
        text_printf(text, " %s. %s", line->label, print_clause(text->arena, bank, line->clause));
        vec_each (parent, &line->parents)
            text_printf(text, " #%u", *parent);
    }
    if (answer->kind == ANSWER_BOUNDARIES) {
        add_concepts(text, bank, &answer->specific);
        add_concepts(text, bank, &answer->general);
    }
}

static void tasks_keep_their_settings(void **state)
{
    Fixture *fixture = *state;
    const Statements tasks = notation_load(fixture, exercise)->tasks;
    assert_int_equal(tasks.count, 4);
    assert_string_equal(tasks.at[0]->task->question, "Say it.");
    assert_true(tasks.at[0]->task->worth == 2.5 && tasks.at[1]->task->worth == 1);
    assert_string_equal(print_formula(fixture->arena, fixture->bank, tasks.at[2]->sentence),
                        "∃x Pet(x)");
    assert_true(tasks.at[3]->task->kind == TASK_BOUNDARIES && tasks.at[3]->task->worth == 3);
}

static void each_answer_stands_alone(void **state)
{
    static const struct {
        const char *why, *file, *expected;
    } rows[] = {
        {"a sentence over two lines", "a: Cat(x)\n ⇒ Pet(x)", "a: ∀x Cat(x) ⇒ Pet(x)"},
        {"parts of a hypothesis", "hypothesis b: P\na: R\nhypothesis b: Q", "b: P ∧ Q | a: R"},
        {"a vector", "hypothesis b: <?, Round>", "b: ∀x Fits(x) ⇔ Round(x)"},
        {"a proof", "proof c:\n1. Cat(x) ⇒ Pet(x)\n5) ¬Pet(y).\n7. ⊥ from 5, 1\na: P",
         "c: 1. ¬Cat(x) ∨ Pet(x) 5. ¬Pet(y) 7. ⊥ #1 #0 | a: P"},
        {"boundaries", "d: S = {⟨small, disc⟩}, G = {<small, ?>, ⟨?, Round⟩}",
         "d: {⟨small,disc⟩} {⟨small,?⟩⟨?,Round⟩}"},
        {"on two lines", "d:\n G = {}\n S = {∅}", "d: {∅} {}"},
        {"Mitchell's boundaries", "d: S: {<small, Ø>}\nG: {<small, ?> <?, box>}",
         "d: {∅} {⟨small,?⟩⟨?,box⟩}"},
        {"one member without braces", "d: S = <small, box>, G = ⟨?, ?⟩",
         "d: {⟨small,box⟩} {⟨?,?⟩}"},
        {"clauses as sets", "proof c:\n1. {¬Cat(x), Pet(x)} Premise\n2. [P(A, B), Q]\n3. {Q} 1, 2",
         "c: 1. ¬Cat(x) ∨ Pet(x) 2. P(A, B) ∨ Q 3. Q #0 #1"},
        {"a rule with commas", "proof c:\n1. Pet(x) ← Cat(x), Q", "c: 1. ¬Cat(x) ∨ ¬Q ∨ Pet(x)"},
        {"empty clauses", "proof c:\n1. []\n2. { }\n3. □\n4. NIL\n5. False\n6. ∅\n7. () from 1",
         "c: 1. ⊥ 2. ⊥ 3. ⊥ 4. ⊥ 5. ⊥ 6. ⊥ 7. ⊥ #0"},
        {"parents in brackets", "proof c:\n(1) P\n(2) -P\n(3) Q (1, 2)\n(4) R(A) [2,3]",
         "c: 1. P 2. ¬P 3. Q #0 #1 4. R(A) #1 #2"},
        {"but arguments are arguments", "proof c:\n1. P(1)\n2. Cat (1)", "c: 1. P(1) 2. Cat(1)"},
        {"parents in words",
         "proof c:\n1. P from KB\n2. Q (negated goal)\n3. R by resolution of lines 1 and 2 on P\n"
         "4. S Res(3, 1), θ = {x/A}\n5. T resolve 2 with 4 with {x/A}",
         "c: 1. P 2. Q 3. R #0 #1 4. S #2 #0 5. T #1 #3"},
        {"words as labels", "proof c:\ngoal: P\nline: Q\n3. R from goal, line",
         "c: goal. P line. Q 3. R #0 #1"},
        {"no parent", "proof c:\n1. P\n2. P from", "c: error 3"},
        {"an unknown parent", "proof c:\n1. P\n2. P from 1, two", "c: error 3"},
        {"a forgotten connective", "proof c:\n1. P Q", "c: error 2"},
        {"the engine's own predicate", "proof c:\n1. $number(x) ∨ '$number'(x)",
         "c: 1. $number(x) ∨ '$number'(x)"},
        {"an open bracket", "a: (P ∧ Q\nhypothesis b: R", "a: error 1 | b: R"},
        {"and a connective", "a: (P(A,\nc: R", "a: error 1 | c: R"},
        {"a last connective", "a: P ⇒\nproof c:\n1. P", "a: error 1 | c: 1. P"},
        {"a last quantifier", "a: ∀\nc: R\nb: ∀x,\nd: S = {}, G = {}",
         "a: error 1 | c: R | b: error 3 | d: {} {}"},
        {"an open quote", "a: P('A)\nc: R", "a: error 1 | c: R"},
        {"an open comment", "a: P /* oh\nc: R", "a: error 1 | c: R"},
        {"an open bracket in a proof", "proof c:\n1. P(A\n2. Q\na: R", "c: error 2 | a: R"},
        {"nothing after the name", "a:\nc: R", "a: error 1 | c: R"},
        {"no colon", "a ∀x P(x)\nhypothesis b P", "a: error 1 | b: error 2"},
        {"a later line", "proof c:\n1. P from 2\n2. P", "c: error 2"},
        {"no clause", "proof c:\n1. P ∧ Q", "c: error 2"},
        {"no number", "proof c:\n1. P\nQ", "c: error 3"},
        {"no lines", "proof c:", "c: error 1"},
        {"twice", "a: P\na: Q", "a: error 2"},
        {"the exercise's arity", "a: Cat(A, B)", "a: error 1"},
        {"but not another answer's", "a: P(A)\nc: P", "a: P(A) | c: P"},
        {"a missing boundary", "d: S = {}", "d: error 1"},
        {"a wrong value", "d: S = {⟨tiny, ?⟩}, G = {}", "d: error 1"},
        {"an unknown task", "e: P", "e: error 1"},
        {"knowledge", "Pet(Tom)\ninclude \"a.kb\"\ntable \"a.csv\"\ntask z explains\na: P",
         "-: error 1 | -: error 2 | -: error 3 | -: error 4 | a: P"},
    };
    Fixture *fixture = *state;
    const size_t statements = notation_load(fixture, exercise)->statements.count;
    for (size_t i = 0; i < COUNT(rows); i++) {
        Reader *reader = notation_reader(fixture);
        Answers answers;
        read_answers_text(reader, fixture->arena,
                          read_given_source(reader, fixture->arena, "answer.kb", rows[i].file),
                          &answers);
        Text got = {.arena = fixture->arena};
        vec_each (answer, &answers)
            add_answer(&got, fixture->bank, answer);
        if (strcmp(text_string(&got), rows[i].expected) != 0)
            fail_msg("%s: got %s, expected %s", rows[i].why, text_string(&got), rows[i].expected);
        assert_int_equal(fixture->kb->statements.count, statements);
        assert_int_equal(reader->errors->count, 0);
    }
}

static void terms_share_their_variables(void **state)
{
    Fixture *fixture = *state;
    Reader *reader = notation_reader(fixture);
    Strings names = {0};
    vec_push(fixture->arena, &names, "a");
    const Term *left = read_term(reader, "A", "F(y, a, b)", KIND_FUNCTION, &names);
    const Term *right = read_term(reader, "B", "F(?n, y, 'a')", KIND_FUNCTION, &names);
    assert_string_equal(string_join(fixture->arena, &names, " ", " "), "a y n");
    assert_ptr_equal(left->args[0], right->args[1]);
    assert_true(term_is_variable(left->args[1]) && term_is_ground(left->args[2]));
    assert_true(term_is_ground(right->args[2]));
    assert_ptr_equal(read_term(reader, "C", "y", KIND_FUNCTION, &names), left->args[0]);
    assert_null(read_term(reader, "D", "¬¬F(y)", KIND_FUNCTION, &names));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tasks_keep_their_settings),
        TEST(each_answer_stands_alone),
        TEST(terms_share_their_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
