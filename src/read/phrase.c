/* One sentence, query, clause or term, as a command is given it. */
#include "read/read.h"

#include "read/formats.h"
#include "read/ladr/dialect.h"
#include "read/language/checks.h"

#include <string.h>

typedef enum { PHRASE_SENTENCE, PHRASE_CLAUSE, PHRASE_TERMS } Phrase;

/* Parses a text that must hold just that. */
static bool open_phrase(Reader *reader, const char *name, const char *text, Phrase phrase,
                        Builder *builder)
{
    const Source *source = read_given_source(reader, reader->kb->arena, name, text);
    if (!source)
        return false;
    Parser *parser = parser_new(reader->scratch, source, reader->errors);
    parser->bare = true;
    parser->of_terms = phrase == PHRASE_TERMS;
    *builder = builder_new(parser, reader->kb, reader->kb->arena);
    if (!parser_next(parser))
        return diagnose(reader->errors, (Span){source, 0, 0}, "write one, such as `P(A)`",
                        "there is no sentence here");
    if (phrase == PHRASE_CLAUSE)
        clause_respell(builder);
    if (!parser_parse(parser))
        return false;
    if (parser->syntax.form != FORM_SENTENCE && parser->syntax.form != FORM_TUPLE)
        return diagnose(reader->errors, parser->span, "give the sentence alone",
                        "this is a statement, not a sentence");
    const Span more = parser_upcoming(parser);
    return !more.source || diagnose(reader->errors, more, "join the sentences with ∧",
                                    "only one sentence can stand here");
}

const Formula *read_sentence(Reader *reader, const char *name, const char *text)
{
    Builder builder;
    if (!open_phrase(reader, name, text, PHRASE_SENTENCE, &builder))
        return NULL;
    Statement statement = {.kind = STATEMENT_HYPOTHESIS, .span = builder.parser->span};
    const bool sound = build_claim(&builder, builder.parser->syntax.claim, &statement) &&
                       check_apart(reader, &statement, &(Suspects){0});
    return sound ? ladr_adopt(reader, statement.sentence, statement.span) : NULL;
}

const Query *read_query(Reader *reader, const char *name, const char *text)
{
    Builder builder;
    if (!open_phrase(reader, name, text, PHRASE_SENTENCE, &builder))
        return NULL;
    const Statement statement = {.kind = STATEMENT_QUERY,
                                 .span = builder.parser->span,
                                 .query = build_query(&builder, builder.parser->syntax.claim)};
    return statement.query && check_apart(reader, &statement, &(Suspects){0})
               ? ladr_adopt_query(reader, statement.query, statement.span)
               : NULL;
}

const Clause *read_clause(Reader *reader, const char *name, const char *text)
{
    Builder builder;
    return open_phrase(reader, name, text, PHRASE_CLAUSE, &builder)
               ? build_clause(&builder, builder.parser->syntax.claim)
               : NULL;
}

/* Renumbers the term's variables as their places in `names`, to which new ones are added. */
static const Term *share_variables(Builder *builder, Arena *arena, const Term *term, Strings *names)
{
    const size_t count = builder->now.free.count;
    const char **own = builder_names(builder);
    const Term **places = NEW_ARRAY(arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        while (place < names->count && strcmp(names->at[place], own[i]) != 0)
            place++;
        if (place == names->count)
            vec_push(arena, names, own[i]);
        places[i] = term_variable(builder->bank, place);
    }
    return term_substitute(builder->bank, term, places, count);
}

static const Term *build_tuple(Builder *builder, List items)
{
    if (!builder_start(builder, items, (List){0}, false))
        return NULL;
    Terms parts = {0};
    for (const Token *item = items.first; item; item = item->next) {
        vec_push(builder->parser->scratch, &parts, build_term(builder, item));
        if (!vec_last(&parts))
            return NULL;
    }
    return term_make(builder->bank,
                     symbol_intern(builder->bank, KIND_PREDICATE, "", 0, parts.count), parts.at);
}

static Token *inside_brackets(Token *token)
{
    while (token->kind == TOKEN_OPEN && !token->next)
        token = token->child;
    return token;
}

static const Term *build_literal(Builder *builder, Claim claim, SymbolKind kind)
{
    Token *head = inside_brackets(claim.chain.first);
    const bool negated = head->kind == TOKEN_NOT;
    head = negated ? inside_brackets(head->next) : head;
    const bool unequal = head->kind == TOKEN_COMPARISON && head->meaning == COMPARISON_UNEQUAL;
    if (head->next || claim.determined.first || (negated && unequal)) {
        diagnose(builder->parser->errors, builder->parser->span,
                 "leave out quantifiers, and all connectives but one ¬",
                 "this is not a single term or literal");
        return NULL;
    }
    head->is_term = kind != KIND_PREDICATE && head->kind != TOKEN_COMPARISON;
    if (!builder_start(builder, claim.chain, (List){0}, false))
        return NULL;
    const Term *term = head->is_term ? build_term(builder, head) : build_atom(builder, head);
    if (!term || negated == unequal)
        return term;
    return term_unary(builder->bank,
                      symbol_intern(builder->bank, KIND_PREDICATE, "¬", strlen("¬"), 1), term);
}

const Term *read_term(Reader *reader, const char *name, const char *text, SymbolKind kind,
                      Strings *variables)
{
    Builder builder;
    if (!open_phrase(reader, name, text, PHRASE_TERMS, &builder))
        return NULL;
    const Syntax *syntax = &builder.parser->syntax;
    builder.variables = *variables;
    const Term *term = syntax->form == FORM_TUPLE ? build_tuple(&builder, syntax->items)
                                                  : build_literal(&builder, syntax->claim, kind);
    return term ? share_variables(&builder, reader->scratch, term, variables) : NULL;
}
