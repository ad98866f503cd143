/* The part of the proof checker that holds input clauses against the premises as written.
 *
 * Suppose that every literal of a clause is false. Its turns show that the premise is false then,
 * given what the introduced symbols stand for. Those symbols can be given that meaning in any
 * model of the premises if each is new, is explained once and by earlier ones only, and has all
 * the arguments that its meaning depends on. */
#ifndef ENTAIL_DECIDE_CHECKER_INPUT_CHECK_H
#define ENTAIL_DECIDE_CHECKER_INPUT_CHECK_H

#include "decide/checker/literal_set.h"
#include "logic/clausify/clausify.h"

typedef struct InputChecker InputChecker;

InputChecker *input_checker_new(Arena *arena, Bank *bank, const ClauseSet *inputs);

/* Whether the clause `literals` follows in the way that `input` records. */
bool input_follows(InputChecker *checker, const InputClause *input, const LiteralSet *literals);

#endif
