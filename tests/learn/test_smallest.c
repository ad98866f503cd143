/* The search against an enumeration that prunes nothing and shares no code with it, on seeded tiny
 * tasks. Values are 0 to 7; a relation is a set of the numbers 8 × first + second. */
#include "learn/smallest/smallest.h"
#include "support/folder.h"
#include "support/notation.h"

#include <string.h>

/* For a longer run, compile with -DSEEDS=100. */
#ifndef SEEDS
#define SEEDS 1
#endif

enum { VALUES = 8, VARIABLES = 4, PREDICATES = 6, EXAMPLES = 10, NONE = 100000, LITERALS = 80 };

typedef struct {
    unsigned arity;
    uint64_t holds;
    unsigned types[2];
    bool inputs[2];
} Predicate;

typedef struct {
    Predicate head, predicates[PREDICATES];
    unsigned count, values, max_vars, max_body, max_clauses, max_depth;
    bool typed, directed, noisy, non_datalog;
    unsigned counted; /* If not 0: one more than the exact number of variables of type 1. */
    unsigned examples, tuples[EXAMPLES], copies[EXAMPLES], positive;
} World;

typedef struct {
    unsigned predicate, variables[2];
} Atom;

/* What a rule derives is `holds`. `calls` says whether it has the world's last predicate. */
typedef struct {
    Atom body[4];
    unsigned length;
    uint64_t holds;
    bool calls;
} Rule;

typedef VEC(Rule) Rules;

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
    assert_int_equal(smallest.cost == COST_NONE, smallest.barrier.kind != BARRIER_NONE);
    return MIN(smallest.cost, NONE);
}

/* ---- Every rule */

static unsigned atom_variables(const World *world, const Atom *atom, bool inputs_only)
{
    const Predicate *predicate = &world->predicates[atom->predicate];
    unsigned set = 0;
    for (unsigned i = 0; i < predicate->arity; i++)
        set |= (unsigned)(!inputs_only || predicate->inputs[i]) << atom->variables[i];
    return set;
}

static bool is_well_typed(const World *world, const Rule *rule)
{
    unsigned of_type[2] = {0};
    for (unsigned i = 0; i < world->head.arity; i++)
        of_type[world->head.types[i]] |= 1U << i;
    for (const Atom *atom = rule->body; atom < rule->body + rule->length; atom++)
        for (unsigned i = 0; i < world->predicates[atom->predicate].arity; i++)
            of_type[world->predicates[atom->predicate].types[i]] |= 1U << atom->variables[i];
    return !(of_type[0] & of_type[1]) &&
           (!world->counted || (unsigned)__builtin_popcount(of_type[1]) == world->counted - 1);
}

static bool is_allowed(const World *world, const Rule *rule)
{
    const unsigned head = (1U << world->head.arity) - 1;
    unsigned used = 0, linked = head,
             bound = world->head.inputs[0] | (unsigned)world->head.inputs[1] << 1;
    for (unsigned round = 0; round < rule->length; round++) {
        const unsigned before = bound;
        for (const Atom *atom = rule->body; atom < rule->body + rule->length; atom++) {
            const unsigned variables = atom_variables(world, atom, false);
            const bool runs = !(atom_variables(world, atom, true) & ~before) &&
                              (!world->max_depth || round < world->max_depth);
            used |= variables;
            linked |= variables & linked ? variables : 0;
            bound |= !world->directed || runs ? variables : 0;
        }
    }
    return (world->non_datalog || !(head & ~used)) && !(used & ~linked) && !(used & ~bound) &&
           is_well_typed(world, rule);
}

/* Word 8x + y has bit 8z + w if the atom holds of these values of the four variables. */
typedef struct {
    uint64_t words[64];
} Assignments;

static void fill_assignments(const World *world, const Atom *atom, Assignments *set)
{
    const Predicate *predicate = &world->predicates[atom->predicate];
    memset(set, 0, sizeof *set);
    for (unsigned all = 0; all < 4096; all += world->max_vars == VARIABLES ? 1 : 8) {
        const unsigned first = all >> (9 - 3 * atom->variables[0]) & 7;
        const unsigned second = predicate->arity == 2 ? all >> (9 - 3 * atom->variables[1]) & 7 : 0;
        set->words[all / 64] |= (predicate->holds >> (8 * first + second) & 1) << all % 64;
    }
}

typedef struct {
    Arena *arena;
    const World *world;
    Atom atoms[LITERALS];
    Assignments sets[LITERALS];
    unsigned count;
    Rules rules;
} Lister;

static void list_from(Lister *lister, Rule rule, unsigned first, const Assignments *so_far)
{
    const World *world = lister->world;
    for (unsigned i = first; i < lister->count && rule.length < world->max_body; i++) {
        Rule longer = rule;
        Assignments set;
        longer.body[longer.length++] = lister->atoms[i];
        longer.calls |= lister->atoms[i].predicate + 1 == world->count;
        longer.holds = 0;
        for (unsigned word = 0; word < 64; word++) {
            set.words[word] = so_far->words[word] & lister->sets[i].words[word];
            longer.holds |= (uint64_t)(set.words[word] != 0)
                            << (world->head.arity == 2 ? word : word / 8 * 8);
        }
        if (is_allowed(world, &longer))
            vec_push(lister->arena, &lister->rules, longer);
        list_from(lister, longer, i + 1, &set);
    }
}

