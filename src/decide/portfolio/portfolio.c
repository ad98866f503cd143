/* A race between the schedule's provers and the model finders. They take ever longer turns, the
 * one that has had least of its portion first, on as many threads as the budget allows. */
#include "decide/portfolio/portfolio.h"

#include "base/parallel.h"
#include "decide/checker/proof_check.h"
#include "decide/portfolio/engine.h"

/* In steps. A runner's clock shows the steps that it has had for each unit of its portion. */
enum {
    FIRST_TURN = 3000,     /* On that clock. */
    TURN_PER_CLAUSE = 40,  /* So that few runners start on a problem that is large but easy. */
    OPENING = 100000,      /* Before threads are worth starting. */
    LAST_LOOK = 20000000,  /* For a model, once no proof can be found. */
    DECIDING_PORTION = 60, /* For the ground engine, where it is a decision procedure. */
    FINITE_PORTION = 12,
    MANY_CLAUSES = 1000,
    MANY_NAMES = 64,
};

enum { RELEASED_PER_MS = 12 << 20, UNNOTICED_MS = 20 }; /* Bytes, and milliseconds. */

typedef struct {
    Contestant contestant;
    uint32_t portion;
    _Atomic uint64_t clock;
    atomic_bool taken; /* By a thread, or for good. */
} Runner;

typedef struct {
    Arena *arena; /* The caller's. */
    const Bank *bank;
    const Problem *problem;
    Effort effort;
    bool proof_only, needs_model;
    Arena *kept; /* The clauses, which evidence refers to. */
    const ClauseSet *clauses;
    uint64_t first_turn;
    size_t memory_before;
    VEC(Runner) runners;
    _Atomic(Runner *) winner;
    Solution solution;
} Race;

static void enter(Arena *scratch, Race *race, Engine engine, const Strategy *strategy,
                  uint32_t portion)
{
    vec_reserve(scratch, &race->runners, race->runners.count + 1);
    Runner *runner = &race->runners.at[race->runners.count];
    runner->contestant = (Contestant){.engine = engine,
                                      .strategy = strategy,
                                      .bank = race->bank,
                                      .clauses = race->clauses,
                                      .home = arena_new(scratch)};
    runner->portion = portion;
    atomic_init(&runner->clock, race->runners.count++ * race->first_turn / 4);
    atomic_init(&runner->taken, false);
}

static void enter_prover(Arena *scratch, Race *race, const Strategy *strategy)
{
    enter(scratch, race, ENGINE_PROVER, strategy, strategy->portion);
}

/* Elsewhere the ground engine is good for readable models, and for problems that are mostly facts.
 */
static uint32_t ground_portion(const Race *race)
{
    if (ground_decides(race->clauses))
        return DECIDING_PORTION;
    size_t general = 0;
    vec_each (input, &race->clauses->clauses)
        general += input->clause->variables > 0;
    if (general < race->clauses->clauses.count / 20)
        return DECIDING_PORTION / 2;
    return race->effort.for_reading ? FINITE_PORTION : 2;
}

/* Whether a clause says that everything is one of many names. A prover rewrites every term by each
 * of them in one inference step, at which it cannot pause. */
static bool closes_large_domain(const ClauseSet *clauses)
{
    vec_each (input, &clauses->clauses) {
        size_t names = 0;
        for (uint32_t i = 0; input->clause->count >= MANY_NAMES && i < input->clause->count; i++) {
            const Literal literal = input->clause->literals[i];
            names += literal.positive && literal.atom->symbol == SYMBOL_EQUAL &&
                     !term_is_ground(literal.atom);
        }
        if (names >= MANY_NAMES)
            return true;
    }
    return false;
}

