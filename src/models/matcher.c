/* A broken instance makes each of its negated atoms true, so the true atoms are joined. Each one
 * found is repaired in the candidate at once and the search goes on from that change, so that a
 * long chain of consequences takes one round and not one for each link. */
#include "models/matcher.h"

#include <string.h>

/* The depth that a search returns if the clause may still be broken at every depth above. */
enum { NOT_REPAIRED = INT32_MAX };

static uint32_t search(Matcher *matcher, uint32_t depth);

static void watch(Matcher *matcher, Literal literal, Occurrence occurrence)
{
    Arena *arena = matcher->ground->arena;
    Watch *watched = map_pointer(&matcher->watches, literal.atom->symbol);
    if (!watched) {
        watched = NEW(arena, Watch);
        watched->column = matcher->columns;
        matcher->columns += literal.atom->arity + 1;
        *map_at(arena, &matcher->watches, literal.atom->symbol) = (uintptr_t)watched;
    }
    vec_push(arena, &watched->occurrences[literal.positive], occurrence);
}

Matcher *matcher_new(Ground *ground)
{
    Matcher *matcher = NEW(ground->arena, Matcher);
    uint32_t variables = 0, literals = 0;
    matcher->ground = ground;
    for (uint32_t input = 0; input < ground->clauses->clauses.count; input++) {
        const Clause *clause = ground->clauses->clauses.at[input].clause;
        if (clause->variables == 0)
            continue;
        vec_push(ground->arena, &matcher->general, input);
        variables = MAX(variables, clause->variables);
        literals = MAX(literals, clause->count);
        for (uint32_t i = 0; i < clause->count; i++)
            if (clause->literals[i].atom->symbol > SYMBOL_IS_NUMBER)
                watch(matcher, clause->literals[i], (Occurrence){input, i});
    }
    matcher->bound = NEW_ARRAY(ground->arena, uint32_t, variables);
    matcher->refuted = NEW_ARRAY(ground->arena, uint32_t, literals);
    return matcher;
}

static void post(Matcher *matcher, uint64_t column, uint32_t term, uint32_t atom)
{
    Arena *arena = matcher->ground->arena;
    uint64_t *list = map_at(arena, &matcher->index, column << 32 | term);
    vec_push(arena, &matcher->postings, (Posting){atom, (uint32_t)*list});
    *list = ((*list >> 32) + 1) << 32 | matcher->postings.count;
}

static uint64_t posted(const Matcher *matcher, uint64_t column, uint32_t term)
{
    const uint64_t *list = map_find(&matcher->index, column << 32 | term);
    return list ? *list : 0;
}

void matcher_assign(Matcher *matcher, uint32_t atom, bool holds)
{
    Entry *entry = &matcher->ground->entries.at[atom];
    const Watch *watched = map_pointer(&matcher->watches, entry->symbol);
    entry->holds = holds;
    if (!watched)
        return;
    if (holds && !entry->indexed && watched->occurrences[false].count) {
        entry->indexed = true;
        post(matcher, watched->column, 0, atom);
        for (uint32_t i = 0; i < entry->term->arity && entry->term->arity > 1; i++)
            post(matcher, watched->column + 1 + i, entry->args[i], atom);
    }
    if (!entry->queued && watched->occurrences[!holds].count) {
        entry->queued = true;
        vec_push(matcher->ground->arena, &matcher->changed, atom);
    }
}

void matcher_restart(Matcher *matcher)
{
    matcher->scanned = 0;
}

/* ---- Adding an instance */

static bool is_leader(const Ground *ground, uint32_t term)
{
    return ground->entries.at[term].leader == term;
}

/* The atom of the candidate that a literal of the instance stands for, if a repair may flip it. */
static uint32_t flippable(Matcher *matcher, Literal literal)
{
    Ground *ground = matcher->ground;
    if (literal.atom->symbol <= SYMBOL_IS_NUMBER || literal.atom->depth > 2)
        return ENTRY_NONE;
    const uint32_t atom = herbrand_intern(ground, literal.atom);
    const Entry *entry = &ground->entries.at[atom];
    for (uint32_t i = 0; i < literal.atom->arity; i++)
        if (!is_leader(ground, entry->args[i]))
            return ENTRY_NONE;
    const int opposite = literal.positive ? -entry->variable : entry->variable;
    return entry->flipped == matcher->round || sat_implied(ground->sat, opposite) ? ENTRY_NONE
                                                                                  : atom;
}

/* Makes a literal of the instance true, a positive one if it can. An instance with a literal that
 * only the solver can make true is left to the solver. */
static uint32_t repair(Matcher *matcher)
{
    for (int positive = 1; positive >= 0; positive--) {
        for (uint32_t i = 0; i < matcher->instance.count; i++) {
            const Literal literal = matcher->instance.at[i];
            const uint32_t atom =
                literal.positive == positive ? flippable(matcher, literal) : ENTRY_NONE;
            if (atom == ENTRY_NONE)
                continue;
            matcher->ground->entries.at[atom].flipped = matcher->round;
            matcher_assign(matcher, atom, positive);
            return matcher->refuted[i];
        }
        vec_each (literal, &matcher->instance)
            if (literal->atom->depth > 2)
                return NOT_REPAIRED;
    }
    return NOT_REPAIRED;
}

