/* Seeded random examples of G, over attributes of every kind, for the attribute learners. */
#ifndef ENTAIL_TESTS_SUPPORT_SAMPLES_H
#define ENTAIL_TESTS_SUPPORT_SAMPLES_H

#include "decide/features/features.h"
#include "decide/hypotheses/check.h"
#include "support/fixture.h"

/* Replaces the knowledge base. Of a hundred cells, about `unknown` are left out. */
const Features *samples_draw(Fixture *fixture, uint64_t *seed, size_t count, uint32_t unknown);

/* The same from a text. */
const Features *samples_load(Fixture *fixture, const char *text);

/* By trying all pairs: whether the features in a bit mask separate the classes. */
bool samples_separable(const Features *features, uint32_t mask);

/* What `check` says of a sentence. */
const Judgement *samples_judge(const Features *features, const Formula *sentence);

#endif
