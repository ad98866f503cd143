/* If a substitution maps the clause into a part of itself, so does one that leaves its own image
 * alone. So once a literal is known to be needed, its variables can be frozen to constants. That
 * cuts the clause into pieces, and to do without a literal only its piece has to be mapped. */
#include "course/reduction.h"

#include "course/subsumption.h"

typedef enum { STATUS_OPEN, STATUS_NEEDED, STATUS_GONE } Status;

typedef struct {
    Literal literal; /* With the frozen variables replaced. */
    Indexes variables;
    Status status;
    uint32_t visit; /* The last piece that it was put in. */
} Entry;

typedef struct {
    Arena *arena;
    Bank *bank;
    VEC(Entry) entries;
    Indexes *uses;       /* By variable: the entries that have it. */
    const Term **frozen; /* By variable; NULL while it varies. */
    uint32_t variables, visits;
    Map kinds; /* From a predicate and sign to the Indexes of its entries. */
    Matcher matcher;
    Indexes nearby; /* Entries to try next, since their pieces are held in place. */
} Reducer;

/* The same for an equation and its mirror image. */
static uint64_t literal_key(Bank *bank, Literal literal)
{
    const Term *atom = literal.atom;
    if (atom->symbol == SYMBOL_EQUAL && atom->args[0]->id > atom->args[1]->id)
        atom = term_binary(bank, SYMBOL_EQUAL, atom->args[1], atom->args[0]);
    return (uint64_t)atom->id << 1 | literal.positive;
}

static uint64_t literal_kind(Literal literal)
{
    return (uint64_t)literal.atom->symbol << 1 | literal.positive;
}

static void note_variables(Reducer *reducer, const Term *term, uint32_t index)
{
    budget_spend(1);
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        note_variables(reducer, term->args[i], index);
    Indexes *uses = term_is_variable(term) ? &reducer->uses[variable_index(term)] : NULL;
    if (uses && (!uses->count || vec_last(uses) != index)) {
        vec_push(reducer->arena, uses, index);
        vec_push(reducer->arena, &reducer->entries.at[index].variables, variable_index(term));
    }
}

static void add_entries(Reducer *reducer, const Clause *clause)
{
    Map seen = {0};
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        const bool is_new = map_add(reducer->arena, &seen, literal_key(reducer->bank, literal));
        vec_push(reducer->arena, &reducer->entries,
                 (Entry){literal, .status = is_new ? STATUS_OPEN : STATUS_GONE});
        if (!is_new)
            continue;
        note_variables(reducer, literal.atom, i);
        Indexes *kind = map_pointer(&reducer->kinds, literal_kind(literal));
        kind = kind ? kind : NEW(reducer->arena, Indexes);
        vec_push(reducer->arena, kind, i);
        *map_at(reducer->arena, &reducer->kinds, literal_kind(literal)) = (uintptr_t)kind;
    }
}

static void keep(Reducer *reducer, Entry *needed)
{
    Bank *bank = reducer->bank;
    needed->status = STATUS_NEEDED;
    vec_each (variable, &needed->variables) {
        if (reducer->frozen[*variable])
            continue;
        reducer->frozen[*variable] =
            term_make(bank, symbol_fresh(bank, KIND_FUNCTION, "frozen", 0), NULL);
        vec_each (use, &reducer->uses[*variable]) {
            Entry *entry = &reducer->entries.at[*use];
            budget_spend(entry->literal.atom->size);
            entry->literal.atom =
                term_substitute(bank, entry->literal.atom, reducer->frozen, reducer->variables);
            vec_push(reducer->arena, &reducer->nearby, *use);
        }
    }
}

/* The entries that variables link to this one, nearest first. */
static Indexes piece_of(Arena *arena, Reducer *reducer, uint32_t first)
{
    Indexes piece = {0};
    Map passed = {0};
    reducer->entries.at[first].visit = ++reducer->visits;
    vec_push(arena, &piece, first);
    for (size_t next = 0; next < piece.count; next++) {
        vec_each (variable, &reducer->entries.at[piece.at[next]].variables) {
            if (reducer->frozen[*variable] || !map_add(arena, &passed, *variable))
                continue;
            budget_spend(3 + reducer->uses[*variable].count);
            vec_each (use, &reducer->uses[*variable]) {
                Entry *entry = &reducer->entries.at[*use];
                if (entry->status != STATUS_GONE && entry->visit != reducer->visits)
                    vec_push(arena, &piece, *use);
                entry->visit = reducer->visits;
            }
        }
    }
    return piece;
}

/* The literals that those of `from` could go to, if entry `without` were not there. */
static const Clause *targets_of(Arena *arena, const Reducer *reducer, const Clause *from,
                                uint32_t without)
{
    Literals targets = {0};
    Map done = {0};
    for (uint32_t i = 0; i < from->count; i++) {
        if (!map_add(arena, &done, literal_kind(from->literals[i])))
            continue;
        const Indexes *kind = map_pointer(&reducer->kinds, literal_kind(from->literals[i]));
        budget_spend(kind->count);
        vec_each (index, kind)
            if (*index != without && reducer->entries.at[*index].status != STATUS_GONE)
                vec_push(arena, &targets, reducer->entries.at[*index].literal);
    }
    return clause_new(arena, targets.at, targets.count);
}

