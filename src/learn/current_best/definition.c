#include "learn/current_best/definition.h"

#include "logic/print.h"

enum { DISJUNCT_LIMIT = 10000 };

uint64_t conditions_digest(const Features *features, const Conditions *conditions)
{
    uint64_t digest = 0;
    vec_each (condition, conditions)
        digest |= UINT64_C(1) << (condition->feature - features->features.at) % 64;
    return digest;
}

Disjunct *disjunct_new(Arena *arena, const Features *features, const Conditions *conditions)
{
    const size_t count = conditions->count;
    Disjunct *disjunct = NEW(arena, Disjunct);
    disjunct->guards = (Conditions){NEW_ARRAY(arena, Condition, count), 0, count};
    disjunct->conditions = (Conditions){
        arena_copy(arena, conditions->at, count * sizeof *conditions->at), count, count};
    disjunct->formula = conjunction_formula(arena, features, conditions);
    disjunct->tested = conditions_digest(features, conditions);
    return disjunct;
}

void definition_copy(Arena *arena, Definition *copy, const Definition *definition)
{
    vec_reserve(arena, copy, definition->count);
    copy->count = definition->count;
    for (size_t i = 0; i < definition->count; i++)
        copy->at[i] = definition->at[i];
}

const Formula *definition_sentence(Arena *arena, const Features *features,
                                   const Definition *definition)
{
    const Formula **parts = NEW_ARRAY(arena, const Formula *, definition->count + 1);
    for (size_t i = 0; i < definition->count; i++)
        parts[i] = definition->at[i]->formula;
    return features_define(arena, features,
                           formula_junction(arena, FORMULA_OR, parts, definition->count));
}

size_t definition_size(const Definition *definition)
{
    size_t size = 0;
    vec_each (disjunct, definition)
        size += (*disjunct)->conditions.count;
    return size;
}

/* ---- From a sentence */

typedef struct {
    Arena *arena;
    const Features *features;
    const Term *object;
    const char *flaw;
} Translation;

static bool read_unary(const Feature *feature, Symbol predicate, Condition *condition)
{
    const Attribute *attribute = &feature->column.attribute;
    if (feature->unary && predicate == attribute->predicate) {
        *condition = condition_is(feature, CODE_TRUE);
        return true;
    }
    const Term *yes = attribute->flag_value;
    if (!feature->unary && predicate == attribute->flag)
        return condition_in(feature, predicate, &(Terms){&yes, 1, 1}, condition);
    vec_each (category, &attribute->categories)
        if (predicate == category->predicate)
            return condition_in(feature, predicate, &category->values, condition);
    return false;
}

static const Feature *feature_of(const Translation *translation, const Formula *formula)
{
    const Term *atom = formula->term;
    if (formula->kind == FORMULA_ATOM && atom->arity == 2 && atom->args[0] == translation->object)
        vec_each (feature, &translation->features->features)
            if (feature->column.attribute.predicate == atom->symbol)
                return feature;
    return NULL;
}

static bool read_atom(const Translation *translation, const Formula *formula, Condition *condition)
{
    const Term *atom = formula->term;
    if (atom->arity == 1 && atom->args[0] == translation->object)
        vec_each (feature, &translation->features->features)
            if (read_unary(feature, atom->symbol, condition))
                return true;
    const Feature *feature = feature_of(translation, formula);
    if (!feature || atom->args[1]->arity || !term_is_ground(atom->args[1]))
        return false;
    const uint32_t code = feature_code(feature, atom->args[1]);
    *condition = (Condition){feature, {MAX(code, 1), code}, SYMBOL_EQUAL, atom->args[1], false};
    return true;
}

static Symbol comparison_reversed(Symbol comparison)
{
    static const Symbol reversed[] = {[SYMBOL_LESS] = SYMBOL_GREATER,
                                      [SYMBOL_LESS_EQUAL] = SYMBOL_GREATER_EQUAL,
                                      [SYMBOL_GREATER] = SYMBOL_LESS,
                                      [SYMBOL_GREATER_EQUAL] = SYMBOL_LESS_EQUAL};
    return reversed[comparison];
}

static Conjunctions only(Arena *arena, Condition condition, bool truth)
{
    Conjunctions one = {0};
    vec_push(
        arena, &one,
        conjunction_with(arena, &(Conditions){0}, truth ? condition : condition_not(condition)));
    return one;
}

static Conjunctions constant(Arena *arena, bool truth)
{
    Conjunctions all = {0};
    if (truth)
        vec_push(arena, &all, (Conditions){0});
    return all;
}

/* The conjunction of two normal forms, or else their disjunction. */
static Conjunctions combine(Translation *translation, bool conjoin, Conjunctions a, Conjunctions b)
{
    Arena *arena = translation->arena;
    Conjunctions both = {0};
    if ((conjoin ? a.count * b.count : a.count + b.count) > DISJUNCT_LIMIT) {
        translation->flaw = string_format(arena, "it has more than %d disjuncts", DISJUNCT_LIMIT);
        return both;
    }
    if (!conjoin) {
        vec_each (right, &b)
            vec_push(arena, &a, *right);
        return a;
    }
    vec_each (left, &a) {
        vec_each (right, &b) {
            Conditions joined = {0};
            budget_spend(left->count + right->count);
            vec_each (condition, left)
                vec_push(arena, &joined, *condition);
            vec_each (condition, right)
                vec_push(arena, &joined, *condition);
            vec_push(arena, &both, joined);
        }
    }
    return both;
}

