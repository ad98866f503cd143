#include "arithmetic/unfolding.h"

#include "logic/arithmetic/constraint.h"
#include "logic/number.h"
#include "logic/unify.h"

enum { VALUES_AT_MOST = 16, DEPTH_AT_MOST = 200 };

typedef struct {
    const Term *head;
    const Formula *body;
    uint32_t variables;
    bool in_use; /* A recursive definition is unfolded once. */
} Definition;

typedef struct {
    Algebra algebra;
    Map definitions; /* By predicate. */
    uint32_t bound;  /* The variables in scope of what is being built. */
    uint32_t depth;
} Unfolder;

/* ---- Definitions */

static bool is_pattern(const Term *term)
{
    bool fits = term_is_ground(term) || term_is_variable(term) || term->symbol == SYMBOL_CONS;
    for (uint32_t i = 0; i < term->arity && fits; i++)
        fits = is_pattern(term->args[i]);
    return fits;
}

static bool may_be_defined(const Unfolder *unfolder, const Formula *side, const Terms *variables)
{
    const Term *atom = side->term;
    bool fits = side->kind == FORMULA_ATOM && atom->symbol >= SYMBOL_FIRST_NAMED &&
                !map_find(&unfolder->definitions, atom->symbol);
    for (uint32_t i = 0; fits && i < atom->arity; i++)
        fits = is_pattern(atom->args[i]);
    for (size_t i = 0; fits && i < variables->count; i++)
        fits = term_contains(atom, variables->at[i]);
    return fits;
}

/* Takes ∀x G ⇒ (P(x) ⇔ B), where G may be absent, as saying that P(x) is G ∧ B. */
static bool add_definition(Unfolder *unfolder, const Formula *sentence)
{
    Arena *arena = unfolder->algebra.arena;
    const Formula *formula = sentence;
    Terms variables = {0};
    Formulas parts = {0};
    for (; formula->kind == FORMULA_FORALL || formula->kind == FORMULA_IMPLIES;
         formula = formula->parts[formula->count - 1]) {
        if (formula->kind == FORMULA_FORALL)
            vec_push(arena, &variables, formula->term);
        else
            vec_push(arena, &parts, formula->parts[0]);
    }
    for (uint32_t side = 0; variables.count && formula->kind == FORMULA_IFF && side < 2; side++) {
        if (!may_be_defined(unfolder, formula->parts[side], &variables))
            continue;
        const Term *head = formula->parts[side]->term;
        vec_push(arena, &parts, formula->parts[1 - side]);
        *(Definition *)map_record(arena, &unfolder->definitions, head->symbol, sizeof(Definition)) =
            (Definition){head, formula_junction(arena, FORMULA_AND, parts.at, parts.count),
                         .variables = formula_variables(sentence)};
        return true;
    }
    return false;
}

/* A tuple that the variable is equated with, or that a definition has in its place; or NULL. */
typedef struct {
    const Unfolder *unfolder;
    const Term *variable, *tuple;
} TupleSearch;

static bool lacks_tuple(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    TupleSearch *search = context;
    const Definition *definition = map_pointer(&search->unfolder->definitions, atom->symbol);
    for (uint32_t i = 0; i < atom->arity && !search->tuple; i++) {
        const Term *other = definition                     ? definition->head->args[i]
                            : atom->symbol == SYMBOL_EQUAL ? atom->args[1 - i]
                                                           : NULL;
        if (atom->args[i] == search->variable && other && other->symbol == SYMBOL_CONS)
            search->tuple = other;
    }
    return !search->tuple;
}

/* A tuple of that length, of new variables. */
static const Term *new_tuple(Unfolder *unfolder, const Term *like)
{
    Bank *bank = unfolder->algebra.bank;
    if (like->symbol == SYMBOL_NIL)
        return like;
    if (like->symbol != SYMBOL_CONS)
        return term_variable(bank, unfolder->bound++);
    const Term *first = new_tuple(unfolder, like->args[0]);
    return term_binary(bank, SYMBOL_CONS, first, new_tuple(unfolder, like->args[1]));
}

/* ---- The result has only ∧, ∨, quantifiers and literals. */

typedef struct {
    FormulaKind kind;
    Formulas parts;
    bool settled;
} Parts;

static void add_part(Unfolder *unfolder, Parts *parts, const Formula *part)
{
    if (part->kind > FORMULA_FALSE)
        formula_flatten(unfolder->algebra.arena, part, parts->kind, &parts->parts);
    else
        parts->settled |= (part->kind == FORMULA_TRUE) == (parts->kind == FORMULA_OR);
}

