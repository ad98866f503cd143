#include "decide/hypotheses/by_backbone.h"

#include "decide/backbone.h"
#include "decide/hypotheses/check.h"
#include "decide/hypotheses/prediction.h"
#include "decide/monadic/instances.h"
#include "decide/reduce/definitions.h"
#include "decide/reduce/quotient.h"

/* With no more to ask, a sample is not worth trying to better. */
enum { FEW_ASKED = 64 };

/* With more, a provisional judgement stands: the provers would take all the time there is. */
enum { MOST_ASKED_AGAIN = 300 };
#define LAST_TURN_AGAIN (30 * FIRST_TURN)

typedef struct {
    Arena *arena; /* NULL before its first turn and after its last. */
    ReducedCheck brief;
    Backbone *backbone; /* NULL if nothing is left to ask. */
    bool again;         /* It has had a provisional judgement. */
    bool finished;
} Candidate;

typedef struct {
    const HypothesisCheck *check;
    bool local; /* The tuned path has found the examples consistent. */
    Arena *arena;
    Indexes examples;
    Literals classifications; /* Of them all, once a hypothesis needs that. */
} Hearing;

static ReducedCheck whole_brief(Arena *arena, Hearing *hearing, const Hypothesis *hypothesis)
{
    const Theory *theory = hearing->check->theory;
    for (size_t i = hearing->classifications.count; i < hearing->examples.count; i++) {
        budget_spend(20);
        vec_push(hearing->arena, &hearing->classifications,
                 theory_classification(theory, hearing->examples.at[i]));
    }
    ReducedCheck brief = {theory, .asked = hearing->classifications};
    brief.question.further = witnessed_premises(arena, theory, hypothesis, &brief.asked);
    return brief;
}

static ReducedCheck smallest_brief(Arena *arena, Hearing *hearing, const Hypothesis *hypothesis)
{
    const HypothesisCheck *check = hearing->check;
    ReducedCheck sample, instances;
    const bool sampled = sample_brief(arena, check, &hearing->examples, hypothesis, &sample);
    if (hearing->local &&
        !(sampled && sample.asked.count <= MIN(FEW_ASKED, hearing->examples.count / 1000)) &&
        partial_evaluation_reduce(arena, check, &hearing->examples, hypothesis, &instances,
                                  &(Evidence){0}) &&
        (!sampled || instances.asked.count < sample.asked.count))
        return instances;
    return sampled ? sample : whole_brief(arena, hearing, hypothesis);
}

static void open_inquiry(Hearing *hearing, Candidate *candidate, const Hypothesis *hypothesis)
{
    Arena *arena = candidate->arena = arena_new(hearing->arena);
    ReducedCheck *brief = &candidate->brief;
    *brief = smallest_brief(arena, hearing, hypothesis);
    vec_each (literal, &brief->asked)
        vec_push(arena, &brief->question.atoms, literal->atom);
    if (brief->question.further.count > 0)
        candidate->backbone = backbone_new(arena, brief->theory, brief->question);
}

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

static Unsettled record_outcomes(const Hearing *hearing, const Candidate *candidate,
                                 Judgement *judgement)
{
    const ReducedCheck *brief = &candidate->brief;
    Unsettled unsettled = {.first_false = SIZE_MAX};
    for (size_t i = 0, met = 0; i < hearing->examples.count; i++) {
        const uint32_t example = hearing->examples.at[i],
                       place = brief->places ? brief->places[i] : i;
        const Outcome outcome =
            outcome_at(candidate, place, example_is_positive(hearing->check->theory, example));
        judgement_record(hearing->check, judgement, example, outcome);
        if (outcome_is_false(outcome))
            unsettled.first_false = MIN(unsettled.first_false, example);
        if (place != met)
            continue;
        met++;
        if (outcome >= OUTCOME_UNDETERMINED && unsettled.first_false == SIZE_MAX) {
            vec_push(candidate->arena, &unsettled.classifications, brief->asked.at[place]);
            vec_push(candidate->arena, &unsettled.examples, example);
        }
    }
    return unsettled;
}

/* Fills an empty judgement from what is known so far. Returns whether more steps could change it.
 */
static bool weigh(const Hearing *hearing, const Candidate *candidate, Judgement *judgement,
                  uint64_t steps)
{
    Backbone *backbone = candidate->backbone;
    Status together = backbone ? backbone_status(backbone) : STATUS_SATISFIABLE;
    if (together == STATUS_UNSATISFIABLE) {
        judgement->status = HYPOTHESIS_CONTRADICTORY;
        return false;
    }
    const Unsettled unsettled = record_outcomes(hearing, candidate, judgement);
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

static void finish(Candidate *candidate)
{
    arena_free(candidate->arena);
    *candidate = (Candidate){.finished = true};
}

static void take_turn(Hearing *hearing, Candidate *candidate, Judgement *judgement, uint64_t steps)
{
    if (!candidate->arena)
        open_inquiry(hearing, candidate, judgement->hypothesis);
    candidate->again |= judgement->provisional;
    if (candidate->again && candidate->brief.asked.count > MOST_ASKED_AGAIN) {
        finish(candidate);
        return;
    }
    const bool settled = !candidate->backbone || backbone_advance(candidate->backbone, steps);
    Judgement weighed = {.hypothesis = judgement->hypothesis};
    const bool doubtful = weigh(hearing, candidate, &weighed, steps);
    if (!judgement->provisional)
        keep_status(judgement, &weighed);
    if (!judgement->provisional ||
        weighed.counts[OUTCOME_UNKNOWN] <= judgement->counts[OUTCOME_UNKNOWN])
        *judgement = weighed;
    if ((settled && !doubtful) || (candidate->again && steps >= LAST_TURN_AGAIN))
        finish(candidate);
}

static void hear(Arena *scratch, void *context)
{
    Hearing *hearing = context;
    const HypothesisCheck *check = hearing->check;
    Candidate *candidates = NEW_ARRAY(scratch, Candidate, check->count);
    bool unfinished = false;
    for (size_t i = 0; i < check->count; i++) {
        candidates[i].finished =
            check->judgements[i].status != HYPOTHESIS_PENDING && !check->judgements[i].provisional;
        unfinished |= !candidates[i].finished;
    }
    if (!unfinished)
        return;

    hearing->arena = scratch;
    hearing->examples = check_examples(scratch, check);
    for (uint64_t steps = FIRST_TURN; unfinished; steps = next_turn(steps)) {
        unfinished = false;
        for (size_t i = 0; i < check->count; i++) {
            if (candidates[i].finished)
                continue;
            budget_poll();
            take_turn(hearing, &candidates[i], &check->judgements[i], steps);
            unfinished |= !candidates[i].finished;
        }
    }
}

Limit general_judge(const HypothesisCheck *check, bool local)
{
    const Limit limit =
        budget_try(check->arena, STEPS_UNLIMITED, hear, &(Hearing){.check = check, .local = local});
    for (size_t i = 0; i < check->count; i++)
        if (check->judgements[i].limit == LIMIT_STEPS && limit != LIMIT_NONE)
            check->judgements[i].limit = limit;
    return limit;
}
