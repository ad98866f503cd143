#include "learn/smallest/thresholds.h"

enum { HAS_NEGATIVE = 1, HAS_POSITIVE = 2 };

static void mark_intervals(Relation *attribute, const Examples *examples, uint8_t mark,
                           uint8_t *marks)
{
    budget_spend(3 * examples->count);
    for (size_t i = 0; i < examples->count; i++) {
        const TermId *object = examples_tuple(examples, i);
        const int32_t row = relation_match(attribute, columns_one(0), object, ROW_NONE);
        if (row != ROW_NONE)
            marks[relation_row(attribute, row)[1]] |= mark;
    }
}

/* Cut i lies after interval i. Going up, or else down, it picks one in each gap from a positive to
 * a negative: the middle one, so that a sample which grows by its mistakes closes in by halves. */
static void pick_cuts(const uint8_t *marks, uint32_t cuts, bool upwards, Word *picked)
{
    uint32_t positive = UINT32_MAX;
    budget_spend(cuts / 4);
    for (uint32_t step = 0; step <= cuts; step++) {
        const uint32_t interval = upwards ? step : cuts - step;
        if (marks[interval] & HAS_NEGATIVE && positive != UINT32_MAX) {
            bitset_add(picked, (positive + interval - 1) / 2);
            positive = UINT32_MAX;
        }
        positive = marks[interval] & HAS_POSITIVE ? interval : positive;
    }
}

/* For `count` thresholds from the form `first` on, which follow their attribute's. */
static void add_thresholds(Arena *arena, const Language *language, const Sample *sample,
                           uint32_t first, uint32_t count, Indexes *needed)
{
    Arena *scratch = arena_new(arena);
    Relation *attribute = language->forms.at[first - 1].relation;
    const uint32_t cuts = count / 2;
    uint8_t *marks = NEW_ARRAY(scratch, uint8_t, cuts + 2); /* The last is the wildcard's. */
    mark_intervals(attribute, &sample->positives, HAS_POSITIVE, marks);
    mark_intervals(attribute, &sample->negatives, HAS_NEGATIVE, marks);
    Word *picked[] = {bitset_new(scratch, cuts), bitset_new(scratch, cuts)};
    for (int upwards = 0; upwards < 2; upwards++)
        pick_cuts(marks, cuts, upwards, picked[upwards]);
    for (uint32_t number = first; number < first + count; number++) {
        const Range passing = form_intervals(&language->forms.at[number]);
        if (passing.low == 0 ? bitset_has(picked[true], passing.high)
                             : bitset_has(picked[false], passing.low - 1))
            vec_push(arena, needed, number);
    }
    arena_free(scratch);
}

const Indexes *thresholds_needed(Arena *arena, const Language *language, const Sample *sample)
{
    Indexes *needed = NEW(arena, Indexes);
    for (uint32_t number = 0, count; number < language->forms.count; number += MAX(count, 1)) {
        count = 0;
        while (number + count < language->forms.count &&
               form_is_threshold(&language->forms.at[number + count]))
            count++;
        if (count)
            add_thresholds(arena, language, sample, number, count, needed);
        else
            vec_push(arena, needed, number);
    }
    return needed;
}
