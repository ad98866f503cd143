/* Where a statement ends, and what each of its lexemes is among its neighbours. */
#include "read/language/lookahead.h"

#include <string.h>

enum { STATEMENTS_A_SCRATCH = 256 };

typedef struct {
    Parser *parser;
    unsigned previous; /* The kind of the last token; TOKEN_END at the start. */
    bool declares;     /* Names are all that is expected: no sentence has begun. */
    bool too_deep;     /* The rest is only skipped. */
    size_t prefixes;   /* In a row. */
} Gathering;

static bool is_term_sign(unsigned kind)
{
    return kind == TOKEN_COMPARISON || kind == TOKEN_ADD || kind == TOKEN_MULTIPLY;
}

static bool must_go_on(const Gathering *gathering)
{
    const unsigned kind = gathering->previous;
    return gathering->parser->openings.count || is_term_sign(kind) || kind == TOKEN_CONNECTIVE ||
           kind == TOKEN_NOT || kind == TOKEN_VARIABLE || kind == TOKEN_COMMA ||
           kind == TOKEN_COLON || kind == TOKEN_LABEL || kind == TOKEN_DETERMINES;
}

static bool line_break_ends(const Gathering *gathering)
{
    Parser *parser = gathering->parser;
    if (!must_go_on(gathering))
        return !ahead_is_connective(parser) || ahead_is_label(parser);
    /* What cannot go on with the statement is not swallowed by its error. */
    return ahead_opens_statement(parser) ||
           (token_ends_operand(gathering->previous) && token_starts_operand(peek(parser, 0).kind) &&
            !ahead_is_connective(parser));
}

/* Makes a token of the next `count` lexemes. */
static inline void take(Gathering *gathering, unsigned kind, unsigned meaning, size_t count)
{
    Parser *parser = gathering->parser;
    const Lexeme *lexemes = parser->lexemes.at + parser->next_lexeme;
    parser->next_lexeme += count;
    parser->span.end = lexemes[count - 1].end;
    gathering->previous = kind;
    if (gathering->too_deep)
        return;
    vec_reserve(parser->arena, &parser->tokens, parser->tokens.count + 2);
    parser->tokens.at[parser->tokens.count++] =
        (Token){.kind = kind, .meaning = meaning, .start = lexemes->start, .end = parser->span.end};
}

static void skip(Gathering *gathering)
{
    gathering->parser->span.end = peek(gathering->parser, 0).end;
    gathering->parser->next_lexeme++;
}

static void take_too_deep(Gathering *gathering)
{
    take(gathering, TOKEN_BAD, BAD_DEPTH, 1);
    gathering->too_deep = true;
}

static bool expects_term(const Gathering *gathering)
{
    const Parser *parser = gathering->parser;
    return gathering->declares || is_term_sign(gathering->previous) ||
           (parser->openings.count && vec_last(&parser->openings).holds_terms);
}

/* ---- Quantifiers */

static bool take_variable(Gathering *gathering)
{
    Parser *parser = gathering->parser;
    const Lexeme name = peek(parser, 0);
    if (name.kind != TOKEN_NAME || name.meaning == SPELLED_QUOTED ||
        (name.gap == GAP_LINE && ahead_opens_statement(parser)))
        return false;
    const size_t size = ahead_variable_size(parser);
    take(gathering, TOKEN_VARIABLE, name.meaning, 1);
    if (name.start + size < name.end && !gathering->too_deep) {
        Lexeme *rest = &parser->lexemes.at[--parser->next_lexeme];
        *rest = (Lexeme){.kind = TOKEN_NAME, .start = name.start + size, .end = name.end};
        vec_last(&parser->tokens).end = parser->span.end = rest->start;
    }
    return true;
}

/* Takes a run of one quantifier as a block: one token that spans it, and then its variables. */
static void take_block(Gathering *gathering, bool bracketed)
{
    Parser *parser = gathering->parser;
    const size_t block = parser->tokens.count;
    const Lexeme quantifier = peek(parser, bracketed);
    parser->has_variables = true;
    take(gathering, TOKEN_QUANTIFIER, quantifier.meaning, 1 + bracketed);
    while (take_variable(gathering)) {
        for (size_t more = ahead_dotted_names(parser); more && take_variable(gathering);)
            more--;
        const Lexeme next = peek(parser, 0);
        const bool same = next.kind == TOKEN_QUANTIFIER && next.meaning == quantifier.meaning &&
                          next.meaning != QUANTIFIER_UNIQUE;
        if ((next.kind != TOKEN_COMMA && !same) || peek(parser, 1).kind != TOKEN_NAME)
            break;
        skip(gathering);
    }
    if (bracketed)
        skip(gathering);
    const unsigned next = peek(parser, 0).kind;
    const bool dotted = next == TOKEN_DOT || next == TOKEN_COLON;
    if (dotted)
        skip(gathering);
    if (!gathering->too_deep) {
        parser->tokens.at[block].wide = dotted;
        parser->tokens.at[block].end = parser->span.end;
    }
}

