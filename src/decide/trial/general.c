#include "decide/trial/general.h"

#include "decide/consequence.h"
#include "decide/trial/check.h"
#include "decide/trial/instances.h"
#include "decide/trial/prediction.h"
#include "decide/trial/sample.h"
#include "decide/trial/witnessed.h"

/* With no more to ask, a sample is not worth trying to better. */
enum { FEW_ASKED = 64 };

/* With more, a provisional judgement stands: the provers would take all the time there is. */
enum { MOST_ASKED_AGAIN = 300 };
#define LAST_TURN_AGAIN (30 * FIRST_TURN)

typedef struct {
    Arena *arena; /* NULL before its first turn and after its last. */
    Brief brief;
    Inquiry *inquiry; /* NULL if nothing is left to ask. */
    bool again;       /* It has had a provisional judgement. */
    bool finished;
} Candidate;

typedef struct {
    const Trial *trial;
    bool local; /* The tuned path has found the examples consistent. */
    Arena *arena;
    Indexes examples;
    Literals classifications; /* Of them all, once a hypothesis needs that. */
} Hearing;

static Brief whole_brief(Arena *arena, Hearing *hearing, const Hypothesis *hypothesis)
{
    const Theory *theory = hearing->trial->theory;
    for (size_t i = hearing->classifications.count; i < hearing->examples.count; i++) {
        budget_spend(20);
        vec_push(hearing->arena, &hearing->classifications,
                 theory_classification(theory, hearing->examples.at[i]));
    }
    Brief brief = {theory, .asked = hearing->classifications};
    brief.question.further = witnessed_premises(arena, theory, hypothesis, &brief.asked);
    return brief;
}

static Brief smallest_brief(Arena *arena, Hearing *hearing, const Hypothesis *hypothesis)
{
    const Trial *trial = hearing->trial;
    Brief sample, instances;
    const bool sampled = sample_brief(arena, trial, &hearing->examples, hypothesis, &sample);
    if (hearing->local &&
        !(sampled && sample.asked.count <= MIN(FEW_ASKED, hearing->examples.count / 1000)) &&
        instances_brief(arena, trial, &hearing->examples, hypothesis, &instances) &&
        (!sampled || instances.asked.count < sample.asked.count))
        return instances;
    return sampled ? sample : whole_brief(arena, hearing, hypothesis);
}

static void open_inquiry(Hearing *hearing, Candidate *candidate, const Hypothesis *hypothesis)
{
    Arena *arena = candidate->arena = arena_new(hearing->arena);
    Brief *brief = &candidate->brief;
    *brief = smallest_brief(arena, hearing, hypothesis);
    vec_each (literal, &brief->asked)
        vec_push(arena, &brief->question.atoms, literal->atom);
    if (brief->question.further.count > 0)
        candidate->inquiry = inquiry_new(arena, brief->theory, brief->question);
}

static Outcome outcome_at(const Candidate *candidate, uint32_t place, bool positive)
{
    if (place >= ASKED_FALSE)
        return place == ASKED_FREE ? OUTCOME_UNDETERMINED
                                   : outcome_of(positive, place == ASKED_TRUE);
    const Consequence consequence = inquiry_consequence(candidate->inquiry, place);
    if (consequence == CONSEQUENCE_UNKNOWN)
        return OUTCOME_UNKNOWN;
    if (consequence == CONSEQUENCE_OPEN)
        return OUTCOME_UNDETERMINED;
    return outcome_of(positive, consequence == CONSEQUENCE_TRUE);
}

/* The unsettled classifications may contradict the hypothesis together though none does alone.
 * If they do, `*count` becomes the fewest that suffice. */
