/* Finite worlds, and the truth of sentences in them. */
#ifndef ENTAIL_LOGIC_MODEL_H
#define ENTAIL_LOGIC_MODEL_H

#include "logic/formula.h"
#include "logic/number.h"

typedef struct Model Model;

/* Evaluates a closed sentence as it was written. Unknown if the model does not interpret one of
 * its symbols, or cannot speak for the arithmetic in it. */
Truth model_evaluate(Arena *scratch, const Model *model, const Formula *sentence);

#endif
