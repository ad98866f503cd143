#include "logic/clause.h"

Clause *clause_new(Arena *arena, const Literal *literals, size_t count)
{
    Clause *clause = arena_alloc(arena, sizeof *clause + count * sizeof *literals);
    *clause = (Clause){.count = count};
    for (size_t i = 0; i < count; i++) {
        clause->literals[i] = literals[i];
        clause->variables = MAX(clause->variables, literals[i].atom->variables);
    }
    return clause;
}

bool clause_contains(const Clause *clause, const Term *part)
{
    budget_spend(clause->count);
    for (uint32_t i = 0; i < clause->count; i++)
        if (term_contains(clause->literals[i].atom, part))
            return true;
    return false;
}

const Formula *clause_formula(Arena *arena, Bank *bank, const Clause *clause)
{
    const Formula *formula =
        formula_of_literals(arena, FORMULA_OR, clause->literals, clause->count);
    for (uint32_t v = clause->variables; v-- > 0;) {
        const Term *variable = term_variable(bank, v);
        if (clause_contains(clause, variable))
            formula = formula_quantify(arena, FORMULA_FORALL, variable,
                                       clause->names ? clause->names[v] : NULL, formula);
    }
    return formula;
}
