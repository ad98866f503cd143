#include "decide/trial/general.h"

#include "decide/consequence.h"
#include "decide/trial/check.h"

typedef struct {
    Arena *arena; /* NULL before its first turn and after its last. */
    Inquiry *inquiry;
    bool finished;
} Candidate;

typedef struct {
    const Trial *trial;
    Indexes examples;
    Literals classifications;
    Terms atoms;
} Hearing;

static Outcome outcome_at(const Hearing *hearing, const Inquiry *inquiry, size_t i)
{
    const Consequence consequence = inquiry_consequence(inquiry, i);
    if (consequence == CONSEQUENCE_UNKNOWN)
        return OUTCOME_UNKNOWN;
    if (consequence == CONSEQUENCE_OPEN)
        return OUTCOME_UNDETERMINED;
    return outcome_of(hearing->classifications.at[i].positive, consequence == CONSEQUENCE_TRUE);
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

/* Fills an empty judgement from what is known so far. Returns whether more steps could change it.
 */
static bool weigh(const Hearing *hearing, const Candidate *candidate, Judgement *judgement,
                  uint64_t steps)
{
    Inquiry *inquiry = candidate->inquiry;
    if (inquiry_status(inquiry) == STATUS_UNSATISFIABLE) {
        judgement->standing = STANDING_CONTRADICTORY;
        return false;
    }

    size_t first_false = SIZE_MAX;
    Literals unsettled = {0};
    Indexes unsettled_examples = {0};
    for (size_t i = 0; i < hearing->examples.count; i++) {
        const Outcome outcome = outcome_at(hearing, inquiry, i);
        judgement_record(hearing->trial, judgement, hearing->examples.at[i], outcome);
        if (outcome_is_false(outcome))
            first_false = MIN(first_false, hearing->examples.at[i]);
        if (outcome >= OUTCOME_UNDETERMINED && first_false == SIZE_MAX) {
            vec_push(candidate->arena, &unsettled, hearing->classifications.at[i]);
            vec_push(candidate->arena, &unsettled_examples, hearing->examples.at[i]);
        }
    }

    size_t needed = 0;
    const Status together = unsettled.count ? test_together(inquiry, &unsettled, steps, &needed)
                                            : inquiry_status(inquiry);
    judgement->limit = inquiry_limit(inquiry);
    judgement->eliminated_at =
        together == STATUS_UNSATISFIABLE ? unsettled_examples.at[needed - 1] : first_false;
    if (judgement->eliminated_at != SIZE_MAX)
        judgement->standing = STANDING_ELIMINATED;
    else if (together == STATUS_SATISFIABLE && judgement->counts[OUTCOME_UNDETERMINED])
        judgement->standing = STANDING_CONSISTENT;
    else if (together == STATUS_SATISFIABLE && unsettled.count == 0)
        judgement->standing = STANDING_EXPLAINS;
    else
        judgement->standing = STANDING_UNKNOWN;
    return together == STATUS_UNKNOWN && judgement->limit == LIMIT_STEPS;
}

/* Returns whether the hypothesis needs another turn. */
static bool take_turn(Arena *scratch, const Hearing *hearing, Candidate *candidate,
                      Judgement *judgement, uint64_t steps)
{
    if (!candidate->inquiry) {
        Arena *arena = candidate->arena = arena_new(scratch);
        Question question = {.atoms = hearing->atoms};
        vec_push(arena, &question.further, premise_of_hypothesis(judgement->hypothesis));
        candidate->inquiry = inquiry_new(arena, hearing->trial->theory, question);
    }
    const bool settled = inquiry_advance(candidate->inquiry, steps);
    Judgement weighed = {.hypothesis = judgement->hypothesis};
    const bool doubtful = weigh(hearing, candidate, &weighed, steps);
    *judgement = weighed;
    if (!settled || doubtful)
        return true;
    arena_free(candidate->arena);
    *candidate = (Candidate){.finished = true};
    return false;
}

static void hear(Arena *scratch, void *context)
{
    Hearing *hearing = context;
    const Trial *trial = hearing->trial;
    Candidate *candidates = NEW_ARRAY(scratch, Candidate, trial->count);
    bool unfinished = false;
    for (size_t i = 0; i < trial->count; i++) {
        candidates[i].finished = trial->judgements[i].standing != STANDING_PENDING;
        unfinished |= !candidates[i].finished;
    }
    if (!unfinished)
        return;

    hearing->examples = trial_examples(scratch, trial);
    vec_each (example, &hearing->examples) {
        budget_spend(20);
        vec_push(scratch, &hearing->classifications,
                 theory_classification(trial->theory, *example));
        vec_push(scratch, &hearing->atoms, vec_last(&hearing->classifications).atom);
    }
    for (uint64_t steps = FIRST_TURN; unfinished; steps = next_turn(steps)) {
        unfinished = false;
        for (size_t i = 0; i < trial->count; i++) {
            if (candidates[i].finished)
                continue;
            budget_poll();
            unfinished |= take_turn(scratch, hearing, &candidates[i], &trial->judgements[i], steps);
        }
    }
}

Limit general_judge(const Trial *trial)
{
    const Limit limit = budget_try(trial->arena, STEPS_UNLIMITED, hear, &(Hearing){.trial = trial});
    for (size_t i = 0; i < trial->count; i++)
        if (trial->judgements[i].limit == LIMIT_STEPS && limit != LIMIT_NONE)
            trial->judgements[i].limit = limit;
    return limit;
}
