/* LADR's table of operators. As in Prolog, a lower precedence binds more tightly. */
#ifndef ENTAIL_READ_LADR_OPERATORS_H
#define ENTAIL_READ_LADR_OPERATORS_H

#include "read/ladr/syntax.h"

enum { QUANTIFIER_PRECEDENCE = 750, TOP_PRECEDENCE = 998 };

typedef enum {
    INFIX,
    INFIX_LEFT,
    INFIX_RIGHT,
    PREFIX,
    PREFIX_PAREN,
    POSTFIX,
    POSTFIX_PAREN,
    ORDINARY,
} Fixity;

/* It is kept in the 64 bits of a map's value. */
typedef union {
    struct {
        uint16_t binary_precedence, unary_precedence; /* 0 if it is no such operator. */
        uint8_t binary_fixity, unary_fixity, meaning;
    };
    uint64_t bits;
} Operator;

Operator ladr_operator(const LadrParser *parser, Name name);

/* The text of a word, of signs, or of what is in quotes. */
Name ladr_unquoted(const Item *item);

/* The symbol that a run consists of, without quotes; or no text. */
Name ladr_symbol_of(const Item *run);

void ladr_declare_standard(LadrParser *parser);
void ladr_declare_arithmetic(LadrParser *parser);

/* The commands `op` and `redeclare`, given their arguments. */
bool ladr_declare(LadrParser *parser, Span command, const Item *arguments);
bool ladr_redeclare(LadrParser *parser, Span command, const Item *arguments);

#endif