static void enter_all(Arena *scratch, Race *race)
{
    race->first_turn = FIRST_TURN + TURN_PER_CLAUSE * race->clauses->clauses.count;
    const Schedule schedule = schedule_choose(race->clauses);
    const bool reading = race->effort.for_reading;
    const uint32_t portion = ground_portion(race);
    const Strategy *next = schedule.strategies;
    const bool ground_first =
        portion >= DECIDING_PORTION / 2 && race->clauses->clauses.count >= MANY_CLAUSES;
    if (ground_first)
        enter(scratch, race, ENGINE_GROUND, NULL, portion);
    if (reading || !ground_first)
        enter_prover(scratch, race, reading ? &STRATEGY_PLAIN : next++);
    if (!ground_first)
        enter(scratch, race, ENGINE_GROUND, NULL, portion);
    if (!race->proof_only)
        enter(scratch, race, ENGINE_FINITE, NULL, FINITE_PORTION);
    while (next < schedule.strategies + schedule.count)
        enter_prover(scratch, race, next++);
    if (portion == DECIDING_PORTION && closes_large_domain(race->clauses))
        vec_each (runner, &race->runners)
            runner->contestant.dispensable = runner->contestant.engine == ENGINE_PROVER;
}

/* NULL if every runner has ended or is with another thread. */
static Runner *take_next(Race *race)
{
    for (;;) {
        Runner *next = NULL;
        vec_each (runner, &race->runners)
            if (!runner->taken && (!next || runner->clock < next->clock))
                next = runner;
        if (!next || !atomic_exchange(&next->taken, true))
            return next;
    }
}

/* Giving memory back takes time too, so a race that holds much of it stops before the deadline,
 * and shortens its last turns in order to notice. */
static uint64_t steps_in_time(const Race *race, uint64_t wanted)
{
    const Budget *budget = arena_budget(race->arena);
    const size_t held = budget->memory - MIN(budget->memory, race->memory_before);
    if (budget->deadline <= 0 || held < (size_t)RELEASED_PER_MS * UNNOTICED_MS)
        return wanted;
    const double spare_ms =
        1000 * (budget->deadline - budget_now()) - (double)held / RELEASED_PER_MS;
    if (spare_ms < 1)
        budget_stop(LIMIT_TIME);
    return (uint64_t)MIN((double)wanted, spare_ms / 4 * STEPS_PER_MS);
}

/* Returns whether the race has a winner. */
static bool run_turns(Race *race, uint64_t steps)
{
    const uint64_t start = budget_meter.steps;
    for (Runner *runner; budget_meter.steps - start < steps && (runner = take_next(race));) {
        const uint64_t before = budget_meter.steps;
        const uint64_t turn = runner->portion * MAX(race->first_turn, runner->clock / 4);
        if (before - start > 100 * STEPS_PER_MS)
            budget_progress("looking for a %s, from %zu clauses",
                            runner->contestant.engine == ENGINE_PROVER ? "proof"
                                                                       : "model or a proof",
                            race->clauses->clauses.count);
        contestant_take_turn(&runner->contestant, steps_in_time(race, turn));
        runner->clock += 1 + (budget_meter.steps - before) / runner->portion;
        Runner *nobody = NULL;
        if (runner->contestant.settled) {
            atomic_compare_exchange_strong(&race->winner, &nobody, runner);
            return true;
        }
        runner->taken = runner->contestant.ended;
        budget_poll();
    }
    return false;
}

static bool run_beside_others(Arena *arena, unsigned number, void *context)
{
    (void)arena;
    (void)number;
    return run_turns(context, STEPS_UNLIMITED);
}

static void accept_winner(Race *race)
{
    const Contestant *winner = &atomic_load(&race->winner)->contestant;
    if (winner->solution.proof || winner->solution.model) {
        arena_move(race->kept, race->arena);
        arena_move(winner->evidence, race->kept);
    }
    race->solution = winner->solution;
}

static void look_for_model(Race *race)
{
    vec_each (runner, &race->runners)
        runner->taken = runner->contestant.ended || runner->contestant.engine == ENGINE_PROVER;
    race->winner = NULL;
    if (!run_turns(race, race->solution.limit ? LAST_LOOK : LAST_LOOK / 4))
        return;
    if (race->solution.status == STATUS_SATISFIABLE &&
        atomic_load(&race->winner)->contestant.solution.proof)
        budget_fault("a saturated set of clauses was refuted");
    accept_winner(race);
}

/* The limit that says most about why every runner ended without an answer. */
static Limit limit_to_blame(const Race *race)
{
    static const Limit telling[] = {LIMIT_MEMORY, LIMIT_ARITHMETIC, LIMIT_DEPTH};
    for (size_t i = 0; i < COUNT(telling); i++)
        vec_each (runner, &race->runners)
            if (runner->contestant.solution.limit == telling[i])
                return telling[i];
    return LIMIT_INCOMPLETE;
}

