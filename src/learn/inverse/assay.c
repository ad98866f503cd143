#include "learn/inverse/assay.h"

#include "base/kernel.h"

#include <string.h>

enum { SAMPLE_GROWTH = 8 };

static Examples sample_of(Arena *arena, const Examples *all, size_t size)
{
    if (size >= all->count)
        return *all;
    TermId *tuples = NEW_ARRAY(arena, TermId, size * all->arity);
    budget_spend(size);
    for (size_t i = 0; i < size; i++)
        memcpy(tuples + i * all->arity, examples_tuple(all, i * all->count / size),
               all->arity * sizeof *tuples);
    return (Examples){all->arity, size, tuples, NULL};
}

Assay assay_new(Arena *arena, const Inverter *inverter, const Aim *aim, const Examples open[2])
{
    Assay assay = {arena, inverter,
                   .direct = !aim->above && !inverter_calls_goal(inverter, &(Clauses){0}),
                   .join.arena = arena};
    for (size_t size = SAMPLE_SIZE;; size *= SAMPLE_GROWTH) {
        vec_push(
            arena, &assay.stages,
            (Stage){{sample_of(arena, &open[false], size), sample_of(arena, &open[true], size)}});
        if (size >= MAX(open[false].count, open[true].count))
            break;
    }
    vec_each (rule, &inverter->rules)
        vec_push(arena, &assay.rules, *rule);
    vec_push(arena, &assay.rules, NULL);
    vec_reserve(arena, &assay.args, (size_t)(RULE_LITERALS + 1) * KEY_LIMIT);
    return assay;
}

Glimpse assay_everything(const Assay *assay)
{
    Glimpse glimpse = {{{0}}};
    for (int positive = 0; positive < 2; positive++)
        bitset_fill(glimpse.sets[positive], assay->stages.at[0].examples[positive].count);
    return glimpse;
}

/* The head's arguments come first in `args`. */
void assay_choose(Assay *assay, const InverseRoute *route, const Clause *rule)
{
    vec_last(&assay->rules) = rule;
    if (!assay->direct)
        return;
    JoinLiteral body[RULE_LITERALS];
    uint8_t roles[RULE_VARIABLES] = {VARIABLE_INNER};
    Argument *args = assay->args.at;
    for (uint32_t i = 0; i < rule->count; i++) {
        const Term *atom = rule->literals[i].atom;
        if (i > 0)
            body[i - 1] = (JoinLiteral){route->facts[i - 1].stock->relation, .args = args};
        for (uint32_t place = 0; place < atom->arity; place++)
            *args++ = argument_of(atom->args[place]);
    }
    memset(roles, VARIABLE_GIVEN, rule->literals[0].atom->variables);
    if (!join_plan(&assay->join, &(JoinBody){body, rule->count - 1, rule->variables, roles, 0}))
        budget_fault("a rule of facts cannot be joined");
}

/* Makes the sets of the stage's examples that the candidate derives. */
static void derive(Assay *assay, Arena *arena, const Stage *stage, Word *derived[2])
{
    if (!assay->direct)
        inverter_run(assay->inverter, arena, &assay->rules, stage->examples, 2, derived);
    for (int positive = 0; positive < 2 && assay->direct; positive++) {
        const Examples *examples = &stage->examples[positive];
        derived[positive] = bitset_new(arena, examples->count);
        join_test(&assay->join, assay->args.at, examples->arity, examples->tuples, examples->count,
                  derived[positive]);
    }
}

static Reach scale_up(const Assay *assay, size_t stage, Word *const derived[2])
{
    double counts[2];
    for (int positive = 0; positive < 2; positive++) {
        const size_t size = assay->stages.at[stage].examples[positive].count;
        counts[positive] = (double)bitset_count(derived[positive], bitset_words(size)) *
                           (double)vec_last(&assay->stages).examples[positive].count /
                           (double)MAX(size, 1);
    }
    return (Reach){counts[true], counts[false]};
}

Reach assay_glance(Assay *assay, Glimpse *glimpse)
{
    TermId tuples[2][SAMPLE_SIZE * RULE_VARIABLES];
    Stage few;
    for (int positive = 0; positive < 2; positive++) {
        const Examples *sample = &assay->stages.at[0].examples[positive];
        few.examples[positive] = (Examples){sample->arity, 0, tuples[positive], NULL};
        TermId *next = tuples[positive];
        bitset_each (index, glimpse->sets[positive], sample->count) {
            for (uint32_t i = 0; i < sample->arity; i++)
                *next++ = examples_tuple(sample, index)[i];
            few.examples[positive].count++;
        }
    }
    Word *held[2];
    derive(assay, assay->arena, &few, held);
    for (int positive = 0; positive < 2; positive++) {
        size_t place = 0;
        bitset_each (index, glimpse->sets[positive], SAMPLE_SIZE)
            if (!bitset_has(held[positive], place++))
                bitset_remove(glimpse->sets[positive], index);
        arena_release(assay->arena, held[positive], bitset_words(place) * sizeof(Word));
    }
    return scale_up(assay, 0, (Word *[]){glimpse->sets[false], glimpse->sets[true]});
}

Reach assay_measure(Assay *assay, size_t stage)
{
    Arena *arena = arena_new(assay->arena);
    Word *derived[2];
    derive(assay, arena, &assay->stages.at[stage], derived);
    const Reach reach = scale_up(assay, stage, derived);
    arena_free(arena);
    return reach;
}

Reach assay_conclude(Assay *assay, Reach reach)
{
    const Inverter *inverter = assay->inverter;
    if (!assay->direct || !inverter_calls_goal(inverter, &assay->rules))
        return reach;
    Arena *arena = arena_new(assay->arena);
    const Examples *negatives = &vec_last(&assay->stages).examples[false];
    Word *derived;
    inverter_run(inverter, arena, &assay->rules, negatives, 1, &derived);
    reach.negatives = (double)bitset_count(derived, bitset_words(negatives->count));
    arena_free(arena);
    return reach;
}
