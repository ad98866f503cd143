/* Prolog files beside the rest of a knowledge base. Each function returns false after recording
 * an error. */
#ifndef ENTAIL_READ_PROLOG_SETTLE_H
#define ENTAIL_READ_PROLOG_SETTLE_H

#include "read/read.h"

/* Ends a reading that added the statements from `first` on. A Prolog file among them that only
 * defines the examples' predicate and its helpers becomes a hypothesis, named after the file.
 * Whatever depends on a predicate that was left out is refused. */
bool prolog_settle(Reader *reader, size_t first);

/* Reads a Prolog file as one hypothesis, whatever it defines, and gives its name; else NULL. */
const char *prolog_read_hypothesis(Reader *reader, const char *path);

/* Refuses what was left out. `user` says who needs it, as in "the query". */
bool prolog_check_sentence(Reader *reader, const Formula *sentence, const char *user);

/* Refuses a sentence that was learned from one task if it uses a predicate that `training` closes
 * and that is undefined or left out in the reader's files, those of another task. */
bool prolog_check_transfer(Reader *reader, const Theory *training, const Formula *sentence);

/* As prolog_check_sentence for a query, which may also not ask for a value that Prolog would have
 * to be given or, if all files are Prolog, about a predicate that is undefined. */
bool prolog_check_query(Reader *reader, const Statement *query, const char *user);

#endif
