#include "learn/relational/cuts.h"

/* The cuts are split so many times over, and so many are kept on either side of each split. */
enum { SPLIT_DEPTH = 3, NEIGHBOURS = 64 };

/* The examples below a cut, or with a code. */
typedef struct {
    uint32_t all, positives;
} Share;

typedef VEC(Share) Shares;

/* The greater its sum over some parts, the better their shares of positives predict the class. */
static double purity(Share from, Share to)
{
    const double positives = to.positives - from.positives;
    return positives * positives / (to.all - from.all);
}

/* `below` has an entry for no cut, for each cut, and for all examples. */
static void keep_around_splits(const Shares *below, size_t low, size_t high, unsigned depth,
                               Word *kept)
{
    if (depth == 0 || high - low < 2)
        return;
    size_t best = low + 1;
    double most = 0;
    budget_spend(high - low);
    for (size_t i = low + 1; i < high; i++) {
        const double sum =
            purity(below->at[low], below->at[i]) + purity(below->at[i], below->at[high]);
        best = sum > most ? i : best;
        most = MAX(most, sum);
    }
    for (size_t i = best - MIN(best - 1, NEIGHBOURS);
         i <= best + NEIGHBOURS && i + 1 < below->count; i++)
        bitset_add(kept, i - 1);
    keep_around_splits(below, low, best, depth - 1, kept);
    keep_around_splits(below, best, high, depth - 1, kept);
}

static void thin_out(Arena *scratch, const Shares *below, Indexes *cuts)
{
    Word *kept = bitset_new(scratch, cuts->count);
    keep_around_splits(below, 0, below->count - 1, SPLIT_DEPTH, kept);
    const size_t close = bitset_count(kept, bitset_words(cuts->count));
    const size_t others = cuts->count - close, room = CUT_LIMIT - close;
    size_t count = 0;
    for (size_t i = 0, other = 0; i < cuts->count; i++) {
        other += !bitset_has(kept, i);
        if (bitset_has(kept, i) || other * room / others > (other - 1) * room / others)
            cuts->at[count++] = cuts->at[i];
    }
    cuts->count = count;
}

Indexes cuts_find(Arena *arena, const Features *features, const Feature *feature, bool *coarse)
{
    Arena *scratch = arena_new(arena);
    Share *shares = NEW_ARRAY(scratch, Share, feature->codes + 1), sum = {0}, last = {0};
    budget_spend(features->count / 4);
    for (size_t row = 0; row < features->count; row++) {
        Share *share = &shares[column_cell(&feature->column, row)];
        share->all++;
        share->positives += bitset_has(features->positive, row);
    }
    Indexes cuts = {0};
    Shares below = {0};
    vec_push(scratch, &below, sum);
    for (uint32_t code = 1; code <= feature->column.attribute.values.count; code++) {
        const Share share = shares[code];
        const uint32_t positives = last.positives + share.positives;
        if (last.all && share.all && positives > 0 && positives < last.all + share.all) {
            vec_push(arena, &cuts, code);
            vec_push(scratch, &below, sum);
        }
        last = share.all ? share : last;
        sum = (Share){sum.all + share.all, sum.positives + share.positives};
    }
    vec_push(scratch, &below, sum);
    *coarse = cuts.count > CUT_LIMIT;
    if (*coarse)
        thin_out(scratch, &below, &cuts);
    arena_free(scratch);
    return cuts;
}
