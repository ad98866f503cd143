/* A portfolio of the schedule's provers and the model finders. Its members take ever longer turns,
 * the one that has had least of its portion first, on as many threads as the budget allows. */
#include "decide/portfolio/portfolio.h"

#include "base/parallel.h"
#include "decide/checker/proof_check.h"
#include "decide/portfolio/engine.h"
#include "logic/clausify/unused.h"

/* In steps. A member's clock shows the steps that it has had for each unit of its portion. */
enum {
    FIRST_TURN = 3000,     /* On that clock. */
    TURN_PER_CLAUSE = 40,  /* So that few members start on a problem that is large but easy. */
    OPENING = 100000,      /* Before threads are worth starting. */
    LAST_LOOK = 20000000,  /* For a model, once no proof can be found. */
    DECIDING_PORTION = 60, /* For the ground engine, where it is a decision procedure. */
    FINITE_PORTION = 12,
    LATE_FINITE_PORTION = 48,
    ARITHMETIC_PORTION = 200,
    CORE_PORTION = 600,
    RESTARTS_PORTION = 45,
    RESTARTS_AFTER = 5000000, /* Steps of all the other members. */
    MOST_THREADS = 16,
    MANY_CLAUSES = 1000,
    MANY_NAMES = 64,
};

enum { RELEASED_PER_MS = 12 << 20, UNNOTICED_MS = 20 }; /* Bytes, and milliseconds. */

typedef struct {
    EngineRun run;
    uint32_t portion;
    _Atomic uint64_t clock;
    atomic_bool taken; /* By a thread, or for good. */
} Member;

typedef struct {
    Arena *arena; /* The caller's. */
    const Bank *bank;
    const Problem *problem;
    Effort effort;
    bool proof_only, needs_model;
    Arena *kept; /* The clauses, which evidence refers to. */
    const ClauseSet *clauses;
    Lemmas *lemmas;
    atomic_uint restarts;
    unsigned width; /* In threads. */
    uint64_t first_turn;
    uint64_t late; /* The clock at which the restarts begin, or 0. */
    size_t memory_before;
    VEC(Member) members;
    atomic_uint provers;      /* Those that have not ended. */
    _Atomic(Member *) winner; /* The first to settle the problem. */
    Solution solution;
} Portfolio;

static void add_member(Arena *scratch, Portfolio *portfolio, Engine engine,
                       const Strategy *strategy, uint32_t portion)
{
    vec_reserve(scratch, &portfolio->members, portfolio->members.count + 1);
    Member *member = &portfolio->members.at[portfolio->members.count];
    member->run = (EngineRun){.engine = engine,
                              .strategy = strategy,
                              .bank = portfolio->bank,
                              .clauses = portfolio->clauses,
                              .lemmas = portfolio->lemmas,
                              .restarts = &portfolio->restarts,
                              .smallest = portfolio->effort.for_reading && portfolio->needs_model,
                              .home = arena_new(scratch)};
    member->portion = portion;
    atomic_init(&member->clock, portfolio->members.count++ * portfolio->first_turn / 4);
    atomic_init(&member->taken, false);
}

static void add_prover(Arena *scratch, Portfolio *portfolio, const Strategy *strategy)
{
    add_member(scratch, portfolio, ENGINE_PROVER, strategy, strategy->portion);
    portfolio->provers++;
}

/* Their clocks start where the others' will be when the quick wins are over. Each thread can have
 * one at work. */
static void add_restarts(Arena *scratch, Portfolio *portfolio, ProblemKind kind)
{
    uint64_t portions = 0;
    vec_each (member, &portfolio->members)
        portions += member->portion;
    portfolio->late = RESTARTS_AFTER / MAX(portions, 1);
    for (unsigned i = 0; i < portfolio->width; i++) {
        add_member(scratch, portfolio, ENGINE_RESTARTS, NULL,
                   MAX(RESTARTS_PORTION / portfolio->width, 1));
        vec_last(&portfolio->members).clock = portfolio->late;
        vec_last(&portfolio->members).run.kind = kind;
    }
}

