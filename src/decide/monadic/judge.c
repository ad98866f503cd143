#include "decide/monadic/judge.h"

#include "base/parallel.h"
#include "decide/monadic/particulars.h"
#include "decide/monadic/verdict.h"
#include "decide/satisfy.h"

/* Below this many examples times hypotheses, starting a thread costs more than it saves. */
enum { WORK_PER_WORKER = 4000 };

typedef struct {
    const Classifications *all;
    VEC(Questions) questions;
    atomic_size_t next;
} Queue;

static bool judge_from_queue(Arena *arena, unsigned number, void *context)
{
    (void)number;
    Queue *queue = context;
    for (size_t i; (i = queue->next++) < queue->questions.count;) {
        Arena *scratch = arena_new(arena);
        verdict_reach(arena, scratch, queue->all, &queue->questions.at[i]);
        arena_free(scratch);
    }
    return false;
}

static void judge_pending(const Classifications *all)
{
    const HypothesisCheck *check = all->check;
    Queue queue = {.all = all};
    for (size_t i = 0; i < check->count; i++) {
        Judgement *judgement = &check->judgements[i];
        Arena *scratch = arena_new(all->arena);
        Wire hypothesis;
        if (judgement->status == HYPOTHESIS_PENDING &&
            form_read_laws(scratch, all->form, judgement->hypothesis->sentence, &hypothesis)) {
            vec_push(all->arena, &queue.questions, verdict_prepare(scratch, all, hypothesis));
            vec_last(&queue.questions).judgement = judgement;
        }
        arena_free(scratch);
    }
    const size_t count = queue.questions.count;
    const unsigned workers =
        parallel_width(check->arena, MIN(count, count * all->size / WORK_PER_WORKER));
    const Limit limit = parallel_run(check->arena, workers, judge_from_queue, &queue);
    if (limit != LIMIT_NONE)
        budget_stop(limit);
}

static Status judge_examples(const Classifications *all, Indexes *clash)
{
    size_t ruled_out;
    const Status status = verdict_on_examples(all->arena, all, &ruled_out);
    if (status == STATUS_SATISFIABLE)
        judge_pending(all);
    if (status != STATUS_UNSATISFIABLE)
        return status;
    Indexes same = {0};
    form_examples_of(all->arena, all->form, ruled_out, &same);
    vec_each (example, &same)
        if (!all->ignored || !bitset_has(all->ignored, *example))
            vec_push(all->check->arena, clash, *example);
    return STATUS_UNSATISFIABLE;
}

Evidence monadic_component_evidence(Arena *arena, const Theory *theory)
{
    MonadicForm *form = form_of(theory);
    if (!form->component)
        return (Evidence){ROUTE_MONADIC, EVIDENCE_EVALUATION, CHECKED_ALL};
    if (form->component_evidence.checked != CHECKED_ALL) {
        Arena *scratch = arena_new(arena);
        const Solution solution = satisfy(scratch, form->component, &(Question){.room = true},
                                          (Effort){1000 * STEPS_PER_MS, false});
        form->component_evidence =
            solution.status == STATUS_SATISFIABLE ? solution.evidence : (Evidence){0};
        form->component_holds = solution.status == STATUS_SATISFIABLE;
        arena_free(scratch);
    }
    return form->component_evidence;
}

void monadic_judge_laws(const HypothesisCheck *check)
{
    const Classifications all =
        classifications_gather(arena_new(check->arena), check, form_of(check->theory));
    judge_pending(&all);
    arena_free(all.arena);
}

Status monadic_judge(const HypothesisCheck *check, Indexes *clash)
{
    MonadicForm *form = form_of(check->theory);
    Status status = form_consistency(check->arena, form, clash);
    if (status != STATUS_SATISFIABLE)
        return status;
    monadic_component_evidence(check->arena, check->theory);
    if (form->component && !form->component_holds)
        return STATUS_UNKNOWN;
    const Classifications all = classifications_gather(arena_new(check->arena), check, form);
    status = judge_examples(&all, clash);
    arena_free(all.arena);
    for (size_t i = 0; i < check->count && status == STATUS_SATISFIABLE; i++) {
        if (check->judgements[i].status != HYPOTHESIS_PENDING)
            continue;
        Arena *scratch = arena_new(check->arena);
        particulars_judge(scratch, check, &check->judgements[i]);
        arena_free(scratch);
    }
    return status;
}
