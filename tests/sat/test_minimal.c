/* Minimal sets of clashing groups, against a truth table. */
#include "sat/minimal.h"
#include "support/fixture.h"

enum { VARIABLES = 6, GROUPS = 24 };

static GroupedClauses random_clauses(Arena *arena, uint64_t seed)
{
    GroupedClauses made = {.groups = GROUPS, .variables = VARIABLES};
    for (uint32_t i = 0; i < GROUPS + 6; i++) {
        const int first = (int)random_below(&seed, VARIABLES), width = 2 + (i % 3 == 0);
        for (int k = 0, variable = first; k < width; k++) {
            vec_push(arena, &made.clauses, (1 + variable) * (random_below(&seed, 2) ? 1 : -1));
            variable = (variable + 1 + (int)random_below(&seed, 2)) % VARIABLES;
        }
        vec_push(arena, &made.clauses, 0);
        vec_push(arena, &made.group_of, i % GROUPS);
    }
    return made;
}

/* `groups` has a bit for each that counts. */
static bool has_model(const GroupedClauses *given, uint32_t groups)
{
    for (unsigned row = 0; row < 1U << VARIABLES; row++) {
        bool all = true, some = false;
        size_t clause = 0;
        vec_each (literal, &given->clauses) {
            if (*literal) {
                some |= (row >> (MAX(*literal, -*literal) - 1) & 1) == (*literal > 0);
                continue;
            }
            all &= some || !(groups >> given->group_of.at[clause] & 1);
            some = false;
            clause++;
        }
        if (all)
            return true;
    }
    return false;
}

static void the_groups_clash_and_none_can_go(void **state)
{
    Fixture *fixture = *state;
    unsigned tried = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        const GroupedClauses given = random_clauses(fixture->arena, seed);
        if (has_model(&given, UINT32_MAX))
            continue;
        const bool *needed = minimal_groups(fixture->arena, &given);
        uint32_t core = 0;
        for (uint32_t i = 0; i < GROUPS; i++)
            core |= (uint32_t)needed[i] << i;
        assert_false(has_model(&given, core));
        for (uint32_t i = 0; i < GROUPS; i++)
            assert_true(!needed[i] || has_model(&given, core & ~(1U << i)));
        tried++;
    }
    assert_true(tried > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_groups_clash_and_none_can_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