/* ---- Brackets */

static bool is_inside(const Parser *parser, unsigned kind)
{
    return parser->openings.count && vec_last(&parser->openings).kind == kind;
}

static bool opens_list(const Gathering *gathering)
{
    Parser *parser = gathering->parser;
    if (expects_term(gathering) || gathering->too_deep || parser->of_terms)
        return true;
    const size_t end = ahead_terms_end(parser, 0);
    const Lexeme after = peek(parser, end + 1);
    return end && after.gap != GAP_LINE &&
           is_term_sign(lexeme_is_plain(after) ? infix_word_kind(parser, after) : after.kind);
}

/* Braces group, but not in `S = {…}`, after a name, or in a superscript such as L^{t}. */
static bool opens_set(const Gathering *gathering)
{
    const Lexeme brace = peek(gathering->parser, 0);
    return expects_term(gathering) || gathering->previous == TOKEN_BOUNDARY ||
           token_ends_operand(gathering->previous) ||
           (brace.start && gathering->parser->source->text[brace.start - 1] == '^');
}

static void take_opening(Gathering *gathering, Bracket bracket)
{
    Parser *parser = gathering->parser;
    unsigned kind = TOKEN_VECTOR;
    if (bracket == BRACKET_CURLY)
        kind = opens_set(gathering) ? TOKEN_SET : TOKEN_OPEN;
    if (bracket == BRACKET_ROUND)
        kind = gathering->previous == TOKEN_NAME ? TOKEN_CALL : TOKEN_OPEN;
    if (bracket == BRACKET_SQUARE)
        kind = opens_list(gathering) ? TOKEN_LIST : TOKEN_OPEN;
    if (bracket <= BRACKET_SQUARE && is_inside(parser, TOKEN_VECTOR))
        kind = TOKEN_INTERVAL;
    if (kind == TOKEN_OPEN && ahead_is_bracketed_block(parser)) {
        take_block(gathering, true);
        return;
    }
    if (parser->openings.count == NESTING_LIMIT) {
        take_too_deep(gathering);
        return;
    }
    const Lexeme lexeme = peek(parser, 0);
    vec_push(parser->arena, &parser->openings,
             (Opening){kind, bracket, kind != TOKEN_OPEN || expects_term(gathering), lexeme.start,
                       lexeme.end});
    take(gathering, kind, bracket, 1);
}

static void take_closing(Gathering *gathering, Bracket bracket)
{
    Parser *parser = gathering->parser;
    const Opening opening = parser->openings.count ? vec_pop(&parser->openings) : (Opening){0};
    /* The grammar declares each closing token right after its opening one. */
    if (opening.kind == TOKEN_INTERVAL ? bracket <= BRACKET_SQUARE
                                       : opening.kind && opening.bracket == bracket)
        take(gathering, opening.kind + 1, bracket, 1);
    else
        take(gathering, TOKEN_BAD, BAD_CLOSE, 1);
}

/* Whether a comma here is one of `a, b` or `(a, b)`, where those may stand for the arguments. */
static bool parts_tuple(const Gathering *gathering)
{
    const Parser *parser = gathering->parser;
    return parser->of_terms && !expects_term(gathering) &&
           (!parser->openings.count || vec_last(&parser->openings).bracket == BRACKET_ROUND);
}

/* ---- Signs and words with several meanings */

static void take_sign(Gathering *gathering, Lexeme sign)
{
    Parser *parser = gathering->parser;
    const bool spaced = sign.gap != GAP_NONE && peek(parser, 1).gap != GAP_NONE;
    const char spelled = parser->source->text[sign.start];
    const bool joins_names = spelled == '-' || spelled == '/';
    const bool infix = token_ends_operand(gathering->previous);
    if (infix && joins_names && !spaced)
        take(gathering, TOKEN_BAD, BAD_SPACING, 1);
    else if (!infix && ahead_number(parser))
        take(gathering, TOKEN_NUMBER, 0, ahead_number(parser));
    else
        take(gathering, !infix && sign.meaning == SYMBOL_MINUS ? TOKEN_NOT : sign.kind,
             sign.meaning, 1);
}

