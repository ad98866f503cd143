/* That the value place of an attribute holds only its values. */
#ifndef ENTAIL_READ_LANGUAGE_VALUES_H
#define ENTAIL_READ_LANGUAGE_VALUES_H

#include "read/language/census.h"
#include "read/read.h"

/* Records the errors of the census's statements from `first` on, and those that a declaration among
 * them shows in earlier ones. */
void values_check(Reader *reader, Census *census, size_t first);

#endif
