#include "decide/datalog/judge.h"

#include "base/parallel.h"
#include "decide/closed_world.h"
#include "decide/datalog/batch.h"
#include "decide/satisfy.h"
#include "eval/least/database.h"
#include "kb/usage.h"

#include <string.h>

#define PREMISE_STEPS (2000 * STEPS_PER_MS)
#define FIRST_ROUND (1000 * STEPS_PER_MS)

/* A derived predicate that hypotheses share is computed in full if that costs no more than this
 * for each example and hypothesis. */
enum { SHARED_STEPS_PER_TEST = 20 };

typedef struct {
    Judgement *judgement;
    const RuleSet *set;
    bool joined, waiting;
    Solution premises; /* Whether it is consistent with the background, and else the limit. */
} Defendant;

typedef struct {
    const HypothesisCheck *check;
    Arena *arena;
    Docket docket;
    bool all_closed, all_unmentioned;
    VEC(Defendant) defendants;
    atomic_size_t next; /* The first of them that no worker has taken in this round. */
    uint64_t steps;     /* For each, in this round. */
} Court;

static bool is_settled(const Defendant *defendant, Symbol goal)
{
    vec_each (settled, &defendant->set->settled)
        if (*settled == goal)
            return true;
    return defendant->joined;
}

static HypothesisStatus status_of(const Defendant *defendant, const Judgement *judgement)
{
    if (judgement->eliminated_at != SIZE_MAX)
        return HYPOTHESIS_ELIMINATED;
    if (defendant->premises.status == STATUS_UNKNOWN)
        return HYPOTHESIS_UNKNOWN;
    return judgement->counts[OUTCOME_UNDETERMINED] ? HYPOTHESIS_CONSISTENT : HYPOTHESIS_EXPLAINS;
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

static void count_outcomes(const Batch *batch, const Word *holds, uint8_t outcomes[2][2],
                           size_t *counts)
{
    size_t positive = 0, derived = 0, both = 0;
    for (size_t i = 0; i < bitset_words(batch->count); i++) {
        positive += __builtin_popcountll(batch->positive[i]);
        derived += __builtin_popcountll(holds[i]);
        both += __builtin_popcountll(batch->positive[i] & holds[i]);
    }
    counts[outcomes[true][true]] += both;
    counts[outcomes[true][false]] += derived - both;
    counts[outcomes[false][true]] += positive - both;
    counts[outcomes[false][false]] += batch->count - positive - derived + both;
}

/* By whether the example is derived, then whether it is positive. */
typedef uint8_t Outcomes[2][2];

/* `holds` and `outcomes` have an entry for each batch. */
static Judgement tally_outcomes(const Court *court, const HypothesisCheck *check,
                                const Defendant *defendant, Word *const *holds, Outcomes *outcomes)
{
    Judgement judgement = {defendant->judgement->hypothesis, .eliminated_at = SIZE_MAX,
                           .limit = defendant->premises.limit};
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < court->docket.batches.count; i++)
        count_outcomes(&court->docket.batches.at[i], holds[i], outcomes[i], counts);
    size_t unseen = counts[OUTCOME_FALSE_POSITIVE] + counts[OUTCOME_FALSE_NEGATIVE];
    const size_t kept = MIN(check->failures_kept, unseen + counts[OUTCOME_UNDETERMINED]);
    for (const Case *example = court->docket.cases.at;
         unseen > 0 || judgement.failures.count < kept; example++) {
        const bool derived = bitset_has(holds[example->batch], example->place);
        const Outcome outcome = outcomes[example->batch][derived][example->positive];
        if (unseen > 0 && outcome_is_false(outcome)) {
            judgement.eliminated_at = example->number;
            unseen = 0;
        }
        judgement_record(check, &judgement, example->number, outcome);
    }
    memcpy(judgement.counts, counts, sizeof counts);
    return judgement;
}

/* `check` has the worker's own arena. */
static void try_defendant(Arena *arena, const Court *court, const HypothesisCheck *check,
                          const Defendant *defendant)
{
    const Theory *theory = check->theory;
    LeastModel *model = least_new(arena, bank_fork(arena, theory->bank), theory,
                                  (LeastOptions){.rules = &defendant->set->rules});
    Word **holds = NEW_ARRAY(arena, Word *, court->docket.batches.count);
    Outcomes *outcomes = NEW_ARRAY(arena, Outcomes, court->docket.batches.count);
    for (size_t i = 0; i < court->docket.batches.count; i++) {
        const Batch *batch = &court->docket.batches.at[i];
        holds[i] = bitset_new(arena, batch->count);
        least_test(model, batch->goal, batch->tuples.at, batch->count, holds[i]);
        for (int positive = 0; positive < 2; positive++) {
            outcomes[i][true][positive] = outcome_of(positive, true);
            outcomes[i][false][positive] = is_settled(defendant, batch->goal)
                                               ? outcome_of(positive, false)
                                               : OUTCOME_UNDETERMINED;
        }
    }
    if (least_ill_sorted(model))
        return;

    Judgement judgement = tally_outcomes(court, check, defendant, holds, outcomes);
    if (!defendant->joined && uses_a_goal(defendant->set) &&
        judgement.counts[OUTCOME_UNDETERMINED] > 0)
        judgement.eliminated_at = docket_first_clash(
            arena, &court->docket, theory, &defendant->set->rules, judgement.eliminated_at);
    judgement.status = status_of(defendant, &judgement);
    *defendant->judgement = judgement;
}

typedef struct {
    const Court *court;
    HypothesisCheck check;
    const Defendant *defendant;
} Hearing;

