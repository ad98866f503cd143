#include "decide/trial/check.h"

#include "decide/closed/judge.h"
#include "decide/closed/world.h"
#include "decide/local/local.h"
#include "decide/local/ties.h"
#include "decide/satisfy.h"
#include "decide/trial/general.h"
#include "decide/trial/sample.h"

#define CONSISTENCY_STEPS (1000 * STEPS_PER_MS)

Trial trial_new(Arena *arena, const Theory *theory, Symbol goal, const Hypothesis *hypotheses,
                size_t count, size_t failures_kept)
{
    Trial trial = {arena,         theory, goal, failures_kept, NEW_ARRAY(arena, Judgement, count),
                   .count = count};
    for (size_t i = 0; i < count; i++)
        trial.judgements[i].hypothesis = &hypotheses[i];
    return trial;
}

static bool counts_in_run(const Trial *trial, const ExampleRun *run, size_t index)
{
    return trial->goal == SYMBOL_NONE ||
           trial->goal == (run->table ? run->table->goal
                                      : run->statements[index]->classification.atom->symbol);
}

bool trial_counts(const Trial *trial, size_t example)
{
    const ExampleRun *run = theory_run(trial->theory, example);
    return counts_in_run(trial, run, example - run->first);
}

Indexes trial_examples(Arena *arena, const Trial *trial)
{
    Indexes examples = {0};
    vec_each (run, &trial->theory->runs)
        for (size_t i = 0; i < run->count; i++)
            if (counts_in_run(trial, run, i))
                vec_push(arena, &examples, run->first + i);
    return examples;
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Premise *besides; /* Or NULL. */
    const Indexes *examples;
    Effort effort;
    Solution solution;
} Classified;

static void solve_classified(Arena *scratch, void *context)
{
    Classified *job = context;
    Arena *arena = arena_new(scratch);
    Question question = {0};
    if (job->besides)
        vec_push(arena, &question.further, *job->besides);
    vec_each (example, job->examples) {
        budget_spend(20);
        vec_push(arena, &question.further, premise_of_classification(arena, job->theory, *example));
    }
    const bool assumes = job->besides && job->besides->role == PREMISE_HYPOTHESIS;
    job->solution = satisfy(arena, assumes ? job->theory : closed_with_open_goals(job->theory),
                            &question, job->effort);
    if (job->solution.proof)
        arena_move(arena, job->arena);
}

Solution satisfy_classified(Arena *arena, const Theory *theory, const Premise *besides,
                            const Indexes *examples, Effort effort)
{
    Classified job = {arena, theory, besides, examples, effort, {0}};
    const Limit limit = budget_try(arena, STEPS_UNLIMITED, solve_classified, &job);
    return (Solution){job.solution.status, job.solution.proof,
                      .limit = limit == LIMIT_NONE ? job.solution.limit : limit};
}

/* For a contradiction that another engine has found already. */
static const Proof *expect_refutation(Solution solution)
{
    if (solution.status == STATUS_SATISFIABLE)
        budget_fault("two engines disagree on whether examples are contradicted");
    return solution.proof;
}

const Proof *check_refutation(const Trial *trial, const Judgement *judgement, uint64_t steps)
{
    const Premise assumed = premise_of_hypothesis(judgement->hypothesis);
    const Effort effort = {steps, true};
    Indexes examples = {0};
    if (judgement->standing == STANDING_ELIMINATED) {
        size_t example = judgement->eliminated_at;
        const Theory *around =
            sample_around(trial->arena, trial->theory, assumed.formula, &example);
        vec_push(trial->arena, &examples, example);
        const Proof *by_one = satisfy_classified(trial->arena, around, &assumed, &examples,
                                                 (Effort){MIN(steps, CONSISTENCY_STEPS), true})
                                  .proof;
        if (by_one)
            return by_one;
        examples = trial_examples(trial->arena, trial);
        while (vec_last(&examples) > judgement->eliminated_at)
            examples.count--;
    }
    return expect_refutation(
        satisfy_classified(trial->arena, trial->theory, &assumed, &examples, effort));
}

static const Core *core_of(Arena *arena, const Proof *proof)
{
    if (!proof)
        return NULL;
    const Core core = core_find(arena, proof);
    return arena_copy(arena, &core, sizeof core);
}

