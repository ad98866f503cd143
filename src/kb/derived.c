#include "kb/derived.h"

typedef struct {
    Arena *arena; /* Holds the value. */
    void *value;
    bool current, revisable;
    size_t same; /* How many statements the theory shares with the one that the value is for. */
} Derived;

static Derived *derived_at(const Theory *theory, uintptr_t maker)
{
    return map_record(theory->arena, theory->derived, maker, sizeof(Derived));
}

typedef struct {
    const Theory *theory;
    Derived *derived;
    Derivation *derive; /* One of the two is set. */
    Revision *revise;
} Deriving;

/* The arena belongs to the job until the value is whole, so a half-revised one is never kept. */
static void derive_and_keep(Arena *scratch, void *context)
{
    const Deriving *job = context;
    const Theory *theory = job->theory;
    const Derived earlier = *job->derived;
    *job->derived = (Derived){0};
    Arena *arena = earlier.arena;
    void *value = NULL;
    if (arena && job->revise) {
        arena_move(arena, scratch);
        value = job->revise(arena, theory, earlier.value, earlier.same);
    }
    if (!value) {
        arena_free(arena);
        arena = arena_new(scratch);
        value = job->revise ? job->revise(arena, theory, NULL, 0) : job->derive(arena, theory);
    }
    *job->derived = (Derived){arena, value, true, job->revise != NULL, theory->statements.count};
    arena_move(arena, theory->arena);
}

static void *current_value(Deriving job)
{
    if (!job.derived->current)
        budget_finish(job.theory->arena, derive_and_keep, &job);
    return job.derived->value;
}

void *theory_derived(const Theory *theory, Derivation *derive)
{
    return current_value((Deriving){theory, derived_at(theory, (uintptr_t)derive), derive, NULL});
}

void *theory_revised(const Theory *theory, Revision *revise)
{
    return current_value((Deriving){theory, derived_at(theory, (uintptr_t)revise), NULL, revise});
}

static void *keep_map(Arena *arena, const Theory *theory, void *earlier, size_t same)
{
    (void)theory, (void)same;
    return earlier ? earlier : arena_copy(arena, &(Lasting){.arena = arena}, sizeof(Lasting));
}

Lasting *theory_lasting(const Theory *theory, uintptr_t owner)
{
    return current_value((Deriving){theory, derived_at(theory, owner), NULL, keep_map});
}

void derived_outdate(const Theory *theory, size_t same)
{
    vec_each (entry, &theory->derived->entries) {
        Derived *derived = map_pointer(theory->derived, entry->key);
        derived->current = false;
        derived->same = MIN(derived->same, same);
        if (!derived->revisable) {
            arena_free(derived->arena);
            *derived = (Derived){0};
        }
    }
}
