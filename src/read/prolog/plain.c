/* A short cut for what large files consist of: facts such as `edge(n1, 7).` and `pos(p(a)).`, with
 * ASCII names and whole numbers. It gives the trees that the scanner and the grammar would, and
 * leaves them whatever else it meets. */
#include "read/prolog/syntax.h"

enum { MOST_ARGUMENTS = 16 };

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool is_blank(char byte)
{
    return byte == '\n' || byte == ' ' || byte == '\r' || byte == '\t';
}

/* A name or a number. Returns where it ends, or NULL. */
static inline const char *cut_leaf(const char *text, const char *start, PrologTerm *term)
{
    const char *end = start;
    const bool named = is_lower(*start);
    while (is_digit(*end) || (named && (is_lower((char)(*end | ' ')) || *end == '_')))
        end++;
    *term = (PrologTerm){start,
                         .size = end - start,
                         .start = start - text,
                         .end = end - text,
                         .depth = 1,
                         .kind = named ? PROLOG_NAME : PROLOG_NUMBER};
    return end > start ? end : NULL;
}

/* The arguments of `functor`, which are leaves, from their opening bracket on. */
static inline const char *cut_arguments(const char *text, const char *at, PrologTerm *functor,
                                        PrologTerm *args)
{
    functor->args = args;
    functor->depth = 2;
    do {
        at += 1 + (at[1] == ' ');
        if (functor->arity == MOST_ARGUMENTS || !(at = cut_leaf(text, at, &args[functor->arity++])))
            return NULL;
    } while (*at == ',');
    functor->end = at + 1 - text;
    return *at == ')' ? at + 1 : NULL;
}

/* A name and its arguments, or a name around one such term. `room` holds the parts. */
static const char *cut_fact(const char *text, const char *at, PrologTerm *fact, PrologTerm *room)
{
    if (!is_lower(*at) || *(at = cut_leaf(text, at, fact)) != '(')
        return NULL;
    const char *end = cut_arguments(text, at, fact, room);
    if (end || fact->arity != 1 || !is_lower(*room->name) || text[room->end] != '(')
        return end;
    end = cut_arguments(text, text + room->end, room, room + 1);
    if (!end || *end != ')')
        return NULL;
    fact->depth = 3;
    fact->end = end + 1 - text;
    return end + 1;
}

uint32_t prolog_take_plain_facts(PrologParser *parser, uint32_t from)
{
    const char *text = parser->source->text;
    PrologTerm fact, room[1 + MOST_ARGUMENTS];
    while (parser->errors->count <= DIAGNOSTIC_LIMIT) {
        const char *at = text + from;
        while (is_blank(*at))
            at++;
        at = cut_fact(text, at, &fact, room);
        if (!at || at[0] != '.' || !is_blank(at[1]))
            break;
        from = at + 1 - text;
        budget_spend(4 + 2 * fact.arity);
        parser->visit(&fact, parser->context);
    }
    return from;
}
