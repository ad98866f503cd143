#include "learn/inverse/coverage.h"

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

Estimator estimator_new(Arena *arena, const Inverter *inverter, const Target *target,
                        const Examples open[2])
{
    Estimator estimator = {
        arena, inverter, .direct = !target->above && !inverter_calls_goal(inverter, &(Clauses){0}),
        .join.arena = arena};
    for (size_t size = SAMPLE_SIZE;; size *= SAMPLE_GROWTH) {
        vec_push(
            arena, &estimator.stages,
            (Stage){{sample_of(arena, &open[false], size), sample_of(arena, &open[true], size)}});
        if (size >= MAX(open[false].count, open[true].count))
            break;
    }
    vec_each (rule, &inverter->rules)
        vec_push(arena, &estimator.rules, *rule);
    vec_push(arena, &estimator.rules, NULL);
    vec_reserve(arena, &estimator.args, (size_t)(RULE_LITERALS + 1) * KEY_LIMIT);
    return estimator;
}

SampleCover estimator_everything(const Estimator *estimator)
{
    SampleCover cover = {{{0}}};
    for (int positive = 0; positive < 2; positive++)
        bitset_fill(cover.sets[positive], estimator->stages.at[0].examples[positive].count);
    return cover;
}

/* The head's arguments come first in `args`. */
void estimator_choose(Estimator *estimator, const InverseRoute *route, const Clause *rule)
{
    vec_last(&estimator->rules) = rule;
    if (!estimator->direct)
        return;
    assert(rule->count <= RULE_LITERALS + 1 && rule->variables <= RULE_VARIABLES);
    JoinLiteral body[RULE_LITERALS];
    uint8_t roles[RULE_VARIABLES] = {VARIABLE_INNER};
    Argument *args = estimator->args.at;
    for (uint32_t i = 0; i < rule->count; i++) {
        const Term *atom = rule->literals[i].atom;
        if (i > 0)
            body[i - 1] = (JoinLiteral){route->facts[i - 1].source->relation, .args = args};
        for (uint32_t place = 0; place < atom->arity; place++)
            *args++ = argument_of(atom->args[place]);
    }
    memset(roles, VARIABLE_GIVEN, rule->literals[0].atom->variables);
    if (!join_plan(&estimator->join, &(JoinBody){body, rule->count - 1, rule->variables, roles, 0}))
        budget_fault("a rule of facts cannot be joined");
}

/* Makes the sets of the stage's examples that the candidate derives. */
static void derive(Estimator *estimator, Arena *arena, const Stage *stage, Word *derived[2])
{
    if (!estimator->direct)
        inverter_run(estimator->inverter, arena, &estimator->rules, stage->examples, 2, derived);
    for (int positive = 0; positive < 2 && estimator->direct; positive++) {
        const Examples *examples = &stage->examples[positive];
        derived[positive] = bitset_new(arena, examples->count);
        join_test(&estimator->join, estimator->args.at, examples->arity, examples->tuples,
                  examples->count, derived[positive]);
    }
}

static Covered scale_up(const Estimator *estimator, size_t stage, Word *const derived[2])
{
    double counts[2];
    for (int positive = 0; positive < 2; positive++) {
        const size_t size = estimator->stages.at[stage].examples[positive].count;
        counts[positive] = (double)bitset_count(derived[positive], bitset_words(size)) *
                           (double)vec_last(&estimator->stages).examples[positive].count /
                           (double)MAX(size, 1);
    }
    return (Covered){counts[true], counts[false]};
}

Covered estimator_sample(Estimator *estimator, SampleCover *cover)
{
    TermId tuples[2][SAMPLE_SIZE * RULE_VARIABLES];
    Stage few;
    for (int positive = 0; positive < 2; positive++) {
        const Examples *sample = &estimator->stages.at[0].examples[positive];
        few.examples[positive] = (Examples){sample->arity, 0, tuples[positive], NULL};
        TermId *next = tuples[positive];
        bitset_each (index, cover->sets[positive], sample->count) {
            for (uint32_t i = 0; i < sample->arity; i++)
                *next++ = examples_tuple(sample, index)[i];
            few.examples[positive].count++;
        }
    }
    Word *held[2];
    derive(estimator, estimator->arena, &few, held);
    for (int positive = 0; positive < 2; positive++) {
        size_t place = 0;
        bitset_each (index, cover->sets[positive], SAMPLE_SIZE)
            if (!bitset_has(held[positive], place++))
                bitset_remove(cover->sets[positive], index);
        arena_release(estimator->arena, held[positive], bitset_words(place) * sizeof(Word));
    }
    return scale_up(estimator, 0, (Word *[]){cover->sets[false], cover->sets[true]});
}

Covered estimator_measure(Estimator *estimator, size_t stage)
{
    assert(stage < estimator->stages.count);
    Arena *arena = arena_new(estimator->arena);
    Word *derived[2];
    derive(estimator, arena, &estimator->stages.at[stage], derived);
    const Covered covered = scale_up(estimator, stage, derived);
    arena_free(arena);
    return covered;
}

Covered estimator_conclude(Estimator *estimator, Covered covered)
{
    const Inverter *inverter = estimator->inverter;
    if (!estimator->direct || !inverter_calls_goal(inverter, &estimator->rules))
        return covered;
    Arena *arena = arena_new(estimator->arena);
    const Examples *negatives = &vec_last(&estimator->stages).examples[false];
    Word *derived;
    inverter_run(inverter, arena, &estimator->rules, negatives, 1, &derived);
    covered.negatives = (double)bitset_count(derived, bitset_words(negatives->count));
    arena_free(arena);
    return covered;
}
