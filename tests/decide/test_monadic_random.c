#include "base/kernel.h"
#include "decide/monadic/judge.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

/* Every way for one object to be. Each random sentence is made with its truth for each. Between the
 * constants, and among the names, there is room for two attributes to differ. */
enum { P, Q, G, K, COLOR, TINT, SIZE, FIT, AGE, HEIGHT, TRAITS };
enum { TYPES = 16 * 3 * 2 * 4 * 4 * 9 * 8, WORDS = TYPES / WORD_BITS, OBJECTS = 4, EXAMPLES = 7 };
enum { ONE = 2, TWO = 5, NO_AGE = 8, VALUE_ROOM = 9 };

static const unsigned CHOICES[TRAITS] = {2, 2, 2, 2, 3, 2, 4, 4, 9, 8};
static const char *const NAMES[TRAITS] = {"P",    "Q",    "G",   "K",   "Color",
                                          "Tint", "Size", "Fit", "Age", "Height"};
static const char *const VALUES[TRAITS][VALUE_ROOM] = {[Q] = {"no", "yes"},
                                                       [COLOR] = {"Red", "Pink", "Blue"},
                                                       [TINT] = {"Red", "Pink"},
                                                       [SIZE] = {"Big", "Small"},
                                                       [FIT] = {"Big", "Small"},
                                                       [AGE] = {[ONE] = "1", [TWO] = "2"},
                                                       [HEIGHT] = {[ONE] = "1", [TWO] = "2"}};

typedef struct {
    const char *text;
    Word holds[WORDS];
} Said;

typedef struct {
    Arena *arena;
    uint64_t seed;
    Word (*having)[VALUE_ROOM][WORDS]; /* The types with each value of each trait. */
} Maker;

static Said *among(Maker *maker, unsigned trait, unsigned values, const char *text)
{
    Said *said = NEW(maker->arena, Said);
    said->text = text;
    for (unsigned value = 0; value < CHOICES[trait]; value++)
        if (values >> value & 1)
            bitset_or(said->holds, said->holds, maker->having[trait][value], WORDS);
    return said;
}

static const char *const RELATIONS[] = {"<", "<=", ">", ">=", "=", "!="};

/* The values, up to NO_AGE, that stand in the relation to one of them. */
static unsigned passing(unsigned relation, unsigned bound)
{
    const unsigned at = 1U << bound, below = at - 1, above = 255 - at - below;
    return (unsigned[]){below, below | at, above, above | at, at, below | above}[relation];
}

static Said *random_comparison(Maker *maker, const char *object)
{
    const unsigned relation = random_below(&maker->seed, 6),
                   trait = AGE + random_below(&maker->seed, 2);
    const unsigned bound = random_below(&maker->seed, 2) ? ONE : TWO;
    const bool every = random_below(&maker->seed, 2);
    return among(maker, trait, passing(relation, bound) | every << NO_AGE,
                 string_format(maker->arena, "(%s n. %s(%s, n) %s n %s %s)",
                               every ? "forall" : "exists", NAMES[trait], object,
                               every ? "->" : "&", RELATIONS[relation], VALUES[trait][bound]));
}

/* Of a trait and the one after it. */
static Said *random_pair(Maker *maker, const char *object)
{
    const unsigned trait = (unsigned[]){COLOR, SIZE, AGE, AGE}[random_below(&maker->seed, 4)];
    const unsigned form = random_below(&maker->seed, 4);
    const unsigned relation = form < 2       ? 4
                              : trait == AGE ? random_below(&maker->seed, 6)
                                             : 4 + random_below(&maker->seed, 2);
    const char *one = string_format(maker->arena, "%s(%s, ", NAMES[trait], object),
               *other = string_format(maker->arena, "%s(%s, ", NAMES[trait + 1], object);
    const char *texts[] = {string_format(maker->arena, "(exists u. %su) & %su))", other, one),
                           string_format(maker->arena, "(forall u. %su) <-> %su))", one, other),
                           string_format(maker->arena, "(exists u, v. %su) & %sv) & u %s v)", one,
                                         other, RELATIONS[relation]),
                           string_format(maker->arena, "(forall u, v. %su) & %sv) -> u %s v)", one,
                                         other, RELATIONS[relation])};
    Said *said = among(maker, trait, (form == 3) << NO_AGE, texts[form]);
    for (unsigned value = 0; value < CHOICES[trait + 1]; value++) {
        Said *pairs = among(maker, trait, passing(relation, value), "");
        bitset_and(pairs->holds, pairs->holds, maker->having[trait + 1][value], WORDS);
        bitset_or(said->holds, said->holds, pairs->holds, WORDS);
    }
    return said;
}

