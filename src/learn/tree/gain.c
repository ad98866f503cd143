#include "learn/tree/gain.h"

#include "learn/attribute/condition.h"

#include <math.h>
#include <string.h>

enum { LANES = 4 };

Scorer scorer_new(Arena *arena, const Features *features)
{
    return (Scorer){.arena = arena,
                    .features = features,
                    .weights = NEW_ARRAY(arena, double, features->count + 1)};
}

/* Neighbouring rows go to separate counters, so that an increment need not wait for the last. */
static void count_bytes(const Feature *feature, const uint32_t *rows, size_t count,
                        uint32_t *totals)
{
    const uint8_t *cells = feature->column.cells;
    uint32_t lanes[UINT8_MAX + 1][LANES];
    memset(lanes, 0, (feature->codes + 1) * sizeof *lanes);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        lanes[cells[rows[i]]][0]++;
        lanes[cells[rows[i + 1]]][1]++;
        lanes[cells[rows[i + 2]]][2]++;
        lanes[cells[rows[i + 3]]][3]++;
    }
    for (; i < count; i++)
        lanes[cells[rows[i]]][0]++;
    for (uint32_t code = 0; code <= feature->codes; code++)
        totals[code] = lanes[code][0] + lanes[code][1] + lanes[code][2] + lanes[code][3];
}

static void tally_by_counting(Scorer *scorer, const Feature *feature, Sample sample)
{
    uint32_t negative[UINT8_MAX + 1], positive[UINT8_MAX + 1];
    budget_spend(1 + sample.rows.count / 8);
    count_bytes(feature, sample.rows.at, sample.positives, positive);
    count_bytes(feature, sample.rows.at + sample.positives, sample.rows.count - sample.positives,
                negative);
    scorer->unknown[false] = negative[CELL_UNKNOWN];
    scorer->unknown[true] = positive[CELL_UNKNOWN];
    for (uint32_t code = 1; code <= feature->codes; code++)
        if (negative[code] || positive[code])
            scorer->tallies.at[scorer->tallies.count++] =
                (Tally){code, {negative[code], positive[code]}};
}

static void tally_by_sorting(Scorer *scorer, const Feature *feature, Sample sample)
{
    if (!scorer->space)
        scorer->space = arena_alloc(scorer->arena, 2 * scorer->features->count * sizeof(CodedRow));
    const CodedRow *sorted = rows_sort(feature, sample.rows, scorer->space);
    uint32_t *counts = scorer->unknown, code = CELL_UNKNOWN;
    counts[false] = counts[true] = 0;
    for (size_t i = 0; i < sample.rows.count; i++) {
        if (sorted[i].code != code) {
            code = sorted[i].code;
            scorer->tallies.at[scorer->tallies.count++] = (Tally){code, {0, 0}};
            counts = vec_last(&scorer->tallies).counts;
        }
        counts[bitset_has(scorer->features->positive, sorted[i].row)]++;
    }
}

void scorer_tally(Scorer *scorer, const Feature *feature, Sample sample)
{
    assert(sample.positives <= sample.rows.count);
    scorer->tallies.count = 0;
    vec_reserve(scorer->arena, &scorer->tallies, MIN(feature->codes, sample.rows.count) + 1);
    if (feature->column.width == 1 && feature->codes <= 4 * sample.rows.count)
        tally_by_counting(scorer, feature, sample);
    else
        tally_by_sorting(scorer, feature, sample);
}

static inline double weight(const Scorer *scorer, uint32_t count)
{
    if (count > 1 && scorer->weights[count] == 0)
        scorer->weights[count] = count * log2(count);
    return scorer->weights[count];
}

/* The entropy of a group, times its size. */
static inline double disorder(const Scorer *scorer, uint32_t negatives, uint32_t positives)
{
    return weight(scorer, negatives + positives) - weight(scorer, negatives) -
           weight(scorer, positives);
}

/* A best threshold never stands between two values that have one and the same class. */
static bool are_of_one_class(const Tally *a, const Tally *b)
{
    return a->counts[false] + b->counts[false] == 0 || a->counts[true] + b->counts[true] == 0;
}

static double least_disorder(const Scorer *scorer, const uint32_t known[2], Gain *gain)
{
    const double tolerance = GAIN_TOLERANCE * (known[false] + known[true]);
    double least = INFINITY;
    uint32_t left[2] = {0, 0};
    for (const Tally *tally = scorer->tallies.at; tally < &vec_last(&scorer->tallies); tally++) {
        left[false] += tally->counts[false];
        left[true] += tally->counts[true];
        if (are_of_one_class(tally, tally + 1))
            continue;
        const double rest = disorder(scorer, left[false], left[true]) +
                            disorder(scorer, known[false] - left[false], known[true] - left[true]);
        if (rest < least - tolerance) {
            least = rest;
            gain->below = tally[0].code;
            gain->above = tally[1].code;
        }
    }
    return least;
}

bool scorer_gain(Scorer *scorer, const Feature *feature, Sample sample, Gain *gain)
{
    scorer_tally(scorer, feature, sample);
    const uint32_t known[2] = {sample.rows.count - sample.positives - scorer->unknown[false],
                               sample.positives - scorer->unknown[true]};
    if (scorer->tallies.count < 2 || !known[false] || !known[true])
        return false;
    *gain = (Gain){.feature = feature};
    double remainder = 0;
    if (feature_is_numeric(feature))
        remainder = least_disorder(scorer, known, gain);
    else
        vec_each (tally, &scorer->tallies)
            remainder += disorder(scorer, tally->counts[false], tally->counts[true]);
    gain->bits =
        (disorder(scorer, known[false], known[true]) - remainder) / (double)sample.rows.count;
    if (gain->bits < GAIN_TOLERANCE)
        gain->bits = 0;
    return true;
}

double entropy_of(size_t negatives, size_t positives)
{
    const double share = (double)positives / (double)MAX(negatives + positives, 1);
    return negatives && positives ? -share * log2(share) - (1 - share) * log2(1 - share) : 0;
}
