/* Seeded random theories, put to each of the ways that can answer them. */
#include "decide/entail.h"
#include "decide/hypotheses/by_backbone.h"
#include "decide/hypotheses/check.h"
#include "support/notation.h"

static void add_feature(Text *text, uint64_t *seed, const char *subject)
{
    static const char *const features[][2] = {
        {"P", ""},         {"Q", ""},         {"Warm", ""},       {"Hue", ", Red"},
        {"Hue", ", Blue"}, {"Size", ", Big"}, {"Size", ", Small"}};
    const char *const *feature = features[random_below(seed, COUNT(features))];
    text_printf(text, "%s%s(%s%s)", random_below(seed, 3) ? "" : "¬", feature[0], subject,
                feature[1]);
}

static void add_condition(Text *text, uint64_t *seed, unsigned depth)
{
    static const char *const connectives[] = {" ∧ ", " ∨ ", " ∨ ", " ⇒ ", " ⇔ "};
    if (depth == 0) {
        add_feature(text, seed, "x");
        return;
    }
    text_add(text, "(");
    add_condition(text, seed, depth - 1);
    text_add(text, connectives[random_below(seed, COUNT(connectives))]);
    add_condition(text, seed, random_below(seed, depth));
    text_add(text, ")");
}

static const char *random_exercise(Arena *arena, uint64_t *seed)
{
    static const char *const arrows[] = {"⇔", "⇔", "⇒", "⇐"};
    Text text = {.arena = arena};
    text_add(&text, "attribute Hue: Warm(Red, Gold), Blue\nattribute Size\n");
    if (random_below(seed, 2)) {
        add_condition(&text, seed, 1);
        text_add(&text, " ∨ P(x)\n");
    }
    for (unsigned i = 0; i < 4; i++) {
        const char *name = string_format(arena, "X%u", i);
        text_printf(&text, "example %sGoal(%s): ", random_below(seed, 2) ? "¬" : "", name);
        add_feature(&text, seed, name);
        text_add(&text, " ∧ ");
        add_feature(&text, seed, name);
        text_add(&text, "\n");
    }
    text_printf(&text, "hypothesis h: ∀x Goal(x) %s ", arrows[random_below(seed, COUNT(arrows))]);
    add_condition(&text, seed, random_below(seed, 3));
    return text_string(&text);
}

static void count_by_prover(Arena *arena, const Theory *theory, size_t counts[OUTCOME_COUNT])
{
    for (size_t i = 0; i < theory->example_count; i++) {
        const Literal label = theory_classification(theory, i);
        const Query query = {.sentence = formula_atom(arena, label.atom)};
        const Verdict verdict = entail_query(arena, theory, theory->hypotheses.at, &query).verdict;
        if (verdict == VERDICT_ENTAILED || verdict == VERDICT_REFUTED)
            counts[outcome_of(label.positive, verdict == VERDICT_ENTAILED)]++;
        else if (verdict != VERDICT_INCONSISTENT)
            counts[verdict == VERDICT_UNDETERMINED ? OUTCOME_UNDETERMINED : OUTCOME_UNKNOWN]++;
    }
}

static void bitsets_sat_and_prover_agree(void **state)
{
    Fixture *fixture = *state;
    unsigned standings[HYPOTHESIS_UNKNOWN + 1] = {0};
    for (uint64_t round = 0; round < 120; round++) {
        Arena *arena = arena_new(fixture->arena);
        const char *text = random_exercise(arena, &(uint64_t){round});
        const Theory *theory = notation_load(fixture, text);
        const HypothesisCheck tuned =
            hypothesis_check_new(arena, theory, SYMBOL_NONE, theory->hypotheses.at, 1, 0);
        const HypothesisCheck general =
            hypothesis_check_new(arena, theory, SYMBOL_NONE, theory->hypotheses.at, 1, 0);
        if (!check_hypotheses(&tuned)) {
            backbone_judge(&general, true);
            size_t proved[OUTCOME_COUNT] = {0};
            count_by_prover(arena, theory, proved);
            const Judgement *a = tuned.judgements, *b = general.judgements;
            bool same = a->status == b->status && (a->status != HYPOTHESIS_ELIMINATED ||
                                                   a->eliminated_at == b->eliminated_at);
            for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
                same &= a->counts[outcome] == b->counts[outcome] &&
                        a->counts[outcome] == proved[outcome];
            if (!same)
                fail_msg("the ways differ on\n%s", text);
            standings[a->status]++;
        }
        arena_free(arena);
    }
    assert_true(standings[HYPOTHESIS_CONSISTENT] > 5 && standings[HYPOTHESIS_ELIMINATED] > 5);
}

