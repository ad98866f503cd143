#include "decide/monadic/instances.h"

#include "decide/monadic/judge.h"
#include "decide/monadic/unfold.h"
#include "decide/reduce/neighbourhood.h"
#include "kb/usage.h"

/* The goal holds of `subject` if the condition does. */
typedef struct {
    const Term *subject;
    const Formula *condition;
} Sufficient;

typedef struct {
    Arena *arena;
    Symbol goal;
    VEC(Sufficient) rules;
    bool defines; /* The one rule is the only way. */
} Definition;

static bool is_not_goal(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    return atom->symbol != ((const Definition *)context)->goal;
}

/* `prefix` is the sentence with its opening ∀s. All but the subject's go into the condition. */
static bool add_rule(Definition *definition, const Formula *prefix, const Formula *head,
                     const Formula *condition)
{
    if (head->kind != FORMULA_ATOM || head->term->symbol != definition->goal ||
        !term_is_variable(head->term->args[0]) ||
        !formula_each_atom(condition, POLARITY_BOTH, is_not_goal, definition))
        return false;
    for (; prefix->kind == FORMULA_FORALL; prefix = prefix->parts[0]) {
        if (prefix->term == head->term->args[0])
            continue;
        if (definition->defines)
            return false;
        condition = formula_quantify(definition->arena, FORMULA_EXISTS, prefix->term, prefix->name,
                                     condition);
    }
    vec_push(definition->arena, &definition->rules, (Sufficient){head->term->args[0], condition});
    return true;
}

static bool read_definition(Definition *definition, const Formula *hypothesis)
{
    Formulas sentences = {0};
    formula_flatten(definition->arena, hypothesis, FORMULA_AND, &sentences);
    vec_each (sentence, &sentences) {
        const Formula *body = *sentence;
        while (body->kind == FORMULA_FORALL)
            body = body->parts[0];
        definition->defines = body->kind == FORMULA_IFF;
        if (definition->defines ? sentences.count > 1 : body->kind != FORMULA_IMPLIES)
            return false;
        if (!add_rule(definition, *sentence, body->parts[1], body->parts[0]) &&
            !(definition->defines &&
              add_rule(definition, *sentence, body->parts[0], body->parts[1])))
            return false;
    }
    return true;
}

static bool find_goal(const HypothesisCheck *check, Symbol *goal)
{
    const Symbols *goals = usage_goals(check->theory);
    if (check->goal == SYMBOL_NONE && goals->count != 1)
        return false;
    *goal = check->goal == SYMBOL_NONE ? goals->at[0] : check->goal;
    return usage_of(check->theory, *goal) == USE_GOAL;
}

/* That some rule applies to the example; NULL if it cannot be put so. */
static const Formula *unfold_rules(Unfolder *unfolder, const Definition *definition, size_t example)
{
    const Formula *some = formula_truth(false);
    for (size_t i = 0; i < definition->rules.count && some && some->kind != FORMULA_TRUE; i++) {
        const Sufficient *rule = &definition->rules.at[i];
        const Formula *one = unfold(unfolder, rule->condition, rule->subject, example);
        if (!one || one->kind == FORMULA_TRUE || some->kind == FORMULA_FALSE)
            some = one;
        else if (one->kind != FORMULA_FALSE)
            some = formula_binary(definition->arena, FORMULA_OR, some, one);
    }
    return some;
}

static uint32_t ask(Arena *arena, ReducedCheck *brief, Premise assumed, FormulaKind link,
                    size_t example, const Formula *condition)
{
    const Literal classification = theory_classification(brief->theory, example);
    assumed.formula =
        formula_binary(arena, link, condition, formula_atom(arena, classification.atom));
    vec_push(arena, &brief->question.further, assumed);
    vec_push(arena, &brief->asked, classification);
    return brief->asked.count - 1;
}

bool partial_evaluation_reduce(Arena *arena, const HypothesisCheck *check, const Indexes *examples,
                               const Hypothesis *hypothesis, ReducedCheck *brief,
                               Evidence *evidence)
{
    Definition definition = {.arena = arena};
    *evidence = (Evidence){ROUTE_PARTIAL_EVALUATION, EVIDENCE_EVALUATION, CHECKED_NONE};
    if (!find_goal(check, &definition.goal) ||
        !read_definition(&definition, hypothesis->sentence) ||
        monadic_judge(&(HypothesisCheck){arena, check->theory, .goal = check->goal},
                      &(Indexes){0}) != STATUS_SATISFIABLE)
        return false;
    Unfolder *unfolder = unfolder_new(arena, check->theory, hypothesis->sentence);
    if (!unfolder)
        return false;
    uint32_t *places = NEW_ARRAY(arena, uint32_t, examples->count);
    *brief = (ReducedCheck){check->theory, .places = places};
    for (size_t i = 0; i < examples->count; i++) {
        const Formula *condition = unfold_rules(unfolder, &definition, examples->at[i]);
        if (!condition)
            return false;
        if (condition->kind == FORMULA_TRUE)
            places[i] = ASKED_TRUE;
        else if (condition->kind == FORMULA_FALSE)
            places[i] = definition.defines ? ASKED_FALSE : ASKED_FREE;
        else
            places[i] =
                ask(arena, brief, premise_of_hypothesis(hypothesis),
                    definition.defines ? FORMULA_IFF : FORMULA_IMPLIES, examples->at[i], condition);
    }
    if (brief->asked.count > 0) {
        const Selection near = neighbourhood_select(arena, check->theory, &brief->question, 0);
        brief->question.selection = arena_copy(arena, &near, sizeof near);
    }
    return true;
}
