/* A light unit clause that one strategy reaches through heavy ones is often what another lacks.
 * Each lemma comes with its proof, so a refutation that uses one is checked like any other. */
#include "prover/lemmas.h"

#include <stdlib.h>

static void destroy_mutex(void *mutex)
{
    pthread_mutex_destroy(mutex);
}

Lemmas *lemmas_new(Arena *arena, const Bank *bank, const ClauseSet *clauses)
{
    Lemmas *lemmas = NEW(arena, Lemmas);
    pthread_mutex_init(&lemmas->mutex, NULL);
    arena_defer(arena, destroy_mutex, &lemmas->mutex);
    lemmas->arena = arena_new(arena);
    lemmas->bank = bank_fork(lemmas->arena, bank);
    lemmas->proofs = (Proof){.bank = lemmas->bank, .inputs = clauses};
    return lemmas;
}

void lemmas_run_locked(Search *search, Job *job, void *context)
{
    pthread_mutex_t *mutex = &search->sharer->lemmas->mutex;
    pthread_mutex_lock(mutex);
    const Limit limit = budget_try(search->arena, STEPS_UNLIMITED, job, context);
    pthread_mutex_unlock(mutex);
    if (limit != LIMIT_NONE)
        budget_stop(limit);
}

static void take(Search *search, const Lemma *lemma)
{
    Literal literal = search->sharer->lemmas->proofs.steps.at[lemma->step].clause->literals[0];
    literal.atom = signature_import(&search->signature, literal.atom);
    conditions_inherit(search, NULL, NULL);
    Derived *clause =
        derived_new(search, &(Inference){.kind = BY_LEMMA, .literals = {lemma->step}}, &literal, 1);
    clause->depth = lemma->depth;
    clause->from_goal = lemma->from_goal;
    clause = simplify_by_units(search, clause);
    if (clause) {
        clause->offered = true;
        queue_add(search, clause);
    }
}

static void offer(Search *search, Derived *unit)
{
    Lemmas *lemmas = search->sharer->lemmas;
    Extractor *extractor = &search->sharer->extractor;
    const Literal literal = unit->literals[0];
    const uint32_t size = MIN(literal.atom->size, HEAVIEST);
    unit->offered = true;
    if (lemmas->as_light[size] >= ENOUGH)
        return;
    const Term *atom = extract_term(extractor, literal.atom);
    if (is_equation(atom) && atom->args[0]->id > atom->args[1]->id)
        atom = term_binary(lemmas->bank, SYMBOL_EQUAL, atom->args[1], atom->args[0]);
    if ((is_equation(atom) && atom->args[0] == atom->args[1]) ||
        !map_add(lemmas->arena, &lemmas->known, 2 * (uint64_t)atom->id + literal.positive))
        return;
    const Lemma lemma = {extract_clause(extractor, unit), unit->depth, MIN(atom->size, HEAVIEST),
                         unit->from_goal};
    assert(lemmas->proofs.steps.at[lemma.step].clause->count == 1);
    vec_push(lemmas->arena, &lemmas->list, lemma);
    for (uint32_t larger = lemma.size; larger <= HEAVIEST; larger++)
        lemmas->as_light[larger]++;
}

static int lighter_first(const void *left, const void *right)
{
    const Derived *a = *(Derived *const *)left, *b = *(Derived *const *)right;
    const uint32_t one = a->literals[0].atom->size, other = b->literals[0].atom->size;
    return one != other ? (one > other) - (one < other) : (a->id > b->id) - (a->id < b->id);
}

static DerivedList units_to_offer(Arena *arena, const Search *search)
{
    DerivedList units = {0};
    budget_spend(search->units.rules.count);
    for (size_t i = 1; i < search->units.rules.count; i++) {
        Derived *unit = search->units.rules.at[i].clause;
        if (unit->rule == i && unit->state == STATE_ACTIVE && !unit->offered && !unit->conditions &&
            !derived_is_input(unit))
            vec_push(arena, &units, unit);
    }
    budget_spend(8 * units.count);
    if (units.count)
        qsort(units.at, units.count, sizeof *units.at, lighter_first);
    return units;
}

/* The lightest of those that are new to the search. */
static void take_lightest(Search *search)
{
    const Sharer *sharer = search->sharer;
    const Lemma *first = sharer->lemmas->list.at + sharer->taken;
    const size_t count = sharer->lemmas->list.count - sharer->taken;
    size_t of_size[HEAVIEST + 1] = {0}, room = sharer->takes;
    for (size_t i = 0; i < count; i++)
        of_size[first[i].size]++;
    for (size_t size = 0; size <= HEAVIEST; size++)
        room -= of_size[size] = MIN(of_size[size], room);
    budget_spend(count);
    for (size_t i = 0; i < count; i++) {
        if (!of_size[first[i].size])
            continue;
        of_size[first[i].size]--;
        if (hash_mix(search->strategy->seed, first[i].step) >> 62 >= search->strategy->lemma_gap)
            take(search, &first[i]);
    }
}

static void exchange(Arena *scratch, void *context)
{
    Search *search = context;
    Sharer *sharer = search->sharer;
    const Lemmas *lemmas = sharer->lemmas;
    if (sharer->taken < lemmas->list.count)
        take_lightest(search);
    const DerivedList units = units_to_offer(scratch, search);
    const size_t enough = lemmas->list.count + sharer->offers;
    for (size_t i = 0; i < units.count && lemmas->list.count < enough; i++)
        offer(search, units.at[i]);
    sharer->taken = lemmas->list.count;
}

void prover_share(Prover *prover, Lemmas *lemmas, size_t offers, size_t takes)
{
    /* Computed numbers are the search's own symbols. */
    if (prover->signature.has_arithmetic)
        return;
    if (!prover->sharer) {
        prover->sharer = NEW(prover->arena, Sharer);
        *prover->sharer = (Sharer){.lemmas = lemmas,
                                   .extractor = {.arena = lemmas->arena,
                                                 .scratch = prover->arena,
                                                 .search = prover,
                                                 .bank = lemmas->bank,
                                                 .proof = &lemmas->proofs}};
    }
    assert(prover->sharer->lemmas == lemmas);
    prover->sharer->offers = offers;
    prover->sharer->takes = takes;
    lemmas_run_locked(prover, exchange, prover);
}
