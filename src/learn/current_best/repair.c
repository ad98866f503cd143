#include "learn/current_best/repair.h"

#include <stdlib.h>
#include <string.h>

/* One repair drops at most so many conditions; pairs are tried among at most so many. */
enum { MOST_DROPPED = 3, MOST_PAIRED = 100 };

typedef struct {
    Arena *arena;
    const Features *features;
    size_t row, seen, words;
    Word *positive, *negative; /* Among the rows seen, `row` included. */
    Word *spare;
} Mender;

static void offer(const Mender *mender, Repairs *repairs, Edit edit, size_t covered)
{
    vec_push(mender->arena, repairs, (Repair){edit, covered, repairs->count});
}

static Edit edit_making(const Mender *mender, EditKind kind, const Disjunct *old,
                        Conditions changed, Conditions made)
{
    return (Edit){kind, old, changed, {arena_copy(mender->arena, &made, sizeof made), 1, 1}, NULL};
}

static Word *rows_where(const Mender *mender, const Condition *condition, bool truth)
{
    Word *rows = arena_alloc(mender->arena, mender->words * sizeof *rows);
    condition_select(condition, truth, 0, mender->seen, rows);
    return rows;
}

static bool is_empty(const Mender *mender, const Word *rows)
{
    return bitset_next(rows, mender->seen, 0) == mender->seen;
}

static bool has_number(const Feature *feature, uint32_t code)
{
    return feature_is_numeric(feature) && code != feature->absent;
}

static Condition compared_with(const Mender *mender, const Feature *feature, Symbol comparison,
                               uint32_t code)
{
    return condition_compare(mender->features->theory->bank, feature, comparison,
                             feature->column.attribute.values.at[code - 1]);
}

/* Appends conditions that hold at a code. For any other code, one of them fails. */
static void list_conditions(const Mender *mender, const Feature *feature, uint32_t code,
                            Conditions *list)
{
    Condition group;
    if (code == CELL_UNKNOWN)
        return;
    if (has_number(feature, code)) {
        vec_push(mender->arena, list, compared_with(mender, feature, SYMBOL_GREATER_EQUAL, code));
        vec_push(mender->arena, list, compared_with(mender, feature, SYMBOL_LESS_EQUAL, code));
        return;
    }
    vec_each (category, &feature->column.attribute.categories)
        if (condition_in(feature, category->predicate, &category->values, &group) &&
            range_has(group.codes, code))
            vec_push(mender->arena, list, group);
    vec_push(mender->arena, list, condition_is(feature, code));
}

