#include "eval/object/guard.h"

#include "logic/number.h"

/* Each is tried alone, which reads the whole body. */
enum { MOST_TRIED_ALONE = 4 };

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Term *variable;
    Terms inner; /* The variables that are bound between the quantifier and the part in hand. */
    Terms atoms, equations;
} Finder;

static bool is_known_outside(const Finder *finder, const Term *term)
{
    vec_each (variable, &finder->inner)
        if (term_contains(term, *variable))
            return false;
    return !term_contains(term, finder->variable);
}

static bool is_among(const Term *atom, const Term *const *atoms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (atoms[i] == atom)
            return true;
    return false;
}

static void offer(Finder *finder, const Term *atom)
{
    if (atom->arity != 2 ||
        (atom->args[0] != finder->variable && atom->args[1] != finder->variable))
        return;
    const Term *source = guard_source(atom, finder->variable);
    const bool equation = atom->symbol == SYMBOL_EQUAL;
    /* The owner of a value may be quantified further in, as in ∀v, x Age(x, v) ⇒ …. */
    const bool fits = equation ? is_known_outside(finder, source)
                               : theory_attribute(finder->theory, atom->symbol) &&
                                     !term_contains(atom->args[0], finder->variable);
    Terms *list = equation ? &finder->equations : &finder->atoms;
    if (fits && !is_among(atom, list->at, list->count))
        vec_push(finder->arena, list, atom);
}

static void gather(Finder *finder, const Formula *formula)
{
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM)
        offer(finder, formula->term);
    if (formula_is_quantified(formula))
        vec_push(finder->arena, &finder->inner, formula->term);
    for (uint32_t i = 0; i < formula->count; i++)
        gather(finder, formula->parts[i]);
    finder->inner.count -= formula_is_quantified(formula);
}

/* The formula's truth where the guards are false, whatever the other atoms are. */
static Truth truth_without(const Formula *formula, const Term *const *guards, size_t count)
{
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM)
        return is_among(formula->term, guards, count) ? TRUTH_FALSE : TRUTH_UNKNOWN;
    if (formula->count == 0)
        return (Truth)(formula->kind == FORMULA_TRUE);
    const bool denies = formula->kind == FORMULA_NOT || formula->kind == FORMULA_IMPLIES;
    Truth whole = truth_without(formula->parts[0], guards, count);
    whole = denies && whole != TRUTH_UNKNOWN ? (Truth)(whole == TRUTH_FALSE) : whole;
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR) {
        const Truth right =
            whole == TRUTH_UNKNOWN ? whole : truth_without(formula->parts[1], guards, count);
        return right == TRUTH_UNKNOWN ? right
                                      : (Truth)((whole == right) == (formula->kind == FORMULA_IFF));
    }
    const Truth decisive = (Truth)(formula->kind != FORMULA_AND);
    for (uint32_t i = 1; i < formula->count && whole != decisive; i++) {
        const Truth part = truth_without(formula->parts[i], guards, count);
        whole = part == decisive || part == TRUTH_UNKNOWN ? part : whole;
    }
    return whole;
}

Terms guards_find(Arena *arena, const Theory *theory, const Formula *quantified)
{
    const Formula *body = quantified->parts[0];
    const Truth wanted = (Truth)(quantified->kind == FORMULA_FORALL);
    Finder finder = {arena, theory, .variable = quantified->term};
    gather(&finder, body);
    Terms all = finder.atoms;
    const size_t of_attributes = all.count;
    vec_each (equation, &finder.equations)
        vec_push(arena, &all, *equation);
    for (size_t i = 0; i < MIN(all.count, MOST_TRIED_ALONE); i++)
        if (truth_without(body, &all.at[i], 1) == wanted)
            return (Terms){&all.at[i], 1, 1};
    all.count = of_attributes;
    return all.count > 1 && truth_without(body, all.at, all.count) == wanted ? all : (Terms){0};
}
