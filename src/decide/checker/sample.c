#include "decide/checker/sample.h"

/* So many cases are confirmed whatever they cost. */
enum { LEAST_SAMPLE = 3 };

Allowance confirm_allowance(const Arena *arena, size_t cases, size_t atoms, size_t sharers)
{
    enum { SLIGHT_WORK = 400, MODEST_WORK = 25000 };
    sharers = MAX(sharers, 1);
    /* Beyond modest input it is a fraction of what reading the input took. */
    const uint64_t steps =
        threshold(arena, 4 * cases + atoms) +
        (cases * sharers <= threshold(arena, MODEST_WORK) ? 50 * STEPS_PER_MS : 0);
    const bool all = certifies(arena) || cases * sharers <= threshold(arena, SLIGHT_WORK);
    return (Allowance){all ? STEPS_UNLIMITED : steps / sharers,
                       .for_sample = 3 * STEPS_PER_MS / sharers};
}

Checked confirm_cases(size_t count, Allowance allowance, Confirmer *confirm, void *context)
{
    uint64_t start = budget_meter.steps;
    size_t done = 0;
    /* It gives up as soon as it falls well behind the pace at which it would finish. */
    const double lead = (double)allowance.for_all / 8, pace = 7 * lead / (double)MAX(count, 1);
    for (; done < count; done++) {
        if (count > LEAST_SAMPLE &&
            (pace < 1 || (double)(budget_meter.steps - start) > lead + pace * (double)done))
            break;
        if (!confirm(done, SIZE_MAX, context))
            return CHECKED_PENDING;
    }
    if (done == count)
        return CHECKED_ALL;
    start = budget_meter.steps;
    for (size_t place = 0;
         place < MIN(count, SAMPLE_SIZE) &&
         (place < LEAST_SAMPLE || budget_meter.steps - start < allowance.for_sample);
         place++)
        if (!confirm(sample_case(count, allowance.seed, place), place, context))
            return CHECKED_PENDING;
    return CHECKED_SAMPLE;
}
