#include "decide/hypotheses/by_backbone.h"

#include "decide/backbone.h"
#include "decide/hypotheses/classified.h"
#include "decide/monadic/instances.h"
#include "decide/monadic/monadic.h"
#include "decide/reduce/definitions.h"
#include "decide/reduce/quotient.h"
#include "decide/reduce/selection.h"

#include <assert.h>

/* With more to ask, a provisional judgement stands: the provers would take all the time there is.
 */
enum { MOST_ASKED_AGAIN = 300 };
#define LAST_TURN_AGAIN (30 * FIRST_TURN)
#define CLASH_STEPS (1000 * STEPS_PER_MS)

typedef struct {
    Arena *arena; /* NULL before its first turn and after its last. */
    Route route;  /* The reduction at hand. */
    ReducedCheck reduced;
    Evidence evidence;  /* For the reduction, if the backbone's does not cover it. */
    Backbone *backbone; /* NULL if nothing is left to ask. */
    bool again;         /* It has had a provisional judgement. */
} Candidate;

typedef struct {
    const HypothesisCheck *check;
    Arena *arena;
    Indexes examples;
    Candidate *candidates;
    bool consistent;
    const Proof *clash;
} Judge;

/* ---- The reductions. Each is given the question with the hypothesis, and false if it is of no
 * use.
 */

static void ask_about(const Judge *judge, Candidate *candidate, size_t example)
{
    budget_spend(20);
    vec_push(candidate->arena, &candidate->reduced.asked,
             theory_classification(judge->check->theory, example));
}

static void list_atoms(Candidate *candidate)
{
    vec_each (literal, &candidate->reduced.asked)
        vec_push(candidate->arena, &candidate->reduced.question.atoms, literal->atom);
}

static bool reduce_by_evaluation(const Judge *judge, Candidate *candidate,
                                 const Hypothesis *hypothesis)
{
    ReducedCheck *reduced = &candidate->reduced;
    if (!partial_evaluation_reduce(candidate->arena, judge->check, &judge->examples, hypothesis,
                                   reduced, &candidate->evidence))
        return false;
    list_atoms(candidate);
    if (reduced->asked.count)
        reduced->question.selection =
            selection_of_named(candidate->arena, reduced->theory, &reduced->question, &(Indexes){0},
                               monadic_other_component(reduced->theory));
    return true;
}

static bool reduce_to_kinds(const Judge *judge, Candidate *candidate, const Hypothesis *hypothesis)
{
    (void)hypothesis;
    ReducedCheck *reduced = &candidate->reduced;
    const Selection *kinds =
        quotient_applies(reduced->theory)
            ? quotient_select(candidate->arena, reduced->theory, &reduced->question)
            : NULL;
    if (!kinds)
        return false;
    uint32_t *place_of = NEW_ARRAY(candidate->arena, uint32_t, reduced->theory->example_count);
    uint32_t *places = NEW_ARRAY(candidate->arena, uint32_t, judge->examples.count);
    for (size_t i = 0; i < judge->examples.count; i++) {
        const uint32_t example = judge->examples.at[i], first = kinds->representatives[example];
        if (first == example) {
            place_of[example] = reduced->asked.count;
            ask_about(judge, candidate, example);
        }
        places[i] = place_of[first];
    }
    list_atoms(candidate);
    reduced->question.selection = kinds;
    reduced->places = places;
    return true;
}

static bool reduce_nothing(const Judge *judge, Candidate *candidate, const Hypothesis *hypothesis)
{
    (void)hypothesis;
    vec_each (example, &judge->examples)
        ask_about(judge, candidate, *example);
    list_atoms(candidate);
    return true;
}

static bool reduce_by_unfolding(const Judge *judge, Candidate *candidate,
                                const Hypothesis *hypothesis)
{
    ReducedCheck *reduced = &candidate->reduced;
    reduce_nothing(judge, candidate, hypothesis);
    const Definitions found =
        definitions_find(candidate->arena, reduced->theory, &reduced->question);
    reduced->theory =
        definitions_unfold(candidate->arena, reduced->theory, &found, &reduced->question);
    return reduced->theory;
}

