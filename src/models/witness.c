/* A function would make ever deeper terms. The guess that each new one equals a term that is
 * there already keeps the domain finite, and is dropped for a whole depth when it fails. */
#include "models/herbrand.h"

/* In a small world one new object for each function keeps the model readable. */
enum { SMALL_DOMAIN = 16, EXEMPLARS_IF_SMALL = 1, EXEMPLARS = 3 };

static void offer(Ground *ground, const Term *term, const Term *value)
{
    const Literal equation = {term_binary(ground->bank, SYMBOL_EQUAL, term, value), true};
    vec_push(ground->arena, &ground->clause, herbrand_literal(ground, equation, &(bool){false}));
}

static void offer_parts(Ground *ground, const Term *term, const Term *whole)
{
    for (uint32_t i = 0; i < whole->arity; i++) {
        offer(ground, term, whole->args[i]);
        offer_parts(ground, term, whole->args[i]);
    }
}

static bool guess_numbers(Ground *ground)
{
    bool guessed = false;
    for (size_t i = 0; i < ground->number_tests.count; i++) {
        const uint32_t index = ground->number_tests.at[i];
        const Entry test = ground->entries.at[index];
        const Entry *tested = &ground->entries.at[test.args[0]];
        if (!test.open || !test.holds || tested->leader != test.args[0])
            continue;
        budget_spend(30 * ground->signature.candidates.count);
        ground->clause.count = 0;
        vec_push(ground->arena, &ground->clause, -ground->guesses.at[GUESS_ARITHMETIC].variable);
        vec_push(ground->arena, &ground->clause, -test.variable);
        vec_each (number, &ground->signature.candidates)
            offer(ground, test.term->args[0], *number);
        sat_add(ground->sat, ground->clause.at, ground->clause.count);
        ground->entries.at[index].open = false;
        guessed = true;
    }
    return guessed;
}

static int guess_for(Ground *ground, const Term *term)
{
    uint64_t *place =
        map_at(ground->arena, &ground->guess_of, (uint64_t)term->symbol << 32 | term->depth);
    if (!*place) {
        vec_push(ground->arena, &ground->guesses,
                 (Guess){sat_variables(ground->sat, 1), term->depth, false});
        *place = ground->guesses.count - 1;
    }
    return ground->guesses.at[*place].variable;
}

/* The first few terms of a function are left free, and the later ones may equal them. */
static void guess_witness(Ground *ground, const Term *term)
{
    Terms *exemplars = map_pointer(&ground->exemplars, term->symbol);
    if (!exemplars) {
        exemplars = NEW(ground->arena, Terms);
        *map_at(ground->arena, &ground->exemplars, term->symbol) = (uintptr_t)exemplars;
    }
    if (exemplars->count <
        (ground->domain.count <= SMALL_DOMAIN ? EXEMPLARS_IF_SMALL : EXEMPLARS)) {
        vec_push(ground->arena, exemplars, term);
        return;
    }
    ground->clause.count = 0;
    vec_push(ground->arena, &ground->clause, -guess_for(ground, term));
    vec_each (exemplar, exemplars)
        offer(ground, term, *exemplar);
    offer_parts(ground, term, term);
    sat_add(ground->sat, ground->clause.at, ground->clause.count);
}

bool witness_guess(Ground *ground)
{
    if (guess_numbers(ground))
        return true;
    bool guessed = false;
    vec_each (leader, &ground->domain) {
        const Term *term = ground->entries.at[*leader].term;
        if (!ground->entries.at[*leader].open)
            continue;
        budget_spend(40 * (uint64_t)term->size);
        guess_witness(ground, term);
        ground->entries.at[*leader].open = false;
        matcher_restart(ground->matcher);
        guessed = true;
    }
    return guessed;
}