static const char *random_atom(Arena *arena, uint64_t *seed, const char *const *terms)
{
    static const char *const predicates[] = {"Edge", "Edge", "Path", "Link"};
    const char *predicate = predicates[random_below(seed, COUNT(predicates))];
    const char *first = terms[random_below(seed, 3)];
    return string_format(arena, "%s(%s, %s)", predicate, first, terms[random_below(seed, 3)]);
}

/* `filler` facts about nothing come first; after enough of them, facts are stored as tuples. */
static const char *random_horn_theory(Arena *arena, uint64_t seed, unsigned filler)
{
    static const char *const names[] = {"A1", "A2", "A3"}, *const variables[] = {"x", "y", "z"};
    Text text = {.arena = arena};
    for (unsigned i = 0; i < filler; i++)
        text_printf(&text, "Filler(N%u)\n", i);
    for (unsigned i = 0; i < 3; i++)
        text_printf(&text, "%s\n", random_atom(arena, &seed, names));
    for (unsigned i = 0; i < 3; i++)
        text_printf(&text, "Edge(x, y) ∧ %s(y, z) ⇒ %s\n", random_below(&seed, 2) ? "Edge" : "Path",
                    random_atom(arena, &seed, variables));
    static const char *const others[] = {"",
                                         "",
                                         "Edge(x, y) ⇒ Link(x, y) ∨ Path(y, x)\n",
                                         "Path(x, y) ⇒ Odd(x) ∨ Link(y, x)\n",
                                         "Link(x, y) ⇒ ∃z Path(x, z)\n",
                                         "Edge(x, y) ⇒ x = y\n"};
    text_add(&text, others[random_below(&seed, COUNT(others))]);
    text_printf(&text, "¬%s\n",
                random_atom(arena, &seed, random_below(&seed, 2) ? names : variables));
    return text_string(&text);
}

static void stored_facts_mean_what_sentences_do(void **state)
{
    static const char *const terms[] = {"A1", "A2", "x"};
    Fixture *fixture = *state;
    unsigned verdicts[VERDICT_UNKNOWN + 1] = {0};
    for (uint64_t round = 0; round < 60; round++) {
        Arena *arena = arena_new(fixture->arena);
        const char *asked = random_atom(arena, &(uint64_t){~round}, terms);
        static const unsigned fillers[] = {0, 70, 1001};
        Entailment found[COUNT(fillers)];
        for (unsigned i = 0; i < COUNT(fillers); i++) {
            const Theory *theory =
                notation_load(fixture, random_horn_theory(arena, round, fillers[i]));
            found[i] = entail_query(arena, theory, NULL, notation_query(fixture, asked));
            if (found[0].verdict != found[i].verdict ||
                found[0].answers.definite.count != found[i].answers.definite.count)
                fail_msg("%s differs on\n%s", asked, random_horn_theory(arena, round, 0));
        }
        verdicts[found[0].verdict]++;
        arena_free(arena);
    }
    assert_true(verdicts[VERDICT_ENTAILED] && verdicts[VERDICT_REFUTED] &&
                verdicts[VERDICT_UNDETERMINED] && verdicts[VERDICT_INCONSISTENT]);
}

/* Some of the names are distinct, pair by pair or among `strangers` others; the rest may be equal.
 */
static const char *random_unequal_theory(Arena *arena, uint64_t seed, unsigned filler,
                                         unsigned strangers)
{
    static const char *const names[] = {"A1", "A2", "A3"}, *const variables[] = {"x", "y", "z"};
    static const char *const tests[] = {"x ≠ y", "x ≠ z", "z ≠ A1", "x ≠ z ∧ z ≠ x",
                                        "x ≠ y ∧ y ≠ z"};
    Text text = {.arena = arena};
    for (unsigned i = 0; i < filler; i++)
        text_printf(&text, "Filler(N%u)\n", i);
    text_printf(&text, "distinct A1, A2%s", random_below(&seed, 2) ? ", A3" : "");
    for (unsigned i = 0; i < strangers; i++)
        text_printf(&text, ", S%u", i);
    for (unsigned i = 0; i < 6; i++)
        text_printf(&text, "\n%s", random_atom(arena, &seed, names));
    for (unsigned i = 0; i < 3; i++) {
        const char *test = tests[random_below(&seed, COUNT(tests))];
        text_printf(&text, "\nEdge(x, y) ∧ Edge(y, z) ∧ %s ⇒ %s", test,
                    random_atom(arena, &seed, variables));
    }
    if (random_below(&seed, 2))
        text_add(&text, "\nLink(x, y) ⇒ x = y");
    return text_string(&text);
}

