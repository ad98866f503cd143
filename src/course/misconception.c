#include "course/misconception.h"

enum { CORRECTS_AT_MOST = 200, PROOFS_AT_MOST = 12 };

static const struct {
    const char *name, *text;
} misconceptions[] = {
    [MISCONCEPTION_AND_UNDER_FORALL] =
        {"and_under_forall",
         "uses ∧ under ∀ where ⇒ is meant, and so says that everything has the first property too"},
    [MISCONCEPTION_IMPLIES_UNDER_EXISTS] =
        {"implies_under_exists",
         "uses ⇒ under ∃ where ∧ is meant, and so is true as soon as anything fails the condition"},
    [MISCONCEPTION_QUANTIFIER_ORDER] =
        {"swapped_quantifiers",
         "has ∀ and ∃ in the other order: ∃y ∀x needs one y for all x, while "
         "∀x ∃y lets each x have its own"},
    [MISCONCEPTION_CONVERSE] = {"converse",
                                "has the converse: an implication points the other way"},
    [MISCONCEPTION_ARGUMENT_ORDER] = {"swapped_arguments",
                                      "has a predicate's arguments in the other order"},
};

const char *misconception_name(MisconceptionKind kind)
{
    assert(kind != MISCONCEPTION_NONE);
    return misconceptions[kind].name;
}

const char *misconception_text(MisconceptionKind kind)
{
    return misconceptions[kind].text;
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Comparison *comparison;
    Misconception misconception; /* The one being tried. */
    size_t site; /* How many more places where it could be corrected are to be passed over. */
    size_t proofs;
    bool found;
} Repairer;

static bool is_chosen(Repairer *repairer)
{
    return repairer->site-- == 0;
}

static const Formula *with_last_part(Arena *arena, const Formula *formula, const Formula *part)
{
    Formula *copy = formula_copy(arena, formula);
    copy->parts[copy->count - 1] = part;
    return copy;
}

/* A quantifier's body, after the conditions that restrict its variable. */
static const Formula *scope_of(const Formula *quantifier)
{
    const Formula *body = quantifier->parts[0];
    const FormulaKind guard = quantifier->kind == FORMULA_FORALL ? FORMULA_IMPLIES : FORMULA_AND;
    return body->kind == guard ? body->parts[body->count - 1] : body;
}

static const Formula *with_scope(Arena *arena, const Formula *quantifier, const Formula *scope)
{
    const Formula *body = quantifier->parts[0];
    return with_last_part(arena, quantifier,
                          scope_of(quantifier) == body ? scope
                                                       : with_last_part(arena, body, scope));
}

static bool has_quantifier(const Formula *formula)
{
    for (uint32_t i = 0; i < formula->count; i++)
        if (has_quantifier(formula->parts[i]))
            return true;
    return formula_is_quantified(formula);
}

/* The inner quantifier moves out with its conditions if it can, or else alone. */
static const Formula *swap_quantifiers(Repairer *repairer, const Formula *outer)
{
    Arena *arena = repairer->arena;
    const Formula *inner = scope_of(outer);
    if (!formula_is_quantified(inner) || inner->kind == outer->kind ||
        has_quantifier(with_scope(arena, outer, formula_truth(true))->parts[0]))
        return NULL;
    const Formula *conditions = with_scope(arena, inner, formula_truth(true))->parts[0];
    if (scope_of(inner) != inner->parts[0] && !has_quantifier(conditions) &&
        !formula_contains(conditions, outer->term) && is_chosen(repairer))
        return with_scope(arena, inner, with_scope(arena, outer, scope_of(inner)));
    return is_chosen(repairer)
               ? with_last_part(arena, inner, with_scope(arena, outer, inner->parts[0]))
               : NULL;
}

static const Formula *swap_arguments(Repairer *repairer, const Term *atom)
{
    Bank *bank = repairer->theory->bank;
    for (uint32_t i = 0; i < atom->arity && atom->symbol >= SYMBOL_FIRST_NAMED; i++) {
        for (uint32_t k = i + 1; k < atom->arity; k++) {
            if (!is_chosen(repairer))
                continue;
            const Term **args = arena_copy(repairer->arena, atom->args, atom->arity * sizeof *args);
            args[i] = atom->args[k];
            args[k] = atom->args[i];
            return formula_atom(repairer->arena, term_make(bank, atom->symbol, args));
        }
    }
    return NULL;
}

