#include "logic/number.h"

#include "base/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    mpq_t value;
    mpz_t spare, five;
} Workspace;

static void workspace_clear(void *resource)
{
    Workspace *space = resource;
    mpq_clear(space->value);
    mpz_clears(space->spare, space->five, NULL);
}

static Workspace *workspace_new(Arena *scratch)
{
    Workspace *space = NEW(scratch, Workspace);
    mpq_init(space->value);
    mpz_init(space->spare);
    mpz_init_set_ui(space->five, 5);
    arena_defer(scratch, workspace_clear, space);
    return space;
}

static char *digits_of(Arena *arena, mpz_srcptr integer)
{
    return mpz_get_str(arena_alloc(arena, mpz_sizeinbase(integer, 10) + 2), 10, integer);
}

static const char *number_name(Arena *scratch, mpq_srcptr value)
{
    mpz_srcptr numerator = mpq_numref(value), denominator = mpq_denref(value);
    if (mpz_cmp_ui(denominator, 1) == 0)
        return digits_of(scratch, numerator);

    Workspace *space = workspace_new(scratch);
    const size_t twos = mpz_scan1(denominator, 0);
    mpz_tdiv_q_2exp(space->spare, denominator, twos);
    const size_t fives = mpz_remove(space->spare, space->spare, space->five);
    const size_t places = MAX(twos, fives);
    if (mpz_cmp_ui(space->spare, 1) != 0 || places > 40)
        return string_format(scratch, "%s/%s", digits_of(scratch, numerator),
                             digits_of(scratch, denominator));

    mpz_ui_pow_ui(space->spare, 10, places);
    mpz_mul(space->spare, space->spare, numerator);
    mpz_divexact(space->spare, space->spare, denominator);
    mpz_abs(space->spare, space->spare);
    const char *digits = digits_of(scratch, space->spare);
    while (strlen(digits) <= places)
        digits = string_format(scratch, "0%s", digits);
    const int whole = (int)(strlen(digits) - places);
    return string_format(scratch, "%s%.*s.%s", mpq_sgn(value) < 0 ? "-" : "", whole, digits,
                         digits + whole);
}

/* The copy's limbs belong to the arena, so it is read-only and needs no clearing. */
static void integer_keep(Arena *arena, mpz_ptr copy, mpz_srcptr integer)
{
    const size_t size = mpz_size(integer);
    mp_limb_t *limbs = NEW_ARRAY(arena, mp_limb_t, MAX(size, 1));
    memcpy(limbs, mpz_limbs_read(integer), size * sizeof *limbs);
    mpz_roinit_n(copy, limbs, mpz_sgn(integer) * (mp_size_t)size);
}

static const Term *number_intern(Bank *bank, const char *name, size_t size, mpq_srcptr value)
{
    Symbol symbol = symbol_find(bank, KIND_NUMBER, name, size, 0);
    if (symbol == SYMBOL_NONE) {
        mpq_ptr kept = arena_alloc(bank->arena, sizeof(mpq_t));
        integer_keep(bank->arena, mpq_numref(kept), mpq_numref(value));
        integer_keep(bank->arena, mpq_denref(kept), mpq_denref(value));
        symbol = symbol_intern(bank, KIND_NUMBER, name, size, 0);
        vec_last(&bank->symbols).value = kept;
    }
    return symbol_info(bank, symbol)->constant;
}

const Term *number_make(Bank *bank, mpq_srcptr value)
{
    /* Writing digits takes more than linear time. */
    const size_t limbs = mpz_size(mpq_numref(value)) + mpz_size(mpq_denref(value));
    budget_spend(20 + 50 * limbs);
    if (limbs <= 2 && mpz_cmp_ui(mpq_denref(value), 1) == 0) {
        char digits[GMP_NUMB_BITS / 3 + 3];
        mpz_get_str(digits, 10, mpq_numref(value));
        return number_intern(bank, digits, strlen(digits), value);
    }
    Arena *scratch = arena_new(bank->arena);
    const char *name = number_name(scratch, value);
    const Term *number = number_intern(bank, name, strlen(name), value);
    arena_free(scratch);
    return number;
}

const char *number_fraction(Arena *arena, mpq_srcptr value)
{
    const size_t size =
        mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
    return mpq_get_str(arena_alloc(arena, size + sizeof "-/"), 10, value);
}

const Term *number_from_long(Bank *bank, long value)
{
    const mp_limb_t magnitude = value < 0 ? -(mp_limb_t)value : (mp_limb_t)value, one = 1;
    mpq_t rational;
    mpz_roinit_n(mpq_numref(rational), &magnitude, (value > 0) - (value < 0));
    mpz_roinit_n(mpq_denref(rational), &one, 1);
    return number_make(bank, rational);
}

