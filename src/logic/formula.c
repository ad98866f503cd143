#include "logic/formula.h"

static Formula *formula_new(Arena *arena, FormulaKind kind, const Formula *const *parts,
                            size_t count)
{
    Formula *formula = arena_alloc(arena, sizeof *formula + count * sizeof *parts);
    *formula = (Formula){.kind = kind, .count = count};
    for (size_t i = 0; i < count; i++)
        formula->parts[i] = parts[i];
    return formula;
}

const Formula *formula_truth(bool value)
{
    static const Formula truth = {.kind = FORMULA_TRUE}, falsity = {.kind = FORMULA_FALSE};
    return value ? &truth : &falsity;
}

const Formula *formula_atom(Arena *arena, const Term *atom)
{
    Formula *formula = formula_new(arena, FORMULA_ATOM, NULL, 0);
    formula->term = atom;
    return formula;
}

const Formula *formula_not(Arena *arena, const Formula *formula)
{
    return formula_new(arena, FORMULA_NOT, &formula, 1);
}

const Formula *formula_literal(Arena *arena, Literal literal)
{
    const Formula *atom = formula_atom(arena, literal.atom);
    return literal.positive ? atom : formula_not(arena, atom);
}

const Formula *formula_binary(Arena *arena, FormulaKind kind, const Formula *left,
                              const Formula *right)
{
    return formula_new(arena, kind, (const Formula *[]){left, right}, 2);
}

const Formula *formula_junction(Arena *arena, FormulaKind kind, const Formula *const *parts,
                                size_t count)
{
    if (count == 0)
        return formula_truth(kind == FORMULA_AND);
    return count == 1 ? parts[0] : formula_new(arena, kind, parts, count);
}

const Formula *formula_quantify(Arena *arena, FormulaKind kind, const Term *variable,
                                const char *name, const Formula *body)
{
    Formula *formula = formula_new(arena, kind, &body, 1);
    formula->term = variable;
    formula->name = name;
    return formula;
}

const Formula *formula_of_literals(Arena *arena, FormulaKind kind, const Literal *literals,
                                   size_t count)
{
    Formulas parts = {0};
    for (size_t i = 0; i < count; i++)
        vec_push(arena, &parts, formula_literal(arena, literals[i]));
    return formula_junction(arena, kind, parts.at, parts.count);
}

const Formula *formula_quantify_first(Arena *arena, Bank *bank, FormulaKind kind, uint32_t count,
                                      const char *const *names, const Formula *body)
{
    for (uint32_t i = count; i-- > 0;)
        body = formula_quantify(arena, kind, term_variable(bank, i), names ? names[i] : NULL, body);
    return body;
}

Formula *formula_copy(Arena *arena, const Formula *formula)
{
    Formula *copy =
        arena_copy(arena, formula, sizeof *formula + formula->count * sizeof *formula->parts);
    copy->has_shorthand = false;
    return copy;
}

const Formula *formula_all_different(Arena *arena, Bank *bank, const Term *const *terms,
                                     size_t count)
{
    Formulas pairs = {0};
    for (size_t i = 0; i < count; i++) {
        budget_spend(10 * (count - i));
        for (size_t j = i + 1; j < count; j++) {
            const Term *equal = term_binary(bank, SYMBOL_EQUAL, terms[i], terms[j]);
            vec_push(arena, &pairs, formula_literal(arena, (Literal){equal, false}));
        }
    }
    return formula_junction(arena, FORMULA_AND, pairs.at, pairs.count);
}

bool formula_as_literal(const Formula *formula, Literal *literal)
{
    bool positive = true;
    for (; formula->kind == FORMULA_NOT; formula = formula->parts[0])
        positive = !positive;
    if (formula->kind != FORMULA_ATOM)
        return false;
    *literal = (Literal){formula->term, positive};
    return true;
}

bool formula_literals(Arena *arena, const Formula *formula, FormulaKind kind, Literals *literals)
{
    Literal literal;
    if (formula_as_literal(formula, &literal)) {
        vec_push(arena, literals, literal);
        return true;
    }
    for (uint32_t i = 0; formula->kind == kind && i < formula->count; i++)
        if (!formula_literals(arena, formula->parts[i], kind, literals))
            return false;
    return formula->kind == kind;
}

bool formula_is_same(const Formula *one, const Formula *other)
{
    bool same = one->kind == other->kind && one->count == other->count && one->term == other->term;
    for (uint32_t i = 0; same && i < one->count; i++)
        same = formula_is_same(one->parts[i], other->parts[i]);
    return same;
}

