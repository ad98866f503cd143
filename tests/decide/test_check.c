/* The shortcuts of a check, against one question to the provers for each example. */
#include "decide/backbone.h"
#include "decide/hypotheses/classified.h"
#include "decide/hypotheses/role.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

#define STEPS FIRST_TURN

typedef struct {
    Arena *arena;
    uint64_t seed;
    bool closed;
} Maker;

#define PICK(maker, ...)                                                                           \
    pick(maker, (const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))

static const char *pick(Maker *maker, const char *const *choices, size_t count)
{
    return choices[random_below(&maker->seed, count)];
}

static const char *random_atom(Maker *maker)
{
    if (maker->closed && random_below(&maker->seed, 2))
        return PICK(
            maker, "(exists y. Near(x, y))", "Near(Row1, x)", "Far(x, Row3)",
            "(exists y. Near(x, y) & A(y, P))", "(forall y. Near(y, x) -> B(y, P) | Tall(y))",
            "(exists y, z. Near(z, y) & Near(x, z) & ~A(y, Q) & y != x)",
            "(exists y, v. Far(x, y) & A(y, v) & A(x, v))", "(exists y. Near(y, y) & Tall(y))");
    return PICK(maker, "A(x, P)", "A(x, Q)", "B(x, P)", "Tall(x)", "A(Row1, P)", "x = Row2",
                "Warm(P)", "(exists v. A(x, v) & B(x, v))", "(exists v. A(x, v) & Warm(v))",
                "(exists v. A(x, v) & A(Row2, v))", "(forall v. B(x, v) -> ~Warm(v))");
}

static const char *random_condition(Maker *maker, unsigned depth)
{
    if (depth == 0 || random_below(&maker->seed, 3) == 0) {
        const char *sign = PICK(maker, "", "", "~");
        return string_format(maker->arena, "%s(%s)", sign, random_atom(maker));
    }
    const char *left = random_condition(maker, depth - 1),
               *sign = PICK(maker, "&", "|", "->", "<->");
    return string_format(maker->arena, "(%s %s %s)", left, sign,
                         random_condition(maker, depth - 1));
}

static const char *random_determination(Maker *maker)
{
    return PICK(maker, "A(x, u) determines G(x)", "A(x, u) & B(x, v) determines G(x)",
                "B(x, v) & Tall(x) determines G(x)", "B(x, v) determines G(x)");
}

static const char *random_part(Maker *maker)
{
    const unsigned form = random_below(&maker->seed, 10);
    if (form == 0)
        return PICK(maker, "G(Row2)", "~G(Row3)", "G(Row1) | ~A(Row1, P)",
                    "exists x G(x) & A(x, Q)");
    if (form <= 2)
        return random_determination(maker);
    const char *condition = form == 3 ? PICK(maker, "A(x, P)", "B(x, P)", "Tall(x)")
                                      : random_condition(maker, random_below(&maker->seed, 3));
    return string_format(maker->arena, "forall x. %s %s G(x)", condition, form > 5 ? "<->" : "->");
}

static void add_table(Maker *maker, Text *text, const char *folder)
{
    Text csv = {.arena = maker->arena};
    const bool gaps = random_below(&maker->seed, 2), ruled = random_below(&maker->seed, 2);
    text_add(&csv, "A,B,C,Tall,G\nP,P,Q,yes,yes\n");
    for (unsigned row = 3 + random_below(&maker->seed, 4); row > 0; row--) {
        const char *first = gaps ? PICK(maker, "P", "Q", "Q", "?") : PICK(maker, "P", "Q");
        text_printf(&csv, "%s,", first);
        text_printf(&csv, "%s,", gaps ? PICK(maker, "P", "P", "R", "?") : PICK(maker, "P", "R"));
        text_printf(&csv, "%s,", PICK(maker, "Q", "Q", "Q", "R"));
        text_printf(&csv, "%s,",
                    gaps ? PICK(maker, "yes", "no", "no", "?") : PICK(maker, "yes", "no"));
        text_printf(&csv, "%s\n", !ruled ? PICK(maker, "yes", "no") : *first == 'P' ? "yes" : "no");
    }
    text_printf(text, "table \"%s\" id none\n",
                folder_write(maker->arena, folder, "rows.csv", text_string(&csv)));
}

