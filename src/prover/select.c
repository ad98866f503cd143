/* Which literals of a given clause take part in inferences: one selected negative literal, or else
 * the maximal ones. */
#include "prover/search.h"

/* Past this many literals, finding the maximal ones costs more than selection gains from them. */
enum { LONG_CLAUSE = 40 };

static void find_maximal(Search *search, const Derived *clause)
{
    Indexes *maximal = &search->eligible;
    for (uint32_t i = 0; i < clause->count; i++) {
        bool dominated = false;
        size_t kept = 0;
        vec_each (other, maximal) {
            const Relation relation =
                dominated
                    ? ORDER_UNRELATED
                    : order_literals(&search->order, clause->literals[i], clause->literals[*other]);
            dominated |= relation == ORDER_LESS;
            if (relation != ORDER_GREATER)
                maximal->at[kept++] = *other;
        }
        budget_spend(1 + kept);
        maximal->count = kept;
        if (!dominated)
            vec_push(search->arena, maximal, i);
    }
}

static bool is_eligible(const Search *search, uint32_t literal)
{
    vec_each (other, &search->eligible)
        if (*other == literal)
            return true;
    return false;
}

static int64_t symbols_in(const Term *term)
{
    if (term_is_ground(term) || term_is_variable(term))
        return term_is_ground(term) ? term->size : 0;
    int64_t count = 1;
    for (uint32_t i = 0; i < term->arity; i++)
        count += symbols_in(term->args[i]);
    return count;
}

static int64_t size_difference(const Term *atom)
{
    if (!is_equation(atom))
        return atom->size + symbols_in(atom);
    const int64_t difference = atom->args[0]->size + symbols_in(atom->args[0]) -
                               atom->args[1]->size - symbols_in(atom->args[1]);
    return difference < 0 ? -difference : difference;
}

static int64_t partners_in(Search *search, FingerprintIndex *index, const Term *term)
{
    int64_t count = 0;
    fingerprint_find(index, term, RETRIEVE_UNIFIABLE, &search->candidates);
    vec_each (candidate, &search->candidates)
        count += (*candidate)->occurrences.count;
    return count;
}

static int64_t partners_inside(Search *search, const Term *term)
{
    int64_t count = 0;
    for (uint32_t i = 0; i < term->arity; i++)
        if (!term_is_variable(term->args[i]))
            count += partners_in(search, &search->equations, term->args[i]) +
                     partners_inside(search, term->args[i]);
    return count;
}

/* About how many inferences the literal would take part in at once. */
static int64_t partners_of(Search *search, Literal literal)
{
    const Term *atom = literal.atom;
    int64_t count = search->signature.has_equality ? partners_inside(search, atom) : 0;
    if (!is_equation(atom))
        return count + partners_in(search, &search->atoms[!literal.positive], atom);
    for (uint32_t side = 0; side < 2 && literal.positive; side++)
        if (!order_greater(&search->order, atom->args[1 - side], atom->args[side]))
            count += term_is_variable(atom->args[side])
                         ? (int64_t)search->targets.terms.entries.count + LONG_CLAUSE
                         : partners_in(search, &search->targets, atom->args[side]);
    return count;
}

/* The literal with the greatest score is selected. */
static int64_t score_of(Search *search, const Derived *clause, uint32_t index)
{
    const int64_t tier = (int64_t)1 << 20;
    const Term *atom = clause->literals[index].atom;
    const int64_t size = atom->size, ground = term_is_ground(atom);
    const int64_t concluded = facts_of(&search->signature, atom->symbol)->positive_uses;
    budget_spend(1 + size / 4);
    switch (search->strategy->selection) {
    case SELECTION_SPECIFIC:
        return (3 * symbols_in(atom) - size) * tier - concluded;
    case SELECTION_MAXIMAL: {
        int64_t repeats = 0;
        for (uint32_t i = 0; i < clause->count && clause->count <= LONG_CLAUSE; i++)
            repeats +=
                clause->literals[i].positive && clause->literals[i].atom->symbol == atom->symbol;
        return (2 * is_eligible(search, index) + ground) * tier * tier +
               size_difference(atom) * tier - repeats;
    }
    case SELECTION_FEWEST:
        return -partners_of(search, clause->literals[index]) * tier + 3 * symbols_in(atom) - size;
    case SELECTION_RARE:
        return ground * tier * tier - concluded * tier + size_difference(atom);
    default:
        return ground * tier + size_difference(atom);
    }
}

