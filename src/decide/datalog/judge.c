#include "decide/datalog/judge.h"

#include "decide/datalog/batch.h"
#include "decide/datalog/derivation.h"
#include "decide/satisfy.h"
#include "eval/least/database.h"
#include "kb/usage.h"

#include <string.h>

#define PREMISE_STEPS (2000 * STEPS_PER_MS)
#define FIRST_ROUND (1000 * STEPS_PER_MS)

/* A derived predicate that hypotheses share is computed in full if that costs no more than this
 * for each example and hypothesis. */
enum { SHARED_STEPS_PER_TEST = 20 };

/* The checker gets SMALL_CHECK_STEPS for a check with few outcomes, and else this share of what the
 * evaluator took. */
#define SMALL_CHECK_STEPS (200 * STEPS_PER_MS)
enum { FEW_EXAMPLES = 5000, FEW_OUTCOMES = 25000, SAMPLE_SHARE = 16, FEW_FAILURES = 4 };

typedef struct {
    Judgement *judgement;
    const RuleSet *set;
    bool joined;
    Solution premises; /* Whether it is consistent with the background, and else the limit. */
} Candidate;

typedef struct {
    const HypothesisCheck *check;
    Arena *arena;
    Batches examples;
    VEC(Candidate) candidates;
} Judging;

/* The work on one candidate, on a worker's own arena. */
typedef struct {
    const Judging *judging;
    HypothesisCheck check;
    const Candidate *candidate;
    Word **derived; /* For each batch. */
    Bank *bank;
    Tabling *tabling;
    bool disputed;
} Assessment;

/* Whether the goal is false wherever it is not derived. */
static bool is_settled(const Candidate *candidate, Symbol goal)
{
    vec_each (settled, &candidate->set->settled)
        if (*settled == goal)
            return true;
    return candidate->joined;
}

/* Of the rules for open goals. */
static bool uses_a_goal(const RuleSet *set)
{
    vec_each (rule, &set->rules)
        for (uint32_t i = 0; i < (*rule)->count; i++)
            if (map_find(&set->closed, (*rule)->body[i].atom->symbol))
                return true;
    return false;
}

static Outcome outcome_for(const Candidate *candidate, Symbol goal, bool positive, bool derived)
{
    return derived || is_settled(candidate, goal) ? outcome_of(positive, derived)
                                                  : OUTCOME_UNDETERMINED;
}

static Judgement tally(const Assessment *job)
{
    const Candidate *candidate = job->candidate;
    const Batches *examples = &job->judging->examples;
    Judgement judgement = {candidate->judgement->hypothesis, .eliminated_at = SIZE_MAX,
                           .limit = candidate->premises.limit};
    size_t counts[OUTCOME_COUNT] = {0};
    vec_each (batch, &examples->batches) {
        const Word *holds = job->derived[batch - examples->batches.at];
        size_t positive = 0, derived = 0, both = 0;
        for (size_t i = 0; i < bitset_words(batch->count); i++) {
            positive += __builtin_popcountll(batch->positive[i]);
            derived += __builtin_popcountll(holds[i]);
            both += __builtin_popcountll(batch->positive[i] & holds[i]);
        }
        counts[OUTCOME_TRUE_POSITIVE] += both;
        counts[OUTCOME_FALSE_POSITIVE] += derived - both;
        counts[outcome_for(candidate, batch->goal, true, false)] += positive - both;
        counts[outcome_for(candidate, batch->goal, false, false)] +=
            batch->count - positive - derived + both;
    }
    const size_t wrong = counts[OUTCOME_FALSE_POSITIVE] + counts[OUTCOME_FALSE_NEGATIVE];
    const size_t kept = MIN(job->check.failures_kept, wrong + counts[OUTCOME_UNDETERMINED]);
    for (const Case *example = examples->cases.at;
         (wrong && judgement.eliminated_at == SIZE_MAX) || judgement.failures.count < kept;
         example++) {
        const Outcome outcome =
            outcome_for(candidate, examples->batches.at[example->batch].goal, example->positive,
                        bitset_has(job->derived[example->batch], example->place));
        if (outcome_is_false(outcome))
            judgement.eliminated_at = MIN(judgement.eliminated_at, example->number);
        judgement_record(&job->check, &judgement, example->number, outcome);
    }
    memcpy(judgement.counts, counts, sizeof counts);
    return judgement;
}