static const Formula *correct_here(Repairer *repairer, const Formula *formula, FormulaKind above)
{
    Arena *arena = repairer->arena;
    const Formula *const *parts = formula->parts;
    const bool implies = formula->kind == FORMULA_IMPLIES;
    switch (repairer->misconception.kind) {
    case MISCONCEPTION_AND_UNDER_FORALL:
        for (uint32_t i = 1;
             above == FORMULA_FORALL && formula->kind == FORMULA_AND && i < formula->count; i++)
            if (is_chosen(repairer))
                return formula_binary(
                    arena, FORMULA_IMPLIES, formula_junction(arena, FORMULA_AND, parts, i),
                    formula_junction(arena, FORMULA_AND, parts + i, formula->count - i));
        return NULL;
    case MISCONCEPTION_IMPLIES_UNDER_EXISTS:
        return implies && above == FORMULA_EXISTS && is_chosen(repairer)
                   ? formula_junction(arena, FORMULA_AND, parts, 2)
                   : NULL;
    case MISCONCEPTION_QUANTIFIER_ORDER:
        return formula_is_quantified(formula) ? swap_quantifiers(repairer, formula) : NULL;
    case MISCONCEPTION_CONVERSE:
        return implies && is_chosen(repairer)
                   ? formula_binary(arena, FORMULA_IMPLIES, parts[1], parts[0])
                   : NULL;
    default:
        return formula->kind == FORMULA_ATOM ? swap_arguments(repairer, formula->term) : NULL;
    }
}

/* The formula corrected at the chosen site, or NULL if that is not in it. */
static const Formula *correct(Repairer *repairer, const Formula *formula, FormulaKind above)
{
    budget_spend(2);
    const Formula *corrected = correct_here(repairer, formula, above);
    for (uint32_t i = 0; i < formula->count && !corrected; i++) {
        const Formula *part = correct(repairer, formula->parts[i], formula->kind);
        if (part) {
            Formula *copy = formula_copy(repairer->arena, formula);
            copy->parts[i] = part;
            corrected = copy;
        }
    }
    return corrected;
}

/* The worlds that part the two sentences rule out most mendings without a search. */
static bool is_equivalent(Repairer *repairer, const Formula *corrected, const Formula *other)
{
    const Formula *differ = formula_binary(repairer->arena, FORMULA_XOR, corrected, other);
    for (int i = 0; i < 2; i++) {
        const Model *model = repairer->comparison->only[i].model;
        if (model && model_evaluate(repairer->arena, model, differ) == TRUTH_TRUE)
            return false;
    }
    Premise premise = {.formula = differ, .role = PREMISE_NEGATED_GOAL};
    return repairer->proofs++ < PROOFS_AT_MOST &&
           satisfy(repairer->arena, repairer->theory, &(Question){.further = {&premise, 1, 1}},
                   (Effort){FIRST_TURN, false})
                   .status == STATUS_UNSATISFIABLE;
}

static void try_misconceptions(Arena *scratch, void *context)
{
    Repairer *repairer = context;
    const Formula *const *sentences = repairer->comparison->sentences;
    repairer->arena = scratch;
    for (int side = 0; side < 2; side++) {
        for (MisconceptionKind kind = MISCONCEPTION_AND_UNDER_FORALL; kind < COUNT(misconceptions);
             kind++) {
            repairer->misconception = (Misconception){kind, side};
            for (size_t site = 0; site < CORRECTS_AT_MOST; site++) {
                repairer->site = site;
                const Formula *corrected = correct(repairer, sentences[side], FORMULA_TRUE);
                if (!corrected)
                    break;
                repairer->found = is_equivalent(repairer, corrected, sentences[!side]);
                if (repairer->found)
                    return;
            }
        }
    }
}

Misconception misconception_find(Arena *arena, const Theory *theory, const Comparison *comparison)
{
    Repairer repairer = {.theory = theory, .comparison = comparison};
    if (comparison->only[0].status == STATUS_SATISFIABLE ||
        comparison->only[1].status == STATUS_SATISFIABLE)
        budget_try(arena, STEPS_UNLIMITED, try_misconceptions, &repairer);
    return repairer.found ? repairer.misconception : (Misconception){0};
}
