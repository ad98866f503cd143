#include "read/prolog/syntax.h"

#include "grammar/prolog.tab.h"
#include "logic/name.h"

#include <stdlib.h>
#include <utf8proc.h>

bool prolog_among(const PrologTerm *term, const char *names)
{
    while (*names) {
        const size_t size = strcspn(names, " ");
        if (size == term->size && memcmp(names, term->name, size) == 0)
            return true;
        names += size + (names[size] == ' ');
    }
    return false;
}

void prolog_operands(Arena *arena, const PrologTerm *term, const char *name, PrologTerms *operands)
{
    if (!prolog_is(term, name, 2)) {
        vec_push(arena, operands, term);
        return;
    }
    prolog_operands(arena, &term->args[0], name, operands);
    prolog_operands(arena, &term->args[1], name, operands);
}

bool prolog_count(const PrologTerm *term, uint32_t most, uint32_t *count)
{
    if (term->kind != PROLOG_NUMBER || term->size > 9)
        return false;
    *count = 0;
    for (uint32_t i = 0; i < term->size; i++) {
        if (term->name[i] < '0' || term->name[i] > '9')
            return false;
        *count = 10 * *count + (uint32_t)(term->name[i] - '0');
    }
    return *count <= most;
}

/* ---- Tokens */

static Span token_span(const PrologParser *parser)
{
    return (Span){parser->source, parser->start, parser->end};
}

int prolog_scan_error(PrologParser *parser, const char *fix, const char *message)
{
    diagnose(parser->errors, token_span(parser), fix, "%s", message);
    return PROLOG_TOKEN_PROLOG_YYerror;
}

bool prolog_after_operand(const PrologParser *parser)
{
    const int last = parser->previous;
    return last == PROLOG_TOKEN_LEAF || last == ')' || last == ']' || last == '}';
}

static bool is_symbolic(const PrologTerm *token)
{
    return strchr("-+*/\\^<>=~:.?@#&$", token->name[0]) != NULL;
}

/* An unknown run of symbols is taken for a library's relation, so that it is refused by name. */
static int infix_kind(const PrologTerm *token)
{
    static const struct {
        int kind;
        const char *names;
    } operators[] = {
        {PROLOG_TOKEN_NECK, ":- --> =>"},
        {PROLOG_TOKEN_OR, ";"},
        {PROLOG_TOKEN_THEN, "-> *->"},
        {PROLOG_TOKEN_RELATION, "is as in ins !="},
        {PROLOG_TOKEN_SUM, "+ - /\\ \\/ xor .."},
        {PROLOG_TOKEN_PRODUCT, "* / // mod rem div rdiv << >>"},
        {PROLOG_TOKEN_POWER, "** ^ :"},
    };
    for (size_t i = 0; i < COUNT(operators); i++)
        if (prolog_among(token, operators[i].names))
            return operators[i].kind;
    return is_symbolic(token) ? PROLOG_TOKEN_RELATION : PROLOG_TOKEN_LEAF;
}

static int prefix_kind(const PrologParser *parser, const PrologTerm *token)
{
    if (parser->previous == PROLOG_TOKEN_DIRECTIVE &&
        prolog_among(token, "dynamic discontiguous table multifile initialization meta_predicate"))
        return PROLOG_TOKEN_DECLARATION;
    if (prolog_among(token, "\\+ not"))
        return PROLOG_TOKEN_NOT;
    if (prolog_among(token, "- + \\ ?") || token->name[0] == '#')
        return PROLOG_TOKEN_SIGN;
    return PROLOG_TOKEN_LEAF;
}

int prolog_scan_name(PrologParser *parser, PrologTerm *token)
{
    const char *next = parser->source->text + token->end;
    if (prolog_after_operand(parser))
        return infix_kind(token);
    if (parser->previous == PROLOG_TOKEN_END && token->name[0] < 'a' &&
        prolog_among(token, ":- ?-"))
        return PROLOG_TOKEN_DIRECTIVE;
    if (*next == '(')
        return PROLOG_TOKEN_FUNCTOR;
    if (*next == ',' || *next == ')' || strchr(",)]}|.=;", next[strspn(next, " \t\r\n")]))
        return PROLOG_TOKEN_LEAF;
    return prefix_kind(parser, token);
}

static int quoted_kind(const PrologParser *parser, const PrologTerm *token)
{
    return parser->source->text[token->end] == '(' ? PROLOG_TOKEN_FUNCTOR : PROLOG_TOKEN_LEAF;
}

static void normalise(PrologParser *parser, PrologTerm *token)
{
    const Name name = name_normalise(parser->arena, (Name){token->name, token->size});
    token->name = name.at;
    token->size = (uint32_t)name.size;
}

int prolog_scan_foreign_name(PrologParser *parser, PrologTerm *token)
{
    normalise(parser, token);
    for (uint32_t at = 0; at < token->size;) {
        utf8proc_int32_t code;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)token->name + at, token->size - at, &code);
        const utf8proc_category_t category = utf8proc_category(code);
        if (category > UTF8PROC_CATEGORY_PC)
            return prolog_scan_error(parser, "put a name in quotes, and logic in a .kb file",
                                     "this holds a character that is not Prolog");
        if (at == 0 && (code == '_' || category == UTF8PROC_CATEGORY_LU))
            token->kind = PROLOG_VARIABLE;
        at += (uint32_t)size;
    }
    return token->kind == PROLOG_VARIABLE ? PROLOG_TOKEN_LEAF : quoted_kind(parser, token);
}