/* ---- Generalising */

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
    list_conditions(mender, condition->feature,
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

static void offer_weakenings(const Mender *mender, const Disjunct *disjunct, Repairs *repairs)
{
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
    if (!excludes_negatives(mender, &widened))
        return;
    if (widened.count > kept.count)
        offer(mender, repairs, edit_making(mender, EDIT_WIDEN, disjunct, failed, widened), 0);
    if (widened.count == kept.count || excludes_negatives(mender, &kept))
        offer(mender, repairs, edit_making(mender, EDIT_DROP_CONDITION, disjunct, failed, kept), 0);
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
        list_conditions(mender, feature, column_cell(&feature->column, mender->row),
                        &palette.conditions);
    palette.admitted = NEW_ARRAY(mender->arena, Word *, palette.conditions.count + 1);
    palette.covered = NEW_ARRAY(mender->arena, Word *, palette.conditions.count + 1);
    for (size_t i = 0; i < palette.conditions.count; i++) {
        Word *admitted = palette.admitted[i] = rows_where(mender, &palette.conditions.at[i], false);
        Word *covered = palette.covered[i] = rows_where(mender, &palette.conditions.at[i], true);
        bitset_and_not(admitted, mender->negative, admitted, mender->words);
        bitset_and(covered, covered, mender->positive, mender->words);
    }
    return palette;
}

static void offer_disjunct(const Mender *mender, Repairs *repairs, Conditions conditions,
                           size_t covered)
{
    offer(mender, repairs, edit_making(mender, EDIT_ADD_DISJUNCT, NULL, conditions, conditions),
          covered);
}

static void offer_short_disjuncts(const Mender *mender, const Palette *palette, Repairs *repairs)
{
    const Condition *conditions = palette->conditions.at;
    const size_t count = palette->conditions.count;
    for (size_t i = 0; i < count; i++) {
        const Conditions one = conjunction_with(mender->arena, &(Conditions){0}, conditions[i]);
        if (is_empty(mender, palette->admitted[i]))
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

static Repairs generalisations(const Mender *mender, const Definition *definition)
{
    Repairs repairs = {0};
    vec_each (disjunct, definition)
        offer_weakenings(mender, *disjunct, &repairs);
    const size_t weakenings = repairs.count;
    const Palette palette = palette_new(mender);
    offer_short_disjuncts(mender, &palette, &repairs);
    if (repairs.count == weakenings)
        offer_long_disjunct(mender, &palette, &repairs);
    return repairs;
}

/* ---- Specialising */

/* The conditions that the example fails and that the row `kept`, if it is one, meets. */
static Conditions list_barriers(const Mender *mender, size_t kept)
{
    Conditions all = {0}, barriers = {0};
    vec_each (feature, &mender->features->features) {
        const uint32_t code = column_cell(&feature->column, mender->row);
        if (code == CELL_UNKNOWN)
            continue;
        if (has_number(feature, code)) {
            vec_push(mender->arena, &all, compared_with(mender, feature, SYMBOL_LESS, code));
            vec_push(mender->arena, &all, compared_with(mender, feature, SYMBOL_GREATER, code));
            if (feature->absent)
                vec_push(mender->arena, &all, condition_is(feature, feature->absent));
            continue;
        }
        if (kept < mender->seen && !feature_is_boolean(feature) && !feature_is_numeric(feature))
            list_conditions(mender, feature, column_cell(&feature->column, kept), &all);
        const size_t own = all.count;
        list_conditions(mender, feature, code, &all);
        for (size_t i = own; i < all.count; i++)
            all.at[i] = condition_not(all.at[i]);
    }
    vec_each (condition, &all)
        if (condition_truth(condition, mender->row) == TRUTH_FALSE &&
            (kept == mender->seen || condition_truth(condition, kept) == TRUTH_TRUE))
            vec_push(mender->arena, &barriers, *condition);
    return barriers;
}

static size_t count_kept(const Mender *mender, const Condition *barrier, const Word *needed)
{
    condition_select(barrier, true, 0, mender->seen, mender->spare);
    return bitset_count_and(mender->spare, needed, mender->words);
}

/* Covers the needed examples greedily with several barriers. */
static void offer_split(const Mender *mender, const Disjunct *disjunct, const Word *needed,
                        Repairs *repairs)
{
    Edit edit = {EDIT_ADD_CONJUNCT, disjunct, .next = NULL};
    Word *left = arena_copy(mender->arena, needed, mender->words * sizeof *needed);
    while (!is_empty(mender, left)) {
        const Conditions barriers = list_barriers(mender, bitset_next(left, mender->seen, 0));
        const Condition *best = NULL;
        size_t most = 0;
        vec_each (barrier, &barriers) {
            const size_t count = count_kept(mender, barrier, left);
            best = count > most ? barrier : best;
            most = MAX(most, count);
        }
        if (!best)
            return;
        vec_push(mender->arena, &edit.changed, *best);
        vec_push(mender->arena, &edit.made,
                 conjunction_with(mender->arena, &disjunct->conditions, *best));
        bitset_and_not(left, left, rows_where(mender, best, true), mender->words);
    }
    offer(mender, repairs, edit, 0);
}

/* The ways to keep the example out of one disjunct, which must go on covering `needed`. */
static Repairs narrowings(const Mender *mender, const Disjunct *disjunct, const Word *needed,
                          bool split)
{
    Repairs repairs = {0};
    const size_t count = bitset_count(needed, mender->words);
    if (count == 0)
        offer(mender, &repairs, (Edit){EDIT_DROP_DISJUNCT, disjunct, .next = NULL}, 0);
    const Conditions barriers = list_barriers(mender, bitset_next(needed, mender->seen, 0));
    vec_each (barrier, &barriers)
        if (count_kept(mender, barrier, needed) == count)
            offer(mender, &repairs,
                  edit_making(mender, EDIT_ADD_CONJUNCT, disjunct, (Conditions){barrier, 1, 1},
                              conjunction_with(mender->arena, &disjunct->conditions, *barrier)),
                  0);
    if (repairs.count == 0 && split)
        offer_split(mender, disjunct, needed, &repairs);
    return repairs;
}

static size_t edit_cost(const Edit *edit)
{
    return MAX(edit->changed.count, 1);
}

static long edit_growth(const Edit *edit)
{
    long growth = edit->old ? -(long)edit->old->conditions.count : 0;
    vec_each (made, &edit->made)
        growth += (long)made->count;
    return growth;
}

static int compare_repairs(const void *left, const void *right)
{
    const Repair *a = left, *b = right;
    if (edit_cost(&a->edit) != edit_cost(&b->edit))
        return edit_cost(&a->edit) < edit_cost(&b->edit) ? -1 : 1;
    if (edit_growth(&a->edit) != edit_growth(&b->edit))
        return edit_growth(&a->edit) < edit_growth(&b->edit) ? -1 : 1;
    if (a->covered != b->covered)
        return a->covered > b->covered ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static Repairs sorted(Repairs repairs)
{
    if (repairs.count > 1)
        qsort(repairs.at, repairs.count, sizeof *repairs.at, compare_repairs);
    return repairs;
}

/* Every disjunct that lets the example in must change. The later ones take their smallest repair,
 * and the choice is among those of the first. */
static Repairs specialisations(const Mender *mender, const Definition *definition, bool split)
{
    const size_t bytes = mender->words * sizeof(Word);
    Word *unsafe = arena_copy(mender->arena, mender->positive, bytes);
    Definition culprits = {0};
    vec_each (disjunct, definition) {
        budget_spend(1 + mender->words / 16);
        if (bitset_has((*disjunct)->possible, mender->row))
            vec_push(mender->arena, &culprits, *disjunct);
        else
            bitset_and_not(unsafe, unsafe, (*disjunct)->sure, mender->words);
    }
    Repairs repairs = {0};
    Word *needed = arena_alloc(mender->arena, bytes);
    while (culprits.count) {
        const Disjunct *culprit = vec_pop(&culprits);
        const Edit *later = repairs.count ? &repairs.at[0].edit : NULL;
        bitset_and(needed, unsafe, culprit->sure, mender->words);
        vec_each (other, &culprits)
            bitset_and_not(needed, needed, (*other)->sure, mender->words);
        repairs = sorted(narrowings(mender, culprit, needed, split));
        if (repairs.count == 0)
            break;
        vec_each (repair, &repairs)
            repair->edit.next = later;
        vec_each (barrier, &repairs.at[0].edit.changed) {
            condition_select(barrier, true, 0, mender->seen, needed);
            bitset_and(needed, needed, culprit->sure, mender->words);
            bitset_and_not(unsafe, unsafe, needed, mender->words);
        }
    }
    return repairs;
}

Repairs repairs_open(Arena *arena, const Features *features, const Definition *definition,
                     size_t row, bool split)
{
    const size_t seen = row + 1;
    const Mender mender = {arena,
                           features,
                           row,
                           seen,
                           bitset_words(seen),
                           bitset_new(arena, seen),
                           bitset_new(arena, seen),
                           bitset_new(arena, seen)};
    bitset_fill(mender.spare, seen);
    bitset_and(mender.positive, mender.spare, features->positive, mender.words);
    bitset_and_not(mender.negative, mender.spare, features->positive, mender.words);
    return bitset_has(features->positive, row) ? sorted(generalisations(&mender, definition))
                                               : specialisations(&mender, definition, split);
}

static bool conjunction_implies(const Conditions *a, const Conditions *b)
{
    vec_each (wanted, b) {
        bool implied = false;
        vec_each (given, a)
            implied |= condition_implies(given, wanted);
        if (!implied)
            return false;
    }
    return true;
}

static void add_made(Arena *arena, const Features *features, const Edit *edit, Definition *result)
{
    vec_each (made, &edit->made)
        vec_push(arena, result, disjunct_new(arena, features, made));
}

Definition repair_apply(Arena *arena, const Features *features, const Definition *definition,
                        const Repair *repair)
{
    const Edit *first = &repair->edit;
    const bool generalises = first->kind <= EDIT_ADD_DISJUNCT;
    Definition result = {0};
    vec_reserve(arena, &result, definition->count + 1);
    vec_each (disjunct, definition) {
        const Edit *edit = first;
        while (edit && edit->old != *disjunct)
            edit = edit->next;
        budget_spend(5);
        if (edit)
            add_made(arena, features, edit, &result);
        else if (!generalises || !conjunction_implies(&(*disjunct)->conditions, first->made.at))
            vec_push(arena, &result, *disjunct);
    }
    if (!first->old)
        add_made(arena, features, first, &result);
    return result;
}
