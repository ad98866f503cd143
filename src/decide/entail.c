#include "decide/entail.h"

#include "decide/answers/answers.h"
#include "decide/reduce/selection.h"
#include "kb/differences.h"
#include "logic/number.h"

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"entailed",     "refuted",      "undetermined",
                                        "not_entailed", "inconsistent", "unknown"};
    return names[verdict];
}

enum { DENIED, ASSERTED, SIDES };

/* The theory with the query's denial, and with the query. */
typedef struct {
    const Theory *theory;
    const Query *query;
    Question questions[SIDES];
    Solution solutions[SIDES];
} Sides;

static Sides sides_new(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                       const Query *query)
{
    const Question premises = question_assuming(arena, assumed);
    return (Sides){theory,
                   query,
                   {question_with(arena, premises, premise_of_denial(arena, query->sentence)),
                    question_with(arena, premises, premise_supposing(query->sentence))},
                   {{.limit = LIMIT_STEPS}, {.limit = LIMIT_STEPS}}};
}

/* A model costs a pass over the theory, so both sides are first tried for a short proof. */
static bool refute_by_selection(Arena *arena, Sides *sides, size_t horizon)
{
    Solution refutation;
    const size_t side =
        selection_refute_any(arena, sides->theory, sides->questions, SIDES, horizon, &refutation);
    if (side < SIDES)
        sides->solutions[side] = refutation;
    return side < SIDES;
}

static TurnResult satisfy_side(Arena *arena, size_t side, uint64_t steps, void *context)
{
    Sides *sides = context;
    const Solution solution = sides->solutions[side] =
        satisfy(arena, sides->theory, &sides->questions[side], (Effort){steps, true});
    if (solution.status == STATUS_UNSATISFIABLE)
        return TURN_SETTLES_ALL;
    return solution_is_unfinished(solution) ? TURN_UNFINISHED : TURN_FINISHED;
}

static void *check_consistency(Arena *arena, const Theory *theory)
{
    Solution *solution = NEW(arena, Solution);
    *solution = satisfy(arena, theory, &(Question){0}, (Effort){one_pass(theory), false});
    const Limit reached = budget_reached();
    if (solution->status == STATUS_UNKNOWN && reached != LIMIT_NONE)
        budget_stop(reached); /* The next query may have more time: keep nothing. */
    return solution;
}

typedef struct {
    const Theory *theory;
    Solution solution;
} Consistency;

static void recall_consistency(Arena *scratch, void *context)
{
    (void)scratch;
    Consistency *consistency = context;
    consistency->solution = *(Solution *)theory_derived(consistency->theory, check_consistency);
}

static bool has_no_new_value(const Term *atom, Polarity polarity, void *theory)
{
    (void)polarity;
    return !theory_attribute(theory, atom->symbol) || atom->args[1]->arity ||
           term_is_variable(atom->args[1]) ||
           theory_has_value(theory, atom->symbol, atom->args[1]) ||
           number_value(((const Theory *)theory)->bank, atom->args[1]);
}

/* A value that only the query gives an attribute differs from its others, and that is a premise. */
static Solution premises_alone(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                               const Query *query)
{
    Question question = question_assuming(arena, assumed);
    if (!formula_each_atom(query->sentence, POLARITY_BOTH, has_no_new_value, (void *)theory))
        question = question_with(arena, question,
                                 premise_supposing(formula_binary(
                                     arena, FORMULA_OR, formula_truth(true), query->sentence)));
    Consistency consistency = {theory, {0}};
    if (!question.further.count)
        budget_try(arena, STEPS_UNLIMITED, recall_consistency, &consistency);
    if (question.further.count ||
        (certifies(arena) && consistency.solution.evidence.checked == CHECKED_SAMPLE))
        return satisfy(arena, theory, &question, (Effort){one_pass(theory), false});
    return consistency.solution;
}

static Entailment inconsistency(Arena *arena, Solution refutation)
{
    return (Entailment){VERDICT_INCONSISTENT, .core = core_find(arena, refutation.proof),
                        .evidence = refutation.evidence};
}

