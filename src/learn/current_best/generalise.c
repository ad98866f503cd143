/* The repairs for a positive example: a weaker disjunct, or a new one. */
#include "learn/current_best/refinement.h"

#include <string.h>

/* One repair drops at most so many conditions; pairs are tried among at most so many. */
enum { MOST_DROPPED = 3, MOST_PAIRED = 100 };

/* Guards that have let a useless candidate through are set anew once this part of the rows is new.
 */
enum { STALE_FRACTION = 16 };

/* Most candidates fail on an early negative example, so rows are tried a block at a time. */
static bool excludes_negatives(const Refiner *refiner, const Conditions *conjunction)
{
    enum { BLOCK_WORDS = 16, BLOCK_ROWS = BLOCK_WORDS * WORD_BITS };
    for (size_t first = 0; first < refiner->seen; first += BLOCK_ROWS) {
        const size_t rows = MIN(BLOCK_ROWS, refiner->seen - first), words = bitset_words(rows);
        Word left[BLOCK_WORDS], excluded[BLOCK_WORDS];
        memcpy(left, refiner->negative + first / WORD_BITS, words * sizeof *left);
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
static bool widen(const Refiner *refiner, const Condition *condition, Condition *wider)
{
    Conditions met = {0};
    bool found = false;
    if (condition->negated || feature_is_boolean(condition->feature))
        return false;
    refiner_list_conditions(refiner, condition->feature,
                            column_cell(&condition->feature->column, refiner->row), &met);
    vec_each (candidate, &met) {
        if (condition_implies(condition, candidate)) {
            *wider = *candidate;
            found = true;
        }
    }
    vec_release(refiner->arena, &met);
    return found;
}

/* The condition, widened until just before the nearest of the rows that it alone keeps out. False
 * if it may be widened in other ways than that. */
static bool find_guard(const Refiner *refiner, const Condition *condition, const Word *kept_out,
                       Condition *guard)
{
    const Feature *feature = condition->feature;
    *guard = *condition;
    if (condition->negated || feature_is_boolean(feature))
        return true;
    if (!feature_is_numeric(feature))
        return feature->column.attribute.categories.count == 0;
    if (!symbol_is_comparison(condition->symbol) || condition->codes.low > condition->codes.high)
        return false;
    guard->codes = (Range){1, feature->column.attribute.values.count};
    bitset_each (row, kept_out, refiner->seen) {
        const uint32_t code = column_cell(&feature->column, row);
        budget_spend(1);
        if (code < condition->codes.low)
            guard->codes.low = MAX(guard->codes.low, code + 1);
        else
            guard->codes.high = MIN(guard->codes.high, code - 1);
    }
    return true;
}

static void set_guards(const Refiner *refiner, Disjunct *disjunct)
{
    const size_t count = disjunct->conditions.count, words = refiner->words;
    Word *failing = NEW_ARRAY(refiner->arena, Word, (count + 2) * words);
    Word *once = failing + count * words, *twice = once + words;
    for (size_t i = 0; i < count; i++) {
        condition_select(&disjunct->conditions.at[i], false, 0, refiner->seen, failing + i * words);
        bitset_and(refiner->spare, once, failing + i * words, words);
        bitset_or(twice, twice, refiner->spare, words);
        bitset_or(once, once, failing + i * words, words);
    }
    bitset_and_not(once, refiner->negative, twice, words);
    Conditions *guards = &disjunct->guards;
    guards->count = 0;
    for (size_t i = 0; i < count; i++) {
        bitset_and(refiner->spare, once, failing + i * words, words);
        guards->count += !refiner_is_empty(refiner, refiner->spare) &&
                         find_guard(refiner, &disjunct->conditions.at[i], refiner->spare,
                                    &guards->at[guards->count]);
    }
    disjunct->guarded = refiner->seen;
    arena_release(refiner->arena, failing, (count + 2) * words * sizeof *failing);
}

static void offer_weakenings(const Refiner *refiner, Disjunct *disjunct, Repairs *repairs)
{
    if (disjunct->guarded > refiner->seen) /* The search has gone back. */
        disjunct->guarded = disjunct->guards.count = 0;
    if (!conjunction_is(&disjunct->guards, TRUTH_TRUE, refiner->row))
        return;
    size_t failures = 0;
    budget_spend(disjunct->conditions.count);
    vec_each (condition, &disjunct->conditions)
        failures += condition_truth(condition, refiner->row) != TRUTH_TRUE;
    if (failures > MOST_DROPPED)
        return;
    Conditions failed = {0}, kept = {0}, widened = {0};
    vec_each (condition, &disjunct->conditions) {
        Condition wider = *condition;
        const bool met = condition_truth(condition, refiner->row) == TRUTH_TRUE;
        vec_push(refiner->arena, met ? &kept : &failed, *condition);
        if (met || widen(refiner, condition, &wider))
            vec_push(refiner->arena, &widened, wider);
    }
    if (!excludes_negatives(refiner, &widened)) {
        if (refiner->seen > disjunct->guarded + disjunct->guarded / STALE_FRACTION)
            set_guards(refiner, disjunct);
        return;
    }
    if (widened.count > kept.count)
        refiner_offer(refiner, repairs,
                      refiner_edit(refiner, EDIT_WIDEN, disjunct, failed, widened), 0);
    if (widened.count == kept.count || excludes_negatives(refiner, &kept))
        refiner_offer(refiner, repairs,
                      refiner_edit(refiner, EDIT_DROP_CONDITION, disjunct, failed, kept), 0);
}

/* The conditions that the example meets, each with the negative examples that it lets in and the
 * positive ones that it covers. */
typedef struct {
    Conditions conditions;
    Word **admitted, **covered;
} Selectors;

static Selectors selectors_new(const Refiner *refiner)
{
    Selectors selectors = {0};
    vec_each (feature, &refiner->features->features)
        refiner_list_conditions(refiner, feature, column_cell(&feature->column, refiner->row),
                                &selectors.conditions);
    selectors.admitted = NEW_ARRAY(refiner->arena, Word *, selectors.conditions.count + 1);
    selectors.covered = NEW_ARRAY(refiner->arena, Word *, selectors.conditions.count + 1);
    for (size_t i = 0; i < selectors.conditions.count; i++) {
        Word *admitted = selectors.admitted[i] =
            refiner_rows(refiner, &selectors.conditions.at[i], false);
        Word *covered = selectors.covered[i] =
            refiner_rows(refiner, &selectors.conditions.at[i], true);
        bitset_and_not(admitted, refiner->negative, admitted, refiner->words);
        bitset_and(covered, covered, refiner->positive, refiner->words);
    }
    return selectors;
}

static void offer_disjunct(const Refiner *refiner, Repairs *repairs, Conditions conditions,
                           size_t covered)
{
    refiner_offer(refiner, repairs,
                  refiner_edit(refiner, EDIT_ADD_DISJUNCT, NULL, conditions, conditions), covered);
}

static void offer_short_disjuncts(const Refiner *refiner, const Selectors *selectors,
                                  Repairs *repairs)
{
    const Condition *conditions = selectors->conditions.at;
    const size_t count = selectors->conditions.count;
    for (size_t i = 0; i < count; i++) {
        const Conditions one = conjunction_with(refiner->arena, &(Conditions){0}, conditions[i]);
        if (refiner_is_empty(refiner, selectors->admitted[i]))
            offer_disjunct(refiner, repairs, one,
                           bitset_count(selectors->covered[i], refiner->words));
        for (size_t j = i + 1; j < count && count <= MOST_PAIRED; j++) {
            budget_spend(1 + refiner->words / 16);
            if (bitset_count_and(selectors->admitted[i], selectors->admitted[j], refiner->words))
                continue;
            const Conditions two = conjunction_with(refiner->arena, &one, conditions[j]);
            if (two.count == 2)
                offer_disjunct(
                    refiner, repairs, two,
                    bitset_count_and(selectors->covered[i], selectors->covered[j], refiner->words));
        }
    }
}

/* Each next condition keeps out the most negative examples that are left. Those that prove
 * needless are then taken back. */
static void offer_long_disjunct(const Refiner *refiner, const Selectors *selectors,
                                Repairs *repairs)
{
    Conditions chosen = {0};
    Word *left = memcpy(refiner->spare, refiner->negative, refiner->words * sizeof *left);
    for (size_t fewest = bitset_count(left, refiner->words); fewest > 0;) {
        size_t best = SIZE_MAX;
        for (size_t i = 0; i < selectors->conditions.count; i++) {
            const size_t count = bitset_count_and(left, selectors->admitted[i], refiner->words);
            budget_spend(1 + refiner->words / 16);
            if (count < fewest) {
                fewest = count;
                best = i;
            }
        }
        if (best == SIZE_MAX)
            return;
        vec_push(refiner->arena, &chosen, selectors->conditions.at[best]);
        bitset_and(left, left, selectors->admitted[best], refiner->words);
    }
    for (size_t i = chosen.count; i-- > 0;) {
        Conditions rest = {0};
        for (size_t j = 0; j < chosen.count; j++)
            if (j != i)
                vec_push(refiner->arena, &rest, chosen.at[j]);
        if (excludes_negatives(refiner, &rest))
            chosen = rest;
    }
    offer_disjunct(refiner, repairs, chosen, 0);
}

Repairs refiner_generalise(const Refiner *refiner, const Definition *definition)
{
    Repairs repairs = {0};
    budget_spend(definition->count);
    vec_each (disjunct, definition)
        offer_weakenings(refiner, *disjunct, &repairs);
    const size_t weakenings = repairs.count;
    const Selectors selectors = selectors_new(refiner);
    offer_short_disjuncts(refiner, &selectors, &repairs);
    if (repairs.count == weakenings)
        offer_long_disjunct(refiner, &selectors, &repairs);
    return repairs_sorted(repairs);
}
