#include "decide/datalog/horn_proof.h"

#include "eval/least/stored.h"

typedef struct {
    Arena *arena, *scratch;
    HornDerivation from;
    Proof *proof;
    Premises facts;
    Map step_of_atom, step_of_input; /* Each plus one. */
    Terms pending;
    VEC(Parent) parents;
    Literals literals;
    bool unfounded; /* Two names were taken to differ that may not. */
} Writer;

static uint32_t add_step(Writer *writer, Step step)
{
    budget_spend(30 + 10 * (uint64_t)step.parent_count);
    if (step.parent_count)
        step.parents = arena_copy(writer->arena, step.parents, step.parent_count * sizeof(Parent));
    vec_push(writer->arena, &writer->proof->steps, step);
    return writer->proof->steps.count - 1;
}

/* Facts are numbered after the clauses, until all are put in order. */
static uint32_t state_fact(Writer *writer, const Term *atom)
{
    const Theory *theory = writer->from.theory;
    const int32_t row =
        relation_find(stored_facts(theory, atom->symbol), atom_tuple(writer->scratch, atom));
    vec_push(writer->scratch, &writer->facts,
             (Premise){formula_atom(writer->arena, atom), PREMISE_BACKGROUND, NULL,
                       stored_span(theory, atom->symbol, row)});
    return add_step(writer,
                    (Step){RULE_INPUT, clause_new(writer->arena, &(Literal){atom, true}, 1),
                           .input = writer->from.clauses->clauses.count + writer->facts.count - 1});
}

static uint32_t state_input(Writer *writer, uint32_t input)
{
    uint64_t *known = map_at(writer->scratch, &writer->step_of_input, input);
    if (!*known)
        *known =
            1 + add_step(writer, (Step){RULE_INPUT, writer->from.clauses->clauses.at[input].clause,
                                        .input = input});
    return *known - 1;
}

/* The step that denies the equation. */
static uint32_t tell_apart(Writer *writer, const Term *equation, Difference difference)
{
    Arena *arena = writer->arena;
    if (difference.count == 1)
        return state_input(writer, difference.inputs[0]);
    Literal literals[3] = {{equation, false}};
    if (difference.count == 0)
        return add_step(writer,
                        (Step){RULE_UNIQUE_NAMES, .clause = clause_new(arena, literals, 1)});
    Parent parents[3] = {{0}};
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t input = difference.inputs[i];
        literals[i + 1] =
            literal_negate(writer->from.clauses->clauses.at[input].clause->literals[0]);
        parents[i + 1].step = state_input(writer, input);
    }
    parents[0].step =
        add_step(writer, (Step){RULE_SUBSTITUTION, .clause = clause_new(arena, literals, 3)});
    return add_step(writer, (Step){RULE_RESOLUTION, clause_new(arena, literals, 1),
                                   .parent_count = 3, .parents = parents});
}

/* Adds a parent for the equation, unless it or its mirror image has one. */
static void deny_equation(Writer *writer, Map *denied, const Term *equation)
{
    const Term *mirrored =
        term_binary(writer->from.bank, SYMBOL_EQUAL, equation->args[1], equation->args[0]);
    if (!map_add(writer->scratch, denied, MIN(equation->id, mirrored->id)))
        return;
    const Difference difference = apart_difference(writer->from.apart, equation);
    writer->unfounded |= !difference.known;
    if (difference.known)
        vec_push(writer->scratch, &writer->parents,
                 (Parent){.step = tell_apart(writer, equation, difference)});
}

/* Resolves the clause's instance with the parents, and then computes its comparisons. */
static uint32_t apply(Writer *writer, const Clause *clause, const Term *const *values)
{
    Literals *literals = &writer->literals;
    Literal head = {0};
    Map denied = {0};
    literals->count = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        Literal literal = clause->literals[i];
        if (!literal.positive && !atom_is_test(literal.atom))
            continue;
        literal.atom = term_substitute(writer->from.bank, literal.atom, values, clause->variables);
        if (literal.atom->symbol == SYMBOL_EQUAL) {
            deny_equation(writer, &denied, literal.atom);
            continue;
        }
        vec_push(writer->scratch, literals, literal);
        head = literal.positive ? literal : head;
    }
    Parent last = writer->parents.at[0];
    if (writer->parents.count > 1)
        last = (Parent){
            .step = add_step(
                writer,
                (Step){RULE_RESOLUTION, clause_new(writer->arena, literals->at, literals->count),
                       .parent_count = writer->parents.count, .parents = writer->parents.at})};
    if (literals->count == head.positive)
        return last.step;
    return add_step(writer, (Step){RULE_EVALUATION, clause_new(writer->arena, &head, head.positive),
                                   .parent_count = 1, .parents = &last});
}

