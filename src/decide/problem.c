#include "decide/problem.h"

#include "decide/datalog/horn.h"

enum { MANY_FACTS = 500, FACTS_PER_SENTENCE = 8, STEPS_PER_FACT = 20000 };

typedef struct {
    Arena *arena;
    Bank *bank;
    const Problem *problem;
    const Proof *proof;
} Attempt;

static void refute_as_horn(Arena *scratch, void *context)
{
    Attempt *attempt = context;
    Arena *arena = arena_new(scratch);
    attempt->proof = datalog_refute(arena, attempt->bank, attempt->problem);
    if (attempt->proof)
        arena_move(arena, attempt->arena);
}

Solution problem_solve(Arena *arena, Bank *bank, const Problem *problem, bool for_reading)
{
    size_t facts = 0;
    vec_each (premise, &problem->premises)
        facts += premise->formula->kind == FORMULA_ATOM &&
                 premise->formula->term->symbol >= SYMBOL_FIRST_NAMED;
    Attempt attempt = {arena, bank, problem, NULL};
    if (facts >= MANY_FACTS && facts > FACTS_PER_SENTENCE * (problem->premises.count - facts))
        budget_try(arena, STEPS_PER_FACT * facts, refute_as_horn, &attempt);
    if (attempt.proof)
        return (Solution){STATUS_UNSATISFIABLE, .proof = attempt.proof};
    return solve(arena, bank, problem, (Effort){STEPS_UNLIMITED, for_reading});
}
