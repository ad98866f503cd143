#include "decide/datalog/batch.h"

#include "decide/checker/tabling.h"
#include "eval/least/least.h"
#include "kb/usage.h"
#include "logic/number.h"

static uint32_t batch_of(Arena *arena, Batches *examples, const Term *atom)
{
    for (uint32_t i = examples->batches.count; i-- > 0;)
        if (examples->batches.at[i].goal == atom->symbol)
            return i;
    vec_push(arena, &examples->batches, (Batch){atom->symbol, .arity = atom->arity});
    return examples->batches.count - 1;
}

static Batches batches_new(Arena *arena, const Theory *theory, Symbol goal)
{
    Batches examples = {0};
    Indexes *clash = &examples.clash;
    VEC(const Term *) atoms = {0};
    vec_reserve(arena, &examples.cases, theory->example_count);
    for (size_t example = 0; example < theory->example_count; example++) {
        const Literal literal = theory_classification(theory, example);
        const Term *atom = literal.atom;
        budget_spend(4);
        if (goal != SYMBOL_NONE && atom->symbol != goal)
            continue;
        const uint32_t number = batch_of(arena, &examples, atom);
        Batch *batch = &examples.batches.at[number];
        examples.compound |= atom->depth > 2;
        const Term *evaluated = atom->depth > 2 ? number_evaluate(theory->bank, atom) : atom;
        for (uint32_t i = 0; i < atom->arity; i++)
            vec_push(arena, &batch->tuples, evaluated->args[i]->id);
        vec_push(arena, &examples.cases, (Case){example, batch->count++, number, literal.positive});
        vec_push(arena, &atoms, evaluated);
    }
    vec_each (batch, &examples.batches)
        batch->positive = bitset_new(arena, batch->count);
    vec_each (example, &examples.cases)
        if (example->positive)
            bitset_add(examples.batches.at[example->batch].positive, example->place);
    Word *told[2] = {bitset_new(arena, bank_term_count(theory->bank)),
                     bitset_new(arena, bank_term_count(theory->bank))};
    for (size_t i = 0; i < atoms.count && clash->count == 0; i++) {
        const bool positive = examples.cases.at[i].positive;
        bitset_add(told[positive], atoms.at[i]->id);
        if (!bitset_has(told[!positive], atoms.at[i]->id))
            continue;
        size_t first = 0;
        while (atoms.at[first] != atoms.at[i])
            first++;
        vec_push(arena, clash, examples.cases.at[first].number);
        vec_push(arena, clash, examples.cases.at[i].number);
    }
    vec_release(arena, &atoms);
    return examples;
}

static void *derive_batches(Arena *arena, const Theory *theory)
{
    const Batches all = batches_new(arena, theory, SYMBOL_NONE);
    return arena_copy(arena, &all, sizeof all);
}

Batches batches_of(Arena *arena, const Theory *theory, Symbol goal)
{
    const Symbols *goals = usage_goals(theory);
    return goal == SYMBOL_NONE || (goals->count == 1 && goals->at[0] == goal)
               ? *(const Batches *)theory_derived(theory, derive_batches)
               : batches_new(arena, theory, goal);
}

/* Whether the positive ones among the first `count` examples, as facts, derive a negative one. */
static bool clash_within(Arena *scratch, const Batch *batch, const Theory *theory,
                         const ProgramRules *rules, size_t count, bool by_checker)
{
    Arena *arena = arena_new(scratch);
    Bank *bank = bank_fork(arena, theory->bank);
    const GivenFacts given = {batch->goal, relation_new(arena, batch->arity)};
    Relation *denied = relation_new(arena, batch->arity);
    for (uint32_t i = 0; i < count; i++, budget_spend(3))
        relation_add(bitset_has(batch->positive, i) ? given.relation : denied,
                     batch_tuple(batch, i));
    relation_freeze(given.relation);
    bool clash = false, doubts;
    if (by_checker) {
        Tabling *tabling = tabling_new(arena, bank, theory, rules);
        tabling_give(tabling, batch->goal, given.relation);
        for (int32_t row = 0; row < denied->count && !clash; row++)
            clash = tabling_holds(tabling, batch->goal, relation_row(denied, row));
        doubts = tabling_doubts(tabling);
    } else {
        LeastModel *model =
            least_new(arena, bank, theory, (LeastOptions){rules, &given, .given_count = 1});
        const size_t rows = (size_t)denied->count;
        Word *holds = bitset_new(arena, rows);
        least_test(model, batch->goal, denied->tuples, rows, holds);
        clash = bitset_next(holds, rows, 0) < rows;
        doubts = least_ill_sorted(model);
    }
    if (doubts)
        budget_stop(LIMIT_ARITHMETIC);
    arena_free(arena);
    return clash;
}

bool batches_find_clash(Arena *scratch, const Batches *examples, const Theory *theory,
                        const ProgramRules *rules, size_t *first)
{
    assert(examples->batches.count == 1);
    const Batch *batch = examples->batches.at;
    size_t allowed = 0, clashing = batch->count;
    if (*first == SIZE_MAX && !clash_within(scratch, batch, theory, rules, clashing, false))
        return !clash_within(scratch, batch, theory, rules, clashing, true);
    while (examples->cases.at[clashing - 1].number > *first)
        clashing--;
    while (clashing - allowed > 1) {
        const size_t middle = allowed + (clashing - allowed) / 2;
        *(clash_within(scratch, batch, theory, rules, middle, false) ? &clashing : &allowed) =
            middle;
    }
    *first = examples->cases.at[clashing - 1].number;
    return clash_within(scratch, batch, theory, rules, clashing, true) &&
           !clash_within(scratch, batch, theory, rules, allowed, true);
}
