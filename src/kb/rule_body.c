#include "kb/rule_body.h"

#include "logic/number.h"
#include "logic/print.h"

/* Past FEW_BODIES a disjunction that binds nothing becomes a predicate instead of being
 * multiplied out. */
enum { FEW_BODIES = 32, BODY_LIMIT = 100000, PARAMETER_LIMIT = 64 };

typedef VEC(Literals) Bodies;

static const Term *new_variable(RuleMaker *maker, const char *name)
{
    vec_push(maker->arena, &maker->names, name);
    return term_variable(maker->bank, maker->names.count - 1);
}

static const Formula *rectify(RuleMaker *maker, const Formula *formula, const Term **renamed,
                              uint32_t count)
{
    Arena *arena = maker->arena;
    budget_spend(5);
    if (formula->kind == FORMULA_ATOM)
        return formula_atom(arena, term_substitute(maker->bank, formula->term, renamed, count));
    Formula *copy = formula_copy(arena, formula);
    if (formula_is_quantified(formula))
        copy->term = renamed[variable_index(formula->term)] = new_variable(maker, formula->name);
    for (uint32_t i = 0; i < formula->count; i++)
        copy->parts[i] = rectify(maker, formula->parts[i], renamed, count);
    return copy;
}

const Formula *rule_rectify(RuleMaker *maker, const Formula *sentence)
{
    const uint32_t count = formula_variables(sentence);
    maker->names = (Strings){0};
    return count ? rectify(maker, sentence, NEW_ARRAY(maker->arena, const Term *, count), count)
                 : sentence;
}

const Term *rule_new_head(Bank *bank, const Terms *arguments)
{
    const Symbol symbol = symbol_fresh(bank, KIND_PREDICATE, "\tpart", arguments->count);
    return term_make(bank, symbol, arguments->at);
}

static bool fail(RuleMaker *maker, const char *cause, const char *fix)
{
    maker->cause = cause;
    maker->fix = fix;
    return false;
}

static const char *name_of(const RuleMaker *maker, const Term *term)
{
    return print_term(maker->arena, maker->bank, term, maker->names.at);
}

/* Adds the term's variables to a set, in the order in which they first occur. */
static void gather_variables(Arena *arena, const Term *term, Map *variables)
{
    if (term_is_variable(term))
        map_add(arena, variables, variable_index(term));
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        gather_variables(arena, term->args[i], variables);
}

Terms rule_free_variables(RuleMaker *maker, const Formula *formula)
{
    Map variables = {0};
    formula_free_variables(maker->arena, formula, &variables);
    Terms free = {0};
    vec_each (entry, &variables.entries)
        vec_push(maker->arena, &free, term_variable(maker->bank, entry->key));
    return free;
}

static bool is_arithmetic(RuleMaker *maker, const Term *term)
{
    if (term_is_ground(term) || term_is_variable(term))
        return true;
    if (symbol_is_operator(term->symbol))
        return is_arithmetic(maker, term->args[0]) && is_arithmetic(maker, term->args[1]);
    return fail(maker,
                string_format(maker->arena, "it has the function term %s", name_of(maker, term)),
                "rules for closed predicates are function-free: use a predicate for the function");
}

/* Moves arithmetic out of the atom's arguments into equalities. NULL after a failure. */
static const Term *flatten_atom(RuleMaker *maker, const Term *atom, Literals *body)
{
    atom = number_evaluate(maker->bank, atom);
    const Term **args = arena_copy(maker->arena, atom->args, atom->arity * sizeof *args);
    for (uint32_t i = 0; i < atom->arity; i++) {
        if (!is_arithmetic(maker, args[i]))
            return NULL;
        if (atom_is_test(atom) || term_is_ground(args[i]) || term_is_variable(args[i]))
            continue;
        const Term *value = new_variable(maker, NULL);
        vec_push(maker->arena, body,
                 (Literal){term_binary(maker->bank, SYMBOL_EQUAL, value, args[i]), true});
        args[i] = value;
    }
    return term_make(maker->bank, atom->symbol, args);
}

/* In what follows, a variable is bound if its value in `variables` is 1. */

static const Term *first_unbound(const Term *term, const Map *variables)
{
    if (term_is_variable(term)) {
        const uint64_t *bound = map_find(variables, variable_index(term));
        return bound && *bound ? NULL : term;
    }
    const Term *found = NULL;
    for (uint32_t i = 0; i < term->arity && !found && !term_is_ground(term); i++)
        found = first_unbound(term->args[i], variables);
    return found;
}

static bool bind_if_variable(Arena *arena, const Term *term, Map *variables)
{
    if (!term_is_variable(term) || !first_unbound(term, variables))
        return false;
    *map_at(arena, variables, variable_index(term)) = 1;
    return true;
}

