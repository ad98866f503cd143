#include "models/propositional.h"

#include "logic/number.h"
#include "sat/count.h"

bool propositional_atoms(Arena *arena, const Formula *sentence, Map *atoms)
{
    const Term *atom = sentence->term;
    if (formula_is_quantified(sentence) ||
        (atom && (atom->symbol <= SYMBOL_IS_NUMBER || number_is_computed(atom))))
        return false;
    if (atom)
        *map_at(arena, atoms, atom->id) = (uintptr_t)atom;
    for (uint32_t i = 0; i < sentence->count; i++)
        if (!propositional_atoms(arena, sentence->parts[i], atoms))
            return false;
    return true;
}

static size_t index_of(const Map *atoms, const Term *atom)
{
    const char *value = (const char *)map_find(atoms, atom->id);
    return (size_t)(value - (const char *)atoms->entries.at) / sizeof(MapEntry);
}

/* Whether a part must keep its value, or be negated, for the junction to be a disjunction. */
static bool keeps_sign(const Formula *formula, uint32_t index)
{
    return formula->kind == FORMULA_OR || (formula->kind == FORMULA_IMPLIES && index == 1);
}

/* ⊤ and ⊥ are the empty conjunction and disjunction, and ¬A is the negated conjunction of A. */
static bool is_negated_disjunction(const Formula *formula)
{
    return formula->kind == FORMULA_AND || formula->kind == FORMULA_TRUE;
}

static bool is_parity(const Formula *formula)
{
    return formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR;
}

bool propositional_truth(const Formula *sentence, const Map *atoms, uint64_t row)
{
    budget_spend(2);
    if (sentence->kind == FORMULA_ATOM)
        return row >> (atoms->entries.count - 1 - index_of(atoms, sentence->term)) & 1;
    if (is_parity(sentence))
        return (propositional_truth(sentence->parts[0], atoms, row) ==
                propositional_truth(sentence->parts[1], atoms, row)) ==
               (sentence->kind == FORMULA_IFF);
    bool any = false;
    for (uint32_t i = 0; i < sentence->count && !any; i++)
        any = propositional_truth(sentence->parts[i], atoms, row) == keeps_sign(sentence, i);
    return any != is_negated_disjunction(sentence);
}

/* Clauses for counting. Unlike the clausifier's, each new variable is defined in both directions,
 * so that it has one value in each row and the count is kept. */
typedef struct {
    Arena *arena;
    const Map *atoms;
    SatLiterals clauses, stack;
    int variables;
} Circuit;

static void add_clause(Circuit *circuit, const int *literals, size_t count)
{
    for (size_t i = 0; i <= count; i++)
        vec_push(circuit->arena, &circuit->clauses, i < count ? literals[i] : 0);
}

static int wire(Circuit *circuit, const Formula *formula, int output);

static size_t push_disjuncts(Circuit *circuit, const Formula *formula)
{
    const size_t first = circuit->stack.count;
    vec_reserve(circuit->arena, &circuit->stack, first + 1);
    for (uint32_t i = 0; i < formula->count; i++)
        vec_push(circuit->arena, &circuit->stack,
                 wire(circuit, formula->parts[i], 0) * (keeps_sign(formula, i) ? 1 : -1));
    return first;
}

/* A literal that is equivalent to the formula: `output`, unless that is 0. */
static int wire(Circuit *circuit, const Formula *formula, int output)
{
    budget_spend(10);
    if (formula->kind == FORMULA_NOT)
        return -wire(circuit, formula->parts[0], -output);
    if (formula->kind == FORMULA_ATOM && !output)
        return (int)index_of(circuit->atoms, formula->term) + 1;
    output = output ? output : ++circuit->variables;
    if (formula->kind == FORMULA_ATOM) {
        const int atom = wire(circuit, formula, 0);
        add_clause(circuit, (int[]){-output, atom}, 2);
        add_clause(circuit, (int[]){output, -atom}, 2);
    } else if (is_parity(formula)) {
        const int left = wire(circuit, formula->parts[0], 0),
                  right = wire(circuit, formula->parts[1], 0);
        const int same = formula->kind == FORMULA_IFF ? output : -output;
        for (int a = -1; a <= 1; a += 2)
            for (int b = -1; b <= 1; b += 2)
                add_clause(circuit, (int[]){a * left, b * right, a * b * same}, 3);
    } else {
        const int any = is_negated_disjunction(formula) ? -output : output;
        const size_t first = push_disjuncts(circuit, formula);
        for (size_t i = first; i < circuit->stack.count; i++)
            add_clause(circuit, (int[]){any, -circuit->stack.at[i]}, 2);
        vec_push(circuit->arena, &circuit->stack, -any);
        add_clause(circuit, circuit->stack.at + first, circuit->stack.count - first);
        circuit->stack.count = first;
    }
    return output;
}

static void require(Circuit *circuit, const Formula *formula, bool holds)
{
    if (formula->kind == FORMULA_ATOM) {
        add_clause(circuit, (int[]){wire(circuit, formula, 0) * (holds ? 1 : -1)}, 1);
    } else if (formula->kind == FORMULA_NOT) {
        require(circuit, formula->parts[0], !holds);
    } else if (is_parity(formula)) {
        const bool simple = formula->parts[1]->kind == FORMULA_ATOM;
        const int side = wire(circuit, formula->parts[simple], 0);
        wire(circuit, formula->parts[!simple],
             holds == (formula->kind == FORMULA_IFF) ? side : -side);
    } else if (holds == is_negated_disjunction(formula)) {
        for (uint32_t i = 0; i < formula->count; i++)
            require(circuit, formula->parts[i], !keeps_sign(formula, i));
    } else {
        const size_t first = push_disjuncts(circuit, formula);
        add_clause(circuit, circuit->stack.at + first, formula->count);
        circuit->stack.count = first;
    }
}

const char *propositional_count(Arena *arena, const Formulas *sentences, const Map *atoms)
{
    Circuit circuit = {.arena = arena, .atoms = atoms, .variables = (int)atoms->entries.count};
    vec_each (sentence, sentences)
        require(&circuit, *sentence, true);
    mpz_srcptr count = count_assignments(arena, &circuit.clauses, circuit.variables);
    return mpz_get_str(arena_alloc(arena, mpz_sizeinbase(count, 10) + 2), 10, count);
}
