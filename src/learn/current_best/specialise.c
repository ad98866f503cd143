/* The repairs for a negative example: the disjuncts that let it in are narrowed or dropped. */
#include "learn/current_best/mender.h"

/* The conditions that the example fails and that the row `kept`, if it is one, meets. */
static Conditions list_barriers(const Mender *mender, size_t kept)
{
    Conditions all = {0}, barriers = {0};
    vec_each (feature, &mender->features->features) {
        const uint32_t code = column_cell(&feature->column, mender->row);
        if (code == CELL_UNKNOWN)
            continue;
        if (code_is_number(feature, code)) {
            vec_push(mender->arena, &all, condition_at(feature, SYMBOL_LESS, code));
            vec_push(mender->arena, &all, condition_at(feature, SYMBOL_GREATER, code));
            if (feature->absent)
                vec_push(mender->arena, &all, condition_is(feature, feature->absent));
            continue;
        }
        if (kept < mender->seen && !feature_is_boolean(feature) && !feature_is_numeric(feature))
            mender_list_conditions(mender, feature, column_cell(&feature->column, kept), &all);
        const size_t own = all.count;
        mender_list_conditions(mender, feature, code, &all);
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
    while (!mender_is_empty(mender, left)) {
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
        bitset_and_not(left, left, mender_rows(mender, best, true), mender->words);
    }
    mender_offer(mender, repairs, edit, 0);
}

/* The ways to keep the example out of one disjunct, which must go on covering `needed`. */
static Repairs narrowings(const Mender *mender, const Disjunct *disjunct, const Word *needed,
                          bool split)
{
    Repairs repairs = {0};
    const size_t count = bitset_count(needed, mender->words);
    if (count == 0)
        mender_offer(mender, &repairs, (Edit){EDIT_DROP_DISJUNCT, disjunct, .next = NULL}, 0);
    const Conditions barriers = list_barriers(mender, bitset_next(needed, mender->seen, 0));
    vec_each (barrier, &barriers)
        if (count_kept(mender, barrier, needed) == count)
            mender_offer(
                mender, &repairs,
                mender_edit(mender, EDIT_ADD_CONJUNCT, disjunct, (Conditions){barrier, 1, 1},
                            conjunction_with(mender->arena, &disjunct->conditions, *barrier)),
                0);
    if (repairs.count == 0 && split)
        offer_split(mender, disjunct, needed, &repairs);
    return repairs;
}

typedef struct {
    const Disjunct *disjunct;
    const Word *sure;
} Culprit;

typedef VEC(Culprit) Culprits;

static Culprits find_culprits(const Mender *mender, const Definition *definition)
{
    Culprits culprits = {0};
    budget_spend(definition->count);
    vec_each (disjunct, definition) {
        if (!conjunction_is(&(*disjunct)->conditions, TRUTH_UNKNOWN, mender->row))
            continue;
        Word *sure = bitset_new(mender->arena, mender->seen);
        conjunction_select(&(*disjunct)->conditions, TRUTH_TRUE, mender->seen, sure);
        vec_push(mender->arena, &culprits, (Culprit){*disjunct, sure});
    }
    return culprits;
}

/* The positive examples that only culprits cover. */
static Word *find_unsafe(const Mender *mender, const Tallies *tallies, const Culprits *culprits)
{
    Word *unsafe = bitset_new(mender->arena, mender->seen);
    vec_each (culprit, culprits)
        bitset_or(unsafe, unsafe, culprit->sure, mender->words);
    bitset_and(unsafe, unsafe, mender->positive, mender->words);
    bitset_each (row, unsafe, mender->seen) {
        uint32_t covering = 0;
        budget_spend(1 + culprits->count / 8);
        vec_each (culprit, culprits)
            covering += bitset_has(culprit->sure, row);
        if (covering < tallies->sure[row])
            bitset_remove(unsafe, row);
    }
    return unsafe;
}

/* Every disjunct that lets the example in must change. The later ones take their smallest repair,
 * and the choice is among those of the first. */
Repairs mender_specialise(const Mender *mender, const Tallies *tallies, bool split)
{
    Culprits culprits = find_culprits(mender, &tallies->definition);
    Word *unsafe = find_unsafe(mender, tallies, &culprits);
    Repairs repairs = {0};
    Word *needed = bitset_new(mender->arena, mender->seen);
    while (culprits.count) {
        const Culprit *culprit = &vec_pop(&culprits);
        const Edit *later = repairs.count ? &repairs.at[0].edit : NULL;
        bitset_and(needed, unsafe, culprit->sure, mender->words);
        vec_each (other, &culprits)
            bitset_and_not(needed, needed, other->sure, mender->words);
        repairs = repairs_sorted(narrowings(mender, culprit->disjunct, needed, split));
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
