/* What a knowledge base keeps across changes must be what a new theory of its statements gives. */
#include "decide/entail.h"
#include "eval/least/database.h"
#include "logic/print.h"
#include "support/notation.h"

enum { OBJECTS = 400, STORED = 1500, ROUNDS = 250 };

typedef struct {
    Fixture *fixture;
    uint64_t seed;
    bool closed;
    VEC(KbMark) marks;
    Strings states; /* The statements at each mark. */
} Story;

static const char *some_object(Story *story)
{
    const uint32_t number = random_below(&story->seed, OBJECTS);
    return string_format(story->fixture->arena, "N%u", number % 2 ? number % 8 : number * 2);
}

/* Many are refused, which must leave no trace either. */
static const char *some_statement(Story *story)
{
    static const char *const forms[] = {
        "Edge(%s, %s)",
        "Edge(%s, %s)",
        "Edge(%s, %s) ∧ Red(N1)",
        "named: Edge(%s, %s)",
        "Red(%s); Red(%s)",
        "Edge(x, y) ∧ Edge(y, %s) ⇒ Near(x, %s)",
        "Edge(%s, x) ∧ Edge(y, %s) ∧ Edge(x, y) ⇒ Red(x)",
        "Near(%s, x) ∧ Red(%s) ⇒ Far(x)",
        /* The rest only where something is closed. */
        "Edge(%s, x) ∧ ¬Far(x) ⇒ Near(%s, x)",
        "Far(x) ⇔ Edge(%s, x) ∧ ¬∃y (Edge(x, y) ∧ y ≠ %s)",
        "closed Far; Far(%s); Far(%s)",
        "closed Late; Edge(%s, %s)",
        "Late(%s) ∧ Red(%s)",
        "Late(x) ∧ Edge(x, %s) ⇒ Near(x, %s)",
        "hypothesis h: Edge(%s, x) ∧ ¬Red(x) ⇒ Near(x, %s)",
        "example Near(%s, %s)",
    };
    const char *first = some_object(story), *second = some_object(story);
    const char *form = forms[random_below(&story->seed, story->closed ? COUNT(forms) : 8)];
    Text text = {.arena = story->fixture->arena};
    for (const char *name = first; *form; form++) {
        if (*form != '%') {
            text_add_bytes(&text, form, 1);
            continue;
        }
        text_add(&text, name);
        name = second;
        form++;
    }
    return text_string(&text);
}

static const char *state_of(Story *story)
{
    Text text = {.arena = story->fixture->arena};
    vec_each (place, &story->fixture->kb->statements) {
        const Facts *facts = (*place)->kind == STATEMENT_FACTS ? (*place)->facts : NULL;
        const uint64_t args =
            facts ? hash_bytes(facts->args, facts->count * facts->arity * sizeof(TermId)) : 0;
        text_printf(&text, "%p %llx ", (const void *)*place, (unsigned long long)args);
    }
    return text_string(&text);
}

static void retract_something(Story *story)
{
    Kb *kb = story->fixture->kb;
    const size_t index = random_below(&story->seed, kb->statements.count);
    Statements kept = {0};
    for (size_t i = 0; i < kb->statements.count; i++) {
        const Statement *statement = kb->statements.at[i];
        const size_t count = statement->kind == STATEMENT_FACTS ? statement->facts->count : 0;
        if (i != index)
            vec_push(story->fixture->arena, &kept, statement);
        if (i != index || count < 6)
            continue;
        const size_t first = 1 + random_below(&story->seed, count - 4);
        const size_t end = first + 1 + random_below(&story->seed, 3);
        vec_push(story->fixture->arena, &kept, facts_part(kb->arena, statement, 0, first));
        vec_push(story->fixture->arena, &kept, facts_part(kb->arena, statement, end, count - end));
    }
    kb_replace(kb, kept.at, kept.count);
}

static void change_something(Story *story)
{
    Fixture *fixture = story->fixture;
    const uint32_t choice = random_below(&story->seed, 10);
    if (choice < 2 && story->marks.count) {
        kb_restore(fixture->kb, vec_pop(&story->marks));
        assert_string_equal(state_of(story), vec_pop(&story->states));
        return;
    }
    vec_push(fixture->arena, &story->marks, kb_mark(fixture->kb));
    vec_push(fixture->arena, &story->states, state_of(story));
    if (choice < 6)
        retract_something(story);
    const bool sound =
        read_text(notation_reader(fixture), "test", choice < 6 ? "" : some_statement(story));
    if (!sound)
        kb_restore(fixture->kb, vec_last(&story->marks));
}

