/* What the scanner's tokens stand for, as SWI-Prolog reads them. */
#include "read/prolog/syntax.h"

#include "grammar/prolog.tab.h"
#include "logic/name.h"
#include "logic/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

int prolog_scan_error(PrologParser *parser, const char *fix, const char *message)
{
    prolog_complain(parser, (Span){parser->source, parser->start, parser->end}, fix, message);
    return PROLOG_TOKEN_PROLOG_YYerror;
}

/* Comments nest in SWI-Prolog, and in no other. */
uint32_t prolog_comment_end(PrologParser *parser)
{
    const char *text = parser->source->text, *at = text + parser->start + 2;
    for (size_t depth = 1; (at = strchr(at, '*')); at++) {
        budget_spend(1);
        if (at[-1] == '/' && !parser->flat_comments)
            depth++;
        else if (at[1] == '/' && --depth == 0)
            return at + 2 - text;
        else if (at[1] == '/' && at[2] == '*')
            at += 2;
    }
    if (parser->flat_comments)
        return 0;
    parser->flat_comments = true;
    return prolog_comment_end(parser);
}

int prolog_scan_punctuation(PrologParser *parser, PrologTerm *token, char mark)
{
    if (mark == ',' && parser->brackets.count && vec_last(&parser->brackets))
        return PROLOG_TOKEN_SEPARATOR;
    switch (mark) {
    case ',':
    case '|':
        token->spelling = SPELLED_BARE;
        return PROLOG_TOKEN_LEAF;
    case '.':
        parser->brackets.count = 0;
        return PROLOG_TOKEN_END;
    case '(':
    case '[':
    case '{':
        vec_push(parser->arena, &parser->brackets,
                 mark == '[' || parser->previous == PROLOG_TOKEN_FUNCTOR);
        if (parser->brackets.count == NESTING_LIMIT)
            return prolog_scan_error(
                parser, NULL,
                string_format(parser->arena,
                              "these brackets are nested too deeply: the limit is %d",
                              NESTING_LIMIT));
        return mark;
    default:
        parser->brackets.count -= parser->brackets.count > 0;
        return mark;
    }
}

/* ---- Names */

bool prolog_after_operand(const PrologParser *parser)
{
    const int last = parser->previous;
    if (last == PROLOG_TOKEN_LEAF)
        return !prolog_is_operator(parser->declared, &parser->previous_token);
    return last == ')' || last == ']' || last == '}';
}

static int name_kind(const PrologParser *parser, const PrologTerm *token)
{
    return parser->source->text[token->end] == '(' ? PROLOG_TOKEN_FUNCTOR : PROLOG_TOKEN_LEAF;
}

/* The bracket in `X is(1 + 2) * 3` or `:-(a), b` opens an operand, not arguments. */
int prolog_scan_name(PrologParser *parser, PrologTerm *token)
{
    token->spelling = SPELLED_BARE;
    if (name_kind(parser, token) == PROLOG_TOKEN_LEAF)
        return PROLOG_TOKEN_LEAF;
    const bool operates =
        parser->previous == PROLOG_TOKEN_END
            ? prolog_among(token, ":- ?-")
            : prolog_after_operand(parser) && prolog_is_infix(parser->declared, token);
    return operates ? PROLOG_TOKEN_LEAF : PROLOG_TOKEN_FUNCTOR;
}

static void normalise(PrologParser *parser, PrologTerm *token)
{
    const Name name = name_normalise(parser->arena, (Name){token->name, token->size});
    token->name = name.at;
    token->size = (uint32_t)name.size;
}

/* Moves `at` past one character. */
static int32_t next_code(const char **at)
{
    utf8proc_int32_t code;
    *at += utf8proc_iterate((const uint8_t *)*at, -1, &code);
    return code;
}

static bool is_sign(int32_t code)
{
    return utf8proc_category(code) > UTF8PROC_CATEGORY_PC;
}

bool prolog_is_sign(const PrologTerm *name)
{
    return (name->name[0] & 0x80) && is_sign(next_code(&(const char *){name->name}));
}

uint32_t prolog_foreign_length(const PrologTerm *run)
{
    const bool signs = prolog_is_sign(run);
    const char *end = run->name;
    budget_spend(run->size / 4);
    for (const char *at = end; at < run->name + run->size && is_sign(next_code(&at)) == signs;)
        end = at;
    return end - run->name;
}

int prolog_scan_foreign_name(PrologParser *parser, PrologTerm *token)
{
    normalise(parser, token);
    const int32_t first = next_code(&(const char *){token->name});
    if (first != '_' && utf8proc_category(first) != UTF8PROC_CATEGORY_LU)
        return prolog_scan_name(parser, token);
    token->kind = PROLOG_VARIABLE;
    return PROLOG_TOKEN_LEAF;
}

/* ---- Quotations */

enum { ESCAPE_UNKNOWN = -1, ESCAPE_OF_NOTHING = -2 };