static inline void take_name(Gathering *gathering, Lexeme name)
{
    Parser *parser = gathering->parser;
    const Name text = lexeme_text(parser, name);
    if (token_ends_operand(gathering->previous)) {
        const unsigned kind = infix_word_kind(parser, name);
        if (kind != TOKEN_NAME && (kind == TOKEN_OF) == gathering->declares) {
            take(gathering, kind, kind == TOKEN_MULTIPLY ? SYMBOL_MODULO : SIGN_OR, 1);
            return;
        }
    } else if (!gathering->declares && ahead_is_boundary(parser)) {
        take(gathering, TOKEN_BOUNDARY, name.meaning, 1);
        skip(gathering);
        return;
    }
    parser->has_variables |=
        name.meaning == SPELLED_ASKED || (text.at[0] >= 'u' && name_is_variable(text));
    take(gathering, TOKEN_NAME, name.meaning, 1);
}

/* Where only a name can stand, `all`, `or` and `true` are names. */
static bool word_is_name(const Gathering *gathering, Lexeme word)
{
    const Lexeme next = peek(gathering->parser, 1);
    if (expects_term(gathering))
        return gathering->declares || !token_ends_operand(gathering->previous);
    return word.kind == TOKEN_TRUTH &&
           (next.kind == TOKEN_COMPARISON || (next.kind == TOKEN_OPEN && next.gap == GAP_NONE));
}

/* A dot ends the statement, unless it is in a name such as St.Louis, a number or a bracket. */
static bool dot_ends(Gathering *gathering, Lexeme dot)
{
    Parser *parser = gathering->parser;
    const Lexeme next = peek(parser, 1);
    const bool in_name =
        (gathering->previous == TOKEN_NAME || gathering->previous == TOKEN_NUMBER) &&
        dot.gap == GAP_NONE && next.gap == GAP_NONE &&
        (next.kind == TOKEN_NAME || next.kind == TOKEN_NUMBER || next.is_word);
    if (!token_ends_operand(gathering->previous) && ahead_number(parser))
        take(gathering, TOKEN_NUMBER, 0, 2);
    else if (in_name || (parser->openings.count && next.gap != GAP_LINE && next.kind != TOKEN_END))
        take(gathering, TOKEN_BAD, BAD_DOT, 1);
    else
        return true;
    return false;
}

static void take_other(Gathering *gathering, Lexeme lexeme)
{
    Parser *parser = gathering->parser;
    const bool compares = lexeme.kind == TOKEN_COMPARISON;
    const bool bar = lexeme.kind == TOKEN_CONNECTIVE && lexeme.meaning == SIGN_OR;
    if (lexeme.is_word && word_is_name(gathering, lexeme))
        take(gathering, TOKEN_NAME, SPELLED_PLAIN, 1);
    else if (lexeme.kind == TOKEN_QUANTIFIER)
        take_block(gathering, false);
    else if (compares && lexeme.meaning == SYMBOL_LESS &&
             (!token_ends_operand(gathering->previous) || is_inside(parser, TOKEN_SET)))
        take_opening(gathering, BRACKET_ANGLE);
    else if (compares && lexeme.meaning == SYMBOL_GREATER && is_inside(parser, TOKEN_VECTOR))
        take_closing(gathering, BRACKET_ANGLE);
    else if (bar && is_inside(parser, TOKEN_LIST) && parser->source->text[lexeme.start] == '|')
        take(gathering, TOKEN_BAR, 0, 1);
    else
        take(gathering, lexeme.kind, lexeme.meaning, 1);
    if (lexeme.kind == TOKEN_COLON && parser->tokens.at[0].kind == TOKEN_TASK)
        gathering->declares = false;
}

