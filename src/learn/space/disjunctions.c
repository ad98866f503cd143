#include "learn/space/disjunctions.h"

#include "base/sort.h"

#include <string.h>

bool disjunctions_fit(const Axes *axes)
{
    double objects = 1, conjunctions = 1;
    vec_each (axis, &axes->axes) {
        objects *= axis->places;
        conjunctions *=
            axis->numeric ? axis->named * (axis->named + 1.0) / 2 : (double)axis->taxa.count;
    }
    return objects <= OBJECT_LIMIT && conjunctions <= CONJUNCTION_LIMIT;
}

/* ---- Sets of objects. An object's number has a digit for each axis, the first one lowest. */

static const Word *slab(Disjunctions *list, size_t axis, size_t stride, Range places)
{
    const uint64_t key = (uint64_t)axis << 48 | (uint64_t)places.low << 24 | places.high;
    Word *set = map_pointer(&list->slabs, key);
    if (set)
        return set;
    set = bitset_new(list->arena, list->objects);
    budget_spend(list->objects / 2);
    for (size_t object = 0; object < list->objects; object++)
        if (range_has(places, object / stride % list->axes->axes.at[axis].places))
            bitset_add(set, object);
    *map_at(list->arena, &list->slabs, key) = (uintptr_t)set;
    return set;
}

static void fill_box(Disjunctions *list, const Range *box, Word *set)
{
    bitset_fill(set, list->objects);
    for (size_t i = 0, stride = 1; i < list->axes->axes.count; i++) {
        const uint32_t places = list->axes->axes.at[i].places;
        budget_spend(1 + list->words / 32);
        if (box[i].high - box[i].low + 1 < places)
            bitset_and(set, set, slab(list, i, stride, box[i]), list->words);
        stride *= places;
    }
}

/* The objects in a box: one, or else a set. */
typedef struct {
    size_t object;
    const Word *set;
    Covering covering;
    bool positive;
    uint32_t row;
} Probe;

/* The set lasts until the next probe is made. */
static Probe probe_box(Disjunctions *list, const Range *box, Covering covering)
{
    Probe probe = {.covering = covering};
    for (size_t i = list->axes->axes.count; i-- > 0;) {
        probe.object = probe.object * list->axes->axes.at[i].places + box[i].low;
        probe.set = box[i].low < box[i].high ? list->inside : probe.set;
    }
    if (probe.set)
        fill_box(list, box, list->inside);
    return probe;
}

static Probe probe_row(Disjunctions *list, size_t row)
{
    const bool positive = bitset_has(list->axes->features->positive, row);
    axes_row_box(list->axes, row, list->box);
    Probe probe = probe_box(list, list->box, rules_covering(&list->rules, positive));
    probe.positive = positive;
    probe.row = row;
    return probe;
}

bool disjunctions_include(const Disjunctions *list, const Word *outer, const Word *inner)
{
    size_t i = 0;
    while (i < list->words && !(inner[i] & ~outer[i]))
        i++;
    budget_spend(1 + i / 16);
    return i == list->words;
}

static bool covers(const Disjunctions *list, const Word *extension, const Probe *probe)
{
    budget_spend(1);
    if (!probe->set)
        return bitset_has(extension, probe->object);
    if (probe->covering == COVERS_SURELY)
        return disjunctions_include(list, extension, probe->set);
    return bitset_count_and(extension, probe->set, list->words) > 0;
}

static bool errs(const Disjunctions *list, const Word *extension, const Probe *probe)
{
    return covers(list, extension, probe) != probe->positive;
}

/* ---- Listing */

typedef struct {
    Disjunctions *list;
    Arena *scratch;
    VEC(Probe) positives, negatives;
    Conjunctions candidates; /* The conjunctions that cover few enough negative examples. */
    Word **covering;         /* For each positive example, the candidates that cover it, or NULL. */
    HashTable table;
    VEC(Conjunction) parts;
    VEC(Word *) unions; /* Of the first 0, 1, … parts. */
    size_t room;        /* For so many parts in this round. */
    size_t limit;
} Lister;

/* Keeps the disjunction of the parts if it is new and makes few enough errors. */
static void offer(Lister *lister, const Word *extension)
{
    Disjunctions *list = lister->list;
    const size_t size = list->words * sizeof(Word);
    const uint64_t hash = hash_bytes(extension, size);
    budget_spend(3 + list->words / 8);
    for (HashProbe probe = hash_probe(hash); hash_next(&lister->table, &probe);)
        if (memcmp(list->concepts.at[probe.index].member.extension, extension, size) == 0)
            return;
    uint32_t errors = 0;
    vec_each (probe, &lister->positives)
        errors += errs(list, extension, probe);
    vec_each (probe, &lister->negatives)
        errors += errs(list, extension, probe);
    if (errors > list->rules.tolerance)
        return;
    list->complete = list->concepts.count + 1 < lister->limit;
    const Member member = {
        arena_copy(list->arena, lister->parts.at, lister->parts.count * sizeof(Conjunction)),
        lister->parts.count, arena_copy(list->arena, extension, size)};
    hash_insert(lister->scratch, &lister->table, hash, list->concepts.count);
    vec_push(list->arena, &list->concepts,
             (Listed){member, errors, bitset_count(extension, list->words)});
}

