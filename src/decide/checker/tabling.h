/* The checkers' evaluator of stratified rules: a plain search from a goal downwards, with a table
 * for each call (SLG resolution). It shares nothing with eval/least but the told relations. Tables
 * are kept between calls; after a limit has unwound one, it must not be used again. */
#ifndef ENTAIL_DECIDE_CHECKER_TABLING_H
#define ENTAIL_DECIDE_CHECKER_TABLING_H

#include "eval/join/relation.h"
#include "kb/rules.h"

typedef struct Tabling Tabling;

/* For the theory's facts and closed rules, and `further` unless it is NULL. `bank` is the theory's,
 * or a fork made after database_name_rows. */
Tabling *tabling_new(Arena *arena, Bank *bank, const Theory *theory, const ProgramRules *further);

/* For the rules of `base`, which is only read, and further ones. If it is `wary`, a classical rule
 * is in doubt where it takes two terms to differ that the theory does not tell apart, or denies an
 * atom of what is no constant of the user's. */
Tabling *tabling_extend(Arena *arena, Bank *bank, const Tabling *base, const ProgramRules *further,
                        bool wary);

/* Before any search: adds facts of a predicate. */
void tabling_give(Tabling *tabling, Symbol predicate, Relation *facts);

/* The true tuples that match an atom of ground terms and variables, each once. Unwinds with
 * LIMIT_INCOMPLETE if a guarded rule lacks a value. */
const Relation *tabling_solve(Tabling *tabling, const Term *pattern);

bool tabling_holds(Tabling *tabling, Symbol predicate, const TermId *tuple);

/* Whether a proposition has a derivation that uses a further rule. `changed` must have each
 * predicate on the way from such a rule to it. If so, `cause` is an atom of its rule's body, or
 * NULL. Without `changed`, any derivation will do. */
bool tabling_derives(Tabling *tabling, Symbol proposition, const Map *changed, const Term **cause);

/* Whether a classical rule has gone unused only because it computed with or compared what is no
 * number, or was otherwise in doubt. */
bool tabling_doubts(const Tabling *tabling);

#endif
