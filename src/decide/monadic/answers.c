#include "decide/monadic/answers.h"

#include "decide/monadic/form.h"
#include "decide/monadic/judge.h"
#include "decide/monadic/monadic.h"
#include "kb/usage.h"

static bool is_about_subject(const Formula *formula, const Theory *theory, const Term *subject)
{
    if (formula_is_quantified(formula))
        return false;
    for (uint32_t i = 0; i < formula->count; i++)
        if (!is_about_subject(formula->parts[i], theory, subject))
            return false;
    const Term *atom = formula->term;
    if (!atom)
        return true;
    if (atom->symbol < SYMBOL_FIRST_NAMED || atom->depth != 2 ||
        usage_of(theory, atom->symbol) & USE_GOAL)
        return false;
    return atom->args[0] == subject;
}

/* Judges "the goal holds exactly where the query does": its predictions are the answers. */
static bool list_objects(Arena *arena, const Theory *theory, const Formula *query, Terms *objects,
                         Evidence *evidence)
{
    const Symbols *goals = usage_goals(theory);
    if (goals->count != 1 || symbol_info(theory->bank, goals->at[0])->arity != 1 ||
        usage_of(theory, goals->at[0]) != USE_GOAL)
        return false;
    const Formula *goal = formula_atom(arena, term_unary(theory->bank, goals->at[0], query->term));
    const Hypothesis same = {
        .name = "query",
        .sentence = formula_quantify(arena, FORMULA_FORALL, query->term, query->name,
                                     formula_binary(arena, FORMULA_IFF, goal, query->parts[0]))};
    const HypothesisCheck check =
        hypothesis_check_new(arena, theory, SYMBOL_NONE, &same, 1, SIZE_MAX);
    const Judgement *judged = check.judgements;
    if (monadic_judge(&check, &(Indexes){0}) != STATUS_SATISFIABLE ||
        judged->status == HYPOTHESIS_PENDING || judged->status >= HYPOTHESIS_CONTRADICTORY ||
        judged->counts[OUTCOME_UNKNOWN])
        return false;

    *evidence = judged->evidence;
    size_t next = 0;
    for (size_t example = 0; example < theory->example_count; example++) {
        const bool failed =
            next < judged->failures.count && judged->failures.at[next].example == example;
        const bool positive = example_is_positive(theory, example);
        budget_spend(5);
        if ((failed ? judged->failures.at[next++].outcome == OUTCOME_FALSE_POSITIVE : positive) &&
            individuals_original(&form_of(theory)->examples, example) == example)
            vec_push(arena, objects, theory_classification(theory, example).atom->args[0]);
    }
    return true;
}

bool monadic_answers(Arena *arena, const Theory *theory, const Query *query, Terms *objects,
                     Evidence *evidence)
{
    return query->asked == 1 &&
           is_about_subject(query->sentence->parts[0], theory, query->sentence->term) &&
           list_objects(arena, theory, query->sentence, objects, evidence);
}
