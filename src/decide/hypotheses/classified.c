#include "decide/hypotheses/classified.h"

#include "decide/reduce/quotient.h"
#include "decide/satisfy.h"

/* For so few, the routes find the rows that matter by themselves. */
enum { FEW_EXAMPLES = 8 };

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Premise *besides;
    const Indexes *examples;
    Effort effort;
    bool by_kinds;
    Solution solution;
} Classified;

static void solve_classified(Arena *scratch, void *context)
{
    Classified *job = context;
    Arena *arena = arena_new(scratch);
    const bool assumes = job->besides && job->besides->role == PREMISE_HYPOTHESIS;
    const Theory *theory = assumes ? job->theory : closed_with_open_goals(job->theory);
    Question question = {0};
    if (job->besides)
        vec_push(arena, &question.further, *job->besides);
    if (job->by_kinds)
        question.selection = quotient_select(arena, theory, &question);
    job->by_kinds = question.selection;
    vec_each (example, job->examples) {
        if (question.selection && question.selection->representatives[*example] != *example)
            continue;
        budget_spend(20);
        vec_push(arena, &question.further, premise_of_classification(arena, theory, *example));
    }
    job->solution = satisfy(arena, theory, &question, job->effort);
    if (job->solution.proof)
        arena_move(arena, job->arena);
}

Solution satisfy_classified(Arena *arena, const Theory *theory, const Premise *besides,
                            const Indexes *examples, Effort effort)
{
    Classified job = {
        arena,    theory, besides,
        examples, effort, .by_kinds = examples->count > FEW_EXAMPLES && quotient_applies(theory)};
    Limit limit = budget_try(arena, STEPS_UNLIMITED, solve_classified, &job);
    if (job.by_kinds && job.solution.limit == LIMIT_UNCONFIRMED) {
        job.by_kinds = false;
        limit = budget_try(arena, STEPS_UNLIMITED, solve_classified, &job);
    }
    job.solution.model = job.solution.world = NULL;
    return limit == LIMIT_NONE ? job.solution : (Solution){.limit = limit};
}
