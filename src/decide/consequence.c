#include "decide/consequence.h"

#include "models/ground.h"

typedef enum { CASE_PENDING, CASE_POSSIBLE, CASE_IMPOSSIBLE, CASE_GIVEN_UP } Case;

struct Inquiry {
    Arena *arena;
    const Theory *theory;
    Question question;
    Case whole;
    uint8_t (*cases)[2]; /* For each atom: the case that it is false, and that it is true. */
    Limit limit;
    bool grounding_over;
    bool decidable; /* On the ground, given steps enough. */
    Arena *ground_arena;
    Ground *ground; /* It goes on where its last turn ended. */
    bool grounded;  /* It has settled every atom, and serves in place of the prover. */
};

Inquiry *inquiry_new(Arena *arena, const Theory *theory, Question question)
{
    Inquiry *inquiry = NEW(arena, Inquiry);
    *inquiry = (Inquiry){arena, theory, question,
                         .cases = arena_array(arena, question.atoms.count, sizeof *inquiry->cases)};
    for (size_t i = 0; question.for_answers && i < question.atoms.count; i++)
        inquiry->cases[i][true] = CASE_POSSIBLE;
    return inquiry;
}

static void drop_ground(Inquiry *inquiry)
{
    arena_free(inquiry->ground_arena);
    inquiry->ground_arena = NULL;
    inquiry->ground = NULL;
    inquiry->grounded = false;
}

static void list_pending(Arena *arena, const Inquiry *inquiry, Literals *pending)
{
    pending->count = 0;
    for (size_t i = 0; i < inquiry->question.atoms.count; i++)
        for (int value = 0; value < 2; value++)
            if (inquiry->cases[i][value] == CASE_PENDING)
                vec_push(arena, pending, (Literal){inquiry->question.atoms.at[i], value});
}

/* As ground_solve, but a model counts only once it has been evaluated against the premises. */
static Status solve_ground(Arena *scratch, Ground *ground, const Literals *assumed,
                           const Literals *wanted)
{
    const Status status = ground_solve(ground, assumed, wanted);
    if (status != STATUS_SATISFIABLE)
        return status;
    Arena *arena = arena_new(scratch);
    const Model *model = ground_model(arena, ground);
    const Truth truth = model_satisfies(arena, model, model->problem);
    arena_free(arena);
    if (truth == TRUTH_FALSE)
        budget_fault("a ground model breaks a premise");
    return truth == TRUTH_TRUE ? STATUS_SATISFIABLE : STATUS_UNKNOWN;
}

static void open_ground(Inquiry *inquiry)
{
    Arena *arena = inquiry->ground_arena = arena_new(inquiry->arena);
    Problem *problem = NEW(arena, Problem);
    *problem = premises_gather(arena, inquiry->theory, &inquiry->question);
    Bank *bank = bank_fork(arena, inquiry->theory->bank);
    const ClauseSet *clauses = clausify(arena, bank, problem);
    inquiry->decidable = ground_decides(clauses);
    inquiry->ground = ground_new(arena, bank, clauses, &inquiry->question.atoms);
}

/* Asks for models that show cases not seen yet, until there is none. */
static void settle_on_ground(Arena *scratch, void *context)
{
    Inquiry *inquiry = context;
    if (!inquiry->ground)
        open_ground(inquiry);
    Ground *ground = inquiry->ground;
    Literals pending = {0};
    Status status = solve_ground(scratch, ground, NULL, NULL);
    if (status != STATUS_UNKNOWN)
        inquiry->whole = status == STATUS_SATISFIABLE ? CASE_POSSIBLE : CASE_IMPOSSIBLE;
    while (status == STATUS_SATISFIABLE) {
        budget_spend(5 * inquiry->question.atoms.count);
        for (size_t i = 0; i < inquiry->question.atoms.count; i++)
            inquiry->cases[i][ground_holds(ground, inquiry->question.atoms.at[i])] = CASE_POSSIBLE;
        list_pending(scratch, inquiry, &pending);
        status =
            pending.count ? solve_ground(scratch, ground, NULL, &pending) : STATUS_UNSATISFIABLE;
    }
    if (status == STATUS_UNKNOWN)
        return;
    for (size_t i = 0; i < inquiry->question.atoms.count; i++)
        for (int value = 0; value < 2; value++)
            if (inquiry->cases[i][value] == CASE_PENDING)
                inquiry->cases[i][value] = CASE_IMPOSSIBLE;
    inquiry->grounded = true;
}

