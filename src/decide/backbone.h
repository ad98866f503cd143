/* Which of many ground atoms a theory settles. A function-free theory is grounded once and
 * every atom is a question to one SAT instance. Otherwise the atoms take turns at the prover,
 * and each model found speaks for all of them. */
#ifndef ENTAIL_DECIDE_BACKBONE_H
#define ENTAIL_DECIDE_BACKBONE_H

#include "decide/satisfy.h"

typedef enum {
    CONSEQUENCE_UNKNOWN, /* A limit was reached. */
    CONSEQUENCE_TRUE,
    CONSEQUENCE_FALSE,
    CONSEQUENCE_OPEN, /* Neither the atom nor its negation follows. */
} Consequence;

typedef struct Backbone Backbone;

/* About the question's atoms. What the question points to must live as long as the backbone. If it
 * is for answers, nothing may deny the atoms. */
Backbone *backbone_new(Arena *arena, const Theory *theory, Question question);

/* Gives each question that is left up to `steps`.
 * Returns whether there is nothing more to be gained. Limits do not unwind it. */
bool backbone_advance(Backbone *backbone, uint64_t steps);

/* Advances until then. */
void backbone_finish(Backbone *backbone);

/* Whether the theory holds together with the further premises. If it does not, the atoms are not
 * settled. */
Status backbone_status(const Backbone *backbone);
Consequence backbone_consequence(const Backbone *backbone, size_t atom);

/* Whether it also holds with all these literals, which are over the backbone's atoms. */
Status backbone_allows(Backbone *backbone, const Literals *literals, uint64_t steps);

/* What last kept something unknown. */
Limit backbone_limit(const Backbone *backbone);

#endif
