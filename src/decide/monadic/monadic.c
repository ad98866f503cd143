#include "decide/monadic/monadic.h"

#include "base/parallel.h"
#include "decide/monadic/particulars.h"
#include "decide/monadic/verdict.h"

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
            shape_read_laws(scratch, all->shape, judgement->hypothesis->sentence, &hypothesis)) {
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
    shape_examples_of(all->arena, all->shape, ruled_out, &same);
    vec_each (example, &same)
        if (!all->ignored || !bitset_has(all->ignored, *example))
            vec_push(all->check->arena, clash, *example);
    return STATUS_UNSATISFIABLE;
}

static Status find_consistency(Arena *arena, const Shape *shape, Indexes *clash)
{
    if (!shape->exact)
        return STATUS_UNKNOWN;
    if (shape->impossible < shape->theory->example_count)
        shape_examples_of(arena, shape, shape->impossible, clash);
    return shape->consistent ? STATUS_SATISFIABLE : STATUS_UNSATISFIABLE;
}

void monadic_judge_laws(const HypothesisCheck *check)
{
    const Classifications all =
        classifications_gather(arena_new(check->arena), check, shape_of(check->theory));
    judge_pending(&all);
    arena_free(all.arena);
}

Status monadic_judge(const HypothesisCheck *check, Indexes *clash)
{
    Shape *shape = shape_of(check->theory);
    Status status = find_consistency(check->arena, shape, clash);
    if (status != STATUS_SATISFIABLE)
        return status;
    const Classifications all = classifications_gather(arena_new(check->arena), check, shape);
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

Status monadic_consistent(Arena *arena, const Theory *theory, Indexes *clash)
{
    const Shape *shape = shape_of(theory);
    const Status status = find_consistency(arena, shape, clash);
    return status == STATUS_SATISFIABLE && !shape->independent ? STATUS_UNKNOWN : status;
}

bool monadic_keeps_apart(Arena *scratch, const Theory *theory, const Formula *sentence)
{
    const Shape *shape = shape_of(theory);
    Wire laws;
    if (!shape->exact || !shape->independent || !shape_read_laws(scratch, shape, sentence, &laws))
        return false;
    const Abstraction *abstraction = shape->abstraction;
    const Cone cone = circuit_cone(scratch, &abstraction->circuit, &laws, 1);
    for (size_t i = 1; i < cone.count; i++) {
        const Term *atom =
            gate_is_input(cone.at[i]) ? abstraction->tests.at[cone.at[i].right].atom : NULL;
        if (atom && !abstraction_is_of_numbers(abstraction, atom))
            return false;
    }
    return true;
}

Status monadic_may_break(Arena *scratch, const Theory *theory, const Formula *sentence)
{
    const Shape *shape = shape_of(theory);
    Wire laws;
    if (!shape->exact || !shape->consistent || !shape_read_laws(scratch, shape, sentence, &laws))
        return STATUS_UNKNOWN;
    Word *further = bitset_new(scratch, shape->others.size),
         *able = bitset_new(scratch, shape->others.size);
    Undecided doubts = {.arena = scratch};
    bitset_add(further, 0);
    coverage_prepare(scratch, shape->of_others, laws);
    coverage_possible(scratch, shape->of_others, wire_not(laws), further, able, &doubts);
    if (doubts.members)
        return STATUS_UNKNOWN;
    return bitset_has(able, 0) ? STATUS_SATISFIABLE : STATUS_UNSATISFIABLE;
}

const Theory *monadic_other_component(const Theory *theory)
{
    const Shape *shape = shape_of(theory);
    return shape->exact ? shape->aside : NULL;
}
