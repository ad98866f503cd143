#include "decide/checker/derivation_check.h"

#include "logic/number.h"

static bool test_holds(Bank *bank, const Term *atom)
{
    const Term *evaluated = number_evaluate(bank, atom);
    if (atom->symbol == SYMBOL_EQUAL)
        return evaluated->args[0] == evaluated->args[1];
    return number_decide(bank, evaluated) == TRUTH_TRUE;
}

static bool applies_rule(Bank *bank, const ClosedSteps *steps, const ClosedStep *step)
{
    const ProgramRule *rule = step->rule;
    bool fits =
        step->literal.positive && step->parents.count == rule->count &&
        term_substitute(bank, rule->head, step->values, rule->variables) == step->literal.atom;
    for (uint32_t i = 0; fits && i < rule->count; i++) {
        const ClosedStep *parent = &steps->at[step->parents.at[i]];
        fits = parent < step && parent->literal.positive == rule->body[i].positive &&
               parent->literal.atom ==
                   term_substitute(bank, rule->body[i].atom, step->values, rule->variables);
    }
    return fits;
}

bool derivation_follows(Arena *scratch, Bank *bank, Tabling *tabling, const ClosedSteps *steps)
{
    vec_each (step, steps) {
        const Term *atom = step->literal.atom;
        budget_spend(20);
        if (!term_is_ground(atom))
            return false;
        const bool holds = step->grounds == GROUNDS_RULE ? applies_rule(bank, steps, step)
                           : atom_is_test(atom)
                               ? test_holds(bank, atom)
                               : tabling_holds(tabling, atom->symbol, atom_tuple(scratch, atom));
        if (holds != (step->literal.positive || step->grounds == GROUNDS_RULE))
            return false;
    }
    return !tabling_doubts(tabling);
}