static size_t take_digits(const char **text, Text *digits)
{
    const size_t count = strspn(*text, "0123456789");
    text_add_bytes(digits, *text, count);
    *text += count;
    return count;
}

static bool read_decimal_tail(const char *text, Text *digits, long *exponent)
{
    if (*text == '.') {
        text++;
        *exponent = -(long)take_digits(&text, digits);
    }
    if ((*text == 'e' || *text == 'E') &&
        isdigit((unsigned char)text[1 + (text[1] == '-' || text[1] == '+')])) {
        char *end;
        const long written = strtol(text + 1, &end, 10);
        if (written < -NUMBER_LENGTH_LIMIT || written > NUMBER_LENGTH_LIMIT)
            return false;
        *exponent += written;
        text = end;
    }
    return *text == '\0';
}

static bool read_rational(Arena *scratch, Workspace *space, const char *text)
{
    const bool negative = *text == '-';
    text += negative || *text == '+';
    Text digits = {.arena = scratch}, below = {.arena = scratch};
    long exponent = 0;
    take_digits(&text, &digits);
    if (*text == '/') {
        text++;
        if (!take_digits(&text, &below) || *text)
            return false;
        mpz_set_str(mpq_denref(space->value), below.at, 10);
    } else if (!read_decimal_tail(text, &digits, &exponent)) {
        return false;
    }
    if (digits.count == 0 || mpz_sgn(mpq_denref(space->value)) == 0)
        return false;
    mpz_set_str(mpq_numref(space->value), digits.at, 10);
    mpz_ui_pow_ui(space->spare, 10, labs(exponent));
    mpz_ptr scaled = exponent < 0 ? mpq_denref(space->value) : mpq_numref(space->value);
    mpz_mul(scaled, scaled, space->spare);
    mpq_canonicalize(space->value);
    if (negative)
        mpq_neg(space->value, space->value);
    return true;
}

/* Nearly all numbers in data are like -12.50: a limb holds their digits, and their name is their
 * text without the last zeros. NULL for any other. */
static const Term *parse_short_decimal(Bank *bank, const char *text, size_t size)
{
    enum { MOST_DIGITS = GMP_NUMB_BITS * 3 / 10 };
    const size_t first = *text == '-';
    size_t point = size;
    for (size_t i = first; i < size; i++) {
        if (text[i] == '.' && point == size)
            point = i;
        else if (text[i] < '0' || text[i] > '9')
            return NULL;
    }
    while (size > point && (text[size - 1] == '0' || text[size - 1] == '.'))
        size--;
    if (point == first || (text[first] == '0' && point > first + 1) ||
        size - first - (size > point) > MOST_DIGITS)
        return NULL;
    mp_limb_t above = 0, below = 1;
    for (size_t i = first; i < size; i++) {
        above = i == point ? above : 10 * above + (text[i] - '0');
        below *= i > point ? 10 : 1;
    }
    if (above == 0)
        return NULL;
    const mp_limb_t common = mpn_gcd_1(&above, 1, below);
    above /= common;
    below /= common;
    mpq_t value;
    mpz_roinit_n(mpq_numref(value), &above, first ? -1 : 1);
    mpz_roinit_n(mpq_denref(value), &below, 1);
    budget_spend(20);
    return number_intern(bank, text, size, value);
}

const Term *number_parse(Bank *bank, const char *text, size_t size)
{
    if (size == 0 || size > NUMBER_LENGTH_LIMIT || !strchr("0123456789+-.", *text))
        return NULL;
    const Term *decimal = parse_short_decimal(bank, text, size);
    if (decimal)
        return decimal;
    const Symbol known = symbol_find(bank, KIND_NUMBER, text, size, 0);
    if (known != SYMBOL_NONE)
        return symbol_info(bank, known)->constant;
    Arena *scratch = arena_new(bank->arena);
    Workspace *space = workspace_new(scratch);
    const bool valid = read_rational(scratch, space, string_copy(scratch, text, size));
    const Term *number = valid ? number_make(bank, space->value) : NULL;
    arena_free(scratch);
    return number;
}

static size_t bits_of(mpq_srcptr value)
{
    return mpz_sizeinbase(mpq_numref(value), 2) + mpz_sizeinbase(mpq_denref(value), 2);
}

/* `result` is neither argument. */
static void modulo(mpq_ptr result, mpq_srcptr left, mpq_srcptr right)
{
    mpq_div(result, left, right);
    mpz_fdiv_r(mpq_numref(result), mpq_numref(result), mpq_denref(result));
    mpq_canonicalize(result);
    mpq_mul(result, result, right);
}

