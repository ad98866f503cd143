#include "decide/hypotheses/prediction.h"

#include "decide/backbone.h"

/* Hypotheses are judged in batches that keep about so many outcomes. */
enum { OUTCOMES_KEPT = 1 << 21 };

typedef struct {
    const Theory *theory;
    size_t first;
    Ballot *ballots;
    Limit limit;
} Election;

static void cast(Ballot *ballot, Consequence consequence)
{
    ballot->yes += consequence == CONSEQUENCE_TRUE;
    ballot->no += consequence == CONSEQUENCE_FALSE;
    ballot->unknown += consequence == CONSEQUENCE_UNKNOWN;
}

static void cast_judgement(Election *election, const Judgement *judgement)
{
    static const Consequence said[OUTCOME_COUNT] = {
        [OUTCOME_TRUE_POSITIVE] = CONSEQUENCE_TRUE,  [OUTCOME_TRUE_NEGATIVE] = CONSEQUENCE_FALSE,
        [OUTCOME_FALSE_POSITIVE] = CONSEQUENCE_TRUE, [OUTCOME_FALSE_NEGATIVE] = CONSEQUENCE_FALSE,
        [OUTCOME_UNDETERMINED] = CONSEQUENCE_OPEN,   [OUTCOME_UNKNOWN] = CONSEQUENCE_UNKNOWN};
    if (judgement->status == HYPOTHESIS_CONTRADICTORY)
        return;
    /* A hypothesis that was never reached has its unknown outcomes counted, but not listed. */
    const bool unjudged = judgement->counts[OUTCOME_UNKNOWN] && judgement->failures.count == 0;
    election->limit = judgement->counts[OUTCOME_UNKNOWN] ? judgement->limit : election->limit;
    for (size_t example = election->first, next = 0; example < election->theory->example_count;
         example++) {
        const bool positive = example_is_positive(election->theory, example);
        Outcome outcome = unjudged ? OUTCOME_UNKNOWN : outcome_of(positive, positive);
        for (; next < judgement->failures.count && judgement->failures.at[next].example <= example;
             next++)
            if (judgement->failures.at[next].example == example)
                outcome = judgement->failures.at[next].outcome;
        budget_spend(1);
        cast(&election->ballots[example - election->first], said[outcome]);
    }
}

/* Where the classifications contradict the background, a check judges nothing. */
static void cast_by_inquiry(Arena *parent, Election *election, const Hypothesis *hypothesis)
{
    Arena *arena = arena_new(parent);
    Premises assumed = {0};
    Terms atoms = {0};
    vec_push(arena, &assumed, premise_of_hypothesis(hypothesis));
    for (size_t example = election->first; example < election->theory->example_count; example++)
        vec_push(arena, &atoms, theory_classification(election->theory, example).atom);
    Backbone *backbone =
        backbone_new(arena, election->theory, (Question){.further = assumed, .atoms = atoms});
    backbone_finish(backbone);
    for (size_t i = 0; i < atoms.count && backbone_status(backbone) != STATUS_UNSATISFIABLE; i++) {
        cast(&election->ballots[i], backbone_consequence(backbone, i));
        if (backbone_consequence(backbone, i) == CONSEQUENCE_UNKNOWN)
            election->limit = backbone_limit(backbone);
    }
    arena_free(arena);
}

Prediction predict_examples(Arena *arena, const Theory *theory, Symbol goal, size_t first,
                            const Hypothesis *hypotheses, size_t count)
{
    Election election = {.theory = theory,
                         .first = first,
                         .ballots = NEW_ARRAY(arena, Ballot, theory->example_count - first)};
    const size_t batch = OUTCOMES_KEPT / (theory->example_count + 1) + 1;
    size_t done = 0;
    do {
        Arena *scratch = arena_new(arena);
        HypothesisCheck check = hypothesis_check_new(scratch, theory, goal, hypotheses + done,
                                                     MIN(batch, count - done), SIZE_MAX);
        check.unreported = true;
        const Core *core = check_hypotheses(&check);
        if (core && !proof_uses(core->proof, PREMISE_CLASSIFICATION))
            return (Prediction){.core = core};
        for (size_t i = 0; i < check.count; i++) {
            if (core)
                cast_by_inquiry(scratch, &election, check.judgements[i].hypothesis);
            else
                cast_judgement(&election, &check.judgements[i]);
        }
        done += check.count;
        arena_free(scratch);
    } while (done < count);
    return (Prediction){election.ballots, election.limit, NULL};
}
