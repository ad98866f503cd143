#include "decide/ground/session.h"

#include "logic/number.h"
#include "models/ground.h"

/* A small theory is quickly solved anew, and a few facts too many do no harm. */
enum { LARGE_FROM = 128, SPARE_FACTS = 10000 };

/* The instance is given up if it has never found a model in so many steps. */
enum { PATIENCE = 10000000, PATIENCE_PER_CLAUSE = 5000 };

typedef struct {
    Arena *arena;
    Arena *work; /* Holds the instance. NULL before it is made, and once it is given up. */
    bool made, has_served;
    uint64_t patience, spent;
    Bank *bank;
    const Problem *problem;
    Ground *ground;
    Map atoms; /* Those that it was made for, by their ids in the theory's bank. */
} Standing;

typedef struct {
    Arena *arena; /* For the model. */
    const Theory *theory;
    const Question *question;
    Standing *standing;
    Literals assumed, wanted;
    const Model *model;
} Request;

static void *standing_new(Arena *arena, const Theory *theory)
{
    (void)theory;
    Standing *standing = NEW(arena, Standing);
    standing->arena = arena;
    return standing;
}

/* Numbers and compound terms would change what every model has to hold. */
static bool is_simple(const Bank *bank, const Term *atom)
{
    if (atom->symbol < SYMBOL_FIRST_NAMED || atom->depth > 2 || !term_is_ground(atom))
        return false;
    for (uint32_t i = 0; i < atom->arity; i++)
        if (number_value(bank, atom->args[i]))
            return false;
    return true;
}

/* Whether the formula with this sign is a conjunction (or else a disjunction) of literals. */
static bool list_literals(Arena *arena, const Formula *formula, bool sign, bool conjunction,
                          Literals *literals)
{
    const FormulaKind kind = formula->kind;
    if (kind == FORMULA_ATOM) {
        vec_push(arena, literals, (Literal){formula->term, sign});
        return true;
    }
    const bool joins =
        sign == conjunction ? kind == FORMULA_AND : kind == FORMULA_OR || kind == FORMULA_IMPLIES;
    if (!joins && kind != FORMULA_NOT)
        return false;
    for (uint32_t i = 0; i < formula->count; i++) {
        const bool same = formula_part_polarity(formula, i, POLARITY_POSITIVE) == POLARITY_POSITIVE;
        if (!list_literals(arena, formula->parts[i], sign == same, conjunction, literals))
            return false;
    }
    return true;
}

static bool read_question(Arena *scratch, Request *request)
{
    vec_each (premise, &request->question->further) {
        const size_t before = request->assumed.count;
        if (list_literals(scratch, premise->formula, true, true, &request->assumed))
            continue;
        request->assumed.count = before;
        if (request->wanted.count ||
            !list_literals(scratch, premise->formula, true, false, &request->wanted))
            return false;
    }
    for (int i = 0; i < 2; i++)
        vec_each (literal, i ? &request->wanted : &request->assumed)
            if (!is_simple(request->theory->bank, literal->atom))
                return false;
    return true;
}

typedef struct {
    Arena *arena;
    const Bank *bank;
    Map seen;
    Terms atoms;
} Expected;

static bool expect_atom(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Expected *expected = context;
    if (is_simple(expected->bank, atom) && map_add(expected->arena, &expected->seen, atom->id))
        vec_push(expected->arena, &expected->atoms, atom);
    return true;
}

/* It is made for the question at hand, and for the queries that the theory holds. */
static void make_instance(Arena *scratch, const Request *request)
{
    const Theory *theory = request->theory;
    Arena *arena = arena_new(scratch), *work = arena_new(arena);
    Expected expected = {.arena = work, .bank = theory->bank};
    vec_each (premise, &request->question->further)
        formula_each_atom(premise->formula, POLARITY_BOTH, expect_atom, &expected);
    vec_each (statement, &theory->queries)
        formula_each_atom((*statement)->query->sentence, POLARITY_BOTH, expect_atom, &expected);

    Problem *problem = NEW(arena, Problem);
    *problem =
        premises_gather(arena, theory, &(Question){.atoms = expected.atoms, .all_facts = true});
    Standing made = {request->standing->arena,
                     work,
                     true,
                     .problem = problem,
                     .bank = bank_fork(arena, theory->bank),
                     .atoms = expected.seen};
    const ClauseSet *clauses = clausify(work, made.bank, problem);
    made.ground = ground_new(work, made.bank, clauses, &expected.atoms);
    made.patience = PATIENCE + PATIENCE_PER_CLAUSE * clauses->clauses.count;
    *request->standing = made;
    arena_move(arena, made.arena);
}

