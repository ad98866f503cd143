/* What is gathered while a Prolog file or a task's files are read. */
#ifndef ENTAIL_READ_PROLOG_LOAD_H
#define ENTAIL_READ_PROLOG_LOAD_H

#include "kb/bias.h"
#include "read/formats.h"
#include "read/prolog/constants.h"

/* A reason why a predicate cannot be read. */
typedef struct {
    const char *cause; /* NULL for none. */
    Span span;
} Obstacle;

typedef struct {
    Symbol symbol;
    bool defined;      /* It has a clause or is declared dynamic. */
    Span first_use;    /* In a body or the bias. */
    Indexes callers;   /* The predicates whose rules use it. */
    Obstacle obstacle; /* Its own or, in the end, that of a predicate it uses. */
    uint32_t block;    /* One more than the index of its latest block of facts. */
} PrologPredicate;

/* A goal of a rule for `caller` that stands under a negation. */
typedef struct {
    uint32_t caller, used;
    Span span;
} NegatedGoal;

/* A statement in the making. Facts are added to it until the load ends. */
typedef struct {
    Statement *statement;
    uint32_t predicate; /* The one that it defines. */
    TermIds *args;
    Indexes starts;
} Draft;

typedef enum { FILE_MIXED, FILE_BACKGROUND, FILE_POSITIVE, FILE_NEGATIVE } FileRole;

typedef struct {
    Reader *reader;
    Bank *bank;
    Arena *scratch, *kept;
    Source *source;       /* The file being read. */
    Constants *constants; /* For its facts. */
    FileRole role;        /* What its facts are. */
    Strings paths;        /* Of the files read so far. */

    VEC(PrologPredicate) predicates;
    Map predicate_of; /* Symbol to its index plus one. */
    uint32_t recent;  /* The index plus one of the last predicate looked up. */
    VEC(NegatedGoal) negated;
    VEC(Draft) drafts;
    Statements examples;
    Span library;        /* Where a library was loaded, which might define anything. */
    Obstacle any_change; /* An assert or retract that does not name its predicate. */
    bool runs_goals;     /* A directive would call something. */
    int conditions;      /* How many `:- if` are open. */
    Terms terms;         /* A stack of arguments. */

    Bias *bias; /* NULL until something of it is read. */
    Span bias_span;
    PrologTerms declarations; /* Bias clauses or Aleph directives, which refer to each other. */
} PrologLoad;

static inline Span prolog_span(const PrologLoad *load, const PrologTerm *term)
{
    return (Span){load->source, term->start, term->end};
}

/* The index of the predicate with the term's name and this arity. */
uint32_t prolog_predicate(PrologLoad *load, const PrologTerm *name, uint32_t arity);

/* As prolog_predicate, for a body or a bias that uses it at `name`. */
uint32_t prolog_use(PrologLoad *load, const PrologTerm *name, uint32_t arity);

/* Keeps a predicate's first obstacle. */
void prolog_obstruct(PrologLoad *load, uint32_t predicate, Obstacle obstacle);

/* A constant, a number or a compound of them. Else NULL, and `obstacle` says why. */
const Term *prolog_ground(PrologLoad *load, const PrologTerm *term, Obstacle *obstacle);

/* "name/arity". */
const char *prolog_indicator(PrologLoad *load, const PrologTerm *term);

Statement *prolog_statement(PrologLoad *load, StatementKind kind, Span span);

/* The ClauseVisitor for a program; its context is the load. */
bool prolog_visit_clause(const PrologTerm *clause, void *context);

/* Gives the knowledge base all that was gathered, and closes its predicates. */
void prolog_add_statements(PrologLoad *load, Span from);

/* Reads a file unless it has been read. */
void prolog_read_file(PrologLoad *load, const char *path, FileRole role, Span from);

/* The sentence for a rule of `predicate`; `body` may be NULL. NULL if it has an obstacle. */
const Formula *prolog_rule(PrologLoad *load, uint32_t predicate, const PrologTerm *head,
                           const PrologTerm *body);

/* Marks the predicates that `goal` would change by assert or retract. */
void prolog_side_effects(PrologLoad *load, const PrologTerm *goal);

/* What to call a predicate that Prolog systems provide, or NULL if it is not one. */
const char *prolog_builtin(PrologLoad *load, Symbol predicate);

void prolog_directive(PrologLoad *load, const PrologTerm *goal);

/* The bias, which is made on first use. */
Bias *prolog_bias(PrologLoad *load, Span span);

/* The number of the type with the term's name. */
uint32_t prolog_type(PrologLoad *load, const PrologTerm *name);

/* Each fills in the bias from `declarations`, which are of the file being read. */
void popper_read_bias(PrologLoad *load);
void aleph_read_bias(PrologLoad *load);

bool aleph_is_declaration(const PrologTerm *goal);

#endif