static bool was_added(const Matcher *matcher, uint64_t hash)
{
    for (HashProbe probe = hash_probe(hash); hash_next(&matcher->added, &probe);) {
        const Origin *origin = &matcher->ground->origins.at[probe.index];
        if (origin->input == matcher->input &&
            memcmp(origin->values, matcher->values.at, matcher->values.count * sizeof(Term *)) == 0)
            return true;
    }
    return false;
}

static bool makes_new_terms(Matcher *matcher)
{
    for (uint32_t i = 0; i < matcher->clause->count; i++) {
        const Term *atom = matcher->clause->literals[i].atom;
        for (uint32_t k = 0; k < atom->arity; k++)
            if (candidate_leader(matcher, atom->args[k]) == ENTRY_NONE)
                return true;
    }
    return false;
}

static uint32_t add_instance(Matcher *matcher)
{
    Ground *ground = matcher->ground;
    const Clause *clause = matcher->clause;
    uint64_t hash = hash_mix(0, matcher->input);
    bool has_open_term = false;
    matcher->values.count = matcher->instance.count = 0;
    for (uint32_t v = 0; v < clause->variables; v++) {
        const Entry *value =
            matcher->bound[v] == ENTRY_NONE ? NULL : &ground->entries.at[matcher->bound[v]];
        vec_push(ground->arena, &matcher->values,
                 value ? value->term : term_variable(ground->bank, v));
        hash = hash_mix(hash, matcher->bound[v]);
        has_open_term = has_open_term || (value && value->open);
    }
    /* No term is built on one that may yet turn out to equal another. */
    if (was_added(matcher, hash) || (has_open_term && makes_new_terms(matcher)))
        return NOT_REPAIRED;

    if (ground->terms.count > ground->terms_at_most)
        budget_stop(LIMIT_INCOMPLETE);
    if (ground->numbers > ground->numbers_at_most)
        budget_stop(LIMIT_ARITHMETIC);
    for (uint32_t i = 0; i < clause->count; i++)
        budget_spend(25 + 8 * (uint64_t)clause->literals[i].atom->size);
    const Term *const *values =
        arena_copy(ground->arena, matcher->values.at, clause->variables * sizeof *values);
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        vec_push(ground->arena, &matcher->instance,
                 (Literal){term_substitute(ground->bank, literal.atom, values, clause->variables),
                           literal.positive});
    }
    const size_t origin = ground->origins.count;
    herbrand_add(ground, matcher->instance.at, clause->count,
                 (Origin){.input = matcher->input, .values = values});
    if (ground->origins.count == origin)
        return NOT_REPAIRED;
    hash_insert(ground->arena, &matcher->added, hash, origin);
    matcher->found = true;
    return repair(matcher);
}

/* ---- The join */

static const Term *unbound_in(const Matcher *matcher, const Term *term)
{
    if (term_is_variable(term))
        return matcher->bound[variable_index(term)] == ENTRY_NONE ? term : NULL;
    const Term *variable = NULL;
    for (uint32_t i = 0; i < term->arity && !variable && !term_is_ground(term); i++)
        variable = unbound_in(matcher, term->args[i]);
    return variable;
}

static uint32_t search_with(Matcher *matcher, uint32_t depth, const Term *variable, uint32_t leader)
{
    matcher->bound[variable_index(variable)] = leader;
    const uint32_t repaired = search(matcher, depth + 1);
    matcher->bound[variable_index(variable)] = ENTRY_NONE;
    return repaired;
}

/* Matches the pattern's arguments from `position` on. A term without a value matches anything. */
static uint32_t search_atom(Matcher *matcher, uint32_t depth, const Term *pattern,
                            const uint32_t *args, uint32_t position)
{
    for (; position < pattern->arity; position++) {
        const Term *arg = pattern->args[position];
        if (!is_leader(matcher->ground, args[position]))
            return NOT_REPAIRED;
        if (!unbound_in(matcher, arg)) {
            const uint32_t leader = candidate_leader(matcher, arg);
            if (leader != args[position] && leader != ENTRY_NONE)
                return NOT_REPAIRED;
        } else if (term_is_variable(arg)) {
            matcher->bound[variable_index(arg)] = args[position];
            const uint32_t repaired = search_atom(matcher, depth, pattern, args, position + 1);
            matcher->bound[variable_index(arg)] = ENTRY_NONE;
            return repaired;
        }
    }
    return search(matcher, depth + 1);
}

/* Whether the negated atom can guide the search, and then its shortest list in the index. It cannot
 * while it has a term that may lack a value, for that breaks the clause whatever atoms hold. */
static bool find_postings(Matcher *matcher, const Term *atom, uint64_t *shortest)
{
    const Watch *watched = map_pointer(&matcher->watches, atom->symbol);
    *shortest = posted(matcher, watched->column, 0);
    if (*shortest == 0)
        return true;
    for (uint32_t i = 0; i < atom->arity; i++) {
        if (unbound_in(matcher, atom->args[i])) {
            if (!term_is_variable(atom->args[i]))
                return false;
            continue;
        }
        const uint32_t leader = candidate_leader(matcher, atom->args[i]);
        if (leader == ENTRY_NONE)
            return false;
        const uint64_t list = posted(matcher, watched->column + 1 + i, leader);
        *shortest = MIN(*shortest, list);
    }
    return true;
}

