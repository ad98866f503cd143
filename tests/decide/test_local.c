#include "decide/local/local.h"
#include "decide/local/recheck.h"
#include "decide/trial/check.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

static Trial trial_of(Fixture *fixture, const Theory *theory)
{
    return trial_new(fixture->arena, theory, SYMBOL_NONE, theory->hypotheses.at,
                     theory->hypotheses.count, 20);
}

/* "eliminated@1 1:FP", with each failure; "inconsistent 0 2", with the clash; or "pending". */
static const char *judged(Fixture *fixture, const char *text)
{
    static const char *const marks[] = {"TP", "TN", "FP", "FN", "?"};
    const Theory *theory = notation_load(fixture, text);
    const Trial trial = trial_of(fixture, theory);
    const Judgement *judgement = trial.judgements;
    Indexes clash = {0};
    Text told = {.arena = fixture->arena};
    if (local_judge(&trial, &clash) == STATUS_UNSATISFIABLE) {
        text_add(&told, "inconsistent");
        vec_each (example, &clash)
            text_printf(&told, " %u", *example);
        return text_string(&told);
    }
    text_add(&told, standing_name(judgement->standing));
    if (judgement->standing == STANDING_ELIMINATED)
        text_printf(&told, "@%zu", judgement->eliminated_at);
    vec_each (failure, &judgement->failures)
        text_printf(&told, " %zu:%s", failure->example, marks[failure->outcome]);
    if (local_aside(theory))
        text_printf(&told, ", %zu aside", local_aside(theory)->sentences.count);
    return text_string(&told);
}

