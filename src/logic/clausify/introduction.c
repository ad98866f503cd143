#include "logic/clausify/introduction.h"

const Formula *introduction_sentence(Arena *arena, Bank *bank, const Introduction *introduction)
{
    /* The head's variables are moved past those of the formula. */
    const uint32_t first = formula_variables(introduction->formula);
    const uint32_t arity = introduction->head->arity;
    const Term **moved = NEW_ARRAY(arena, const Term *, arity);
    for (uint32_t i = 0; i < arity; i++)
        moved[i] = term_variable(bank, first + i);
    const Term *head = term_make(bank, introduction->head->symbol, moved);

    const Term **values = NEW_ARRAY(arena, const Term *, first);
    for (uint32_t i = 0; i < introduction->parameter_count; i++) {
        const Parameter *parameter = &introduction->parameters[i];
        values[variable_index(parameter->variable)] =
            term_substitute(bank, parameter->value, moved, arity);
    }

    const Formula *sentence = formula_substitute(arena, bank, introduction->formula, values, first);
    if (symbol_info(bank, head->symbol)->kind == KIND_PREDICATE) {
        sentence = formula_binary(arena, FORMULA_IFF, formula_atom(arena, head), sentence);
    } else {
        values[variable_index(sentence->term)] = head;
        const Formula *instance =
            formula_substitute(arena, bank, introduction->formula->parts[0], values, first);
        sentence = sentence->kind == FORMULA_EXISTS
                       ? formula_binary(arena, FORMULA_IMPLIES, sentence, instance)
                       : formula_binary(arena, FORMULA_IMPLIES, instance, sentence);
    }
    Map variables = {0};
    formula_free_variables(arena, introduction->formula, &variables);
    vec_each (entry, &variables.entries)
        if (!values[entry->key])
            sentence = formula_quantify(arena, FORMULA_FORALL, term_variable(bank, entry->key),
                                        NULL, sentence);
    for (uint32_t i = arity; i-- > 0;)
        sentence =
            formula_quantify(arena, FORMULA_FORALL, moved[i], introduction->names[i], sentence);
    return sentence;
}

static void add_use(Arena *arena, const ClauseSet *set, const Term *use, Indexes *used)
{
    const Introduction *introduction = use ? clause_set_introduction(set, use->symbol) : NULL;
    if (introduction)
        vec_push(arena, used, introduction - set->introductions.at);
}

void introductions_used(Arena *arena, const ClauseSet *set, const InputClause *input, Indexes *used)
{
    add_use(arena, set, input->defined.atom, used);
    for (uint32_t i = 0; i < input->turn_count; i++)
        add_use(arena, set, input->turns[i].term, used);
}
