/* Exact rationals as terms, and the evaluation of arithmetic on them. */
#ifndef ENTAIL_LOGIC_NUMBER_H
#define ENTAIL_LOGIC_NUMBER_H

#include "logic/term.h"

/* GMP aborts when it runs out of memory, so numbers are bounded: written ones in characters,
 * computed ones in bits. A larger result unwinds with LIMIT_ARITHMETIC. */
enum { NUMBER_LENGTH_LIMIT = 100000, NUMBER_BITS_LIMIT = 1 << 20 };

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } Truth;

/* The value must be canonical. Its name is a decimal where one is exact, else a fraction. */
const Term *number_make(Bank *bank, mpq_srcptr value);
const Term *number_from_long(Bank *bank, long value);

/* Reads 7, +7, -2.5, .5, 1e-3 or 1/3. NULL for anything else, for 1/0, and past the limit. */
const Term *number_parse(Bank *bank, const char *text, size_t size);

/* As 5/2, or 7 if it is whole. */
const char *number_fraction(Arena *arena, mpq_srcptr value);

/* NULL unless the term is a number. */
static inline mpq_srcptr number_value(const Bank *bank, const Term *term)
{
    return term->arity || term_is_variable(term) ? NULL : symbol_info(bank, term->symbol)->value;
}

static inline bool symbol_is_comparison(Symbol symbol)
{
    return symbol >= SYMBOL_LESS && symbol <= SYMBOL_GREATER_EQUAL;
}

static inline bool symbol_is_operator(Symbol symbol)
{
    return symbol >= SYMBOL_PLUS && symbol <= SYMBOL_DIVIDE;
}

/* Whether the operator has no value where its second argument is zero. */
static inline bool symbol_divides(Symbol symbol)
{
    return symbol == SYMBOL_MODULO || symbol == SYMBOL_DIVIDE;
}

/* Within one unit in the last place; not a number for NULL, and for what is too large. */
double number_approximate(mpq_srcptr number);

/* Whether an operator occurs in the term or atom. */
bool number_is_computed(const Term *term);

/* Whether `order`, as from mpq_cmp, satisfies the comparison or equality. */
bool number_order_satisfies(Symbol comparison, int order);

/* `result` is neither argument, and a divisor is not zero. */
void number_operate(Symbol operation, mpq_ptr result, mpq_srcptr left, mpq_srcptr right);

/* Computes every operation on two numbers in a term or atom. Division by zero stays as it is. */
const Term *number_evaluate(Bank *bank, const Term *term);

/* The truth of an equality, comparison or number test whose arguments are numbers. */
Truth number_decide(const Bank *bank, const Term *atom);

/* t mod 1 = 0, which is how "t is an integer" is said. */
const Term *integer_atom(Bank *bank, const Term *term);

/* The t of such an atom, or NULL. */
const Term *integer_subject(const Bank *bank, const Term *atom);

#endif