static Conjunctions normal_form(Translation *translation, const Formula *formula, bool truth);

/* ∃n A(x, n) ∧ n ≥ 18 ∧ φ, where φ does not speak of n. */
static Conjunctions read_bounds(Translation *translation, const Formula *formula, bool truth)
{
    const Bank *bank = translation->features->theory->bank;
    Arena *arena = translation->arena;
    Formulas parts = {0};
    formula_flatten(arena, formula->parts[0], FORMULA_AND, &parts);
    const Formula *binder = NULL;
    vec_each (part, &parts)
        if (feature_of(translation, *part) && (*part)->term->args[1] == formula->term)
            binder = *part;
    const Feature *feature = binder ? feature_of(translation, binder) : NULL;
    Conjunctions all = constant(arena, truth);
    bool bounded = false;
    vec_each (part, &parts) {
        const Term *atom = (*part)->term;
        if (feature && feature->ordered && (*part)->kind == FORMULA_ATOM &&
            symbol_is_comparison(atom->symbol)) {
            const bool reversed = atom->args[1] == formula->term;
            const Symbol comparison = reversed ? comparison_reversed(atom->symbol) : atom->symbol;
            if (atom->args[reversed] == formula->term &&
                number_value(bank, atom->args[!reversed])) {
                const Condition bound =
                    condition_compare(bank, feature, comparison, atom->args[!reversed]);
                all = combine(translation, truth, all, only(arena, bound, truth));
                bounded = true;
                continue;
            }
        }
        if (*part != binder)
            all = combine(translation, truth, all, normal_form(translation, *part, truth));
    }
    if (!bounded)
        translation->flaw = "a quantifier in it is not like ∃n Age(x, n) ∧ n ≥ 18";
    return all;
}

static Conjunctions read_equivalence(Translation *translation, const Formula *formula, bool alike)
{
    Conjunctions cases[2];
    for (int left = 0; left < 2; left++) {
        const Conjunctions first = normal_form(translation, formula->parts[0], left);
        cases[left] = combine(translation, true, first,
                              normal_form(translation, formula->parts[1], left == alike));
    }
    return combine(translation, false, cases[true], cases[false]);
}

static Conjunctions read_junction(Translation *translation, const Formula *formula, bool truth)
{
    const bool conjoin = (formula->kind == FORMULA_AND) == truth;
    Conjunctions all = constant(translation->arena, conjoin);
    for (uint32_t i = 0; i < formula->count; i++) {
        const bool turned = formula->kind == FORMULA_IMPLIES && i == 0;
        all = combine(translation, conjoin, all,
                      normal_form(translation, formula->parts[i], truth != turned));
    }
    return all;
}

/* The disjuncts of the formula, or of its negation. */
static Conjunctions normal_form(Translation *translation, const Formula *formula, bool truth)
{
    Arena *arena = translation->arena;
    Condition condition;
    budget_spend(10);
    if (translation->flaw)
        return (Conjunctions){0};
    switch (formula->kind) {
    case FORMULA_TRUE:
    case FORMULA_FALSE:
        return constant(arena, truth == (formula->kind == FORMULA_TRUE));
    case FORMULA_NOT:
        return normal_form(translation, formula->parts[0], !truth);
    case FORMULA_IFF:
    case FORMULA_XOR:
        return read_equivalence(translation, formula, truth == (formula->kind == FORMULA_IFF));
    case FORMULA_EXISTS:
        return read_bounds(translation, formula, truth);
    case FORMULA_FORALL:
        translation->flaw = "it has a second ∀";
        return (Conjunctions){0};
    case FORMULA_ATOM:
        if (read_atom(translation, formula, &condition))
            return only(arena, condition, truth);
        translation->flaw = string_format(
            arena, "its use of %s is not a condition on an attribute or a unary predicate in use",
            print_symbol(arena, translation->features->theory->bank, formula->term->symbol));
        return (Conjunctions){0};
    default:
        return read_junction(translation, formula, truth);
    }
}

const char *definition_read(Arena *arena, const Features *features, const Formula *sentence,
                            Definition *definition)
{
    const Formula *body = sentence->kind == FORMULA_FORALL ? sentence->parts[0] : sentence;
    for (int side = 0; body != sentence && body->kind == FORMULA_IFF && side < 2; side++) {
        Literal goal;
        if (!formula_as_literal(body->parts[side], &goal) || goal.atom->symbol != features->goal ||
            goal.atom->args[0] != sentence->term)
            continue;
        Translation translation = {arena, features, sentence->term, NULL};
        const Conjunctions all = normal_form(&translation, body->parts[!side], goal.positive);
        for (size_t i = 0; !translation.flaw && i < all.count; i++)
            vec_push(arena, definition, disjunct_new(arena, features, &all.at[i]));
        return translation.flaw;
    }
    return "it does not define the goal";
}
