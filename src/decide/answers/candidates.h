/* The completeness of a list of answers. Whatever fails the query in a checked model is no answer,
 * so one model leaves only some candidates, and their backbone settles those. */
#ifndef ENTAIL_DECIDE_ANSWERS_CANDIDATES_H
#define ENTAIL_DECIDE_ANSWERS_CANDIDATES_H

#include "decide/answers/answer_list.h"
#include "decide/question.h"

/* Adds the candidates that are answers, and returns whether no other name is one. The question has
 * the list's rule and an arbitrary name. */
bool candidates_settle(Arena *scratch, AnswerList *list, const Question *question, uint64_t steps);

#endif