void number_operate(Symbol operation, mpq_ptr result, mpq_srcptr left, mpq_srcptr right)
{
    static void (*const operations[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {mpq_add, mpq_sub, mpq_mul,
                                                                          modulo, mpq_div};
    operations[operation - SYMBOL_PLUS](result, left, right);
}

static const Term *compute(Bank *bank, Symbol symbol, mpq_srcptr left, mpq_srcptr right)
{
    const size_t bits = bits_of(left) + bits_of(right);
    if (bits > NUMBER_BITS_LIMIT)
        budget_stop(LIMIT_ARITHMETIC);
    budget_spend(30 + bits);
    if (bits < 32 && !symbol_divides(symbol) && mpz_cmp_ui(mpq_denref(left), 1) == 0 &&
        mpz_cmp_ui(mpq_denref(right), 1) == 0) {
        const long a = mpz_get_si(mpq_numref(left)), b = mpz_get_si(mpq_numref(right));
        return number_from_long(bank, symbol == SYMBOL_PLUS    ? a + b
                                      : symbol == SYMBOL_MINUS ? a - b
                                                               : a * b);
    }
    Arena *scratch = arena_new(bank->arena);
    Workspace *space = workspace_new(scratch);
    number_operate(symbol, space->value, left, right);
    const Term *result = number_make(bank, space->value);
    arena_free(scratch);
    return result;
}

const Term *number_evaluate(Bank *bank, const Term *term)
{
    const Term **args = NULL;
    for (uint32_t i = 0; i < term->arity; i++) {
        const Term *value = number_evaluate(bank, term->args[i]);
        if (value == term->args[i])
            continue;
        if (!args)
            args = arena_copy(bank->arena, term->args, term->arity * sizeof *args);
        args[i] = value;
    }
    if (args) {
        term = term_make(bank, term->symbol, args);
        arena_release(bank->arena, args, term->arity * sizeof *args);
    }
    if (!symbol_is_operator(term->symbol))
        return term;
    mpq_srcptr left = number_value(bank, term->args[0]), right = number_value(bank, term->args[1]);
    if (!left || !right || (symbol_divides(term->symbol) && mpq_sgn(right) == 0))
        return term;
    return compute(bank, term->symbol, left, right);
}

bool number_is_computed(const Term *term)
{
    bool found = symbol_is_operator(term->symbol);
    for (uint32_t i = 0; !found && i < term->arity; i++)
        found = number_is_computed(term->args[i]);
    return found;
}

bool number_order_satisfies(Symbol comparison, int order)
{
    switch (comparison) {
    case SYMBOL_LESS:
        return order < 0;
    case SYMBOL_LESS_EQUAL:
        return order <= 0;
    case SYMBOL_GREATER:
        return order > 0;
    case SYMBOL_GREATER_EQUAL:
        return order >= 0;
    default:
        return order == 0;
    }
}

Truth number_decide(const Bank *bank, const Term *atom)
{
    if (atom->symbol > SYMBOL_IS_NUMBER)
        return TRUTH_UNKNOWN;
    mpq_srcptr left = number_value(bank, atom->args[0]);
    mpq_srcptr right = number_value(bank, atom->args[atom->arity - 1]);
    if (!left || !right)
        return TRUTH_UNKNOWN;
    return number_order_satisfies(atom->symbol, mpq_cmp(left, right)) ? TRUTH_TRUE : TRUTH_FALSE;
}

const Term *integer_atom(Bank *bank, const Term *term)
{
    const Term *fraction = term_binary(bank, SYMBOL_MODULO, term, number_from_long(bank, 1));
    return term_binary(bank, SYMBOL_EQUAL, fraction, number_from_long(bank, 0));
}

static bool is_numeral(const Bank *bank, const Term *term, long value)
{
    return number_value(bank, term) && mpq_cmp_si(number_value(bank, term), value, 1) == 0;
}

const Term *integer_subject(const Bank *bank, const Term *atom)
{
    return atom->symbol == SYMBOL_EQUAL && atom->args[0]->symbol == SYMBOL_MODULO &&
                   is_numeral(bank, atom->args[0]->args[1], 1) && is_numeral(bank, atom->args[1], 0)
               ? atom->args[0]->args[0]
               : NULL;
}

double number_approximate(mpq_srcptr number)
{
    return number && mpz_sizeinbase(mpq_numref(number), 2) < DBL_MAX_EXP ? mpq_get_d(number) : NAN;
}