static const char *random_theory(Maker *maker, const char *folder)
{
    Text text = {.arena = maker->arena};
    text_add(&text,
             PICK(maker, "", "attribute A: P, Q\n", "attribute A: P, Q; attribute B: P, R\n"));
    add_table(maker, &text, folder);
    text_add(&text, PICK(maker, "", "", "Warm(P); ~Warm(Q)\n", "Warm(P); Warm(R); ~Warm(Q)\n",
                         "forall x Tall(x) -> ~A(x, Q) | B(x, P) | B(x, R)\n"));
    if (random_below(&maker->seed, 5) == 0)
        text_printf(&text, "%s\n", random_determination(maker));
    for (unsigned n = maker->closed ? 4 : 0; n > 0; n--) {
        const char *from = PICK(maker, "Row1", "Row2", "Row3", "Row4");
        text_printf(&text, "Near(%s, %s)\n", from,
                    PICK(maker, "Row1", "Row2", "Row3", "Row4", "Ann"));
    }
    if (maker->closed)
        text_printf(&text, "closed Near, Far; Near(x, y) & Near(y, z) -> Far(x, z)\n%s",
                    PICK(maker, "", "example G(Bob): Near(Bob, Cat) & A(Cat, P) & ~Tall(Bob)\n"));
    for (unsigned i = 0; i < 4; i++)
        for (unsigned parts = 1 + (random_below(&maker->seed, 3) == 0); parts > 0; parts--)
            text_printf(&text, "hypothesis h%u: %s\n", i, random_part(maker));
    return text_string(&text);
}

static const char *random_name(Maker *maker)
{
    return PICK(maker, "Ann", "Bob", "Cat", "Dan");
}

static const char *random_link(Maker *maker)
{
    const char *link =
        PICK(maker, "(exists z. Par(x, z) & Par(z, y))",
             "(exists z. Par(z, x) & Par(z, y) & x != y)", "(exists z. Par(y, z) & Tall(z))",
             "(exists z. Par(x, z) & ~Par(y, z))", "(exists z. Par(x, z) & z != y)",
             "(forall z. Par(x, z) -> Par(y, z))", "(forall z. Par(z, y) -> Tall(z))",
             "(exists z. Par(x, z) & A(z, P))", "Par(x, y)", "Tall(x)", "x = y", "H(y)");
    return string_format(maker->arena, "%s(%s)", PICK(maker, "", "", "", "~"), link);
}

/* Relations in an open world, and definitions that mostly call for witnesses. */
static const char *random_family(Maker *maker)
{
    Text text = {.arena = maker->arena};
    text_add(&text, PICK(maker, "", "", "attribute A: P, Q\n", "Ann = Bob\n", "G(Ann, Bob)\n",
                         "forall x, y. Par(x, y) -> ~Par(y, x)\n", "forall x. Tall(x)\n",
                         "forall x. x = Ann | x = Bob | x = Cat\n", "forall x. ~G(x, x)\n",
                         "forall x, y, z. Par(x, y) & Par(x, z) -> y = z\n"));
    for (unsigned n = 0; n < 5; n++) {
        text_printf(&text, "%sPar(%s, ", maker->closed || n ? "" : "~", random_name(maker));
        text_printf(&text, "%s)\n", n ? random_name(maker) : "Eve");
    }
    text_printf(&text, "Tall(%s); ~Tall(Eve)\n", random_name(maker));
    text_add(&text, maker->closed ? PICK(maker, "", "", "closed Par\n") : "");
    for (unsigned n = 0; n < 4; n++) {
        text_printf(&text, "example %s", PICK(maker, "", "~"));
        text_printf(&text, "G(%s, ", random_name(maker));
        text_printf(&text, "%s)\n", (const char *[]){"Ann", "Bob", "Cat", "Eve"}[n]);
    }
    text_add(&text, PICK(maker, "", "example H(Ann)\n", "example ~H(Bob); example H(Eve)\n"));
    for (unsigned i = 0; i < 3; i++) {
        text_printf(
            &text, "hypothesis h%u: forall x, y. %s <-> ", i,
            PICK(maker, "G(x, y)", "G(x, y)", "G(x, y)", "G(y, x)", "G(x, x)", "G(x, Bob)"));
        text_add(&text, random_link(maker));
        if (random_below(&maker->seed, 2)) {
            text_add(&text, PICK(maker, " & ", " | "));
            text_add(&text, random_link(maker));
        }
        text_printf(&text, "\nhypothesis h%u: %s\n", i,
                    PICK(maker, "Tall(Ann) | Tall(Bob)", "forall x. H(x) <-> exists z. Par(x, z)",
                         "forall x. H(x) <-> forall z. ~Par(z, x)", "~Par(Dan, Dan)",
                         "forall x. H(x) <-> exists z. G(x, z)"));
    }
    return text_string(&text);
}

