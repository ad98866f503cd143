/* The repairs for a negative example: the disjuncts that let it in are narrowed or dropped. */
#include "learn/current_best/refinement.h"

/* The conditions that the example fails and that the row `kept`, if it is one, meets. */
static Conditions list_separators(const Refiner *refiner, size_t kept)
{
    Conditions all = {0}, separators = {0};
    vec_each (feature, &refiner->features->features) {
        const uint32_t code = column_cell(&feature->column, refiner->row);
        if (code == CELL_UNKNOWN)
            continue;
        if (code_is_number(feature, code)) {
            vec_push(refiner->arena, &all, condition_at(feature, SYMBOL_LESS, code));
            vec_push(refiner->arena, &all, condition_at(feature, SYMBOL_GREATER, code));
            if (feature->absent)
                vec_push(refiner->arena, &all, condition_is(feature, feature->absent));
            continue;
        }
        if (kept < refiner->seen && !feature_is_boolean(feature) && !feature_is_numeric(feature))
            refiner_list_conditions(refiner, feature, column_cell(&feature->column, kept), &all);
        const size_t own = all.count;
        refiner_list_conditions(refiner, feature, code, &all);
        for (size_t i = own; i < all.count; i++)
            all.at[i] = condition_not(all.at[i]);
    }
    vec_each (condition, &all)
        if (condition_truth(condition, refiner->row) == TRUTH_FALSE &&
            (kept == refiner->seen || condition_truth(condition, kept) == TRUTH_TRUE))
            vec_push(refiner->arena, &separators, *condition);
    return separators;
}

static size_t count_kept(const Refiner *refiner, const Condition *barrier, const Word *needed)
{
    condition_select(barrier, true, 0, refiner->seen, refiner->spare);
    return bitset_count_and(refiner->spare, needed, refiner->words);
}

/* Covers the needed examples greedily with several separators. */
static void offer_split(const Refiner *refiner, const Disjunct *disjunct, const Word *needed,
                        Repairs *repairs)
{
    Edit edit = {EDIT_ADD_CONJUNCT, disjunct, .next = NULL};
    Word *left = arena_copy(refiner->arena, needed, refiner->words * sizeof *needed);
    while (!refiner_is_empty(refiner, left)) {
        const Conditions separators = list_separators(refiner, bitset_next(left, refiner->seen, 0));
        const Condition *best = NULL;
        size_t most = 0;
        vec_each (barrier, &separators) {
            const size_t count = count_kept(refiner, barrier, left);
            best = count > most ? barrier : best;
            most = MAX(most, count);
        }
        if (!best)
            return;
        vec_push(refiner->arena, &edit.changed, *best);
        vec_push(refiner->arena, &edit.made,
                 conjunction_with(refiner->arena, &disjunct->conditions, *best));
        bitset_and_not(left, left, refiner_rows(refiner, best, true), refiner->words);
    }
    refiner_offer(refiner, repairs, edit, 0);
}

/* The ways to keep the example out of one disjunct, which must go on covering `needed`. */
static Repairs narrowings(const Refiner *refiner, const Disjunct *disjunct, const Word *needed,
                          bool split)
{
    Repairs repairs = {0};
    const size_t count = bitset_count(needed, refiner->words);
    if (count == 0)
        refiner_offer(refiner, &repairs, (Edit){EDIT_DROP_DISJUNCT, disjunct, .next = NULL}, 0);
    const Conditions separators = list_separators(refiner, bitset_next(needed, refiner->seen, 0));
    vec_each (barrier, &separators)
        if (count_kept(refiner, barrier, needed) == count)
            refiner_offer(
                refiner, &repairs,
                refiner_edit(refiner, EDIT_ADD_CONJUNCT, disjunct, (Conditions){barrier, 1, 1},
                             conjunction_with(refiner->arena, &disjunct->conditions, *barrier)),
                0);
    if (repairs.count == 0 && split)
        offer_split(refiner, disjunct, needed, &repairs);
    return repairs;
}

typedef struct {
    const Disjunct *disjunct;
    const Word *sure;
} Overgeneral;

typedef VEC(Overgeneral) TooGeneral;

static TooGeneral find_too_general(const Refiner *refiner, const Definition *definition)
{
    TooGeneral too_general = {0};
    budget_spend(definition->count);
    vec_each (disjunct, definition) {
        if (!conjunction_is(&(*disjunct)->conditions, TRUTH_UNKNOWN, refiner->row))
            continue;
        Word *sure = bitset_new(refiner->arena, refiner->seen);
        conjunction_select(&(*disjunct)->conditions, TRUTH_TRUE, refiner->seen, sure);
        vec_push(refiner->arena, &too_general, (Overgeneral){*disjunct, sure});
    }
    return too_general;
}

/* The positive examples that only the overgeneral disjuncts cover. */
static Word *find_unsafe(const Refiner *refiner, const Tallies *tallies,
                         const TooGeneral *too_general)
{
    Word *unsafe = bitset_new(refiner->arena, refiner->seen);
    vec_each (overgeneral, too_general)
        bitset_or(unsafe, unsafe, overgeneral->sure, refiner->words);
    bitset_and(unsafe, unsafe, refiner->positive, refiner->words);
    bitset_each (row, unsafe, refiner->seen) {
        uint32_t covering = 0;
        budget_spend(1 + too_general->count / 8);
        vec_each (overgeneral, too_general)
            covering += bitset_has(overgeneral->sure, row);
        if (covering < tallies->sure[row])
            bitset_remove(unsafe, row);
    }
    return unsafe;
}

/* Every disjunct that lets the example in must change. The later ones take their smallest repair,
 * and the choice is among those of the first. */
Repairs refiner_specialise(const Refiner *refiner, const Tallies *tallies, bool split)
{
    TooGeneral too_general = find_too_general(refiner, &tallies->definition);
    Word *unsafe = find_unsafe(refiner, tallies, &too_general);
    Repairs repairs = {0};
    Word *needed = bitset_new(refiner->arena, refiner->seen);
    while (too_general.count) {
        const Overgeneral *overgeneral = &vec_pop(&too_general);
        const Edit *later = repairs.count ? &repairs.at[0].edit : NULL;
        bitset_and(needed, unsafe, overgeneral->sure, refiner->words);
        vec_each (other, &too_general)
            bitset_and_not(needed, needed, other->sure, refiner->words);
        repairs = repairs_sorted(narrowings(refiner, overgeneral->disjunct, needed, split));
        if (repairs.count == 0)
            break;
        vec_each (repair, &repairs)
            repair->edit.next = later;
        vec_each (barrier, &repairs.at[0].edit.changed) {
            condition_select(barrier, true, 0, refiner->seen, needed);
            bitset_and(needed, needed, overgeneral->sure, refiner->words);
            bitset_and_not(unsafe, unsafe, needed, refiner->words);
        }
    }
    return repairs;
}