static bool (*const reductions[ROUTE_COUNT])(const Judge *, Candidate *, const Hypothesis *) = {
#define ROUTE(constant, name, applies, satisfy, judge, reduce) [ROUTE_##constant] = (reduce),
#include "decide/routes.def"
#undef ROUTE
};

/* Takes the first reduction after the one at hand that is of use. The last always is. */
static void reduce_next(const Judge *judge, Candidate *candidate, const Hypothesis *hypothesis)
{
    for (Route route = candidate->route + 1;; route++) {
        assert(route <= ROUTE_UNREDUCED);
        if (!reductions[route] || !route_is_enabled(judge->arena, route))
            continue;
        arena_free(candidate->arena);
        *candidate = (Candidate){.route = route, .again = candidate->again};
        candidate->arena = arena_new(judge->arena);
        candidate->reduced = (ReducedCheck){
            judge->check->theory, .question = question_assuming(candidate->arena, hypothesis)};
        if (reductions[route](judge, candidate, hypothesis))
            break;
    }
    const ReducedCheck *reduced = &candidate->reduced;
    if (reduced->asked.count || !candidate->evidence.route)
        candidate->backbone = backbone_new(candidate->arena, reduced->theory, reduced->question);
}

/* ---- From the backbone to a judgement */

static Outcome outcome_at(const Candidate *candidate, uint32_t place, bool positive)
{
    if (place >= ASKED_FALSE)
        return place == ASKED_FREE ? OUTCOME_UNDETERMINED
                                   : outcome_of(positive, place == ASKED_TRUE);
    const Consequence consequence = backbone_consequence(candidate->backbone, place);
    if (consequence == CONSEQUENCE_UNKNOWN)
        return OUTCOME_UNKNOWN;
    if (consequence == CONSEQUENCE_OPEN)
        return OUTCOME_UNDETERMINED;
    return outcome_of(positive, consequence == CONSEQUENCE_TRUE);
}

/* The unsettled classifications may contradict the hypothesis together though none does alone.
 * If they do, `*count` becomes the fewest that suffice. */
static Status test_together(Backbone *backbone, const Literals *unsettled, uint64_t steps,
                            size_t *count)
{
    const Status status = backbone_allows(backbone, unsettled, steps);
    Literals first = *unsettled;
    size_t allowed = 0;
    *count = unsettled->count;
    while (status == STATUS_UNSATISFIABLE && *count - allowed > 1) {
        first.count = allowed + (*count - allowed) / 2;
        const bool clash = backbone_allows(backbone, &first, steps) == STATUS_UNSATISFIABLE;
        *(clash ? count : &allowed) = first.count;
    }
    return status;
}

/* The classifications that are asked and not settled, up to the first false example. */
typedef struct {
    Literals classifications;
    Indexes examples;
    size_t first_false;
} Unsettled;

static Unsettled record_outcomes(const Judge *judge, const Candidate *candidate,
                                 Judgement *judgement)
{
    const ReducedCheck *reduced = &candidate->reduced;
    Unsettled unsettled = {.first_false = SIZE_MAX};
    for (size_t i = 0, met = 0; i < judge->examples.count; i++) {
        const uint32_t example = judge->examples.at[i],
                       place = reduced->places ? reduced->places[i] : i;
        const Outcome outcome =
            outcome_at(candidate, place, example_is_positive(judge->check->theory, example));
        judgement_record(judge->check, judgement, example, outcome);
        if (outcome_is_false(outcome))
            unsettled.first_false = MIN(unsettled.first_false, example);
        if (place != met)
            continue;
        met++;
        if (outcome >= OUTCOME_UNDETERMINED && unsettled.first_false == SIZE_MAX) {
            vec_push(candidate->arena, &unsettled.classifications, reduced->asked.at[place]);
            vec_push(candidate->arena, &unsettled.examples, example);
        }
    }
    return unsettled;
}