/* Pending if the provers leave something open. */
static Judgement by_inquiry(const HypothesisCheck *check, const Hypothesis *hypothesis)
{
    Arena *arena = check->arena;
    Question question = {0};
    Literals said = {0};
    vec_push(arena, &question.further, premise_of_hypothesis(hypothesis));
    for (size_t i = 0; i < check->theory->example_count; i++) {
        vec_push(arena, &said, theory_classification(check->theory, i));
        vec_push(arena, &question.atoms, said.at[i].atom);
    }
    Backbone *backbone = backbone_new(arena, check->theory, question);
    backbone_advance(backbone, STEPS);
    if (backbone_status(backbone) == STATUS_UNSATISFIABLE)
        return (Judgement){.status = HYPOTHESIS_CONTRADICTORY};
    Judgement judgement = {.status = HYPOTHESIS_EXPLAINS};
    for (size_t i = 0; i < said.count; i++) {
        const Consequence found = backbone_consequence(backbone, i);
        const Status so_far =
            judgement.status == HYPOTHESIS_ELIMINATED
                ? STATUS_SATISFIABLE
                : backbone_allows(backbone, &(Literals){said.at, i + 1, 0}, STEPS);
        if (found == CONSEQUENCE_UNKNOWN || so_far == STATUS_UNKNOWN)
            return (Judgement){0};
        judgement_record(check, &judgement, i,
                         found == CONSEQUENCE_OPEN
                             ? OUTCOME_UNDETERMINED
                             : outcome_of(said.at[i].positive, found == CONSEQUENCE_TRUE));
        if (found == CONSEQUENCE_OPEN && judgement.status == HYPOTHESIS_EXPLAINS)
            judgement.status = HYPOTHESIS_CONSISTENT;
        if (so_far == STATUS_UNSATISFIABLE) {
            judgement.status = HYPOTHESIS_ELIMINATED;
            judgement.eliminated_at = i;
        }
    }
    return judgement;
}

static void check_role_by_provers(const HypothesisCheck *check, const Hypothesis *hypothesis,
                                  const char *text)
{
    const Premise denial = premise_of_denial(check->arena, hypothesis->sentence);
    const Indexes examples = check_examples(check->arena, check);
    const Status denied =
        satisfy_classified(check->arena, check->theory, &denial, &examples, (Effort){STEPS, false})
            .status;
    const Role role = check_role(check, hypothesis, STEPS);
    if (denied != STATUS_UNKNOWN && role != ROLE_UNKNOWN &&
        (role == ROLE_INDUCTIVE) != (denied == STATUS_SATISFIABLE))
        fail_msg("%s is not %s in\n%s", hypothesis->name, role_name(role), text);
}

typedef struct {
    HypothesisCheck check;
    const Core *core;
} Run;

static void run_trial(Arena *scratch, void *context)
{
    (void)scratch;
    Run *run = context;
    run->core = check_hypotheses(&run->check);
}

