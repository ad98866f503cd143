#include "decide/monadic/particulars.h"

#include "decide/monadic/component.h"
#include "decide/monadic/form.h"
#include "decide/monadic/judge.h"

static const Formula *settle_atom(Arena *arena, MonadicForm *form, const Formula *atom)
{
    Wire holds;
    Place place;
    const Term *object = form_read_condition(arena, form, atom, &(Map){0}, &holds);
    if (!object || !form_find(form, object, &place))
        return atom;
    Coverage *coverage = place.individuals == &form->others ? form->of_others : form->of_examples;
    Word *member = bitset_new(arena, coverage->size), *able = bitset_new(arena, coverage->size);
    const Formula *settled = atom;
    bitset_add(member, place.member);
    coverage_prepare(arena, coverage, holds);
    for (int truth = 0; truth < 2; truth++) {
        bitset_remove(able, place.member);
        coverage_possible(arena, coverage, wire_signed(holds, truth), member, able,
                          &(Undecided){.arena = arena});
        settled = bitset_has(able, place.member) ? settled : formula_truth(!truth);
    }
    arena_release(arena, member, coverage->words * sizeof *member);
    arena_release(arena, able, coverage->words * sizeof *able);
    return settled;
}

/* With ⊤ or ⊥ for each ground atom that the theory settles. It is the same formula if there is
 * none.
 */
static const Formula *settle_ground_atoms(Arena *arena, MonadicForm *form, const Formula *formula)
{
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM)
        return term_is_ground(formula->term) ? settle_atom(arena, form, formula) : formula;
    Formula *copy = NULL;
    for (uint32_t i = 0; i < formula->count; i++) {
        const Formula *part = settle_ground_atoms(arena, form, formula->parts[i]);
        if (part == formula->parts[i])
            continue;
        copy = copy ? copy : formula_copy(arena, formula);
        copy->parts[i] = part;
    }
    return copy ? copy : formula;
}

/* Moves what the hypothesis says of particular objects to `told`, and returns the rest; or NULL. */
static const Formula *take_particulars(Arena *arena, MonadicForm *form, const Formula *hypothesis,
                                       Statements *told)
{
    Formulas parts = {0}, laws = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        About about = monadic_read(arena, form->abstraction, *part, &(Map){0}).about;
        if (about == ABOUT_SEVERAL) {
            *part = settle_ground_atoms(arena, form, *part);
            about = monadic_read(arena, form->abstraction, *part, &(Map){0}).about;
        }
        const Statement statement = {STATEMENT_SENTENCE, .sentence = *part};
        if (about == ABOUT_SEVERAL || component_touches(&form->component_predicates, *part))
            return NULL;
        if (about == ABOUT_EVERY)
            vec_push(arena, &laws, *part);
        else
            vec_push(arena, told, arena_copy(arena, &statement, sizeof statement));
    }
    return formula_junction(arena, FORMULA_AND, laws.at, laws.count);
}

static const Theory *theory_with(Arena *arena, const Theory *theory, Statements *told)
{
    if (told->count == 0)
        return theory;
    vec_each (statement, &theory->statements)
        if ((*statement)->kind != STATEMENT_HYPOTHESIS)
            vec_push(arena, told, *statement);
    return theory_new(arena, theory->bank, told->at, told->count);
}

void particulars_judge(Arena *scratch, const HypothesisCheck *check, Judgement *judgement)
{
    Statements told = {0};
    const Hypothesis laws = {.sentence = take_particulars(scratch, form_of(check->theory),
                                                          judgement->hypothesis->sentence, &told)};
    if (!laws.sentence)
        return;
    Judgement found = {.hypothesis = &laws};
    HypothesisCheck wider = *check;
    wider.theory = theory_with(scratch, check->theory, &told);
    wider.judgements = &found;
    wider.count = 1;
    const MonadicForm *form = form_of(wider.theory);
    if (form->exact && form->consistent)
        monadic_judge_laws(&wider);
    else if (form->exact)
        found.status = HYPOTHESIS_CONTRADICTORY;
    found.hypothesis = judgement->hypothesis;
    *judgement = found;
}