static Status test_together(Inquiry *inquiry, const Literals *unsettled, uint64_t steps,
                            size_t *count)
{
    const Status status = inquiry_allows(inquiry, unsettled, steps);
    Literals first = *unsettled;
    size_t allowed = 0;
    *count = unsettled->count;
    while (status == STATUS_UNSATISFIABLE && *count - allowed > 1) {
        first.count = allowed + (*count - allowed) / 2;
        const bool clash = inquiry_allows(inquiry, &first, steps) == STATUS_UNSATISFIABLE;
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
    const Brief *brief = &candidate->brief;
    Unsettled unsettled = {.first_false = SIZE_MAX};
    for (size_t i = 0, met = 0; i < hearing->examples.count; i++) {
        const uint32_t example = hearing->examples.at[i],
                       place = brief->places ? brief->places[i] : i;
        const Outcome outcome =
            outcome_at(candidate, place, example_is_positive(hearing->trial->theory, example));
        judgement_record(hearing->trial, judgement, example, outcome);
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
    Inquiry *inquiry = candidate->inquiry;
    Status together = inquiry ? inquiry_status(inquiry) : STATUS_SATISFIABLE;
    if (together == STATUS_UNSATISFIABLE) {
        judgement->standing = STANDING_CONTRADICTORY;
        return false;
    }
    const Unsettled unsettled = record_outcomes(hearing, candidate, judgement);
    size_t needed = 0;
    if (unsettled.examples.count)
        together = test_together(inquiry, &unsettled.classifications, steps, &needed);
    judgement->limit = inquiry ? inquiry_limit(inquiry) : LIMIT_NONE;
    judgement->eliminated_at = together == STATUS_UNSATISFIABLE ? unsettled.examples.at[needed - 1]
                                                                : unsettled.first_false;
    if (judgement->eliminated_at != SIZE_MAX)
        judgement->standing = STANDING_ELIMINATED;
    else if (together == STATUS_SATISFIABLE && judgement->counts[OUTCOME_UNDETERMINED])
        judgement->standing = STANDING_CONSISTENT;
    else if (together == STATUS_SATISFIABLE && !judgement->counts[OUTCOME_UNKNOWN])
        judgement->standing = STANDING_EXPLAINS;
    else
        judgement->standing = STANDING_UNKNOWN;
    return together == STATUS_UNKNOWN && judgement->limit == LIMIT_STEPS;
}

/* The classifications are tested together anew in each turn, and a limit may cut that short. */
static void keep_standing(const Judgement *earlier, Judgement *later)
{
    if (earlier->standing == STANDING_ELIMINATED && later->standing != STANDING_CONTRADICTORY) {
        later->standing = STANDING_ELIMINATED;
        later->eliminated_at = MIN(later->eliminated_at, earlier->eliminated_at);
    } else if (earlier->standing == STANDING_CONSISTENT && later->standing == STANDING_UNKNOWN) {
        later->standing = STANDING_CONSISTENT;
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
    const bool settled = !candidate->inquiry || inquiry_advance(candidate->inquiry, steps);
    Judgement weighed = {.hypothesis = judgement->hypothesis};
    const bool doubtful = weigh(hearing, candidate, &weighed, steps);
    if (!judgement->provisional)
        keep_standing(judgement, &weighed);
    if (!judgement->provisional ||
        weighed.counts[OUTCOME_UNKNOWN] <= judgement->counts[OUTCOME_UNKNOWN])
        *judgement = weighed;
    if ((settled && !doubtful) || (candidate->again && steps >= LAST_TURN_AGAIN))
        finish(candidate);
}

static void hear(Arena *scratch, void *context)
{
    Hearing *hearing = context;
    const Trial *trial = hearing->trial;
    Candidate *candidates = NEW_ARRAY(scratch, Candidate, trial->count);
    bool unfinished = false;
    for (size_t i = 0; i < trial->count; i++) {
        candidates[i].finished =
            trial->judgements[i].standing != STANDING_PENDING && !trial->judgements[i].provisional;
        unfinished |= !candidates[i].finished;
    }
    if (!unfinished)
        return;

    hearing->arena = scratch;
    hearing->examples = trial_examples(scratch, trial);
    for (uint64_t steps = FIRST_TURN; unfinished; steps = next_turn(steps)) {
        unfinished = false;
        for (size_t i = 0; i < trial->count; i++) {
            if (candidates[i].finished)
                continue;
            budget_poll();
            take_turn(hearing, &candidates[i], &trial->judgements[i], steps);
            unfinished |= !candidates[i].finished;
        }
    }
}

Limit general_judge(const Trial *trial, bool local)
{
    const Limit limit =
        budget_try(trial->arena, STEPS_UNLIMITED, hear, &(Hearing){.trial = trial, .local = local});
    for (size_t i = 0; i < trial->count; i++)
        if (trial->judgements[i].limit == LIMIT_STEPS && limit != LIMIT_NONE)
            trial->judgements[i].limit = limit;
    return limit;
}
