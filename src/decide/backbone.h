/* The backbone of a theory: which of many ground atoms it settles. Each model shows a value of
 * every atom, and one refutation shows that no other values are left. Where the ground session does
 * not decide the theory, the atoms take turns at `satisfy`. */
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

/* For all that it has said so far. */
Evidence backbone_evidence(const Backbone *backbone);

/* What last kept something unknown. LIMIT_UNCONFIRMED ends its work: the selection is at fault. */
Limit backbone_limit(const Backbone *backbone);

#endif
