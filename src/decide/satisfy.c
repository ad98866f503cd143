#include "decide/satisfy.h"

#include "decide/datalog/horn.h"
#include "decide/fragment.h"
#include "decide/ground/session.h"
#include "decide/monadic/monadic.h"
#include "decide/part.h"
#include "decide/reduce/definitions.h"
#include "decide/reduce/neighbourhood.h"
#include "decide/reduce/quotient.h"
#include "decide/reduce/selection.h"
#include "kb/argument.h"

#include <assert.h>

/* A theory with no more examples and facts, or no more sentences, is handed over whole. */
enum { FEW_STORED = 64, FEW_TOLD = 128 };

typedef struct {
    Arena *arena; /* For the evidence. */
    const Theory *theory;
    Question question;
    Effort effort;
    Route route;
    Solution solution;
} Attempt;

static const Solution PASSED_OVER = {.limit = LIMIT_INCOMPLETE};

uint64_t first_turn(const Theory *theory)
{
    enum { STEPS_PER_ITEM = 3000, FACTS_COUNTED = 30000 };
    const TheorySize size = fragment_size(theory);
    return FIRST_TURN +
           STEPS_PER_ITEM * (size.told + MIN(size.stored + size.copies, FACTS_COUNTED));
}

uint64_t one_pass(const Theory *theory)
{
    enum { STEPS_PER_SENTENCE = 5000, STEPS_PER_FACT = 2000 };
    const TheorySize size = fragment_size(theory);
    return 150 * STEPS_PER_MS + STEPS_PER_SENTENCE * size.told +
           STEPS_PER_FACT * (size.stored + size.copies);
}

/* ---- When each route applies. What is kept with the theory is made here, outside the caller's
 * steps, or it would be made anew and dropped half-made for every attempt. */

static bool always(const Attempt *attempt)
{
    (void)attempt;
    return true;
}

/* A selection is for the portfolio alone, and answers need a model that lists them. */
static bool may_reduce(const Attempt *attempt)
{
    const Question *question = &attempt->question;
    return !question->selection && !question->for_answers && !question->in_full;
}

static bool has_many_facts(const Attempt *attempt)
{
    return may_reduce(attempt) && datalog_applies(attempt->theory, &attempt->question);
}

static bool has_neighbourhoods(const Attempt *attempt)
{
    const Theory *theory = attempt->theory;
    if (!may_reduce(attempt) ||
        fragment_size(theory).stored <= threshold(theory->arena, FEW_STORED))
        return false;
    neighbourhood_select(attempt->arena, theory, &(Question){0}, 0);
    return true;
}

static bool has_many_objects(const Attempt *attempt)
{
    return !attempt->theory->closed.entries.count && has_neighbourhoods(attempt) &&
           monadic_consistent(attempt->arena, attempt->theory, &(Indexes){0}).status !=
               STATUS_UNKNOWN;
}

static bool has_many_rows(const Attempt *attempt)
{
    return may_reduce(attempt) && quotient_applies(attempt->theory);
}

static bool is_large(const Attempt *attempt)
{
    const TheorySize size = fragment_size(attempt->theory);
    return may_reduce(attempt) &&
           size.told + size.stored + size.copies > threshold(attempt->arena, FEW_TOLD);
}

static bool suits_grounding(const Attempt *attempt)
{
    return attempt->question.for_answers || is_large(attempt);
}

/* ---- The routes */

static Solution by_least_model(Arena *arena, const Attempt *attempt)
{
    Effort effort = attempt->effort;
    if (fragment_size(attempt->theory).has_witnesses) /* Then it is only a guess at a model. */
        effort.steps = MIN(effort.steps, one_pass(attempt->theory));
    const Solution found = datalog_satisfy(arena, attempt->theory, &attempt->question, effort);
    return found.proof ? part_confirm(arena, attempt->theory, &attempt->question, found) : found;
}

/* The theory together with the question's universal sentences, which all objects must meet. */
static const Theory *with_universals(Arena *arena, const Theory *theory, const Premises *further)
{
    Statements statements = {0};
    vec_each (premise, further) {
        const Statement statement = {STATEMENT_SENTENCE, .sentence = premise->formula};
        if (has_universal(premise->formula, POLARITY_POSITIVE))
            vec_push(arena, &statements, arena_copy(arena, &statement, sizeof statement));
    }
    return statements.count ? argument_theory(arena, theory, &statements) : theory;
}

/* Where objects are independent, the ones that the question reaches settle it. */
static Solution by_named_objects(Arena *arena, const Attempt *attempt)
{
    Question question = attempt->question;
    const Theory *theory = attempt->theory,
                 *wider = with_universals(arena, theory, &question.further);
    Indexes clash = {0};
    const Solution others = monadic_consistent(arena, wider, &clash);
    if (others.status == STATUS_UNKNOWN)
        return PASSED_OVER;
    question.selection =
        selection_of_named(arena, theory, &question, &clash, monadic_other_component(wider));
    if (others.status == STATUS_UNSATISFIABLE)
        return part_refute(arena, theory, &question,
                           (Effort){FIRST_TURN, attempt->effort.for_reading});
    const size_t taken = question.selection->examples.count + question.selection->facts.count;
    if (fragment_size(theory).stored < taken + threshold(arena, FEW_STORED))
        return PASSED_OVER; /* The other component is nearly all there is. */
    Solution found = part_solve(arena, theory, &question, attempt->effort);
    if (found.model)
        found.evidence.checked = others.evidence.checked;
    return found;
}

