/* Makes a clause as simple as the active clauses allow. */
#include "prover/search.h"

#include "logic/number.h"
#include "logic/subsume.h"

Derived *derived_new(Search *search, const Inference *inference, const Literal *literals,
                     size_t count)
{
    Derived *clause = arena_alloc(search->arena, sizeof *clause + count * sizeof *literals);
    *clause = (Derived){.count = count,
                        .id = search->clauses.count,
                        .date = search->units.clock,
                        .conditions = conditions_keep(search, inference),
                        .inference = *inference};
    for (uint32_t i = 0; i < count; i++) {
        clause->literals[i] = literals[i];
        clause->variables = MAX(clause->variables, literals[i].atom->variables);
    }
    const bool replaces = inference->kind == BY_SIMPLIFYING || inference->kind == BY_CUTTING;
    for (uint32_t i = 0; i < 2 && inference->parents[i]; i++) {
        clause->from_goal |= inference->parents[i]->from_goal;
        if (!replaces || i == 0)
            clause->depth = MAX(clause->depth, inference->parents[i]->depth + !replaces);
    }
    vec_push(search->arena, &search->clauses, clause);
    budget_spend(8);
    return clause;
}

uint64_t literals_hash(const Literals *literals)
{
    uint64_t hash = 0;
    vec_each (literal, literals)
        hash += hash_mix(0, 2 * (uint64_t)literal->atom->id + literal->positive);
    return hash;
}

bool derived_has_literals(const Derived *clause, const Literals *literals)
{
    if (clause->count != literals->count)
        return false;
    vec_each (literal, literals) {
        budget_spend(1 + clause->count / 16);
        uint32_t i = 0;
        while (i < clause->count && clause->literals[i].atom != literal->atom)
            i++;
        if (i == clause->count || clause->literals[i].positive != literal->positive)
            return false;
    }
    return true;
}

Derived *simplify_copy(Search *search, Derived *clause)
{
    conditions_inherit(search, clause, NULL);
    Derived *copy = derived_new(search, &(Inference){.kind = BY_SIMPLIFYING, .parents = {clause}},
                                clause->literals, clause->count);
    copy->date = 0;
    return copy;
}

const Term *equation_make(Search *search, const Term *left, const Term *right)
{
    budget_spend(4);
    return left->id > right->id ? term_binary(search->bank, SYMBOL_EQUAL, left, right)
                                : term_binary(search->bank, SYMBOL_EQUAL, right, left);
}

const Term *equation_mirror(Search *search, const Term *equation)
{
    return term_binary(search->bank, SYMBOL_EQUAL, equation->args[1], equation->args[0]);
}

/* The one pair of arguments in which two terms differ, if there is just one. */
static bool descend_to_difference(const Term **left, const Term **right)
{
    if ((*left)->symbol != (*right)->symbol)
        return false;
    uint32_t differences = 0, at = 0;
    for (uint32_t i = 0; i < (*left)->arity; i++) {
        if ((*left)->args[i] != (*right)->args[i]) {
            differences++;
            at = i;
        }
    }
    if (differences != 1)
        return false;
    *left = (*left)->args[at];
    *right = (*right)->args[at];
    return true;
}

/* Whether the sides are joined by the known laws, or by one use of an equation inside them. */
static bool equation_follows(Search *search, const Term *left, const Term *right)
{
    if (ac_joinable(search, left, right))
        return true;
    while (descend_to_difference(&left, &right)) {
        const UnitRule *rule = units_decide(search, equation_make(search, left, right));
        if (rule && rule->clause->literals[0].positive) {
            conditions_borrow(search, rule->conditions);
            return true;
        }
    }
    return false;
}

/* Evaluates and rewrites a side or an atom in place. False if it is too large to go on with. */
static bool side_simplify(Search *search, const Term **side)
{
    if (search->signature.has_arithmetic && (*side)->size <= search->size_limit)
        *side = signature_evaluate(&search->signature, *side);
    *side = units_rewrite(search, *side);
    return (*side)->size <= search->size_limit;
}

