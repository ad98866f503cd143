#include "decide/monadic/entailed.h"

#include "decide/monadic/form.h"

/* A part of the sentence, as a condition on one object. */
typedef struct {
    const Term *subject; /* NULL if it is not one. */
    Wire wire;
    Word *can_be[2][2]; /* For the examples and the others: who can make it false, and true. */
} Condition;

typedef struct {
    PartialEvaluator evaluator;
    MonadicForm *form;
    Map conditions; /* By the part. */
    Map uses;
} Entailed;

static bool is_constant(const Term *term)
{
    return term->arity == 0 && !term_is_variable(term);
}

static bool find_place(Entailed *entailed, const Term *term, Place *place)
{
    *place = (Place){&entailed->form->examples, entailed->evaluator.example};
    if (term == entailed->evaluator.subject)
        return true;
    term = partial_instance(&entailed->evaluator, term);
    return is_constant(term) && form_find(entailed->form, term, place);
}

static Condition *condition_of(Entailed *entailed, const Formula *part)
{
    Arena *arena = entailed->evaluator.arena;
    Condition *condition = map_pointer(&entailed->conditions, (uintptr_t)part);
    if (condition)
        return condition;
    condition = NEW(arena, Condition);
    condition->subject =
        form_read_condition(arena, entailed->form, part, &entailed->uses, &condition->wire);
    *map_at(arena, &entailed->conditions, (uintptr_t)part) = (uintptr_t)condition;
    return condition;
}

static Truth truth_at(const Entailed *entailed, Condition *condition, Place place)
{
    Arena *arena = entailed->evaluator.arena;
    const bool other = place.individuals == &entailed->form->others;
    Coverage *coverage = other ? entailed->form->of_others : entailed->form->of_examples;
    Word **can_be = condition->can_be[other];
    if (!can_be[true])
        coverage_prepare(arena, coverage, condition->wire);
    for (int truth = 0; truth < 2 && !can_be[true]; truth++) {
        can_be[truth] = bitset_new(arena, coverage->size);
        coverage_possible(arena, coverage, wire_signed(condition->wire, truth), coverage->everyone,
                          can_be[truth], &(Undecided){.arena = arena});
    }
    const bool holds = bitset_has(can_be[true], place.member);
    return holds && bitset_has(can_be[false], place.member) ? TRUTH_UNKNOWN : (Truth)holds;
}

static bool is_not_relation(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Attribute *attribute = theory_attribute(context, atom->symbol);
    return atom->symbol != SYMBOL_EQUAL &&
           !(attribute && !is_constant(atom->args[1]) && !attribute->numeric);
}

static const Formula *settle(PartialEvaluator *evaluator, const Formula *part)
{
    Entailed *entailed = (Entailed *)evaluator;
    const Theory *theory = evaluator->theory;
    if (!evaluator->strict && !(part->kind == FORMULA_ATOM && term_is_ground(part->term)))
        return NULL;
    Condition *condition = condition_of(entailed, part);
    Place place;
    const Truth truth = condition->subject && find_place(entailed, condition->subject, &place)
                            ? truth_at(entailed, condition, place)
                            : TRUTH_UNKNOWN;
    if (truth != TRUTH_UNKNOWN)
        return formula_truth(truth == TRUTH_TRUE);
    /* Whether two names are one object may be told only by rows that the result is not about. */
    if (!condition->subject || !is_constant(partial_instance(evaluator, condition->subject)) ||
        !(theory->unique_names ||
          formula_each_atom(part, POLARITY_BOTH, is_not_relation, (void *)theory)))
        return NULL;
    return formula_substitute(evaluator->arena, theory->bank, part, evaluator->values,
                              evaluator->variables);
}

static const Term *value_of(PartialEvaluator *evaluator, const Term *atom)
{
    Place place;
    const Column *column =
        evaluator->strict && find_place((Entailed *)evaluator, atom->args[0], &place)
            ? individuals_column(place.individuals, property_of(atom->symbol, NULL))
            : NULL;
    const uint32_t code = column ? column_cell(column, place.member) : CELL_UNKNOWN;
    return code == CELL_UNKNOWN ? NULL : column->attribute.values.at[code - 1];
}

PartialEvaluator *entailed_evaluator(Arena *arena, const Theory *theory, uint32_t variables,
                                     bool strict)
{
    Entailed *entailed = NEW(arena, Entailed);
    entailed->form = form_of(theory);
    assert(entailed->form->exact && entailed->form->consistent);
    entailed->evaluator = (PartialEvaluator){
        arena,     theory,          settle, value_of, NEW_ARRAY(arena, const Term *, variables),
        variables, .strict = strict};
    return &entailed->evaluator;
}
