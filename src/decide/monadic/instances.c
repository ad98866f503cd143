#include "decide/monadic/instances.h"

#include "decide/checker/instance_check.h"
#include "decide/checker/outcome_check.h"
#include "decide/monadic/entailed.h"
#include "decide/monadic/form.h"
#include "decide/monadic/judge.h"

/* NULL if some example's is not about named objects alone. */
static const Formula **find_residuals(Arena *arena, const Theory *theory, const GoalCondition *read,
                                      const Indexes *examples)
{
    PartialEvaluator *evaluator = entailed_evaluator(arena, theory, read->subject->variables, true);
    const Formula **residuals = NEW_ARRAY(arena, const Formula *, examples->count);
    evaluator->subject = read->subject;
    evaluator->spoiled = route_is_spoiled(arena, ROUTE_PARTIAL_EVALUATION);
    for (size_t i = 0; i < examples->count; i++) {
        evaluator->example = examples->at[i];
        evaluator->values[variable_index(read->subject)] = NULL;
        residuals[i] = partial_evaluate(evaluator, read->condition);
        if (!residuals[i])
            return NULL;
    }
    return residuals;
}

static uint32_t ask(Arena *arena, ReducedCheck *reduced, Premise assumed, FormulaKind link,
                    size_t example, const Formula *residual)
{
    const Literal classification = theory_classification(reduced->theory, example);
    assumed.formula =
        formula_binary(arena, link, residual, formula_atom(arena, classification.atom));
    vec_push(arena, &reduced->question.further, assumed);
    vec_push(arena, &reduced->asked, classification);
    return reduced->asked.count - 1;
}

bool partial_evaluation_reduce(Arena *arena, const HypothesisCheck *check, const Indexes *examples,
                               const Hypothesis *hypothesis, ReducedCheck *reduced,
                               Evidence *evidence)
{
    const Theory *theory = check->theory;
    const MonadicForm *form = form_of(theory);
    GoalCondition read;
    if (!form->exact || !form->consistent || !form->independent || !form_objects(theory) ||
        !goal_condition_read(arena, check, hypothesis->sentence, &read))
        return false;
    const Formula **residuals = find_residuals(arena, theory, &read, examples);
    if (!residuals)
        return false;
    const Checked of_examples = confirm_classifications(check, form_objects(theory)),
                  of_residuals =
                      confirm_residuals(check, form_objects(theory), &read, examples, residuals);
    *evidence =
        (Evidence){ROUTE_PARTIAL_EVALUATION, EVIDENCE_EVALUATION, MIN(of_examples, of_residuals)};
    if (evidence->checked == CHECKED_PENDING ||
        !monadic_component_holds(arena, theory, &evidence->checked))
        return false;

    uint32_t *places = NEW_ARRAY(arena, uint32_t, examples->count);
    *reduced = (ReducedCheck){theory, .places = places};
    for (size_t i = 0; i < examples->count; i++) {
        if (residuals[i]->kind == FORMULA_TRUE)
            places[i] = ASKED_TRUE;
        else if (residuals[i]->kind == FORMULA_FALSE)
            places[i] = read.necessary ? ASKED_FALSE : ASKED_FREE;
        else
            places[i] =
                ask(arena, reduced, premise_of_hypothesis(hypothesis),
                    read.necessary ? FORMULA_IFF : FORMULA_IMPLIES, examples->at[i], residuals[i]);
    }
    return true;
}
