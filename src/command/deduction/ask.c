#include "command/deduction/as_answer.h"
#include "command/deduction/chaining.h"
#include "command/deduction/entailment.h"
#include "command/deduction/strangers.h"
#include "command/evidence/truth_table.h"

#include <string.h>

static Exit run_ask(Call *call)
{
    const Hypothesis *assumed;
    if (!call_hypothesis(call, "assume", &assumed))
        return EXIT_BAD_INPUT;
    const Query *query = read_query(call->reader, "query", call->operands.at[0]);
    if (!query)
        return EXIT_BAD_INPUT;
    const char *method = call_option(call, "method"), *task = call_option(call, "as-answer");
    if (task && (assumed || (method && strcmp(method, "resolution") != 0)))
        return call_refuse(call, "leave out --assume and --method",
                           "an answer is a resolution proof from the exercise's own clauses");
    if (method && strcmp(method, "table") == 0)
        return ask_by_table(call, query, assumed);
    if (method && (strcmp(method, "forward") == 0 || strcmp(method, "backward") == 0))
        return ask_by_chaining(call, query, assumed, strcmp(method, "forward") == 0);
    if (method && strcmp(method, "resolution") != 0)
        return call_refuse(call, "the methods are resolution, forward, backward and table",
                           "there is no method %s", method);
    Entailment entailment = entail_query(call->arena, kb_theory(call->kb), assumed, query);
    budget_conclude();
    entailment_shrink_worlds(call->arena, kb_theory(call->kb), assumed, query, &entailment);

    /* "Does not follow" is hard to believe without its world, so that is shown unasked. */
    const bool has_world = entailment.holds || entailment.fails || entailment.closed.depends;
    describe_entailment(call, call->report->data, query, &entailment,
                        has_world || call->pictures || call_flag(call, "proof"));
    const bool closed_out = entailment.verdict == VERDICT_REFUTED && entailment.closed.proof;
    if (entailment.fails || closed_out)
        point_out_strangers(call, query, closed_out);
    if (task && entailment.verdict == VERDICT_ENTAILED)
        return describe_as_answer(call, task, query, &entailment);
    return verdict_exit(entailment.verdict);
}

const Command ask_command = {
    .name = "ask",
    .usage = "SENTENCE [FILE…]",
    .summary = "Say whether a sentence follows, and for which values",
    .operands = 1,
    .options =
        (const Option[]){
            {"assume", OPTION_TEXT, "HYPOTHESIS", "Take this hypothesis as true too"},
            {"proof", OPTION_FLAG, NULL, "Show the proof"},
            {"as-answer", OPTION_TEXT, "TASK",
             "Give only the proof, as an answer that `grade` reads"},
            {"method", OPTION_TEXT, "METHOD",
             "How to reason: resolution (the default), forward, backward or table"},
            {0},
        },
    .run = run_ask,
};
