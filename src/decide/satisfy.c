#include "decide/satisfy.h"

#include "decide/datalog/horn.h"
#include "decide/datalog/query.h"
#include "decide/ground/session.h"
#include "decide/monadic/monadic.h"
#include "decide/reduce/neighbourhood.h"
#include "logic/number.h"

enum { ROOM_GROWTH = 12, MANY_SENTENCES = 2000 };

typedef struct {
    Arena *arena; /* For the evidence. */
    const Theory *theory;
    const Question *question;
    Effort effort;
    Solution solution;
} Attempt;

/* Keeps the attempt's memory only if `wanted` (or any answer, for STATUS_UNKNOWN) came of it. */
static bool solve_part(Attempt *attempt, Arena *scratch, const Selection *selection, uint64_t steps,
                       Status wanted)
{
    Arena *arena = arena_new(scratch);
    Problem *problem = NEW(arena, Problem);
    Question question = *attempt->question;
    question.selection = selection;
    *problem = premises_gather(arena, attempt->theory, &question);
    const bool proof_only = wanted == STATUS_UNSATISFIABLE || (selection && selection->sparing);
    const Solution solution = (proof_only ? solve_for_proof : solve)(
        arena, attempt->theory->bank, problem, (Effort){steps, attempt->effort.for_reading});
    if (wanted != STATUS_UNKNOWN && solution.status != wanted) {
        arena_free(arena);
        return false;
    }
    attempt->solution = solution;
    arena_move(arena, attempt->arena);
    return true;
}

static bool has_universal(const Formula *formula, Polarity polarity)
{
    if (formula_is_quantified(formula) &&
        polarity & (formula->kind == FORMULA_FORALL ? POLARITY_POSITIVE : POLARITY_NEGATIVE))
        return true;
    for (uint32_t i = 0; i < formula->count; i++)
        if (has_universal(formula->parts[i], formula_part_polarity(formula, i, polarity)))
            return true;
    return false;
}

typedef struct {
    Status status;
    Indexes clash;
} Locality;

static void *find_locality(Arena *arena, const Theory *theory)
{
    Locality *locality = NEW(arena, Locality);
    if (theory->closed.entries.count) /* Their facts and rules may link any two objects. */
        return locality;
    locality->status = monadic_consistent(arena, theory, &locality->clash).status;
    /* Sentences that were set aside go with every selection, but stored facts do not. */
    const Theory *aside =
        locality->status == STATUS_SATISFIABLE ? monadic_other_component(theory) : NULL;
    if (aside && aside->facts.count)
        locality->status = STATUS_UNKNOWN;
    return locality;
}

/* The tuned path's view of the theory together with the further universal sentences. */
static const Locality *locality_with(Arena *arena, const Theory *theory, const Premises *further)
{
    Statements statements = {0};
    vec_each (premise, further) {
        if (theory->closed.entries.count || !has_universal(premise->formula, POLARITY_POSITIVE))
            continue;
        if (statements.count == 0)
            vec_each (statement, &theory->statements)
                vec_push(arena, &statements, *statement);
        Statement *statement = NEW(arena, Statement);
        *statement = (Statement){STATEMENT_SENTENCE, .sentence = premise->formula};
        vec_push(arena, &statements, statement);
    }
    if (statements.count == 0)
        return theory_derived(theory, find_locality);
    return find_locality(arena, theory_new(arena, theory->bank, statements.at, statements.count));
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    Terms atoms;    /* Those that may name a value: of attributes, and comparisons. */
    size_t unnamed; /* How many assert a value that is no constant. */
} Values;

/* Stops where a predicate is said of a computed number, which may be any object's name. */
static bool note_values(const Term *atom, Polarity polarity, void *context)
{
    Values *values = context;
    const bool of_attribute = theory_attribute(values->theory, atom->symbol);
    if (of_attribute || symbol_is_comparison(atom->symbol))
        vec_push(values->arena, &values->atoms, atom);
    if (of_attribute && polarity & POLARITY_POSITIVE)
        values->unnamed += atom->args[1]->arity > 0 || term_is_variable(atom->args[1]);
    for (uint32_t i = 0; atom->symbol >= SYMBOL_FIRST_NAMED && i < atom->arity; i++)
        if (number_is_computed(atom->args[i]))
            return false;
    return true;
}

/* What is told of the objects that the question names, or reaches as their attributes' values:
 * ∃v Color(A, v) ∧ Warm(v) is about Red too. False if those objects cannot be listed. */
static bool select_reached(const Attempt *attempt, Arena *scratch, Selection *reached)
{
    const Theory *theory = attempt->theory;
    Question question = *attempt->question;
    *reached = neighbourhood_select(scratch, theory, &question, 0);
    Values values = {scratch, theory, .atoms = {0}};
    vec_each (premise, &question.further)
        if (!formula_each_atom(premise->formula, POLARITY_POSITIVE, note_values, &values))
            return false;
    vec_each (atom, &question.atoms) {
        if (!note_values(*atom, POLARITY_BOTH, &values))
            return false;
        vec_push(scratch, &values.atoms, *atom);
    }
    question.selection = reached;
    for (size_t links = values.unnamed; links > 0; links--) {
        const Problem problem = premises_gather(scratch, theory, &question);
        vec_each (premise, &problem.premises)
            formula_each_atom(premise->formula, POLARITY_POSITIVE, note_values, &values);
        *reached = neighbourhood_select(
            scratch, theory, &(Question){.further = question.further, .atoms = values.atoms}, 0);
    }
    return true;
}

