/* Bodies that say something twice. Whatever extends one has a smaller rule that does as well. */
#ifndef ENTAIL_LEARN_SMALLEST_REDUNDANCY_H
#define ENTAIL_LEARN_SMALLEST_REDUNDANCY_H

#include "learn/relational/coverage.h"

/* The types of which some fact has one value twice. A rule may not have a variable twice in a
 * literal, so it may need two equal variables of these. */
Map redundancy_reflexive_types(Arena *arena, const Language *language);

/* Whether two variables are equal in every solution for the positives in `covered`, so that they
 * can be one. */
bool redundancy_in_variables(Coverer *coverer, const Language *language, const Map *reflexive,
                             const Body *body, const Examples *positives, const Word *covered);

/* Whether a literal holds in every solution that the others have for the negatives, so that it
 * keeps none out. */
bool redundancy_in_literals(Coverer *coverer, const Language *language, const Body *body,
                            const Examples *negatives);

/* The literals that local variables connect with literal `first`, among the set `literals`.
 * `variables` has those of each literal. */
Mask linked_literals(const Mask *variables, Mask literals, Mask head, uint32_t first);

/* Whether any rule that has the body is still a rule of the language without one of its literals.
 */
bool literal_is_removable(const Language *language, const Body *body, const Mask *variables,
                          uint32_t number);

#endif
