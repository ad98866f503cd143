/* Subsumption and subsumption resolution in both directions, and backward rewriting. */
#include "prover/search.h"

#include "logic/subsume.h"

enum { MATCHES_TRIED = 2000, COUNTED = 3 };

static uint64_t bit_of(uint64_t key)
{
    return (uint64_t)1 << (key * UINT64_C(0x9e3779b97f4a7c15) >> 58);
}

/* Sets the bit for one more occurrence. Keys that collide share a tally, which keeps the bits of a
 * subsumer among those of what it subsumes. */
static void tally(uint64_t *bits, uint8_t *tallies, uint32_t key)
{
    uint8_t *count = &tallies[key % 64];
    if (*count < COUNTED)
        *bits |= (uint64_t)1 << (key + 23 * (*count)++) % 64;
}

/* Returns the number of symbols in the term. */
static uint32_t features_add(Features *features, uint8_t *tallies, const Term *term)
{
    uint32_t symbols = 1;
    tally(&features->counts, tallies, term->symbol);
    for (uint32_t i = 0; i < term->arity; i++) {
        const Term *arg = term->args[i];
        if (term_is_variable(arg))
            continue;
        const uint64_t place = is_equation(term) ? 0 : i;
        features->shapes |= bit_of((term->symbol * UINT64_C(31) + place) * 1021 + arg->symbol);
        symbols += features_add(features, tallies, arg);
    }
    return symbols;
}

void redundancy_prepare(Derived *clause)
{
    enum { SORTED = 32 };
    uint8_t symbol_tallies[64] = {0}, sign_tallies[64] = {0};
    uint32_t scores[SORTED];
    clause->features = (Features){0};
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        const uint32_t score = 3 * features_add(&clause->features, symbol_tallies, literal.atom) +
                               literal.atom->size - 4 * is_equation(literal.atom);
        tally(&clause->features.signs, sign_tallies, 2 * literal.atom->symbol + literal.positive);
        budget_spend(2 + literal.atom->size / 2);
        if (i >= SORTED)
            continue;
        uint32_t at = i;
        for (; at > 0 && scores[at - 1] < score; at--) {
            scores[at] = scores[at - 1];
            clause->literals[at] = clause->literals[at - 1];
        }
        scores[at] = score;
        clause->literals[at] = literal;
    }
}

bool redundancy_compare(Search *search, const Derived *general, const Derived *specific,
                        uint32_t *cut)
{
    Subsumption question = {.general = general->literals,
                            .general_count = general->count,
                            .specific = specific->literals,
                            .specific_count = specific->count,
                            .one_to_one = true,
                            .may_cut = true,
                            .tries = MATCHES_TRIED + specific->count};
    budget_spend(4);
    const bool holds = subsumption_holds(&search->matcher, &question);
    *cut = question.cut;
    return holds;
}

typedef struct {
    Search *search;
    const Derived *specific;
    Derived *general;
    uint32_t cut;
} Forward;

static bool accept_subsumer(uint32_t item, void *context)
{
    Forward *forward = context;
    Search *search = forward->search;
    Derived *general = forward->general = search->clauses.at[item];
    if (general->compared == search->comparison)
        return false;
    general->compared = search->comparison;
    return redundancy_compare(search, general, forward->specific, &forward->cut);
}

Derived *redundancy_find(Search *search, const Derived *clause, uint32_t *cut)
{
    Forward forward = {search, clause, NULL, 0};
    const TreeQuery query = {
        .features = &clause->features, .accept = accept_subsumer, .context = &forward};
    search->comparison++;
    for (uint32_t i = 0; i < clause->count && clause->count > 1; i++) {
        if (tree_find(&search->subsumers, clause->literals[i].atom, &query)) {
            matcher_undo(&search->matcher, 0);
            *cut = forward.cut;
            return forward.general;
        }
    }
    return NULL;
}

