/* Syntax errors: the cause, and the likely fix. */
#include "read/language/syntax.h"

#include <string.h>

static const char *const QUOTE_IT = "a name with spaces or signs in it goes in quotes, as in '>60'";

static const char *usage(unsigned keyword)
{
    static const struct {
        unsigned keyword;
        const char *usage;
    } usages[] = {
        {TOKEN_EXAMPLE, "write `example Goal(X1): description`, or `example ¬Goal(X1)`"},
        {TOKEN_HYPOTHESIS, "write `hypothesis name: sentence`"},
        {TOKEN_ASK, "write `ask sentence`, or `ask sentence expect entailed`"},
        {TOKEN_ATTRIBUTE, "write `attribute Name: Value1, Value2`"},
        {TOKEN_DISTINCT, "write `distinct A, B, C`"},
        {TOKEN_CLOSED, "write `closed P, Q`"},
        {TOKEN_INCLUDE, "write `include \"file.kb\"`"},
        {TOKEN_TABLE, "write `table \"file.csv\" goal COLUMN = VALUE`"},
        {TOKEN_TASK, "write `task name worth 2 equivalent: sentence`"},
        {TOKEN_PROOF, "write `proof name:`, and then one numbered clause a line"},
    };
    for (size_t i = 0; i < COUNT(usages); i++)
        if (usages[i].keyword == keyword)
            return usages[i].usage;
    return NULL;
}

static const char *shown(const Parser *parser, const Token *token)
{
    return span_excerpt(parser->scratch, tokens_span(parser, token, token));
}

/* The innermost bracket that is open at the token, or NULL. */
static const Token *enclosing(const Parser *parser, const Token *token)
{
    for (size_t closed = 0; token-- > parser->tokens.at;) {
        const unsigned kind = token->kind;
        const bool opens = kind == TOKEN_OPEN || kind == TOKEN_CALL || kind == TOKEN_LIST ||
                           kind == TOKEN_VECTOR || kind == TOKEN_SET;
        if (opens && closed-- == 0)
            return token;
        closed += kind == TOKEN_CLOSE || kind == TOKEN_CALL_END || kind == TOKEN_LIST_END ||
                  kind == TOKEN_VECTOR_END || kind == TOKEN_SET_END;
    }
    return NULL;
}

static bool complain_of_flaw(Parser *parser, const Token *token, Span span)
{
    static const struct {
        const char *cause, *fix;
    } flaws[] = {
        [BAD_CHARACTER] = {"is not part of the language",
                           "if it belongs to a name, put the name in quotes"},
        [BAD_QUOTE] = {"opens a quote that is never closed", "close it on the same line"},
        [BAD_COMMENT_OPEN] = {"opens a comment that is never closed", "end it with */"},
        [BAD_COMMENT_PLACE] = {"touches what stands before it",
                               "put a space before a comment, or quotes around a name"},
        [BAD_PROLOG] = {"is Prolog",
                        "write `head ⇐ body`, with ∧ and ¬, or keep Prolog in a .pl file"},
        [BAD_MEMBERSHIP] = {"is not part of the language",
                            "use a predicate for the set: ∀x (S(x) ⇒ …), or ∃x (S(x) ∧ …)"},
        [BAD_CLOSE] = {"closes no bracket of its kind", "remove it, or open one before it"},
        [BAD_DOT] = {"stands inside a name or a bracket",
                     "a name with a dot in it goes in quotes, as in 'St.Louis'; a dot that ends a "
                     "statement is followed by a space"},
        [BAD_SPACING] = {"computes only with a space on each side",
                         "add the spaces, or put the name in quotes"},
    };
    if (token->meaning == BAD_DEPTH)
        return diagnose(parser->errors, span, "name some parts, and define them on their own",
                        "this is nested more than %d deep", NESTING_LIMIT);
    if (token->meaning == BAD_LENGTH)
        return diagnose(parser->errors, span, NULL, "a name or a number may have %d bytes at most",
                        NAME_SIZE_LIMIT);
    const unsigned char byte = parser->source->text[span.start];
    if (byte < ' ' || byte == 0x7f)
        return diagnose(parser->errors, span, "remove it", "control character 0x%02x is not text",
                        byte);
    return diagnose(parser->errors, span, flaws[token->meaning].fix, "`%s` %s",
                    shown(parser, token), flaws[token->meaning].cause);
}

