/* Taking the facts and rules of closed predicates out of one sentence after another. */
#ifndef ENTAIL_KB_EXTRACTION_H
#define ENTAIL_KB_EXTRACTION_H

#include "kb/rule_body.h"
#include "kb/rules.h"

typedef struct {
    const Theory *theory;
    RuleSet *set;
    RuleMaker maker;
    Formulas conditions; /* The antecedents around the part at hand. */
    const Term *culprit; /* Set by the atom visitors. */
    Map open;            /* Likewise: the open predicates that they have met. */
    bool is_hypothesis;
    Map given_heads; /* The predicates whose rules may leave head variables unbound. */
    Map definers;    /* For each predicate, how many facts and rules it has in sentences. */
} Extraction;

/* Adds the sentence's parts to the set, or an error for each that is outside the form. */
void extraction_take(Extraction *extraction, Premise premise);

/* For messages: a predicate, and a sentence as in "hypothesis h1". */
const char *extraction_name(const Extraction *extraction, Symbol predicate);
const char *extraction_title(Arena *arena, const Premise *source);

#endif