/* Takes the next lexeme, unless it ends the statement. */
static inline bool take_next(Gathering *gathering)
{
    Parser *parser = gathering->parser;
    const Lexeme lexeme = peek(parser, 0);
    if (lexeme.kind == TOKEN_END ||
        (lexeme.gap == GAP_LINE && gathering->previous && line_break_ends(gathering)))
        return false;
    const bool prefixed = gathering->previous == TOKEN_NOT || gathering->previous == TOKEN_VARIABLE;
    gathering->prefixes = prefixed ? gathering->prefixes + 1 : 0;
    const bool too_long = parser->most_tokens && parser->tokens.count > parser->most_tokens;
    if (gathering->prefixes > NESTING_LIMIT || (too_long && !gathering->too_deep)) {
        take_too_deep(gathering);
        return true;
    }
    switch (lexeme.kind) {
    case TOKEN_NAME:
        take_name(gathering, lexeme);
        return true;
    case TOKEN_OPEN:
        take_opening(gathering, lexeme.meaning);
        return true;
    case TOKEN_CLOSE:
        take_closing(gathering, lexeme.meaning);
        return true;
    case TOKEN_COMMA:
        take(gathering, parts_tuple(gathering) ? TOKEN_SEPARATOR : TOKEN_COMMA, 0, 1);
        return true;
    case TOKEN_ADD:
    case TOKEN_MULTIPLY:
        take_sign(gathering, lexeme);
        return true;
    case TOKEN_DOT:
        return !dot_ends(gathering, lexeme);
    default:
        if (lexeme.kind == TOKEN_SEMICOLON && !parser->openings.count)
            return false;
        take_other(gathering, lexeme);
        return true;
    }
}

/* Takes the keyword and the label, if there are any. */
static void take_head(Gathering *gathering)
{
    Parser *parser = gathering->parser;
    const unsigned keyword = ahead_keyword(parser);
    if (keyword != TOKEN_NAME)
        take(gathering, keyword, 0, 1);
    const bool labelled = keyword == TOKEN_NAME || keyword == TOKEN_LEARNED ||
                          keyword == TOKEN_HYPOTHESIS || keyword == TOKEN_PROOF;
    gathering->declares = !labelled && keyword != TOKEN_EXAMPLE && keyword != TOKEN_ASK;
    if (labelled && ahead_is_label(parser)) {
        if (peek(parser, 0).kind == TOKEN_OPEN)
            skip(gathering);
        const Lexeme label = peek(parser, 0);
        take(gathering, TOKEN_LABEL, label.kind == TOKEN_NAME ? label.meaning : SPELLED_PLAIN, 1);
        skip(gathering);
    }
}

static bool has_flaw(const Parser *parser)
{
    vec_each (token, &parser->tokens)
        if (token->kind == TOKEN_BAD)
            return true;
    return false;
}

Parser *parser_new(Arena *arena, const Source *source, Diagnostics *errors)
{
    Parser *parser = NEW(arena, Parser);
    *parser = (Parser){.arena = arena, .source = source, .errors = errors, .gap = GAP_LINE};
    return parser;
}

Span parser_upcoming(Parser *parser)
{
    Lexeme next = peek(parser, 0);
    while (next.kind == TOKEN_SEMICOLON ||
           (next.kind == TOKEN_DOT && !(next.gap && ahead_number(parser)))) {
        parser->next_lexeme++;
        next = peek(parser, 0);
    }
    return next.kind == TOKEN_END ? (Span){0} : (Span){parser->source, next.start, next.end};
}

void parser_close_tokens(Parser *parser)
{
    vec_push(parser->arena, &parser->tokens,
             (Token){.kind = TOKEN_END, .start = parser->span.end, .end = parser->span.end});
    vec_each (token, &parser->tokens)
        token->first = token->last = token;
}

bool parser_next(Parser *parser)
{
    if (parser->statements++ % STATEMENTS_A_SCRATCH == 0) {
        arena_free(parser->scratch);
        parser->scratch = arena_new(parser->arena);
    }
    parser->span = parser_upcoming(parser);
    if (!parser->span.source)
        return false;

    parser->tokens.count = parser->openings.count = 0;
    parser->has_variables = false;
    Gathering gathering = {.parser = parser};
    if (!parser->bare)
        take_head(&gathering);
    /* Each line of a proof is a statement of its own. */
    if (parser->tokens.count == 0 || parser->tokens.at[0].kind != TOKEN_PROOF)
        while (take_next(&gathering)) {
        }
    parser->is_cut_off =
        peek(parser, 0).kind == TOKEN_END && must_go_on(&gathering) && !has_flaw(parser);
    parser_close_tokens(parser);
    return true;
}