/* Returns the step plus one, or 0 after it has put off the atom for those that it rests on. */
static uint32_t derive(Writer *writer, const Term *atom)
{
    Bank *bank = writer->from.bank;
    const bool is_breach = atom == writer->from.breach.rule->head;
    const Reason reason = is_breach ? writer->from.breach : least_reason(writer->from.model, atom);
    if (!reason.rule) {
        const uint64_t *told = map_find(writer->from.clause_of, (uintptr_t)atom);
        return 1 + (told ? state_input(writer, *told) : state_fact(writer, atom));
    }
    const uint32_t variables = reason.rule->variables;
    const Term **values = NEW_ARRAY(writer->arena, const Term *, variables);
    for (uint32_t i = 0; i < variables; i++)
        values[i] = term_by_id(bank, reason.values[i]);

    const size_t waiting = writer->pending.count;
    Map resolved = {0};
    writer->parents.count = 0;
    vec_push(writer->scratch, &writer->parents, (Parent){0, variables ? values : NULL});
    for (uint32_t i = 0; i < reason.rule->count; i++) {
        const Term *part = term_substitute(bank, reason.rule->body[i].atom, values, variables);
        const uint64_t *step = map_find(&writer->step_of_atom, part->id);
        budget_spend(20);
        if (is_breach && !step && !atom_is_test(part) && !least_holds(writer->from.model, part))
            budget_fault("a least model with reasons differs from the one without");
        if (!step && !atom_is_test(part))
            vec_push(writer->scratch, &writer->pending, part);
        else if (step && map_add(writer->scratch, &resolved,
                                 writer->proof->steps.at[*step - 1].clause->literals[0].atom->id))
            vec_push(writer->scratch, &writer->parents, (Parent){.step = *step - 1});
    }
    if (writer->pending.count > waiting)
        return 0;
    const uint32_t input = *map_find(writer->from.clause_of, (uintptr_t)reason.rule);
    writer->parents.at[0].step = state_input(writer, input);
    return 1 + apply(writer, writer->from.clauses->clauses.at[input].clause, values);
}

/* The inputs are the theory's clauses, the facts, and then the goal's. */
static const ClauseSet *join_inputs(Writer *writer)
{
    Arena *arena = writer->arena;
    const ClauseSet *given = writer->from.clauses;
    Problem *problem = arena_copy(arena, given->problem, sizeof *problem);
    problem->premises = (Premises){0};
    for (int i = 0; i < 2; i++)
        vec_each (premise, i ? &writer->facts : &given->problem->premises)
            vec_push(arena, &problem->premises, *premise);

    size_t told = given->clauses.count;
    while (told > 0 && given->clauses.at[told - 1].from_goal)
        told--;
    ClauseSet *set = NEW(arena, ClauseSet);
    *set = (ClauseSet){.problem = problem, .introductions = given->introductions};
    vec_reserve(arena, &set->clauses, given->clauses.count + writer->facts.count);
    set->clauses.count = given->clauses.count + writer->facts.count;
    for (size_t i = 0; i < given->clauses.count; i++)
        set->clauses.at[i < told ? i : i + writer->facts.count] = given->clauses.at[i];
    vec_each (step, &writer->proof->steps) {
        if (step->rule != RULE_INPUT || step->input < told)
            continue;
        if (step->input < given->clauses.count) {
            step->input += writer->facts.count;
            continue;
        }
        const size_t fact = step->input - given->clauses.count;
        step->input = told + fact;
        set->clauses.at[step->input] =
            (InputClause){.clause = step->clause, .premise = given->problem->premises.count + fact};
    }
    return set;
}

const Proof *horn_proof(Arena *arena, Arena *scratch, HornDerivation derivation)
{
    Writer writer = {arena, scratch, derivation, .proof = NEW(arena, Proof)};
    vec_push(scratch, &writer.pending, derivation.breach.rule->head);
    while (writer.pending.count) {
        const Term *atom = vec_last(&writer.pending);
        if (map_find(&writer.step_of_atom, atom->id)) {
            writer.pending.count--;
            continue;
        }
        const uint32_t step = derive(&writer, atom);
        if (writer.unfounded)
            return NULL;
        if (step)
            *map_at(scratch, &writer.step_of_atom, atom->id) = step;
    }
    writer.proof->bank = derivation.bank;
    writer.proof->inputs = join_inputs(&writer);
    return writer.proof;
}
