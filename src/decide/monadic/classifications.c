#include "decide/monadic/classifications.h"

static Word *examples_for(const Classifications *all, Claims *claims, Map *places, Wire condition)
{
    if (map_add(all->arena, places, condition)) {
        *map_find(places, condition) = claims->count;
        vec_push(all->arena, claims, (Claim){condition, bitset_new(all->arena, all->size)});
    }
    return claims->at[*map_find(places, condition)].examples;
}

/* Adds `count` bits to `set` from place `first` on; all ones if `bits` is NULL. */
static void add_bits(Word *set, size_t first, const Word *bits, size_t count)
{
    set += first / WORD_BITS;
    for (size_t i = 0; i < bitset_words(count); i++) {
        const size_t left = count - i * WORD_BITS;
        const Word word = bits ? bits[i] : left < WORD_BITS ? ((Word)1 << left) - 1 : ~(Word)0;
        const Word carried = word >> 1 >> (WORD_BITS - 1 - first % WORD_BITS);
        set[i] |= word << first % WORD_BITS;
        if (carried)
            set[i + 1] |= carried;
    }
}

static bool goal_condition(const Classifications *all, Symbol goal, Wire *condition)
{
    return (all->check->goal == SYMBOL_NONE || all->check->goal == goal) &&
           monadic_predicate(all->form->abstraction, goal, condition);
}

static void gather_goals(Classifications *all)
{
    Map places = {0};
    Wire goal;
    vec_each (run, &all->check->theory->runs) {
        if (run->table && goal_condition(all, run->table->goal, &goal)) {
            add_bits(examples_for(all, &all->goals, &places, goal), run->first, NULL, run->count);
            add_bits(all->positive, run->first, run->table->positive, run->count);
        }
        for (size_t i = 0; !run->table && i < run->count; i++) {
            const Literal said = run->statements[i]->classification;
            if (!goal_condition(all, said.atom->symbol, &goal))
                continue;
            bitset_add(examples_for(all, &all->goals, &places, goal), run->first + i);
            if (said.positive)
                bitset_add(all->positive, run->first + i);
        }
    }
    vec_each (claim, &all->goals)
        bitset_or(all->negative, all->negative, claim->examples, all->words);
    if (bitset_count(all->negative, all->words) < all->size) {
        all->ignored = bitset_new(all->arena, all->size);
        bitset_and_not(all->ignored, all->form->of_examples->everyone, all->negative, all->words);
    }
    bitset_and_not(all->negative, all->negative, all->positive, all->words);
}

static void gather_joint(Classifications *all)
{
    const Individuals *examples = &all->form->examples;
    Word *shared = bitset_new(all->arena, all->size);
    vec_each (alias, &examples->aliases.entries) {
        bitset_add(shared, alias->key);
        bitset_add(shared, alias->value);
    }
    Map so_far = {0}, places = {0};
    bitset_each (example, shared, all->size) {
        const Literal said = theory_classification(all->check->theory, example);
        Wire own;
        if (!goal_condition(all, said.atom->symbol, &own))
            continue;
        own = wire_signed(own, said.positive);
        uint64_t *together = map_at(all->arena, &so_far, individuals_original(examples, example));
        *together = circuit_and(&all->form->abstraction->circuit, *together, own);
        if (*together != own)
            bitset_add(examples_for(all, &all->joint, &places, *together), example);
    }
}

Classifications classifications_gather(Arena *arena, const HypothesisCheck *check,
                                       MonadicForm *form)
{
    const size_t size = check->theory->example_count;
    Classifications all = {arena,
                           check,
                           form,
                           size,
                           bitset_words(size),
                           .positive = bitset_new(arena, size),
                           .negative = bitset_new(arena, size)};
    gather_goals(&all);
    gather_joint(&all);
    return all;
}
