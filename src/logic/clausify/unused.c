#include "logic/clausify/unused.h"

bool may_be_defined_by(const Term *atom, const Formula *sentence)
{
    uint32_t variables = 0;
    for (; sentence->kind != FORMULA_IFF; sentence = sentence->parts[sentence->count - 1]) {
        bool fits = sentence->kind == FORMULA_IMPLIES &&
                    !formula_mentions(sentence->parts[0], atom->symbol);
        for (uint32_t i = 0; i < atom->arity && sentence->kind == FORMULA_FORALL; i++)
            fits |= atom->args[i] == sentence->term;
        if (!fits)
            return false;
        variables += sentence->kind == FORMULA_FORALL;
    }
    return atom->symbol >= SYMBOL_FIRST_NAMED && variables == atom->arity;
}

const Term *defined_atom(const Formula *sentence)
{
    const Formula *matrix = sentence;
    while (matrix->kind == FORMULA_FORALL || matrix->kind == FORMULA_IMPLIES)
        matrix = matrix->parts[matrix->count - 1];
    for (uint32_t side = 0; side < 2 && matrix->kind == FORMULA_IFF; side++) {
        const Formula *head = matrix->parts[side];
        if (head->kind == FORMULA_ATOM && may_be_defined_by(head->term, sentence) &&
            !formula_mentions(matrix->parts[!side], head->term->symbol))
            return head->term;
    }
    return NULL;
}

/* Of a predicate with a sign. */
typedef struct {
    uint32_t uses;   /* Of the other sign, but for those in its definition. */
    Indexes clauses; /* Of its definition. */
} Half;

typedef struct {
    Arena *arena;
    Symbol *defined; /* By premise; SYMBOL_NONE for most. */
    Map halves;      /* By half_key. */
    VEC(const Half *) unused;
} Marker;

static uint64_t half_key(Symbol predicate, bool positive)
{
    return (uint64_t)predicate << 1 | positive;
}

static bool is_defined_by(const Marker *marker, const InputClause *input, Literal literal)
{
    return literal.atom->symbol ==
           (input->defined.atom ? input->defined.atom->symbol : marker->defined[input->premise]);
}

/* A predicate's second definition only uses it. Returns whether there are any. */
static bool find_definitions(Marker *marker, const Problem *problem)
{
    Map seen = {0};
    for (size_t i = 0; i < problem->premises.count; i++, budget_spend(1)) {
        const Term *head = defined_atom(problem->premises.at[i].formula);
        marker->defined[i] =
            head && map_add(marker->arena, &seen, head->symbol) ? head->symbol : SYMBOL_NONE;
    }
    return seen.entries.count > 0;
}

static void count_uses(Marker *marker, const ClauseSet *clauses)
{
    vec_each (input, &clauses->clauses) {
        budget_spend(2 * (uint64_t)input->clause->count);
        for (uint32_t i = 0; i < input->clause->count; i++) {
            const Literal literal = input->clause->literals[i];
            const bool own = is_defined_by(marker, input, literal);
            Half *half =
                map_record(marker->arena, &marker->halves,
                           half_key(literal.atom->symbol, literal.positive == own), sizeof *half);
            half->uses += !own;
            if (own)
                vec_push(marker->arena, &half->clauses, input - clauses->clauses.at);
        }
    }
    vec_each (entry, &marker->halves.entries) {
        const Half *half = map_pointer(&marker->halves, entry->key);
        if (!half->uses)
            vec_push(marker->arena, &marker->unused, half);
    }
}

static void mark(Marker *marker, InputClause *input)
{
    assert(!input->unused);
    input->unused = true;
    for (uint32_t i = 0; i < input->clause->count; i++) {
        const Literal literal = input->clause->literals[i];
        if (is_defined_by(marker, input, literal))
            continue;
        Half *half =
            map_pointer(&marker->halves, half_key(literal.atom->symbol, !literal.positive));
        if (--half->uses == 0)
            vec_push(marker->arena, &marker->unused, half);
    }
}

const ClauseSet *clauses_mark_unused(Arena *arena, const ClauseSet *clauses)
{
    Arena *scratch = arena_new(arena);
    Marker marker = {scratch,
                     .defined = NEW_ARRAY(scratch, Symbol, clauses->problem->premises.count)};
    if (find_definitions(&marker, clauses->problem))
        count_uses(&marker, clauses);
    ClauseSet *marked = NULL;
    if (marker.unused.count) {
        marked = arena_copy(arena, clauses, sizeof *clauses);
        marked->clauses.at =
            arena_copy(arena, clauses->clauses.at, clauses->clauses.count * sizeof(InputClause));
        marked->clauses.capacity = marked->clauses.count;
    }
    while (marker.unused.count) {
        const Indexes *numbers = &vec_pop(&marker.unused)->clauses;
        vec_each (number, numbers)
            mark(&marker, &marked->clauses.at[*number]);
        if (numbers->count && !marked->clauses.at[numbers->at[0]].defined.atom)
            vec_push(arena, &marked->unused, marked->clauses.at[numbers->at[0]].premise);
    }
    arena_free(scratch);
    return marked ? marked : clauses;
}