/* Reads what follows a backslash. 0 stands for nothing, and -1 for an unknown escape. */
static long escape_code(const char **at)
{
    static const char letters[] = "abfnrtves\\'\"`", codes[] = "\a\b\f\n\r\t\v\033 \\'\"`";
    const char mark = *(*at)++;
    const char *known = strchr(letters, mark);
    if (known)
        return codes[known - letters];
    if (mark == '\r' || mark == '\n') {
        *at += mark == '\r' && **at == '\n';
        return 0;
    }
    char *end;
    const char *digits = mark == 'x' ? *at : *at - 1;
    const long code = strtol(digits, &end, mark == 'x' ? 16 : 8);
    *at = end + 1;
    return end > digits && *end == '\\' && code > 0 && code <= 0x10ffff &&
                   utf8proc_codepoint_valid((utf8proc_int32_t)code)
               ? code
               : -1;
}

static bool unescape(PrologParser *parser, PrologTerm *token, char quote)
{
    Text text = {.arena = parser->arena};
    for (const char *at = token->name; at < token->name + token->size;) {
        if (*at != '\\') {
            text_add_bytes(&text, at, 1);
            at += 1 + (*at == quote);
            continue;
        }
        at++;
        const long code = escape_code(&at);
        uint8_t bytes[4];
        if (code < 0)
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
    bool escaped = false, foreign = false;
    for (uint32_t i = 0; i < token->size; i++) {
        escaped |= token->name[i] == '\\' || token->name[i] == quote;
        foreign |= (token->name[i] & 0x80) != 0;
    }
    if (escaped && quote_size == 1 && !unescape(parser, token, quote))
        return prolog_scan_error(parser, "write a backslash as \\\\", "this escape is not known");
    if (escaped || foreign)
        normalise(parser, token);
    return quoted_kind(parser, token);
}

int prolog_scan_radix(PrologParser *parser, PrologTerm *token)
{
    const char mark = token->name[1], *digits = token->name + 2;
    long value = (unsigned char)*digits;
    if (mark != '\'') {
        value = strtol(digits, NULL, mark == 'x' ? 16 : mark == 'o' ? 8 : 2);
    } else if (*digits == '\\') {
        digits++;
        value = escape_code(&digits);
    }
    if (value < 0)
        return prolog_scan_error(parser, "write the character's number",
                                 "this escape is not known");
    token->name = string_format(parser->arena, "%ld", value);
    token->size = (uint32_t)strlen(token->name);
    token->kind = PROLOG_NUMBER;
    return PROLOG_TOKEN_LEAF;
}

int prolog_scan_punctuation(PrologParser *parser, char mark)
{
    switch (mark) {
    case ',':
        return parser->brackets.count && vec_last(&parser->brackets) ? PROLOG_TOKEN_SEPARATOR
                                                                     : PROLOG_TOKEN_AND;
    case '|':
        return PROLOG_TOKEN_OR;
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

/* ---- Terms */

bool prolog_apply(PrologParser *parser, PrologTerm *term, PrologTerm name, uint32_t arity,
                  uint32_t end)
{
    *term = name;
    term->arity = arity;
    term->end = end;
    parser->arguments.count -= arity;
    term->args = arity ? arena_alloc(parser->arena, arity * sizeof *term) : NULL;
    for (uint32_t i = 0; i < arity; i++) {
        term->args[i] = parser->arguments.at[parser->arguments.count + i];
        term->depth = MAX(term->depth, term->args[i].depth + 1);
    }
    budget_spend(1 + arity);
    return term->depth <= NESTING_LIMIT ||
           diagnose(parser->errors, (Span){parser->source, name.start, name.end},
                    "split it into several", "this clause is nested too deeply: the limit is %d",
                    NESTING_LIMIT);
}

bool prolog_operate(PrologParser *parser, PrologTerm *term, const PrologTerm *left, PrologTerm name,
                    PrologTerm right)
{
    if (left) {
        vec_push(parser->arena, &parser->arguments, *left);
        name.start = left->start;
    }
    vec_push(parser->arena, &parser->arguments, right);
    return prolog_apply(parser, term, name, left ? 2 : 1, right.end);
}

static void release_arguments(Arena *arena, const PrologTerm *term)
{
    for (uint32_t i = 0; i < term->arity; i++)
        if (term->args[i].arity)
            release_arguments(arena, &term->args[i]);
    arena_release(arena, term->args, term->arity * sizeof *term);
}

void prolog_clause(PrologParser *parser, const PrologTerm *clause)
{
    if (!parser->visit(clause, parser->context))
        release_arguments(parser->arena, clause);
}

void prolog_unexpected(PrologParser *parser, bool operand_expected)
{
    const Span found = token_span(parser),
               last = {found.source, parser->previous_end - 1, parser->previous_end};
    const char *text = found.source->text;
    const bool ended = found.start == found.end;
    if (parser->errors->count > DIAGNOSTIC_LIMIT)
        return;
    if (operand_expected && !ended)
        diagnose(parser->errors, found, NULL, "a term must stand before `%s`",
                 span_text(parser->arena, found));
    else if (text[found.start] == '.' || (ended && parser->brackets.count))
        diagnose(parser->errors, ended ? last : found, "close it before the clause ends",
                 "a bracket is still open");
    else if (ended || (!parser->brackets.count && span_line(last) < span_line(found)))
        diagnose(parser->errors, last, "end it with `.`, or go on with `,`",
                 "this clause has no full stop");
    else if (text[found.start] == '(')
        diagnose(parser->errors, found,
                 "a predicate's name starts in lower case, and its bracket follows without a space",
                 "this bracket does not follow a name");
    else
        diagnose(parser->errors, found, NULL, "`%s` cannot stand here: %s",
                 span_text(parser->arena, found),
                 strchr(")]}", text[found.start]) ? "it matches no bracket"
                                                  : "a comma or an operator is missing");
}