/* A proof means nothing if the premises clash, so they get a check of their own. */
static Entailment conclude(Arena *arena, const Sides *sides, const Hypothesis *assumed,
                           size_t refuted)
{
    const Solution proved = sides->solutions[refuted];
    Solution premises = sides->solutions[!refuted];
    if (!proof_uses(proved.proof, PREMISE_NEGATED_GOAL))
        premises = proved;
    else if (premises.status != STATUS_SATISFIABLE)
        premises = premises_alone(arena, sides->theory, assumed, sides->query);
    if (premises.status == STATUS_UNSATISFIABLE)
        return inconsistency(arena, premises);
    return (Entailment){refuted == DENIED ? VERDICT_ENTAILED : VERDICT_REFUTED, proved.proof,
                        .premises_satisfiable = premises.status == STATUS_SATISFIABLE,
                        .evidence = proved.evidence};
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Hypothesis *assumed;
    const Query *query;
    Entailment result;
} Evaluation;

/* A query over closed predicates is true or false in their least model. */
static void evaluate(Arena *scratch, void *context)
{
    enum { FEW_OBJECTS = 40 };
    Evaluation *job = context;
    const Theory *theory = job->theory;
    Arena *arena = arena_new(scratch);
    const ClosedAnswer closed = closed_ask(arena, theory, job->assumed, job->query);
    /* Open sentences may have a say in how many objects there are; and small worlds are shown. */
    if (!closed.proof &&
        !(closed.depends && closed.named > threshold(arena, FEW_OBJECTS) && closed.alone))
        return;
    const Solution premises = closed.alone
                                  ? (Solution){.status = STATUS_SATISFIABLE}
                                  : premises_alone(arena, theory, job->assumed, job->query);
    if (premises.status == STATUS_UNSATISFIABLE)
        job->result = inconsistency(arena, premises);
    else
        job->result =
            (Entailment){closed.depends ? VERDICT_UNDETERMINED
                         : closed.holds ? VERDICT_ENTAILED
                                        : VERDICT_REFUTED,
                         .premises_satisfiable = premises.status == STATUS_SATISFIABLE,
                         .answers = closed.answers, .closed = closed, .evidence = closed.evidence};
    arena_move(arena, job->arena);
}

Entailment entail_earlier_query(Arena *arena, const Theory *theory, size_t place)
{
    const Query *query = theory->statements.at[place]->query;
    Sides sides = sides_new(arena, theory, NULL, query);
    if (query->asked || !refute_by_selection(arena, &sides, place) ||
        premises_alone(arena, theory, NULL, query).status != STATUS_SATISFIABLE)
        return (Entailment){.verdict = VERDICT_UNKNOWN};
    return conclude(arena, &sides, NULL, sides.solutions[DENIED].proof ? DENIED : ASSERTED);
}

Entailment entail_query(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                        const Query *query)
{
    Evaluation evaluation = {arena, theory, assumed, query, {.verdict = VERDICT_UNKNOWN}};
    const Limit limit = route_is_enabled(arena, ROUTE_DATALOG)
                            ? budget_try(arena, STEPS_UNLIMITED, evaluate, &evaluation)
                            : LIMIT_NONE;
    if (limit != LIMIT_NONE)
        return (Entailment){VERDICT_UNKNOWN, .limit = limit};
    if (evaluation.result.verdict != VERDICT_UNKNOWN)
        return evaluation.result;

    Sides sides = sides_new(arena, theory, assumed, query);
    if (!refute_by_selection(arena, &sides, SIZE_MAX))
        schedule_turns(arena, (Turns){SIDES, first_turn(theory), satisfy_side, .context = &sides});
    const Solution denied = sides.solutions[DENIED], asserted = sides.solutions[ASSERTED];
    if (denied.proof || asserted.proof) {
        Entailment result = conclude(arena, &sides, assumed, denied.proof ? DENIED : ASSERTED);
        if (result.verdict == VERDICT_ENTAILED && query->asked)
            result.answers = answers_find(arena, theory, assumed, query, &result.evidence);
        return result;
    }
    if (denied.status == STATUS_UNKNOWN)
        return (Entailment){VERDICT_UNKNOWN, .limit = denied.limit};
    const bool both = asserted.status == STATUS_SATISFIABLE;
    return (Entailment){
        .verdict = both ? VERDICT_UNDETERMINED : VERDICT_NOT_ENTAILED,
        .premises_satisfiable = true,
        .holds = asserted.model,
        .fails = denied.model,
        .limit = both ? LIMIT_NONE : asserted.limit,
        .evidence = both ? evidence_weaker(denied.evidence, asserted.evidence) : denied.evidence,
    };
}
