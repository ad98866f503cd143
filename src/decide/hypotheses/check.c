#include "decide/hypotheses/check.h"

#include "decide/closed_world.h"
#include "decide/datalog/judge.h"
#include "decide/hypotheses/by_backbone.h"
#include "decide/monadic/determinations.h"
#include "decide/monadic/judge.h"
#include "decide/monadic/monadic.h"
#include "decide/reduce/quotient.h"
#include "decide/satisfy.h"

#define CONSISTENCY_STEPS (1000 * STEPS_PER_MS)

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

const Proof *check_refutation(const HypothesisCheck *check, const Judgement *judgement,
                              uint64_t steps)
{
    const Premise assumed = premise_of_hypothesis(judgement->hypothesis);
    const Effort effort = {steps, true};
    Indexes examples = {0};
    if (judgement->status == HYPOTHESIS_ELIMINATED) {
        size_t example = judgement->eliminated_at;
        const Theory *around =
            sample_around(check->arena, check->theory, assumed.formula, &example);
        vec_push(check->arena, &examples, example);
        const Proof *by_one = satisfy_classified(check->arena, around, &assumed, &examples,
                                                 (Effort){MIN(steps, CONSISTENCY_STEPS), true})
                                  .proof;
        if (by_one)
            return by_one;
        examples = check_examples(check->arena, check);
        while (vec_last(&examples) > judgement->eliminated_at)
            examples.count--;
    }
    return expect_refutation(
        satisfy_classified(check->arena, check->theory, &assumed, &examples, effort));
}

static const Core *core_of(Arena *arena, const Proof *proof)
{
    if (!proof)
        return NULL;
    const Core core = core_find(arena, proof);
    return arena_copy(arena, &core, sizeof core);
}

typedef struct {
    const HypothesisCheck *check;
    Status examples; /* Whether they are consistent with the background. */
    bool local;      /* The tuned path has found that they are. */
    Indexes clash;
    Solution aside; /* Of the background that has no bearing on them. */
} Checking;

static bool has_pending(const HypothesisCheck *check)
{
    for (size_t i = 0; i < check->count; i++)
        if (check->judgements[i].status == HYPOTHESIS_PENDING)
            return true;
    return check->count == 0;
}

static void judge_by_evaluation(Arena *scratch, void *context)
{
    (void)scratch;
    Checking *checking = context;
    const HypothesisCheck *check = checking->check;
    checking->examples = datalog_judge(check, &checking->clash);
    if (checking->examples == STATUS_UNSATISFIABLE || !has_pending(check))
        return;
    const Theory *aside = monadic_other_component(check->theory);
    if (aside)
        checking->aside =
            satisfy(check->arena, aside, &(Question){0}, (Effort){CONSISTENCY_STEPS, false});
    Status status = checking->aside.status == STATUS_SATISFIABLE
                        ? monadic_judge(check, &checking->clash)
                        : STATUS_UNKNOWN;
    checking->local = status == STATUS_SATISFIABLE;
    if (status != STATUS_UNKNOWN)
        checking->examples = status;
    if (status == STATUS_UNKNOWN || (checking->local && has_pending(check)))
        status = determinations_judge(check, &checking->clash);
    if (status != STATUS_UNKNOWN)
        checking->examples = status;
}

static void leave_unknown(const HypothesisCheck *check, Limit limit)
{
    size_t examples = SIZE_MAX;
    for (size_t i = 0; i < check->count; i++) {
        Judgement *judgement = &check->judgements[i];
        if (judgement->status != HYPOTHESIS_PENDING)
            continue;
        if (examples == SIZE_MAX)
            examples = check_examples(check->arena, check).count;
        *judgement = (Judgement){judgement->hypothesis, HYPOTHESIS_UNKNOWN, .limit = limit};
        judgement->counts[OUTCOME_UNKNOWN] = examples;
    }
}

static const Core *seek_clash(const HypothesisCheck *check, uint64_t steps)
{
    const Indexes examples = check_examples(check->arena, check);
    const Effort effort = {steps, true};
    return core_of(check->arena,
                   satisfy_classified(check->arena, check->theory, NULL, &examples, effort).proof);
}

static const Core *find_plain_clash(const HypothesisCheck *check)
{
    enum { MOST_EXAMPLES = 2000 };
    if (!check->clash_first || check->theory->example_count > MOST_EXAMPLES || !has_pending(check))
        return NULL;
    return seek_clash(check, FIRST_TURN);
}

/* A survivor shows that the examples are consistent, so they are checked only if there is none. */
static const Core *find_clash(const HypothesisCheck *check)
{
    for (size_t i = 0; i < check->count; i++)
        if (judgement_survives(&check->judgements[i]))
            return NULL;
    return seek_clash(check, CONSISTENCY_STEPS);
}

const Core *check_hypotheses(const HypothesisCheck *check)
{
    Checking checking = {.check = check, .aside = {.status = STATUS_SATISFIABLE}};
    Limit limit = budget_try(check->arena, STEPS_UNLIMITED, judge_by_evaluation, &checking);
    if (checking.aside.proof)
        return core_of(check->arena, checking.aside.proof);
    if (checking.examples == STATUS_UNSATISFIABLE) {
        const Proof *proof = expect_refutation(satisfy_classified(
            check->arena, check->theory, NULL, &checking.clash, (Effort){STEPS_UNLIMITED, true}));
        if (!proof)
            leave_unknown(check, MAX(budget_reached(), LIMIT_TIME));
        return core_of(check->arena, proof);
    }
    const Core *core =
        limit == LIMIT_NONE && checking.examples == STATUS_UNKNOWN ? find_plain_clash(check) : NULL;
    if (core)
        return core;
    if (limit == LIMIT_NONE)
        limit = general_judge(check, checking.local);
    leave_unknown(check, limit);
    return checking.examples == STATUS_UNKNOWN ? find_clash(check) : NULL;
}