static unsigned random_value(Maker *maker, unsigned trait)
{
    const unsigned place = random_below(&maker->seed, trait == COLOR ? 3 : 2);
    return trait < AGE ? place : place ? TWO : ONE;
}

static Said *random_atom(Maker *maker, const char *object, bool goals)
{
    const unsigned trait = random_below(&maker->seed, TRAITS + 7);
    if (trait == TRAITS)
        return among(maker, COLOR, 3, string_format(maker->arena, "Warm(%s)", object));
    if (trait > TRAITS)
        return (trait > TRAITS + 2 ? random_pair : random_comparison)(maker, object);
    if (trait < COLOR) {
        const unsigned unary = goals ? trait : trait % 2;
        return among(maker, unary, 2, string_format(maker->arena, "%s(%s)", NAMES[unary], object));
    }
    const unsigned value = random_value(maker, trait);
    return among(
        maker, trait, 1U << value,
        string_format(maker->arena, "%s(%s, %s)", NAMES[trait], object, VALUES[trait][value]));
}

enum { AND, OR, IMPLIES, IFF, XOR, CONNECTIVES };

static Said *joined(Maker *maker, unsigned connective, Said *left, const Said *right)
{
    static const char *const signs[] = {"&", "|", "->", "<->", "xor"};
    left->text =
        string_format(maker->arena, "(%s %s %s)", left->text, signs[connective], right->text);
    for (size_t i = 0; i < WORDS; i++) {
        const Word a = left->holds[i], b = right->holds[i];
        left->holds[i] = (Word[]){a & b, a | b, ~a | b, ~(a ^ b), a ^ b}[connective];
    }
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
        for (size_t i = 0; i < WORDS; i++)
            atom->holds[i] = ~atom->holds[i];
    }
    return atom;
}

typedef struct {
    Text text;
    Word can_be[OBJECTS][WORDS];
    struct {
        unsigned object, goal;
        bool positive;
    } examples[EXAMPLES];
    unsigned count;
} Setup;

