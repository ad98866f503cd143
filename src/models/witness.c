/* A function would make ever deeper terms. To keep the domain finite, the solver is asked to make
 * each new term equal to one that is there already, and only a term that fits none stays apart. */
#include "models/herbrand.h"

/* A term tries earlier terms of its function, and then its own parts: one bit of `tried` each. */
enum { DISTINCT_AT_MOST = 8, OPTIONS_AT_MOST = 16 };

/* The equation's entry, or ENTRY_NONE if it cannot hold. */
static uint32_t offer(Ground *ground, const Term *term, const Term *value)
{
    const Literal equation = {term_binary(ground->bank, SYMBOL_EQUAL, term, value), true};
    const int literal = herbrand_literal(ground, equation, &(bool){false});
    return sat_implied(ground->sat, -literal) ? ENTRY_NONE : herbrand_intern(ground, equation.atom);
}

static bool guess_numbers(Ground *ground)
{
    bool guessed = false;
    for (size_t i = 0; i < ground->number_tests.count; i++) {
        const uint32_t index = ground->number_tests.at[i];
        const Entry test = ground->entries.at[index];
        if (!test.open || !test.holds || ground->entries.at[test.args[0]].leader != test.args[0])
            continue;
        budget_spend(30 * ground->signature.candidates.count);
        ground->clause.count = 0;
        vec_push(ground->arena, &ground->clause, -ground->arithmetic);
        vec_push(ground->arena, &ground->clause, -test.variable);
        vec_each (number, &ground->signature.candidates) {
            const uint32_t equation = offer(ground, test.term->args[0], *number);
            if (equation == ENTRY_NONE)
                continue;
            ground->entries.at[equation].candidate = true;
            vec_push(ground->arena, &ground->clause, ground->entries.at[equation].variable);
        }
        sat_add(ground->sat, ground->clause.at, ground->clause.count);
        ground->entries.at[index].open = false;
        guessed = true;
    }
    return guessed;
}

static void list_parts(const Term *term, const Term **options, size_t *count)
{
    for (uint32_t i = 0; i < term->arity && *count < OPTIONS_AT_MOST; i++) {
        options[(*count)++] = term->args[i];
        list_parts(term->args[i], options, count);
    }
}

/* The first term of a function tries nothing: a new object reads better than one that is its own
 * mother. */
static void guess_witness(Ground *ground, uint32_t index)
{
    const Term *term = ground->entries.at[index].term;
    const Term **distinct = map_pointer(&ground->distinct, term->symbol);
    if (!distinct) {
        distinct = NEW_ARRAY(ground->arena, const Term *, DISTINCT_AT_MOST);
        *map_at(ground->arena, &ground->distinct, term->symbol) = (uintptr_t)distinct;
    }
    const Term *options[OPTIONS_AT_MOST] = {0};
    size_t known = 0;
    for (; known < DISTINCT_AT_MOST && distinct[known]; known++)
        options[known] = distinct[known];
    list_parts(term, options, &(size_t){known ? DISTINCT_AT_MOST : OPTIONS_AT_MOST});

    uint32_t guess = ENTRY_NONE;
    for (size_t i = 0; i < OPTIONS_AT_MOST && guess == ENTRY_NONE; i++) {
        if (options[i] && !(ground->entries.at[index].tried >> i & 1)) {
            guess = offer(ground, term, options[i]);
            ground->entries.at[index].tried |= 1 << i;
        }
    }
    if (guess == ENTRY_NONE && term->depth > ground->depth_at_most)
        budget_stop(LIMIT_INCOMPLETE);
    ground->entries.at[index].guess = guess;
    if (guess != ENTRY_NONE)
        return;
    ground->entries.at[index].open = false;
    matcher_restart(ground->matcher);
    if (known < DISTINCT_AT_MOST)
        distinct[known] = term;
}

bool witness_guess(Ground *ground)
{
    if (guess_numbers(ground))
        return true;
    bool guessed = false;
    vec_each (leader, &ground->domain) {
        if (!ground->entries.at[*leader].open)
            continue;
        budget_spend(60);
        ground->preferences_stale = guessed = true;
        guess_witness(ground, *leader);
    }
    return guessed;
}

bool witness_withdraw(Ground *ground)
{
    bool withdrawn = false;
    vec_each (index, &ground->equations) {
        const Entry *equation = &ground->entries.at[*index];
        if (!equation->holds || !equation->stated)
            continue;
        /* The later side follows the earlier, which keeps its own guess. */
        Entry *side = &ground->entries
                           .at[equation->args[ground->entries.at[equation->args[1]].rigid ? 0 : 1]];
        if (side->guess != ENTRY_NONE && side->guess != *index) {
            side->guess = ENTRY_NONE;
            ground->preferences_stale = withdrawn = true;
        }
    }
    return withdrawn;
}
