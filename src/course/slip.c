#include "course/slip.h"

enum { MENDS_AT_MOST = 200, PROOFS_AT_MOST = 12 };

static const struct {
    const char *name, *text;
} slips[] = {
    [SLIP_AND_UNDER_FORALL] =
        {"and_under_forall",
         "uses ∧ under ∀ where ⇒ is meant, and so says that everything has the first property too"},
    [SLIP_IMPLIES_UNDER_EXISTS] =
        {"implies_under_exists",
         "uses ⇒ under ∃ where ∧ is meant, and so is true as soon as anything fails the condition"},
    [SLIP_QUANTIFIER_ORDER] = {"swapped_quantifiers",
                               "has ∀ and ∃ in the other order: ∃y ∀x needs one y for all x, while "
                               "∀x ∃y lets each x have its own"},
    [SLIP_CONVERSE] = {"converse", "has the converse: an implication points the other way"},
    [SLIP_ARGUMENT_ORDER] = {"swapped_arguments", "has a predicate's arguments in the other order"},
};

const char *slip_name(SlipKind kind)
{
    return slips[kind].name;
}

const char *slip_text(SlipKind kind)
{
    return slips[kind].text;
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Comparison *comparison;
    Slip slip;   /* The one being tried. */
    size_t site; /* How many more places where it could be mended are to be passed over. */
    size_t proofs;
    bool found;
} Mender;

static bool is_chosen(Mender *mender)
{
    return mender->site-- == 0;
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
static const Formula *swap_quantifiers(Mender *mender, const Formula *outer)
{
    Arena *arena = mender->arena;
    const Formula *inner = scope_of(outer);
    if (!formula_is_quantified(inner) || inner->kind == outer->kind ||
        has_quantifier(with_scope(arena, outer, formula_truth(true))->parts[0]))
        return NULL;
    const Formula *conditions = with_scope(arena, inner, formula_truth(true))->parts[0];
    if (scope_of(inner) != inner->parts[0] && !has_quantifier(conditions) &&
        !formula_contains(conditions, outer->term) && is_chosen(mender))
        return with_scope(arena, inner, with_scope(arena, outer, scope_of(inner)));
    return is_chosen(mender)
               ? with_last_part(arena, inner, with_scope(arena, outer, inner->parts[0]))
               : NULL;
}

static const Formula *swap_arguments(Mender *mender, const Term *atom)
{
    Bank *bank = mender->theory->bank;
    for (uint32_t i = 0; i < atom->arity && atom->symbol >= SYMBOL_FIRST_NAMED; i++) {
        for (uint32_t k = i + 1; k < atom->arity; k++) {
            if (!is_chosen(mender))
                continue;
            const Term **args = arena_copy(mender->arena, atom->args, atom->arity * sizeof *args);
            args[i] = atom->args[k];
            args[k] = atom->args[i];
            return formula_atom(mender->arena, term_make(bank, atom->symbol, args));
        }
    }
    return NULL;
}

static const Formula *mend_here(Mender *mender, const Formula *formula, FormulaKind above)
{
    Arena *arena = mender->arena;
    const Formula *const *parts = formula->parts;
    const bool implies = formula->kind == FORMULA_IMPLIES;
    switch (mender->slip.kind) {
    case SLIP_AND_UNDER_FORALL:
        for (uint32_t i = 1;
             above == FORMULA_FORALL && formula->kind == FORMULA_AND && i < formula->count; i++)
            if (is_chosen(mender))
                return formula_binary(
                    arena, FORMULA_IMPLIES, formula_junction(arena, FORMULA_AND, parts, i),
                    formula_junction(arena, FORMULA_AND, parts + i, formula->count - i));
        return NULL;
    case SLIP_IMPLIES_UNDER_EXISTS:
        return implies && above == FORMULA_EXISTS && is_chosen(mender)
                   ? formula_junction(arena, FORMULA_AND, parts, 2)
                   : NULL;
    case SLIP_QUANTIFIER_ORDER:
        return formula_is_quantified(formula) ? swap_quantifiers(mender, formula) : NULL;
    case SLIP_CONVERSE:
        return implies && is_chosen(mender)
                   ? formula_binary(arena, FORMULA_IMPLIES, parts[1], parts[0])
                   : NULL;
    default:
        return formula->kind == FORMULA_ATOM ? swap_arguments(mender, formula->term) : NULL;
    }
}

/* The formula mended at the chosen site, or NULL if that is not in it. */
static const Formula *mend(Mender *mender, const Formula *formula, FormulaKind above)
{
    budget_spend(2);
    const Formula *mended = mend_here(mender, formula, above);
    for (uint32_t i = 0; i < formula->count && !mended; i++) {
        const Formula *part = mend(mender, formula->parts[i], formula->kind);
        if (part) {
            Formula *copy = formula_copy(mender->arena, formula);
            copy->parts[i] = part;
            mended = copy;
        }
    }
    return mended;
}

/* The worlds that part the two sentences rule out most mendings without a search. */
static bool is_equivalent(Mender *mender, const Formula *mended, const Formula *other)
{
    const Formula *differ = formula_binary(mender->arena, FORMULA_XOR, mended, other);
    for (int i = 0; i < 2; i++) {
        const Model *model = mender->comparison->only[i].model;
        if (model && model_evaluate(mender->arena, model, differ) == TRUTH_TRUE)
            return false;
    }
    Premise premise = {.formula = differ, .role = PREMISE_NEGATED_GOAL};
    return mender->proofs++ < PROOFS_AT_MOST &&
           satisfy(mender->arena, mender->theory, &(Question){.further = {&premise, 1, 1}},
                   (Effort){FIRST_TURN, false})
                   .status == STATUS_UNSATISFIABLE;
}

static void try_slips(Arena *scratch, void *context)
{
    Mender *mender = context;
    const Formula *const *sentences = mender->comparison->sentences;
    mender->arena = scratch;
    for (int side = 0; side < 2; side++) {
        for (SlipKind kind = SLIP_AND_UNDER_FORALL; kind < COUNT(slips); kind++) {
            mender->slip = (Slip){kind, side};
            for (size_t site = 0; site < MENDS_AT_MOST; site++) {
                mender->site = site;
                const Formula *mended = mend(mender, sentences[side], FORMULA_TRUE);
                if (!mended)
                    break;
                mender->found = is_equivalent(mender, mended, sentences[!side]);
                if (mender->found)
                    return;
            }
        }
    }
}

Slip slip_find(Arena *arena, const Theory *theory, const Comparison *comparison)
{
    Mender mender = {.theory = theory, .comparison = comparison};
    if (comparison->only[0].status == STATUS_SATISFIABLE ||
        comparison->only[1].status == STATUS_SATISFIABLE)
        budget_try(arena, STEPS_UNLIMITED, try_slips, &mender);
    return mender.found ? mender.slip : (Slip){0};
}
