/* `ask --method forward` and `--method backward`, and proof trees as parts of a report. */
#ifndef ENTAIL_COMMAND_DEDUCTION_CHAINING_H
#define ENTAIL_COMMAND_DEDUCTION_CHAINING_H

#include "command/command.h"
#include "decide/chain/lemma_proof.h"

Exit ask_by_chaining(Call *call, const Query *query, const Hypothesis *assumed, bool forward);

/* Why the node holds, as in "rule greed (kings.kb:3)". */
const char *tree_node_reason(Arena *arena, const Rulebase *base, const TreeNode *node);

/* A drawing of the nodes, and under `key` the list of their roots, each as
 * {"goal", "reason", "conditions"}. */
Block *describe_tree(Report *report, json_t *parent, const char *key, const char *caption,
                     const Rulebase *base, const ProofTree *tree, const char *const *reasons);

#endif
