/* Climbing finds a good object at once. Branch and bound then halves the ranges of a box: whatever
 * object in it is taken, its votes lie between the sure and the possible ones of the box. */
#include "learn/space/halving.h"

enum { PLACES_TRIED = 16, DEEPEST_SPLIT = 10000 };

typedef struct {
    Space *space;
    size_t count; /* Of axes. */
    mpz_srcptr size;
    mpz_ptr votes, margin, best_votes, best_margin;
    Range *box, *best;
} Halver;

static Range named_places(const Axis *axis)
{
    return (Range){0, MAX(axis->named, 1) - 1};
}

/* The margin is the votes for the box less those against. */
static void poll_box(Halver *halver, Covering covering)
{
    space_count_covering(halver->space, halver->box, covering, halver->votes);
    mpz_mul_2exp(halver->margin, halver->votes, 1);
    mpz_sub(halver->margin, halver->margin, halver->size);
}

static bool is_closer(const Halver *halver)
{
    return mpz_cmpabs(halver->margin, halver->best_margin) < 0;
}

static bool is_even(const Halver *halver)
{
    return mpz_cmpabs_ui(halver->best_margin, 1) <= 0;
}

/* The last poll must hold for the lowest corner of the box. */
static bool keep_if_closer(Halver *halver)
{
    if (!is_closer(halver))
        return false;
    mpz_set(halver->best_margin, halver->margin);
    mpz_set(halver->best_votes, halver->votes);
    for (size_t i = 0; i < halver->count; i++)
        halver->best[i] = (Range){halver->box[i].low, halver->box[i].low};
    return true;
}

/* Whether no member can tell the places apart. */
static bool is_alike(const Space *space, const Axis *axis, Range places)
{
    if (places.low == places.high || space->listed)
        return places.low == places.high;
    const Cube *admitted = &space->admitted;
    for (uint32_t scale = axis->scale; scale <= axis->scale + axis->numeric; scale++) {
        for (uint32_t i = admitted->starts.at[scale]; i < admitted->starts.at[scale + 1]; i++) {
            const uint32_t option = admitted->options.at[i].high;
            const Range own = axis->numeric ? places : axis->taxa.at[option].places;
            budget_spend(1);
            if (axis->numeric ? scale_reach(space->axes, scale, places, COVERS_SURELY) < option
                              : own.low <= places.high && own.high >= places.low &&
                                    (own.low > places.low || own.high < places.high))
                return false;
        }
    }
    return true;
}

static bool climb_axis(Halver *halver, size_t i)
{
    const Axis *axis = &halver->space->axes->axes.at[i];
    const uint32_t tried = MIN(axis->named, PLACES_TRIED);
    Range kept = halver->box[i];
    bool moved = false;
    if (is_alike(halver->space, axis, named_places(axis)))
        return false;
    for (uint64_t j = 0; j < tried && !is_even(halver); j++) {
        const uint32_t place = j * axis->named / tried;
        if (place == kept.low)
            continue;
        halver->box[i] = (Range){place, place};
        poll_box(halver, COVERS_SURELY);
        if (keep_if_closer(halver)) {
            kept = halver->box[i];
            moved = true;
        }
    }
    halver->box[i] = kept;
    return moved;
}

static void climb(Arena *scratch, Halver *halver)
{
    const Member start = space_choice(scratch, halver->space);
    for (size_t i = 0; i < halver->count && start.count; i++) {
        const uint32_t low = conjunction_places(&halver->space->axes->axes.at[i], *start.parts).low;
        halver->box[i] = (Range){low, low};
    }
    poll_box(halver, COVERS_SURELY);
    keep_if_closer(halver);
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < halver->count; i++)
            moved |= climb_axis(halver, i);
    }
}

/* The members do not tell apart the places of the axes before `axis`. */
static void split(Halver *halver, size_t axis, size_t depth)
{
    if (is_even(halver))
        return;
    if (depth == DEEPEST_SPLIT)
        budget_stop(LIMIT_DEPTH);
    while (axis < halver->count &&
           is_alike(halver->space, &halver->space->axes->axes.at[axis], halver->box[axis]))
        axis++;
    poll_box(halver, COVERS_POSSIBLY);
    if (axis == halver->count) {
        keep_if_closer(halver);
        return;
    }
    if (mpz_sgn(halver->margin) <= 0 && !is_closer(halver))
        return;
    poll_box(halver, COVERS_SURELY);
    if (mpz_sgn(halver->margin) >= 0 && !is_closer(halver))
        return;
    const Range whole = halver->box[axis];
    const uint32_t middle = whole.low + (whole.high - whole.low) / 2;
    halver->box[axis] = (Range){whole.low, middle};
    split(halver, axis, depth + 1);
    halver->box[axis] = (Range){middle + 1, whole.high};
    split(halver, axis, depth + 1);
    halver->box[axis] = whole;
}

static void search(Arena *scratch, void *context)
{
    Halver *halver = context;
    climb(scratch, halver);
    for (size_t i = 0; i < halver->count; i++)
        halver->box[i] = named_places(&halver->space->axes->axes.at[i]);
    split(halver, 0, 0);
}

Halving halving_find(Arena *arena, Space *space, uint64_t steps)
{
    const size_t count = space->axes->axes.count;
    Halver halver = {.space = space,
                     .count = count,
                     .size = space_size(arena, space),
                     .votes = tally_new(arena),
                     .margin = tally_new(arena),
                     .best_votes = tally_new(arena),
                     .best_margin = tally_new(arena),
                     .box = NEW_ARRAY(arena, Range, count),
                     .best = NEW_ARRAY(arena, Range, count + 1)};
    mpz_set(halver.best_margin, halver.size);
    const bool finished = budget_try(arena, steps, search, &halver) == LIMIT_NONE;
    return (Halving){mpz_sgn(halver.best_votes) ? halver.best : NULL, halver.best_votes, finished};
}