/* A symbol that the theory's bank has gained since may have the number of one in the fork. */
static bool is_known(const Standing *standing, const Term *atom)
{
    bool old = atom->symbol < standing->bank->first_symbol;
    for (uint32_t i = 0; i < atom->arity; i++)
        old &= atom->args[i]->symbol < standing->bank->first_symbol;
    return old && ground_interprets(standing->ground, atom);
}

/* The theory's bank may have grown since it was forked, so atoms are made anew in the fork. What is
 * said of an attribute depends on the atoms that were expected. */
static bool translate(const Request *request, Literals *literals)
{
    const Standing *standing = request->standing;
    vec_each (literal, literals) {
        const Term *atom = literal->atom;
        if (!map_find(&standing->atoms, atom->id) &&
            (request->theory->attributes.count || !is_known(standing, atom)))
            return false;
        literal->atom = term_make(standing->bank, atom->symbol, atom->args);
    }
    return true;
}

static void find_model(Arena *scratch, void *context)
{
    Request *request = context;
    Standing *standing = request->standing;
    const Status status = ground_solve(standing->ground, &request->assumed,
                                       request->wanted.count ? &request->wanted : NULL);
    if (status == STATUS_UNKNOWN && !standing->has_served)
        budget_stop(LIMIT_INCOMPLETE);
    if (status != STATUS_SATISFIABLE)
        return;
    Arena *arena = arena_new(scratch);
    const Model *model = ground_model(arena, standing->ground);
    Truth truth = model_satisfies(scratch, model, standing->problem);
    vec_each (premise, &request->question->further)
        truth = truth == TRUTH_TRUE ? model_evaluate(scratch, model, premise->formula) : truth;
    if (truth == TRUTH_FALSE)
        budget_fault("a model does not satisfy the premises");
    if (truth == TRUTH_UNKNOWN)
        budget_stop(LIMIT_ARITHMETIC);
    arena_move(arena, request->arena);
    request->model = model;
    standing->has_served = true;
}

static bool suits(const Theory *theory)
{
    const TheorySize size = premises_size(theory);
    return !theory->closed.entries.count && !theory->tables.count &&
           size.told + size.stored >= LARGE_FROM &&
           size.stored <= FACTS_PER_SENTENCE * size.told + SPARE_FACTS;
}

static void prepare(Arena *scratch, void *context)
{
    const Request *request = context;
    if (!request->standing->made)
        make_instance(scratch, request);
}

const Model *standing_model(Arena *arena, const Theory *theory, const Question *question,
                            uint64_t steps)
{
    Request request = {arena, theory, question, .model = NULL};
    if (question->atoms.count || !suits(theory) || !read_question(arena, &request))
        return NULL;
    Standing *standing = request.standing = theory_derived(theory, standing_new);
    if (budget_try(arena, STEPS_UNLIMITED, prepare, &request) == LIMIT_MEMORY)
        standing->made = true;
    if (!standing->work || !translate(&request, &request.assumed) ||
        !translate(&request, &request.wanted))
        return NULL;

    const uint64_t before = budget_meter.steps;
    const Limit limit = budget_try(arena, MIN(steps, standing->patience), find_model, &request);
    standing->spent += budget_meter.steps - before;
    if (limit == LIMIT_MEMORY || limit == LIMIT_INCOMPLETE || limit == LIMIT_ARITHMETIC ||
        (!standing->has_served && standing->spent >= standing->patience)) {
        arena_free(standing->work);
        standing->work = NULL;
    }
    return request.model;
}
