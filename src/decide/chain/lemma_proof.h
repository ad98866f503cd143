/* Lemmas as resolution proofs for the checker, and as the trees that textbooks draw. */
#ifndef ENTAIL_DECIDE_CHAIN_LEMMA_PROOF_H
#define ENTAIL_DECIDE_CHAIN_LEMMA_PROOF_H

#include "decide/chain/inference.h"
#include "logic/proof.h"

/* One checked proof of all the lemmas; there must be one at least. The step for an answer to the
 * query is the empty clause. */
const Proof *lemmas_prove(Arena *arena, Rulebase *base, const Inference *const *lemmas,
                          size_t count);

typedef struct {
    Literal literal;
    Warrant warrant;
    const ChainRule *rule; /* If the warrant is a lemma. */
    uint32_t depth;
    bool cut; /* Its conditions are left out, for lack of room. */
} TreeNode;

/* In preorder: a node is followed by the trees of its rule's conditions, one level deeper. */
typedef VEC(TreeNode) ProofTree;

/* Past `room` nodes, no further rule is unfolded. */
ProofTree lemma_tree(Arena *arena, const Rulebase *base, const Inference *lemma, size_t room);

#endif