/* Reads what follows a backslash, which the scanner has matched. */
static long escape_code(const char **at)
{
    static const char letters[] = "abfnrtves\\'\"`", codes[] = "\a\b\f\n\r\t\v\033 \\'\"`";
    const char mark = *(*at)++;
    const char *known = strchr(letters, mark);
    if (known)
        return codes[known - letters];
    if (strchr("c\r\n", mark)) {
        *at += mark == '\r' && **at == '\n';
        *at += strspn(*at, mark == 'c' ? " \t\r\n" : " \t");
        return ESCAPE_OF_NOTHING;
    }
    const size_t exactly = mark == 'u' ? 4 : mark == 'U' ? 8 : 0;
    const bool hexadecimal = exactly || mark == 'x';
    *at -= !hexadecimal;
    size_t size = strspn(*at, hexadecimal ? "0123456789abcdefABCDEF" : "01234567");
    if (size == 0 || size < exactly)
        return ESCAPE_UNKNOWN;
    long code = 0;
    for (size = exactly ? exactly : size; size > 0; size--) {
        const int digit = tolower((unsigned char)*(*at)++);
        code =
            MIN(code, 0x110000) * (hexadecimal ? 16 : 8) + digit - (digit > '9' ? 'a' - 10 : '0');
    }
    *at += !exactly && **at == '\\';
    return utf8proc_codepoint_valid((utf8proc_int32_t)code) ? code : ESCAPE_UNKNOWN;
}

/* A name cannot hold the character 0. */
static bool unescape(PrologParser *parser, PrologTerm *token, char quote)
{
    Text text = {.arena = parser->arena};
    for (const char *at = token->name; at < token->name + token->size;) {
        if (*at != '\\') {
            if (at[0] != '\r' || at[1] != '\n')
                text_add_bytes(&text, at, 1);
            at += 1 + (*at == quote);
            continue;
        }
        at++;
        const long code = escape_code(&at);
        uint8_t bytes[4];
        if (code == ESCAPE_UNKNOWN || code == 0 || at > token->name + token->size)
            return false;
        if (code > 0)
            text_add_bytes(&text, (char *)bytes, utf8proc_encode_char((int32_t)code, bytes));
    }
    token->name = text_string(&text);
    token->size = (uint32_t)text.count;
    return true;
}

int prolog_scan_quoted(PrologParser *parser, PrologTerm *token, unsigned quote_size)
{
    const char quote = token->name[0];
    token->name += quote_size;
    token->size -= 2 * quote_size;
    token->spelling = quote == '"' ? SPELLED_STRING : SPELLED_PLAINLY;
    bool escaped = false, foreign = false;
    for (const char *at = token->name; at < token->name + token->size; at++) {
        escaped |= *at == '\\' || *at == quote || *at == '\n';
        foreign |= (*at & 0x80) != 0;
        if (*at == '\n' && !parser->long_quote.source &&
            !memchr(token->name, '\\', at - token->name))
            parser->long_quote = (Span){parser->source, token->start, token->start + 1};
    }
    if (escaped && quote_size == 1 && !unescape(parser, token, quote))
        return prolog_scan_error(parser, "write a backslash as \\\\", "this escape is not known");
    if (escaped || foreign)
        normalise(parser, token);
    return name_kind(parser, token);
}

/* ---- Numbers, which are respelled as number_parse reads them */

static const char *without_gaps(Arena *arena, const char *start, const char *end)
{
    Text text = {.arena = arena};
    for (; start < end; start++)
        if (!strchr("_ \t\r\n", *start))
            text_add_bytes(&text, start, 1);
    return text_string(&text);
}

/* NULL if a digit is not of the base. */
static const char *in_decimal(Arena *arena, const char *digits, int base)
{
    const size_t size = strlen(digits);
    if (size > NUMBER_LENGTH_LIMIT)
        return NULL;
    char *decimal = arena_alloc(arena, 2 * size + 3);
    mpz_t value;
    mpz_init(value);
    const bool sound = mpz_set_str(value, digits, base) == 0;
    if (sound)
        mpz_get_str(decimal, 10, value);
    mpz_clear(value);
    return sound ? decimal : NULL;
}

/* `start` is past any sign. NULL if it is no number. */
static const char *respell(Arena *arena, PrologTerm *token, const char *start)
{
    const char *end = token->name + token->size, *mark = start + strspn(start, "0123456789");
    if (*start == '0' && start[1] == '\'') {
        const char *at = start + 2 + (start[2] == '\\');
        const long code = start[2] == '\\' ? escape_code(&at) : next_code(&at);
        return code < 0 ? NULL : string_format(arena, "%ld", code);
    }
    if (strchr("'xob", *mark)) {
        const long base = *mark == 'x'   ? 16
                          : *mark == 'o' ? 8
                          : *mark == 'b' ? 2
                                         : strtol(start, NULL, 10);
        return in_decimal(arena, without_gaps(arena, mark + 1, end), (int)base);
    }
    const char *bar = memchr(start, 'r', end - start);
    if (!bar)
        return without_gaps(arena, start, end);
    token->spelling = SPELLED_RATIONAL;
    const char *divisor = without_gaps(arena, bar + 1, end);
    return divisor[strspn(divisor, "0")]
               ? string_format(arena, "%s/%s", without_gaps(arena, start, bar), divisor)
               : NULL;
}

int prolog_scan_number(PrologParser *parser, PrologTerm *token)
{
    const bool negative = token->name[0] == '-';
    const char *start = token->name + negative, *mark = start + strspn(start, "0123456789");
    token->kind = PROLOG_NUMBER;
    if (mark == token->name + token->size)
        return PROLOG_TOKEN_LEAF;
    if (strchr(".eE", *mark)) {
        token->spelling = SPELLED_FLOAT;
        return PROLOG_TOKEN_LEAF;
    }
    const char *digits = respell(parser->arena, token, start);
    if (!digits)
        return prolog_scan_error(parser, "write it in decimal digits, or in quotes if it is a name",
                                 "this is not a number");
    token->name = string_format(parser->arena, "%s%s", negative ? "-" : "", digits);
    token->size = (uint32_t)strlen(token->name);
    return PROLOG_TOKEN_LEAF;
}