static void names_differ_only_as_told(void **state)
{
    static const char *const terms[] = {"A1", "A3", "x"};
    Fixture *fixture = *state;
    unsigned verdicts[VERDICT_UNKNOWN + 1] = {0};
    for (uint64_t round = 0; round < 80; round++) {
        Arena *arena = arena_new(fixture->arena);
        const char *asked = random_atom(arena, &(uint64_t){~round}, terms);
        Entailment found[2];
        for (unsigned i = 0; i < COUNT(found); i++) {
            const char *told = random_unequal_theory(arena, round, i * 70, i * (round % 2) * 25);
            const Theory *theory = notation_load(fixture, told);
            found[i] = entail_query(arena, theory, NULL, notation_query(fixture, asked));
        }
        if (found[0].verdict != found[1].verdict ||
            found[0].answers.definite.count != found[1].answers.definite.count)
            fail_msg("%s differs on\n%s", asked, random_unequal_theory(arena, round, 0, 0));
        verdicts[found[0].verdict]++;
        arena_free(arena);
    }
    assert_true(verdicts[VERDICT_ENTAILED] && verdicts[VERDICT_UNDETERMINED] &&
                verdicts[VERDICT_INCONSISTENT]);
}

static const char *random_literal(Arena *arena, uint64_t *seed, const char *subject)
{
    static const char *const predicates[] = {"P", "Q", "R", "S"};
    const char *sign = random_below(seed, 3) ? "" : "¬";
    return string_format(arena, "%s%s(%s)", sign, predicates[random_below(seed, 4)], subject);
}

static const char *random_sentence(Arena *arena, uint64_t *seed, bool ground)
{
    static const char *const names[] = {"A1", "A2", "x", "x"}, *const ways[] = {"∨", "⇒", "⇒", "∧"};
    const char *subject = names[random_below(seed, ground ? 2 : 4)];
    const char *first = random_literal(arena, seed, subject);
    if (random_below(seed, 4) == 0 && subject[0] != 'x')
        return first;
    const char *way = ways[random_below(seed, ground ? 4 : 3)];
    return string_format(arena, "%s %s %s", first, way, random_literal(arena, seed, subject));
}

/* The filler hangs on the same predicates, but can be true whatever holds of them. */
static const char *random_padded_theory(Arena *arena, uint64_t seed, unsigned filler)
{
    static const char *const extras[] = {"", "", "∀x P(x) ⇒ ∃y Next(x, y) ∧ Q(y)\n",
                                         "∀x, y S(x) ∧ S(y) ⇒ x = y\ndistinct A1, A2\n"};
    Text text = {.arena = arena};
    text_add(&text, extras[random_below(&seed, COUNT(extras))]);
    for (unsigned i = 0; i < 6; i++)
        text_printf(&text, "%s\n", random_sentence(arena, &seed, false));
    for (unsigned i = 0; i < filler; i++)
        text_printf(&text,
                    i % 8 ? "Filler%u(x) ⇒ Filler%u(x)\n" : "P(x) ∧ Filler%u(x) ⇒ Filler%u(x)\n", i,
                    i + 1);
    return text_string(&text);
}

static void many_sentences_change_no_verdict(void **state)
{
    Fixture *fixture = *state;
    unsigned verdicts[VERDICT_UNKNOWN + 1] = {0};
    for (uint64_t round = 0; round < 40; round++) {
        Arena *arena = arena_new(fixture->arena);
        Verdict found[2][6];
        for (unsigned padded = 0; padded < 2; padded++) {
            const Theory *theory =
                notation_load(fixture, random_padded_theory(arena, round, padded * 140));
            uint64_t seed = ~round;
            for (unsigned i = 0; i < COUNT(found[0]); i++) {
                const char *asked = random_sentence(arena, &seed, true);
                found[padded][i] =
                    entail_query(arena, theory, NULL, notation_query(fixture, asked)).verdict;
                if (found[padded][i] != found[0][i])
                    fail_msg("%s differs on\n%s", asked, random_padded_theory(arena, round, 0));
                verdicts[found[0][i]]++;
            }
        }
        arena_free(arena);
    }
    assert_true(verdicts[VERDICT_ENTAILED] && verdicts[VERDICT_REFUTED] &&
                verdicts[VERDICT_UNDETERMINED] && verdicts[VERDICT_INCONSISTENT]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bitsets_sat_and_prover_agree),
        TEST(stored_facts_mean_what_sentences_do),
        TEST(names_differ_only_as_told),
        TEST(many_sentences_change_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
