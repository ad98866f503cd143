/* Errors in the syntax of a LADR file, with their likely fixes. */
#include "read/ladr/syntax.h"
#include "read/lines.h"

#include <ctype.h>
#include <string.h>

#define SIGNS_FIX "Prover9 writes - & | -> <-> != and `all x`, `exists x`; declare others with op"

void ladr_note(LadrParser *parser, Span span, const char *format, ...)
{
    Reader *reader = parser->reader;
    if (reader->notes.count >= DIAGNOSTIC_LIMIT)
        return;
    Text note = {.arena = reader->scratch};
    text_printf(&note, "%s: ", span_place(parser->scratch, span));
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&note, format, arguments);
    va_end(arguments);
    vec_push(reader->scratch, &reader->notes, text_string(&note));
}

bool ladr_refuse_depth(LadrParser *parser, Span span)
{
    return diagnose(parser->reader->errors, span, "give its parts names",
                    "this is nested more than %d deep, which is the limit", NESTING_LIMIT);
}

static const char *likely_fix(Name token)
{
    if (token.size == 0 || token.at[0] == 'e')
        return "end each formula and each command, end_of_list too, with a full stop";
    if (token.at[0] & 0x80)
        return token.at[0] == '\xe2' || token.at[0] == '\xc2'
                   ? SIGNS_FIX
                   : "put a name with such letters in double quotes";
    switch (token.at[0]) {
    case '.':
        return "close every bracket before the full stop; a name with a dot goes in double quotes";
    case ',':
        return "join formulas with &, and give each variable its own quantifier: all x all y";
    case ')':
    case ']':
        return "check that the brackets match, and that none are empty";
    case ':':
        return "write `all x (…)` without a colon, and <- for :-";
    case '"':
        return "close the quotes on the same line";
    case '{':
    case '}':
        return "use round brackets; sets are not read";
    default:
        return "end the statement before it with a full stop";
    }
}

void ladr_refuse_token(LadrParser *parser, Span token)
{
    const Name text = ladr_text(token);
    if (text.size == 0)
        diagnose(parser->reader->errors, token, likely_fix(text),
                 "the file ends in the middle of a statement");
    else
        diagnose(parser->reader->errors, token, likely_fix(text), "`%.*s` cannot stand here",
                 (int)MIN(text.size, 40), text.at);
}

void ladr_refuse_symbol(LadrParser *parser, Span symbol, const Node *previous)
{
    const Name text = ladr_text(symbol);
    const char *source = parser->source->text;
    const bool is_sign = !isalnum((uint8_t)text.at[0]) && !strchr("(\"[_$", text.at[0]);
    const bool after_sign =
        previous->args.count == 0 && !previous->quoted && !isalnum((uint8_t)previous->name.at[0]);
    const char *fix = "put a connective between them, or declare the operator with op";
    if (previous->args.count == 0 && line_after_word(previous->name.at, "all exists"))
        fix = "write `all x (…)`, with no full stop after the variable";
    else if (text.at[0] == '-' && text.size == 1)
        fix = "write _ in a name, and x + -y for a subtraction";
    else if (is_sign || after_sign || line_after_word(previous->name.at, "forall not"))
        fix = SIGNS_FIX;
    else if (previous->meaning == MEANS_ALL || previous->meaning == MEANS_EXISTS)
        fix = "give each variable its own quantifier, as in `all x all y`";
    else if (memchr(source + previous->span.end, '\n', symbol.start - previous->span.end))
        fix = "end the formula before it with a full stop";
    const Span blamed = after_sign ? previous->span : symbol;
    if (is_sign || after_sign)
        diagnose(parser->reader->errors, blamed, fix, "`%s` is not an operator here",
                 span_text(parser->scratch, blamed));
    else
        diagnose(parser->reader->errors, blamed, fix, "an operator is missing before this");
}