static void bind_by_body(Arena *arena, const Literals *body, Map *variables)
{
    for (bool grown = true; grown;) {
        grown = false;
        budget_spend(5 * body->count);
        vec_each (literal, body) {
            const Term *atom = literal->atom;
            for (uint32_t i = 0; i < atom->arity && literal->positive; i++)
                if (!atom_is_test(atom) ||
                    (atom->symbol == SYMBOL_EQUAL && !first_unbound(atom->args[!i], variables)))
                    grown |= bind_if_variable(arena, atom->args[i], variables);
        }
    }
}

static bool is_computed_with(const Literals *body, const Term *variable)
{
    vec_each (literal, body) {
        const Term *atom = literal->atom;
        if (atom_is_test(atom) && term_contains(atom, variable) &&
            (atom->symbol != SYMBOL_EQUAL || atom->depth > 2))
            return true;
    }
    return false;
}

static bool fail_unbound(RuleMaker *maker, const Term *head, const Term *variable)
{
    const char *name = name_of(maker, variable);
    Text fix = {.arena = maker->arena};
    text_printf(&fix, "add a condition that says what %s is", name);
    if (!term_contains(head, variable))
        text_printf(&fix, ", or write ¬∃%s if there must be none", name);
    return fail(maker,
                string_format(maker->arena, "no positive literal binds its variable %s", name),
                text_string(&fix));
}

static bool make_safe(RuleMaker *maker, const Term *head, Literals *body, Map *variables)
{
    bind_by_body(maker->arena, body, variables);
    vec_each (entry, &variables->entries) {
        if (entry->value)
            continue;
        const Term *variable = term_variable(maker->bank, entry->key);
        if (!maker->domain || is_computed_with(body, variable))
            return fail_unbound(maker, head, variable);
        vec_push(maker->arena, body,
                 (Literal){term_unary(maker->bank, *maker->domain, variable), true});
        bind_by_body(maker->arena, body, variables);
    }
    return true;
}

/* Numbers the variables from 0 and records the rule. */
static void emit(RuleMaker *maker, ProgramRule rule, const Literals *body, const Map *variables)
{
    Arena *arena = maker->arena;
    const size_t count = maker->names.count;
    const Term **renamed = NEW_ARRAY(arena, const Term *, count);
    const char **names = NEW_ARRAY(arena, const char *, variables->entries.count);
    vec_each (entry, &variables->entries) {
        names[rule.variables] = maker->names.at[entry->key];
        renamed[entry->key] = term_variable(maker->bank, rule.variables++);
    }
    vec_each (literal, body)
        literal->atom = term_substitute(maker->bank, literal->atom, renamed, count);
    rule.head = term_substitute(maker->bank, rule.head, renamed, count);
    arena_release(arena, renamed, count * sizeof *renamed);
    rule.body = body->at;
    rule.count = body->count;
    rule.names = names;
    rule.source = maker->source;
    rule.classical = maker->classical;
    vec_push(arena, maker->rules, arena_copy(arena, &rule, sizeof rule));
    budget_spend(count / 16 + 10 * body->count);
}

static bool finish_rule(RuleMaker *maker, ProgramRule rule, const Literals *written)
{
    Literals body = {0};
    vec_each (literal, written) {
        const Term *atom = flatten_atom(maker, literal->atom, &body);
        if (!atom)
            return false;
        vec_push(maker->arena, &body, (Literal){atom, literal->positive});
    }
    rule.head = flatten_atom(maker, rule.head, &body);
    if (!rule.head)
        return false;

    Map variables = {0};
    for (uint32_t i = 0; i < rule.head->arity && rule.guarded; i++)
        bind_if_variable(maker->arena, rule.head->args[i], &variables);
    gather_variables(maker->arena, rule.head, &variables);
    vec_each (literal, &body)
        gather_variables(maker->arena, literal->atom, &variables);
    if (!make_safe(maker, rule.head, &body, &variables))
        return false;
    emit(maker, rule, &body, &variables);
    return true;
}

static bool conjoin(RuleMaker *maker, const Formula *formula, bool positive, Bodies *bodies);

static bool add_rules(RuleMaker *maker, ProgramRule rule, const Formula *formula, bool positive)
{
    Bodies bodies = {0};
    vec_push(maker->arena, &bodies, (Literals){0});
    if (!conjoin(maker, formula, positive, &bodies))
        return false;
    vec_each (body, &bodies)
        if (!finish_rule(maker, rule, body))
            return false;
    return true;
}

static void conjoin_literal(RuleMaker *maker, Literal literal, Bodies *bodies)
{
    budget_spend(bodies->count);
    vec_each (body, bodies)
        vec_push(maker->arena, body, literal);
}