/* Where objects are independent, the ones that the question reaches settle it. */
static bool solve_locally(Attempt *attempt, Arena *scratch)
{
    const Premises *further = &attempt->question->further;
    const Locality *locality = locality_with(scratch, attempt->theory, further);
    if (locality->status == STATUS_UNKNOWN)
        return false;
    Selection reached;
    const bool listed = select_reached(attempt, scratch, &reached);
    if (locality->status == STATUS_SATISFIABLE)
        return !premises_have_equality(further) &&
               solve_part(attempt, scratch, &reached, STEPS_UNLIMITED,
                          listed ? STATUS_UNKNOWN : STATUS_UNSATISFIABLE);
    Map taken = {0};
    vec_each (example, &reached.examples)
        map_add(scratch, &taken, *example);
    vec_each (example, &locality->clash)
        if (map_add(scratch, &taken, *example))
            vec_push(scratch, &reached.examples, *example);
    return solve_part(attempt, scratch, &reached, FIRST_TURN, STATUS_UNSATISFIABLE);
}

static bool refute_nearby(Attempt *attempt, Arena *scratch, size_t bulk)
{
    const Question seeds = {.further = attempt->question->further};
    size_t tried = SIZE_MAX;
    uint64_t steps = FIRST_TURN / 4;
    for (size_t room = SMALL_BULK / 2; room <= bulk / 4; room *= ROOM_GROWTH) {
        const Selection near = neighbourhood_select(scratch, attempt->theory, &seeds, room);
        const size_t size = near.examples.count + near.facts.count;
        if (size != tried && solve_part(attempt, scratch, &near, steps, STATUS_UNSATISFIABLE))
            return true;
        tried = size;
        steps = next_turn(steps);
    }
    return false;
}

static bool solve_by_standing(Attempt *attempt, Arena *scratch)
{
    Arena *arena = arena_new(scratch);
    const Model *model =
        standing_model(arena, attempt->theory, attempt->question, budget_steps_left() / 2);
    if (model) {
        attempt->solution = (Solution){STATUS_SATISFIABLE, .model = model};
        arena_move(arena, attempt->arena);
    }
    return model;
}

static bool solve_in_parts(Attempt *attempt, Arena *scratch)
{
    const size_t bulk = premises_size(attempt->theory).stored;
    return bulk > SMALL_BULK &&
           (solve_locally(attempt, scratch) || refute_nearby(attempt, scratch, bulk));
}

/* The ways that are made for stored facts take in every sentence anew for each question. */
static bool is_mostly_stored(const Theory *theory)
{
    const size_t stored = premises_size(theory).stored, sentences = theory->sentences.count;
    return (theory->example_count > SMALL_BULK || !premises_have_few_facts(theory)) &&
           stored > SMALL_BULK &&
           (sentences <= MANY_SENTENCES || stored > FACTS_PER_SENTENCE * sentences);
}

static bool solve_without_race(Attempt *attempt, Arena *scratch)
{
    if (is_mostly_stored(attempt->theory))
        return solve_in_parts(attempt, scratch) || solve_by_standing(attempt, scratch);
    return solve_by_standing(attempt, scratch) || solve_in_parts(attempt, scratch);
}

static void attempt_run(Arena *scratch, void *context)
{
    Attempt *attempt = context;
    const Selection *given = attempt->question->selection;
    if (given || !solve_without_race(attempt, scratch))
        solve_part(attempt, scratch, given, budget_steps_left(), STATUS_UNKNOWN);
}

/* What is kept with the theory is made outside the attempt's steps, or it would be made anew, and
 * dropped half-made, for every attempt. */
static void prepare(Arena *scratch, void *context)
{
    Attempt *attempt = context;
    attempt->solution =
        datalog_satisfy(attempt->arena, attempt->theory, attempt->question, attempt->effort);
    if (attempt->solution.status != STATUS_UNKNOWN || attempt->question->selection ||
        !is_mostly_stored(attempt->theory))
        return;
    theory_derived(attempt->theory, find_locality);
    neighbourhood_select(scratch, attempt->theory, &(Question){0}, 0);
}

uint64_t first_turn(const Theory *theory)
{
    enum { STEPS_PER_ITEM = 3000, FACTS_COUNTED = 30000 };
    const TheorySize size = premises_size(theory);
    return FIRST_TURN + STEPS_PER_ITEM * (size.told + MIN(size.stored, FACTS_COUNTED));
}

Solution satisfy(Arena *arena, const Theory *theory, const Question *question, Effort effort)
{
    Attempt attempt = {arena, theory, question, effort, .solution = {0}};
    Limit limit = budget_try(arena, STEPS_UNLIMITED, prepare, &attempt);
    if (limit == LIMIT_NONE && attempt.solution.status == STATUS_UNKNOWN)
        limit = budget_try(arena, effort.steps, attempt_run, &attempt);
    if (limit == LIMIT_NONE && effort.for_reading && attempt.solution.proof &&
        theory->closed.entries.count)
        closed_confirm(arena, theory, attempt.solution.proof);
    return limit == LIMIT_NONE ? attempt.solution : (Solution){.limit = limit};
}
