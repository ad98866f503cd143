/* The repairs for a positive example: a weaker disjunct, or a new one. */
#include "learn/current_best/mender.h"

#include <string.h>

/* One repair drops at most so many conditions; pairs are tried among at most so many. */
enum { MOST_DROPPED = 3, MOST_PAIRED = 100 };

/* Fences that have let a useless candidate through are set anew once this part of the rows is new.
 */
enum { STALE_FRACTION = 16 };

/* Most candidates fail on an early negative example, so rows are tried a block at a time. */
static bool excludes_negatives(const Mender *mender, const Conditions *conjunction)
{
    enum { BLOCK_WORDS = 16, BLOCK_ROWS = BLOCK_WORDS * WORD_BITS };
    for (size_t first = 0; first < mender->seen; first += BLOCK_ROWS) {
        const size_t rows = MIN(BLOCK_ROWS, mender->seen - first), words = bitset_words(rows);
        Word left[BLOCK_WORDS], excluded[BLOCK_WORDS];
        memcpy(left, mender->negative + first / WORD_BITS, words * sizeof *left);
        vec_each (condition, conjunction) {
            condition_select(condition, false, first, rows, excluded);
            bitset_and_not(left, left, excluded, words);
        }
        if (bitset_next(left, rows, 0) < rows)
            return false;
    }
    return true;
}

/* The least weakening of the condition that the example meets, short of dropping it. */
static bool widen(const Mender *mender, const Condition *condition, Condition *wider)
{
    Conditions met = {0};
    bool found = false;
    if (condition->negated || feature_is_boolean(condition->feature))
        return false;
    mender_list_conditions(mender, condition->feature,
                           column_cell(&condition->feature->column, mender->row), &met);
    vec_each (candidate, &met) {
        if (condition_implies(condition, candidate)) {
            *wider = *candidate;
            found = true;
        }
    }
    vec_release(mender->arena, &met);
    return found;
}

/* The condition, widened until just before the nearest of the rows that it alone keeps out. False
 * if it may be widened in other ways than that. */
static bool find_fence(const Mender *mender, const Condition *condition, const Word *kept_out,
                       Condition *fence)
{
    const Feature *feature = condition->feature;
    *fence = *condition;
    if (condition->negated || feature_is_boolean(feature))
        return true;
    if (!feature_is_numeric(feature))
        return feature->column.attribute.categories.count == 0;
    if (!symbol_is_comparison(condition->symbol) || condition->codes.low > condition->codes.high)
        return false;
    fence->codes = (Range){1, feature->column.attribute.values.count};
    bitset_each (row, kept_out, mender->seen) {
        const uint32_t code = column_cell(&feature->column, row);
        budget_spend(1);
        if (code < condition->codes.low)
            fence->codes.low = MAX(fence->codes.low, code + 1);
        else
            fence->codes.high = MIN(fence->codes.high, code - 1);
    }
    return true;
}

static void set_fences(const Mender *mender, Disjunct *disjunct)
{
    const size_t count = disjunct->conditions.count, words = mender->words;
    Word *failing = NEW_ARRAY(mender->arena, Word, (count + 2) * words);
    Word *once = failing + count * words, *twice = once + words;
    for (size_t i = 0; i < count; i++) {
        condition_select(&disjunct->conditions.at[i], false, 0, mender->seen, failing + i * words);
        bitset_and(mender->spare, once, failing + i * words, words);
        bitset_or(twice, twice, mender->spare, words);
        bitset_or(once, once, failing + i * words, words);
    }
    bitset_and_not(once, mender->negative, twice, words);
    Conditions *fences = &disjunct->fences;
    fences->count = 0;
    for (size_t i = 0; i < count; i++) {
        bitset_and(mender->spare, once, failing + i * words, words);
        fences->count += !mender_is_empty(mender, mender->spare) &&
                         find_fence(mender, &disjunct->conditions.at[i], mender->spare,
                                    &fences->at[fences->count]);
    }
    disjunct->fenced = mender->seen;
    arena_release(mender->arena, failing, (count + 2) * words * sizeof *failing);
}

static void offer_weakenings(const Mender *mender, Disjunct *disjunct, Repairs *repairs)
{
    if (disjunct->fenced > mender->seen) /* The search has gone back. */
        disjunct->fenced = disjunct->fences.count = 0;
    if (!conjunction_is(&disjunct->fences, TRUTH_TRUE, mender->row))
        return;
    size_t failures = 0;
    budget_spend(disjunct->conditions.count);
    vec_each (condition, &disjunct->conditions)
        failures += condition_truth(condition, mender->row) != TRUTH_TRUE;
    if (failures > MOST_DROPPED)
        return;
    Conditions failed = {0}, kept = {0}, widened = {0};
    vec_each (condition, &disjunct->conditions) {
        Condition wider = *condition;
        const bool met = condition_truth(condition, mender->row) == TRUTH_TRUE;
        vec_push(mender->arena, met ? &kept : &failed, *condition);
        if (met || widen(mender, condition, &wider))
            vec_push(mender->arena, &widened, wider);
    }
    if (!excludes_negatives(mender, &widened)) {
        if (mender->seen > disjunct->fenced + disjunct->fenced / STALE_FRACTION)
            set_fences(mender, disjunct);
        return;
    }
    if (widened.count > kept.count)
        mender_offer(mender, repairs, mender_edit(mender, EDIT_WIDEN, disjunct, failed, widened),
                     0);
    if (widened.count == kept.count || excludes_negatives(mender, &kept))
        mender_offer(mender, repairs,
                     mender_edit(mender, EDIT_DROP_CONDITION, disjunct, failed, kept), 0);
}