/* Adds a candidate to the parts, whose union was `before`, and returns the new union. */
static const Word *add_part(Lister *lister, const Word *before, size_t candidate)
{
    Disjunctions *list = lister->list;
    Conjunction part = lister->candidates.at[candidate];
    vec_push(lister->scratch, &lister->parts, part);
    Word *after = lister->unions.at[lister->parts.count];
    for (size_t i = 0; i < list->axes->axes.count; i++)
        list->box[i] = conjunction_places(&list->axes->axes.at[i], part);
    fill_box(list, list->box, after);
    bitset_or(after, after, before, list->words);
    return after;
}

static const Word *candidates_covering(Lister *lister, size_t positive)
{
    const Axes *axes = lister->list->axes;
    if (lister->covering[positive])
        return lister->covering[positive];
    Word *set = bitset_new(lister->scratch, lister->candidates.count);
    const Range *box = lister->list->box;
    axes_row_box(axes, lister->positives.at[positive].row, lister->list->box);
    budget_spend(lister->candidates.count);
    for (size_t i = 0; i < lister->candidates.count; i++) {
        size_t met = 0;
        for (; met < axes->axes.count; met++) {
            const Range places = conjunction_places(&axes->axes.at[met], lister->candidates.at[i]);
            if (places.high < box[met].low || places.low > box[met].high)
                break;
        }
        if (met == axes->axes.count)
            bitset_add(set, i);
    }
    return lister->covering[positive] = set;
}

static size_t next_uncovered(const Lister *lister, const Word *extension, size_t from)
{
    while (from < lister->positives.count &&
           covers(lister->list, extension, &lister->positives.at[from]))
        from++;
    return from;
}

/* Fills the room with parts, each for the first positive example that is neither covered nor among
 * the `spare` ones that may be given up. */
static void cover(Lister *lister, const Word *extension, size_t from, size_t spare)
{
    const size_t count = lister->candidates.count, words = bitset_words(count),
                 end = lister->positives.count;
    if (lister->parts.count == lister->room) {
        offer(lister, extension);
        return;
    }
    Word *open = bitset_new(lister->scratch, count);
    for (size_t first = next_uncovered(lister, extension, from); first < end;
         first = next_uncovered(lister, extension, first + 1)) {
        memcpy(open, candidates_covering(lister, first), words * sizeof *open);
        const bool last = spare == 0 && lister->parts.count + 1 == lister->room;
        for (size_t i = first; last && (i = next_uncovered(lister, extension, i + 1)) < end;) {
            budget_spend(words / 32);
            bitset_and(open, open, candidates_covering(lister, i), words);
        }
        budget_spend(1 + words / 8);
        for (size_t i = 0; lister->list->complete && (i = bitset_next(open, count, i)) < count;
             i++) {
            cover(lister, add_part(lister, extension, i), first + 1, spare);
            lister->parts.count--;
        }
        if (spare-- == 0)
            break;
    }
    arena_release(lister->scratch, open, words * sizeof *open);
}

/* A disjunction with a part that no positive example needs extends one of the last round. */
static void extend(Lister *lister, size_t from, size_t end)
{
    for (size_t i = from; i < end; i++) {
        const Member member = lister->list->concepts.at[i].member;
        for (size_t j = 0; j < member.count; j++)
            vec_push(lister->scratch, &lister->parts, member.parts[j]);
        for (size_t j = 0; j < lister->candidates.count && lister->list->complete; j++) {
            offer(lister, add_part(lister, member.extension, j));
            lister->parts.count--;
        }
        lister->parts.count = 0;
    }
}

static void note_stage(const Lister *lister)
{
    Disjunctions *list = lister->list;
    Word *all = bitset_new(lister->scratch, list->objects),
         *some = bitset_new(lister->scratch, list->objects);
    bitset_fill(all, list->objects);
    vec_each (listed, &list->concepts) {
        budget_spend(1 + list->words / 8);
        bitset_and(all, all, listed->member.extension, list->words);
        bitset_or(some, some, listed->member.extension, list->words);
    }
    bitset_and_not(some, some, all, list->words);
    vec_push(list->arena, &list->stages,
             (Stage){list->concepts.count, list->objects - bitset_count(some, list->words)});
}

static void gather(Lister *lister, const Indexes *rows)
{
    Disjunctions *list = lister->list;
    Indexes negatives = {0};
    bool partial = false;
    for (size_t i = 0; i < (rows ? rows->count : list->axes->features->count); i++) {
        Probe probe = probe_row(list, rows ? rows->at[i] : i);
        budget_spend(list->axes->axes.count);
        if (probe.set)
            probe.set = arena_copy(lister->scratch, probe.set, list->words * sizeof(Word));
        if (probe.positive) {
            vec_push(lister->scratch, &lister->positives, probe);
        } else {
            vec_push(lister->scratch, &lister->negatives, probe);
            vec_push(lister->scratch, &negatives, probe.row);
            partial |= probe.set && probe.covering == COVERS_SURELY;
        }
    }
    SpaceRules single = list->rules;
    single.disjuncts = 1;
    Space *space = space_new(lister->scratch, list->axes, single, &negatives);
    /* If no negative example can be covered by several parts together, or at all, then any member
     * can be widened to one of most general parts. */
    const Family family = single.wanted == 1 && single.tolerance == 0 && !partial
                              ? diagram_boundary(space->diagram, space->family, SIDE_GENERAL)
                              : space->family;
    lister->candidates = diagram_list(list->arena, space->diagram, family, SIZE_MAX);
    lister->covering = NEW_ARRAY(lister->scratch, Word *, lister->positives.count);
}

