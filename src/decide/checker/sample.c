#include "decide/checker/sample.h"

/* A sample is cut short after so many steps, but never before so many cases. */
enum { SAMPLE_STEPS = 50000, LEAST_SAMPLE = 8 };

uint64_t confirm_allowance(const Arena *arena, size_t cases, size_t atoms, size_t sharers)
{
    enum { MODEST_WORK = 50000 };
    if (certifies(arena))
        return STEPS_UNLIMITED;
    /* Beyond modest input it is a fraction of what reading the input took. */
    return (cases * sharers <= threshold(arena, MODEST_WORK)
                ? 100 * STEPS_PER_MS + 4 * atoms
                : threshold(arena, 4 * (cases + atoms))) /
           MAX(sharers, 1);
}

Checked confirm_cases(size_t count, uint64_t steps, Confirmer *confirm, void *context)
{
    uint64_t start = budget_meter.steps;
    size_t done = 0;
    /* It gives up early once it falls behind the pace at which it would finish. */
    const bool affordable = count <= steps / 2, bounded = count > LEAST_SAMPLE;
    const double pace = 0.75 * (double)steps / (double)MAX(count, 1);
    for (; affordable && done < count; done++) {
        if (bounded &&
            (double)(budget_meter.steps - start) > (double)steps / 4 + pace * (double)done)
            break;
        if (!confirm(done, SIZE_MAX, context))
            return CHECKED_PENDING;
    }
    if (done == count)
        return CHECKED_ALL;
    start = budget_meter.steps;
    for (size_t place = 0; place < MIN(count, SAMPLE_SIZE) &&
                           (place < LEAST_SAMPLE || budget_meter.steps - start < SAMPLE_STEPS);
         place++)
        if (!confirm(sample_case(count, place), place, context))
            return CHECKED_PENDING;
    return CHECKED_SAMPLE;
}
