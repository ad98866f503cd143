#include "decide/checker/assignment.h"

#include "eval/object/guard.h"

typedef struct Scope {
    const Term *variable, *guard;
    Value value;
    const struct Scope *outer;
} Scope;

void portrait_suppose(Portrait *portrait, Property property, Value value)
{
    if (map_add(portrait->arena, &portrait->places, property)) {
        *map_find(&portrait->places, property) = portrait->facts.count;
        vec_push(portrait->arena, &portrait->facts, (Fact){.property = property});
    }
    portrait->facts.at[*map_find(&portrait->places, property)].value = value;
}

Value portrait_look_up(Portrait *portrait, Symbol predicate, const Term *second)
{
    const Property property = property_of(predicate, second);
    const Column *column =
        portrait->table && !second ? table_column(portrait->table, predicate) : NULL;
    const uint32_t cell = column ? column_cell(column, portrait->row) : CELL_UNKNOWN;
    portrait->allowance--;
    if (cell != CELL_UNKNOWN)
        return (Value){VALUE_EXACTLY, column->attribute.values.at[cell - 1]};
    const uint64_t *place = map_find(&portrait->places, property);
    if (place && portrait->facts.at[*place].value.kind != VALUE_UNKNOWN)
        return portrait->facts.at[*place].value;
    if (portrait->gaps++ == 0)
        portrait->gap = property;
    return (Value){VALUE_UNKNOWN, NULL};
}

static Truth negation(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? truth : (Truth)(truth == TRUTH_FALSE);
}

static Truth is_among(Value value, const Term *const *terms, size_t count)
{
    for (size_t i = 0; value.kind == VALUE_EXACTLY && i < count; i++)
        if (value.term == terms[i])
            return TRUTH_TRUE;
    return value.kind == VALUE_UNKNOWN ? TRUTH_UNKNOWN : TRUTH_FALSE;
}

static Value value_of(Portrait *portrait, const Term *term, const Scope *scope)
{
    for (; term_is_variable(term); scope = scope->outer)
        if (scope->variable == term)
            return scope->value;
    if (term->arity == 0)
        return (Value){VALUE_EXACTLY, term};
    const Value left = value_of(portrait, term->args[0], scope),
                right = value_of(portrait, term->args[1], scope);
    if (left.kind != VALUE_EXACTLY || right.kind != VALUE_EXACTLY)
        return (Value){VALUE_UNKNOWN, NULL};
    if (!portrait->bank)
        portrait->bank = bank_fork(portrait->arena, portrait->theory->bank);
    term = number_evaluate(portrait->bank,
                           term_binary(portrait->bank, term->symbol, left.term, right.term));
    return term->arity ? (Value){VALUE_UNKNOWN, NULL} : (Value){VALUE_EXACTLY, term};
}

/* A value that is not exact stands for all that no constant of the sentences tells apart, so only
 * its relation to such a constant, which `written` says that the right side is, can be told. */
static Truth relate(const Portrait *portrait, Symbol relation, Value left, Value right,
                    bool written)
{
    const Bank *bank = portrait->bank ? portrait->bank : portrait->theory->bank;
    if (left.kind == VALUE_UNKNOWN || right.kind != VALUE_EXACTLY ||
        (left.kind != VALUE_EXACTLY && !written))
        return TRUTH_UNKNOWN;
    if (relation == SYMBOL_EQUAL)
        return is_among(left, &right.term, 1);
    if (left.kind < VALUE_BELOW || !number_value(bank, left.term) ||
        !number_value(bank, right.term))
        return TRUTH_UNKNOWN;
    const int order = mpq_cmp(number_value(bank, left.term), number_value(bank, right.term));
    return (Truth)number_order_satisfies(relation, order ? order : (int)left.kind - VALUE_EXACTLY);
}

static bool is_written(const Term *term)
{
    return term->arity == 0 && !term_is_variable(term);
}

static Truth evaluate_relation(Portrait *portrait, const Term *atom, const Scope *scope)
{
    const bool turned = is_written(atom->args[0]);
    const Value left = value_of(portrait, atom->args[turned], scope),
                right = value_of(portrait, atom->args[!turned], scope);
    return relate(portrait, turned ? relation_converse(atom->symbol) : atom->symbol, left, right,
                  is_written(atom->args[!turned]));
}