typedef struct {
    Inquiry *inquiry;
    const Literal *literals;
    size_t count;
    uint64_t steps;
    Solution solution; /* Without its evidence. */
} Supposition;

static void learn_from_model(Arena *scratch, Inquiry *inquiry, const Model *model)
{
    for (size_t i = 0; i < inquiry->question.atoms.count; i++) {
        if (inquiry->cases[i][false] == CASE_POSSIBLE && inquiry->cases[i][true] == CASE_POSSIBLE)
            continue;
        const Truth truth =
            model_evaluate(scratch, model, formula_atom(scratch, inquiry->question.atoms.at[i]));
        if (truth != TRUTH_UNKNOWN)
            inquiry->cases[i][truth == TRUTH_TRUE] = CASE_POSSIBLE;
    }
}

static void suppose_at_prover(Arena *scratch, void *context)
{
    Supposition *supposition = context;
    Inquiry *inquiry = supposition->inquiry;
    Question question = inquiry->question;
    question.further = (Premises){0};
    vec_each (premise, &inquiry->question.further)
        vec_push(scratch, &question.further, *premise);
    for (size_t i = 0; i < supposition->count; i++)
        vec_push(scratch, &question.further,
                 (Premise){.formula = formula_literal(scratch, supposition->literals[i]),
                           .role = PREMISE_NEGATED_GOAL});
    const Solution solution =
        satisfy(scratch, inquiry->theory, &question, (Effort){supposition->steps, false});
    supposition->solution = (Solution){solution.status, .limit = solution.limit};
    if (solution.model)
        learn_from_model(scratch, inquiry, solution.model);
}

static void suppose_on_ground(Arena *scratch, void *context)
{
    Supposition *supposition = context;
    const size_t count = supposition->count;
    const Literals assumed = {arena_copy(scratch, supposition->literals, count * sizeof(Literal)),
                              count, count};
    supposition->solution.status =
        solve_ground(scratch, supposition->inquiry->ground, &assumed, NULL);
}

static Case suppose(Inquiry *inquiry, const Literal *literals, size_t count, uint64_t steps)
{
    Supposition supposition = {inquiry, literals, count, steps, {0}};
    Limit limit = LIMIT_NONE;
    if (inquiry->grounded)
        limit = budget_try(inquiry->arena, STEPS_UNLIMITED, suppose_on_ground, &supposition);
    if (limit != LIMIT_NONE)
        drop_ground(inquiry);
    if (supposition.solution.status == STATUS_UNKNOWN)
        limit = budget_try(inquiry->arena, STEPS_UNLIMITED, suppose_at_prover, &supposition);

    if (supposition.solution.status != STATUS_UNKNOWN)
        return supposition.solution.status == STATUS_SATISFIABLE ? CASE_POSSIBLE : CASE_IMPOSSIBLE;
    inquiry->limit = limit != LIMIT_NONE ? limit : supposition.solution.limit;
    return inquiry->limit == LIMIT_STEPS ? CASE_PENDING : CASE_GIVEN_UP;
}

static bool out_of_budget(Inquiry *inquiry)
{
    const Limit limit = budget_reached();
    if (limit != LIMIT_NONE)
        inquiry->limit = limit;
    return limit != LIMIT_NONE;
}

