/* One question within the search: the goal's best rules in a language, given the rules of the
 * invented predicates that the language has. */
#ifndef ENTAIL_LEARN_SMALLEST_QUEST_H
#define ENTAIL_LEARN_SMALLEST_QUEST_H

#include "learn/smallest/smallest.h"

typedef VEC(const Body *) Bodies;

typedef struct Quest {
    Smallest *smallest;
    const RuleTask *task;
    const Language *language;

    /* If the language's last form is invented: the quest without it, and its rules. */
    const struct Quest *outer;
    const Language *helper_language;
    const Bodies *helper;
    size_t helper_size, helper_clauses, helper_count; /* Of all invented predicates. */
} Quest;

/* The goal's rules are of interest only if they cost less than this. */
size_t quest_bound(const Quest *quest);

/* How many rules the goal may have. */
size_t quest_room(const Quest *quest);

/* Keeps the program if it is the best so far. The errors are among the task's open examples, and
 * `language` is the quest's, perhaps with a form for the goal. */
void quest_offer(const Quest *quest, const Language *language, const Bodies *rules,
                 size_t false_positives, size_t false_negatives);

/* Tells whoever watches what is being tried, and the best so far. */
void quest_progress(const Quest *quest, const char *stage, size_t size);

/* ---- The three kinds of program. Each search returns whether it has tried all that could be
 * better than the best. `effort` counts from 0, and each step up allows several times the work. */

/* Rules that do not call the goal. The search keeps what it learns from one call to the next. */
typedef struct Direct Direct;
Direct *direct_new(Arena *arena, const Quest *quest);
bool direct_search(Direct *direct, unsigned effort);

/* Why the direct rules found so far leave a positive example out. BARRIER_TWINS is final; the
 * others are so only once direct_search has returned true. Unless it is to be `thorough`, twins are
 * sought only in the sample. */
Barrier direct_barrier(Arena *scratch, const Direct *direct, bool thorough);

bool recursion_search(Arena *scratch, const Quest *quest, unsigned effort);
bool invention_search(Arena *scratch, const Quest *quest, unsigned effort);

/* Runs `job` for the steps that the effort allows, and says whether it ended by itself. */
bool effort_suffices(Arena *scratch, unsigned effort, Job *job, void *context);

#endif