/* Maps the entry's piece to other literals if it can, and drops those that are then left over. */
static void settle(Reducer *reducer, uint32_t index)
{
    Entry *entries = reducer->entries.at;
    if (entries[index].status != STATUS_OPEN)
        return;
    Arena *arena = arena_new(reducer->arena);
    const Indexes piece = piece_of(arena, reducer, index);
    Literals literals = {0};
    vec_each (member, &piece)
        vec_push(arena, &literals, entries[*member].literal);
    const Clause *from = clause_new(arena, literals.at, literals.count);
    Matcher matcher = {.arena = arena};
    if (subsumption_find(&matcher, from, targets_of(arena, reducer, from, index))) {
        Map images = {0};
        vec_each (literal, &literals) {
            const Term *atom = matcher_apply(&matcher, reducer->bank, literal->atom);
            map_add(arena, &images, literal_key(reducer->bank, (Literal){atom, literal->positive}));
        }
        vec_each (member, &piece)
            if (!map_find(&images, literal_key(reducer->bank, entries[*member].literal)))
                entries[*member].status = STATUS_GONE;
    } else {
        keep(reducer, &entries[index]);
    }
    arena_free(arena);
}

/* The terms that turn the literal into another one, if put for `variable` alone. */
static Terms replacements(Arena *arena, Reducer *reducer, uint32_t index, uint32_t variable)
{
    const Entry *entry = &reducer->entries.at[index];
    Matcher *matcher = &reducer->matcher;
    matcher_undo(matcher, 0);
    vec_each (other, &entry->variables)
        if (*other != variable)
            match(matcher, term_variable(reducer->bank, *other),
                  term_variable(reducer->bank, *other));
    const size_t mark = matcher_mark(matcher);
    const Indexes *kind = map_pointer(&reducer->kinds, literal_kind(entry->literal));
    Terms values = {0};
    vec_each (target, kind) {
        if (*target != index && reducer->entries.at[*target].status != STATUS_GONE &&
            match(matcher, entry->literal.atom, reducer->entries.at[*target].literal.atom))
            vec_push(arena, &values, matcher->values.at[variable]);
        matcher_undo(matcher, mark);
    }
    return values;
}

/* Most of an lgg goes this cheaply: a variable for which some other term serves as well, in each of
 * its literals and with all else left alone, is dropped with them. */
static void fold(Reducer *reducer, uint32_t variable)
{
    Arena *arena = arena_new(reducer->arena);
    const Term *self = term_variable(reducer->bank, variable);
    Map served = {0}; /* By term: in how many of the literals so far. */
    size_t literals = 0;
    bool possible = true;
    vec_each (use, &reducer->uses[variable]) {
        if (!possible || reducer->entries.at[*use].status == STATUS_GONE)
            continue;
        const Terms values = replacements(arena, reducer, *use, variable);
        possible = false;
        vec_each (value, &values) {
            uint64_t *count = map_at(arena, &served, (*value)->id);
            *count += *count == literals && !term_contains(*value, self);
            possible |= *count > literals;
        }
        literals++;
    }
    vec_each (use, &reducer->uses[variable])
        if (possible)
            reducer->entries.at[*use].status = STATUS_GONE;
    arena_free(arena);
}

const Clause *reduction_of(Arena *arena, const Bank *bank, const Clause *clause)
{
    Arena *scratch = arena_new(arena);
    Reducer reducer = {scratch, bank_fork(scratch, bank),
                       .uses = NEW_ARRAY(scratch, Indexes, clause->variables),
                       .frozen = NEW_ARRAY(scratch, const Term *, clause->variables),
                       .variables = clause->variables};
    reducer.matcher.arena = scratch;
    add_entries(&reducer, clause);
    for (uint32_t variable = clause->variables; variable-- > 0;)
        fold(&reducer, variable);
    vec_each (entry, &reducer.kinds.entries) {
        const Indexes *kind = map_pointer(&reducer.kinds, entry->key);
        if (kind->count == 1)
            keep(&reducer, &reducer.entries.at[kind->at[0]]);
    }
    for (uint32_t index = clause->count; index-- > 0;) {
        while (reducer.nearby.count)
            settle(&reducer, vec_pop(&reducer.nearby));
        settle(&reducer, index);
    }
    Literals kept = {0};
    for (uint32_t i = 0; i < clause->count; i++)
        if (reducer.entries.at[i].status == STATUS_NEEDED)
            vec_push(scratch, &kept, clause->literals[i]);
    const Clause *reduced = clause_new(arena, kept.at, kept.count);
    arena_free(scratch);
    return reduced;
}