static void compare_rules(Arena *arena, const Theory *kept, const Theory *fresh)
{
    const RuleSet *one = rules_told(kept), *other = rules_told(fresh);
    assert_int_equal(other->errors.count, 0);
    assert_int_equal(one->errors.count, 0);
    assert_true(rules_check(arena, fresh, &(Diagnostics){.arena = arena}));
    assert_int_equal(one->rules.count, other->rules.count);
    assert_int_equal(one->facts.count, other->facts.count);
    assert_int_equal(one->rest.count, other->rest.count);
    assert_int_equal(one->constraints.count, other->constraints.count);
    assert_int_equal(one->settled.count, other->settled.count);
    assert_int_equal(kept->hypotheses.count, fresh->hypotheses.count);
    assert_int_equal(kept->example_count, fresh->example_count);
    assert_int_equal(kept->closed.entries.count, fresh->closed.entries.count);
}

static void compare_facts(const Theory *kept, const Theory *fresh, Symbol predicate)
{
    Relation *one = database_told(kept, predicate), *other = database_told(fresh, predicate);
    assert_int_equal(one->count, other->count);
    for (int32_t row = 0; row < one->count; row += 1 + row % 7) {
        const TermId *tuple = relation_row(other, row);
        assert_memory_equal(relation_row(one, row), tuple, one->arity * sizeof *tuple);
        assert_int_equal(database_source(kept, predicate, row).span.start,
                         database_source(fresh, predicate, row).span.start);
        for (Columns columns = 1; columns <= columns_all(one->arity); columns++) {
            assert_int_equal(relation_match(one, columns, tuple, ROW_NONE),
                             relation_match(other, columns, tuple, ROW_NONE));
            assert_int_equal(relation_match(one, columns, tuple, row),
                             relation_match(other, columns, tuple, row));
        }
    }
}

static const char *answer(Arena *arena, const Theory *theory, const Query *query)
{
    const Entailment result = entail_query(arena, theory, NULL, query);
    Text text = {.arena = arena};
    text_add(&text, verdict_name(result.verdict));
    Bindings found = result.answers.definite;
    bindings_sort(&found, 1);
    vec_each (values, &found)
        text_add(&text, print_term(arena, result.answers.bank, **values, NULL));
    return text_string(&text);
}

static void use_briefly(Arena *scratch, void *context)
{
    (void)scratch;
    const Theory *theory = kb_theory(context);
    vec_each (statement, &theory->facts)
        database_told(theory, (*statement)->facts->predicate);
}

static void compare_with_fresh(Story *story)
{
    Fixture *fixture = story->fixture;
    Kb *kb = fixture->kb;
    const Query *query =
        notation_query(fixture, string_format(fixture->arena, "Near(x, %s)", some_object(story)));
    Arena *arena = arena_new(fixture->arena);
    if (random_below(&story->seed, 4) == 0) /* A limit may strike at any point. */
        budget_try(arena, 1 + random_below(&story->seed, 400), use_briefly, kb);
    const Theory *kept = kb_theory(kb);
    const Theory *fresh = theory_new(arena, kb->bank, kb->statements.at, kb->statements.count);
    compare_rules(arena, kept, fresh);
    compare_facts(kept, fresh, notation_atom(fixture, "Edge(x, y)")->symbol);
    if (story->closed &&
        rules_told(fresh)->rest.count + rules_told(fresh)->constraints.count == 0 &&
        theory_is_closed(fresh, query->sentence->parts[0]->term->symbol))
        assert_string_equal(answer(arena, kept, query), answer(arena, fresh, query));
    arena_free(arena);
}

static void tell_story(Fixture *fixture, bool closed, uint64_t seed)
{
    Story story = {fixture, .seed = seed, .closed = closed};
    Text text = {.arena = fixture->arena};
    for (size_t i = 0; i < STORED; i++)
        text_printf(&text, "Edge(N%u, N%u)\n", random_below(&story.seed, OBJECTS),
                    random_below(&story.seed, OBJECTS));
    notation_load(fixture, text_string(&text));
    notation_tell(fixture, closed ? "closed Edge, Near, Red; Edge(x, y) ⇒ Near(x, y)"
                                  : "Edge(x, y) ⇒ Near(x, y)");
    for (size_t round = 0; round < ROUNDS; round++) {
        change_something(&story);
        if (random_below(&story.seed, 3))
            compare_with_fresh(&story);
    }
}

static void a_closed_world_follows_its_changes(void **state)
{
    for (uint64_t seed = 0; seed < 4; seed++)
        tell_story(*state, true, seed);
}

static void stored_facts_follow_their_changes(void **state)
{
    tell_story(*state, false, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_closed_world_follows_its_changes),
        TEST(stored_facts_follow_their_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
