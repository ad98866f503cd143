/* The groups of examples on which determinations make the goal agree.
 *
 * Where every named object is an example, all other objects can be copies of these, so a
 * determination that holds among the examples holds throughout. */
#ifndef ENTAIL_DECIDE_CHECKER_AGREEMENT_H
#define ENTAIL_DECIDE_CHECKER_AGREEMENT_H

#include "decide/checker/assignment.h"

/* A partition of the examples by the told and the assumed determinations. False unless those are
 * all of the examples' one goal, and each value on their left sides is either entailed or free to
 * differ from all others. The caller must see that there are no other objects. */
bool agreement_groups(Assignment *assignment, Indexes *groups);

#endif
