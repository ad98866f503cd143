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

void coverer_plan(Coverer *coverer, const Language *language, const Body *body, Mask wanted)
{
    JoinLiteral literals[RULE_LITERALS];
    uint8_t roles[RULE_VARIABLES];
    for (uint32_t i = 0; i < body->variables; i++)
        roles[i] = wanted >> i & 1            ? VARIABLE_WANTED
                   : i < language->head.arity ? VARIABLE_GIVEN
                                              : VARIABLE_INNER;
    size_t columns = 0;
    for (uint32_t i = 0; i < body->count; i++)
        columns += literal_form(language, body->literals[i])->relation->arity;
    vec_reserve(coverer->join.arena, &coverer->args, columns + 1);

    Argument *args = coverer->args.at;
    uint32_t fixed = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        const BodyLiteral literal = body->literals[i];
        const Form *form = literal_form(language, literal);
        literals[i] = (JoinLiteral){form->relation, args, .negated = literal & LITERAL_NEGATED};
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
    if (!join_plan(&coverer->join,
                   &(JoinBody){literals, body->count, body->variables, roles, fixed}))
        budget_fault("a learned rule negates an unbound variable");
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
