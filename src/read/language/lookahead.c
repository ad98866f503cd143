#include "read/language/lookahead.h"

#include <string.h>

typedef struct {
    const char *word;
    unsigned kind;
} Keyword;

static const Keyword keywords[] = {
    {"example", TOKEN_EXAMPLE},     {"hypothesis", TOKEN_HYPOTHESIS}, {"ask", TOKEN_ASK},
    {"attribute", TOKEN_ATTRIBUTE}, {"distinct", TOKEN_DISTINCT},     {"closed", TOKEN_CLOSED},
    {"include", TOKEN_INCLUDE},     {"table", TOKEN_TABLE},           {"task", TOKEN_TASK},
    {"proof", TOKEN_PROOF},         {"learned", TOKEN_LEARNED},
};

static unsigned look_up(const Keyword *table, size_t count, Name word)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].word[0] == word.at[0] && name_equal(name_of(table[i].word), word))
            return table[i].kind;
    return TOKEN_NAME;
}

/* The statement keyword that a word is, or TOKEN_NAME. */
static unsigned keyword_kind(Name word)
{
    return look_up(keywords, COUNT(keywords), word);
}

Strings keyword_names(Arena *arena)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT(keywords); i++)
        vec_push(arena, &names, keywords[i].word);
    return names;
}

unsigned infix_word_kind(const Parser *parser, Lexeme lexeme)
{
    static const Keyword words[] = {
        {"v", TOKEN_CONNECTIVE},          {"V", TOKEN_CONNECTIVE},
        {"determines", TOKEN_DETERMINES}, {"DETERMINES", TOKEN_DETERMINES},
        {"expect", TOKEN_EXPECT},         {"from", TOKEN_FROM},
        {"mod", TOKEN_MULTIPLY},          {"of", TOKEN_OF},
    };
    return look_up(words, COUNT(words), lexeme_text(parser, lexeme));
}

Lexeme peek_further(Parser *parser, size_t ahead)
{
    if (parser->next_lexeme) {
        parser->lexemes.count -= parser->next_lexeme;
        memmove(parser->lexemes.at, parser->lexemes.at + parser->next_lexeme,
                parser->lexemes.count * sizeof(Lexeme));
        parser->next_lexeme = 0;
    }
    while (ahead >= parser->lexemes.count) {
        if (parser->lexemes.count && vec_last(&parser->lexemes).kind == TOKEN_END)
            return vec_last(&parser->lexemes);
        parser_scan(parser);
    }
    return parser->lexemes.at[ahead];
}

size_t ahead_terms_end(Parser *parser, size_t ahead)
{
    for (size_t depth = 0; depth <= NESTING_LIMIT; ahead++) {
        const Lexeme lexeme = peek(parser, ahead);
        budget_spend(1);
        if (depth && lexeme.gap == GAP_LINE)
            break;
        depth += lexeme.kind == TOKEN_OPEN;
        if (lexeme.kind == TOKEN_CLOSE && --depth == 0)
            return ahead;
        const bool bar = name_equal(lexeme_text(parser, lexeme), name_of("|"));
        if (lexeme.kind == TOKEN_END || lexeme.kind == TOKEN_COMPARISON ||
            lexeme.kind == TOKEN_NOT || lexeme.kind == TOKEN_QUANTIFIER ||
            (lexeme.kind == TOKEN_CONNECTIVE && !bar))
            break;
    }
    return 0;
}

/* Whether the lexeme after a word starts an operand of its own, instead of going on with it. */
static bool operand_follows(Parser *parser)
{
    const Lexeme next = peek(parser, 1);
    if (next.gap == GAP_LINE)
        return false;
    if (next.kind == TOKEN_ADD)
        return next.gap == GAP_SPACE && peek(parser, 2).gap == GAP_NONE;
    if (lexeme_is_bracket(next, TOKEN_OPEN, BRACKET_ROUND))
        return next.gap == GAP_SPACE && !ahead_terms_end(parser, 1);
    return token_starts_operand(next.kind);
}

unsigned ahead_keyword(Parser *parser)
{
    const Lexeme word = peek(parser, 0), next = peek(parser, 1);
    if (word.kind == TOKEN_ASK)
        return TOKEN_ASK;
    if (!lexeme_is_plain(word) || (next.kind == TOKEN_OPEN && next.gap == GAP_NONE))
        return TOKEN_NAME;
    const unsigned kind = keyword_kind(lexeme_text(parser, word));
    /* Were `hypothesis: S` a named sentence, it would assume what was to be tested. */
    if (next.kind == TOKEN_COLON)
        return kind == TOKEN_HYPOTHESIS || kind == TOKEN_EXAMPLE ? kind : TOKEN_NAME;
    if (kind == TOKEN_NAME || (next.is_word && peek(parser, 2).kind == TOKEN_COLON))
        return kind;
    const Lexeme third = peek(parser, 2);
    const bool disjunction = infix_word_kind(parser, next) == TOKEN_CONNECTIVE &&
                             third.gap == GAP_SPACE && token_starts_operand(third.kind);
    return operand_follows(parser) && !disjunction ? kind : TOKEN_NAME;
}

