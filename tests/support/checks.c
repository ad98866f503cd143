#include "support/checks.h"

HypothesisCheck trial_of(Fixture *fixture, const Theory *theory)
{
    return hypothesis_check_new(fixture->arena, theory, SYMBOL_NONE, theory->hypotheses.at,
                                theory->hypotheses.count, 100);
}

const char *judgement_text(Arena *arena, const Judgement *judgement)
{
    static const char *const marks[] = {"TP", "TN", "FP", "FN", "?", "…"};
    size_t listed[OUTCOME_COUNT] = {0};
    Text text = {.arena = arena};
    text_add(&text, hypothesis_status_name(judgement->status));
    if (judgement->status == HYPOTHESIS_ELIMINATED)
        text_printf(&text, "@%zu", judgement->eliminated_at);
    vec_each (failure, &judgement->failures) {
        text_printf(&text, " %zu:%s", failure->example, marks[failure->outcome]);
        listed[failure->outcome]++;
    }
    for (Outcome outcome = OUTCOME_FALSE_POSITIVE; outcome < OUTCOME_COUNT; outcome++)
        if (listed[outcome] != judgement->counts[outcome])
            text_printf(&text, " and %zu %s in all", judgement->counts[outcome], marks[outcome]);
    return text_string(&text);
}
