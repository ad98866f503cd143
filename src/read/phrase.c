/* One sentence, query, clause or term, as a command is given it. */
#include "read/read.h"

#include "read/formats.h"
#include "read/language/checks.h"

#include <string.h>

/* Parses a text that must hold one sentence or term. */
static bool open_phrase(Reader *reader, const char *name, const char *text, Builder *builder)
{
    const Source *source = read_given_source(reader, reader->kb->arena, name, text);
    if (!source)
        return false;
    Parser *parser = parser_new(reader->scratch, source, reader->errors);
    parser->bare = true;
    *builder = builder_new(parser, reader->kb, reader->kb->arena);
    if (!parser_next(parser))
        return diagnose(reader->errors, (Span){source, 0, 0}, "write one, such as `P(A)`",
                        "there is no sentence here");
    if (!parser_parse(parser))
        return false;
    if (parser->syntax.form != FORM_SENTENCE)
        return diagnose(reader->errors, parser->span, "give the sentence alone",
                        "this is a statement, not a sentence");
    const Span more = parser_upcoming(parser);
    return !more.source || diagnose(reader->errors, more, "join the sentences with ∧",
                                    "only one sentence can stand here");
}

const Formula *read_sentence(Reader *reader, const char *name, const char *text)
{
    Builder builder;
    if (!open_phrase(reader, name, text, &builder))
        return NULL;
    Statement statement = {.kind = STATEMENT_HYPOTHESIS, .span = builder.parser->span};
    const bool sound = build_claim(&builder, builder.parser->syntax.claim, &statement) &&
                       check_apart(reader, &statement, &(Suspects){0});
    return sound ? statement.sentence : NULL;
}

const Query *read_query(Reader *reader, const char *name, const char *text)
{
    Builder builder;
    if (!open_phrase(reader, name, text, &builder))
        return NULL;
    const Statement statement = {.kind = STATEMENT_QUERY,
                                 .span = builder.parser->span,
                                 .query = build_query(&builder, builder.parser->syntax.claim)};
    return statement.query && check_apart(reader, &statement, &(Suspects){0}) ? statement.query
                                                                              : NULL;
}

const Clause *read_clause(Reader *reader, const char *name, const char *text)
{
    Builder builder;
    return open_phrase(reader, name, text, &builder)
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

const Term *read_term(Reader *reader, const char *name, const char *text, SymbolKind kind,
                      Strings *variables)
{
    Builder builder;
    if (!open_phrase(reader, name, text, &builder))
        return NULL;
    const Claim claim = builder.parser->syntax.claim;
    Token *head = claim.chain.first;
    while (head->kind == TOKEN_OPEN && !head->next && !head->child->next)
        head = head->child;
    if (head->next || claim.determined.first) {
        diagnose(reader->errors, builder.parser->span, "leave out connectives and quantifiers",
                 "this is not a single term or atom");
        return NULL;
    }
    head->is_term = kind != KIND_PREDICATE && head->kind != TOKEN_COMPARISON;
    builder.variables = *variables;
    if (!builder_start(&builder, claim.chain, (List){0}, false))
        return NULL;
    if (head->kind == TOKEN_COMPARISON && head->meaning == COMPARISON_UNEQUAL) {
        REFUSE(&builder, head, "write = instead", "this is a negation, not a single term or atom");
        return NULL;
    }
    const Term *term = head->is_term ? build_term(&builder, head) : build_atom(&builder, head);
    return term ? share_variables(&builder, reader->scratch, term, variables) : NULL;
}
