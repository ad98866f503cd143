#include "decide/datalog/batch.h"

#include "eval/least/least.h"
#include "logic/number.h"

static uint32_t batch_of(Docket *docket, Symbol goal)
{
    for (uint32_t i = docket->batches.count; i-- > 0;)
        if (docket->batches.at[i].goal == goal)
            return i;
    vec_push(docket->arena, &docket->batches, (Batch){.goal = goal});
    return docket->batches.count - 1;
}

void docket_fill(Docket *docket, const HypothesisCheck *check, Indexes *clash)
{
    const Theory *theory = check->theory;
    VEC(const Term *) atoms = {0};
    vec_reserve(docket->arena, &docket->cases, theory->example_count);
    for (size_t example = 0; example < theory->example_count; example++) {
        const Literal literal = theory_classification(theory, example);
        const Term *atom = literal.atom;
        budget_spend(4);
        if (check->goal != SYMBOL_NONE && atom->symbol != check->goal)
            continue;
        const uint32_t number = batch_of(docket, atom->symbol);
        Batch *batch = &docket->batches.at[number];
        docket->compound |= atom->depth > 2;
        const Term *evaluated = atom->depth > 2 ? number_evaluate(theory->bank, atom) : atom;
        for (uint32_t i = 0; i < atom->arity; i++)
            vec_push(docket->arena, &batch->tuples, evaluated->args[i]->id);
        vec_push(docket->arena, &docket->cases,
                 (Case){example, batch->count++, number, literal.positive});
        vec_push(docket->arena, &atoms, evaluated);
    }
    vec_each (batch, &docket->batches)
        batch->positive = bitset_new(docket->arena, batch->count);
    vec_each (example, &docket->cases)
        if (example->positive)
            bitset_add(docket->batches.at[example->batch].positive, example->place);
    Word *told[2] = {bitset_new(docket->arena, bank_term_count(theory->bank)),
                     bitset_new(docket->arena, bank_term_count(theory->bank))};
    for (size_t i = 0; i < atoms.count && clash->count == 0; i++) {
        const bool positive = docket->cases.at[i].positive;
        bitset_add(told[positive], atoms.at[i]->id);
        if (!bitset_has(told[!positive], atoms.at[i]->id))
            continue;
        size_t first = 0;
        while (atoms.at[first] != atoms.at[i])
            first++;
        vec_push(check->arena, clash, docket->cases.at[first].number);
        vec_push(check->arena, clash, docket->cases.at[i].number);
    }
    vec_release(docket->arena, &atoms);
}

/* Whether the positive ones among the first `count` examples, as facts, derive a negative one. */
static bool clash_within(Arena *scratch, const Docket *docket, const Theory *theory,
                         const ProgramRules *rules, size_t count)
{
    Arena *arena = arena_new(scratch);
    const size_t goals = docket->batches.count;
    GivenFacts *given = NEW_ARRAY(arena, GivenFacts, goals);
    Relation **denied = NEW_ARRAY(arena, Relation *, goals);
    for (size_t i = 0; i < goals; i++) {
        const Symbol goal = docket->batches.at[i].goal;
        denied[i] = relation_new(arena, symbol_info(theory->bank, goal)->arity);
        given[i] = (GivenFacts){goal, relation_new(arena, denied[i]->arity)};
    }
    for (size_t i = 0; i < count; i++) {
        const Case example = docket->cases.at[i];
        Relation *into = example.positive ? given[example.batch].relation : denied[example.batch];
        const TermId *tuples = docket->batches.at[example.batch].tuples.at;
        relation_add(into, tuples ? tuples + (size_t)example.place * into->arity : NULL);
        budget_spend(3);
    }
    for (size_t i = 0; i < goals; i++)
        relation_freeze(given[i].relation);
    LeastModel *model = least_new(arena, bank_fork(arena, theory->bank), theory,
                                  (LeastOptions){rules, given, .given_count = goals});
    bool clash = false;
    for (size_t i = 0; i < goals && !clash; i++) {
        const size_t rows = (size_t)denied[i]->count;
        Word *holds = bitset_new(arena, rows);
        least_test(model, given[i].predicate, denied[i]->tuples, rows, holds);
        clash = bitset_next(holds, rows, 0) < rows;
    }
    if (least_ill_sorted(model))
        budget_stop(LIMIT_ARITHMETIC);
    arena_free(arena);
    return clash;
}

size_t docket_first_clash(Arena *scratch, const Docket *docket, const Theory *theory,
                          const ProgramRules *rules, size_t known)
{
    size_t allowed = 0, clashing = docket->cases.count;
    if (known == SIZE_MAX && !clash_within(scratch, docket, theory, rules, clashing))
        return SIZE_MAX;
    while (docket->cases.at[clashing - 1].number > known)
        clashing--;
    while (clashing - allowed > 1) {
        const size_t middle = allowed + (clashing - allowed) / 2;
        *(clash_within(scratch, docket, theory, rules, middle) ? &clashing : &allowed) = middle;
    }
    return docket->cases.at[clashing - 1].number;
}
