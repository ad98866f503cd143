#include "decide/monadic/answers.h"

#include "decide/monadic/form.h"
#include "decide/monadic/judge.h"
#include "decide/monadic/monadic.h"
#include "decide/reduce/neighbourhood.h"
#include "kb/usage.h"

typedef struct {
    const Theory *theory;
    const Term *subject; /* The variable that each atom must be about, or NULL for constants. */
} Subjects;

static bool is_about_subject(const Formula *formula, const Subjects *subjects)
{
    if (formula_is_quantified(formula))
        return false;
    for (uint32_t i = 0; i < formula->count; i++)
        if (!is_about_subject(formula->parts[i], subjects))
            return false;
    const Term *atom = formula->term;
    if (!atom)
        return true;
    if (atom->symbol < SYMBOL_FIRST_NAMED || atom->depth != 2 ||
        usage_of(subjects->theory, atom->symbol) & USE_GOAL)
        return false;
    return subjects->subject ? atom->args[0] == subjects->subject : term_is_ground(atom->args[0]);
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
           is_about_subject(query->sentence->parts[0],
                            &(Subjects){theory, query->sentence->term}) &&
           list_objects(arena, theory, query->sentence, objects, evidence);
}

const Selection *independent_answers(Arena *arena, const Theory *theory, const Query *query,
                                     Terms *objects)
{
    if (theory->example_count <= SMALL_BULK || theory->facts.count || theory->closed.entries.count)
        return NULL;
    const Formula *body = query->sentence;
    for (uint32_t i = 0; i < query->asked; i++)
        body = body->parts[0];
    const bool about_names = is_about_subject(body, &(Subjects){theory, NULL});
    const bool about_variable =
        query->asked == 1 && is_about_subject(body, &(Subjects){theory, query->sentence->term});
    if (!(about_names || about_variable) ||
        monadic_consistent(arena, theory, &(Indexes){0}).status != STATUS_SATISFIABLE ||
        !(about_names || list_objects(arena, theory, query->sentence, objects, &(Evidence){0})))
        return NULL;
    Question question = {0};
    vec_push(arena, &question.further, (Premise){.formula = query->sentence});
    const Selection named = neighbourhood_select(arena, theory, &question, 0);
    return arena_copy(arena, &named, sizeof named);
}