/* The conditions that the example meets, each with the negative examples that it lets in and the
 * positive ones that it covers. */
typedef struct {
    Conditions conditions;
    Word **admitted, **covered;
} Palette;

static Palette palette_new(const Mender *mender)
{
    Palette palette = {0};
    vec_each (feature, &mender->features->features)
        mender_list_conditions(mender, feature, column_cell(&feature->column, mender->row),
                               &palette.conditions);
    palette.admitted = NEW_ARRAY(mender->arena, Word *, palette.conditions.count + 1);
    palette.covered = NEW_ARRAY(mender->arena, Word *, palette.conditions.count + 1);
    for (size_t i = 0; i < palette.conditions.count; i++) {
        Word *admitted = palette.admitted[i] =
            mender_rows(mender, &palette.conditions.at[i], false);
        Word *covered = palette.covered[i] = mender_rows(mender, &palette.conditions.at[i], true);
        bitset_and_not(admitted, mender->negative, admitted, mender->words);
        bitset_and(covered, covered, mender->positive, mender->words);
    }
    return palette;
}

static void offer_disjunct(const Mender *mender, Repairs *repairs, Conditions conditions,
                           size_t covered)
{
    mender_offer(mender, repairs,
                 mender_edit(mender, EDIT_ADD_DISJUNCT, NULL, conditions, conditions), covered);
}

static void offer_short_disjuncts(const Mender *mender, const Palette *palette, Repairs *repairs)
{
    const Condition *conditions = palette->conditions.at;
    const size_t count = palette->conditions.count;
    for (size_t i = 0; i < count; i++) {
        const Conditions one = conjunction_with(mender->arena, &(Conditions){0}, conditions[i]);
        if (mender_is_empty(mender, palette->admitted[i]))
            offer_disjunct(mender, repairs, one, bitset_count(palette->covered[i], mender->words));
        for (size_t j = i + 1; j < count && count <= MOST_PAIRED; j++) {
            budget_spend(1 + mender->words / 16);
            if (bitset_count_and(palette->admitted[i], palette->admitted[j], mender->words))
                continue;
            const Conditions two = conjunction_with(mender->arena, &one, conditions[j]);
            if (two.count == 2)
                offer_disjunct(
                    mender, repairs, two,
                    bitset_count_and(palette->covered[i], palette->covered[j], mender->words));
        }
    }
}

/* Each next condition keeps out the most negative examples that are left. Those that prove
 * needless are then taken back. */
static void offer_long_disjunct(const Mender *mender, const Palette *palette, Repairs *repairs)
{
    Conditions chosen = {0};
    Word *left = memcpy(mender->spare, mender->negative, mender->words * sizeof *left);
    for (size_t fewest = bitset_count(left, mender->words); fewest > 0;) {
        size_t best = SIZE_MAX;
        for (size_t i = 0; i < palette->conditions.count; i++) {
            const size_t count = bitset_count_and(left, palette->admitted[i], mender->words);
            budget_spend(1 + mender->words / 16);
            if (count < fewest) {
                fewest = count;
                best = i;
            }
        }
        if (best == SIZE_MAX)
            return;
        vec_push(mender->arena, &chosen, palette->conditions.at[best]);
        bitset_and(left, left, palette->admitted[best], mender->words);
    }
    for (size_t i = chosen.count; i-- > 0;) {
        Conditions rest = {0};
        for (size_t j = 0; j < chosen.count; j++)
            if (j != i)
                vec_push(mender->arena, &rest, chosen.at[j]);
        if (excludes_negatives(mender, &rest))
            chosen = rest;
    }
    offer_disjunct(mender, repairs, chosen, 0);
}

Repairs mender_generalise(const Mender *mender, const Definition *definition)
{
    Repairs repairs = {0};
    budget_spend(definition->count);
    vec_each (disjunct, definition)
        offer_weakenings(mender, *disjunct, &repairs);
    const size_t weakenings = repairs.count;
    const Palette palette = palette_new(mender);
    offer_short_disjuncts(mender, &palette, &repairs);
    if (repairs.count == weakenings)
        offer_long_disjunct(mender, &palette, &repairs);
    return repairs_sorted(repairs);
}
