#include "models/signature.h"

#include <stdlib.h>

/* With more numbers than this, those that stand only in facts are not tried for unknown ones. */
enum { FEW_NUMBERS = 24, SPARE_AT_MOST = 4 };

typedef enum { USE_MENTIONED = 1, USE_KEY = 2, USE_COMPARED = 4 } Use;

typedef struct {
    Arena *arena;
    Bank *bank;
    Signature signature;
    Terms numbers; /* Each once. */
    Map unknowns;  /* Terms that are compared with something other than a number. */
    bool compares;
} Survey;

static void note_term(Survey *survey, const Term *term, Use use)
{
    budget_spend(2);
    if (term_is_variable(term))
        return;
    uint64_t *uses = map_at(survey->arena, &survey->signature.uses, term->symbol);
    if (!*uses && number_value(survey->bank, term))
        vec_push(survey->arena, &survey->numbers, term);
    else if (!*uses && term->symbol > SYMBOL_IS_NUMBER)
        vec_push(survey->arena, &survey->signature.symbols, term->symbol);
    *uses |= use;
    for (uint32_t i = 0; i < term->arity; i++)
        note_term(survey, term->args[i], use);
}

static void note_atom(Survey *survey, const Term *atom, Use use)
{
    if (atom->depth > 2)
        atom = number_evaluate(survey->bank, atom);
    if (symbol_is_comparison(atom->symbol) || atom->symbol == SYMBOL_IS_NUMBER)
        survey->compares = true;
    if (symbol_is_comparison(atom->symbol)) {
        const bool left = number_value(survey->bank, atom->args[0]);
        const bool right = number_value(survey->bank, atom->args[1]);
        if (!left || !right)
            use |= USE_KEY | USE_COMPARED;
        for (uint32_t i = 0; i < 2 && !left && !right; i++)
            map_add(survey->arena, &survey->unknowns, atom->args[i]->id);
    }
    note_term(survey, atom, use);
}

static bool note_written(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Survey *survey = context;
    if (symbol_is_comparison(atom->symbol) || atom->symbol == SYMBOL_IS_NUMBER)
        survey->compares = true;
    note_term(survey, atom, USE_MENTIONED);
    return true;
}

static int compare_numbers(const void *left, const void *right, void *bank)
{
    return mpq_cmp(number_value(bank, *(const Term *const *)left),
                   number_value(bank, *(const Term *const *)right));
}

static void sort_numbers(Bank *bank, Terms *numbers)
{
    budget_spend(40 * numbers->count);
    if (numbers->count > 1)
        qsort_r(numbers->at, numbers->count, sizeof *numbers->at, compare_numbers, bank);
}

static const Term *compute(Bank *bank, Symbol operation, const Term *left, const Term *right)
{
    return number_evaluate(bank, term_binary(bank, operation, left, right));
}

/* The number one above `low`, or the midpoint if that is too far. */
static const Term *number_above(Bank *bank, const Term *low, const Term *high)
{
    const Term *next = compute(bank, SYMBOL_PLUS, low, number_from_long(bank, 1));
    if (!high || mpq_cmp(number_value(bank, next), number_value(bank, high)) < 0)
        return next;
    return compute(bank, SYMBOL_DIVIDE, compute(bank, SYMBOL_PLUS, low, high),
                   number_from_long(bank, 2));
}

static void add_candidate(Survey *survey, const Term *number)
{
    note_term(survey, number, USE_MENTIONED);
    vec_push(survey->arena, &survey->signature.candidates, number);
}

/* Each key number, and `spare` others in each interval that the keys leave. */
static void choose_candidates(Survey *survey, const Terms *keys, size_t spare)
{
    Bank *bank = survey->bank;
    for (size_t i = 0; i < keys->count; i++) {
        const Term *number = keys->at[i], *high = i + 1 < keys->count ? keys->at[i + 1] : NULL;
        add_candidate(survey, number);
        for (size_t k = 0; k < spare; k++)
            add_candidate(survey, number = number_above(bank, number, high));
    }
    for (size_t k = 1; k <= spare; k++)
        add_candidate(survey,
                      compute(bank, SYMBOL_MINUS, keys->at[0], number_from_long(bank, (long)k)));
}

static void list_numbers(Survey *survey)
{
    Arena *arena = survey->arena;
    Terms keys = {0}, cuts = {0};
    sort_numbers(survey->bank, &survey->numbers);
    const size_t count = survey->numbers.count;
    for (size_t i = 0; i < count; i++) {
        const Term *number = survey->numbers.at[i];
        const uint64_t use = *map_find(&survey->signature.uses, number->symbol);
        if (use & USE_KEY || count <= FEW_NUMBERS || i == 0 || i == count - 1)
            vec_push(arena, &keys, number);
        if (use & USE_COMPARED)
            vec_push(arena, &cuts, number);
    }
    if (survey->compares) {
        if (count == 0)
            vec_push(arena, &keys, number_from_long(survey->bank, 1));
        const size_t unknowns = MIN(survey->unknowns.entries.count, SPARE_AT_MOST);
        choose_candidates(survey, &keys, MAX(unknowns, 1));
        sort_numbers(survey->bank, &survey->numbers);
    }
    vec_each (number, &survey->numbers)
        vec_push(arena, &survey->signature.extents, extent_of_number(*number));
    for (size_t i = 0; i <= cuts.count; i++)
        vec_push(
            arena, &survey->signature.extents,
            (Extent){EXTENT_GAP, i ? cuts.at[i - 1] : NULL, i < cuts.count ? cuts.at[i] : NULL});
}

Signature signature_of(Arena *arena, Bank *bank, const ClauseSet *clauses, const Terms *atoms)
{
    Survey survey = {.arena = arena, .bank = bank};
    vec_each (premise, &clauses->problem->premises)
        formula_each_atom(premise->formula, POLARITY_POSITIVE, note_written, &survey);
    vec_each (input, &clauses->clauses) {
        const Clause *clause = input->clause;
        const bool is_fact = clause->count == 1 && clause->variables == 0 && !input->from_goal;
        for (uint32_t i = 0; i < clause->count; i++)
            note_atom(&survey, clause->literals[i].atom, USE_MENTIONED | (is_fact ? 0 : USE_KEY));
    }
    for (size_t i = 0; atoms && i < atoms->count; i++)
        note_atom(&survey, atoms->at[i], USE_MENTIONED | USE_KEY);
    if (survey.compares || survey.numbers.count > 0)
        list_numbers(&survey);
    return survey.signature;
}

bool signature_is_unique(const Bank *bank, const Problem *problem, Symbol symbol)
{
    const SymbolInfo *info = symbol_info(bank, symbol);
    return problem->unique_names && info->kind == KIND_FUNCTION && info->arity == 0 &&
           !info->introduced;
}
