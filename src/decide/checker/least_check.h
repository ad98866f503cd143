/* The check that a theory has a model, by its least one. The sentences are read as Horn rules and
 * constraints, as they were written. In the model all names differ, the predicates on which a
 * constraint depends hold of what the rules derive, and the others, which are pure, hold of
 * everything. That must meet whatever is no rule. */
#ifndef ENTAIL_DECIDE_CHECKER_LEAST_CHECK_H
#define ENTAIL_DECIDE_CHECKER_LEAST_CHECK_H

#include "decide/checker/tabling.h"

typedef struct {
    bool satisfied;
    bool broken;       /* Some constraint is. That shows nothing, but it says where to look, */
    const Term *cause; /* and so does this atom of its body, which may be NULL. */
    const Bank *bank;  /* Has that atom, and the answers. */
    Tabling *model;    /* If satisfied, and by the least model of the sentences just as they are. */
    /* If satisfied: exactly the tuples of the answer predicate that follow, if that is known. */
    Relation *answers;
    size_t named; /* How many of them have no witness. */
} LeastCheck;

/* Reads the theory and searches it alone, which is kept with it. False if too little of it is Horn,
 * or a further premise is a hypothesis that joins the closed rules. */
bool least_check_prepare(const Theory *theory, const Premises *further);

/* Beyond that, it costs what the further premises demand or add. `answer` is an atom of different
 * variables, or NULL. */
LeastCheck least_check(Arena *arena, const Theory *theory, const Premises *further,
                       const Term *answer);

/* Whether the tuple holds no Skolem name. */
bool answer_is_named(const Bank *bank, const Relation *answers, int32_t row);

#endif