static Solution by_kinds_of_row(Arena *arena, const Attempt *attempt)
{
    Question question = attempt->question;
    question.selection = quotient_select(arena, attempt->theory, &question);
    return question.selection ? part_solve(arena, attempt->theory, &question, attempt->effort)
                              : PASSED_OVER;
}

static Solution by_selection(Arena *arena, const Attempt *attempt)
{
    return selection_refute_nearby(arena, attempt->theory, &attempt->question, attempt->effort);
}

/* For models only: a reader is owed a proof from the sentences as they were written. */
static Solution by_unfolding(Arena *arena, const Attempt *attempt)
{
    Question question = attempt->question;
    const Definitions definitions = definitions_find(arena, attempt->theory, &question);
    const Theory *unfolded = definitions_unfold(arena, attempt->theory, &definitions, &question);
    if (!unfolded)
        return PASSED_OVER;
    const Effort effort = {2 * one_pass(unfolded), attempt->effort.for_reading};
    Solution found = satisfy(arena, unfolded, &question, effort);
    if (found.model)
        found.model = definitions_hide(arena, &definitions, found.model);
    return found.status == STATUS_SATISFIABLE ? found : PASSED_OVER;
}

static Solution by_grounding(Arena *arena, const Attempt *attempt)
{
    return ground_satisfy(arena, attempt->theory, &attempt->question,
                          2 * one_pass(attempt->theory));
}

static Solution by_portfolio(Arena *arena, const Attempt *attempt)
{
    return part_solve(arena, attempt->theory, &attempt->question, attempt->effort);
}

/* Leaving out less helps only where the checker has missed something in a model. */
static Solution by_everything(Arena *arena, const Attempt *attempt)
{
    Question question = attempt->question;
    Solution found = attempt->solution;
    if (!route_is_enabled(arena, ROUTE_PORTFOLIO)) {
        question.in_full = !question.selection;
        found = part_solve(arena, attempt->theory, &question, attempt->effort);
    }
    while (found.limit == LIMIT_UNCONFIRMED && part_widen(attempt->theory, &question))
        found = part_solve(arena, attempt->theory, &question, attempt->effort);
    return found;
}

static const struct {
    bool (*applies)(const Attempt *attempt);
    Solution (*run)(Arena *arena, const Attempt *attempt);
} routes[ROUTE_COUNT] = {
#define ROUTE(constant, name, applies, run, ...) [ROUTE_##constant] = {applies, run},
#include "decide/routes.def"
#undef ROUTE
};

/* ---- Trying them in turn */

static void run_route(Arena *scratch, void *context)
{
    Attempt *attempt = context;
    Arena *arena = arena_new(scratch);
    Solution found = routes[attempt->route].run(arena, attempt);
    if (found.status != STATUS_UNKNOWN) {
        assert(found.evidence.checked != CHECKED_PENDING);
        found.evidence.route = attempt->route;
        arena_move(arena, attempt->arena);
    }
    attempt->solution = found;
}

static void try_routes(Arena *scratch, void *context)
{
    Attempt *attempt = context, probe = *attempt;
    probe.arena = scratch;
    uint64_t left = attempt->effort.steps;
    for (Route route = 0; route < ROUTE_COUNT && attempt->solution.status == STATUS_UNKNOWN;
         route++) {
        if (!routes[route].run || !route_is_enabled(scratch, route) ||
            !routes[route].applies(&probe))
            continue;
        const uint64_t before = budget_meter.steps;
        attempt->route = route;
        const Limit limit = budget_try(scratch, left, run_route, attempt);
        if (limit != LIMIT_NONE)
            attempt->solution.limit = limit;
        if (attempt->solution.status != STATUS_UNKNOWN)
            return;
        budget_poll();
        left -= left == STEPS_UNLIMITED ? 0 : MIN(left, budget_meter.steps - before);
        if (left == 0)
            budget_stop(LIMIT_STEPS);
    }
}

Solution satisfy(Arena *arena, const Theory *theory, const Question *question, Effort effort)
{
    Attempt attempt = {arena, theory, *question, effort, .solution = PASSED_OVER};
    const Limit limit = budget_try(arena, STEPS_UNLIMITED, try_routes, &attempt);
    return limit == LIMIT_NONE ? attempt.solution : (Solution){.limit = limit};
}

Solution refute_nearby(Arena *arena, const Theory *theory, const Question *question,
                       bool for_reading)
{
    Attempt attempt = {
        arena, theory, *question, {STEPS_UNLIMITED, for_reading}, .route = ROUTE_SELECTION};
    if (selection_refute_any(arena, theory, question, 1, SIZE_MAX, &attempt.solution) > 0 &&
        route_is_enabled(arena, ROUTE_SELECTION) && has_neighbourhoods(&attempt))
        budget_try(arena, STEPS_UNLIMITED, run_route, &attempt);
    return attempt.solution;
}
