#include "read/language/locate.h"

#include "logic/name.h"

#include <string.h>

Span locate_name(Span span, const char *name)
{
    if (!span.source)
        return span;
    const char *text = span.source->text;
    const size_t size = strlen(name);
    for (size_t at = span.start; at < span.end;) {
        const size_t length = name_length(text + at);
        if ((length == size || !name_is_plain(name)) && strncmp(text + at, name, size) == 0)
            return (Span){span.source, at, at + size};
        at += MAX(length, 1);
    }
    return span;
}

static bool term_uses(const Term *term, Symbol symbol)
{
    for (uint32_t i = 0; i < term->arity; i++)
        if (term_uses(term->args[i], symbol))
            return true;
    return term->symbol == symbol;
}

Span locate_symbol(const Bank *bank, const Statement *statement, Symbol symbol)
{
    const Facts *facts = statement->kind == STATEMENT_FACTS ? statement->facts : NULL;
    Span span = facts && facts->count ? facts_span(statement, 0) : statement->span;
    for (size_t i = 0; facts && facts->predicate != symbol && i < facts->count * facts->arity; i++)
        if (term_uses(term_by_id(bank, facts->args[i]), symbol))
            return locate_name(facts_span(statement, i / facts->arity), symbol_name(bank, symbol));
    return locate_name(span, symbol_name(bank, symbol));
}