static void run_race(Arena *scratch, void *context)
{
    Race *race = context;
    race->kept = arena_new(scratch);
    Bank *bank = bank_fork(race->kept, race->bank);
    race->bank = bank;
    race->clauses = clausify(race->kept, bank, race->problem);
    enter_all(scratch, race);

    /* A bound in steps is there to make the answer repeatable, which threads would undo. */
    const unsigned width =
        budget_steps_left() == STEPS_UNLIMITED ? parallel_width(scratch, race->runners.count) : 1;
    if (!run_turns(race, width > 1 ? OPENING : STEPS_UNLIMITED) && width > 1) {
        const Limit limit = parallel_run(scratch, width, run_beside_others, race);
        if (limit != LIMIT_NONE && !race->winner)
            budget_stop(limit);
    }
    if (!race->winner)
        budget_stop(limit_to_blame(race));
    accept_winner(race);
    const Solution solution = race->solution;
    if (race->proof_only)
        return;
    if (solution.limit ||
        ((race->effort.for_reading || race->needs_model) && !solution.proof && !solution.model))
        look_for_model(race);
}

static Solution hold_race(Race *race)
{
    race->memory_before = arena_budget(race->arena)->memory;
    const Limit limit = budget_try(race->arena, race->effort.steps, run_race, race);
    /* A last look for a model that ran out of steps may succeed with more. */
    if (race->solution.status == STATUS_UNKNOWN && (!race->solution.limit || limit == LIMIT_STEPS))
        race->solution.limit = limit;
    return race->solution;
}

Solution solve(Arena *arena, const Bank *bank, const Problem *problem, Effort effort)
{
    return hold_race(&(Race){arena, bank, problem, effort, .proof_only = false});
}

Solution solve_for_model(Arena *arena, const Bank *bank, const Problem *problem, Effort effort)
{
    return hold_race(&(Race){arena, bank, problem, effort, .needs_model = true});
}

Solution solve_for_proof(Arena *arena, const Bank *bank, const Problem *problem, Effort effort)
{
    return hold_race(&(Race){arena, bank, problem, effort, .proof_only = true});
}

typedef struct {
    Arena *arena;
    const Bank *bank;
    const Problem *problem;
    Symbol answer;
    AnswerVisitor *found;
    void *context;
    bool complete;
} Backbone;

static void check_answer(Arena *scratch, const Proof *proof, Symbol answer)
{
    const Clause *clause = vec_last(&proof->steps).clause;
    for (uint32_t i = 0; i < clause->count; i++)
        if (clause->literals[i].atom->symbol != answer || !clause->literals[i].positive)
            budget_fault("an answer has a literal that is not an answer");
    proof_check_derivation(scratch, proof, clause);
}

static void run_inquiry(Arena *scratch, void *context)
{
    Backbone *backbone = context;
    Arena *kept = arena_new(scratch);
    Bank *bank = bank_fork(kept, backbone->bank);
    const ClauseSet *clauses = clausify(kept, bank, backbone->problem);
    Prover *prover = prover_new(scratch, bank, clauses, &STRATEGY_PLAIN, backbone->answer);
    ProverResult result;
    while ((result = prover_run(prover, STEPS_UNLIMITED)) == PROVER_DERIVED) {
        const Proof *proof = prover_proof(kept, prover);
        check_answer(scratch, proof, backbone->answer);
        arena_move(kept, backbone->arena);
        if (!backbone->found(proof, backbone->context))
            return;
        if (!vec_last(&proof->steps).clause->count)
            break;
    }
    backbone->complete = result == PROVER_DERIVED || result == PROVER_SATURATED;
}

bool solve_answers(Arena *arena, const Bank *bank, const Problem *problem, Symbol answer,
                   uint64_t steps, AnswerVisitor *found, void *context)
{
    Backbone backbone = {arena, bank, problem, answer, found, context, false};
    budget_try(arena, steps, run_inquiry, &backbone);
    return backbone.complete;
}
