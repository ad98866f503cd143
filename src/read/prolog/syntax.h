/* Prolog text as trees. One grammar serves programs and the answer set notation of bias files. */
#ifndef ENTAIL_READ_PROLOG_SYNTAX_H
#define ENTAIL_READ_PROLOG_SYNTAX_H

#include "base/source.h"

#include <string.h>

typedef enum { PROLOG_NAME, PROLOG_VARIABLE, PROLOG_NUMBER, PROLOG_LIST } PrologKind;

/* An operator is the name of its term; so is "{}" for braces. A list's arguments are its items. */
typedef struct PrologTerm {
    const char *name; /* Not terminated. */
    struct PrologTerm *args;
    uint32_t size, arity;
    uint32_t start, end; /* In the source. */
    uint32_t depth;
    PrologKind kind;
} PrologTerm;

typedef VEC(const PrologTerm *) PrologTerms;

/* Returns whether it keeps the clause's arguments, which then live as long as the parser's arena.
 * The memory of other clauses is used again. */
typedef bool ClauseVisitor(const PrologTerm *clause, void *context);

typedef struct {
    Arena *arena;
    Source *source;
    Diagnostics *errors;
    bool answer_sets;
    ClauseVisitor *visit;
    void *context;

    VEC(PrologTerm) arguments; /* Of the open brackets. */
    VEC(bool) brackets;        /* For each, whether its commas separate arguments. */
    int previous;              /* The kind of the last token, */
    uint32_t previous_end;
    uint32_t start, end; /* and the place of the current one. */
} PrologParser;

/* Visits the clauses of the parser's source, and records syntax errors. */
void prolog_parse(PrologParser *parser);

static inline bool prolog_named(const PrologTerm *term, const char *name)
{
    return term->size == strlen(name) && memcmp(term->name, name, term->size) == 0;
}

static inline bool prolog_is(const PrologTerm *term, const char *name, uint32_t arity)
{
    return term->kind == PROLOG_NAME && term->arity == arity && prolog_named(term, name);
}

/* Whether the term's name is among `names`, which are separated by single spaces. */
bool prolog_among(const PrologTerm *term, const char *names);

/* Appends the operands of a chain of the binary operator, or else the term itself. */
void prolog_operands(Arena *arena, const PrologTerm *term, const char *name, PrologTerms *operands);

/* The value of a whole number from 0 to `most`. */
bool prolog_count(const PrologTerm *term, uint32_t most, uint32_t *count);

/* ---- For the scanner, which has put the token's text in `token`. Each gives the token's kind. */

int prolog_scan_name(PrologParser *parser, PrologTerm *token);
int prolog_scan_foreign_name(PrologParser *parser, PrologTerm *token);
int prolog_scan_quoted(PrologParser *parser, PrologTerm *token, unsigned quote_size);
int prolog_scan_radix(PrologParser *parser, PrologTerm *token);
int prolog_scan_punctuation(PrologParser *parser, char mark);
int prolog_scan_error(PrologParser *parser, const char *fix, const char *message);
bool prolog_after_operand(const PrologParser *parser);

/* Visits the plain facts that stand from an offset between clauses on, and returns their end. Only
 * for a program, whose visitor keeps no fact. */
uint32_t prolog_take_plain_facts(PrologParser *parser, uint32_t from);

/* ---- For the parser. Those that return false have recorded an error. */

/* Makes `term` the application of `name` to the last `arity` arguments, ending at `end`. */
bool prolog_apply(PrologParser *parser, PrologTerm *term, PrologTerm name, uint32_t arity,
                  uint32_t end);

/* `left` is NULL for a prefix operator. */
bool prolog_operate(PrologParser *parser, PrologTerm *term, const PrologTerm *left, PrologTerm name,
                    PrologTerm right);
void prolog_clause(PrologParser *parser, const PrologTerm *clause);
void prolog_unexpected(PrologParser *parser, bool operand_expected);

#endif
