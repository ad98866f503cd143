/* Terms and atoms in the candidate model. */
#include "models/matcher.h"

typedef struct {
    uint32_t leader;      /* Or ENTRY_NONE. */
    const Term *term;     /* The leader's, or a number that has not been met; NULL if unknown. */
    const Term *variable; /* That ranges over the leader, if one does. */
} Value;

static Value value_of(Matcher *matcher, const Term *term);

static Value value_of_entry(const Ground *ground, uint32_t entry)
{
    if (entry == ENTRY_NONE)
        return (Value){ENTRY_NONE, NULL, NULL};
    const uint32_t leader = ground->entries.at[entry].leader;
    return (Value){leader, ground->entries.at[leader].term, NULL};
}

/* Sets `settled` to whether each argument has a leader. */
static uint32_t find_normal_form(Matcher *matcher, const Term *term, bool *settled)
{
    Indexes *stack = &matcher->stack;
    const size_t first = stack->count;
    vec_reserve(matcher->ground->arena, stack, first + 1);
    *settled = true;
    for (uint32_t i = 0; i < term->arity && *settled; i++) {
        vec_push(matcher->ground->arena, stack, candidate_leader(matcher, term->args[i]));
        *settled = vec_last(stack) != ENTRY_NONE;
    }
    stack->count = first;
    return *settled ? herbrand_find(matcher->ground, term->symbol, stack->at + first, term->arity)
                    : ENTRY_NONE;
}

static Value value_of_operation(Matcher *matcher, const Term *term)
{
    Ground *ground = matcher->ground;
    const Value left = value_of(matcher, term->args[0]), right = value_of(matcher, term->args[1]);
    if (!left.term || !right.term)
        return value_of_entry(ground, ENTRY_NONE);
    const Term *number;
    switch (extent_operate(ground->bank, term->symbol, herbrand_extent(ground, left.term),
                           herbrand_extent(ground, right.term), &number)) {
    case RESULT_FREE:
        return value_of_entry(ground, herbrand_find(ground, term->symbol,
                                                    (uint32_t[]){left.leader, right.leader}, 2));
    case RESULT_NUMBER:
        return (Value){herbrand_find(ground, number->symbol, NULL, 0), number, NULL};
    case RESULT_LEFT:
        return left;
    case RESULT_RIGHT:
        return right;
    default:
        return value_of_entry(ground, ENTRY_NONE);
    }
}

static Value value_of(Matcher *matcher, const Term *term)
{
    if (term_is_variable(term)) {
        const uint32_t leader = matcher->bound[variable_index(term)];
        return (Value){leader, matcher->ground->entries.at[leader].term, term};
    }
    if (symbol_is_operator(term->symbol))
        return value_of_operation(matcher, term);
    Value value = value_of_entry(matcher->ground, find_normal_form(matcher, term, &(bool){false}));
    if (!value.term && number_value(matcher->ground->bank, term))
        value.term = term;
    return value;
}

uint32_t candidate_leader(Matcher *matcher, const Term *term)
{
    return term_is_variable(term) ? matcher->bound[variable_index(term)]
                                  : value_of(matcher, term).leader;
}

static Truth builtin_truth(Matcher *matcher, const Term *atom)
{
    const Ground *ground = matcher->ground;
    const Value left = value_of(matcher, atom->args[0]);
    const Value right = atom->arity == 2 ? value_of(matcher, atom->args[1]) : left;
    if (!left.term || !right.term)
        return TRUTH_UNKNOWN;
    const Extent a = herbrand_extent(ground, left.term), b = herbrand_extent(ground, right.term);
    if (atom->symbol == SYMBOL_IS_NUMBER)
        return a.kind != EXTENT_OBJECT;
    if (atom->symbol != SYMBOL_EQUAL)
        return extent_compare(ground->bank, atom->symbol, a, b);
    if (left.term == right.term)
        return a.kind != EXTENT_GAP || left.variable == right.variable ? TRUTH_TRUE : TRUTH_UNKNOWN;
    /* A number that has not been met is still part of its gap. */
    const bool unlisted = left.leader == ENTRY_NONE || right.leader == ENTRY_NONE;
    return unlisted && (a.kind == EXTENT_GAP || b.kind == EXTENT_GAP) ? TRUTH_UNKNOWN : TRUTH_FALSE;
}

Truth candidate_truth(Matcher *matcher, const Term *atom)
{
    if (atom->symbol <= SYMBOL_IS_NUMBER)
        return builtin_truth(matcher, atom);
    bool settled;
    const uint32_t form = find_normal_form(matcher, atom, &settled);
    if (!settled)
        return TRUTH_UNKNOWN;
    return form != ENTRY_NONE && matcher->ground->entries.at[form].holds;
}

Truth matcher_truth(Matcher *matcher, const Term *atom)
{
    matcher->stack.count = 0;
    return candidate_truth(matcher, atom);
}
