#include "decide/question.h"

#include "kb/differences.h"
#include "logic/print.h"

Question question_with(Arena *arena, Question question, Premise premise)
{
    const Premises given = question.further;
    question.further = (Premises){0};
    vec_each (earlier, &given)
        vec_push(arena, &question.further, *earlier);
    vec_push(arena, &question.further, premise);
    return question;
}

typedef struct {
    Arena *arena;
    Symbol attribute;
    Map found;
} Values;

static bool note_value(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Values *values = context;
    if (atom->symbol == values->attribute && atom->args[1]->arity == 0)
        map_add(values->arena, &values->found, atom->args[1]->symbol);
    return true;
}

Map question_values(Arena *arena, const Question *question, Symbol attribute)
{
    Values values = {arena, .attribute = attribute};
    vec_each (premise, &question->further)
        formula_each_atom(premise->formula, POLARITY_BOTH, note_value, &values);
    vec_each (atom, &question->atoms)
        note_value(*atom, POLARITY_BOTH, &values);
    return values.found;
}

void question_add_rows(Arena *scratch, const Theory *theory, const Question *question, Word *rows)
{
    Map symbols = {0};
    vec_each (premise, &question->further)
        if (premise->role != PREMISE_CLASSIFICATION)
            formula_symbols(scratch, premise->formula, &symbols);
    vec_each (symbol, &symbols.entries) {
        const Term *constant = symbol_info(theory->bank, symbol->key)->constant;
        const size_t row = constant ? theory_row_named(theory, theory->bank, constant) : SIZE_MAX;
        if (row != SIZE_MAX)
            bitset_add(rows, row);
    }
}

ClosedWorld question_world(Arena *arena, const Theory *theory, const Question *question)
{
    ClosedWorld world = {theory, NULL};
    vec_each (premise, &question->further)
        if (premise->role == PREMISE_HYPOTHESIS && !world.joined)
            world = closed_world(arena, theory,
                                 &(Hypothesis){premise->name, premise->formula, premise->span});
    return world;
}

Question question_assuming(Arena *arena, const Hypothesis *assumed)
{
    const Question none = {0};
    return assumed ? question_with(arena, none, premise_of_hypothesis(assumed)) : none;
}

Premise premise_of_hypothesis(const Hypothesis *hypothesis)
{
    return (Premise){hypothesis->sentence, PREMISE_HYPOTHESIS, hypothesis->name, hypothesis->span};
}

Premise premise_of_denial(Arena *arena, const Formula *goal)
{
    return premise_supposing(formula_not(arena, goal));
}

Premise premise_of_example(Arena *arena, const Theory *theory, size_t example, PremiseRole role,
                           const Formula *formula)
{
    const ExampleRun *run = theory_run(theory, example);
    const size_t row = example - run->first;
    if (!run->table)
        return (Premise){formula, role, NULL, run->statements[row]->span};
    const Term *object = table_object(theory->bank, run->table, row);
    return (Premise){formula, role, print_symbol(arena, theory->bank, object->symbol),
                     table_row_span(run->table, row)};
}

Premise premise_of_classification(Arena *arena, const Theory *theory, size_t example)
{
    return premise_of_example(arena, theory, example, PREMISE_CLASSIFICATION,
                              formula_literal(arena, theory_classification(theory, example)));
}
