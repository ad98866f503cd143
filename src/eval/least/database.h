/* The frozen relations that a theory's least models start from. They are made when first wanted
 * and kept with the theory: other threads may only ask for what its own thread has asked for. */
#ifndef ENTAIL_EVAL_LEAST_DATABASE_H
#define ENTAIL_EVAL_LEAST_DATABASE_H

#include "eval/join/relation.h"
#include "kb/rules.h"

/* All that is told outright of a predicate: facts, conjuncts of sentences and descriptions if it
 * is closed or a table's column, and the known cells of such columns. Empty if there is nothing.
 * The predicate must be of the theory's bank, not of a fork. */
Relation *database_told(const Theory *theory, Symbol predicate);

/* The same for a predicate of `bank`, which may be a fork. */
Relation *database_told_in(Arena *arena, const Theory *theory, const Bank *bank, Symbol predicate);

/* Puts the rows that the told and further rules can reach into the theory's bank, so that a fork
 * that is made afterwards has them. */
void database_name_rows(const Theory *theory, const ProgramRules *further);

/* Where a row of database_told was told. The premise has no formula. */
Premise database_source(const Theory *theory, Symbol predicate, int32_t row);

/* A predicate's whole extension under the told rules, if it has been kept; else NULL. */
Relation *database_derived(const Theory *theory, Symbol predicate);

/* Keeps a copy. Its terms must be those of the theory's bank. */
Relation *database_keep(const Theory *theory, Symbol predicate, const Relation *extension);

#endif
