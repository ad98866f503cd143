/* The judge of models. It holds the world that a model stands for against the knowledge base as it
 * was told, and takes no reduction's word for what cannot matter. */
#ifndef ENTAIL_DECIDE_CHECKER_MODEL_CHECK_H
#define ENTAIL_DECIDE_CHECKER_MODEL_CHECK_H

#include "decide/question.h"
#include "logic/model/model.h"

/* The whole world, in `arena`, if the theory and the question's further premises hold there; else
 * NULL. A symbol that it does not interpret is one that no sentence depends on. */
const Model *model_confirm(Arena *arena, const Theory *theory, const Question *question,
                           const Model *model);

#endif
