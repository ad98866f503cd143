#include "logic/introduction.h"

typedef struct {
    Arena *arena;
    bool *covered; /* By variable: bound here, replaced, or listed already. */
    Terms found;
} FreeVariables;

static void find_in_term(FreeVariables *search, const Term *term)
{
    if (term_is_variable(term) && !search->covered[variable_index(term)]) {
        search->covered[variable_index(term)] = true;
        vec_push(search->arena, &search->found, term);
    }
    for (uint32_t i = 0; i < term->arity; i++)
        find_in_term(search, term->args[i]);
}

/* No quantifier inside a part of a sentence binds a variable that is free in that part. */
static void find_in_formula(FreeVariables *search, const Formula *formula)
{
    budget_spend(10);
    if (formula_is_quantified(formula))
        search->covered[variable_index(formula->term)] = true;
    else if (formula->kind == FORMULA_ATOM)
        find_in_term(search, formula->term);
    for (uint32_t i = 0; i < formula->count; i++)
        find_in_formula(search, formula->parts[i]);
}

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
    FreeVariables others = {.arena = arena, .covered = NEW_ARRAY(arena, bool, first)};
    for (uint32_t i = 0; i < introduction->parameter_count; i++) {
        const uint32_t index = variable_index(introduction->parameters[i].variable);
        if (index < first) {
            values[index] = term_substitute(bank, introduction->parameters[i].value, moved, arity);
            others.covered[index] = true;
        }
    }
    find_in_formula(&others, introduction->formula);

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
    vec_each (variable, &others.found)
        sentence = formula_quantify(arena, FORMULA_FORALL, *variable, NULL, sentence);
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
