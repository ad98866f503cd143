/* The search against an enumeration, on seeded tiny tasks. */
#include "learn/smallest/smallest.h"
#include "support/every_program.h"
#include "support/folder.h"
#include "support/notation.h"

/* For a longer run, compile with -DSEEDS=100. */
#ifndef SEEDS
#define SEEDS 1
#endif

/* ---- Tasks */

static uint64_t random_relation(uint64_t *seed, unsigned arity, unsigned values)
{
    const unsigned shape = random_below(seed, 5), density = 15 + random_below(seed, 45);
    uint64_t holds = 0;
    for (unsigned a = 0; a < values; a++) {
        const unsigned image = random_below(seed, values);
        for (unsigned b = 0; b < (arity == 2 ? values : 1); b++) {
            const bool drawn = random_below(seed, 100) < (arity == 2 ? density : 50);
            if (arity == 2 && shape == 0 ? b == image
                                         : drawn && (arity == 1 || shape == 1 || a != b))
                holds |= UINT64_C(1) << (8 * a + b) | (uint64_t)(arity == 2 && shape == 2)
                                                          << (8 * b + a);
        }
    }
    return holds;
}

static Predicate random_predicate(uint64_t *seed, const World *world, unsigned arity)
{
    Predicate predicate = {arity, random_relation(seed, arity, world->values), {0}, {0}};
    for (unsigned i = 0; i < arity; i++) {
        predicate.types[i] = world->typed && random_below(seed, 3) == 0;
        predicate.inputs[i] = !world->directed || random_below(seed, 8) < (i ? 2 : 7);
    }
    return predicate;
}

static void choose_examples(uint64_t *seed, World *world, uint64_t truth)
{
    const bool crowded = random_below(seed, 8) == 0; /* More than a sample. */
    uint64_t used = 0;
    for (unsigned tries = 0; tries < 60 && world->examples < EXAMPLES; tries++) {
        const unsigned tuple = 8 * random_below(seed, world->values) +
                               (world->head.arity == 2 ? random_below(seed, world->values) : 0);
        if (used >> tuple & 1)
            continue;
        used |= UINT64_C(1) << tuple;
        world->positive |= (unsigned)(truth >> tuple & 1) << world->examples;
        world->copies[world->examples] = world->noisy ? 1 + random_below(seed, 6) : 1;
        if (crowded && random_below(seed, 2))
            world->copies[world->examples] = world->noisy ? 1500 : 300;
        world->tuples[world->examples++] = tuple;
    }
}

static void write_atom(Text *text, const char *before, unsigned arity, unsigned tuple,
                       const char *after)
{
    text_printf(text, "%s(%u", before, tuple / 8);
    if (arity == 2)
        text_printf(text, ",%u", tuple % 8);
    text_printf(text, ")%s.\n", after);
}

static void declare(Text *bias, const World *world, const char *kind, const char *name,
                    const Predicate *p)
{
    text_printf(bias, "%s(%s,%u).\n", kind, name, p->arity);
    if (world->typed)
        text_printf(bias, "type(%s,(t%u,%s)).\n", name, p->types[0],
                    p->arity == 1 ? ""
                    : p->types[1] ? "t1"
                                  : "t0");
    if (world->directed)
        text_printf(bias, "direction(%s,(%s,%s)).\n", name, p->inputs[0] ? "in" : "out",
                    p->arity == 1  ? ""
                    : p->inputs[1] ? "in"
                                   : "out");
}