Disjunctions *disjunctions_list(Arena *parent, const Axes *axes, SpaceRules rules,
                                const Indexes *rows)
{
    Arena *arena = arena_new(parent);
    Disjunctions *list = NEW(arena, Disjunctions);
    *list = (Disjunctions){arena, axes, rules, .objects = 1, .complete = true};
    vec_each (axis, &axes->axes)
        list->objects *= axis->places;
    list->words = bitset_words(list->objects);
    list->box = NEW_ARRAY(arena, Range, axes->axes.count);
    list->inside = bitset_new(arena, list->objects);
    Lister lister = {.list = list, .scratch = arena_new(arena)};
    lister.limit =
        MIN(rules.wanted ? rules.wanted : CONCEPT_LIMIT, EXTENSION_WORDS_LIMIT / list->words);
    gather(&lister, rows);
    vec_reserve(lister.scratch, &lister.parts, 1);
    for (size_t from = 0; lister.room <= rules.disjuncts && list->complete; lister.room++) {
        const size_t end = list->concepts.count;
        if (from == end && lister.room > lister.positives.count)
            break;
        vec_push(lister.scratch, &lister.unions, bitset_new(lister.scratch, list->objects));
        cover(&lister, lister.unions.at[0], 0, rules.tolerance);
        extend(&lister, from, end);
        from = end;
        if (lister.room > 0 && list->complete)
            note_stage(&lister);
    }
    arena_free(lister.scratch);
    return list;
}

/* ---- Questions */

void disjunctions_add(Disjunctions *list, size_t row)
{
    const Probe probe = probe_row(list, row);
    size_t kept = 0;
    vec_each (listed, &list->concepts) {
        listed->errors += errs(list, listed->member.extension, &probe);
        if (listed->errors <= list->rules.tolerance)
            list->concepts.at[kept++] = *listed;
    }
    list->concepts.count = kept;
}

/* Taken from the side inwards, a concept is extreme unless one that was kept lies beyond it. */
Members disjunctions_extremes(Arena *arena, const Disjunctions *list, Side side)
{
    const size_t count = list->concepts.count;
    uint64_t *keys = NEW_ARRAY(arena, uint64_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        const uint64_t covered = list->concepts.at[i].covered;
        keys[i] = (side == SIDE_GENERAL ? list->objects - covered : covered) << 32 | i;
    }
    sort_keys(keys, count);
    Members kept = {0};
    for (size_t i = 0; i < count; i++) {
        const Member *member = &list->concepts.at[(uint32_t)keys[i]].member;
        bool passed = false;
        for (size_t j = 0; j < kept.count && !passed; j++)
            passed = side == SIDE_GENERAL
                         ? disjunctions_include(list, kept.at[j].extension, member->extension)
                         : disjunctions_include(list, member->extension, kept.at[j].extension);
        if (!passed)
            vec_push(arena, &kept, *member);
    }
    arena_release(arena, keys, (count + 1) * sizeof *keys);
    return kept;
}

bool disjunctions_boundary_errs(Disjunctions *list, Side side, size_t row)
{
    Members extremes = disjunctions_extremes(list->arena, list, side);
    const Probe probe = probe_row(list, row);
    bool found = false;
    vec_each (member, &extremes)
        found |= errs(list, member->extension, &probe);
    vec_release(list->arena, &extremes);
    return found;
}

/* Fewer parts go before a smaller extension: the most specific concepts only repeat the data. */
Member disjunctions_choice(const Disjunctions *list)
{
    const Listed *best = list->concepts.at;
    vec_each (listed, &list->concepts)
        if (listed->errors < best->errors ||
            (listed->errors == best->errors && listed->member.count == best->member.count &&
             listed->covered < best->covered))
            best = listed;
    return best->member;
}

size_t disjunctions_count_covering(Disjunctions *list, const Range *box, Covering covering)
{
    const Probe probe = probe_box(list, box, covering);
    size_t count = 0;
    vec_each (listed, &list->concepts)
        count += covers(list, listed->member.extension, &probe);
    return count;
}

const Word *disjunctions_errors(Arena *arena, Disjunctions *list, const Member *member)
{
    Word *errors = bitset_new(arena, list->axes->features->count);
    for (size_t row = 0; row < list->axes->features->count; row++) {
        const Probe probe = probe_row(list, row);
        if (errs(list, member->extension, &probe))
            bitset_add(errors, row);
    }
    return errors;
}
