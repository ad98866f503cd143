#include "arithmetic/solver.h"

#include "arithmetic/candidate.h"
#include "arithmetic/equality.h"
#include "arithmetic/instantiation.h"
#include "arithmetic/integer.h"
#include "arithmetic/linear.h"
#include "arithmetic/nonlinear.h"
#include "arithmetic/unfolding.h"
#include "base/bitset.h"
#include "logic/arithmetic/laws.h"

/* Splits and products can go on for ever, so after so many rounds of them it instantiates anyway.
 */
enum { PATIENCE = 8, ENUMERATE_EVERY = 3 };

bool solver_applies(const Bank *bank, const ClauseSet *clauses)
{
    return !(clauses->problem->own & OWN_COMPARISONS) &&
           problem_needs_arithmetic(bank, clauses->problem);
}

/* The f(x, y) of a clause such as ∀x, y Kind(f(x, y)), or the atom that names a subformula. Such a
 * clause is instantiated for each application. */
static const Term *declared_by(const Solver *solver, const InputClause *input)
{
    const Clause *clause = input->clause;
    const Term *atom =
        clause->count == 1 && clause->literals[0].positive ? clause->literals[0].atom : NULL;
    const Term *subject = input->defined.atom ? input->defined.atom
                          : !atom             ? NULL
                          : atom->arity == 1  ? atom->args[0]
                                              : integer_subject(solver->bank, atom);
    bool general =
        subject && subject->symbol >= SYMBOL_FIRST_NAMED && subject->arity == clause->variables;
    for (uint32_t i = 0; general && i < subject->arity; i++)
        general = term_is_variable(subject->args[i]) && variable_index(subject->args[i]) == i;
    return general ? subject : NULL;
}

/* `premises` is NULL, or the set of those whose ground clauses count. */
static void add_inputs(Solver *solver, const Word *premises)
{
    Arena *arena = solver->arena;
    for (uint32_t input = 0; input < solver->clauses->clauses.count; input++) {
        const Clause *clause = solver->clauses->clauses.at[input].clause;
        const Term *declared =
            clause->variables ? declared_by(solver, &solver->clauses->clauses.at[input]) : NULL;
        Universal universal = {input, .clause = clause};
        if (!clause->variables) {
            if (!premises || bitset_has(premises, solver->clauses->clauses.at[input].premise))
                add_instance(solver, input, NULL, NULL);
        } else if (declared) {
            vec_push(arena,
                     (Indexes *)map_record(arena, &solver->declarations, declared->symbol,
                                           sizeof(Indexes)),
                     input);
        } else {
            triggers_choose(solver, &universal);
            vec_push(arena, &solver->instantiation->universals, universal);
        }
    }
}

static void renew_scratch(Solver *solver)
{
    arena_free(solver->scratch);
    solver->scratch = NULL;
    solver->scratch = arena_new(solver->arena);
    solver->sums = (Algebra){
        .arena = solver->scratch, .bank = solver->bank, .ordinary = solver->algebra.ordinary};
}

static Solver *solver_of(Arena *arena, Bank *bank, const ClauseSet *clauses, const ClauseSet *given,
                         const Word *premises)
{
    const uint32_t own = clauses->problem->own;
    Solver *solver = NEW(arena, Solver);
    *solver = (Solver){arena,
                       bank,
                       clauses,
                       given,
                       .algebra = {.arena = arena, .bank = bank, .ordinary = own & OWN_OPERATORS},
                       .sorts = {.arena = arena, .bank = bank, .own = own},
                       .sat = sat_new(arena, SAT_STEADY),
                       .instantiation = NEW(arena, Instantiation)};
    solver->instantiation->level = 1;
    solver->instantiation->object =
        term_make(bank, symbol_fresh(bank, KIND_FUNCTION, "sk", 0), NULL);
    sorts_add_clauses(&solver->sorts, clauses);
    if (given != clauses)
        sorts_add_clauses(&solver->sorts, given);
    renew_scratch(solver);
    add_inputs(solver, premises);
    return solver;
}

Solver *solver_new(Arena *arena, Bank *bank, const ClauseSet *clauses)
{
    return solver_of(arena, bank, clauses, clauses, NULL);
}

static bool is_nonlinear(const Bank *bank, const Term *term)
{
    budget_spend(1);
    bool found = (term->symbol == SYMBOL_TIMES ? !number_value(bank, term->args[0])
                                               : symbol_divides(term->symbol)) &&
                 !number_value(bank, term->args[1]);
    for (uint32_t i = 0; i < term->arity && !found; i++)
        found = is_nonlinear(bank, term->args[i]);
    return found;
}

static bool are_nonlinear(const Bank *bank, const ClauseSet *clauses)
{
    vec_each (input, &clauses->clauses)
        for (uint32_t i = 0; i < input->clause->count; i++)
            if (is_nonlinear(bank, input->clause->literals[i].atom))
                return true;
    return false;
}

