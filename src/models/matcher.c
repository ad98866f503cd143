/* A broken instance makes each of its negated atoms true, so the true atoms are joined. Each one
 * found is repaired in the candidate at once and the search goes on from that change, so that a
 * long chain of consequences takes one round and not one for each link. */
#include "models/matcher.h"

#include <string.h>

/* With fewer anchored clauses, trying each change against them all is cheap. */
enum { MANY_ANCHORED = 256 };

static uint32_t search(Matcher *matcher, uint32_t depth);

/* Returns the predicate's entry. */
static Watch *watch(Matcher *matcher, Literal literal)
{
    Arena *arena = matcher->ground->arena;
    Watch *watched = map_pointer(&matcher->watches, literal.atom->symbol);
    if (!watched) {
        watched = NEW(arena, Watch);
        watched->column = matcher->columns;
        matcher->columns += literal.atom->arity + 1;
        *map_at(arena, &matcher->watches, literal.atom->symbol) = (uintptr_t)watched;
    }
    watched->joined |= !literal.positive;
    return watched;
}

/* Whether a name in one of its conditions leads straight to the few instances that can be broken.
 */
static bool is_anchored(const Clause *clause)
{
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        for (uint32_t k = 0; k < literal.atom->arity && !literal.positive; k++)
            if (term_is_ground(literal.atom->args[k]) && !term_is_ground(literal.atom) &&
                !symbol_is_comparison(literal.atom->symbol))
                return true;
    }
    return false;
}

Matcher *matcher_new(Ground *ground)
{
    Matcher *matcher = NEW(ground->arena, Matcher);
    uint32_t variables = 0, literals = 0;
    matcher->ground = ground;
    size_t anchored = 0;
    vec_each (input, &ground->clauses->clauses)
        anchored += is_anchored(input->clause);
    for (uint32_t input = 0; input < ground->clauses->clauses.count; input++) {
        const Clause *clause = ground->clauses->clauses.at[input].clause;
        if (clause->variables == 0)
            continue;
        const bool is_watched = anchored < MANY_ANCHORED || !is_anchored(clause);
        Indexes *list = is_watched ? &matcher->general : &matcher->anchored;
        vec_push(ground->arena, list, input);
        variables = MAX(variables, clause->variables);
        literals = MAX(literals, clause->count);
        for (uint32_t i = 0; i < clause->count; i++) {
            const Literal literal = clause->literals[i];
            Watch *watched =
                literal.atom->symbol > SYMBOL_IS_NUMBER ? watch(matcher, literal) : NULL;
            if (watched && is_watched)
                vec_push(ground->arena, &watched->occurrences[literal.positive],
                         (Occurrence){input, i});
        }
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
    if (holds && !entry->indexed && watched->joined) {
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
    return matcher->ahead ? instance_add(matcher) : search(matcher, depth + 1);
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

/* The leaders that meet a literal x = c of a long clause, which closes the domain. */
static Map named_values(Arena *arena, Matcher *matcher, const Term *variable)
{
    Map named = {0};
    for (uint32_t i = 0; i < matcher->clause->count; i++) {
        const Literal literal = matcher->clause->literals[i];
        budget_spend(3);
        if (!literal.positive || literal.atom->symbol != SYMBOL_EQUAL)
            continue;
        const Term *const *sides = literal.atom->args, *other = sides[sides[0] == variable];
        if ((sides[0] == variable || sides[1] == variable) && term_is_ground(other))
            map_add(arena, &named, candidate_leader(matcher, other));
    }
    return named;
}

static uint32_t search_domain(Matcher *matcher, uint32_t depth, const Term *variable)
{
    enum { LONG_CLAUSE = 64 };
    const Ground *ground = matcher->ground;
    Arena *arena = matcher->clause->count >= LONG_CLAUSE && matcher->clause->variables == 1
                       ? arena_new(ground->arena)
                       : NULL;
    const Map named = arena ? named_values(arena, matcher, variable) : (Map){0};
    uint32_t repaired = NOT_REPAIRED;
    for (size_t i = 0; i < ground->domain.count && repaired > depth; i++)
        if (!arena || !map_find(&named, ground->domain.at[i]))
            repaired = search_with(matcher, depth, variable, ground->domain.at[i]);
    arena_free(arena);
    return repaired;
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
        return instance_add(matcher);

    uint32_t repaired = guide ? NOT_REPAIRED : search_domain(matcher, depth, variable);
    for (uint32_t at = guide ? (uint32_t)shortest : 0; at && repaired > depth;) {
        const Posting posting = matcher->postings.at[at - 1];
        budget_spend(1);
        if (ground->entries.at[posting.atom].holds)
            repaired = search_atom(matcher, depth, guide, ground->entries.at[posting.atom].args, 0);
        at = posting.next;
    }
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

/* A negated atom that has all the variables of a clause without function terms, or NULL. */
static const Term *covering_atom(const Clause *clause)
{
    const Term *cover = NULL;
    for (uint32_t i = 0; i < clause->count; i++) {
        const Term *atom = clause->literals[i].atom;
        bool covers = !clause->literals[i].positive && atom->symbol > SYMBOL_IS_NUMBER;
        if (atom->depth > 2)
            return NULL;
        for (uint32_t k = 0; k < clause->count && covers && !cover; k++) {
            const Term *other = clause->literals[k].atom;
            for (uint32_t a = 0; a < other->arity; a++)
                covers = covers &&
                         (term_is_ground(other->args[a]) || term_contains(atom, other->args[a]));
        }
        cover = cover || !covers ? cover : atom;
    }
    return cover;
}

/* The solver can try the atoms that a clause forbids one in each round. This forbids them all. */
static void instantiate_ahead(Matcher *matcher, uint32_t input)
{
    const Ground *ground = matcher->ground;
    take_clause(matcher, input);
    const Term *cover = covering_atom(matcher->clause);
    for (size_t i = 0, count = cover ? ground->atoms.count : 0; i < count; i++) {
        const Entry *atom = &ground->entries.at[ground->atoms.at[i]];
        budget_spend(1);
        if (atom->symbol == cover->symbol)
            search_atom(matcher, 0, cover, atom->args, 0);
    }
}

bool matcher_instantiate(Matcher *matcher)
{
    matcher->round++;
    matcher->found = 0;
    matcher->ahead = false;
    for (; matcher->scanned == 0 && matcher->settled < matcher->changed.count; matcher->settled++)
        matcher->ground->entries.at[matcher->changed.at[matcher->settled]].queued = false;
    for (; matcher->scanned < matcher->general.count; matcher->scanned++) {
        take_clause(matcher, matcher->general.at[matcher->scanned]);
        search(matcher, 1);
    }
    for (uint64_t before = UINT64_MAX; before != matcher->found;) {
        for (; matcher->settled < matcher->changed.count; matcher->settled++)
            follow_change(matcher, matcher->changed.at[matcher->settled]);
        before = matcher->found;
        vec_each (input, &matcher->anchored) {
            take_clause(matcher, *input);
            search(matcher, 1);
        }
    }
    matcher->settled = matcher->changed.count = 0;
    matcher->ahead = true;
    for (; matcher->often_broken.count; matcher->often_broken.count--)
        instantiate_ahead(matcher, vec_last(&matcher->often_broken));
    return matcher->found > 0;
}
