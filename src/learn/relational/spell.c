#include "learn/relational/task.h"

/* The form that lets the attribute of this literal be compared with another, or NULL. */
static const Form *comparable_form(const RuleTask *task, const Formula *literal,
                                   const Term *variable)
{
    if (literal->kind != FORMULA_ATOM || literal->term->arity != 2 ||
        literal->term->args[1] != variable)
        return NULL;
    const Attribute *attribute = theory_attribute(task->theory, literal->term->symbol);
    vec_each (form, &task->language.forms)
        if (attribute && !attribute->numeric && form->slots == 2 &&
            form->places[1].type != TYPE_ANY &&
            form->condition->term->symbol == attribute->predicate)
            return form;
    return NULL;
}

/* `literals` all have the variable as their value. */
static const Formula *for_some_value(Arena *arena, const RuleTask *task, const Formulas *literals,
                                     const Term *variable)
{
    const Relation *relation = comparable_form(task, literals->at[0], variable)->relation;
    const Formula *all = formula_junction(arena, FORMULA_AND, literals->at, literals->count);
    const Term *values[RULE_VARIABLES] = {0};
    Formulas cases = {0};
    Map seen = {0};
    for (int32_t row = 0; row < relation->count; row++) {
        budget_spend(1);
        if (!map_add(arena, &seen, relation_row(relation, row)[1]))
            continue;
        values[variable_index(variable)] = term_by_id(task->bank, relation_row(relation, row)[1]);
        vec_push(arena, &cases, formula_substitute(arena, task->bank, all, values, RULE_VARIABLES));
    }
    return formula_junction(arena, FORMULA_OR, cases.at, cases.count);
}

static const Formula *spell_out(Arena *arena, const RuleTask *task, const Formula *rule,
                                bool *changed)
{
    if (rule->kind != FORMULA_FORALL)
        return rule;
    const Formula *inner = spell_out(arena, task, rule->parts[0], changed), *implication = inner;
    while (implication->kind == FORMULA_FORALL)
        implication = implication->parts[0];
    Formulas literals = {0}, compared = {0}, others = {0};
    formula_flatten(arena, implication->parts[0], FORMULA_AND, &literals);
    vec_each (literal, &literals) {
        Formulas *list = comparable_form(task, *literal, rule->term) ? &compared : &others;
        vec_push(arena, list, *literal);
    }
    if (compared.count == 0)
        return formula_quantify(arena, FORMULA_FORALL, rule->term, rule->name, inner);

    *changed = true;
    vec_push(arena, &others, for_some_value(arena, task, &compared, rule->term));
    const Formula *spelled = formula_binary(
        arena, FORMULA_IMPLIES, formula_junction(arena, FORMULA_AND, others.at, others.count),
        implication->parts[1]);
    for (; inner->kind == FORMULA_FORALL; inner = inner->parts[0])
        spelled = formula_quantify(arena, FORMULA_FORALL, inner->term, inner->name, spelled);
    return spelled;
}

const Formula *rule_task_spelled_out(Arena *arena, const RuleTask *task, const Formulas *rules)
{
    Formulas spelled = {0};
    bool changed = false;
    for (size_t i = 0; i < rules->count && !task->closed; i++)
        vec_push(arena, &spelled, spell_out(arena, task, rules->at[i], &changed));
    return changed ? rule_task_sentences(arena, task, &spelled).at[0] : NULL;
}
