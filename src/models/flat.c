#include "models/flat.h"

typedef struct {
    Flat *flat;
    Bank *bank;
    Map relation_of; /* Symbol to relation. */
    Map definitions; /* Ground term to the relation of the constant that stands for it. */
    Map places;      /* Clause number and term to its place. */
    uint32_t clauses;
} Flattener;

typedef struct {
    Flattener *flattener;
    FlatClause clause;
    uint64_t number;
} Draft;

static Place place_of(Draft *draft, const Term *term);

uint32_t flat_add_relation(Flat *flat, Symbol symbol, uint32_t width, bool is_function)
{
    vec_push(flat->arena, &flat->relations,
             (FlatRelation){symbol, width, is_function, NEW_ARRAY(flat->arena, uint32_t, width)});
    return flat->relations.count - 1;
}

static Draft draft_new(Flattener *flattener, uint32_t variables)
{
    return (Draft){flattener, {.variables = variables}, (uint64_t)flattener->clauses++ << 32};
}

static void add_literal(Draft *draft, FlatLiteral literal, const Place *places)
{
    Flat *flat = draft->flattener->flat;
    literal.places = arena_copy(flat->arena, places, flat_width(flat, &literal) * sizeof *places);
    vec_push(flat->arena, &draft->clause.literals, literal);
}

/* Adds the atom, or for a function term its equation with `value`. */
static void add_application(Draft *draft, FlatLiteral literal, const Term *term, Place value)
{
    Arena *arena = draft->flattener->flat->arena;
    budget_spend(10);
    literal.relation = *map_find(&draft->flattener->relation_of, term->symbol);
    literal.places = NEW_ARRAY(arena, Place, term->arity + 1);
    for (uint32_t i = 0; i < term->arity; i++)
        literal.places[i] = place_of(draft, term->args[i]);
    literal.places[term->arity] = value;
    vec_push(arena, &draft->clause.literals, literal);
}

/* A constant for a ground term saves every clause that has it the variables of its parts. */
static uint32_t definition_of(Flattener *flattener, const Term *term)
{
    const uint64_t *known = map_find(&flattener->definitions, term->id);
    if (known)
        return *known;
    Draft draft = draft_new(flattener, 1);
    add_application(&draft, (FlatLiteral){.positive = true}, term, 0);
    const uint32_t relation = flat_add_relation(flattener->flat, SYMBOL_NONE, 1, true);
    add_literal(&draft, (FlatLiteral){.relation = relation}, (Place[]){0});
    flat_add_split(flattener->flat, draft.clause);
    *map_at(flattener->flat->arena, &flattener->definitions, term->id) = relation;
    return relation;
}

static void add_equation(Draft *draft, FlatLiteral literal, const Term *term, Place value)
{
    Flattener *flattener = draft->flattener;
    if (term->arity > 0 && term_is_ground(term) && flattener->flat->fixed->gaps.count == 0) {
        literal.relation = definition_of(flattener, term);
        add_literal(draft, literal, &value);
    } else {
        add_application(draft, literal, term, value);
    }
    if (!literal.positive)
        *map_at(flattener->flat->arena, &flattener->places, draft->number | term->id) =
            (uint32_t)value;
}

static bool find_place(const Draft *draft, const Term *term, Place *place)
{
    if (term_is_variable(term)) {
        *place = (Place)variable_index(term);
        return true;
    }
    const uint64_t *fixed = map_find(&draft->flattener->flat->fixed->names, term->symbol);
    const uint64_t *named = map_find(&draft->flattener->places, draft->number | term->id);
    if (fixed || named)
        *place = fixed ? ~(Place)*fixed : (Place)*named;
    return fixed || named;
}

static Place place_of(Draft *draft, const Term *term)
{
    Place place;
    if (!find_place(draft, term, &place)) {
        place = (Place)draft->clause.variables++;
        add_equation(draft, (FlatLiteral){0}, term, place);
    }
    return place;
}

static void flatten_equation(Draft *draft, const Term *atom, bool positive)
{
    Place left, right;
    const bool swap = term_is_variable(atom->args[0]) ||
                      (find_place(draft, atom->args[0], &left) && !term_is_variable(atom->args[1]));
    const Term *term = atom->args[swap], *value = atom->args[!swap];
    const FlatLiteral literal = {SYMBOL_EQUAL, positive, positive && term_is_variable(value), NULL};
    right = place_of(draft, value);
    if (find_place(draft, term, &left))
        add_literal(draft, literal, (Place[]){left, right});
    else
        add_equation(draft, literal, term, right);
}

/* Disequations go first and equations last, so that each uses the places of the others. */
static int turn_of(Literal literal)
{
    return literal.atom->symbol != SYMBOL_EQUAL ? 1 : 2 * literal.positive;
}

static void flatten_clause(Flattener *flattener, const Clause *clause)
{
    Draft draft = draft_new(flattener, clause->variables);
    for (int turn = 0; turn < 3; turn++) {
        for (uint32_t i = 0; i < clause->count; i++) {
            const Literal literal = clause->literals[i];
            if (turn_of(literal) != turn)
                continue;
            const Term *atom = flattener->flat->fixed->gaps.count
                                   ? number_evaluate(flattener->bank, literal.atom)
                                   : literal.atom;
            if (atom->symbol == SYMBOL_EQUAL)
                flatten_equation(&draft, atom, literal.positive);
            else
                add_application(&draft, (FlatLiteral){.positive = literal.positive}, atom, 0);
        }
    }
    flat_add_split(flattener->flat, draft.clause);
}

static void declare(Flattener *flattener, Symbol symbol)
{
    const SymbolInfo *info = symbol_info(flattener->bank, symbol);
    const bool is_function = info->kind == KIND_FUNCTION;
    Flat *flat = flattener->flat;
    const uint32_t relation =
        flat_add_relation(flat, symbol, info->arity + is_function, is_function);
    *map_at(flat->arena, &flattener->relation_of, symbol) = relation;
}

Flat *flat_new(Arena *arena, Bank *bank, const ClauseSet *clauses)
{
    const Signature signature = signature_of(arena, bank, clauses, NULL);
    Flat *flat = NEW(arena, Flat);
    *flat = (Flat){
        .arena = arena, .source = clauses, .fixed = model_new(arena, bank, clauses->problem)};
    Flattener flattener = {.flat = flat, .bank = bank};

    vec_each (extent, &signature.extents)
        model_add_element(flat->fixed, *extent);
    for (Symbol symbol = 0; symbol <= SYMBOL_IS_NUMBER; symbol++)
        declare(&flattener, symbol);
    vec_each (symbol, &signature.symbols) {
        if (signature_is_unique(bank, clauses->problem, *symbol))
            model_name(flat->fixed, *symbol, model_add_element(flat->fixed, (Extent){0}));
        else
            declare(&flattener, *symbol);
    }
    vec_each (input, &clauses->clauses)
        if (!input->unused || flat->fixed->gaps.count)
            flatten_clause(&flattener, input->clause);
    flat_infer_sorts(flat);
    return flat;
}
