#include "decide/backbone.h"

#include "models/ground.h"

typedef enum { CASE_PENDING, CASE_POSSIBLE, CASE_IMPOSSIBLE, CASE_GIVEN_UP } Case;

struct Backbone {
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

Backbone *backbone_new(Arena *arena, const Theory *theory, Question question)
{
    Backbone *backbone = NEW(arena, Backbone);
    *backbone =
        (Backbone){arena, theory, question,
                   .cases = arena_array(arena, question.atoms.count, sizeof *backbone->cases)};
    for (size_t i = 0; question.for_answers && i < question.atoms.count; i++)
        backbone->cases[i][true] = CASE_POSSIBLE;
    return backbone;
}

static void drop_ground(Backbone *backbone)
{
    arena_free(backbone->ground_arena);
    backbone->ground_arena = NULL;
    backbone->ground = NULL;
    backbone->grounded = false;
}

static void list_pending(Arena *arena, const Backbone *backbone, Literals *pending)
{
    pending->count = 0;
    for (size_t i = 0; i < backbone->question.atoms.count; i++)
        for (int value = 0; value < 2; value++)
            if (backbone->cases[i][value] == CASE_PENDING)
                vec_push(arena, pending, (Literal){backbone->question.atoms.at[i], value});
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

static void open_ground(Backbone *backbone)
{
    Arena *arena = backbone->ground_arena = arena_new(backbone->arena);
    Problem *problem = NEW(arena, Problem);
    *problem = premises_gather(arena, backbone->theory, &backbone->question);
    Bank *bank = bank_fork(arena, backbone->theory->bank);
    const ClauseSet *clauses = clausify(arena, bank, problem);
    backbone->decidable = ground_decides(clauses);
    backbone->ground = ground_new(arena, bank, clauses, &backbone->question.atoms);
}

/* Asks for models that show cases not seen yet, until there is none. */
static void settle_on_ground(Arena *scratch, void *context)
{
    Backbone *backbone = context;
    if (!backbone->ground)
        open_ground(backbone);
    Ground *ground = backbone->ground;
    Literals pending = {0};
    Status status = solve_ground(scratch, ground, NULL, NULL);
    if (status != STATUS_UNKNOWN)
        backbone->whole = status == STATUS_SATISFIABLE ? CASE_POSSIBLE : CASE_IMPOSSIBLE;
    while (status == STATUS_SATISFIABLE) {
        budget_spend(5 * backbone->question.atoms.count);
        for (size_t i = 0; i < backbone->question.atoms.count; i++)
            backbone->cases[i][ground_holds(ground, backbone->question.atoms.at[i])] =
                CASE_POSSIBLE;
        list_pending(scratch, backbone, &pending);
        status =
            pending.count ? solve_ground(scratch, ground, NULL, &pending) : STATUS_UNSATISFIABLE;
    }
    if (status == STATUS_UNKNOWN)
        return;
    for (size_t i = 0; i < backbone->question.atoms.count; i++)
        for (int value = 0; value < 2; value++)
            if (backbone->cases[i][value] == CASE_PENDING)
                backbone->cases[i][value] = CASE_IMPOSSIBLE;
    backbone->grounded = true;
}

typedef struct {
    Backbone *backbone;
    const Literal *literals;
    size_t count;
    uint64_t steps;
    Solution solution; /* Without its evidence. */
} Supposition;

static void learn_from_model(Arena *scratch, Backbone *backbone, const Model *model)
{
    for (size_t i = 0; i < backbone->question.atoms.count; i++) {
        if (backbone->cases[i][false] == CASE_POSSIBLE && backbone->cases[i][true] == CASE_POSSIBLE)
            continue;
        const Truth truth =
            model_evaluate(scratch, model, formula_atom(scratch, backbone->question.atoms.at[i]));
        if (truth != TRUTH_UNKNOWN)
            backbone->cases[i][truth == TRUTH_TRUE] = CASE_POSSIBLE;
    }
}

static void suppose_at_prover(Arena *scratch, void *context)
{
    Supposition *supposition = context;
    Backbone *backbone = supposition->backbone;
    Question question = backbone->question;
    question.further = (Premises){0};
    vec_each (premise, &backbone->question.further)
        vec_push(scratch, &question.further, *premise);
    for (size_t i = 0; i < supposition->count; i++)
        vec_push(scratch, &question.further,
                 (Premise){.formula = formula_literal(scratch, supposition->literals[i]),
                           .role = PREMISE_NEGATED_GOAL});
    const Solution solution =
        satisfy(scratch, backbone->theory, &question, (Effort){supposition->steps, false});
    supposition->solution = (Solution){solution.status, .limit = solution.limit};
    if (solution.model)
        learn_from_model(scratch, backbone, solution.model);
}

static void suppose_on_ground(Arena *scratch, void *context)
{
    Supposition *supposition = context;
    const size_t count = supposition->count;
    const Literals assumed = {arena_copy(scratch, supposition->literals, count * sizeof(Literal)),
                              count, count};
    supposition->solution.status =
        solve_ground(scratch, supposition->backbone->ground, &assumed, NULL);
}

static Case suppose(Backbone *backbone, const Literal *literals, size_t count, uint64_t steps)
{
    Supposition supposition = {backbone, literals, count, steps, {0}};
    Limit limit = LIMIT_NONE;
    if (backbone->grounded)
        limit = budget_try(backbone->arena, STEPS_UNLIMITED, suppose_on_ground, &supposition);
    if (limit != LIMIT_NONE)
        drop_ground(backbone);
    if (supposition.solution.status == STATUS_UNKNOWN)
        limit = budget_try(backbone->arena, STEPS_UNLIMITED, suppose_at_prover, &supposition);

    if (supposition.solution.status != STATUS_UNKNOWN)
        return supposition.solution.status == STATUS_SATISFIABLE ? CASE_POSSIBLE : CASE_IMPOSSIBLE;
    backbone->limit = limit != LIMIT_NONE ? limit : supposition.solution.limit;
    return backbone->limit == LIMIT_STEPS ? CASE_PENDING : CASE_GIVEN_UP;
}

static bool out_of_budget(Backbone *backbone)
{
    const Limit limit = budget_reached();
    if (limit != LIMIT_NONE)
        backbone->limit = limit;
    return limit != LIMIT_NONE;
}

/* Returns whether a case is still pending. */
static bool settle_at_prover(Backbone *backbone, uint64_t steps)
{
    if (backbone->whole == CASE_PENDING)
        backbone->whole = suppose(backbone, NULL, 0, steps);
    bool pending = false;
    for (size_t i = 0; i < backbone->question.atoms.count && backbone->whole != CASE_IMPOSSIBLE;
         i++) {
        uint8_t *cases = backbone->cases[i];
        for (int value = 0; value < 2; value++) {
            if (cases[value] != CASE_PENDING || cases[!value] == CASE_IMPOSSIBLE)
                continue;
            if (out_of_budget(backbone))
                return false;
            cases[value] =
                suppose(backbone, &(Literal){backbone->question.atoms.at[i], value}, 1, steps);
            if (cases[value] == CASE_POSSIBLE)
                backbone->whole = CASE_POSSIBLE;
        }
        pending |= backbone_consequence(backbone, i) == CONSEQUENCE_UNKNOWN &&
                   (cases[false] == CASE_PENDING || cases[true] == CASE_PENDING);
    }
    return backbone->whole == CASE_PENDING || (pending && backbone->whole != CASE_IMPOSSIBLE);
}

/* One instance answers for all the atoms, so its turn grows with them and with the facts. */
static uint64_t ground_turn(const Backbone *backbone, uint64_t steps)
{
    enum { ITEMS_PER_QUESTION = 40 }; /* So many get the steps that the prover has for one. */
    const size_t items =
        1 + backbone->question.atoms.count + premises_size(backbone->theory).stored;
    const uint64_t each = steps / ITEMS_PER_QUESTION;
    return each > STEPS_UNLIMITED / 2 / items ? STEPS_UNLIMITED : each * items;
}

/* Many inquiries may take turns, and each could have the memory to itself if it started afresh. */
static bool is_worth_keeping(const Backbone *backbone)
{
    const Budget *budget = arena_budget(backbone->arena);
    return backbone->ground && !backbone->grounding_over &&
           (!budget->memory_limit || budget->memory < budget->memory_limit / 4);
}

static bool is_settled(const Backbone *backbone)
{
    for (size_t i = 0; backbone->whole == CASE_POSSIBLE && i < backbone->question.atoms.count; i++)
        if (backbone_consequence(backbone, i) == CONSEQUENCE_UNKNOWN)
            return false;
    return backbone_status(backbone) != STATUS_UNKNOWN;
}

bool backbone_advance(Backbone *backbone, uint64_t steps)
{
    if (!backbone->grounding_over) {
        const Limit limit =
            budget_try(backbone->arena, ground_turn(backbone, steps), settle_on_ground, backbone);
        backbone->grounding_over = limit != LIMIT_STEPS;
        if (!backbone->grounded && !is_worth_keeping(backbone))
            drop_ground(backbone);
    }
    if (backbone->grounded || out_of_budget(backbone))
        return true;
    if (backbone->decidable && !backbone->grounding_over) {
        backbone->limit = LIMIT_STEPS;
        return false;
    }
    return (!settle_at_prover(backbone, steps) &&
            (backbone->grounding_over || is_settled(backbone))) ||
           out_of_budget(backbone);
}

void backbone_finish(Backbone *backbone)
{
    for (uint64_t steps = FIRST_TURN; !backbone_advance(backbone, steps);)
        steps = next_turn(steps);
}

static Status status_of(Case settled)
{
    if (settled == CASE_POSSIBLE)
        return STATUS_SATISFIABLE;
    return settled == CASE_IMPOSSIBLE ? STATUS_UNSATISFIABLE : STATUS_UNKNOWN;
}

Status backbone_status(const Backbone *backbone)
{
    return status_of(backbone->whole);
}

Consequence backbone_consequence(const Backbone *backbone, size_t atom)
{
    const uint8_t *cases = backbone->cases[atom];
    if (cases[false] == CASE_IMPOSSIBLE)
        return CONSEQUENCE_TRUE;
    if (cases[true] == CASE_IMPOSSIBLE)
        return CONSEQUENCE_FALSE;
    return cases[false] == CASE_POSSIBLE && cases[true] == CASE_POSSIBLE ? CONSEQUENCE_OPEN
                                                                         : CONSEQUENCE_UNKNOWN;
}

Status backbone_allows(Backbone *backbone, const Literals *literals, uint64_t steps)
{
    return status_of(suppose(backbone, literals->at, literals->count, steps));
}

Limit backbone_limit(const Backbone *backbone)
{
    return backbone->limit;
}
