#include "read/prolog/arithmetic.h"

#include "logic/number.h"

static const Formula *relate(const Application *call, const Term *left, Symbol relation,
                             const Term *right)
{
    return formula_atom(call->arena, term_binary(call->bank, relation, left, right));
}

/* The result is `if_less` where low < high, and else `otherwise`. */
static const Formula *choose(const Application *call, const Term *low, const Term *high,
                             const Term *if_less, const Term *otherwise)
{
    const Formula *first =
        formula_binary(call->arena, FORMULA_AND, relate(call, low, SYMBOL_LESS, high),
                       relate(call, call->result, SYMBOL_EQUAL, if_less));
    const Formula *second =
        formula_binary(call->arena, FORMULA_AND, relate(call, low, SYMBOL_GREATER_EQUAL, high),
                       relate(call, call->result, SYMBOL_EQUAL, otherwise));
    return formula_binary(call->arena, FORMULA_OR, first, second);
}

static const Term *negated(const Application *call, const Term *term)
{
    return term_binary(call->bank, SYMBOL_MINUS, number_from_long(call->bank, 0), term);
}

static const Formula *define_abs(const Application *call)
{
    return choose(call, call->left, number_from_long(call->bank, 0), negated(call, call->left),
                  call->left);
}

static const Formula *define_min(const Application *call)
{
    return choose(call, call->left, call->right, call->left, call->right);
}

static const Formula *define_max(const Application *call)
{
    return choose(call, call->left, call->right, call->right, call->left);
}

/* What is left by a division that is rounded down, or else up. */
static const Term *remainder_of(const Application *call, bool down)
{
    return term_binary(call->bank, SYMBOL_MODULO, call->left,
                       down ? call->right : negated(call, call->right));
}

static const Term *quotient_of(const Application *call, bool down)
{
    const Term *multiple =
        term_binary(call->bank, SYMBOL_MINUS, call->left, remainder_of(call, down));
    return term_binary(call->bank, SYMBOL_DIVIDE, multiple, call->right);
}

/* Rounding towards zero is rounding up where the signs differ. */
static const Formula *truncate_with(const Application *call,
                                    const Term *(*part_of)(const Application *, bool))
{
    const Term *product = term_binary(call->bank, SYMBOL_TIMES, call->left, call->right);
    const Term *zero = number_from_long(call->bank, 0);
    const Term *up = part_of(call, false), *down = part_of(call, true);
    return choose(call, product, zero, up, down);
}

static const Formula *define_rem(const Application *call)
{
    return truncate_with(call, remainder_of);
}

static const Formula *define_quotient(const Application *call)
{
    return truncate_with(call, quotient_of);
}

static const Formula *define_div(const Application *call)
{
    return relate(call, call->result, SYMBOL_EQUAL, quotient_of(call, true));
}

Definition *prolog_definition(const PrologTerm *term)
{
    static const struct {
        const char *name;
        uint32_t arity;
        Definition *define;
    } functions[] = {
        {"abs", 1, define_abs}, {"min", 2, define_min},     {"max", 2, define_max},
        {"rem", 2, define_rem}, {"//", 2, define_quotient}, {"div", 2, define_div},
    };
    for (size_t i = 0; i < COUNT(functions); i++)
        if (prolog_is(term, functions[i].name, functions[i].arity))
            return functions[i].define;
    return NULL;
}