/* ---- Confirmation */

static void confirm_case(Assessment *job, const Case *example)
{
    const Batch *batch = &job->judging->examples.batches.at[example->batch];
    job->disputed |= tabling_holds(job->tabling, batch->goal, batch_tuple(batch, example->place)) !=
                         bitset_has(job->derived[example->batch], example->place) ||
                     tabling_doubts(job->tabling);
}

/* All of them, in an order of which any beginning is a fair sample. */
static void confirm_cases(Arena *scratch, void *context)
{
    (void)scratch;
    static const uint64_t prime = 2654435761U;
    Assessment *job = context;
    const Batches *examples = &job->judging->examples;
    const size_t count = examples->cases.count;
    const uint32_t seed = hash_mix(count, job->candidate - job->judging->candidates.at);
    for (size_t i = 0; i < count && !job->disputed; i++, budget_spend(10))
        confirm_case(job, &examples->cases.at[(seed + i * prime) % count]);
}

static Checked confirm(Arena *scratch, Assessment *job, const Judgement *judgement, uint64_t spent)
{
    const Judging *judging = job->judging;
    const Batches *examples = &judging->examples;
    job->tabling = tabling_new(scratch, job->bank, job->check.theory, &job->candidate->set->rules);
    size_t listed = judgement->failures.count, next = 0;
    listed = job->check.unreported ? MIN(listed, FEW_FAILURES) : listed;
    const size_t first = judgement->eliminated_at == SIZE_MAX ? 0 : judgement->eliminated_at;
    vec_each (example, &examples->cases) {
        const bool is_listed =
            next < listed && example->number == judgement->failures.at[next].example;
        next += is_listed;
        if (is_listed || example->number == first)
            confirm_case(job, example);
        if (next == listed && example->number >= first)
            break;
    }
    const size_t candidates = judging->candidates.count;
    const bool small = !job->check.descriptive && examples->cases.count <= FEW_EXAMPLES &&
                       examples->cases.count * candidates <= threshold(scratch, FEW_OUTCOMES);
    const uint64_t steps = certifies(scratch) ? STEPS_UNLIMITED
                           : small            ? SMALL_CHECK_STEPS / candidates + spent
                                              : spent / SAMPLE_SHARE + STEPS_PER_MS / 50;
    return budget_suffices(scratch, steps, confirm_cases, job) ? CHECKED_ALL : CHECKED_SAMPLE;
}

/* ---- Judging */

static void judge_candidate(Arena *scratch, void *context)
{
    Assessment *job = context;
    const Candidate *candidate = job->candidate;
    const Theory *theory = job->check.theory;
    const Batches *examples = &job->judging->examples;
    const ProgramRules *rules = &candidate->set->rules;
    const uint64_t before = budget_meter.steps;
    Arena *arena = arena_new(scratch);
    job->bank = bank_fork(scratch, theory->bank);
    job->derived = NEW_ARRAY(scratch, Word *, examples->batches.count);
    LeastModel *model =
        least_new(arena, job->bank, theory, (LeastOptions){.rules = datalog_spoil(arena, rules)});
    for (size_t i = 0; i < examples->batches.count; i++) {
        const Batch *batch = &examples->batches.at[i];
        job->derived[i] = bitset_new(scratch, batch->count);
        least_test(model, batch->goal, batch->tuples.at, batch->count, job->derived[i]);
    }
    if (least_ill_sorted(model))
        return;
    arena_free(arena);

    Judgement judgement = tally(job);
    const Checked checked = confirm(scratch, job, &judgement, budget_meter.steps - before);
    const bool undetermined = judgement.counts[OUTCOME_UNDETERMINED] > 0;
    if (job->disputed ||
        (!candidate->joined && undetermined && uses_a_goal(candidate->set) &&
         !batches_find_clash(scratch, examples, theory, rules, &judgement.eliminated_at)))
        return;
    const bool known = candidate->premises.status != STATUS_UNKNOWN;
    judgement.status = judgement.eliminated_at != SIZE_MAX ? HYPOTHESIS_ELIMINATED
                       : !known                            ? HYPOTHESIS_UNKNOWN
                       : undetermined                      ? HYPOTHESIS_CONSISTENT
                                                           : HYPOTHESIS_EXPLAINS;
    judgement.evidence = (Evidence){ROUTE_DATALOG, EVIDENCE_LEAST_MODEL, checked};
    if (known)
        judgement.evidence = evidence_weaker(judgement.evidence, candidate->premises.evidence);
    *candidate->judgement = judgement;
}