static Rules list_rules(Arena *arena, const World *world)
{
    Lister *lister = NEW(arena, Lister);
    lister->arena = arena;
    lister->world = world;
    for (unsigned p = 0; p < world->count; p++)
        for (unsigned x = 0; x < world->max_vars; x++)
            for (unsigned y = 0; y < world->max_vars; y++)
                if (world->predicates[p].arity == 2 ? x != y : y == 0)
                    lister->atoms[lister->count++] = (Atom){p, {x, y}};
    for (unsigned i = 0; i < lister->count; i++)
        fill_assignments(world, &lister->atoms[i], &lister->sets[i]);
    Assignments all;
    memset(&all, 0xff, sizeof all);
    list_from(lister, (Rule){0}, 0, &all);
    return lister->rules;
}

/* ---- Every program */

static unsigned covered_by(const World *world, uint64_t holds)
{
    unsigned covered = 0;
    for (unsigned i = 0; i < world->examples; i++)
        covered |= (unsigned)(holds >> world->tuples[i] & 1) << i;
    return covered;
}

static size_t cost_of(const World *world, size_t size, unsigned covered)
{
    for (unsigned i = 0; i < world->examples; i++)
        if ((covered ^ world->positive) >> i & 1)
            size += world->noisy ? world->copies[i] : NONE;
    return MIN(size, NONE);
}

/* By the least size for each set of examples, one more rule at a time. */
static size_t least_plain_cost(const World *world, const Rules *rules, unsigned clauses)
{
    size_t single[1 << EXAMPLES], least[1 << EXAMPLES], best = NONE;
    for (size_t set = 0; set < COUNT(least); set++)
        single[set] = least[set] = NONE;
    vec_each (rule, rules)
        single[covered_by(world, rule->holds)] =
            MIN(single[covered_by(world, rule->holds)], rule->length + 1);
    least[0] = 0;
    for (unsigned round = 0; round < (clauses ? clauses : EXAMPLES); round++)
        for (size_t set = COUNT(least); set-- > 0;)
            for (size_t more = 0;
                 least[set] < NONE && (world->noisy || !(set & ~world->positive)) &&
                 more < COUNT(least);
                 more++)
                if (single[more] < NONE)
                    least[set | more] = MIN(least[set | more], least[set] + single[more]);
    for (unsigned set = 0; set < COUNT(least); set++)
        best = MIN(best, cost_of(world, least[set], set));
    return best;
}

/* For three variables. */
static uint64_t consequences(const World *world, const Rule *rule)
{
    uint64_t holds = 0;
    for (unsigned all = 0; all < world->values * world->values * world->values; all++) {
        const unsigned values[] = {all % world->values, all / world->values % world->values,
                                   all / world->values / world->values};
        bool met = true;
        for (const Atom *atom = rule->body; atom < rule->body + rule->length && met; atom++) {
            const Predicate *predicate = &world->predicates[atom->predicate];
            met = predicate->holds >> (8 * values[atom->variables[0]] +
                                       (predicate->arity == 2 ? values[atom->variables[1]] : 0)) &
                  1;
        }
        holds |= (uint64_t)met << (8 * values[0] + (world->head.arity == 2 ? values[1] : 0));
    }
    return holds;
}

/* Popper's rules for a call of the goal. */
static bool calls_rightly(const World *world, const Rule *rule)
{
    unsigned calls = 0;
    for (const Atom *atom = rule->body; atom < rule->body + rule->length; atom++) {
        if (atom->predicate + 1 < world->count)
            continue;
        if (++calls > 1 || !(atom_variables(world, atom, false) >> world->head.arity) ||
            (world->head.arity == 2 && (atom->variables[0] == 1 || atom->variables[1] == 0)))
            return false;
    }
    return true;
}

static uint64_t least_model(World *world, const Rule *const *program, unsigned count)
{
    uint64_t *model = &world->predicates[world->count - 1].holds, before;
    *model = 0;
    do {
        before = *model;
        for (unsigned i = 0; i < count; i++)
            *model |= program[i]->calls ? consequences(world, program[i]) : program[i]->holds;
    } while (*model != before);
    return *model;
}

static size_t least_recursive_cost(World *world, const Rules *rules, const Rule **program,
                                   unsigned count, size_t first, size_t size)
{
    size_t best = cost_of(world, size, covered_by(world, least_model(world, program, count)));
    for (size_t i = first; i < rules->count && count < world->max_clauses; i++) {
        program[count] = &rules->at[i];
        if (calls_rightly(world, program[count])) {
            const size_t cost = least_recursive_cost(world, rules, program, count + 1, i + 1,
                                                     size + program[count]->length + 1);
            best = MIN(best, cost);
        }
    }
    return best;
}

/* With one invented predicate, of one rule or two, and the goal's rules in the room that is left.
 */
static size_t least_inventive_cost(Arena *arena, const World *world, unsigned arity)
{
    World defining = *world, using = *world;
    defining.head = using.predicates[using.count++] =
        (Predicate){.arity = arity, .inputs = {true, true}};
    const Rules rules = list_rules(arena, &defining);
    Map tried = {0};
    size_t best = NONE;
    vec_each (one, &rules) {
        for (const Rule *other = one; other < rules.at + rules.count; other++) {
            const size_t size = one->length + 1 + (other == one ? 0 : other->length + 1);
            const uint64_t holds = using.predicates[world->count].holds = one->holds | other->holds;
            if (size == 2 || !map_add(arena, &tried, hash_mix(hash_mix(0, holds), size)))
                continue;
            Arena *scratch = arena_new(arena);
            const Rules goals = list_rules(scratch, &using);
            const size_t cost = size + least_plain_cost(world, &goals, other == one ? 2 : 1);
            best = MIN(best, cost);
            arena_free(scratch);
        }
    }
    return best;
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
    const struct CMUnitTest tests[] = {TEST(plain), TEST(recursive), TEST(inventive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
