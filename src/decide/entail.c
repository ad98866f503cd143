#include "decide/entail.h"

#include "decide/reduce/selection.h"

/* Enough for a short search, once the sentences have been taken in. */
static Effort consistency_effort(const Theory *theory)
{
    enum { STEPS_PER_SENTENCE = 2000 };
    return (Effort){.steps = 150 * STEPS_PER_MS + STEPS_PER_SENTENCE * premises_size(theory).told};
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"entailed",     "refuted",      "undetermined",
                                        "not_entailed", "inconsistent", "unknown"};
    return names[verdict];
}

typedef struct {
    Question question;
    Solution solution;
} Side;

static Side side_new(Arena *arena, const Hypothesis *assumed, const Premise *supposed)
{
    Side side = {.solution = {.limit = LIMIT_STEPS}};
    if (assumed)
        vec_push(arena, &side.question.further, premise_of_hypothesis(assumed));
    if (supposed)
        vec_push(arena, &side.question.further, *supposed);
    return side;
}

/* The query's denial, and its assertion. */
static void open_sides(Arena *arena, const Hypothesis *assumed, const Query *query, Side sides[2])
{
    const Premise denial = premise_of_denial(arena, query->sentence);
    const Premise assertion = {.formula = query->sentence, .role = PREMISE_NEGATED_GOAL};
    sides[0] = side_new(arena, assumed, &denial);
    sides[1] = side_new(arena, assumed, &assertion);
}

static bool take_shortcut(Arena *arena, const Theory *theory, size_t horizon, Side sides[2])
{
    const Shortcut shortcut = shortcut_find(
        arena, theory, (Question[]){sides[0].question, sides[1].question}, 2, horizon);
    if (shortcut.proof)
        sides[shortcut.refuted].solution =
            (Solution){STATUS_UNSATISFIABLE, .proof = shortcut.proof};
    return shortcut.proof;
}

/* The two sides take turns, since either search may never end while the other is easy. */
static void settle_sides(Arena *arena, const Theory *theory, Side sides[2])
{
    for (uint64_t steps = first_turn(theory); budget_steps_left() > 0; steps = next_turn(steps)) {
        for (int i = 0; i < 2; i++) {
            if (!solution_is_unfinished(sides[i].solution))
                continue;
            const bool alone = !solution_is_unfinished(sides[!i].solution);
            sides[i].solution = satisfy(arena, theory, &sides[i].question,
                                        (Effort){alone ? STEPS_UNLIMITED : steps, true});
            if (alone || sides[i].solution.status == STATUS_UNSATISFIABLE)
                return;
        }
    }
}

static void *check_consistency(Arena *arena, const Theory *theory)
{
    Solution *solution = NEW(arena, Solution);
    *solution = satisfy(arena, theory, &(Question){0}, consistency_effort(theory));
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

static Solution premises_alone(Arena *arena, const Theory *theory, const Hypothesis *assumed)
{
    if (assumed) {
        const Side side = side_new(arena, assumed, NULL);
        return satisfy(arena, theory, &side.question, consistency_effort(theory));
    }
    Consistency consistency = {theory, {0}};
    budget_try(arena, STEPS_UNLIMITED, recall_consistency, &consistency);
    return consistency.solution;
}

/* A proof means nothing if the premises clash, so they get a check of their own. */
static Entailment conclude(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                           Verdict verdict, Solution proved, Solution other_side)
{
    Solution premises = other_side;
    if (!proof_uses(proved.proof, PREMISE_NEGATED_GOAL))
        premises = proved;
    else if (other_side.status != STATUS_SATISFIABLE)
        premises = premises_alone(arena, theory, assumed);
    if (premises.status == STATUS_UNSATISFIABLE)
        return (Entailment){VERDICT_INCONSISTENT, .core = core_find(arena, premises.proof)};
    return (Entailment){verdict, proved.proof,
                        .premises_satisfiable = premises.status == STATUS_SATISFIABLE};
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Hypothesis *assumed;
    const Query *query;
    Entailment result;
} Evaluation;

static void evaluate(Arena *scratch, void *context)
{
    enum { FEW_OBJECTS = 40 };
    Evaluation *job = context;
    const Theory *theory = job->theory;
    Arena *arena = arena_new(scratch);
    const ClosedAnswer closed = closed_ask(arena, theory, job->assumed, job->query);
    /* Open sentences may have a say in how many objects there are; and small worlds are shown. */
    if (!closed.proof && !(closed.depends && closed.named > FEW_OBJECTS && closed.alone))
        return;
    const Solution premises = closed.alone ? (Solution){.status = STATUS_SATISFIABLE}
                                           : premises_alone(arena, theory, job->assumed);
    if (premises.status == STATUS_UNSATISFIABLE)
        job->result = (Entailment){VERDICT_INCONSISTENT, .core = core_find(arena, premises.proof)};
    else
        job->result = (Entailment){closed.depends ? VERDICT_UNDETERMINED
                                   : closed.holds ? VERDICT_ENTAILED
                                                  : VERDICT_REFUTED,
                                   .premises_satisfiable = premises.status == STATUS_SATISFIABLE,
                                   .answers = closed.answers, .closed = closed};
    arena_move(arena, job->arena);
}

Entailment entail_earlier_query(Arena *arena, const Theory *theory, size_t place)
{
    const Query *query = theory->statements.at[place]->query;
    Side sides[2];
    open_sides(arena, NULL, query, sides);
    if (query->asked || !take_shortcut(arena, theory, place, sides) ||
        premises_alone(arena, theory, NULL).status != STATUS_SATISFIABLE)
        return (Entailment){.verdict = VERDICT_UNKNOWN};
    const bool refuted = sides[1].solution.proof;
    return (Entailment){refuted ? VERDICT_REFUTED : VERDICT_ENTAILED, sides[refuted].solution.proof,
                        .premises_satisfiable = true};
}

Entailment entail_query(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                        const Query *query)
{
    Evaluation evaluation = {arena, theory, assumed, query, {.verdict = VERDICT_UNKNOWN}};
    const Limit limit = budget_try(arena, STEPS_UNLIMITED, evaluate, &evaluation);
    if (limit != LIMIT_NONE)
        return (Entailment){VERDICT_UNKNOWN, .limit = limit};
    if (evaluation.result.verdict != VERDICT_UNKNOWN)
        return evaluation.result;

    Side sides[2];
    open_sides(arena, assumed, query, sides);
    if (!shortcut_is_likely(theory) || !take_shortcut(arena, theory, SIZE_MAX, sides))
        settle_sides(arena, theory, sides);
    const Solution denied = sides[0].solution, asserted = sides[1].solution;

    if (denied.status == STATUS_UNSATISFIABLE) {
        Entailment result = conclude(arena, theory, assumed, VERDICT_ENTAILED, denied, asserted);
        if (result.verdict == VERDICT_ENTAILED && query->asked)
            result.answers = answers_find(arena, theory, assumed, query);
        return result;
    }
    if (asserted.status == STATUS_UNSATISFIABLE)
        return conclude(arena, theory, assumed, VERDICT_REFUTED, asserted, denied);
    if (denied.status == STATUS_UNKNOWN)
        return (Entailment){VERDICT_UNKNOWN, .limit = denied.limit};
    return (Entailment){
        .verdict = asserted.status == STATUS_UNKNOWN ? VERDICT_NOT_ENTAILED : VERDICT_UNDETERMINED,
        .premises_satisfiable = true,
        .holds = asserted.model,
        .fails = denied.model,
        .limit = asserted.limit,
    };
}