bool ahead_is_label(Parser *parser)
{
    const Lexeme name = peek(parser, 0), next = peek(parser, 1);
    if (next.kind == TOKEN_COLON)
        return (name.kind == TOKEN_NAME || name.kind == TOKEN_NUMBER || name.is_word) &&
               !ahead_is_boundary(parser);
    const bool bracketed = lexeme_is_bracket(name, TOKEN_OPEN, BRACKET_ROUND);
    if (peek(parser, bracketed).kind != TOKEN_NUMBER)
        return false;
    const Lexeme end = peek(parser, 1 + bracketed), after = peek(parser, 2 + bracketed);
    return end.gap == GAP_NONE && after.gap != GAP_LINE &&
           (lexeme_is_bracket(end, TOKEN_CLOSE, BRACKET_ROUND) ||
            (end.kind == TOKEN_DOT && !bracketed)) &&
           (token_starts_operand(after.kind) || after.kind == TOKEN_NOTHING ||
            (after.kind == TOKEN_ADD &&
             (!bracketed || (after.meaning == SYMBOL_MINUS && after.gap > peek(parser, 4).gap))));
}

static bool opens_vector(Lexeme lexeme)
{
    return lexeme_is_bracket(lexeme, TOKEN_OPEN, BRACKET_ANGLE) ||
           (lexeme.kind == TOKEN_COMPARISON && lexeme.meaning == SYMBOL_LESS);
}

bool ahead_is_boundary(Parser *parser)
{
    const Lexeme sign = peek(parser, 1);
    if (sign.kind != TOKEN_COLON && (sign.kind != TOKEN_COMPARISON || sign.meaning != SYMBOL_EQUAL))
        return false;
    const Lexeme set = peek(parser, 2);
    const bool braced = lexeme_is_bracket(set, TOKEN_OPEN, BRACKET_CURLY);
    if (sign.kind != TOKEN_COLON)
        return braced || set.kind == TOKEN_NOTHING || opens_vector(set);
    return braced && (opens_vector(peek(parser, 3)) || peek(parser, 3).kind == TOKEN_NOTHING);
}

bool ahead_is_bracketed_block(Parser *parser)
{
    if (peek(parser, 1).kind != TOKEN_QUANTIFIER)
        return false;
    for (size_t at = 2; peek(parser, at).kind == TOKEN_NAME; at += 2) {
        const Lexeme after = peek(parser, at + 1);
        if (peek(parser, at).meaning == SPELLED_QUOTED)
            break;
        if (after.kind != TOKEN_COMMA)
            return lexeme_is_bracket(after, TOKEN_CLOSE, peek(parser, 0).meaning);
    }
    return false;
}

bool ahead_opens_statement(Parser *parser)
{
    const bool quantifier = peek(parser, 0).kind == TOKEN_QUANTIFIER;
    return !quantifier && (ahead_keyword(parser) != TOKEN_NAME || ahead_is_label(parser));
}

bool ahead_is_connective(Parser *parser)
{
    const Lexeme lexeme = peek(parser, 0), next = peek(parser, 1);
    if (!lexeme_is_plain(lexeme))
        return lexeme.kind == TOKEN_CONNECTIVE || lexeme.kind == TOKEN_DETERMINES;
    if (next.gap != GAP_SPACE)
        return false;
    const unsigned kind = infix_word_kind(parser, lexeme);
    return (kind == TOKEN_CONNECTIVE || kind == TOKEN_DETERMINES) &&
           (next.kind == TOKEN_OPEN || operand_follows(parser));
}

size_t ahead_number(Parser *parser)
{
    size_t count = peek(parser, 0).kind == TOKEN_ADD;
    count += peek(parser, count).kind == TOKEN_DOT;
    for (size_t i = 1; i <= count; i++)
        if (peek(parser, i).gap != GAP_NONE)
            return 0;
    return peek(parser, count).kind == TOKEN_NUMBER ? count + 1 : 0;
}

size_t ahead_dotted_names(Parser *parser)
{
    for (size_t count = 0;; count++) {
        const Lexeme lexeme = peek(parser, count);
        if (lexeme.gap == GAP_LINE)
            return 0;
        if (lexeme.kind != TOKEN_NAME)
            return lexeme.kind == TOKEN_DOT || lexeme.kind == TOKEN_COLON ? count : 0;
    }
}

size_t ahead_variable_size(Parser *parser)
{
    const Name whole = lexeme_text(parser, peek(parser, 0));
    const Name letter = {whole.at, name_letter_length(whole)};
    const Name rest = {whole.at + letter.size, whole.size - letter.size};
    const Lexeme bracket = peek(parser, 1);
    if (!letter.size || !rest.size || name_length(rest.at) != rest.size ||
        bracket.gap != GAP_NONE || !lexeme_is_bracket(bracket, TOKEN_OPEN, BRACKET_ROUND))
        return whole.size;
    /* The bracket holds either a predicate's arguments, or a sentence about the whole name. */
    const size_t end = ahead_terms_end(parser, 1);
    bool split = end && !name_is_capital(letter) && name_is_capital(rest);
    for (size_t i = 2; i < end; i++) {
        const Name inside = lexeme_text(parser, peek(parser, i));
        if (name_equal(inside, whole))
            return whole.size;
        split |= name_equal(inside, letter);
    }
    return split ? letter.size : whole.size;
}