/* The cost that the search finds, or NONE. `text` receives the task. */
static size_t learn(Fixture *fixture, Arena *arena, const World *world, RuleOptions options,
                    const char **text)
{
    Text facts = {.arena = arena}, bias = {.arena = arena};
    declare(&bias, world, "head_pred", "f", &world->head);
    for (unsigned i = 0; i < world->count; i++) {
        const char *name = string_format(arena, "p%u", i);
        declare(&bias, world, "body_pred", name, &world->predicates[i]);
        for (unsigned tuple = 0; tuple < 64; tuple++)
            if (world->predicates[i].holds >> tuple & 1)
                write_atom(&facts, name, world->predicates[i].arity, tuple, "");
    }
    for (unsigned i = 0; i < world->examples; i++)
        for (unsigned copy = 0; copy < world->copies[i]; copy++)
            write_atom(&facts, world->positive >> i & 1 ? "pos(f" : "neg(f", world->head.arity,
                       world->tuples[i], ")");
    text_printf(&bias, "max_vars(%u). max_body(%u). %s\n", world->max_vars, world->max_body,
                world->non_datalog ? "non_datalog." : "");
    if (world->counted)
        text_printf(&bias, ":- clause(C), #count{V : var_type(C,V,t1)} != %u.\n",
                    world->counted - 1);
    *text = string_format(arena, "%s%s", text_string(&bias), text_string(&facts));

    const char *folder = folder_new(arena);
    const char *paths[] = {folder_write(arena, folder, "bk.pl", text_string(&facts)),
                           folder_write(arena, folder, "bias.pl", text_string(&bias))};
    Reader *reader = notation_reader(fixture);
    reader->kb = kb_new(arena);
    assert_true(read_files(reader, paths, 2));
    const Theory *theory = kb_theory(reader->kb);
    ((Bias *)theory->bias)->max_depth = world->max_depth; /* Only Aleph's notation has it. */
    options.noisy = world->noisy;
    options.max_clauses = world->max_clauses;
    Smallest smallest = {.task = rule_task_new(arena, theory, theory->bias->heads.at[0].predicate,
                                               options, reader->errors)};
    assert_non_null(smallest.task);
    assert_int_equal(budget_run(arena, smallest_search, &smallest), LIMIT_NONE);
    assert_true(smallest.finished);
    assert_int_equal(smallest.cost == COST_NONE, smallest.cause.kind != CAUSE_NONE);
    return MIN(smallest.cost, NONE);
}

/* ---- The comparisons */

static uint64_t random_truth(uint64_t *seed, const World *world, const Rules *rules)
{
    uint64_t truth = 0;
    for (unsigned i = 0, count = 2 + random_below(seed, 6); i < count && rules->count; i++)
        truth |= rules->at[random_below(seed, (uint32_t)rules->count)].holds;
    return world->noisy || random_below(seed, 3) == 0 ? world->head.holds : truth;
}

static void expect_cost(Fixture *fixture, Arena *arena, const World *world, RuleOptions options,
                        size_t least, uint64_t number)
{
    const char *text;
    arena_budget(arena)->switches.small = number % 4 != 0; /* So that it looks ahead at once. */
    const size_t cost = learn(fixture, arena, world, options, &text);
    if (cost != least)
        fail_msg("task %d (noisy %d, clauses %u): found %zu, but the least is %zu\n%s", (int)number,
                 world->noisy, world->max_clauses, cost, least, text);
    arena_free(arena);
}

static void plain_programs_are_least(Arena *scratch, void *fixture)
{
    for (uint64_t number = 0; number < UINT64_C(60) * SEEDS; number++) {
        uint64_t seed = number;
        Arena *arena = arena_new(scratch);
        World world = {.count = 3 + random_below(&seed, 3), .values = 4 + random_below(&seed, 5)};
        world.max_vars = 3 + (random_below(&seed, 3) > 0);
        world.max_body = world.count == 3 ? 4 : 2 + (random_below(&seed, 4) > 0);
        world.max_clauses = random_below(&seed, 4) ? 0 : 1 + random_below(&seed, 2);
        world.typed = random_below(&seed, 3) == 0;
        world.directed = random_below(&seed, 3) == 0;
        world.max_depth = world.directed ? random_below(&seed, 3) : 0;
        world.noisy = random_below(&seed, 3) == 0;
        world.non_datalog = random_below(&seed, 6) == 0;
        world.counted = world.typed && random_below(&seed, 2) ? 1 + random_below(&seed, 3) : 0;
        world.head = random_predicate(&seed, &world, 1 + random_below(&seed, 2));
        for (unsigned i = 0; i < world.count; i++)
            world.predicates[i] = random_predicate(&seed, &world, i % 2 ? 1 : 2);
        const Rules rules = list_rules(arena, &world);
        choose_examples(&seed, &world, random_truth(&seed, &world, &rules));
        expect_cost(fixture, arena, &world, (RuleOptions){0},
                    least_plain_cost(&world, &rules, world.max_clauses), number);
    }
}

/* With two variables and dense relations, rules are long, and most bodies have no variable to
 * spare.
 */