/* For x ≠ t, which is false for one value of x only: that value. */
static uint32_t forced_value(Matcher *matcher, const Term *atom, const Term **variable)
{
    for (uint32_t side = 0; side < 2; side++) {
        *variable = atom->args[side];
        if (term_is_variable(*variable) && unbound_in(matcher, *variable) &&
            !unbound_in(matcher, atom->args[!side]))
            return candidate_leader(matcher, atom->args[!side]);
    }
    return ENTRY_NONE;
}

static uint32_t extend(Matcher *matcher, uint32_t depth)
{
    const Ground *ground = matcher->ground;
    const Term *guide = NULL, *variable = NULL, *forced;
    uint64_t shortest = UINT64_MAX, list;
    for (uint32_t i = 0; i < matcher->clause->count; i++) {
        const Literal literal = matcher->clause->literals[i];
        if (matcher->refuted[i])
            continue;
        variable = variable ? variable : unbound_in(matcher, literal.atom);
        if (literal.positive)
            continue;
        if (literal.atom->symbol == SYMBOL_EQUAL) {
            const uint32_t value = forced_value(matcher, literal.atom, &forced);
            if (value != ENTRY_NONE)
                return search_with(matcher, depth, forced, value);
        } else if (literal.atom->symbol > SYMBOL_IS_NUMBER &&
                   find_postings(matcher, literal.atom, &list) && list < shortest) {
            shortest = list;
            guide = literal.atom;
        }
    }
    if (!variable)
        return add_instance(matcher);

    uint32_t repaired = NOT_REPAIRED;
    for (uint32_t at = guide ? (uint32_t)shortest : 0; at && repaired > depth;) {
        const Posting posting = matcher->postings.at[at - 1];
        budget_spend(1);
        if (ground->entries.at[posting.atom].holds)
            repaired = search_atom(matcher, depth, guide, ground->entries.at[posting.atom].args, 0);
        at = posting.next;
    }
    for (size_t i = 0; !guide && i < ground->domain.count && repaired > depth; i++)
        repaired = search_with(matcher, depth, variable, ground->domain.at[i]);
    return repaired > depth ? NOT_REPAIRED : repaired;
}

/* Returns the depth of a literal that a repair made true, so that the search below it can end. */
static uint32_t search(Matcher *matcher, uint32_t depth)
{
    const Clause *clause = matcher->clause;
    bool satisfied = false;
    budget_spend(2);
    for (uint32_t i = 0; i < clause->count && !satisfied; i++) {
        const Literal literal = clause->literals[i];
        budget_spend(1);
        if (matcher->refuted[i] || unbound_in(matcher, literal.atom))
            continue;
        budget_spend(2 + literal.atom->size);
        satisfied = candidate_truth(matcher, literal.atom) == (Truth)literal.positive;
        matcher->refuted[i] = depth;
    }
    const uint32_t repaired = satisfied ? NOT_REPAIRED : extend(matcher, depth);
    for (uint32_t i = 0; i < clause->count; i++)
        if (matcher->refuted[i] == depth)
            matcher->refuted[i] = 0;
    return repaired;
}

static void take_clause(Matcher *matcher, uint32_t input)
{
    matcher->input = input;
    matcher->clause = matcher->ground->clauses->clauses.at[input].clause;
    matcher->stack.count = 0;
    memset(matcher->refuted, 0, matcher->clause->count * sizeof *matcher->refuted);
    for (uint32_t v = 0; v < matcher->clause->variables; v++)
        matcher->bound[v] = ENTRY_NONE;
}

static void follow_change(Matcher *matcher, uint32_t atom)
{
    matcher->ground->entries.at[atom].queued = false;
    const Entry entry = matcher->ground->entries.at[atom];
    const Watch *watched = map_pointer(&matcher->watches, entry.symbol);
    vec_each (occurrence, &watched->occurrences[!entry.holds]) {
        budget_spend(2);
        take_clause(matcher, occurrence->input);
        search_atom(matcher, 0, matcher->clause->literals[occurrence->literal].atom, entry.args, 0);
    }
}

bool matcher_instantiate(Matcher *matcher)
{
    matcher->round++;
    matcher->found = false;
    for (; matcher->scanned == 0 && matcher->settled < matcher->changed.count; matcher->settled++)
        matcher->ground->entries.at[matcher->changed.at[matcher->settled]].queued = false;
    for (; matcher->scanned < matcher->general.count; matcher->scanned++) {
        take_clause(matcher, matcher->general.at[matcher->scanned]);
        search(matcher, 1);
    }
    for (; matcher->settled < matcher->changed.count; matcher->settled++)
        follow_change(matcher, matcher->changed.at[matcher->settled]);
    matcher->settled = matcher->changed.count = 0;
    return matcher->found;
}
