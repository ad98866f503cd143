#include "decide/trial/judgement.h"

void judgement_record(const Trial *trial, Judgement *judgement, size_t example, Outcome outcome)
{
    judgement->counts[outcome]++;
    if (outcome > OUTCOME_TRUE_NEGATIVE && judgement->failures.count < trial->failures_kept)
        vec_push(trial->arena, &judgement->failures, (Failure){example, outcome});
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {"true_positive",  "true_negative", "false_positive",
                                        "false_negative", "undetermined",  "unknown"};
    return names[outcome];
}

const char *standing_name(Standing standing)
{
    static const char *const names[] = {"pending",    "explains",      "consistent",
                                        "eliminated", "contradictory", "unknown"};
    return names[standing];
}
