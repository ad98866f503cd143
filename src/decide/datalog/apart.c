#include "decide/datalog/apart.h"

#include "logic/number.h"

static Literal literal_of(const Apart *apart, uint32_t input)
{
    return apart->clauses->clauses.at[input].clause->literals[0];
}

/* Only declare_distinct states literals of a predicate that it made, and it uses that no further.
 */
static bool is_mark(const Apart *apart, const InputClause *input, const Term *atom)
{
    return atom->arity == 1 && symbol_info(apart->bank, atom->symbol)->introduced &&
           !clause_set_introduction(apart->clauses, atom->symbol) &&
           apart->clauses->problem->premises.at[input->premise].role == PREMISE_DECLARATION;
}

bool apart_take(Arena *arena, Apart *apart, uint32_t input)
{
    const InputClause *given = &apart->clauses->clauses.at[input];
    if (given->clause->count != 1 || given->clause->variables)
        return false;
    const Literal literal = literal_of(apart, input);
    const Term *atom = literal.atom;
    const bool is_equation = atom->symbol == SYMBOL_EQUAL;
    if (atom->depth != 2 || (is_equation ? literal.positive || atom->args[0] == atom->args[1]
                                         : !is_mark(apart, given, atom)))
        return false;
    const uint64_t *earlier = map_find(&apart->input_of, atom->id);
    if (earlier)
        return literal_of(apart, *earlier).positive == literal.positive;
    *map_at(arena, &apart->input_of, atom->id) = input;
    if (!is_equation)
        map_add(arena, &apart->marks, atom->symbol);
    return true;
}

Difference apart_difference(const Apart *apart, const Term *equation)
{
    Bank *bank = apart->bank;
    const Term *first = equation->args[0], *second = equation->args[1];
    if (number_value(bank, first) && number_value(bank, second))
        return (Difference){.known = first != second};
    const uint64_t *said = map_find(&apart->input_of, equation->id);
    if (!said)
        said = map_find(&apart->input_of, term_binary(bank, SYMBOL_EQUAL, second, first)->id);
    if (said)
        return (Difference){true, 1, {*said}};
    vec_each (mark, &apart->marks.entries) {
        budget_spend(10);
        const uint64_t *one = map_find(&apart->input_of, term_unary(bank, mark->key, first)->id);
        const uint64_t *other =
            one ? map_find(&apart->input_of, term_unary(bank, mark->key, second)->id) : NULL;
        if (other && literal_of(apart, *one).positive != literal_of(apart, *other).positive)
            return (Difference){true, 2, {*one, *other}};
    }
    return (Difference){.known = false};
}
