#include "read/language/notations.h"

#include "kb/notation.h"
#include "read/formats.h"
#include "read/language/census.h"

#include <string.h>

Notation read_notation_named(const char *name)
{
    static const char *const names[] = {[NOTATION_STANDARD] = "standard",
                                        [NOTATION_COMPACT] = "compact",
                                        [NOTATION_PROLOG] = "prolog"};
    for (Notation notation = NOTATION_STANDARD; notation < COUNT(names); notation++)
        if (strcmp(name, names[notation]) == 0)
            return notation;
    return NOTATION_UNSAID;
}

Notation notation_of_sentences(Reader *reader)
{
    if (reader->options.notation)
        return reader->options.notation;
    const Census *census = census_of(reader->kb);
    const bool compact =
        census->notations.count && census->statements.at[vec_last(&census->notations)]->written;
    return compact ? NOTATION_COMPACT : NOTATION_STANDARD;
}

bool all_files_are_prolog(const Kb *kb)
{
    bool any = false;
    vec_each (statement, &kb->statements) {
        const Source *source = (*statement)->span.source;
        if (source && !source->is_typed && source->format != FORMAT_PROLOG)
            return false;
        any |= source && !source->is_typed;
    }
    return any;
}

Notation notation_of_queries(Reader *reader)
{
    const Notation notation = notation_of_sentences(reader);
    return notation == NOTATION_STANDARD && !reader->options.notation &&
                   all_files_are_prolog(reader->kb)
               ? NOTATION_PROLOG
               : notation;
}

void note_compact(Reader *reader, const Parser *parser, const Statement *statement)
{
    const bool asks = statement->kind == STATEMENT_QUERY;
    if (!parser->is_compact || parser->notation == NOTATION_COMPACT || reader->noted_compact ||
        (!asks && !statement->sentence))
        return;
    Arena *scratch = reader->scratch;
    const Bank *bank = reader->kb->bank;
    reader->noted_compact = true;
    vec_push(scratch, &reader->notes,
             string_format(scratch,
                           "%s: read in the compact notation, as %s; `notation compact` or "
                           "--notation compact reads every sentence so",
                           span_place(scratch, parser->span),
                           asks ? query_print(scratch, bank, statement->query, PRINT_AS_READ)
                                : print_formula(scratch, bank, statement->sentence)));
}