/* Fills an empty judgement from what is known so far. Returns whether more steps could change it.
 */
static bool weigh(const Judge *judge, const Candidate *candidate, Judgement *judgement,
                  uint64_t steps)
{
    Backbone *backbone = candidate->backbone;
    Status together = backbone ? backbone_status(backbone) : STATUS_SATISFIABLE;
    if (together == STATUS_UNSATISFIABLE) {
        judgement->status = HYPOTHESIS_CONTRADICTORY;
        return false;
    }
    const Unsettled unsettled = record_outcomes(judge, candidate, judgement);
    size_t needed = 0;
    if (unsettled.examples.count)
        together = test_together(backbone, &unsettled.classifications, steps, &needed);
    judgement->limit = backbone ? backbone_limit(backbone) : LIMIT_NONE;
    judgement->eliminated_at = together == STATUS_UNSATISFIABLE ? unsettled.examples.at[needed - 1]
                                                                : unsettled.first_false;
    if (judgement->eliminated_at != SIZE_MAX)
        judgement->status = HYPOTHESIS_ELIMINATED;
    else if (together == STATUS_SATISFIABLE && judgement->counts[OUTCOME_UNDETERMINED])
        judgement->status = HYPOTHESIS_CONSISTENT;
    else if (together == STATUS_SATISFIABLE && !judgement->counts[OUTCOME_UNKNOWN])
        judgement->status = HYPOTHESIS_EXPLAINS;
    else
        judgement->status = HYPOTHESIS_UNKNOWN;
    return together == STATUS_UNKNOWN && judgement->limit == LIMIT_STEPS;
}

/* The classifications are tested together anew in each turn, and a limit may cut that short. */
static void keep_status(const Judgement *earlier, Judgement *later)
{
    if (earlier->status == HYPOTHESIS_ELIMINATED && later->status != HYPOTHESIS_CONTRADICTORY) {
        later->status = HYPOTHESIS_ELIMINATED;
        later->eliminated_at = MIN(later->eliminated_at, earlier->eliminated_at);
    } else if (earlier->status == HYPOTHESIS_CONSISTENT && later->status == HYPOTHESIS_UNKNOWN) {
        later->status = HYPOTHESIS_CONSISTENT;
    }
}

static Evidence evidence_of(const Candidate *candidate)
{
    Evidence evidence =
        candidate->backbone ? backbone_evidence(candidate->backbone) : (Evidence){0};
    if (candidate->evidence.route)
        evidence =
            evidence.route ? evidence_weaker(evidence, candidate->evidence) : candidate->evidence;
    if (candidate->route != ROUTE_UNREDUCED)
        evidence.route = candidate->route;
    evidence.checked = MAX(evidence.checked, CHECKED_NONE);
    return evidence;
}

static bool is_open(const Judgement *judgement)
{
    return judgement->provisional || judgement->evidence.checked == CHECKED_PENDING;
}

/* Returns whether more steps could change the judgement. */
static bool judge_for(const Judge *judge, Candidate *candidate, Judgement *judgement,
                      uint64_t steps)
{
    const bool provisional = is_open(judgement);
    candidate->again |=
        provisional && judgement->status != HYPOTHESIS_PENDING && !certifies(judge->arena);
    if (!candidate->arena)
        reduce_next(judge, candidate, judgement->hypothesis);
    if (candidate->again && candidate->reduced.asked.count > MOST_ASKED_AGAIN)
        return false;
    const bool settled = !candidate->backbone || backbone_advance(candidate->backbone, steps);
    Judgement weighed = {.hypothesis = judgement->hypothesis};
    const bool doubtful = weigh(judge, candidate, &weighed, steps);
    if (candidate->route != ROUTE_UNREDUCED && candidate->backbone &&
        backbone_limit(candidate->backbone) == LIMIT_UNCONFIRMED) {
        reduce_next(judge, candidate, judgement->hypothesis);
        return judge_for(judge, candidate, judgement, steps);
    }
    weighed.evidence = evidence_of(candidate);
    if (!provisional)
        keep_status(judgement, &weighed);
    if (!provisional || judgement->status == HYPOTHESIS_PENDING ||
        weighed.counts[OUTCOME_UNKNOWN] <= judgement->counts[OUTCOME_UNKNOWN])
        *judgement = weighed;
    return (!settled || doubtful) && !(candidate->again && steps >= LAST_TURN_AGAIN);
}

