/* θ-subsumption of long clauses, as a constraint problem. clause_subsumes is quicker to start,
 * but it backtracks blindly, so it gets only the first try. */
#ifndef ENTAIL_COURSE_SUBSUMPTION_H
#define ENTAIL_COURSE_SUBSUMPTION_H

#include "logic/subsume.h"

/* As clause_subsumes, for an empty matcher. */
bool subsumption_find(Matcher *matcher, const Clause *general, const Clause *specific);

#endif
