/* Random stratified programs, against trying every assignment until nothing changes. */
#include "decide/datalog/derivation.h"
#include "logic/number.h"
#include "support/notation.h"

enum {
    OBJECTS = 5,
    VARIABLES = 4,
    STORED = 2,
    PREDICATES = 6,
    RULES = 3,
    BODY = 4,
    PROGRAMS = 250
};
enum { LESS = PREDICATES, ATOMS = OBJECTS * OBJECTS };

/* An argument from VARIABLES on is a number. */
typedef struct {
    unsigned predicate, args[2];
    bool negated;
} Part;

typedef struct {
    Part head, body[BODY];
    unsigned count;
} Sample;

typedef struct {
    Sample rules[PREDICATES][RULES];
    bool holds[PREDICATES][ATOMS];
} World;

static unsigned choose_bound(uint64_t *seed, const Sample *rule, unsigned positives)
{
    if (random_below(seed, 10) == 0)
        return VARIABLES + random_below(seed, OBJECTS);
    return rule->body[random_below(seed, positives)].args[random_below(seed, 2)];
}

/* Predicates come in pairs; those of a pair may use each other, but negate only lower pairs. */
static Sample choose_rule(uint64_t *seed, unsigned head, bool recursive)
{
    const unsigned lower = head / 2 * 2, usable = recursive ? lower + 2 : lower;
    const unsigned shape = recursive ? random_below(seed, 6) : 5;
    const unsigned inner = lower + random_below(seed, 2), outer = random_below(seed, lower);
    const Part chains[][2] = {{{inner, {0, 2}, false}, {outer, {2, 1}, false}},
                              {{outer, {0, 2}, false}, {inner, {2, 1}, false}},
                              {{head, {0, 2}, false}, {head, {2, 1}, false}}};
    if (shape < COUNT(chains))
        return (Sample){{head, {0, 1}, false}, {chains[shape][0], chains[shape][1]}, 2};
    Sample rule = {.head.predicate = head};
    const unsigned positives = 1 + random_below(seed, BODY - 1);
    for (; rule.count < positives; rule.count++) {
        rule.body[rule.count].predicate = random_below(seed, usable);
        for (int i = 0; i < 2; i++)
            rule.body[rule.count].args[i] = random_below(seed, VARIABLES + 1);
    }
    Part *filter = &rule.body[rule.count];
    filter->negated = random_below(seed, 3) > 0;
    filter->predicate = filter->negated ? outer : LESS;
    for (int i = 0; i < 2; i++) {
        filter->args[i] = choose_bound(seed, &rule, positives);
        rule.head.args[i] = choose_bound(seed, &rule, positives);
    }
    rule.count += random_below(seed, 2);
    return rule;
}

static void write_part(Text *text, const Part *part)
{
    static const char *const names[] = {"x", "y", "z", "u", "0", "1", "2", "3", "4"};
    if (part->predicate == LESS)
        text_printf(text, "%s < %s", names[part->args[0]], names[part->args[1]]);
    else
        text_printf(text, "%sP%u(%s, %s)", part->negated ? "¬" : "", part->predicate,
                    names[part->args[0]], names[part->args[1]]);
}

static void write_rule(Text *text, const Sample *rule)
{
    for (unsigned i = 0; i < rule->count; i++) {
        write_part(text, &rule->body[i]);
        text_add(text, i + 1 < rule->count ? " ∧ " : " ⇒ ");
    }
    write_part(text, &rule->head);
    text_add(text, "\n");
}

static const char *choose_world(Arena *arena, uint64_t *seed, World *world)
{
    Text text = {.arena = arena};
    text_add(&text, "closed P0, P1, P2, P3, P4, P5\n");
    for (unsigned predicate = 0; predicate < PREDICATES; predicate++) {
        for (unsigned i = 0; i < (predicate < STORED ? 6 : 1); i++) {
            const unsigned atom = random_below(seed, ATOMS);
            world->holds[predicate][atom] = true;
            text_printf(&text, "P%u(%u, %u)\n", predicate, atom / OBJECTS, atom % OBJECTS);
        }
        for (unsigned i = 0; i < RULES && predicate >= STORED; i++) {
            Sample *rule = &world->rules[predicate][i];
            *rule = choose_rule(seed, predicate, i > random_below(seed, 3));
            write_rule(&text, rule);
        }
    }
    return text_string(&text);
}