static Truth evaluate_atom(Portrait *portrait, const Term *atom, const Scope *scope)
{
    for (const Scope *bound = scope; bound; bound = bound->outer)
        if (bound->guard == atom)
            return TRUTH_TRUE;
    if (atom->symbol < SYMBOL_FIRST_NAMED)
        return evaluate_relation(portrait, atom, scope);
    const Term *second = atom->arity == 2 ? atom->args[1] : NULL;
    if (second && theory_attribute(portrait->theory, atom->symbol)) {
        const Value own = portrait_look_up(portrait, atom->symbol, NULL);
        return own.kind == VALUE_NONE
                   ? TRUTH_FALSE
                   : relate(portrait, SYMBOL_EQUAL, own, value_of(portrait, second, scope),
                            is_written(second));
    }
    const Group *group = map_pointer(portrait->groups, atom->symbol);
    if (group)
        return is_among(portrait_look_up(portrait, group->attribute->predicate, NULL),
                        group->values.at, group->values.count);
    const ValueKind kind = portrait_look_up(portrait, atom->symbol, second).kind;
    return kind == VALUE_UNKNOWN ? TRUTH_UNKNOWN : (Truth)(kind == VALUE_UNNAMED);
}

static Truth evaluate(Portrait *portrait, const Formula *formula, const Scope *scope);

static Truth evaluate_instance(Portrait *portrait, const Formula *formula, const Term *guard,
                               const Scope *scope)
{
    const Scope inner = {formula->term, guard,
                         guard->symbol == SYMBOL_EQUAL
                             ? value_of(portrait, guard_source(guard, formula->term), scope)
                             : portrait_look_up(portrait, guard->symbol, NULL),
                         scope};
    if (inner.value.kind == VALUE_UNKNOWN)
        return TRUTH_UNKNOWN;
    if (inner.value.kind == VALUE_NONE)
        return (Truth)(formula->kind == FORMULA_FORALL);
    return evaluate(portrait, formula->parts[0], &inner);
}

/* The variable is the object itself, or has guards. */
static Truth evaluate_quantifier(Portrait *portrait, const Formula *formula, const Scope *scope)
{
    const Terms *guards = map_pointer(portrait->guards, (uintptr_t)formula);
    if (!guards) {
        const Terms found = guards_find(portrait->lasting, portrait->theory, formula);
        guards = arena_copy(portrait->lasting, &found, sizeof found);
        *map_at(portrait->lasting, portrait->guards, (uintptr_t)formula) = (uintptr_t)guards;
    }
    if (guards->count == 0)
        return evaluate(portrait, formula->parts[0], scope);
    const Truth decisive = (Truth)(formula->kind == FORMULA_EXISTS);
    Truth whole = negation(decisive);
    for (size_t i = 0; i < guards->count && whole != decisive; i++) {
        const Truth part = evaluate_instance(portrait, formula, guards->at[i], scope);
        whole = part == negation(decisive) ? whole : part;
    }
    return whole;
}

static Truth evaluate_connective(Portrait *portrait, const Formula *formula, const Scope *scope)
{
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR) {
        const Truth left = evaluate(portrait, formula->parts[0], scope);
        const Truth right = evaluate(portrait, formula->parts[1], scope);
        if (left == TRUTH_UNKNOWN || right == TRUTH_UNKNOWN)
            return TRUTH_UNKNOWN;
        return (Truth)((left == right) == (formula->kind == FORMULA_IFF));
    }
    const Truth decisive = formula->kind == FORMULA_AND ? TRUTH_FALSE : TRUTH_TRUE;
    Truth whole = negation(decisive);
    for (uint32_t i = 0; i < formula->count && whole != decisive; i++) {
        Truth part = evaluate(portrait, formula->parts[i], scope);
        if (formula->kind == FORMULA_IMPLIES && i == 0)
            part = negation(part);
        if (part != negation(decisive))
            whole = part;
    }
    return whole;
}

static Truth evaluate(Portrait *portrait, const Formula *formula, const Scope *scope)
{
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM)
        return evaluate_atom(portrait, formula->term, scope);
    if (formula->count == 0)
        return (Truth)(formula->kind == FORMULA_TRUE);
    if (formula->kind == FORMULA_NOT)
        return negation(evaluate(portrait, formula->parts[0], scope));
    if (formula_is_quantified(formula))
        return evaluate_quantifier(portrait, formula, scope);
    const size_t gaps = portrait->gaps;
    const Truth truth = evaluate_connective(portrait, formula, scope);
    if (truth != TRUTH_UNKNOWN)
        portrait->gaps = gaps;
    return truth;
}

Truth portrait_evaluate(Portrait *portrait, const Formula *sentence)
{
    return evaluate(portrait, sentence, NULL);
}
