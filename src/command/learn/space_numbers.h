/* A version space that collapses only because a few different numbers were taken as names. */
#ifndef ENTAIL_COMMAND_LEARN_SPACE_NUMBERS_H
#define ENTAIL_COMMAND_LEARN_SPACE_NUMBERS_H

#include "command/learn/learned.h"
#include "learn/space/space.h"

/* If declaring columns as numbers gives the empty space a member, says which. A limit leaves it
 * unsaid. */
void describe_wanted_numbers(const Learning *learning, const Space *space);

#endif
