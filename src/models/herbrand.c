#include "models/herbrand.h"

#include <string.h>

static uint64_t hash_entry(Symbol symbol, const uint32_t *args, uint32_t arity)
{
    uint64_t hash = hash_mix(0, symbol);
    for (uint32_t i = 0; i < arity; i++)
        hash = hash_mix(hash, args[i]);
    return hash;
}

static uint64_t key_of(const uint32_t *args, uint32_t arity)
{
    return arity == 0 ? 0 : (uint64_t)args[arity > 1] << 32 | args[0];
}

uint32_t herbrand_find(const Ground *ground, Symbol symbol, uint32_t *args, uint32_t arity)
{
    if (symbol == SYMBOL_EQUAL && args[0] > args[1]) {
        const uint32_t greater = args[0];
        args[0] = args[1];
        args[1] = greater;
    }
    for (HashProbe probe = hash_probe(hash_entry(symbol, args, arity));
         hash_next(&ground->table, &probe);) {
        const Entry *entry = &ground->entries.at[probe.index];
        if (entry->symbol == symbol && entry->key == key_of(args, arity) &&
            (arity <= 2 || memcmp(entry->args, args, arity * sizeof *args) == 0))
            return probe.index;
    }
    return ENTRY_NONE;
}

Extent herbrand_extent(const Ground *ground, const Term *term)
{
    if (ground->gaps.entries.count == 0 || term->arity)
        return (Extent){0};
    if (number_value(ground->bank, term))
        return extent_of_number(term);
    const Extent *gap = map_pointer(&ground->gaps, term->symbol);
    return gap ? *gap : (Extent){0};
}

static bool is_rigid(const Ground *ground, const Term *term)
{
    return herbrand_extent(ground, term).kind != EXTENT_OBJECT ||
           signature_is_unique(ground->bank, ground->clauses->problem, term->symbol);
}

static uint32_t add_entry(Ground *ground, const Term *term, const uint32_t *args)
{
    Arena *arena = ground->arena;
    const uint32_t index = ground->entries.count;
    Entry entry = {.term = term,
                   .key = key_of(args, term->arity),
                   .symbol = term->symbol,
                   .leader = index,
                   .guess = ENTRY_NONE};
    if (term->arity)
        entry.args = arena_copy(arena, args, term->arity * sizeof *args);
    if (symbol_info(ground->bank, term->symbol)->kind == KIND_PREDICATE) {
        entry.variable = sat_variables(ground->sat, 1);
        entry.open = term->symbol <= SYMBOL_IS_NUMBER;
        vec_push(arena, &ground->atoms, index);
        if (term->symbol == SYMBOL_EQUAL)
            vec_push(arena, &ground->equations, index);
        if (term->symbol == SYMBOL_IS_NUMBER)
            vec_push(arena, &ground->number_tests, index);
    } else {
        entry.kind = herbrand_extent(ground, term).kind;
        entry.rigid = is_rigid(ground, term);
        entry.open = term->arity > 0;
        ground->numbers += entry.kind == EXTENT_NUMBER;
        vec_push(arena, &ground->terms, index);
    }
    vec_push(arena, &ground->entries, entry);
    hash_insert(arena, &ground->table, hash_entry(term->symbol, args, term->arity), index);
    return index;
}

uint32_t herbrand_intern(Ground *ground, const Term *term)
{
    const size_t first = ground->stack.count;
    vec_reserve(ground->arena, &ground->stack, first + 1);
    for (uint32_t i = 0; i < term->arity; i++)
        vec_push(ground->arena, &ground->stack, herbrand_intern(ground, term->args[i]));
    ground->stack.count = first;
    uint32_t *args = ground->stack.at + first;
    const uint32_t known = herbrand_find(ground, term->symbol, args, term->arity);
    return known != ENTRY_NONE ? known : add_entry(ground, term, args);
}

static const Term *compute_operation(Ground *ground, const Term *term, bool *guessed)
{
    const Extent left = herbrand_extent(ground, term->args[0]);
    const Extent right = herbrand_extent(ground, term->args[1]);
    const Term *number = NULL;
    const ResultKind result = extent_operate(ground->bank, term->symbol, left, right, &number);
    if (result == RESULT_FREE)
        return term;
    *guessed = *guessed || left.kind == EXTENT_GAP || right.kind == EXTENT_GAP;
    return result == RESULT_LEFT || result == RESULT_RIGHT ? term->args[result == RESULT_RIGHT]
                                                           : number;
}

const Term *herbrand_compute(Ground *ground, const Term *term, bool *guessed)
{
    if (ground->gaps.entries.count == 0 || term->arity == 0)
        return term;
    if (term->depth > 2) {
        TermDraft draft;
        const Term **args = term_draft(ground->bank, &draft, term);
        for (uint32_t i = 0; i < term->arity; i++) {
            args[i] = herbrand_compute(ground, term->args[i], guessed);
            if (!args[i])
                return NULL;
        }
        term = term_finish(ground->bank, &draft, term);
    }
    return symbol_is_operator(term->symbol) ? compute_operation(ground, term, guessed) : term;
}

