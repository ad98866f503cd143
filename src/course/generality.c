#include "course/generality.h"

/* ---- Subsumption */

typedef struct {
    uint32_t known, unknown;
} Occurrences;

static void count_variables(const Term *term, const bool *known, Occurrences *count)
{
    budget_spend(1);
    if (term_is_variable(term))
        ++*(known[variable_index(term)] ? &count->known : &count->unknown);
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        count_variables(term->args[i], known, count);
}

static void mark_variables(const Term *term, bool *known)
{
    if (term_is_variable(term))
        known[variable_index(term)] = true;
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        mark_variables(term->args[i], known);
}

/* Puts the literals that variables tie to the first straight after it, those that leave the least
 * choice first. Returns how many they are, with the first. */
static uint32_t gather_part(Arena *arena, Literal *literals, uint32_t count, uint32_t variables)
{
    bool *known = NEW_ARRAY(arena, bool, variables);
    uint32_t size = 1;
    for (; size < count; size++) {
        mark_variables(literals[size - 1].atom, known);
        uint32_t best = 0, fewest = UINT32_MAX;
        for (uint32_t i = size; i < count && fewest; i++) {
            Occurrences occurrences = {0};
            count_variables(literals[i].atom, known, &occurrences);
            if (occurrences.known && occurrences.unknown < fewest) {
                best = i;
                fewest = occurrences.unknown;
            }
        }
        if (!best)
            break;
        const Literal next = literals[best];
        literals[best] = literals[size];
        literals[size] = next;
    }
    arena_release(arena, known, variables * sizeof *known);
    return size;
}

/* Parts that share no variable are placed one by one, so that none is tried again for another. */
bool generality_subsumes(Matcher *matcher, const Clause *general, const Clause *specific)
{
    Literal *literals = clause_new(matcher->arena, general->literals, general->count)->literals;
    for (uint32_t placed = 0, size; placed < general->count; placed += size) {
        size = gather_part(matcher->arena, literals + placed, general->count - placed,
                           general->variables);
        if (!subsumption_holds(matcher, &(Subsumption){literals + placed, specific->literals, size,
                                                       .specific_count = specific->count})) {
            matcher_undo(matcher, 0);
            return false;
        }
    }
    return true;
}

/* ---- Reduction */

static uint64_t literal_key(Literal literal)
{
    return (uint64_t)literal.atom->id << 1 | literal.positive;
}

/* Whether the part that holds the literal can go elsewhere in the clause. */
static bool is_redundant(Arena *arena, const Literals *literals, size_t place, uint32_t variables)
{
    Arena *scratch = arena_new(arena);
    const uint32_t count = (uint32_t)literals->count;
    Literal *part = clause_new(scratch, literals->at, count)->literals;
    part[place] = part[0];
    part[0] = literals->at[place];
    const Literal *others = clause_new(scratch, part + 1, count - 1)->literals;
    const bool redundant =
        subsumption_holds(&(Matcher){.arena = scratch},
                          &(Subsumption){part, others, gather_part(scratch, part, count, variables),
                                         .specific_count = count - 1});
    arena_free(scratch);
    return redundant;
}

const Clause *generality_reduce(Arena *arena, const Clause *clause)
{
    Literals literals = {0};
    Map seen = {0};
    for (uint32_t i = 0; i < clause->count; i++)
        if (map_add(arena, &seen, literal_key(clause->literals[i])))
            vec_push(arena, &literals, clause->literals[i]);
    for (size_t place = literals.count; place-- > 0;) {
        if (!is_redundant(arena, &literals, place, clause->variables))
            continue;
        for (size_t i = place + 1; i < literals.count; i++)
            literals.at[i - 1] = literals.at[i];
        literals.count--;
    }
    return clause_new(arena, literals.at, literals.count);
}

/* ---- Generalisation */

typedef struct {
    Arena *arena;
    Bank *bank;
    Map made;        /* From a pair of terms to their generalisation. */
    Terms values[2]; /* The pair of each variable. */
} Generaliser;

static const Term *generalise(Generaliser *generaliser, const Term *left, const Term *right)
{
    const uint64_t pair = (uint64_t)left->id << 32 | right->id;
    const Term *term = map_pointer(&generaliser->made, pair);
    budget_spend(3);
    if (term || (left == right && term_is_ground(left)))
        return term ? term : left;
    if (left->symbol == right->symbol && !term_is_variable(left)) {
        TermDraft draft;
        const Term **args = term_draft(generaliser->bank, &draft, left);
        for (uint32_t i = 0; i < left->arity; i++)
            args[i] = generalise(generaliser, left->args[i], right->args[i]);
        term = term_finish(generaliser->bank, &draft, left);
    } else {
        term = term_variable(generaliser->bank, (uint32_t)generaliser->values[0].count);
        vec_push(generaliser->arena, &generaliser->values[0], left);
        vec_push(generaliser->arena, &generaliser->values[1], right);
    }
    *map_at(generaliser->arena, &generaliser->made, pair) = (uintptr_t)term;
    return term;
}

static void add_pair(Generaliser *generaliser, Literal left, Literal right, Literals *literals)
{
    budget_spend(1);
    if (left.positive != right.positive || left.atom->symbol != right.atom->symbol)
        return;
    vec_push(generaliser->arena, literals,
             (Literal){generalise(generaliser, left.atom, right.atom), left.positive});
    if (left.atom->symbol != SYMBOL_EQUAL)
        return;
    const Term *mirrored =
        term_binary(generaliser->bank, SYMBOL_EQUAL, right.atom->args[1], right.atom->args[0]);
    vec_push(generaliser->arena, literals,
             (Literal){generalise(generaliser, left.atom, mirrored), left.positive});
}

Generalisation generality_lgg(Arena *arena, Bank *bank, const Clause *const clauses[2])
{
    Generaliser generaliser = {arena, .bank = bank};
    Literals literals = {0};
    for (uint32_t i = 0; i < clauses[0]->count; i++)
        for (uint32_t j = 0; j < clauses[1]->count; j++)
            add_pair(&generaliser, clauses[0]->literals[i], clauses[1]->literals[j], &literals);
    Generalisation result = {.whole = clause_new(arena, literals.at, literals.count)};
    const Clause *reduced = generality_reduce(arena, result.whole);

    /* The same pairs again, from the first variable on. */
    Generaliser again = {arena, .bank = bank};
    literals.count = 0;
    for (const Literal *at = reduced->literals; at < reduced->literals + reduced->count; at++) {
        const Term *sides[2];
        for (int side = 0; side < 2; side++)
            sides[side] = term_substitute(bank, at->atom, generaliser.values[side].at,
                                          generaliser.values[side].count);
        vec_push(arena, &literals, (Literal){generalise(&again, sides[0], sides[1]), at->positive});
    }
    result.reduced = clause_new(arena, literals.at, literals.count);
    result.values[0] = again.values[0];
    result.values[1] = again.values[1];
    return result;
}