static const char *fix_for_two_operands(const Parser *parser, const Token *token)
{
    const Token *head = parser->tokens.at, *bracket = enclosing(parser, token);
    if (bracket && bracket->kind != TOKEN_OPEN)
        return string_format(parser->scratch, "separate them with a comma; %s", QUOTE_IT);
    if (token - head >= 2 && token[-2].kind == TOKEN_VARIABLE && token[-1].kind == TOKEN_NAME)
        return "separate variables with commas, as in `∀x, y`, or end them with a dot: `∀x y.`";
    if (token == head + 1 && head->kind == TOKEN_NAME) {
        const Strings keywords = keyword_names(parser->scratch);
        const char *keyword = string_nearest(shown(parser, head), &keywords);
        if (keyword)
            return string_format(parser->scratch, "did you mean `%s`?", keyword);
    }
    if (head->kind == TOKEN_ATTRIBUTE || head->kind == TOKEN_DISTINCT || head->kind == TOKEN_CLOSED)
        return string_format(parser->scratch, "%s; %s", usage(head->kind), QUOTE_IT);
    return "join them with a connective such as ∧, or separate two statements with `;`";
}

static const char *fix_for(const Parser *parser, const Token *token)
{
    const Token *head = parser->tokens.at, *bracket = enclosing(parser, token);
    const bool in_terms = bracket && bracket->kind != TOKEN_OPEN;
    const unsigned previous = token > head ? token[-1].kind : TOKEN_END;
    if (previous == TOKEN_QUANTIFIER)
        return "a quantifier is followed by its variable, as in `∀x P(x)`";
    if (token->kind == TOKEN_ASK)
        return "`ask` is reserved: it opens a statement, and as a name it needs quotes";
    if (token->kind == TOKEN_CALL_END && previous == TOKEN_CALL)
        return "leave out the brackets where there are no arguments";
    if (in_terms && token->kind == TOKEN_NOT && token->meaning == SYMBOL_MINUS)
        return "write the negative of x as `0 - x`, or put the name in quotes";
    if (in_terms && (token->kind == TOKEN_CONNECTIVE || token->kind == TOKEN_NOT ||
                     token->kind == TOKEN_QUANTIFIER))
        return "arguments are objects, not sentences: is a closing bracket missing before this?";
    if (in_terms && token->kind != TOKEN_COMMA && token->kind != TOKEN_CALL_END)
        return QUOTE_IT;
    if (token->kind == TOKEN_COMMA && !in_terms && token_ends_operand(previous))
        return "join sentences with ∧";
    if (token->kind == TOKEN_COMPARISON && token_ends_operand(previous))
        return "a comparison has two sides: write `a < b ∧ b < c`";
    if (token->kind == TOKEN_SET)
        return "group with ( ) or [ ]";
    if (token->kind == TOKEN_VECTOR)
        return "a vector of values stands alone: `hypothesis name: ⟨small, ?⟩`";
    if (token->kind == TOKEN_CONNECTIVE)
        return "a connective needs a sentence on each side";
    return usage(head->kind);
}

void parser_complain(Parser *parser, const Token *token)
{
    const Token *head = parser->tokens.at, *bracket = enclosing(parser, token);
    const Span span = tokens_span(parser, token, token);
    Diagnostics *errors = parser->errors;
    if (token->kind == TOKEN_BAD)
        complain_of_flaw(parser, token, span);
    else if (token->kind == TOKEN_END && bracket)
        diagnose(errors, tokens_span(parser, bracket, bracket), "add the closing bracket",
                 "this `%s` is never closed", shown(parser, bracket));
    else if (token == head + 1 && head->kind == TOKEN_HYPOTHESIS)
        diagnose(errors, span, usage(head->kind), "a hypothesis needs a name and a colon");
    else if (token->kind == TOKEN_END)
        diagnose(errors, tokens_span(parser, token - 1, token - 1),
                 usage(head->kind) ? usage(head->kind) : "finish the sentence",
                 "something is missing after `%s`", shown(parser, token - 1));
    else if (token == head)
        diagnose(errors, span, fix_for(parser, token), "a statement cannot start with `%s`",
                 shown(parser, token));
    else if (token_ends_operand(token[-1].kind) && token_starts_operand(token->kind))
        diagnose(errors, span, fix_for_two_operands(parser, token),
                 "nothing connects `%s` to what stands before it", shown(parser, token));
    else
        diagnose(errors, span, fix_for(parser, token), "`%s` cannot follow `%s`",
                 shown(parser, token), shown(parser, token - 1));
}
