#include "decide/judgement.h"

HypothesisCheck hypothesis_check_new(Arena *arena, const Theory *theory, Symbol goal,
                                     const Hypothesis *hypotheses, size_t count,
                                     size_t failures_kept)
{
    HypothesisCheck check = {
        arena, theory, goal, failures_kept, NEW_ARRAY(arena, Judgement, count), .count = count};
    for (size_t i = 0; i < count; i++)
        check.judgements[i].hypothesis = &hypotheses[i];
    return check;
}

static bool counts_in_run(const HypothesisCheck *check, const ExampleRun *run, size_t index)
{
    return check->goal == SYMBOL_NONE ||
           check->goal == (run->table ? run->table->goal
                                      : run->statements[index]->classification.atom->symbol);
}

bool check_counts(const HypothesisCheck *check, size_t example)
{
    const ExampleRun *run = theory_run(check->theory, example);
    return counts_in_run(check, run, example - run->first);
}

Indexes check_examples(Arena *arena, const HypothesisCheck *check)
{
    Indexes examples = {0};
    vec_each (run, &check->theory->runs)
        for (size_t i = 0; i < run->count; i++)
            if (counts_in_run(check, run, i))
                vec_push(arena, &examples, run->first + i);
    return examples;
}

bool example_is_positive(const Theory *theory, size_t example)
{
    const ExampleRun *run = theory_run(theory, example);
    return run->table ? bitset_has(run->table->positive, example - run->first)
                      : theory_classification(theory, example).positive;
}

void judgement_record(const HypothesisCheck *check, Judgement *judgement, size_t example,
                      Outcome outcome)
{
    judgement->counts[outcome]++;
    if (outcome > OUTCOME_TRUE_NEGATIVE && judgement->failures.count < check->failures_kept)
        vec_push(check->arena, &judgement->failures, (Failure){example, outcome});
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {"true_positive",  "true_negative", "false_positive",
                                        "false_negative", "undetermined",  "unknown"};
    return names[outcome];
}

const char *hypothesis_status_name(HypothesisStatus status)
{
    static const char *const names[] = {"pending",    "explains",      "consistent",
                                        "eliminated", "contradictory", "unknown"};
    return names[status];
}