static void leave_unknown(const Judging *judging, Judgement *judgement, Limit limit)
{
    *judgement = (Judgement){judgement->hypothesis, HYPOTHESIS_UNKNOWN, .limit = limit};
    judgement->counts[OUTCOME_UNKNOWN] = judging->examples.cases.count;
}

static TurnResult take_turn(Arena *arena, size_t task, uint64_t steps, void *context)
{
    const Judging *judging = context;
    Assessment job = {judging, *judging->check, .candidate = &judging->candidates.at[task]};
    job.check.arena = arena;
    if (job.candidate->judgement->status != HYPOTHESIS_PENDING)
        return TURN_FINISHED;
    const Limit limit = budget_try(arena, steps, judge_candidate, &job);
    budget_poll();
    if (limit != LIMIT_NONE && limit != LIMIT_STEPS)
        leave_unknown(judging, job.candidate->judgement, limit);
    return limit == LIMIT_STEPS ? TURN_UNFINISHED : TURN_FINISHED;
}

const RuleSet *closed_rules_for(Arena *arena, const Theory *theory, const Hypothesis *hypothesis)
{
    const bool joined = rules_are_joined(theory, hypothesis->sentence);
    vec_each (goal, usage_goals(theory))
        if (joined ? !theory_is_closed(theory, *goal)
                   : theory_is_closed(theory, *goal) || usage_of(theory, *goal) & USE_MENTIONED)
            return NULL;
    if (joined)
        return rules_of_hypothesis(arena, theory, hypothesis);
    const RuleSet *set = rules_of_open_hypothesis(arena, theory, hypothesis);
    if (set->errors.count > 0 || set->constraints.count > 0 ||
        set->settled.count < set->defined.count)
        return NULL;
    /* A recursive ⇔ may have other models than the least. */
    const bool recursive = uses_a_goal(set);
    if (recursive && (set->defined.count > 0 || usage_goals(theory)->count > 1))
        return NULL;
    vec_each (rule, &set->rules)
        if ((recursive && (*rule)->guarded && !(*rule)->meaning) ||
            (!(*rule)->meaning && !map_find(&set->closed, (*rule)->head->symbol)))
            return NULL;
    return closed_has_only_names(theory, hypothesis->sentence) ? set : NULL;
}

/* Whether the rules change a predicate that an open sentence or a declaration speaks of. */
static bool bears_on_the_rest(Arena *scratch, const Theory *theory, const RuleSet *set,
                              const Map *spoken_of)
{
    if (set->constraints.count > 0)
        return true;
    if (spoken_of->entries.count == 0)
        return false;
    Arena *arena = arena_new(scratch);
    Map changed = {0};
    rules_add_changed(arena, theory, set, &changed);
    /* A hypothesis's names, and the numbers that it computes, count against a bounded domain. */
    bool bears = map_find(spoken_of, SYMBOL_EQUAL) != NULL;
    vec_each (entry, &changed.entries)
        bears |= map_find(spoken_of, entry->key) != NULL;
    arena_free(arena);
    return bears;
}

static Solution check_premises(Arena *scratch, const Theory *theory, const Hypothesis *hypothesis)
{
    if (!hypothesis && closed_is_consistent(theory))
        return (Solution){STATUS_SATISFIABLE,
                          .evidence = {ROUTE_DATALOG, EVIDENCE_LEAST_MODEL, CHECKED_ALL}};
    Arena *arena = arena_new(scratch);
    const Question question = question_assuming(arena, hypothesis);
    const Solution solution = satisfy(arena, theory, &question, (Effort){PREMISE_STEPS, false});
    arena_free(arena);
    return (Solution){solution.status, .limit = solution.limit, .evidence = solution.evidence};
}

