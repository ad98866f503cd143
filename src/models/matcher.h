/* The search for instances that the candidate breaks, shared by matcher.c, instance.c and
 * candidate.c. */
#ifndef ENTAIL_MODELS_MATCHER_H
#define ENTAIL_MODELS_MATCHER_H

#include "models/herbrand.h"

typedef struct {
    uint32_t input, literal;
} Occurrence;

typedef struct {
    uint32_t column; /* The key of all its atoms in the index; the next are for its arguments. */
    VEC(Occurrence) occurrences[2]; /* Negative and positive, in clauses with variables. */
    bool joined;                    /* Some such clause has it as a condition. */
} Watch;

typedef struct {
    uint32_t atom, next;
} Posting;

typedef struct {
    uint32_t rounds, last; /* In how many rounds a clause was broken, and the last of them. */
} History;

struct Matcher {
    Ground *ground;
    /* The input clauses with variables: those that follow changes, and those that are searched
     * again instead, since they are many and each concerns few atoms. */
    Indexes general, anchored;
    Map watches; /* Predicate to Watch. */
    uint32_t columns;

    /* The atoms that have ever held: column and term to count << 32 | first posting, from 1. */
    Map index;
    VEC(Posting) postings;

    /* A broken instance that is not yet added is of a clause from `scanned` on, or has an atom
     * that is in `changed` from `settled` on. */
    size_t scanned, settled;
    Indexes changed;
    HashTable added;      /* Origins, by input and values. */
    Map histories;        /* Input to History. */
    Indexes often_broken; /* Clauses that keep being broken, and are to be instantiated ahead. */
    bool ahead;           /* That is being done. */
    uint32_t round;
    uint64_t found; /* Instances added in this round. */

    uint32_t input; /* The clause at hand, */
    const Clause *clause;
    uint32_t *bound;   /* the entry of each variable or ENTRY_NONE, */
    uint32_t *refuted; /* and the depth, from 1, at which each literal was found not to hold. */
    Indexes stack;
    Terms values;
    Literals instance;
};

/* The depth that a search returns if the clause may still be broken at every depth above. */
enum { NOT_REPAIRED = INT32_MAX };

/* Adds the clause at hand as its variables are bound, and repairs the candidate if it can. Returns
 * the depth at which the literal that it made true was refuted. */
uint32_t instance_add(Matcher *matcher);

static inline bool is_leader(const Ground *ground, uint32_t term)
{
    return ground->entries.at[term].leader == term;
}

/* The leader that a term without unbound variables denotes; ENTRY_NONE if it has none yet. */
uint32_t candidate_leader(Matcher *matcher, const Term *term);

/* Unknown also for an atom with a term that has no value yet. */
Truth candidate_truth(Matcher *matcher, const Term *atom);

#endif
