/* The space takes an example's unknown values to be independent of each other. What is told may tie
 * them together, so a member that rests on one is put to `check`. */
#include "decide/hypotheses/check.h"
#include "learn/space/space.h"

enum { MEMBERS_VERIFIED = 1000 };
#define VERIFICATION_STEPS (1000 * STEPS_PER_MS)

/* All of a small space; else those that are shown. */
static Members members_to_verify(Arena *arena, Space *space)
{
    if (mpz_cmp_ui(space_size(arena, space), MEMBERS_VERIFIED) <= 0)
        return space_members(arena, space, MEMBERS_VERIFIED);
    Members members = {0};
    vec_push(arena, &members, space_choice(arena, space));
    for (Side side = 0; side < SIDES && space_is_complete(space); side++) {
        const Members boundary = space_boundary(arena, space, side, MEMBERS_VERIFIED).members;
        vec_each (member, &boundary)
            vec_push(arena, &members, *member);
    }
    return members;
}

/* Taking a member out of a boundary brings others into it, so this goes on while any is. */
static void remove_eliminated(Arena *scratch, void *context)
{
    Space *space = context;
    const Features *features = space->axes->features;
    for (size_t before = SIZE_MAX; before != space->eliminated;) {
        Arena *arena = arena_new(scratch);
        const Members members = members_to_verify(arena, space);
        Members doubtful = {0};
        VEC(Hypothesis) hypotheses = {0};
        vec_each (member, &members) {
            if (member_undecided(arena, space->axes, member) == 0)
                continue;
            vec_push(arena, &doubtful, *member);
            vec_push(
                arena, &hypotheses,
                (Hypothesis){"member", .sentence = member_sentence(arena, space->axes, member)});
        }
        const HypothesisCheck check = hypothesis_check_new(arena, features->theory, features->goal,
                                                           hypotheses.at, hypotheses.count, 0);
        if (check.count == 0 || check_hypotheses(&check))
            return;
        before = space->eliminated;
        for (size_t i = 0; i < check.count; i++)
            if (check.judgements[i].status == HYPOTHESIS_ELIMINATED)
                space_remove(space, &doubtful.at[i]);
        arena_free(arena);
    }
}

void space_verify(Space *space)
{
    const Features *features = space->axes->features;
    const Theory *theory = features->theory;
    bool unknown = false;
    vec_each (feature, &features->features)
        unknown |= feature->column.unknown > 0;
    if (unknown && rules_are_strict(&space->rules) &&
        theory->sentences.count + theory->described.count > 0)
        budget_try(space->arena, VERIFICATION_STEPS, remove_eliminated, space);
}