static void restrict_object(Setup *setup, unsigned object, const Said *said)
{
    bitset_and(setup->can_be[object], setup->can_be[object], said->holds, WORDS);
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
    static const unsigned columns[] = {Q, COLOR, TINT, SIZE, FIT, AGE, HEIGHT};
    Text csv = {.arena = maker->arena};
    text_add(&csv, "Q,Color,Tint,Size,Fit,Age,Height,G\n");
    for (unsigned row = 0; row < 2; row++) {
        for (size_t i = 0; i < COUNT(columns); i++) {
            const unsigned value = random_value(maker, columns[i]);
            const bool known = row + i == 0 || random_below(&maker->seed, 2);
            const char *name = known ? VALUES[columns[i]][value] : NULL;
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
                "attribute Color: Warm(Red, Pink), Blue\nattribute Tint: Red, Pink\n"
                "attribute Size\nattribute Fit\nattribute Height: number\n"
                "attribute Age%s: number\n",
                partial ? " of P" : "");
    const Said *aged =
        joined(maker, IFF, among(maker, AGE, 255, ""), among(maker, P, partial ? 2 : 3, ""));
    for (unsigned object = 0; object < OBJECTS; object++)
        memcpy(setup->can_be[object], aged->holds, sizeof aged->holds);
    if (random_below(&maker->seed, 2))
        text_add(&setup->text, "distinct Big, Small\n");
    if (random_below(&maker->seed, 3))
        add_table(maker, setup, folder);
    add_statements(maker, setup);
    return setup;
}

/* With the classifications from `first` up to `end`; each is reversed if `reversed`. */
static bool has_model(const Maker *maker, const Setup *setup, const Said *hypothesis,
                      unsigned first, unsigned end, bool reversed)
{
    for (unsigned object = 0; object < OBJECTS; object++) {
        Word left[WORDS];
        bitset_and(left, setup->can_be[object],
                   hypothesis ? hypothesis->holds : setup->can_be[object], WORDS);
        for (unsigned i = first; i < end; i++)
            if (setup->examples[i].object == object)
                bitset_and(
                    left, left,
                    maker->having[setup->examples[i].goal][setup->examples[i].positive != reversed],
                    WORDS);
        if (bitset_count(left, WORDS) == 0)
            return false;
    }
    return true;
}

static Judgement by_enumeration(const Maker *maker, const HypothesisCheck *check,
                                const Setup *setup, const Said *hypothesis)
{
    Judgement expected = {.status = HYPOTHESIS_EXPLAINS};
    if (!has_model(maker, setup, hypothesis, 0, 0, false))
        return (Judgement){.status = HYPOTHESIS_CONTRADICTORY};
    for (unsigned i = 0; i < setup->count; i++) {
        const bool agrees = has_model(maker, setup, hypothesis, i, i + 1, false);
        const bool differs = has_model(maker, setup, hypothesis, i, i + 1, true);
        const bool positive = setup->examples[i].positive;
        judgement_record(check, &expected, i,
                         agrees && differs ? OUTCOME_UNDETERMINED
                                           : outcome_of(positive, positive == agrees));
        if (expected.status != HYPOTHESIS_ELIMINATED &&
            !has_model(maker, setup, hypothesis, 0, i + 1, false)) {
            expected.status = HYPOTHESIS_ELIMINATED;
            expected.eliminated_at = i;
        }
        if (differs && expected.status == HYPOTHESIS_EXPLAINS)
            expected.status = HYPOTHESIS_CONSISTENT;
    }
    return expected;
}

static void check_random_theory(Fixture *fixture, Maker *maker, const char *folder,
                                size_t *statuses)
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
    const HypothesisCheck check = trial_of(fixture, notation_load(fixture, text));
    const Status status = monadic_judge(&check, &(Indexes){0});
    const bool consistent = has_model(maker, setup, NULL, 0, setup->count, false);
    /* Only where Big may be Small can anything be left to the other engines. */
    const bool may_leave = !strstr(text, "distinct");
    if (status == STATUS_UNKNOWN ? !may_leave : consistent != (status == STATUS_SATISFIABLE))
        fail_msg("wrong consistency, %d, for\n%s", status, text);
    for (size_t i = 0; i < check.count && status == STATUS_SATISFIABLE; i++) {
        const Judgement judgement = by_enumeration(maker, &check, setup, hypotheses[i]);
        const char *got = judgement_text(maker->arena, &check.judgements[i]),
                   *expected = judgement_text(maker->arena, &judgement);
        const bool is_left = check.judgements[i].provisional || strcmp(got, "pending") == 0;
        if (strcmp(got, expected) != 0 && !(may_leave && is_left))
            fail_msg("h%zu is %s, but %s by enumeration, in\n%s", i, got, expected, text);
        statuses[check.judgements[i].status]++;
    }
}

static void random_theories_agree_with_enumeration(void **state)
{
    Fixture *fixture = *state;
    const char *folder = folder_new(fixture->arena);
    Word(*having)[VALUE_ROOM][WORDS] = arena_array(fixture->arena, TRAITS, sizeof *having);
    for (unsigned type = 0; type < TYPES; type++)
        for (unsigned trait = 0, rest = type; trait < TRAITS; rest /= CHOICES[trait++])
            bitset_add(having[trait][rest % CHOICES[trait]], type);
    size_t statuses[HYPOTHESIS_UNKNOWN + 1] = {0};
    for (uint64_t seed = 1; seed <= 300; seed++) {
        Maker maker = {arena_new(fixture->arena), seed, having};
        check_random_theory(fixture, &maker, folder, statuses);
        arena_free(maker.arena);
    }
    for (HypothesisStatus status = HYPOTHESIS_EXPLAINS; status < HYPOTHESIS_UNKNOWN; status++)
        assert_true(statuses[status] > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(random_theories_agree_with_enumeration)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