Solver *solver_for_models(Arena *arena, Bank *bank, const ClauseSet *clauses)
{
    if (clauses->problem->own)
        return NULL;
    const Problem *unfolded = problem_unfolded(arena, bank, clauses->problem);
    if (!unfolded && !are_nonlinear(bank, clauses))
        return NULL;
    Solver *solver =
        solver_of(arena, bank, unfolded ? clausify(arena, bank, unfolded) : clauses, clauses, NULL);
    solver->seeks_model = true;
    return solver;
}

Solver *solver_for_core(Arena *arena, Bank *bank, Solver *refuted)
{
    assert(refuted->seeks_model);
    const ClauseSet *given = refuted->given;
    Word *core = bitset_new(arena, given->problem->premises.count);
    const Proof *refutation = solver_proof(refuted);
    vec_each (step, &refutation->steps)
        if (step->rule == RULE_INPUT)
            bitset_add(core, refuted->clauses->clauses.at[step->input].premise);
    return solver_of(arena, bank, given, given, core);
}

/* Matching goes a generation further each time that it has nothing left. Then the model is tried,
 * as long as that has not taken more than its share of the steps. */
static SolverResult instantiate(Solver *solver, bool has_values)
{
    Instantiation *instantiation = solver->instantiation;
    const uint64_t before = solver->additions;
    solver->refinements = 0;
    while (!instantiate_by_matching(solver)) {
        const bool is_last = !instantiation->has_deferred;
        bool unfinished = false;
        if (has_values && !solver->sorts.own &&
            (is_last || 2 * solver->model_steps < solver->steps)) {
            const uint64_t steps = budget_meter.steps;
            unfinished = instantiate_by_model(solver);
            solver->model_steps += budget_meter.steps - steps;
        }
        if (solver->model)
            return SOLVER_SATISFIED;
        instantiation->level++;
        if (is_last && (solver->additions == before || instantiation->level % ENUMERATE_EVERY == 0))
            instantiate_by_enumeration(solver);
        if (solver->additions > before || unfinished || (is_last && !has_values))
            return SOLVER_PAUSED;
        if (is_last)
            return ++solver->failures > PATIENCE ? SOLVER_STUCK : SOLVER_PAUSED;
    }
    return SOLVER_PAUSED;
}

static SolverResult check_assignment(Solver *solver)
{
    const uint64_t before = solver->additions;
    mark_relevant(solver);
    if (!equality_close(solver) || !linear_solve(solver)) {
        assert(solver->additions > before || solver->pending.count);
        return SOLVER_PAUSED;
    }
    equality_combine(solver);
    const bool agrees = solver->additions == before;
    const bool has_values = !integer_split(solver) && agrees && !nonlinear_refine(solver);
    if (has_values || ++solver->refinements >= PATIENCE) {
        const SolverResult result = instantiate(solver, has_values);
        return result == SOLVER_PAUSED && !has_values && solver->additions == before &&
                       ++solver->failures > PATIENCE
                   ? SOLVER_STUCK
                   : result;
    }
    return SOLVER_PAUSED;
}

typedef struct {
    Solver *solver;
    bool satisfiable;
} Assignment;

static void assign(Arena *scratch, void *context)
{
    Assignment *assignment = context;
    Solver *solver = assignment->solver;
    SatLiterals guesses = {0};
    vec_each (guess, &solver->guesses)
        vec_push(scratch, &guesses, assertion_literal(*guess));
    assignment->satisfiable = sat_solve(solver->sat, guesses.at, guesses.count);
    if (assignment->satisfiable || !guesses.count)
        return;
    solver->guesses.count = 0;
    assignment->satisfiable = sat_solve(solver->sat, NULL, 0);
}

SolverResult solver_run(Solver *solver, uint64_t steps)
{
    const uint64_t start = budget_meter.steps;
    SolverResult result = SOLVER_PAUSED;
    while (result == SOLVER_PAUSED && budget_meter.steps - start < steps) {
        const uint64_t before = budget_meter.steps;
        Assignment assignment = {.solver = solver};
        add_pending_axioms(solver);
        renew_scratch(solver);
        if (!budget_suffices(solver->scratch, steps, assign, &assignment))
            break;
        result = assignment.satisfiable ? check_assignment(solver) : SOLVER_REFUTED;
        solver->steps += budget_meter.steps - before;
    }
    return result;
}

const Term *solver_value(Solver *solver, const Term *term)
{
    const Node *node = map_pointer(&solver->nodes, term_normalise(&solver->algebra, term)->id);
    return node && node->has_value ? rational_term(solver->bank, node->value) : NULL;
}

const Model *solver_model(const Solver *solver)
{
    return solver->model;
}