static void check_theory(Fixture *fixture, Maker *maker, const char *text, size_t *standings)
{
    const Theory *theory = notation_load(fixture, text);
    Run run = {trial_of(fixture, theory), NULL};
    run.check.arena = maker->arena;
    assert_int_not_equal(budget_run(maker->arena, run_trial, &run), LIMIT_FAULT);
    for (size_t i = 0; i < run.check.count; i++) {
        const Judgement expected = by_inquiry(&run.check, &theory->hypotheses.at[i]);
        const char *got = judgement_text(maker->arena, &run.check.judgements[i]),
                   *wanted = judgement_text(maker->arena, &expected);
        if (run.core ? judgement_survives(&expected)
                     : expected.status != HYPOTHESIS_PENDING && strcmp(got, wanted) != 0)
            fail_msg("h%zu is %s, but %s by the provers, in\n%s%s", i, got, wanted, text,
                     theory->tables.count ? theory->tables.at[0]->table->source->text : "");
        if (!run.core && !maker->closed && theory->tables.count)
            check_role_by_provers(&run.check, &theory->hypotheses.at[i], text);
        standings[run.core ? HYPOTHESIS_PENDING : expected.status]++;
    }
}

static void shortcuts_agree_with_the_provers(void **state)
{
    Fixture *fixture = *state;
    const char *folder = folder_new(fixture->arena);
    size_t standings[HYPOTHESIS_UNKNOWN + 1] = {0};
    for (uint64_t seed = 1; seed <= 50; seed++) {
        Maker maker = {arena_new(fixture->arena), seed, seed % 2};
        check_theory(fixture, &maker, random_theory(&maker, folder), standings);
        arena_free(maker.arena);
    }
    for (HypothesisStatus status = HYPOTHESIS_CONSISTENT; status < HYPOTHESIS_UNKNOWN; status++)
        assert_true(standings[status] > 2);
}

static void witnesses_are_needed_only_at_the_examples(void **state)
{
    Fixture *fixture = *state;
    size_t standings[HYPOTHESIS_UNKNOWN + 1] = {0};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Maker maker = {arena_new(fixture->arena), seed, seed % 2};
        check_theory(fixture, &maker, random_family(&maker), standings);
        arena_free(maker.arena);
    }
    assert_true(standings[HYPOTHESIS_CONSISTENT] > 20 && standings[HYPOTHESIS_ELIMINATED] > 20);
}

/* Every model is infinite, so an example that is not settled takes turn after turn. */
#define ENDLESS                                                                                    \
    "forall x. Before(x, Next(x)) & ~Before(x, x)\n"                                               \
    "forall x, y, z. Before(x, y) & Before(y, z) -> Before(x, z)\n"                                \
    "forall x, y. Before(x, y) | Before(y, x) | x = y\n"                                           \
    "attribute N: number\nexample G(A): N(A, 1)\nexample ~G(B): N(B, 2)\n"

static Run run_for_turns(Fixture *fixture, const char *text, uint64_t turns)
{
    Run run = {trial_of(fixture, notation_load(fixture, text)), NULL};
    budget_race(fixture->arena, turns * FIRST_TURN, NULL, run_trial, &run);
    return run;
}

static void a_turn_that_is_cut_short_undoes_no_verdict(void **state)
{
    const Run run = run_for_turns(*state, ENDLESS "hypothesis h: G(A) <-> G(B)", 12);
    assert_int_equal(run.check.judgements[0].status, HYPOTHESIS_ELIMINATED);
}

static void a_hard_hypothesis_hides_no_clash(void **state)
{
    const Run run = run_for_turns(*state,
                                  ENDLESS "forall x, y. G(x) & Before(x, y) -> G(y)\nBefore(A, B)\n"
                                          "example G(C)\nhypothesis h: exists x G(x)",
                                  4);
    assert_non_null(run.core);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(shortcuts_agree_with_the_provers), TEST(witnesses_are_needed_only_at_the_examples),
        TEST(a_turn_that_is_cut_short_undoes_no_verdict), TEST(a_hard_hypothesis_hides_no_clash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