static void long_rules_are_least(Arena *scratch, void *fixture)
{
    for (uint64_t number = 0; number < UINT64_C(60) * SEEDS; number++) {
        uint64_t seed = number;
        Arena *arena = arena_new(scratch);
        World world = {.count = PREDICATES, .values = VALUES, .max_vars = 2, .max_body = 6};
        world.max_clauses = random_below(&seed, 3);
        world.head = random_predicate(&seed, &world, 1);
        for (unsigned i = 0; i < world.count; i++) {
            world.predicates[i] = random_predicate(&seed, &world, i < 4 ? 2 : 1);
            world.predicates[i].holds |= random_relation(&seed, i < 4 ? 2 : 1, world.values);
        }
        const Rules rules = list_rules(arena, &world);
        choose_examples(&seed, &world, rules.at[random_below(&seed, (uint32_t)rules.count)].holds);
        expect_cost(fixture, arena, &world, (RuleOptions){0},
                    least_plain_cost(&world, &rules, world.max_clauses), number);
    }
}

static World small_world(uint64_t *seed)
{
    World world = {.count = 2, .values = 5, .max_vars = 3, .max_body = 2, .max_clauses = 3};
    world.noisy = random_below(seed, 3) == 0;
    world.head = random_predicate(seed, &world, 1 + (random_below(seed, 3) > 0));
    world.predicates[0] = random_predicate(seed, &world, 2);
    world.predicates[1] = random_predicate(seed, &world, world.head.arity);
    world.predicates[0].holds &= world.head.holds | random_relation(seed, 2, world.values);
    world.predicates[1].holds &= random_relation(seed, world.head.arity, world.values);
    return world;
}

static void recursive_programs_are_least(Arena *scratch, void *fixture)
{
    for (uint64_t number = 0; number < UINT64_C(8) * SEEDS; number++) {
        uint64_t seed = number;
        Arena *arena = arena_new(scratch);
        World world = small_world(&seed);
        world.max_clauses = world.head.arity == 2 && number % 8 ? 2 : 3;
        World calling = world;
        calling.predicates[calling.count++] = world.head;
        const Rules rules = list_rules(arena, &calling);
        const Rule base = {.holds = world.predicates[1].holds};
        const Rule step = {{{0, {0, 2}}, {2, {2, 1}}}, 2, .calls = true};
        const Rule *program[3] = {&base, &step};
        choose_examples(&seed, &calling,
                        least_model(&calling, program, 2) ^
                            (number % 3 ? 0 : UINT64_C(0x0100000002)));
        const size_t least = least_recursive_cost(&calling, &rules, program, 0, 0, 0);
        calling.count--;
        expect_cost(fixture, arena, &calling, (RuleOptions){.recursion = true}, least, number);
    }
}

static void inventive_programs_are_least(Arena *scratch, void *fixture)
{
    for (uint64_t number = 0; number < UINT64_C(2) * SEEDS; number++) {
        uint64_t seed = number;
        Arena *arena = arena_new(scratch);
        World world = small_world(&seed), joined = world;
        joined.predicates[0].holds |= world.predicates[1].holds;
        choose_examples(&seed, &world,
                        consequences(&joined, &(Rule){{{0, {0, 2}}, {0, {2, 1}}}, 2, 0, false}));
        const Rules rules = list_rules(arena, &world);
        size_t least = least_plain_cost(&world, &rules, world.max_clauses);
        for (unsigned arity = 1; arity <= 2; arity++) {
            const size_t cost = least_inventive_cost(arena, &world, arity);
            least = MIN(least, cost);
        }
        expect_cost(fixture, arena, &world, (RuleOptions){.invention = true}, least, number);
    }
}

static void compare(void **state, Job *job)
{
    assert_int_equal(budget_run(((Fixture *)*state)->arena, job, *state), LIMIT_NONE);
}

static void plain(void **state)
{
    compare(state, plain_programs_are_least);
}

static void long_rules(void **state)
{
    compare(state, long_rules_are_least);
}

static void recursive(void **state)
{
    compare(state, recursive_programs_are_least);
}

static void inventive(void **state)
{
    compare(state, inventive_programs_are_least);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(plain), TEST(long_rules), TEST(recursive),
                                       TEST(inventive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
