/* The pool of lemmas that the searches of a portfolio share. */
#ifndef ENTAIL_PROVER_LEMMAS_H
#define ENTAIL_PROVER_LEMMAS_H

#include "prover/extract.h"

#include <pthread.h>

enum {
    HEAVIEST = 63,  /* Sizes beyond this count alike. */
    ENOUGH = 10000, /* No lemma is added once so many are as light. */
};

typedef struct {
    uint32_t step, depth, size;
    bool from_goal;
} Lemma;

struct Lemmas {
    pthread_mutex_t mutex; /* Guards the rest. */
    Arena *arena;
    Bank *bank;
    Proof proofs; /* The steps for them all. */
    VEC(Lemma) list;
    uint32_t as_light[HEAVIEST + 1]; /* How many have at most that size. */
    Map known;                       /* By atom and sign. */
};

/* A search's side of the exchange. */
typedef struct Sharer {
    Lemmas *lemmas;
    Extractor extractor;
    size_t taken;         /* So many of the list are its own or have been taken. */
    size_t offers, takes; /* At most, in this exchange. */
} Sharer;

/* Runs the job while the search has the pool to itself. */
void lemmas_run_locked(Search *search, Job *job, void *context);

#endif
