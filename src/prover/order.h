/* The Knuth-Bendix and lexicographic path orderings, on terms and on literals. */
#ifndef ENTAIL_PROVER_ORDER_H
#define ENTAIL_PROVER_ORDER_H

#include "prover/signature.h"

typedef enum { ORDER_UNRELATED, ORDER_LESS, ORDER_EQUAL, ORDER_GREATER } Relation;

typedef struct {
    const Signature *signature;
    const Strategy *strategy;
    VEC(int32_t) balance; /* For each variable; all 0 between calls. */
} Order;

bool order_greater(Order *order, const Term *left, const Term *right);
Relation order_terms(Order *order, const Term *left, const Term *right);

/* Answer literals are least, then equations, then comparisons, then all others. */
Relation order_literals(Order *order, Literal left, Literal right);

#endif
