/* TPTP problems in FOF and CNF, as lists of formulas. formats.h puts them in a knowledge base. */
#ifndef ENTAIL_READ_TPTP_TPTP_H
#define ENTAIL_READ_TPTP_TPTP_H

#include "read/read.h"

typedef enum { TPTP_AXIOM, TPTP_CONJECTURE, TPTP_NEGATED_CONJECTURE } TptpRole;

typedef struct {
    const char *name;
    const char *role_name;
    TptpRole role;
    const Formula *formula; /* Closed. */
    Span span;
} TptpFormula;

/* The name of a distinct object is its text, with the double quotes. Any other name that would
 * start with a quote of either kind gets a single one in front, and so stays different. */
typedef struct {
    VEC(TptpFormula) formulas;
    Terms distinct; /* The distinct objects, and if there are any, the numbers. */
} TptpFile;

/* Appends the formulas of a file and of those that it includes. The lists are in the reader's
 * scratch arena, and what they hold is in the knowledge base's. */
bool tptp_read(Reader *reader, const char *path, Span from, TptpFile *file);

#endif
