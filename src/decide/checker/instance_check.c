#include "decide/checker/instance_check.h"

#include "decide/checker/case_split.h"
#include "decide/checker/sample.h"
#include "kb/usage.h"

static bool is_not_goal(const Term *atom, Polarity polarity, void *goal)
{
    (void)polarity;
    return atom->symbol != *(const Symbol *)goal;
}

/* The condition of `rule` if its part `head` is the goal; else NULL. `prefix` is the rule with its
 * opening ∀s, of which all but the subject's go into the condition. */
static const Formula *read_rule(Arena *arena, Bank *bank, Symbol goal, const GoalCondition *read,
                                const Formula *prefix, const Formula *rule, int head)
{
    const Formula *condition = rule->parts[!head];
    const Term *atom = rule->parts[head]->term;
    if (rule->parts[head]->kind != FORMULA_ATOM || atom->symbol != goal ||
        !term_is_variable(atom->args[0]) ||
        !formula_each_atom(condition, POLARITY_BOTH, is_not_goal, &goal))
        return NULL;
    for (; prefix != rule; prefix = prefix->parts[0]) {
        if (prefix->term == atom->args[0])
            continue;
        if (read->necessary)
            return NULL;
        condition = formula_quantify(arena, FORMULA_EXISTS, prefix->term, prefix->name, condition);
    }
    const Term **values = NEW_ARRAY(arena, const Term *, atom->variables);
    values[variable_index(atom->args[0])] = read->subject;
    return formula_substitute(arena, bank, condition, values, atom->variables);
}

bool goal_condition_read(Arena *arena, const HypothesisCheck *check, const Formula *hypothesis,
                         GoalCondition *read)
{
    Bank *bank = check->theory->bank;
    const Symbols *goals = usage_goals(check->theory);
    const Symbol goal =
        check->goal == SYMBOL_NONE && goals->count == 1 ? goals->at[0] : check->goal;
    if (goal == SYMBOL_NONE || usage_of(check->theory, goal) != USE_GOAL ||
        symbol_info(bank, goal)->arity != 1)
        return false;
    read->subject = term_variable(bank, formula_variables(hypothesis));
    Formulas parts = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        const Formula *prefix = *part, *rule = prefix;
        while (rule->kind == FORMULA_FORALL)
            rule = rule->parts[0];
        read->necessary = rule->kind == FORMULA_IFF;
        if (read->necessary ? parts.count > 1 : rule->kind != FORMULA_IMPLIES)
            return false;
        *part = read_rule(arena, bank, goal, read, prefix, rule, 1);
        if (!*part && read->necessary)
            *part = read_rule(arena, bank, goal, read, prefix, rule, 0);
        if (!*part)
            return false;
    }
    read->condition = formula_junction(arena, FORMULA_OR, parts.at, parts.count);
    return true;
}

typedef struct {
    Assignment assignment;
    const GoalCondition *read;
    const Indexes *examples;
    const Formula *const *residuals;
} Checker;

static bool confirm_residual(size_t index, size_t place, void *context)
{
    (void)place;
    Checker *checker = context;
    Assignment *assignment = &checker->assignment;
    const Theory *theory = assignment->told->theory;
    const size_t example = checker->examples->at[index];
    const Formula *differ = formula_binary(assignment->calculator.arena, FORMULA_XOR,
                                           checker->read->condition, checker->residuals[index]);
    budget_spend(30);
    assignment_start(assignment, object_of_example(theory, example));
    assignment->name = theory_classification(theory, example).atom->args[0];
    return assignment_allows(assignment, (Sentence){differ, checker->read->subject}) == TRUTH_FALSE;
}

/* Those that are left open, and the first that are settled but not as they are classified. */
static bool confirm_listed(const HypothesisCheck *check, Checker *checker)
{
    size_t wanted = check->unreported ? 0 : MAX(check->failures_kept, 1);
    for (size_t i = 0; i < checker->examples->count; i++) {
        const FormulaKind kind = checker->residuals[i]->kind;
        const bool settled = kind == FORMULA_TRUE || kind == FORMULA_FALSE;
        const bool listed = wanted > 0 && settled &&
                            (example_is_positive(check->theory, checker->examples->at[i])
                                 ? kind == FORMULA_FALSE
                                 : kind == FORMULA_TRUE || !checker->read->necessary);
        wanted -= listed;
        if ((listed || !settled) && !confirm_residual(i, SIZE_MAX, checker))
            return false;
    }
    return true;
}

Checked confirm_residuals(const HypothesisCheck *check, const Objects *told,
                          const GoalCondition *read, const Indexes *examples,
                          const Formula *const *residuals)
{
    const Theory *theory = told->theory;
    Arena *arena = arena_new(check->arena);
    Checker checker = {
        {.calculator = {arena, .theory = theory}, .told = told}, read, examples, residuals};
    if (theory->closed.entries.count)
        checker.assignment.closed = tabling_new(arena, theory->bank, theory, NULL);
    Checked checked = confirm_cases(
        examples->count, confirm_allowance(arena, examples->count, told->atoms, check->count),
        confirm_residual, &checker);
    if ((checked == CHECKED_SAMPLE && !confirm_listed(check, &checker)) ||
        (checker.assignment.closed && tabling_doubts(checker.assignment.closed)))
        checked = CHECKED_PENDING;
    arena_free(arena);
    return checked;
}
