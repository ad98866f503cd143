#include "learn/relational/coverage.h"

Examples examples_without(Arena *arena, const Examples *all, const Word *set)
{
    VEC(TermId) tuples = {0};
    Indexes numbers = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (bitset_has(set, i))
            continue;
        for (uint32_t j = 0; j < all->arity; j++)
            vec_push(arena, &tuples, examples_tuple(all, i)[j]);
        vec_push(arena, &numbers, all->numbers[i]);
    }
    budget_spend(all->count / 4);
    return (Examples){all->arity, numbers.count, tuples.at, numbers.at};
}

/* A form without a relation is a test. */
static const Term *test_of(Bank *bank, const Form *form, BodyLiteral literal)
{
    const Term *terms[FORM_SLOTS];
    literal_terms(bank, form, literal, terms);
    return term_substitute(bank, form->condition->term, terms, form->slots);
}

bool coverer_plan_given(Coverer *coverer, const Language *language, const Body *body, Mask given,
                        Mask wanted)
{
    assert(body->count <= RULE_LITERALS && body->variables <= RULE_VARIABLES);
    coverer->in_order = language->interpreter;
    if (coverer->in_order) {
        Body arranged;
        body_copy(&arranged, body);
        body_arrange(language, &arranged);
        sequence_plan(&coverer->sequence, language, &arranged, 0, body->count, given);
        coverer->join.values = coverer->sequence.values;
        return true;
    }
    JoinLiteral literals[RULE_LITERALS];
    uint8_t roles[RULE_VARIABLES] = {VARIABLE_INNER};
    mask_each (variable, given | wanted)
        roles[variable] = given >> variable & 1 ? VARIABLE_GIVEN : VARIABLE_WANTED;
    vec_reserve(coverer->join.arena, &coverer->args, (size_t)body->count * KEY_LIMIT + 1);

    Argument *args = coverer->args.at;
    uint32_t fixed = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        const BodyLiteral literal = body->literals[i];
        const Form *form = literal_form(language, literal);
        literals[i] = (JoinLiteral){form->relation, args, .negated = literal & LITERAL_NEGATED};
        if (!form->relation) {
            literals[i].test = test_of(coverer->join.bank, form, literal);
            continue;
        }
        for (const Argument *arg = form->args; arg < form->args + form->relation->arity; arg++)
            *args++ = *arg & ARGUMENT_CONSTANT ? *arg : literal_variable(literal, *arg);
        if (coverer->delta && !form->relation->summary) {
            const JoinLiteral growing = literals[i];
            literals[i] = literals[0];
            literals[0] = growing;
            literals[0].rows = coverer->delta;
            fixed = 1;
        }
    }
    return join_plan(&coverer->join,
                     &(JoinBody){literals, body->count, body->variables, roles, fixed});
}

void coverer_plan(Coverer *coverer, const Language *language, const Body *body, Mask wanted)
{
    if (!coverer_plan_given(coverer, language, body, language_head(language) & ~wanted, wanted))
        budget_fault("a learned rule negates an unbound variable");
}

bool coverer_confirms(const Coverer *coverer, const Language *language, BodyLiteral literal)
{
    const Form *form = literal_form(language, literal);
    assert(!(literal & LITERAL_NEGATED));
    if (!form->relation || form->relation->arity > KEY_LIMIT)
        return false;
    TermId tuple[KEY_LIMIT];
    for (uint32_t i = 0; i < form->relation->arity; i++) {
        const Argument arg = form->args[i];
        tuple[i] = argument_value(arg & ARGUMENT_CONSTANT ? arg : literal_variable(literal, arg),
                                  coverer->join.values);
    }
    budget_spend(1);
    return relation_find(form->relation, tuple) != ROW_NONE;
}

void coverer_filter(Coverer *coverer, const Examples *examples, Word *set)
{
    bitset_each (index, set, examples->count)
        if (!coverer_first(coverer, examples, index))
            bitset_remove(set, index);
}

bool coverer_any(Coverer *coverer, const Examples *examples, const Word *set)
{
    for (size_t index = 0; index < examples->count; index++) {
        index = set ? bitset_next(set, examples->count, index) : index;
        if (index < examples->count && coverer_first(coverer, examples, index))
            return true;
    }
    return false;
}
