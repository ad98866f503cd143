#include "learn/current_best/refinement.h"

#include <stdlib.h>

void refiner_offer(const Refiner *refiner, Repairs *repairs, Edit edit, size_t covered)
{
    vec_push(refiner->arena, repairs, (Repair){edit, covered, repairs->count});
}

Edit refiner_edit(const Refiner *refiner, EditKind kind, const Disjunct *old, Conditions changed,
                  Conditions made)
{
    return (Edit){kind, old, changed, {arena_copy(refiner->arena, &made, sizeof made), 1, 1}, NULL};
}

Word *refiner_rows(const Refiner *refiner, const Condition *condition, bool truth)
{
    Word *rows = arena_alloc(refiner->arena, refiner->words * sizeof *rows);
    condition_select(condition, truth, 0, refiner->seen, rows);
    return rows;
}

void refiner_list_conditions(const Refiner *refiner, const Feature *feature, uint32_t code,
                             Conditions *list)
{
    Condition group;
    if (code == CELL_UNKNOWN)
        return;
    if (code_is_number(feature, code)) {
        vec_push(refiner->arena, list, condition_at(feature, SYMBOL_GREATER_EQUAL, code));
        vec_push(refiner->arena, list, condition_at(feature, SYMBOL_LESS_EQUAL, code));
        return;
    }
    vec_each (category, &feature->column.attribute.categories)
        if (condition_in(feature, category->predicate, &category->values, &group) &&
            range_has(group.codes, code))
            vec_push(refiner->arena, list, group);
    vec_push(refiner->arena, list, condition_is(feature, code));
    condition_prepare(refiner->features, &vec_last(list));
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

Repairs repairs_sorted(Repairs repairs)
{
    if (repairs.count > 1)
        qsort(repairs.at, repairs.count, sizeof *repairs.at, compare_repairs);
    return repairs;
}

Repairs repairs_open(Arena *arena, const Tallies *tallies, size_t row, bool split)
{
    const Features *features = tallies->features;
    const size_t seen = row + 1;
    const Refiner refiner = {arena,
                             features,
                             row,
                             seen,
                             bitset_words(seen),
                             bitset_new(arena, seen),
                             bitset_new(arena, seen),
                             bitset_new(arena, seen)};
    bitset_fill(refiner.spare, seen);
    bitset_and(refiner.positive, refiner.spare, features->positive, refiner.words);
    bitset_and_not(refiner.negative, refiner.spare, features->positive, refiner.words);
    return bitset_has(features->positive, row) ? refiner_generalise(&refiner, &tallies->definition)
                                               : refiner_specialise(&refiner, tallies, split);
}

static bool conjunction_implies(const Conditions *a, const Conditions *b)
{
    vec_each (wanted, b) {
        bool implied = false;
        vec_each (given, a)
            implied |= given->feature == wanted->feature && condition_implies(given, wanted);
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
    const uint64_t tested = generalises ? conditions_digest(features, first->made.at) : 0;
    Definition result = {0};
    budget_spend(1 + definition->count);
    vec_reserve(arena, &result, definition->count + 1);
    vec_each (disjunct, definition) {
        const Edit *edit = first;
        while (edit && edit->old != *disjunct)
            edit = edit->next;
        if (edit)
            add_made(arena, features, edit, &result);
        else if (!generalises || tested & ~(*disjunct)->tested ||
                 !conjunction_implies(&(*disjunct)->conditions, first->made.at))
            vec_push(arena, &result, *disjunct);
    }
    if (!first->old)
        add_made(arena, features, first, &result);
    return result;
}