/* The truth of a rewritten literal's atom. If that is unknown, `atom` is set. */
static Truth atom_decide(Search *search, DraftLiteral literal, const Term **atom)
{
    const Signature *signature = &search->signature;
    const Term *left = *atom = literal.left, *right = literal.right;
    if (right) {
        if (left == right)
            return TRUTH_TRUE;
        if (!left->arity && term_is_rigid(signature, left) && term_is_rigid(signature, right))
            return TRUTH_FALSE;
        if (literal.positive && equation_follows(search, left, right))
            return TRUTH_TRUE;
        *atom = equation_make(search, left, right);
    } else if (left->symbol <= SYMBOL_IS_NUMBER) {
        const Truth truth = number_decide(search->bank, left);
        if (truth != TRUTH_UNKNOWN)
            return truth;
    }
    const UnitRule *rule = units_decide(search, *atom);
    if (!rule)
        return TRUTH_UNKNOWN;
    conditions_borrow(search, rule->conditions);
    return rule->clause->literals[0].positive ? TRUTH_TRUE : TRUTH_FALSE;
}

bool simplify_draft(Search *search)
{
    Literals *literals = &search->literals;
    literals->count = 0;
    marks_clear(search);
    vec_reserve(search->arena, literals, search->draft.count);
    vec_each (draft, &search->draft) {
        if (!side_simplify(search, &draft->left) ||
            (draft->right && !side_simplify(search, &draft->right))) {
            search->incomplete = true;
            return false;
        }
        const Term *atom;
        const Truth truth = atom_decide(search, *draft, &atom);
        if (truth != TRUTH_UNKNOWN) {
            if ((truth == TRUTH_TRUE) == draft->positive)
                return false;
            continue;
        }
        budget_spend(2);
        const Literal literal = {atom, draft->positive};
        const unsigned signs = mark_literal(search, literal);
        if (signs & sign_bit(!literal.positive))
            return false;
        if (!signs)
            literals->at[literals->count++] = literal;
    }
    return true;
}

static bool literals_unchanged(const Literals *literals, const Derived *clause)
{
    if (literals->count != clause->count)
        return false;
    for (uint32_t i = 0; i < clause->count; i++)
        if (literals->at[i].atom != clause->literals[i].atom)
            return false;
    return true;
}

Derived *simplify_replace(Search *search, const Inference *inference)
{
    Derived *clause = inference->parents[0];
    conclude_unify(search, inference);
    conclude_draft(search, inference);
    unifier_undo(&search->unifier, 0);
    conditions_inherit(search, clause, NULL);
    if (inference->kind == BY_CUTTING)
        conditions_borrow(search, inference->parents[1]->conditions);
    const bool needed = simplify_draft(search);
    if (needed && inference->kind == BY_SIMPLIFYING && clause->state != STATE_REDUNDANT &&
        literals_unchanged(&search->literals, clause))
        return clause;
    conditions_supersede(search, clause);
    return needed ? derived_new(search, inference, search->literals.at, search->literals.count)
                  : NULL;
}

Derived *simplify_by_units(Search *search, Derived *clause)
{
    /* The statements that names differ would otherwise be dropped as true. */
    if (clause->inference.kind == BY_UNIQUE_NAMES)
        return clause;
    for (;;) {
        Derived *simpler =
            simplify_replace(search, &(Inference){.kind = BY_SIMPLIFYING, .parents = {clause}});
        if (!simpler || simpler == clause || !search->signature.has_arithmetic)
            return simpler;
        clause = simpler;
    }
}

/* x ≠ t ∨ C is as good as C with t for x. */
static bool find_binding(Derived *clause, Inference *inference)
{
    for (uint32_t i = 0; i < clause->count; i++) {
        const Term *atom = clause->literals[i].atom;
        if (clause->literals[i].positive || !is_equation(atom))
            continue;
        for (uint32_t side = 0; side < 2; side++) {
            const Term *variable = atom->args[side], *value = atom->args[1 - side];
            if (term_is_variable(variable) && !term_contains(value, variable)) {
                *inference = (Inference){
                    .kind = BY_EQUALITY_RESOLUTION, .parents = {clause}, .literals = {i}};
                return true;
            }
        }
    }
    return false;
}

Derived *simplify_fully(Search *search, Derived *clause)
{
    while (clause) {
        if (clause->date < search->units.newest || search->signature.has_arithmetic)
            clause = simplify_by_units(search, clause);
        if (!clause)
            break;
        redundancy_prepare(clause);
        Inference inference;
        if (!find_binding(clause, &inference)) {
            uint32_t cut;
            Derived *general = redundancy_find(search, clause, &cut);
            if (!general)
                break;
            if (cut == SUBSUMPTION_NO_CUT) {
                conditions_inherit(search, clause, NULL);
                conditions_borrow(search, general->conditions);
                conditions_supersede(search, clause);
                return NULL;
            }
            inference =
                (Inference){.kind = BY_CUTTING, .parents = {clause, general}, .literals = {cut}};
        }
        clause = simplify_replace(search, &inference);
    }
    return clause;
}
