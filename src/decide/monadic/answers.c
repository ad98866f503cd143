#include "decide/monadic/answers.h"

#include "decide/monadic/form.h"
#include "decide/monadic/judge.h"
#include "kb/usage.h"

/* Judges "the goal holds exactly where the query does": its predictions are the answers. */
bool monadic_answers(Arena *arena, const Theory *theory, const Query *query, Terms *objects,
                     Evidence *evidence)
{
    const Symbols *goals = usage_goals(theory);
    const Formula *sentence = query->sentence;
    Map symbols = {0};
    formula_symbols(arena, sentence, &symbols);
    if (query->asked != 1 || goals->count != 1 ||
        symbol_info(theory->bank, goals->at[0])->arity != 1 ||
        usage_of(theory, goals->at[0]) != USE_GOAL || map_find(&symbols, goals->at[0]))
        return false;
    const Formula *goal =
        formula_atom(arena, term_unary(theory->bank, goals->at[0], sentence->term));
    const Hypothesis same = {
        .name = "query",
        .sentence = formula_quantify(arena, FORMULA_FORALL, sentence->term, sentence->name,
                                     formula_binary(arena, FORMULA_IFF, goal, sentence->parts[0]))};
    const HypothesisCheck check =
        hypothesis_check_new(arena, theory, SYMBOL_NONE, &same, 1, SIZE_MAX);
    const Judgement *judged = check.judgements;
    if (monadic_judge(&check, &(Indexes){0}) != STATUS_SATISFIABLE ||
        judged->status == HYPOTHESIS_PENDING || judged->status >= HYPOTHESIS_CONTRADICTORY ||
        judged->counts[OUTCOME_UNKNOWN])
        return false;

    *evidence = judged->evidence;
    const Individuals *examples = &form_of(theory)->examples;
    for (size_t example = 0, next = 0; example < theory->example_count; example++) {
        const bool failed =
            next < judged->failures.count && judged->failures.at[next].example == example;
        const bool holds = failed ? judged->failures.at[next++].outcome == OUTCOME_FALSE_POSITIVE
                                  : example_is_positive(theory, example);
        budget_spend(5);
        if (holds && individuals_original(examples, example) == example)
            vec_push(arena, objects, theory_classification(theory, example).atom->args[0]);
    }
    return true;
}