static unsigned atom_of(const Part *part, unsigned assignment)
{
    static const unsigned powers[] = {1, OBJECTS, ATOMS, ATOMS * OBJECTS};
    unsigned atom = 0;
    for (int i = 0; i < 2; i++)
        atom = atom * OBJECTS + (part->args[i] < VARIABLES
                                     ? assignment / powers[part->args[i]] % OBJECTS
                                     : part->args[i] - VARIABLES);
    return atom;
}

static bool apply(World *world, const Sample *rule)
{
    bool changed = false;
    for (unsigned assignment = 0; assignment < ATOMS * ATOMS; assignment++) {
        bool *head = &world->holds[rule->head.predicate][atom_of(&rule->head, assignment)];
        bool fires = !*head;
        for (const Part *part = rule->body; fires && part != rule->body + rule->count; part++) {
            const unsigned atom = atom_of(part, assignment);
            fires = part->predicate == LESS ? atom / OBJECTS < atom % OBJECTS
                                            : world->holds[part->predicate][atom] != part->negated;
        }
        changed |= fires;
        *head |= fires;
    }
    return changed;
}

static void saturate(World *world)
{
    for (unsigned pair = STORED; pair < PREDICATES; pair += 2) {
        for (bool changed = true; changed;) {
            changed = false;
            for (unsigned i = 0; i < 2 * RULES; i++)
                changed |= apply(world, &world->rules[pair + i % 2][i / 2]);
        }
    }
}

static void compare_all(Arena *arena, Bank *bank, LeastModel *model, Symbol predicate,
                        const bool *expected, const char *text)
{
    enum { COPIES = 7 };
    TermId tuples[2 * COPIES * ATOMS];
    for (unsigned i = 0; i < COUNT(tuples); i++)
        tuples[i] = number_from_long(bank, (i % 2 ? i / 2 : i / 2 / OBJECTS) % OBJECTS)->id;
    Word *holds = bitset_new(arena, COPIES * ATOMS);
    least_test(model, predicate, tuples, COPIES * ATOMS, holds);
    for (unsigned i = 0; i < COPIES * ATOMS; i++)
        if (bitset_has(holds, i) != expected[i % ATOMS])
            fail_msg("%s at %u:\n%s", symbol_name(bank, predicate), i, text);
}

/* Asks one model about patterns of every kind, so that each builds on those before it. */
static void compare(Fixture *fixture, Arena *arena, uint64_t *seed, const World *world,
                    const char *text)
{
    const Theory *theory = kb_theory(fixture->kb);
    Bank *bank = fixture->bank;
    LeastModel *model = least_new(arena, bank, theory, (LeastOptions){0});
    Tabling *tabling = tabling_new(arena, bank, theory, NULL);
    for (int round = 0; round < 8; round++) {
        const unsigned number = STORED + random_below(seed, PREDICATES - STORED);
        const Symbol predicate =
            symbol_find(bank, KIND_PREDICATE, string_format(arena, "P%u", number), 2, 2);
        const unsigned atom = random_below(seed, ATOMS),
                       free = random_below(seed, round < 6 ? 3 : 4);
        const Term *given[] = {number_from_long(bank, atom / OBJECTS),
                               number_from_long(bank, atom % OBJECTS)};
        /* It stops at a true atom, and what follows must take up the rest. */
        if (random_below(seed, 2) &&
            least_holds(model, term_make(bank, predicate, given)) != world->holds[number][atom])
            fail_msg("P%u at %u, asked first:\n%s", number, atom, text);
        Terms args = {0};
        for (uint32_t i = 0; i < 2; i++)
            vec_push(arena, &args, free >> i & 1 ? term_variable(bank, i) : given[i]);
        const Literal pattern = {term_make(bank, predicate, args.at), true};
        Relation *found = least_solve(arena, model, (LeastQuery){&pattern, 1, .wanted = &args});
        const Relation *tabled = tabling_solve(tabling, pattern.atom);
        bool same = tabled->count == found->count;
        for (int32_t row = 0; row < tabled->count; row++)
            same &= relation_find(found, relation_row(tabled, row)) != ROW_NONE;
        if (!same)
            fail_msg("the checker on P%u with free columns %u:\n%s", number, free, text);
        for (unsigned other = 0; other < ATOMS; other++) {
            const TermId tuple[] = {number_from_long(bank, other / OBJECTS)->id,
                                    number_from_long(bank, other % OBJECTS)->id};
            const bool fits =
                (free & 1 || tuple[0] == given[0]->id) && (free & 2 || tuple[1] == given[1]->id);
            if ((relation_find(found, tuple) != ROW_NONE) != (fits && world->holds[number][other]))
                fail_msg("P%u at %u with free columns %u:\n%s", number, other, free, text);
        }
        const Term *x = term_variable(bank, 0);
        int32_t reflexive = tabling_solve(tabling_new(arena, bank, theory, NULL),
                                          term_binary(bank, predicate, x, x))
                                ->count;
        for (unsigned object = 0; object < OBJECTS; object++)
            reflexive -= world->holds[number][object * OBJECTS + object];
        if (reflexive != 0)
            fail_msg("the checker on P%u(x, x):\n%s", number, text);
        const Literal ground = {term_make(bank, predicate, given), world->holds[number][atom]};
        if (least_holds(model, ground.atom) != ground.positive)
            fail_msg("P%u at %u:\n%s", number, atom, text);
        if (round == 1)
            compare_all(arena, bank, model, predicate, world->holds[number], text);
        ClosedProver prover = {arena, .theory = theory};
        if (round == 0 &&
            !derivation_follows(arena, bank, tabling, &closed_prove(arena, &prover, ground)->steps))
            fail_msg("the derivation of P%u at %u:\n%s", number, atom, text);
    }
}