static Map list_spoken_of(Arena *arena, const Theory *theory)
{
    Map symbols = {0};
    vec_each (premise, &rules_told(theory)->rest)
        formula_symbols(arena, premise->formula, &symbols);
    vec_each (premise, &rules_told(theory)->constraints)
        formula_symbols(arena, premise->formula, &symbols);
    vec_each (statement, &theory->attributes)
        if ((*statement)->attribute->domain != SYMBOL_NONE)
            map_add(arena, &symbols, (*statement)->attribute->domain);
    return symbols;
}

static void select_candidates(Judging *judging)
{
    const HypothesisCheck *check = judging->check;
    for (Judgement *judgement = check->judgements; judgement != check->judgements + check->count;
         judgement++) {
        if (judgement->status != HYPOTHESIS_PENDING)
            continue;
        const bool joined = rules_are_joined(check->theory, judgement->hypothesis->sentence);
        const RuleSet *set =
            joined || !judging->examples.compound
                ? closed_rules_for(judging->arena, check->theory, judgement->hypothesis)
                : NULL;
        if (set && set->errors.count > 0)
            leave_unknown(judging, judgement, LIMIT_INCOMPLETE);
        else if (set)
            vec_push(judging->arena, &judging->candidates,
                     (Candidate){judgement, set, .joined = joined});
    }
}

/* Returns whether the background is consistent. */
static Status judge_candidates(Judging *judging)
{
    Arena *arena = judging->arena;
    const Theory *theory = judging->check->theory;
    const Solution background = check_premises(arena, theory, NULL);
    const Map spoken_of = list_spoken_of(arena, theory);
    ProgramRules all = {0};
    vec_each (candidate, &judging->candidates) {
        Judgement *judgement = candidate->judgement;
        candidate->premises = bears_on_the_rest(arena, theory, candidate->set, &spoken_of)
                                  ? check_premises(arena, theory, judgement->hypothesis)
                                  : background;
        if (candidate->premises.status == STATUS_UNSATISFIABLE)
            *judgement = (Judgement){judgement->hypothesis, HYPOTHESIS_CONTRADICTORY,
                                     .evidence = candidate->premises.evidence};
        vec_each (rule, &candidate->set->rules)
            vec_push(arena, &all, *rule);
    }
    vec_each (batch, &judging->examples.batches)
        database_told(theory, batch->goal);
    const size_t count = judging->candidates.count;
    least_prepare(arena, theory, &all,
                  SHARED_STEPS_PER_TEST * judging->examples.cases.count * (count - 1));
    schedule_turns(judging->check->arena,
                   (Turns){count, FIRST_ROUND, take_turn, judging, .parallel = true});
    return background.status;
}

Status datalog_judge(const HypothesisCheck *check, Indexes *clash)
{
    const Theory *theory = check->theory;
    if (theory->closed.entries.count == 0)
        return STATUS_UNKNOWN;
    bool closed = true, unmentioned = true;
    vec_each (goal, usage_goals(theory)) {
        if (check->goal != SYMBOL_NONE && *goal != check->goal)
            continue;
        closed &= theory_is_closed(theory, *goal);
        unmentioned &= !(usage_of(theory, *goal) & USE_MENTIONED);
    }
    if (!closed && !unmentioned)
        return STATUS_UNKNOWN;
    Judging judging = {check, .arena = arena_new(check->arena)};
    judging.examples = batches_of(judging.arena, theory, check->goal);
    vec_each (example, &judging.examples.clash)
        vec_push(check->arena, clash, *example);
    Status examples = clash->count ? STATUS_UNSATISFIABLE : STATUS_UNKNOWN;
    if (clash->count == 0)
        select_candidates(&judging);
    Status background = STATUS_UNKNOWN;
    if (judging.candidates.count > 0)
        background = judge_candidates(&judging);
    else if (check->count == 0 && clash->count == 0 && unmentioned)
        background = check_premises(judging.arena, theory, NULL).status;
    if (background == STATUS_SATISFIABLE && unmentioned && (closed || !judging.examples.compound))
        examples = STATUS_SATISFIABLE;
    arena_free(judging.arena);
    return examples;
}
