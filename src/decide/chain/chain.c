#include "decide/chain/chain.h"

#include "decide/chain/lemma_proof.h"

#define FURTHER_STEPS (300 * STEPS_PER_MS)
#define CONSISTENCY_STEPS (150 * STEPS_PER_MS)
enum { ENDLESS_ANSWERS = 100 };

typedef struct {
    Chaining run;
    bool forward;
    Literal goal;
} Driver;

static Lemmas answers_of(const Chaining *run)
{
    if (run->forward)
        return *forward_answers(run->forward);
    return run->backward ? *backward_answers(run->backward) : (Lemmas){0};
}

static bool step(const Chaining *run)
{
    return run->forward ? forward_step(run->forward) : backward_step(run->backward);
}

static void find_first(Arena *scratch, void *context)
{
    (void)scratch;
    Driver *driver = context;
    Chaining *run = &driver->run;
    if (driver->forward)
        run->forward = forward_new(run->chainer);
    else
        run->backward = backward_new(run->chainer, driver->goal);
    while (answers_of(run).count == 0 && step(run))
        ;
}

/* Half of the memory is kept for checking and showing what has been found. */
static void find_others(Arena *scratch, void *context)
{
    const Budget *budget = arena_budget(scratch);
    while (step(context))
        if (budget->memory_limit && budget->memory > budget->memory_limit / 2)
            budget_stop(LIMIT_MEMORY);
}

static void check_answers(Arena *scratch, void *context)
{
    const Chaining *run = context;
    if (run->answers.count > 1)
        lemmas_prove(scratch, run->chainer->base, run->answers.at, run->answers.count);
}

Chaining chain_run(Arena *arena, Rulebase *base, bool forward, bool patient)
{
    Driver driver = {{.chainer = chainer_new(arena, base)}, forward, {base->answer, true}};
    Chaining *run = &driver.run;
    run->limit = budget_try(arena, STEPS_UNLIMITED, find_first, &driver);
    if (run->limit == LIMIT_NONE && base->answer->arity)
        run->limit = budget_try(arena, base->grows && !patient ? FURTHER_STEPS : STEPS_UNLIMITED,
                                find_others, run);
    run->answers = answers_of(run);
    if (run->limit == LIMIT_NONE)
        run->limit = budget_try(arena, STEPS_UNLIMITED, check_answers, run);
    if (run->limit != LIMIT_NONE)
        run->answers.count = MIN(run->answers.count, ENDLESS_ANSWERS);
    return *run;
}

const Inference *chain_prove(Arena *arena, Rulebase *base, Literal literal, uint64_t steps,
                             Limit *limit)
{
    literal = rulebase_instance(base, literal, NULL, 0);
    Driver driver = {{.chainer = chainer_new(arena, base)}, false, literal};
    *limit = budget_try(arena, steps, find_first, &driver);
    const Lemmas answers = answers_of(&driver.run);
    vec_each (lemma, &answers) {
        if ((*lemma)->literal.atom == literal.atom) {
            lemmas_prove(arena, base, lemma, 1);
            return *lemma;
        }
    }
    return NULL;
}

static Answers list_answers(Arena *arena, const Chaining *run)
{
    const Rulebase *base = run->chainer->base;
    Answers answers = {.bank = base->bank};
    vec_each (lemma, &run->answers) {
        const Term *atom = (*lemma)->literal.atom;
        bool unnamed = false;
        for (uint32_t i = 0; i < atom->arity; i++)
            unnamed |= term_has_introduced(base->bank, atom->args[i]);
        Bindings *list = term_is_ground(atom) ? &answers.definite : &answers.general;
        answers.unnamed |= unnamed;
        if (!unnamed)
            vec_push(arena, list, atom->args);
    }
    answers.complete = run->limit == LIMIT_NONE && !base->partial && !run->chainer->strayed &&
                       answers.general.count == 0;
    return answers;
}

static Entailment success(Arena *arena, const Chaining *run)
{
    Rulebase *base = run->chainer->base;
    if (run->limit != LIMIT_NONE) { /* The few that were kept are still to be checked. */
        Arena *scratch = arena_new(arena);
        check_answers(scratch, (void *)run);
        arena_free(scratch);
    }
    return (Entailment){VERDICT_ENTAILED, lemmas_prove(arena, base, run->answers.at, 1),
                        .answers = list_answers(arena, run), .limit = run->limit};
}

typedef struct {
    Arena *arena;
    const Chaining *run;
    const Hypothesis *assumed;
    const Query *query;
    Question premises;
    bool consistent;
    Entailment result;
} Failed;

/* If nothing was passed over, all that chaining derives is a world in which the query fails.
 * Otherwise such a world has to be found. */
static void judge_failure(Arena *scratch, void *context)
{
    (void)scratch;
    Failed *job = context;
    const Rulebase *base = job->run->chainer->base;
    const Theory *theory = base->world.theory;
    const bool exact = !base->partial && !job->run->chainer->strayed;
    const ClosedAnswer closed = closed_ask(job->arena, theory, job->assumed, job->query);
    if (closed.proof && closed.holds && exact)
        budget_fault("chaining missed what the least model holds");
    if (closed.proof && !closed.holds) {
        job->result = (Entailment){VERDICT_REFUTED, .closed = closed};
        return;
    }
    Solution denied = {.status = STATUS_SATISFIABLE};
    vec_push(job->arena, &job->premises.further,
             premise_of_denial(job->arena, job->query->sentence));
    if (!exact || !job->consistent)
        denied = satisfy(job->arena, theory, &job->premises, (Effort){FURTHER_STEPS, true});
    if (denied.status == STATUS_SATISFIABLE)
        job->result =
            (Entailment){VERDICT_NOT_ENTAILED, .premises_satisfiable = true, .fails = denied.model};
    else if (denied.status == STATUS_UNKNOWN && denied.limit != LIMIT_STEPS)
        job->result.limit = denied.limit;
}

Entailment chain_verdict(Arena *arena, const Chaining *run, const Hypothesis *assumed,
                         const Query *query)
{
    const Rulebase *base = run->chainer->base;
    if (run->answers.count == 0 && run->limit != LIMIT_NONE)
        return (Entailment){VERDICT_UNKNOWN, .limit = run->limit};
    Failed job = {arena, run, assumed, query,
                  .result = {VERDICT_UNKNOWN, .limit = LIMIT_INCOMPLETE}};
    if (assumed)
        vec_push(arena, &job.premises.further, premise_of_hypothesis(assumed));
    Solution premises = {.status = STATUS_SATISFIABLE};
    if (base->may_clash)
        premises =
            satisfy(arena, base->world.theory, &job.premises, (Effort){CONSISTENCY_STEPS, false});
    if (premises.status == STATUS_UNSATISFIABLE)
        return (Entailment){VERDICT_INCONSISTENT, .core = core_find(arena, premises.proof)};
    job.consistent = premises.status == STATUS_SATISFIABLE;

    if (run->answers.count) {
        job.result = success(arena, run);
    } else {
        const Limit limit = budget_try(arena, STEPS_UNLIMITED, judge_failure, &job);
        if (limit != LIMIT_NONE)
            return (Entailment){VERDICT_UNKNOWN, .limit = limit};
    }
    job.result.premises_satisfiable |= job.consistent;
    return job.result;
}
