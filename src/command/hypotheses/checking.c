#include "command/hypotheses/checking.h"

#include "command/deduction/entailment.h"
#include "logic/print.h"

#include <string.h>

const char *example_name(Arena *arena, const Theory *theory, size_t example)
{
    const ExampleRun *run = theory_run(theory, example);
    if (!run->table)
        return print_term(arena, theory->bank, theory_classification(theory, example).atom, NULL);
    return string_format(arena, "%s(%s)", print_symbol(arena, theory->bank, run->table->goal),
                         table_row_name(arena, run->table, example - run->first));
}

void describe_counts(json_t *parent, const char *key, const Judgement *judgement)
{
    json_t *counts = data_object(parent, key);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        data_integer(counts, outcome_name(outcome), judgement->counts[outcome]);
}

bool call_goal(Call *call, Symbol *goal)
{
    const Theory *theory = kb_theory(call->kb);
    *goal = SYMBOL_NONE;
    if (theory->example_count == 0) {
        call_refuse(call, "add lines such as `example Goal(X1): P(X1)`, or a table",
                    "there are no examples");
        return false;
    }
    const char *wanted = call_option(call, "goal");
    if (!wanted)
        return true;

    const char *name = string_copy(call->arena, wanted, strcspn(wanted, "="));
    Map seen = {0};
    Strings names = {0};
    vec_each (run, &theory->runs) {
        for (size_t i = 0; i < (run->table ? 1 : run->count); i++) {
            const Symbol symbol =
                run->table ? run->table->goal : run->statements[i]->classification.atom->symbol;
            if (!map_add(call->arena, &seen, symbol))
                continue;
            vec_push(call->arena, &names, symbol_name(theory->bank, symbol));
            if (strcmp(vec_last(&names), name) == 0)
                *goal = symbol;
        }
    }
    if (*goal != SYMBOL_NONE || theory->tables.count) /* A table has used the option itself. */
        return true;
    call_refuse(call,
                string_format(call->arena, "the examples are of %s",
                              string_join(call->arena, &names, ", ", " and ")),
                "there are no examples of %s", name);
    return false;
}

Exit describe_clash(Call *call, const Core *core)
{
    budget_conclude();
    data_string(call->report->data, "verdict", verdict_name(VERDICT_INCONSISTENT));
    report_verdict(call->report, TONE_BAD, verdict_name(VERDICT_INCONSISTENT),
                   proof_uses(core->proof, PREMISE_CLASSIFICATION)
                       ? "the examples contradict the rest, whatever the hypothesis."
                       : "background and descriptions contradict each other.");
    describe_core(call, call->report->data, core, call->pictures || call_flag(call, "proof"));
    return EXIT_NO;
}

Exit call_check_consistency(Call *call, const Theory *theory, Symbol goal)
{
    const HypothesisCheck check = hypothesis_check_new(call->arena, theory, goal, NULL, 0, 0);
    const Core *core = check_hypotheses(&check);
    return core ? describe_clash(call, core) : EXIT_YES;
}

Exit call_check(Call *call, size_t failures_kept, HypothesisCheck *check)
{
    const Hypothesis *chosen;
    Symbol goal;
    if (!call_goal(call, &goal) || !call_hypothesis(call, "hypothesis", &chosen))
        return EXIT_BAD_INPUT;
    const Theory *theory = kb_theory(call->kb);
    *check =
        hypothesis_check_new(call->arena, theory, goal, chosen ? chosen : theory->hypotheses.at,
                             chosen ? 1 : theory->hypotheses.count, failures_kept);
    budget_progress("checking %s against %s",
                    string_count(call->arena, check->count, "hypothesis", "hypotheses"),
                    string_count(call->arena, theory->example_count, "example", "examples"));
    const Core *core = check_hypotheses(check);
    budget_conclude();
    if (core)
        return describe_clash(call, core);
    if (check->count == 0)
        return call_refuse(call, "add a line such as `hypothesis h: ∀x Goal(x) ⇔ P(x)`",
                           "there is no hypothesis to judge");
    return EXIT_YES;
}

Exit check_exit(const HypothesisCheck *check, bool (*wanted)(const Judgement *judgement))
{
    Exit status = EXIT_NO;
    for (size_t i = 0; i < check->count; i++) {
        if (wanted(&check->judgements[i]))
            return EXIT_YES;
        if (check->judgements[i].status == HYPOTHESIS_UNKNOWN)
            status = EXIT_UNKNOWN;
    }
    return status;
}