/* Returns whether a case is still pending. */
static bool settle_at_prover(Inquiry *inquiry, uint64_t steps)
{
    if (inquiry->whole == CASE_PENDING)
        inquiry->whole = suppose(inquiry, NULL, 0, steps);
    bool pending = false;
    for (size_t i = 0; i < inquiry->question.atoms.count && inquiry->whole != CASE_IMPOSSIBLE;
         i++) {
        uint8_t *cases = inquiry->cases[i];
        for (int value = 0; value < 2; value++) {
            if (cases[value] != CASE_PENDING || cases[!value] == CASE_IMPOSSIBLE)
                continue;
            if (out_of_budget(inquiry))
                return false;
            cases[value] =
                suppose(inquiry, &(Literal){inquiry->question.atoms.at[i], value}, 1, steps);
            if (cases[value] == CASE_POSSIBLE)
                inquiry->whole = CASE_POSSIBLE;
        }
        pending |= inquiry_consequence(inquiry, i) == CONSEQUENCE_UNKNOWN &&
                   (cases[false] == CASE_PENDING || cases[true] == CASE_PENDING);
    }
    return inquiry->whole == CASE_PENDING || (pending && inquiry->whole != CASE_IMPOSSIBLE);
}

/* One instance answers for all the atoms, so its turn grows with them and with the facts. */
static uint64_t ground_turn(const Inquiry *inquiry, uint64_t steps)
{
    enum { ITEMS_PER_QUESTION = 40 }; /* So many get the steps that the prover has for one. */
    const size_t items = 1 + inquiry->question.atoms.count + premises_size(inquiry->theory).stored;
    const uint64_t each = steps / ITEMS_PER_QUESTION;
    return each > STEPS_UNLIMITED / 2 / items ? STEPS_UNLIMITED : each * items;
}

/* Many inquiries may take turns, and each could have the memory to itself if it started afresh. */
static bool is_worth_keeping(const Inquiry *inquiry)
{
    const Budget *budget = arena_budget(inquiry->arena);
    return inquiry->ground && !inquiry->grounding_over &&
           (!budget->memory_limit || budget->memory < budget->memory_limit / 4);
}

static bool is_settled(const Inquiry *inquiry)
{
    for (size_t i = 0; inquiry->whole == CASE_POSSIBLE && i < inquiry->question.atoms.count; i++)
        if (inquiry_consequence(inquiry, i) == CONSEQUENCE_UNKNOWN)
            return false;
    return inquiry_status(inquiry) != STATUS_UNKNOWN;
}

bool inquiry_advance(Inquiry *inquiry, uint64_t steps)
{
    if (!inquiry->grounding_over) {
        const Limit limit =
            budget_try(inquiry->arena, ground_turn(inquiry, steps), settle_on_ground, inquiry);
        inquiry->grounding_over = limit != LIMIT_STEPS;
        if (!inquiry->grounded && !is_worth_keeping(inquiry))
            drop_ground(inquiry);
    }
    if (inquiry->grounded || out_of_budget(inquiry))
        return true;
    if (inquiry->decidable && !inquiry->grounding_over) {
        inquiry->limit = LIMIT_STEPS;
        return false;
    }
    return (!settle_at_prover(inquiry, steps) &&
            (inquiry->grounding_over || is_settled(inquiry))) ||
           out_of_budget(inquiry);
}

void inquiry_finish(Inquiry *inquiry)
{
    for (uint64_t steps = FIRST_TURN; !inquiry_advance(inquiry, steps);)
        steps = next_turn(steps);
}

static Status status_of(Case settled)
{
    if (settled == CASE_POSSIBLE)
        return STATUS_SATISFIABLE;
    return settled == CASE_IMPOSSIBLE ? STATUS_UNSATISFIABLE : STATUS_UNKNOWN;
}

Status inquiry_status(const Inquiry *inquiry)
{
    return status_of(inquiry->whole);
}

Consequence inquiry_consequence(const Inquiry *inquiry, size_t atom)
{
    const uint8_t *cases = inquiry->cases[atom];
    if (cases[false] == CASE_IMPOSSIBLE)
        return CONSEQUENCE_TRUE;
    if (cases[true] == CASE_IMPOSSIBLE)
        return CONSEQUENCE_FALSE;
    return cases[false] == CASE_POSSIBLE && cases[true] == CASE_POSSIBLE ? CONSEQUENCE_OPEN
                                                                         : CONSEQUENCE_UNKNOWN;
}

Status inquiry_allows(Inquiry *inquiry, const Literals *literals, uint64_t steps)
{
    return status_of(suppose(inquiry, literals->at, literals->count, steps));
}

Limit inquiry_limit(const Inquiry *inquiry)
{
    return inquiry->limit;
}
