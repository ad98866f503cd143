/* Logic from the text that users write. Each function fails the test if its text is refused. */
#ifndef ENTAIL_TESTS_SUPPORT_NOTATION_H
#define ENTAIL_TESTS_SUPPORT_NOTATION_H

#include "logic/clause.h"
#include "logic/problem.h"
#include "read/read.h"
#include "support/fixture.h"

/* A reader into the fixture's knowledge base, with errors of its own. */
Reader *notation_reader(Fixture *fixture);

/* Adds statements to the knowledge base. */
const Theory *notation_tell(Fixture *fixture, const char *text);

/* The same, in place of all that it held. */
const Theory *notation_load(Fixture *fixture, const char *text);

/* Unbound variables are universal in a formula, and asked for in a query. */
const Formula *notation_formula(Fixture *fixture, const char *text);
const Query *notation_query(Fixture *fixture, const char *text);

/* The variables x, y, z, u, v and w are numbers 0 to 5 in every term, as print_term names them. */
const Term *notation_term(Fixture *fixture, const char *text);
const Term *notation_atom(Fixture *fixture, const char *text);

/* Variables are numbered as they occur. */
const Clause *notation_clause(Fixture *fixture, const char *text);

/* Sentences, separated by `;` or newlines, as background; and `goal`, unless it is NULL, negated.
 * The knowledge base is left as it was. */
Problem *notation_problem(Fixture *fixture, const char *premises, const char *goal);

#endif