static const Formula *join(Unfolder *unfolder, const Parts *parts)
{
    return parts->settled ? formula_truth(parts->kind == FORMULA_OR)
                          : formula_junction(unfolder->algebra.arena, parts->kind, parts->parts.at,
                                             parts->parts.count);
}

static const Formula *join_two(Unfolder *unfolder, FormulaKind kind, const Formula *left,
                               const Formula *right)
{
    Parts parts = {.kind = kind};
    add_part(unfolder, &parts, left);
    add_part(unfolder, &parts, right);
    return join(unfolder, &parts);
}

/* The formula, or its denial, with `values` for its free variables. */
static const Formula *unfold(Unfolder *unfolder, const Formula *formula, bool truth, Terms values);

static Terms values_for(Unfolder *unfolder, uint32_t count)
{
    return (Terms){.at = NEW_ARRAY(unfolder->algebra.arena, const Term *, count), .count = count};
}

static const Formula *unfold_atom(Unfolder *unfolder, const Term *atom, bool truth)
{
    Algebra *algebra = &unfolder->algebra;
    const Term *const *args = atom->args;
    if (atom->symbol == SYMBOL_EQUAL && args[0]->symbol == SYMBOL_CONS &&
        args[1]->symbol == SYMBOL_CONS) {
        Parts parts = {.kind = truth ? FORMULA_AND : FORMULA_OR};
        for (uint32_t i = 0; i < 2; i++) {
            const Term *part =
                term_binary(algebra->bank, SYMBOL_EQUAL, args[0]->args[i], args[1]->args[i]);
            add_part(unfolder, &parts, unfold_atom(unfolder, part, truth));
        }
        return join(unfolder, &parts);
    }
    Definition *definition = map_pointer(&unfolder->definitions, atom->symbol);
    Matcher matcher = {.arena = algebra->arena};
    if (definition && !definition->in_use && unfolder->depth < DEPTH_AT_MOST &&
        match(&matcher, definition->head, atom)) {
        const Terms values = values_for(unfolder, definition->variables);
        for (size_t i = 0; i < MIN(matcher.values.count, values.count); i++)
            values.at[i] = matcher.values.at[i];
        definition->in_use = true;
        const Formula *body = unfold(unfolder, definition->body, truth, values);
        definition->in_use = false;
        return body;
    }
    const Literal normal = literal_normalise(algebra, (Literal){atom, truth});
    return normal.atom ? formula_literal(algebra->arena, normal) : formula_truth(normal.positive);
}

/* The value for the variable that makes the sides of the equation equal; or NULL. */
static const Term *root_of(Algebra *algebra, const Term *equation, const Term *variable)
{
    const Polynomial difference = constraint_of(algebra, (Literal){equation, true}).polynomial;
    const Rational slope = polynomial_coefficient(difference, variable);
    if (!rational_sign(slope))
        return NULL;
    const Rational factor = rational_divide(algebra->arena, rational_of(-1), slope);
    const Term *root = polynomial_term(
        algebra, polynomial_add(algebra, polynomial_of(algebra, variable), factor, difference));
    return term_contains(root, variable) ? NULL : root;
}

static void add_once(Arena *arena, Terms *terms, const Term *term)
{
    vec_each (known, terms)
        if (*known == term)
            return;
    vec_push(arena, terms, term);
}

/* A few values, without which the unfolded formula lacks that truth value; or none. */
static Terms values_needed(Algebra *algebra, const Formula *formula, bool truth,
                           const Term *variable)
{
    Terms values = {0};
    Literal literal;
    budget_spend(2);
    if (formula_as_literal(formula, &literal)) {
        const Term *root = literal.atom->symbol == SYMBOL_EQUAL && literal.positive == truth
                               ? root_of(algebra, literal.atom, variable)
                               : NULL;
        if (root)
            vec_push(algebra->arena, &values, root);
        return values;
    }
    const bool needs_all = (formula->kind == FORMULA_AND) == truth;
    for (uint32_t i = 0; i < formula->count && !formula_is_quantified(formula); i++) {
        const Terms part = values_needed(algebra, formula->parts[i], truth, variable);
        if (needs_all && part.count && (!values.count || part.count < values.count))
            values = part;
        for (size_t k = 0; !needs_all && k < part.count; k++)
            add_once(algebra->arena, &values, part.at[k]);
        if (!needs_all && (!part.count || values.count > VALUES_AT_MOST))
            return (Terms){0};
    }
    return values;
}