/* Elsewhere the ground engine is good for readable models, and for problems that are mostly facts.
 */
static uint32_t ground_portion(const Portfolio *portfolio)
{
    if (ground_decides(portfolio->clauses))
        return DECIDING_PORTION;
    size_t general = 0;
    vec_each (input, &portfolio->clauses->clauses)
        general += input->clause->variables > 0;
    if (general < portfolio->clauses->clauses.count / 20)
        return DECIDING_PORTION / 2;
    return portfolio->effort.for_reading ? FINITE_PORTION : 2;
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

/* There numbers are mostly known and only compared, which is what the ground engine is quick at. */
static bool describes_rows(const Problem *problem)
{
    vec_each (premise, &problem->premises)
        if (premise->role == PREMISE_DECLARATION || premise->role == PREMISE_CLOSED_WORLD)
            return true;
    return false;
}

/* Premises that are asked about by themselves mostly have a model. */
static bool expects_model(const Portfolio *portfolio)
{
    vec_each (input, &portfolio->clauses->clauses)
        if (input->from_goal)
            return false;
    return portfolio->needs_model && !portfolio->effort.for_reading;
}

static void add_members(Arena *scratch, Portfolio *portfolio)
{
    portfolio->first_turn = FIRST_TURN + TURN_PER_CLAUSE * portfolio->clauses->clauses.count;
    const Schedule schedule = schedule_choose(portfolio->clauses);
    const bool reading = portfolio->effort.for_reading;
    const uint32_t portion = ground_portion(portfolio);
    const Strategy *next = schedule.strategies;
    const bool ground_first =
        portion >= DECIDING_PORTION / 2 &&
        (portfolio->clauses->clauses.count >= MANY_CLAUSES || expects_model(portfolio));
    const bool computes = solver_applies(portfolio->bank, portfolio->clauses);
    const bool early = computes && !describes_rows(portfolio->problem);
    if (early && !reading)
        add_member(scratch, portfolio, ENGINE_ARITHMETIC, NULL, ARITHMETIC_PORTION);
    if (ground_first)
        add_member(scratch, portfolio, ENGINE_GROUND, NULL, portion);
    if (reading || !ground_first)
        add_prover(scratch, portfolio, reading ? &STRATEGY_PLAIN : next++);
    if (early && reading)
        add_member(scratch, portfolio, ENGINE_ARITHMETIC, NULL, ARITHMETIC_PORTION);
    if (!ground_first)
        add_member(scratch, portfolio, ENGINE_GROUND, NULL, portion);
    if (computes && !early)
        add_member(scratch, portfolio, ENGINE_ARITHMETIC, NULL, DECIDING_PORTION);
    if (early && !portfolio->proof_only)
        add_member(scratch, portfolio, ENGINE_NUMERIC_MODELS, NULL, ARITHMETIC_PORTION);
    if (!portfolio->proof_only)
        add_member(scratch, portfolio, ENGINE_FINITE, NULL, FINITE_PORTION);
    while (next < schedule.strategies + schedule.count)
        add_prover(scratch, portfolio, next++);
    const bool provers_stall =
        portion == DECIDING_PORTION && closes_large_domain(portfolio->clauses);
    if (!computes && !provers_stall)
        add_restarts(scratch, portfolio, schedule.kind);
    vec_each (member, &portfolio->members)
        member->run.dispensable = member->run.engine == ENGINE_NUMERIC_MODELS ||
                                  (member->run.engine == ENGINE_PROVER && provers_stall);
}

/* NULL if every member has ended or is with another thread. */
static Member *take_next(Portfolio *portfolio)
{
    for (;;) {
        Member *next = NULL;
        vec_each (member, &portfolio->members)
            if (!member->taken && (!next || member->clock < next->clock))
                next = member;
        if (!next || !atomic_exchange(&next->taken, true))
            return next;
    }
}

/* Giving memory back takes time too, so a portfolio that holds much of it stops before the
 * deadline, and shortens its last turns in order to notice. */
static uint64_t steps_in_time(const Portfolio *portfolio, uint64_t wanted)
{
    const Budget *budget = arena_budget(portfolio->arena);
    const size_t held = budget->memory - MIN(budget->memory, portfolio->memory_before);
    if (budget->deadline <= 0 || held < (size_t)RELEASED_PER_MS * UNNOTICED_MS)
        return wanted;
    const double spare_ms =
        1000 * (budget->deadline - budget_now()) - (double)held / RELEASED_PER_MS;
    if (spare_ms < 1)
        budget_stop(LIMIT_TIME);
    return (uint64_t)MIN((double)wanted, spare_ms / 4 * STEPS_PER_MS);
}

/* Where the first proofs have not come, a model has become likelier. */
static uint64_t portion_now(const Portfolio *portfolio, const Member *member)
{
    if (member->run.on_core)
        return CORE_PORTION;
    const bool late = portfolio->late && member->clock >= portfolio->late;
    return late && member->run.engine == ENGINE_FINITE ? LATE_FINITE_PORTION : member->portion;
}

/* Returns whether a member has settled the problem. */
static bool run_turns(Portfolio *portfolio, uint64_t steps)
{
    const uint64_t start = budget_meter.steps;
    for (Member *member; budget_meter.steps - start < steps && (member = take_next(portfolio));) {
        if (member->run.engine == ENGINE_RESTARTS && !portfolio->provers)
            continue; /* It would never end by itself. */
        const uint64_t before = budget_meter.steps;
        const uint64_t portion = portion_now(portfolio, member);
        const uint64_t turn = portion * MAX(portfolio->first_turn, member->clock / 4);
        if (before - start > 100 * STEPS_PER_MS)
            budget_progress("looking for a %s, from %zu clauses",
                            engine_is_prover(member->run.engine) ? "proof" : "model or a proof",
                            portfolio->clauses->clauses.count);
        engine_take_turn(&member->run, steps_in_time(portfolio, turn));
        member->clock += 1 + (budget_meter.steps - before) / portion;
        Member *nobody = NULL;
        if (member->run.settled) {
            atomic_compare_exchange_strong(&portfolio->winner, &nobody, member);
            return true;
        }
        portfolio->provers -= member->run.ended && member->run.engine == ENGINE_PROVER;
        member->taken = member->run.ended;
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

static void accept_winner(Portfolio *portfolio)
{
    const EngineRun *winner = &atomic_load(&portfolio->winner)->run;
    if (winner->solution.proof || winner->solution.model) {
        arena_move(portfolio->kept, portfolio->arena);
        arena_move(winner->evidence, portfolio->kept);
    }
    portfolio->solution = winner->solution;
}

static void look_for_model(Portfolio *portfolio)
{
    vec_each (member, &portfolio->members)
        member->taken = member->run.ended || engine_is_prover(member->run.engine);
    portfolio->winner = NULL;
    if (!run_turns(portfolio, portfolio->solution.limit ? LAST_LOOK : LAST_LOOK / 4))
        return;
    if (portfolio->solution.status == STATUS_SATISFIABLE &&
        atomic_load(&portfolio->winner)->run.solution.proof)
        budget_fault("a saturated set of clauses was refuted");
    accept_winner(portfolio);
}

/* The limit that says most about why every member ended without an answer. */
static Limit limit_to_blame(const Portfolio *portfolio)
{
    static const Limit telling[] = {LIMIT_MEMORY, LIMIT_ARITHMETIC, LIMIT_DEPTH};
    for (size_t i = 0; i < COUNT(telling); i++)
        vec_each (member, &portfolio->members)
            if (member->run.solution.limit == telling[i])
                return telling[i];
    return LIMIT_INCOMPLETE;
}

static void run_portfolio(Arena *scratch, void *context)
{
    Portfolio *portfolio = context;
    portfolio->kept = arena_new(scratch);
    Bank *bank = bank_fork(portfolio->kept, portfolio->bank);
    portfolio->bank = bank;
    portfolio->clauses =
        clauses_mark_unused(portfolio->kept, clausify(portfolio->kept, bank, portfolio->problem));
    portfolio->lemmas = lemmas_new(scratch, bank, portfolio->clauses);

    /* A bound in steps is there to make the answer repeatable, which threads would undo. */
    const unsigned width = portfolio->width =
        budget_steps_left() == STEPS_UNLIMITED ? parallel_width(scratch, MOST_THREADS) : 1;
    add_members(scratch, portfolio);
    if (!run_turns(portfolio, width > 1 ? OPENING : STEPS_UNLIMITED) && width > 1) {
        const Limit limit = parallel_run(scratch, width, run_beside_others, portfolio);
        if (limit != LIMIT_NONE && !portfolio->winner)
            budget_stop(limit);
    }
    if (!portfolio->winner)
        budget_stop(limit_to_blame(portfolio));
    accept_winner(portfolio);
    const Solution solution = portfolio->solution;
    if (portfolio->proof_only)
        return;
    if (solution.limit || ((portfolio->effort.for_reading || portfolio->needs_model) &&
                           !solution.proof && !solution.model))
        look_for_model(portfolio);
}

static Solution solve_with(Portfolio *portfolio)
{
    portfolio->memory_before = arena_budget(portfolio->arena)->memory;
    const Limit limit =
        budget_try(portfolio->arena, portfolio->effort.steps, run_portfolio, portfolio);
    /* A last look for a model that ran out of steps may succeed with more. */
    if (portfolio->solution.status == STATUS_UNKNOWN &&
        (!portfolio->solution.limit || limit == LIMIT_STEPS))
        portfolio->solution.limit = limit;
    return portfolio->solution;
}

Solution solve(Arena *arena, const Bank *bank, const Problem *problem, Effort effort)
{
    return solve_with(&(Portfolio){arena, bank, problem, effort, .proof_only = false});
}

Solution solve_for_model(Arena *arena, const Bank *bank, const Problem *problem, Effort effort)
{
    return solve_with(&(Portfolio){arena, bank, problem, effort, .needs_model = true});
}

Solution solve_for_proof(Arena *arena, const Bank *bank, const Problem *problem, Effort effort)
{
    return solve_with(&(Portfolio){arena, bank, problem, effort, .proof_only = true});
}

typedef struct {
    Arena *arena;
    const Bank *bank;
    const Problem *problem;
    Symbol answer;
    AnswerVisitor *found;
    void *context;
    bool complete;
} AnswerSearch;

static void check_answer(Arena *scratch, const Proof *proof, Symbol answer)
{
    const Clause *clause = vec_last(&proof->steps).clause;
    for (uint32_t i = 0; i < clause->count; i++)
        if (clause->literals[i].atom->symbol != answer || !clause->literals[i].positive)
            budget_fault("an answer has a literal that is not an answer");
    proof_check_derivation(scratch, proof, clause);
}

static void search_answers(Arena *scratch, void *context)
{
    AnswerSearch *search = context;
    Arena *kept = arena_new(scratch);
    Bank *bank = bank_fork(kept, search->bank);
    const ClauseSet *clauses = clausify(kept, bank, search->problem);
    Prover *prover = prover_new(scratch, bank, clauses, &STRATEGY_PLAIN, search->answer);
    ProverResult result;
    while ((result = prover_run(prover, STEPS_UNLIMITED)) == PROVER_DERIVED) {
        const Proof *proof = prover_proof(kept, prover);
        check_answer(scratch, proof, search->answer);
        arena_move(kept, search->arena);
        if (!search->found(proof, search->context))
            return;
        if (!vec_last(&proof->steps).clause->count)
            break;
    }
    search->complete = result == PROVER_DERIVED || result == PROVER_SATURATED;
}

bool solve_answers(Arena *arena, const Bank *bank, const Problem *problem, Symbol answer,
                   uint64_t steps, AnswerVisitor *found, void *context)
{
    AnswerSearch search = {arena, bank, problem, answer, found, context, false};
    budget_try(arena, steps, search_answers, &search);
    return search.complete;
}
