/* Examples that no rule of a language can tell apart. */
#ifndef ENTAIL_LEARN_SMALLEST_INDISCERNIBLE_H
#define ENTAIL_LEARN_SMALLEST_INDISCERNIBLE_H

#include "learn/relational/task.h"

/* The index of one of the negatives such that every fact stays a fact when its arguments take the
 * place of the positive's; or the number of negatives. Any derivation of the positive, by any
 * program, then becomes one of the negative. */
size_t indiscernible_negative(Arena *scratch, const RuleTask *task, const TermId *positive,
                              const Examples *negatives);

/* Whether the theory lets the negative meet every condition on open predicates that the positive
 * meets. If not, their unknown values may have to differ. Both have the theory's numbers. */
bool indiscernible_for_certain(Arena *scratch, const RuleTask *task, size_t positive,
                               size_t negative);

/* Whether it may meet no conditions but those that it is known to meet. Then rules cover it between
 * them only if one does alone. */
bool example_has_no_cases(Arena *scratch, const RuleTask *task, size_t positive);

#endif