/* Binds the last variable in scope, in a body that is unfolded. */
static const Formula *quantify(Unfolder *unfolder, bool some, const Formula *body)
{
    Algebra *algebra = &unfolder->algebra;
    const Term *variable = term_variable(algebra->bank, --unfolder->bound);
    if (!formula_contains(body, variable))
        return body;
    const Terms roots = values_needed(algebra, body, some, variable);
    if (!roots.count)
        return formula_quantify(algebra->arena, some ? FORMULA_EXISTS : FORMULA_FORALL, variable,
                                "x", body);
    const Terms values = values_for(unfolder, formula_variables(body));
    Parts instances = {.kind = some ? FORMULA_OR : FORMULA_AND};
    vec_each (root, &roots) {
        values.at[variable_index(variable)] = *root;
        add_part(unfolder, &instances, unfold(unfolder, body, true, values));
    }
    return join(unfolder, &instances);
}

static const Formula *unfold_quantifier(Unfolder *unfolder, const Formula *formula, bool truth,
                                        Terms values)
{
    const uint32_t outer = unfolder->bound;
    TupleSearch search = {unfolder, .variable = formula->term};
    formula_each_atom(formula->parts[0], POLARITY_BOTH, lacks_tuple, &search);
    values.at[variable_index(formula->term)] =
        new_tuple(unfolder, search.tuple ? search.tuple : formula->term);
    const Formula *result = unfold(unfolder, formula->parts[0], truth, values);
    while (unfolder->bound > outer)
        result = quantify(unfolder, (formula->kind == FORMULA_EXISTS) == truth, result);
    return result;
}

static const Formula *unfold_parts(Unfolder *unfolder, const Formula *formula, bool truth,
                                   Terms values)
{
    const bool equates = formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR;
    const bool agree = (formula->kind == FORMULA_IFF) == truth;
    Parts parts = {.kind = equates || (formula->kind == FORMULA_AND) == truth ? FORMULA_AND
                                                                              : FORMULA_OR};
    for (uint32_t i = 0; i < formula->count && !parts.settled; i++) {
        if (equates) {
            const Formula *left = unfold(unfolder, formula->parts[0], i, values);
            const Formula *right = unfold(unfolder, formula->parts[1], i != agree, values);
            add_part(unfolder, &parts, join_two(unfolder, FORMULA_OR, left, right));
            continue;
        }
        const bool same = formula_part_polarity(formula, i, POLARITY_POSITIVE) == POLARITY_POSITIVE;
        add_part(unfolder, &parts, unfold(unfolder, formula->parts[i], truth == same, values));
    }
    return join(unfolder, &parts);
}

static const Formula *unfold(Unfolder *unfolder, const Formula *formula, bool truth, Terms values)
{
    Bank *bank = unfolder->algebra.bank;
    budget_spend(10);
    if (formula->kind <= FORMULA_FALSE)
        return formula_truth((formula->kind == FORMULA_TRUE) == truth);
    unfolder->depth++;
    const Formula *result =
        formula->kind == FORMULA_ATOM
            ? unfold_atom(unfolder, term_substitute(bank, formula->term, values.at, values.count),
                          truth)
        : formula_is_quantified(formula) ? unfold_quantifier(unfolder, formula, truth, values)
                                         : unfold_parts(unfolder, formula, truth, values);
    unfolder->depth--;
    return result;
}

const Problem *problem_unfolded(Arena *arena, Bank *bank, const Problem *problem)
{
    Unfolder unfolder = {.algebra = {.arena = arena, .bank = bank}};
    Problem *unfolded = NEW(arena, Problem);
    *unfolded = problem_without_premises(problem);
    vec_each (premise, &problem->premises) {
        vec_push(arena, &unfolded->premises, *premise);
        if (add_definition(&unfolder, premise->formula))
            vec_last(&unfolded->premises).formula = formula_truth(true);
    }
    if (!unfolder.definitions.entries.count)
        return NULL;
    vec_each (premise, &unfolded->premises) {
        const Formula *given = premise->formula;
        premise->formula =
            unfold(&unfolder, given, true, values_for(&unfolder, formula_variables(given)));
        if (given->kind == FORMULA_ATOM) /* A fact keeps its row in the model. */
            premise->formula = join_two(&unfolder, FORMULA_AND, given, premise->formula);
    }
    return unfolded;
}
