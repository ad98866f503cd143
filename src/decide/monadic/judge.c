#include "decide/monadic/judge.h"

#include "base/parallel.h"
#include "decide/monadic/component.h"
#include "decide/monadic/entailed.h"
#include "decide/monadic/verdict.h"
#include "decide/satisfy.h"

#define COMPONENT_STEPS (1000 * STEPS_PER_MS)

/* Below so many examples times hypotheses, starting a thread costs more than it saves. What is
 * proposed is lost if a limit comes before it is confirmed, so threads take short batches. */
enum { WORK_PER_WORKER = 4000, BATCH_PER_WORKER = 32 };

bool monadic_component_holds(Arena *arena, const Theory *theory, Checked *checked)
{
    MonadicForm *form = form_of(theory);
    if (!form->component)
        return true;
    Solution *kept = &form->of_component;
    if (kept->status == STATUS_UNKNOWN ||
        (certifies(arena) && kept->evidence.checked == CHECKED_SAMPLE)) {
        Arena *scratch = arena_new(arena);
        const Solution found = satisfy(scratch, form->component, &(Question){.room = true},
                                       (Effort){COMPONENT_STEPS, false});
        *kept = (Solution){found.status, .evidence = found.evidence};
        arena_free(scratch);
    }
    *checked = MIN(*checked, kept->evidence.checked);
    return kept->status == STATUS_SATISFIABLE;
}

typedef struct {
    const HypothesisCheck *check;
    const Objects *told;
    Checked at_most; /* For what the other component rests on. */
    size_t pending;
    bool survivor; /* One is confirmed, which shows that the classifications can hold. */
} Judge;

static void adopt(Judge *judge, Judgement *judgement, Proposal *proposal)
{
    proposal->judgement.hypothesis = judgement->hypothesis;
    const HypothesisStatus status = proposal->judgement.status;
    const Checked checked =
        status == HYPOTHESIS_PENDING
            ? CHECKED_PENDING
            : confirm_judgement(judge->check, judge->told, proposal, judge->pending);
    if (checked == CHECKED_PENDING)
        return;
    *judgement = proposal->judgement;
    judgement->evidence =
        (Evidence){ROUTE_MONADIC, EVIDENCE_EVALUATION, MIN(checked, judge->at_most)};
    judge->survivor |= status == HYPOTHESIS_EXPLAINS || status == HYPOTHESIS_CONSISTENT;
}

/* ---- Hypotheses that name objects, as in laws with exceptions */

/* Moves what the hypothesis says of particular objects to `told`, and returns the rest; or NULL. */
static const Formula *take_particulars(Arena *arena, const Theory *theory,
                                       const Formula *hypothesis, Statements *told)
{
    const MonadicForm *form = form_of(theory);
    PartialEvaluator *evaluator =
        entailed_evaluator(arena, theory, formula_variables(hypothesis), false);
    Formulas parts = {0}, laws = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        if (component_touches(&form->component_predicates, *part))
            return NULL;
        About about = monadic_read(arena, form->abstraction, *part, &(Map){0}).about;
        if (about == ABOUT_SEVERAL) {
            *part = partial_evaluate(evaluator, *part);
            about = monadic_read(arena, form->abstraction, *part, &(Map){0}).about;
        }
        const Statement statement = {STATEMENT_SENTENCE, .sentence = *part};
        if (about == ABOUT_SEVERAL)
            return NULL;
        if (about == ABOUT_EVERY)
            vec_push(arena, &laws, *part);
        else
            vec_push(arena, told, arena_copy(arena, &statement, sizeof statement));
    }
    return formula_junction(arena, FORMULA_AND, laws.at, laws.count);
}

static void judge_with_particulars(Arena *scratch, Judge *judge, Judgement *judgement)
{
    HypothesisCheck wider = *judge->check;
    Statements told = {0};
    const Formula *laws =
        take_particulars(scratch, wider.theory, judgement->hypothesis->sentence, &told);
    if (!laws)
        return;
    if (told.count > 0) {
        vec_each (statement, &wider.theory->statements)
            if ((*statement)->kind != STATEMENT_HYPOTHESIS)
                vec_push(scratch, &told, *statement);
        wider.theory = theory_new(scratch, wider.theory->bank, told.at, told.count);
    }
    Proposal proposal = verdict_propose(scratch, &wider, laws);
    adopt(judge, judgement, &proposal);
}

/* ---- Hypotheses that are made of laws */

typedef struct {
    Judgement *judgement;
    Questions questions;
    Proposal proposal;
} Candidate;

typedef struct {
    const Classifications *all;
    Candidate *candidates;
    atomic_size_t next;
    size_t end;
} Batch;

static bool propose_from_batch(Arena *arena, unsigned number, void *context)
{
    (void)number;
    Batch *batch = context;
    for (size_t i; (i = batch->next++) < batch->end;) {
        Arena *scratch = arena_new(arena);
        Candidate *candidate = &batch->candidates[i];
        candidate->proposal = verdict_reach(arena, scratch, batch->all, &candidate->questions);
        arena_free(scratch);
    }
    return false;
}

static void judge_pending(Judge *judge, const Classifications *all)
{
    const HypothesisCheck *check = judge->check;
    VEC(Candidate) candidates = {0};
    VEC(Judgement *) others = {0};
    for (Judgement *next = check->judgements; next < check->judgements + check->count; next++) {
        if (next->status != HYPOTHESIS_PENDING)
            continue;
        Arena *scratch = arena_new(all->arena);
        Wire laws;
        if (form_read_laws(scratch, all->form, next->hypothesis->sentence, &laws))
            vec_push(all->arena, &candidates,
                     (Candidate){next, .questions = verdict_prepare(scratch, all, laws)});
        else
            vec_push(all->arena, &others, next);
        arena_free(scratch);
    }
    const size_t count = candidates.count;
    const unsigned workers = parallel_width(
        check->arena,
        MIN(count, count * all->size / MAX(threshold(all->arena, WORK_PER_WORKER), 1)));
    judge->pending = count + others.count;
    for (size_t first = 0; first < count;) {
        Batch batch = {all, candidates.at, first,
                       MIN(count, first + (workers > 1 ? workers * BATCH_PER_WORKER : 1))};
        const Limit limit = parallel_run(check->arena, workers, propose_from_batch, &batch);
        if (limit != LIMIT_NONE)
            budget_stop(limit);
        for (; first < batch.end; first++)
            adopt(judge, candidates.at[first].judgement, &candidates.at[first].proposal);
    }
    vec_each (other, &others) {
        Arena *scratch = arena_new(all->arena);
        judge_with_particulars(scratch, judge, *other);
        arena_free(scratch);
    }
}

Status monadic_judge(const HypothesisCheck *check, Indexes *clash)
{
    MonadicForm *form = form_of(check->theory);
    Status status = form_consistency(check->arena, form, clash);
    if (status != STATUS_SATISFIABLE)
        return status;
    const Classifications all = classifications_gather(arena_new(check->arena), check, form);
    Judge judge = {check, form_objects(check->theory), .at_most = CHECKED_ALL};
    status = verdict_on_examples(&all, clash);
    if (status == STATUS_SATISFIABLE &&
        !(judge.told && monadic_component_holds(all.arena, check->theory, &judge.at_most)))
        status = STATUS_UNKNOWN;
    if (status == STATUS_SATISFIABLE && check->count > 0)
        judge_pending(&judge, &all);
    arena_free(all.arena);
    return status == STATUS_SATISFIABLE && !judge.survivor &&
                   confirm_classifications(check, judge.told) == CHECKED_PENDING
               ? STATUS_UNKNOWN
               : status;
}
