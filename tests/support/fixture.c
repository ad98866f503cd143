#include "support/fixture.h"

int fixture_set_up(void **state)
{
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    fixture->budget.threads = 1;
    fixture->arena = arena_root(&fixture->budget);
    fixture->kb = kb_new(fixture->arena);
    fixture->bank = fixture->kb->bank;
    *state = fixture;
    return 0;
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    arena_free(fixture->arena);
    const size_t still_charged = fixture->budget.memory;
    test_free(fixture);
    return still_charged == 0 ? 0 : -1;
}