void formula_flatten(Arena *arena, const Formula *formula, FormulaKind kind, Formulas *parts)
{
    if (formula->kind != kind) {
        vec_push(arena, parts, formula);
        return;
    }
    for (uint32_t i = 0; i < formula->count; i++)
        formula_flatten(arena, formula->parts[i], kind, parts);
}

const Formula *formula_substitute(Arena *arena, Bank *bank, const Formula *formula,
                                  const Term *const *values, size_t count)
{
    if (formula->kind == FORMULA_ATOM)
        return formula_atom(arena, term_substitute(bank, formula->term, values, count));
    Formula *copy = formula_copy(arena, formula);
    for (uint32_t i = 0; i < formula->count; i++)
        copy->parts[i] = formula_substitute(arena, bank, formula->parts[i], values, count);
    return copy;
}

uint32_t formula_variables(const Formula *formula)
{
    uint32_t variables = formula->term ? formula->term->variables : 0;
    for (uint32_t i = 0; i < formula->count; i++) {
        const uint32_t inside = formula_variables(formula->parts[i]);
        variables = MAX(variables, inside);
    }
    return variables;
}

static void add_unbound(Arena *arena, const Term *term, const Map *bound, Map *found)
{
    budget_spend(2);
    if (term_is_variable(term) && !map_find(bound, variable_index(term)))
        map_add(arena, found, variable_index(term));
    for (uint32_t i = 0; i < term->arity; i++)
        add_unbound(arena, term->args[i], bound, found);
}

/* Nested quantifiers bind different indexes, so none that is bound here is also free. */
static void add_free_variables(Arena *arena, const Formula *formula, Map *bound, Map *found)
{
    if (formula_is_quantified(formula))
        map_add(arena, bound, variable_index(formula->term));
    else if (formula->kind == FORMULA_ATOM)
        add_unbound(arena, formula->term, bound, found);
    for (uint32_t i = 0; i < formula->count; i++)
        add_free_variables(arena, formula->parts[i], bound, found);
}

static bool is_other_atom(const Term *atom, Polarity polarity, void *predicate)
{
    (void)polarity;
    budget_spend(1);
    return atom->symbol != *(const Symbol *)predicate;
}

bool formula_mentions(const Formula *formula, Symbol predicate)
{
    return !formula_each_atom(formula, POLARITY_BOTH, is_other_atom, &predicate);
}

bool formula_contains(const Formula *formula, const Term *term)
{
    budget_spend(1);
    for (uint32_t i = 0; i < formula->count; i++)
        if (formula_contains(formula->parts[i], term))
            return true;
    return formula->kind == FORMULA_ATOM && term_contains(formula->term, term);
}

void formula_free_variables(Arena *arena, const Formula *formula, Map *found)
{
    add_free_variables(arena, formula, &(Map){0}, found);
}

Polarity formula_part_polarity(const Formula *formula, uint32_t index, Polarity polarity)
{
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR || polarity == POLARITY_BOTH)
        return POLARITY_BOTH;
    if (formula->kind == FORMULA_NOT || (formula->kind == FORMULA_IMPLIES && index == 0))
        return polarity ^ POLARITY_BOTH;
    return polarity;
}

bool formula_each_atom(const Formula *formula, Polarity polarity, AtomVisitor *visit, void *context)
{
    if (formula->kind == FORMULA_ATOM)
        return visit(formula->term, polarity, context);
    for (uint32_t i = 0; i < formula->count; i++)
        if (!formula_each_atom(formula->parts[i], formula_part_polarity(formula, i, polarity),
                               visit, context))
            return false;
    return true;
}

void term_symbols(Arena *arena, const Term *term, Polarity polarity, Map *symbols)
{
    if (term_is_variable(term))
        return;
    *map_at(arena, symbols, term->symbol) |= polarity;
    for (uint32_t i = 0; i < term->arity; i++)
        term_symbols(arena, term->args[i], polarity, symbols);
}

typedef struct {
    Arena *arena;
    Map *symbols;
} Collector;

static bool collect_symbols(const Term *atom, Polarity polarity, void *context)
{
    const Collector *collector = context;
    term_symbols(collector->arena, atom, polarity, collector->symbols);
    return true;
}

void formula_symbols(Arena *arena, const Formula *formula, Map *symbols)
{
    formula_each_atom(formula, POLARITY_POSITIVE, collect_symbols, &(Collector){arena, symbols});
}