static void hear(Arena *scratch, void *context)
{
    const Hearing *hearing = context;
    try_defendant(scratch, hearing->court, &hearing->check, hearing->defendant);
}

static void leave_unknown(const Court *court, Judgement *judgement, Limit limit)
{
    *judgement = (Judgement){judgement->hypothesis, HYPOTHESIS_UNKNOWN, .limit = limit};
    judgement->counts[OUTCOME_UNKNOWN] = court->docket.cases.count;
}

/* Each hypothesis first gets a turn of bounded length, so that an endless one starves no other. */
static bool sit(Arena *arena, unsigned number, void *context)
{
    (void)number;
    Court *court = context;
    Hearing hearing = {court, *court->check, NULL};
    hearing.check.arena = arena;
    for (size_t i; (i = court->next++) < court->defendants.count;) {
        Defendant *defendant = &court->defendants.at[i];
        hearing.defendant = defendant;
        if (!defendant->waiting)
            continue;
        const Limit limit = budget_try(arena, court->steps, hear, &hearing);
        budget_poll();
        defendant->waiting = limit == LIMIT_STEPS;
        if (limit != LIMIT_NONE && limit != LIMIT_STEPS)
            leave_unknown(court, defendant->judgement, limit);
    }
    return false;
}

static void hold_rounds(Court *court)
{
    size_t waiting = court->defendants.count;
    for (court->steps = FIRST_ROUND; waiting > 0; court->steps = next_turn(court->steps)) {
        const unsigned width = parallel_width(court->arena, waiting);
        if (width == waiting)
            court->steps = STEPS_UNLIMITED;
        court->next = 0;
        const Limit limit = parallel_run(court->check->arena, width, sit, court);
        if (limit != LIMIT_NONE)
            budget_stop(limit);
        waiting = 0;
        vec_each (defendant, &court->defendants)
            waiting += defendant->waiting;
    }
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
        return (Solution){.status = STATUS_SATISFIABLE};
    Arena *arena = arena_new(scratch);
    Question question = {0};
    if (hypothesis)
        vec_push(arena, &question.further, premise_of_hypothesis(hypothesis));
    const Solution solution = satisfy(arena, theory, &question, (Effort){PREMISE_STEPS, false});
    arena_free(arena);
    return (Solution){solution.status, .limit = solution.limit};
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

static void summon(Court *court)
{
    const HypothesisCheck *check = court->check;
    for (Judgement *judgement = check->judgements; judgement != check->judgements + check->count;
         judgement++) {
        if (judgement->status != HYPOTHESIS_PENDING)
            continue;
        const bool joined = rules_are_joined(check->theory, judgement->hypothesis->sentence);
        const RuleSet *set =
            joined || !court->docket.compound
                ? closed_rules_for(court->arena, check->theory, judgement->hypothesis)
                : NULL;
        if (set && set->errors.count > 0)
            leave_unknown(court, judgement, LIMIT_INCOMPLETE);
        else if (set)
            vec_push(court->arena, &court->defendants,
                     (Defendant){judgement, set, .joined = joined});
    }
}

static void prepare(Court *court, Solution background)
{
    const Theory *theory = court->check->theory;
    const Map spoken_of = list_spoken_of(court->arena, theory);
    ProgramRules all = {0};
    vec_each (defendant, &court->defendants) {
        const Hypothesis *hypothesis = defendant->judgement->hypothesis;
        defendant->premises = bears_on_the_rest(court->arena, theory, defendant->set, &spoken_of)
                                  ? check_premises(court->arena, theory, hypothesis)
                                  : background;
        defendant->waiting = defendant->premises.status != STATUS_UNSATISFIABLE;
        if (!defendant->waiting)
            defendant->judgement->status = HYPOTHESIS_CONTRADICTORY;
        vec_each (rule, &defendant->set->rules)
            vec_push(court->arena, &all, *rule);
    }
    vec_each (batch, &court->docket.batches)
        database_told(theory, batch->goal);
    least_prepare(court->arena, theory, &all,
                  SHARED_STEPS_PER_TEST * court->docket.cases.count *
                      (court->defendants.count - 1));
}

static void judge(Court *court, Indexes *clash, Status *examples)
{
    const Theory *theory = court->check->theory;
    docket_fill(&court->docket, court->check, clash);
    if (clash->count > 0) {
        *examples = STATUS_UNSATISFIABLE;
        return;
    }
    summon(court);
    if (court->defendants.count == 0)
        return;
    const Solution background = check_premises(court->arena, theory, NULL);
    if (background.status == STATUS_SATISFIABLE && court->all_unmentioned &&
        (court->all_closed || !court->docket.compound))
        *examples = STATUS_SATISFIABLE;
    prepare(court, background);
    hold_rounds(court);
}

Status datalog_judge(const HypothesisCheck *check, Indexes *clash)
{
    const Theory *theory = check->theory;
    if (theory->closed.entries.count == 0)
        return STATUS_UNKNOWN;
    Court court = {.check = check, .all_closed = true, .all_unmentioned = true};
    vec_each (goal, usage_goals(theory)) {
        if (check->goal != SYMBOL_NONE && *goal != check->goal)
            continue;
        court.all_closed &= theory_is_closed(theory, *goal);
        court.all_unmentioned &= !(usage_of(theory, *goal) & USE_MENTIONED);
    }
    if (!court.all_closed && !court.all_unmentioned)
        return STATUS_UNKNOWN;
    Status examples = STATUS_UNKNOWN;
    court.docket.arena = court.arena = arena_new(check->arena);
    judge(&court, clash, &examples);
    arena_free(court.arena);
    return examples;
}