void redundancy_leave(Search *search, const Derived *clause)
{
    const Term *key = clause->literals[0].atom;
    if (clause->count == 1) {
        units_remove(search, clause);
        return;
    }
    tree_remove(&search->subsumers, key, clause->id);
    if (is_equation(key))
        tree_remove(&search->subsumers, equation_mirror(search, key), clause->id);
}

static void displace(Search *search, Inference inference)
{
    redundancy_leave(search, inference.parents[0]);
    inference.parents[0]->state = STATE_REDUNDANT;
    vec_push(search->arena, &search->displaced, inference);
}

static void compare_backward(Search *search, Derived *given, Derived *clause)
{
    if (clause->compared == search->comparison ||
        !features_allow(&given->features, &clause->features))
        return;
    clause->compared = search->comparison;
    uint32_t cut;
    if (!redundancy_compare(search, given, clause, &cut))
        return;
    matcher_undo(&search->matcher, 0);
    if (cut != SUBSUMPTION_NO_CUT) {
        displace(search,
                 (Inference){.kind = BY_CUTTING, .parents = {clause, given}, .literals = {cut}});
        return;
    }
    redundancy_leave(search, clause);
    conditions_inherit(search, clause, NULL);
    conditions_borrow(search, given->conditions);
    conditions_supersede(search, clause);
}

static void subsume_backward(Search *search, Derived *given, const Term *key)
{
    fingerprint_find(&search->parts, key, RETRIEVE_INSTANCES, &search->candidates);
    vec_each (candidate, &search->candidates) {
        budget_spend(2);
        if (!match(&search->matcher, key, (*candidate)->term))
            continue;
        matcher_undo(&search->matcher, 0);
        indexed_refresh(*candidate);
        vec_each (occurrence, &(*candidate)->occurrences)
            if (occurrence->clause->state == STATE_ACTIVE)
                compare_backward(search, given, occurrence->clause);
    }
}

static void rewrite_backward(Search *search, const UnitRule *rule)
{
    fingerprint_find(&search->parts, rule->left, RETRIEVE_INSTANCES, &search->candidates);
    vec_each (candidate, &search->candidates) {
        if (!units_apply(search, rule, (*candidate)->term))
            continue;
        vec_each (occurrence, &(*candidate)->occurrences)
            if (occurrence->clause->state == STATE_ACTIVE)
                displace(search,
                         (Inference){.kind = BY_SIMPLIFYING, .parents = {occurrence->clause}});
        (*candidate)->occurrences.count = 0;
    }
}

static void index_parts(Search *search, Derived *clause, const Term *term)
{
    if (term_is_variable(term) ||
        !fingerprint_insert(&search->parts, term, (Occurrence){.clause = clause}, true))
        return;
    for (uint32_t i = 0; i < term->arity && search->signature.has_equality; i++)
        index_parts(search, clause, term->args[i]);
}

static void enter_by_key(Search *search, Derived *given, const Term *key)
{
    subsume_backward(search, given, key);
    if (given->count > 1)
        tree_insert(&search->subsumers, key, (TreeEntry){given->features, 1, given->id});
}

void redundancy_enter(Search *search, Derived *given)
{
    const Term *key = given->literals[0].atom;
    search->comparison++;
    enter_by_key(search, given, key);
    if (is_equation(key))
        enter_by_key(search, given, equation_mirror(search, key));
    if (given->count == 1) {
        units_add(search, given);
        for (size_t i = given->rule; i < search->units.rules.count; i++)
            if (search->units.rules.at[i].right)
                rewrite_backward(search, &search->units.rules.at[i]);
    }
    given->state = STATE_ACTIVE;
    for (uint32_t i = 0; given->conditions && i < given->conditions->count; i++)
        vec_push(search->arena, &search->cases.cases.at[given->conditions->at[i]].dependants,
                 given);
    for (uint32_t i = 0; i < given->count; i++)
        index_parts(search, given, given->literals[i].atom);
}