/* Whether a built-in atom has the same truth in every candidate; that may be unknown. */
static bool is_settled(const Ground *ground, const Term *atom, Truth *truth, bool *guessed)
{
    const Term *first = atom->args[0], *last = atom->args[atom->arity - 1];
    const Extent left = herbrand_extent(ground, first), right = herbrand_extent(ground, last);
    const bool has_gap = left.kind == EXTENT_GAP || right.kind == EXTENT_GAP;
    bool settled = left.kind != EXTENT_OBJECT && right.kind != EXTENT_OBJECT;
    if (atom->symbol == SYMBOL_EQUAL) {
        settled = has_gap || first == last || (is_rigid(ground, first) && is_rigid(ground, last));
        *truth = first != last ? TRUTH_FALSE : has_gap ? TRUTH_UNKNOWN : TRUTH_TRUE;
    } else if (settled) {
        *truth = atom->symbol == SYMBOL_IS_NUMBER
                     ? TRUTH_TRUE
                     : extent_compare(ground->bank, atom->symbol, left, right);
    }
    *guessed = *guessed || (settled && has_gap);
    return settled;
}

int herbrand_literal(Ground *ground, Literal literal, bool *guessed)
{
    const Term *atom = herbrand_compute(ground, literal.atom, guessed);
    Truth truth = TRUTH_UNKNOWN;
    if (!atom || (atom->symbol <= SYMBOL_IS_NUMBER && is_settled(ground, atom, &truth, guessed)))
        return truth == (Truth)literal.positive ? ground->truth : -ground->truth;
    const uint32_t entry = herbrand_intern(ground, atom);
    return ground->entries.at[entry].variable * (literal.positive ? 1 : -1);
}

int herbrand_reliable(Ground *ground, Literal literal, bool *guessed)
{
    assert(term_is_ground(literal.atom));
    const int plain = herbrand_literal(ground, literal, guessed);
    if (!symbol_is_comparison(literal.atom->symbol) || plain == ground->truth ||
        plain == -ground->truth)
        return plain;
    const uint64_t *known = map_find(&ground->reliables, (uint32_t)plain);
    if (known)
        return (int)*known;

    /* The solver makes variables false where it can. It is better that a witness becomes a number
     * than that another atom holds, but the other way round for a name. */
    const int reliable = sat_variables(ground->sat, 1) * (literal.atom->depth > 2 ? -1 : 1);
    sat_add(ground->sat, (int[]){-reliable, plain}, 2);
    for (uint32_t i = 0; i < 2; i++) {
        const Literal test = {term_unary(ground->bank, SYMBOL_IS_NUMBER, literal.atom->args[i]),
                              true};
        const int is_number = herbrand_literal(ground, test, &(bool){false});
        sat_add(ground->sat, (int[]){-ground->arithmetic, -reliable, is_number}, 3);
    }
    *map_at(ground->arena, &ground->reliables, (uint32_t)plain) = (uint32_t)reliable;
    return reliable;
}

static void keep_origin(Ground *ground, Origin origin)
{
    if (origin.substitution)
        origin.substitution = arena_copy(ground->arena, origin.substitution, 3 * sizeof(Literal));
    vec_push(ground->arena, &ground->origins, origin);
    if (!origin.sound)
        return;
    vec_each (literal, &ground->clause)
        if (*literal != -ground->truth)
            vec_push(ground->arena, &ground->sound_clauses, *literal);
    vec_push(ground->arena, &ground->sound_clauses, 0);
}

bool herbrand_add(Ground *ground, const Literal *literals, size_t count, Origin origin)
{
    SatLiterals *clause = &ground->clause;
    bool guessed = false, broken = true;
    clause->count = ground->stack.count = 0;
    for (size_t i = 0; i < count; i++) {
        vec_push(ground->arena, clause, herbrand_literal(ground, literals[i], &guessed));
        if (vec_last(clause) == ground->truth)
            return false;
    }
    for (size_t i = 0; i < count && !origin.substitution; i++) {
        const Term *atom = literals[i].atom;
        if (symbol_is_comparison(atom->symbol))
            herbrand_reliable(ground, literals[i], &guessed);
        if (atom->symbol == SYMBOL_EQUAL && literals[i].positive &&
            clause->at[i] != -ground->truth) {
            const uint32_t equation =
                herbrand_intern(ground, herbrand_compute(ground, atom, &guessed));
            ground->entries.at[equation].stated = true;
        }
    }

    /* Nothing below can be stopped by time, so the origins and the solver stay in step. */
    origin.sound = !guessed;
    keep_origin(ground, origin);
    for (size_t i = 0; i < count && !origin.substitution && ground->reliables.entries.count; i++) {
        const uint64_t *reliable = map_find(&ground->reliables, (uint32_t)clause->at[i]);
        if (reliable)
            clause->at[i] = (int)*reliable;
    }
    if (guessed)
        vec_push(ground->arena, clause, -ground->arithmetic);
    vec_each (literal, clause)
        broken = broken && !sat_holds(ground->sat, *literal);
    sat_add(ground->sat, clause->at, clause->count);
    return broken;
}
