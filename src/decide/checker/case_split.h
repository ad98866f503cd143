/* Whether a partial assignment can be completed, by splitting on its unknown cells. */
#ifndef ENTAIL_DECIDE_CHECKER_CASE_SPLIT_H
#define ENTAIL_DECIDE_CHECKER_CASE_SPLIT_H

#include "decide/checker/assignment.h"

/* True if values were found under which all the assignment's sentences and `further` evaluate to
 * true, false if every case makes one false, and otherwise unknown. The subject of `further`, whose
 * formula may be NULL, is the first object. The assignment is left as it was. */
Truth assignment_allows(Assignment *assignment, Sentence further);

/* The same for a unary predicate of the first object. */
Truth assignment_allows_literal(Assignment *assignment, Symbol predicate, bool truth);

#endif