/* Introduces a predicate for the formula with the sign `positive`; conjoins it if `holds`, and
 * its negation otherwise. */
static bool conjoin_part(RuleMaker *maker, const Formula *formula, bool positive, bool holds,
                         Bodies *bodies)
{
    const Terms parameters = rule_free_variables(maker, formula);
    if (parameters.count > PARAMETER_LIMIT)
        return fail(maker, "a quantified part of it has more than 64 free variables", NULL);
    const Term *head = rule_new_head(maker->bank, &parameters);
    const size_t before = maker->rules->count;
    const ProgramRule rule = {.head = head,
                              .guarded = true,
                              .meaning = positive ? formula : formula_not(maker->arena, formula),
                              .parameters = head};
    if (!add_rules(maker, rule, formula, positive))
        return false;
    if (maker->rules->count > before && vec_last(maker->rules)->head->symbol == head->symbol)
        conjoin_literal(maker, (Literal){head, holds}, bodies);
    else if (holds) /* The part can never be true. */
        bodies->count = 0;
    return true;
}

static bool binds_nothing_new(RuleMaker *maker, const Formula *formula, const Bodies *bodies)
{
    const Terms variables = rule_free_variables(maker, formula);
    vec_each (body, bodies) {
        Map bound = {0};
        bind_by_body(maker->arena, body, &bound);
        vec_each (variable, &variables)
            if (first_unbound(*variable, &bound))
                return false;
    }
    return true;
}

static bool part_is_positive(const Formula *formula, uint32_t index, bool positive)
{
    return formula_part_polarity(formula, index, POLARITY_POSITIVE) == POLARITY_POSITIVE
               ? positive
               : !positive;
}

static bool conjoin_alternatives(RuleMaker *maker, const Formula *formula, bool positive,
                                 Bodies *bodies)
{
    if (bodies->count > 1 && bodies->count * formula->count > FEW_BODIES &&
        binds_nothing_new(maker, formula, bodies))
        return conjoin_part(maker, formula, positive, true, bodies);
    Bodies all = {0};
    for (uint32_t i = 0; i < formula->count; i++) {
        Bodies copies = {0};
        vec_each (body, bodies)
            vec_push(maker->arena, &copies,
                     (Literals){arena_copy(maker->arena, body->at, body->count * sizeof(Literal)),
                                body->count, body->count});
        if (!conjoin(maker, formula->parts[i], part_is_positive(formula, i, positive), &copies))
            return false;
        vec_each (copy, &copies)
            vec_push(maker->arena, &all, *copy);
        if (all.count > BODY_LIMIT)
            return fail(maker, "its body has more than 100,000 alternatives",
                        "give its disjunctions closed predicates of their own");
    }
    *bodies = all;
    return true;
}

/* (A ∧ B) ∨ (¬A ∧ ¬B), with B negated unless `same`. */
static const Formula *agreement(Arena *arena, const Formula *formula, bool same)
{
    const Formula *left = formula->parts[0];
    const Formula *right = same ? formula->parts[1] : formula_not(arena, formula->parts[1]);
    return formula_binary(
        arena, FORMULA_OR, formula_binary(arena, FORMULA_AND, left, right),
        formula_binary(arena, FORMULA_AND, formula_not(arena, left), formula_not(arena, right)));
}

/* Adds the formula, or its negation, to each of the bodies. */
static bool conjoin(RuleMaker *maker, const Formula *formula, bool positive, Bodies *bodies)
{
    const FormulaKind kind = formula->kind;
    budget_spend(5);
    if (kind == (positive ? FORMULA_FALSE : FORMULA_TRUE))
        bodies->count = 0;
    if (kind == FORMULA_ATOM)
        conjoin_literal(maker, (Literal){formula->term, positive}, bodies);
    if (kind == FORMULA_IFF || kind == FORMULA_XOR)
        return conjoin(maker, agreement(maker->arena, formula, (kind == FORMULA_IFF) == positive),
                       true, bodies);
    if (kind == (positive ? FORMULA_FORALL : FORMULA_EXISTS))
        return conjoin_part(maker, formula, !positive, false, bodies);
    if (positive ? kind == FORMULA_OR || kind == FORMULA_IMPLIES : kind == FORMULA_AND)
        return conjoin_alternatives(maker, formula, positive, bodies);
    for (uint32_t i = 0; i < formula->count; i++)
        if (!conjoin(maker, formula->parts[i], part_is_positive(formula, i, positive), bodies))
            return false;
    return true;
}

bool rule_add(RuleMaker *maker, const Term *head, const Formula *body, bool guarded)
{
    return add_rules(maker, (ProgramRule){.head = head, .guarded = guarded}, body, true);
}