/* Arithmetic is left to evaluation, so literals with it wait for the others to bind them. */
static bool is_selectable(const Search *search, Literal literal)
{
    return literal.atom->symbol != search->signature.answer &&
           !(search->signature.has_arithmetic && term_has_arithmetic(literal.atom));
}

/* The index of the best literal of that sign, or the clause's length if there is none. */
static uint32_t best_of(Search *search, const Derived *clause, bool positive, int64_t *score)
{
    uint32_t best = clause->count;
    *score = INT64_MIN;
    for (uint32_t i = 0; i < clause->count; i++) {
        if (clause->literals[i].positive != positive || !is_selectable(search, clause->literals[i]))
            continue;
        const int64_t own = score_of(search, clause, i);
        if (own > *score) {
            *score = own;
            best = i;
        }
    }
    return best;
}

static bool maximal_are_positive(const Search *search, const Derived *clause)
{
    vec_each (literal, &search->eligible)
        if (!clause->literals[*literal].positive)
            return false;
    return true;
}

static bool must_select(const Search *search, const Derived *clause)
{
    for (uint32_t i = 0; i < clause->count && search->signature.has_arithmetic; i++)
        if (term_has_arithmetic(clause->literals[i].atom))
            return true;
    return clause->count > LONG_CLAUSE;
}

/* The literal to select, or the clause's length for none. */
static uint32_t choose(Search *search, const Derived *clause)
{
    const Strategy *strategy = search->strategy;
    const bool forced = must_select(search, clause);
    const bool plain =
        strategy->selecting == SELECT_ALWAYS || strategy->selecting == SELECT_ANY_SIGN;
    if (!forced && strategy->selection == SELECTION_NONE)
        return clause->count;
    if (!forced && (!plain || strategy->selection == SELECTION_MAXIMAL))
        find_maximal(search, clause);
    int64_t score, positive_score;
    const uint32_t best = best_of(search, clause, false, &score);
    if (forced || strategy->selecting == SELECT_ALWAYS)
        return best;
    if (strategy->selecting == SELECT_UNLESS_ONE_MAXIMAL)
        return search->eligible.count == 1 && maximal_are_positive(search, clause) ? clause->count
                                                                                   : best;
    const uint32_t positive = best_of(search, clause, true, &positive_score);
    if (positive_score <= score)
        return best;
    if (strategy->selecting == SELECT_ANY_SIGN) {
        search->incomplete = true;
        return positive;
    }
    return maximal_are_positive(search, clause) ? clause->count : best;
}

/* An equation with a variable for a side is left out, as it would apply everywhere. */
static void offer_every_literal(Search *search, const Derived *clause)
{
    search->incomplete = true;
    for (uint32_t i = 0; i < clause->count; i++)
        if (!equates_variable(clause->literals[i].atom))
            vec_push(search->arena, &search->eligible, i);
}

bool select_literals(Search *search, const Derived *clause)
{
    search->eligible.count = 0;
    if (search->strategy->supported && !clause->from_goal && clause->count > 1) {
        offer_every_literal(search, clause);
        return false;
    }
    const uint32_t chosen = clause->count == 1 ? 0 : choose(search, clause);
    if (chosen == clause->count) {
        if (!search->eligible.count)
            find_maximal(search, clause);
        return false;
    }
    search->eligible.count = 0;
    vec_push(search->arena, &search->eligible, chosen);
    return !clause->literals[chosen].positive && is_selectable(search, clause->literals[chosen]);
}