static void least_models_agree_with_naive_evaluation(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 4;
    for (int i = 0; i < PROGRAMS; i++) {
        Arena *arena = arena_new(fixture->arena);
        World *world = NEW(arena, World);
        const char *text = choose_world(arena, &seed, world);
        notation_load(fixture, text);
        saturate(world);
        compare(fixture, arena, &seed, world, text);
        arena_free(arena);
    }
}

/* Enough tuples at once for the joins to take them in groups. */
static void many_tuples_are_tested_as_single_ones_are(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 5;
    for (int i = 0; i < PROGRAMS; i++) {
        World world = {0};
        for (unsigned k = 0; k < 2 * 9; k++)
            world.holds[k % STORED][random_below(&seed, ATOMS)] = true;
        const Sample rule = choose_rule(&seed, STORED, false);
        Text text = {.arena = fixture->arena};
        text_add(&text, "closed P0, P1, P2\n");
        for (unsigned atom = 0; atom < STORED * ATOMS; atom++)
            if (world.holds[atom / ATOMS][atom % ATOMS])
                text_printf(&text, "P%u(%u, %u)\n", atom / ATOMS, atom % ATOMS / OBJECTS,
                            atom % OBJECTS);
        write_rule(&text, &rule);
        const Theory *theory = notation_load(fixture, text_string(&text));
        apply(&world, &rule);
        compare_all(fixture->arena, fixture->bank,
                    least_new(fixture->arena, fixture->bank, theory, (LeastOptions){0}),
                    symbol_find(fixture->bank, KIND_PREDICATE, "P2", 2, 2), world.holds[STORED],
                    text_string(&text));
    }
}

/* More sources than a block of reachability.c holds, on a chain whose last part is a cycle. */
static void a_closure_is_swept_in_blocks(void **state)
{
    enum { NODES = 1300, CYCLE = 1000, QUESTIONS = 4000 };
    Fixture *fixture = *state;
    Text text = {.arena = fixture->arena};
    text_printf(&text, "closed E, P; E(x, y) ⇒ P(x, y); P(x, z) ∧ E(z, y) ⇒ P(x, y); E(%d, %d)\n",
                NODES - 1, CYCLE);
    for (int node = 1; node < NODES; node++)
        text_printf(&text, "E(%d, %d)\n", node - 1, node);
    const Theory *theory = notation_load(fixture, text_string(&text));
    TermId *tuples = NEW_ARRAY(fixture->arena, TermId, 2 * QUESTIONS);
    Word *expected = bitset_new(fixture->arena, QUESTIONS),
         *holds = bitset_new(fixture->arena, QUESTIONS);
    uint64_t seed = 1;
    for (size_t i = 0; i < QUESTIONS; i++) {
        const uint32_t from = random_below(&seed, NODES), to = random_below(&seed, NODES);
        tuples[2 * i] = number_from_long(fixture->bank, from)->id;
        tuples[2 * i + 1] = number_from_long(fixture->bank, to)->id;
        if (from < to || to >= CYCLE)
            bitset_add(expected, i);
    }
    least_test(least_new(fixture->arena, fixture->bank, theory, (LeastOptions){0}),
               symbol_find(fixture->bank, KIND_PREDICATE, "P", 1, 2), tuples, QUESTIONS, holds);
    assert_memory_equal(holds, expected, bitset_words(QUESTIONS) * sizeof(Word));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(least_models_agree_with_naive_evaluation),
        TEST(many_tuples_are_tested_as_single_ones_are),
        TEST(a_closure_is_swept_in_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
