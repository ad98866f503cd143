#include "kb/argument.h"

#include <assert.h>

const Query *argument_split(Arena *arena, const Query *query, Statements *premises)
{
    const Sequent *argument = query->argument;
    if (!argument)
        return query;
    assert(query->sentence->kind == FORMULA_IMPLIES);
    const Formula *all = query->sentence->parts[0];
    const size_t count = argument->places.count;
    assert(count == 1 || (all->kind == FORMULA_AND && all->count == count));
    for (size_t i = 0; i < count; i++) {
        const Statement premise = {STATEMENT_SENTENCE, .span = argument->places.at[i],
                                   .sentence = count == 1 ? all : all->parts[i]};
        vec_push(arena, premises, arena_copy(arena, &premise, sizeof premise));
    }
    const Query conclusion = {query->sentence->parts[1], argument->asked,
                              .expected = query->expected};
    return arena_copy(arena, &conclusion, sizeof conclusion);
}

const Theory *argument_theory(Arena *arena, const Theory *theory, const Statements *premises)
{
    Statements all = {0};
    vec_reserve(arena, &all, theory->statements.count + premises->count);
    vec_each (statement, &theory->statements)
        vec_push(arena, &all, *statement);
    vec_each (premise, premises)
        vec_push(arena, &all, *premise);
    return theory_new(arena, theory->bank, all.at, all.count);
}
