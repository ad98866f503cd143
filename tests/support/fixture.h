/* What every suite needs: CMocka, and an arena with a bank in it. */
#ifndef ENTAIL_TESTS_SUPPORT_FIXTURE_H
#define ENTAIL_TESTS_SUPPORT_FIXTURE_H

#include "kb/kb.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    Budget budget; /* No limits, one thread. */
    Arena *arena;
    Kb *kb;
    Bank *bank; /* The knowledge base's. */
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* A test whose `*state` is a fresh Fixture. */
#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

/* A seeded choice among 0 to bound - 1, the same on every machine. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 33) % bound);
}

#endif