/* This goes first in each round, as a hard hypothesis may leave no time. A survivor shows that
 * there is no clash. */
static TurnResult seek_clash(Judge *judge, uint64_t steps)
{
    const HypothesisCheck *check = judge->check;
    for (size_t i = 0; i < check->count; i++)
        judge->consistent |= judgement_survives(&check->judgements[i]);
    if (judge->consistent)
        return TURN_FINISHED;
    const uint64_t most = CLASH_STEPS + one_pass(check->theory);
    const Solution solution = satisfy_classified(
        check->arena, check->theory, NULL, &judge->examples, (Effort){MIN(steps, most), true});
    judge->clash = solution.proof;
    if (judge->clash)
        return TURN_SETTLES_ALL;
    return solution_is_unfinished(solution) && steps < most ? TURN_UNFINISHED : TURN_FINISHED;
}

static TurnResult take_turn(Arena *arena, size_t task, uint64_t steps, void *context)
{
    (void)arena;
    Judge *judge = context;
    budget_poll();
    if (task == 0)
        return seek_clash(judge, steps);
    Candidate *candidate = &judge->candidates[task - 1];
    Judgement *judgement = &judge->check->judgements[task - 1];
    if ((candidate->arena || is_open(judgement)) && judge_for(judge, candidate, judgement, steps))
        return TURN_UNFINISHED;
    arena_free(candidate->arena);
    return TURN_FINISHED;
}

static void judge_all(Arena *scratch, void *context)
{
    Judge *judge = context;
    const HypothesisCheck *check = judge->check;
    bool needed = !judge->consistent;
    for (size_t i = 0; i < check->count; i++)
        needed |= is_open(&check->judgements[i]);
    if (!needed)
        return;
    judge->arena = scratch;
    judge->examples = check_examples(scratch, check);
    judge->candidates = NEW_ARRAY(scratch, Candidate, check->count);
    schedule_turns(scratch,
                   (Turns){check->count + 1, FIRST_TURN, take_turn, judge, .bounded = true});
}

static void leave_unknown(const HypothesisCheck *check, Limit limit)
{
    size_t examples = SIZE_MAX;
    for (Judgement *judgement = check->judgements; judgement != check->judgements + check->count;
         judgement++) {
        if (judgement->status == HYPOTHESIS_PENDING) {
            examples = examples == SIZE_MAX ? check_examples(check->arena, check).count : examples;
            *judgement =
                (Judgement){judgement->hypothesis, HYPOTHESIS_UNKNOWN, .limit = LIMIT_STEPS};
            judgement->counts[OUTCOME_UNKNOWN] = examples;
        }
        if (judgement->limit == LIMIT_STEPS && limit != LIMIT_NONE)
            judgement->limit = limit;
        judgement->evidence.checked = MAX(judgement->evidence.checked, CHECKED_NONE);
    }
}

const Proof *backbone_judge(const HypothesisCheck *check, bool consistent)
{
    Judge judge = {check, .consistent = consistent};
    const Limit limit = budget_try(check->arena, STEPS_UNLIMITED, judge_all, &judge);
    if (!judge.clash)
        leave_unknown(check, limit);
    return judge.clash;
}