typedef struct {
    const Trial *trial;
    Status examples; /* Whether they are consistent with the background. */
    bool local;      /* The tuned path has found that they are. */
    Indexes clash;
    Solution aside; /* Of the background that has no bearing on them. */
} Checking;

static bool has_pending(const Trial *trial)
{
    for (size_t i = 0; i < trial->count; i++)
        if (trial->judgements[i].standing == STANDING_PENDING)
            return true;
    return trial->count == 0;
}

static void judge_by_evaluation(Arena *scratch, void *context)
{
    (void)scratch;
    Checking *checking = context;
    const Trial *trial = checking->trial;
    checking->examples = closed_judge(trial, &checking->clash);
    if (checking->examples == STATUS_UNSATISFIABLE || !has_pending(trial))
        return;
    const Theory *aside = local_aside(trial->theory);
    if (aside)
        checking->aside =
            satisfy(trial->arena, aside, &(Question){0}, (Effort){CONSISTENCY_STEPS, false});
    Status status = checking->aside.status == STATUS_SATISFIABLE
                        ? local_judge(trial, &checking->clash)
                        : STATUS_UNKNOWN;
    checking->local = status == STATUS_SATISFIABLE;
    if (status != STATUS_UNKNOWN)
        checking->examples = status;
    if (status == STATUS_UNKNOWN || (checking->local && has_pending(trial)))
        status = ties_judge(trial, &checking->clash);
    if (status != STATUS_UNKNOWN)
        checking->examples = status;
}

static void leave_unknown(const Trial *trial, Limit limit)
{
    size_t examples = SIZE_MAX;
    for (size_t i = 0; i < trial->count; i++) {
        Judgement *judgement = &trial->judgements[i];
        if (judgement->standing != STANDING_PENDING)
            continue;
        if (examples == SIZE_MAX)
            examples = trial_examples(trial->arena, trial).count;
        *judgement = (Judgement){judgement->hypothesis, STANDING_UNKNOWN, .limit = limit};
        judgement->counts[OUTCOME_UNKNOWN] = examples;
    }
}

static const Core *seek_clash(const Trial *trial, uint64_t steps)
{
    const Indexes examples = trial_examples(trial->arena, trial);
    const Effort effort = {steps, true};
    return core_of(trial->arena,
                   satisfy_classified(trial->arena, trial->theory, NULL, &examples, effort).proof);
}

static const Core *find_plain_clash(const Trial *trial)
{
    enum { MOST_EXAMPLES = 2000 };
    if (!trial->clash_first || trial->theory->example_count > MOST_EXAMPLES || !has_pending(trial))
        return NULL;
    return seek_clash(trial, FIRST_TURN);
}

/* A survivor shows that the examples are consistent, so they are checked only if there is none. */
static const Core *find_clash(const Trial *trial)
{
    for (size_t i = 0; i < trial->count; i++)
        if (judgement_survives(&trial->judgements[i]))
            return NULL;
    return seek_clash(trial, CONSISTENCY_STEPS);
}

const Core *check_hypotheses(const Trial *trial)
{
    Checking checking = {.trial = trial, .aside = {.status = STATUS_SATISFIABLE}};
    Limit limit = budget_try(trial->arena, STEPS_UNLIMITED, judge_by_evaluation, &checking);
    if (checking.aside.proof)
        return core_of(trial->arena, checking.aside.proof);
    if (checking.examples == STATUS_UNSATISFIABLE) {
        const Proof *proof = expect_refutation(satisfy_classified(
            trial->arena, trial->theory, NULL, &checking.clash, (Effort){STEPS_UNLIMITED, true}));
        if (!proof)
            leave_unknown(trial, MAX(budget_reached(), LIMIT_TIME));
        return core_of(trial->arena, proof);
    }
    const Core *core =
        limit == LIMIT_NONE && checking.examples == STATUS_UNKNOWN ? find_plain_clash(trial) : NULL;
    if (core)
        return core;
    if (limit == LIMIT_NONE)
        limit = general_judge(trial, checking.local);
    leave_unknown(trial, limit);
    return checking.examples == STATUS_UNKNOWN ? find_clash(trial) : NULL;
}