static void verdicts_are_exact_or_left_pending(void **state)
{
    static const struct {
        const char *why, *theory, *expected;
    } cases[] = {
        {"excluded middle", "example G(A); hypothesis h: G(x) <-> P(x) | ~P(x)", "explains"},
        {"exhausted values",
         "attribute C: R, B; example G(A); hypothesis h: G(x) <-> C(x, R) | C(x, B)", "explains"},
        {"an open attribute has more values",
         "attribute C; example G(A); hypothesis h: G(x) <-> C(x, R) | C(x, B)", "consistent 0:?"},
        {"undeclared values do not exclude each other",
         "example ~G(A): C(A, R); hypothesis h: G(x) <-> C(x, B)", "consistent 0:?"},
        {"thresholds cover the numbers",
         "attribute N: number; example G(A)\n"
         "hypothesis h: forall x G(x) <-> exists n N(x, n) & (n < 3 | n >= 3)",
         "explains"},
        {"a value is an object too",
         "attribute C: R, B; P(R); example G(A): C(A, R); hypothesis h: ~P(x) & G(x)",
         "contradictory"},
        {"so is something that exists", "exists x P(x); example G(A); hypothesis h: ~P(x)",
         "contradictory"},
        {"two classifications together",
         "example G(A); example G(B); example K(A); hypothesis h: ~(G(x) & K(x))",
         "eliminated@2 0:? 1:? 2:?"},
        {"descriptions of one object add up",
         "example G(A): P(A); example G(A): Q(A); hypothesis h: G(x) <-> P(x) & Q(x)", "explains"},
        {"opposite classifications",
         "example G(A); example G(B); example ~G(A); hypothesis h: G(x)", "inconsistent 0 2"},
        {"two values",
         "attribute C; example G(B); example G(A): C(A, R) & C(A, S); hypothesis h: G(x)",
         "inconsistent 1"},
        {"unrelated background",
         "Near(x, y) -> Near(y, x); Near(A, B); example G(A): P(A); hypothesis h: G(x) <-> P(x)",
         "explains, 2 aside"},
        {"a hypothesis about that background",
         "Near(x, y) -> Near(y, x); example G(A); hypothesis h: G(x) <-> Near(x, A)",
         "pending, 1 aside"},
        {"background that bounds the domain",
         "forall x, y x = y; example G(A): P(A); example G(B); hypothesis h: G(x) <-> P(x)",
         "pending"},
        {"an attribute that bounds it",
         "attribute C; forall x, y C(x, y); example G(A): P(A); example G(B)\n"
         "hypothesis h: G(x) <-> P(x)",
         "pending"},
        {"background that links objects",
         "P(A) | P(B); example ~G(A); example ~G(B); hypothesis h: G(x) <-> P(x)",
         "pending, 1 aside"},
        {"a property of the value",
         "attribute C; example G(A): C(A, R); hypothesis h: forall x G(x) <-> exists v C(x, v) & "
         "P(v)",
         "pending"},
        {"a name compared with a number",
         "attribute C; example G(A): C(A, R); hypothesis h: forall x G(x) <-> exists n C(x, n) & n "
         "> 1",
         "pending"},
        {"a variable that is not only the value",
         "attribute N: number; example G(A): N(A, 1)\n"
         "hypothesis h: forall x G(x) <-> exists n N(x, n) | n > 1",
         "pending"},
        {"a closed predicate", "closed P; P(B); example ~G(A); hypothesis h: G(x) <-> P(x)",
         "pending, 1 aside"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *got = judged(*state, cases[i].theory);
        if (strcmp(got, cases[i].expected) != 0)
            fail_msg("%s: got %s, expected %s", cases[i].why, got, cases[i].expected);
    }
}

static void recheck(Arena *scratch, void *context)
{
    const Trial *trial = context;
    recheck_failures(scratch, shape_of(trial->theory), trial->judgements);
}

static void a_wrong_failure_is_a_fault(void **state)
{
    Fixture *fixture = *state;
    const Theory *theory =
        notation_load(fixture, "P(x) | Q(x); example G(A): ~Q(A); example G(B)\n"
                               "example G(C): ~P(C); hypothesis h: G(x) <-> P(x)");
    static const Outcome right[] = {OUTCOME_TRUE_POSITIVE, OUTCOME_UNDETERMINED,
                                    OUTCOME_FALSE_NEGATIVE};
    for (size_t example = 0; example < COUNT(right); example++) {
        for (Outcome claimed = OUTCOME_FALSE_POSITIVE; claimed < OUTCOME_UNKNOWN; claimed++) {
            Trial trial = trial_of(fixture, theory);
            judgement_record(&trial, trial.judgements, example, claimed);
            assert_int_equal(budget_run(fixture->arena, recheck, &trial),
                             claimed == right[example] ? LIMIT_NONE : LIMIT_FAULT);
        }
    }
}

/* Every way for one object to be. Each random sentence is made with its truth for each. */
enum { P, Q, G, K, COLOR, SIZE, AGE, TRAITS, TYPES = 16 * 3 * 3 * 6, OBJECTS = 4, EXAMPLES = 7 };

static const unsigned CHOICES[TRAITS] = {2, 2, 2, 2, 3, 3, 6};
static const char *const NAMES[TRAITS] = {"P", "Q", "G", "K", "Color", "Size", "Age"};
static const char *const VALUES[TRAITS][6] = {[Q] = {"no", "yes"},
                                              [COLOR] = {"Red", "Pink", "Blue"},
                                              [SIZE] = {"Big", "Small"},
                                              [AGE] = {"0", "1", "1.5", "2", "3"}};
enum { NO_AGE = 5 };

typedef struct {
    const char *text;
    bool holds[TYPES];
} Said;

typedef struct {
    Arena *arena;
    uint64_t seed;
} Maker;

static unsigned trait_in(unsigned type, unsigned trait)
{
    for (unsigned i = 0; i < trait; i++)
        type /= CHOICES[i];
    return type % CHOICES[trait];
}

static Said *among(Maker *maker, unsigned trait, unsigned values, const char *text)
{
    Said *said = NEW(maker->arena, Said);
    said->text = text;
    for (unsigned type = 0; type < TYPES; type++)
        said->holds[type] = values >> trait_in(type, trait) & 1;
    return said;
}

static Said *random_comparison(Maker *maker, const char *object)
{
    static const char *const relations[] = {"<", "<=", ">", ">=", "=", "!="};
    static const unsigned passing[2][6] = {{1, 3, 28, 30, 2, 29}, {7, 15, 16, 24, 8, 23}};
    const unsigned relation = random_below(&maker->seed, 6), bound = random_below(&maker->seed, 2);
    const bool every = random_below(&maker->seed, 2);
    return among(maker, AGE, passing[bound][relation] | every << NO_AGE,
                 string_format(maker->arena, "(%s n. Age(%s, n) %s n %s %u)",
                               every ? "forall" : "exists", object, every ? "->" : "&",
                               relations[relation], bound + 1));
}

static Said *random_atom(Maker *maker, const char *object, bool goals)
{
    const unsigned trait = random_below(&maker->seed, TRAITS + 2);
    if (trait == TRAITS)
        return among(maker, COLOR, 3, string_format(maker->arena, "Warm(%s)", object));
    if (trait > TRAITS)
        return random_comparison(maker, object);
    if (trait < COLOR) {
        const unsigned unary = goals ? trait : trait % 2;
        return among(maker, unary, 2, string_format(maker->arena, "%s(%s)", NAMES[unary], object));
    }
    const unsigned value = trait == AGE ? 1 + 2 * random_below(&maker->seed, 2)
                                        : random_below(&maker->seed, trait == COLOR ? 3 : 2);
    return among(
        maker, trait, 1U << value,
        string_format(maker->arena, "%s(%s, %s)", NAMES[trait], object, VALUES[trait][value]));
}

enum { AND, OR, IMPLIES, IFF, XOR, CONNECTIVES };

static Said *joined(Maker *maker, unsigned connective, Said *left, const Said *right)
{
    static const char *const signs[] = {"&", "|", "->", "<->", "xor"};
    static const unsigned tables[] = {8, 14, 11, 9, 6};
    left->text =
        string_format(maker->arena, "(%s %s %s)", left->text, signs[connective], right->text);
    for (unsigned type = 0; type < TYPES; type++)
        left->holds[type] = tables[connective] >> (2 * left->holds[type] + right->holds[type]) & 1;
    return left;
}

static Said *random_condition(Maker *maker, const char *object, unsigned depth, bool goals)
{
    if (depth > 0) {
        Said *left = random_condition(maker, object, random_below(&maker->seed, depth), goals);
        const Said *right = random_condition(maker, object, depth - 1, goals);
        return joined(maker, random_below(&maker->seed, 8) % CONNECTIVES, left, right);
    }
    Said *atom = random_atom(maker, object, goals);
    if (random_below(&maker->seed, 3) == 0) {
        atom->text = string_format(maker->arena, "~%s", atom->text);
        for (unsigned type = 0; type < TYPES; type++)
            atom->holds[type] = !atom->holds[type];
    }
    return atom;
}

typedef struct {
    Text text;
    bool can_be[OBJECTS][TYPES];
    struct {
        unsigned object, goal;
        bool positive;
    } examples[EXAMPLES];
    unsigned count;
} Setup;

static void restrict_object(Setup *setup, unsigned object, const Said *said)
{
    for (unsigned type = 0; type < TYPES; type++)
        setup->can_be[object][type] &= said->holds[type];
}

static void add_example(Maker *maker, Setup *setup, unsigned object, unsigned goal)
{
    setup->examples[setup->count].object = object;
    setup->examples[setup->count].goal = goal;
    setup->examples[setup->count++].positive = random_below(&maker->seed, 2);
}

/* Its rows are the first two objects. */
static void add_table(Maker *maker, Setup *setup, const char *folder)
{
    static const unsigned columns[] = {Q, COLOR, SIZE, AGE};
    Text csv = {.arena = maker->arena};
    text_add(&csv, "Q,Color,Size,Age,G\n");
    for (unsigned row = 0; row < 2; row++) {
        for (size_t i = 0; i < COUNT(columns); i++) {
            const unsigned value = random_below(&maker->seed, row + i == 0 ? 2 : 6);
            const char *name = VALUES[columns[i]][value];
            text_printf(&csv, "%s,", name ? name : "?");
            if (name)
                restrict_object(setup, row, among(maker, columns[i], 1U << value, ""));
        }
        add_example(maker, setup, row, G);
        text_add(&csv, setup->examples[row].positive ? "yes\n" : "no\n");
    }
    text_printf(&setup->text, "table \"%s\" id none\n",
                folder_write(maker->arena, folder, "rows.csv", text_string(&csv)));
}

static void add_statements(Maker *maker, Setup *setup)
{
    static const char *const objects[OBJECTS] = {"Row1", "Row2", "Ann", "Red"};
    for (unsigned n = random_below(&maker->seed, 4); n > 0; n--) {
        const unsigned object = random_below(&maker->seed, OBJECTS);
        const Said *said =
            random_condition(maker, objects[object], random_below(&maker->seed, 2), false);
        restrict_object(setup, object, said);
        if (n < 3) {
            add_example(maker, setup, object, random_below(&maker->seed, 3) ? G : K);
            text_printf(&setup->text,
                        "example %s%s(%s): ", setup->examples[setup->count - 1].positive ? "" : "~",
                        NAMES[setup->examples[setup->count - 1].goal], objects[object]);
        }
        text_printf(&setup->text, "%s\n", said->text);
    }
    for (unsigned n = random_below(&maker->seed, 3); n > 0; n--) {
        const bool goals = random_below(&maker->seed, 3) == 0;
        Said *law = random_condition(maker, "x", 0, goals);
        joined(maker, OR, law, random_condition(maker, "x", random_below(&maker->seed, 2), goals));
        text_printf(&setup->text, "forall x. %s\n", law->text);
        for (unsigned object = 0; object < OBJECTS; object++)
            restrict_object(setup, object, law);
    }
}

static Setup *random_setup(Maker *maker, const char *folder)
{
    Setup *setup = NEW(maker->arena, Setup);
    const bool partial = random_below(&maker->seed, 2);
    setup->text.arena = maker->arena;
    text_printf(&setup->text,
                "attribute Color: Warm(Red, Pink), Blue\nattribute Size\n"
                "attribute Age%s: number\n",
                partial ? " of P" : "");
    for (unsigned object = 0; object < OBJECTS; object++)
        for (unsigned type = 0; type < TYPES; type++)
            setup->can_be[object][type] =
                (trait_in(type, AGE) != NO_AGE) == (!partial || trait_in(type, P));
    if (random_below(&maker->seed, 3))
        add_table(maker, setup, folder);
    add_statements(maker, setup);
    return setup;
}

/* With the classifications from `first` up to `end`; each is reversed if `reversed`. */
static bool has_model(const Setup *setup, const Said *hypothesis, unsigned first, unsigned end,
                      bool reversed)
{
    for (unsigned object = 0; object < OBJECTS; object++) {
        bool found = false;
        for (unsigned type = 0; !found && type < TYPES; type++) {
            found = setup->can_be[object][type] && (!hypothesis || hypothesis->holds[type]);
            for (unsigned i = first; found && i < end; i++)
                found = setup->examples[i].object != object ||
                        trait_in(type, setup->examples[i].goal) ==
                            (setup->examples[i].positive != reversed);
        }
        if (!found)
            return false;
    }
    return true;
}

static Judgement by_enumeration(const Trial *trial, const Setup *setup, const Said *hypothesis)
{
    Judgement expected = {.standing = STANDING_EXPLAINS};
    if (!has_model(setup, hypothesis, 0, 0, false))
        return (Judgement){.standing = STANDING_CONTRADICTORY};
    for (unsigned i = 0; i < setup->count; i++) {
        const bool agrees = has_model(setup, hypothesis, i, i + 1, false);
        const bool differs = has_model(setup, hypothesis, i, i + 1, true);
        const bool positive = setup->examples[i].positive;
        judgement_record(trial, &expected, i,
                         agrees && differs ? OUTCOME_UNDETERMINED
                                           : outcome_of(positive, positive == agrees));
        if (expected.standing != STANDING_ELIMINATED &&
            !has_model(setup, hypothesis, 0, i + 1, false)) {
            expected.standing = STANDING_ELIMINATED;
            expected.eliminated_at = i;
        }
        if (differs && expected.standing == STANDING_EXPLAINS)
            expected.standing = STANDING_CONSISTENT;
    }
    return expected;
}

static bool same_judgement(const Judgement *a, const Judgement *b)
{
    bool same = a->standing == b->standing && a->eliminated_at == b->eliminated_at &&
                memcmp(a->counts, b->counts, sizeof a->counts) == 0 &&
                a->failures.count == b->failures.count;
    for (size_t i = 0; same && i < a->failures.count; i++)
        same = a->failures.at[i].example == b->failures.at[i].example &&
               a->failures.at[i].outcome == b->failures.at[i].outcome;
    return same;
}

static void check_random_theory(Fixture *fixture, Maker *maker, const char *folder,
                                size_t *standings)
{
    Setup *setup = random_setup(maker, folder);
    const Said *hypotheses[6];
    for (size_t i = 0; i < COUNT(hypotheses); i++) {
        Said *body = random_condition(maker, "x", random_below(&maker->seed, 4), i == 0);
        hypotheses[i] =
            i == 0 ? body : joined(maker, i == 1 ? IMPLIES : IFF, body, among(maker, G, 2, "G(x)"));
        text_printf(&setup->text, "hypothesis h%zu: forall x. %s\n", i, hypotheses[i]->text);
    }
    const char *text = text_string(&setup->text);
    const Trial trial = trial_of(fixture, notation_load(fixture, text));
    const Status status = local_judge(&trial, &(Indexes){0});
    if (status != (has_model(setup, NULL, 0, setup->count, false) ? STATUS_SATISFIABLE
                                                                  : STATUS_UNSATISFIABLE))
        fail_msg("wrong consistency, %d, for\n%s", status, text);
    for (size_t i = 0; i < trial.count; i++) {
        const Judgement expected = by_enumeration(&trial, setup, hypotheses[i]);
        if (status == STATUS_SATISFIABLE && !same_judgement(&trial.judgements[i], &expected))
            fail_msg("h%zu is %s, but %s by enumeration, in\n%s", i,
                     standing_name(trial.judgements[i].standing), standing_name(expected.standing),
                     text);
        standings[trial.judgements[i].standing]++;
    }
}

static void random_theories_agree_with_enumeration(void **state)
{
    Fixture *fixture = *state;
    const char *folder = folder_new(fixture->arena);
    size_t standings[STANDING_UNKNOWN + 1] = {0};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Maker maker = {arena_new(fixture->arena), seed};
        check_random_theory(fixture, &maker, folder, standings);
        arena_free(maker.arena);
    }
    for (Standing standing = STANDING_PENDING; standing < STANDING_UNKNOWN; standing++)
        assert_true(standings[standing] > 10);
}

/* Many blocks, two tables that do not start at a word's edge, and several threads. */
static void large_tables_give_the_counts_of_their_rows(void **state)
{
    Fixture *fixture = *state;
    fixture->budget.threads = 3;
    const char *folder = folder_new(fixture->arena);
    size_t expected[OUTCOME_COUNT] = {0};
    uint64_t seed = 1;
    for (unsigned part = 0; part < 2; part++) {
        Text csv = {.arena = fixture->arena};
        text_add(&csv, "age,pet,goal\n");
        for (unsigned row = 0; row < 20011; row++) {
            const unsigned age = random_below(&seed, 400), pet = random_below(&seed, 3 - part);
            const bool positive = random_below(&seed, 2);
            text_printf(&csv, "%s,%s,%s\n",
                        age % 4 ? string_format(fixture->arena, "%u", age) : "?",
                        (const char *[]){"cat", "", "dog"}[pet], positive ? "yes" : "no");
            if (pet == 0 || (age % 4 && (age > 300 || pet == 2)))
                expected[outcome_of(positive, pet == 0 || age > 300)]++;
            else
                expected[OUTCOME_UNDETERMINED]++;
        }
        const char *path =
            folder_write(fixture->arena, folder, part ? "b.csv" : "a.csv", text_string(&csv));
        notation_tell(fixture, string_format(fixture->arena, "table \"%s\"", path));
    }
    const Trial trial = trial_of(
        fixture,
        notation_tell(
            fixture,
            "forall x Old(x) <-> exists n age(x, n) & n > 300\n"
            "hypothesis plain: forall x goal(x) <-> pet(x, cat) | exists n age(x, n) & n > 300\n"
            "hypothesis derived: goal(x) <-> pet(x, cat) | Old(x)\n"
            "hypothesis tangled: goal(x) <-> pet(x, cat) & ~Old(x) | Old(x) | pet(x, cat) & pet(x, "
            "dog)"));
    assert_int_equal(local_judge(&trial, &(Indexes){0}), STATUS_SATISFIABLE);
    for (size_t i = 0; i < trial.count; i++)
        assert_memory_equal(trial.judgements[i].counts, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(verdicts_are_exact_or_left_pending),
        TEST(a_wrong_failure_is_a_fault),
        TEST(random_theories_agree_with_enumeration),
        TEST(large_tables_give_the_counts_of_their_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
