#include "decide/ground/session.h"

#include "decide/checker/proof_check.h"
#include "decide/fragment.h"
#include "decide/part.h"
#include "decide/premises/premises.h"
#include "logic/number.h"
#include "models/ground.h"

/* A kept session has all the facts. It pays unless they are far more than the sentences. */
enum { FACTS_PER_SENTENCE = 8, SPARE_FACTS = 10000 };

enum { MANY_CLAUSES = 1000 };

struct GroundSession {
    Arena *arena;
    const Theory *theory;
    Question question;
    Bank *bank;
    const ClauseSet *clauses;
    /* Each Skolem function has become a constant, so that one object is the witness of all
     * instances of an ∃. That says more than the sentences do, and is good for models only. */
    bool shares_witnesses;
    bool models_only;
    Ground *ground;
};

static const Term *with_shared_witnesses(GroundSession *session, Map *witnesses, const Term *term)
{
    Bank *bank = session->bank;
    budget_spend(2);
    if (term_is_ground(term) || term_is_variable(term))
        return term;
    if (symbol_info(bank, term->symbol)->kind == KIND_FUNCTION &&
        clause_set_introduction(session->clauses, term->symbol)) {
        uint64_t *witness = map_at(session->arena, witnesses, term->symbol);
        *witness = *witness ? *witness : symbol_fresh(bank, KIND_FUNCTION, "witness", 0);
        return symbol_info(bank, *witness)->constant;
    }
    TermDraft draft;
    const Term **args = term_draft(bank, &draft, term);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = with_shared_witnesses(session, witnesses, term->args[i]);
    return term_finish(bank, &draft, term);
}

/* Returns whether there were any. Objects cannot share the value of an attribute in this way, so
 * the clause that gives them one goes: the checker extends a model by the values that it lacks. */
static bool share_witnesses(GroundSession *session)
{
    if (ground_decides(session->clauses))
        return false;
    ClauseSet *set = arena_copy(session->arena, session->clauses, sizeof *set);
    Map witnesses = {0};
    set->clauses.count = 0;
    vec_each (input, &session->clauses->clauses) {
        Clause *clause = clause_new(session->arena, input->clause->literals, input->clause->count);
        bool changed = false;
        for (uint32_t i = 0; i < clause->count; i++) {
            const Term *atom = clause->literals[i].atom;
            clause->literals[i].atom = with_shared_witnesses(session, &witnesses, atom);
            changed |= clause->literals[i].atom != atom;
        }
        input->clause = clause;
        if (!changed || set->problem->premises.at[input->premise].role != PREMISE_DECLARATION)
            set->clauses.at[set->clauses.count++] = *input;
    }
    session->clauses = set;
    return session->shares_witnesses = witnesses.entries.count > 0;
}

static GroundSession *take_in(Arena *arena, const Theory *theory, const Question *question)
{
    const Problem problem = premises_gather(arena, theory, question);
    GroundSession *session = NEW(arena, GroundSession);
    *session = (GroundSession){arena, theory, *question, .bank = bank_fork(arena, theory->bank)};
    session->clauses = clausify(arena, session->bank, arena_copy(arena, &problem, sizeof problem));
    return session;
}

static GroundSession *start(GroundSession *session)
{
    ClauseSet *clauses = arena_copy(session->arena, session->clauses, sizeof *clauses);
    clauses->clauses.count -=
        clauses->clauses.count && route_is_spoiled(session->arena, ROUTE_GROUND);
    session->ground = ground_new(session->arena, session->bank, clauses, &session->question.atoms);
    return session;
}

GroundSession *ground_session_new(Arena *arena, const Theory *theory, const Question *question)
{
    return start(take_in(arena, theory, question));
}

GroundSession *ground_session_sharing(Arena *arena, const Theory *theory, const Question *question)
{
    GroundSession *session = take_in(arena, theory, question);
    return share_witnesses(session) ? start(session) : NULL;
}

bool ground_session_decides(const GroundSession *session)
{
    return ground_decides(session->clauses);
}

/* The literals as premises, which are added to the question's too. */
static Premises suppose(Arena *arena, Question *question, const Literals *assumed,
                        const Literals *wanted)
{
    Premises supposed = {0}, all = {0};
    for (size_t i = 0; assumed && i < assumed->count; i++)
        vec_push(arena, &supposed, premise_supposing(formula_literal(arena, assumed->at[i])));
    if (wanted)
        vec_push(
            arena, &supposed,
            premise_supposing(formula_of_literals(arena, FORMULA_OR, wanted->at, wanted->count)));
    for (int i = 0; i < 2; i++)
        vec_each (premise, i ? &supposed : &question->further)
            vec_push(arena, &all, *premise);
    question->further = all;
    return supposed;
}

static Solution solve_checked(Arena *arena, GroundSession *session, Question question,
                              const Literals *assumed, const Literals *wanted)
{
    Solution found = {.status = ground_solve(session->ground, assumed, wanted)};
    if (found.status == STATUS_UNKNOWN)
        return (Solution){.limit = ground_limit(session->ground)};
    if (found.status == STATUS_UNSATISFIABLE && (session->shares_witnesses || session->models_only))
        return (Solution){.limit = LIMIT_INCOMPLETE};
    const Premises supposed = suppose(arena, &question, assumed, wanted);
    if (found.status == STATUS_SATISFIABLE) {
        found.model = ground_model(arena, session->ground);
    } else {
        found.proof = ground_refutation(arena, session->ground, &supposed);
        proof_check(arena, found.proof);
    }
    Solution checked = part_confirm(arena, session->theory, &question, found);
    if (checked.limit && found.model &&
        model_satisfies(arena, found.model, found.model->problem) == TRUTH_UNKNOWN)
        checked.limit = LIMIT_ARITHMETIC;
    checked.evidence.route = ROUTE_GROUND;
    return checked;
}

Solution ground_session_solve(Arena *arena, GroundSession *session, const Literals *assumed,
                              const Literals *wanted)
{
    return solve_checked(arena, session, session->question, assumed, wanted);
}

/* ---- The session that stays with a theory */

typedef struct {
    Arena *arena;
    GroundSession *session; /* NULL before it is made, and once it is given up. */
    bool made, has_served;
    uint64_t spent;
    Map expected; /* The atoms that it was made for, by their ids in the theory's bank. */
} Kept;

typedef struct {
    Arena *arena; /* For the evidence. */
    const Theory *theory;
    const Question *question;
    Kept *kept;
    Literals assumed, wanted;
    Solution solution;
} Request;

static void *kept_new(Arena *arena, const Theory *theory)
{
    (void)theory;
    return arena_copy(arena, &(Kept){.arena = arena}, sizeof(Kept));
}

static bool is_flat(const Term *atom)
{
    return atom->symbol >= SYMBOL_FIRST_NAMED && atom->depth <= 2 && term_is_ground(atom);
}

/* New numbers and compound terms would change what every model has to hold. */
static bool is_simple(const Bank *bank, const Term *atom)
{
    bool simple = is_flat(atom);
    for (uint32_t i = 0; i < atom->arity && simple; i++)
        simple = !number_value(bank, atom->args[i]);
    return simple;
}

/* Whether the formula with this sign is a conjunction (or else a disjunction) of flat literals.
 */
static bool list_literals(const Request *request, const Formula *formula, bool sign,
                          bool conjunction, Literals *literals)
{
    const FormulaKind kind = formula->kind;
    if (kind == FORMULA_ATOM) {
        vec_push(request->arena, literals, (Literal){formula->term, sign});
        return is_flat(formula->term);
    }
    bool listed =
        kind == FORMULA_NOT ||
        (sign == conjunction ? kind == FORMULA_AND : kind == FORMULA_OR || kind == FORMULA_IMPLIES);
    for (uint32_t i = 0; i < formula->count && listed; i++) {
        const bool same = formula_part_polarity(formula, i, POLARITY_POSITIVE) == POLARITY_POSITIVE;
        listed = list_literals(request, formula->parts[i], sign == same, conjunction, literals);
    }
    return listed;
}

static bool read_literals(Request *request)
{
    vec_each (premise, &request->question->further) {
        const size_t before = request->assumed.count;
        if (list_literals(request, premise->formula, true, true, &request->assumed))
            continue;
        request->assumed.count = before;
        if (request->wanted.count ||
            !list_literals(request, premise->formula, true, false, &request->wanted))
            return false;
    }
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
static void make_kept(Arena *scratch, void *context)
{
    const Request *request = context;
    const Theory *theory = request->theory;
    Arena *arena = arena_new(scratch);
    Expected expected = {.arena = arena, .bank = theory->bank};
    vec_each (premise, &request->question->further)
        formula_each_atom(premise->formula, POLARITY_BOTH, expect_atom, &expected);
    vec_each (statement, &theory->queries)
        formula_each_atom((*statement)->query->sentence, POLARITY_BOTH, expect_atom, &expected);
    GroundSession *session =
        take_in(arena, theory, &(Question){.atoms = expected.atoms, .all_facts = true});
    share_witnesses(session);
    *request->kept = (Kept){request->kept->arena, start(session), true, .expected = expected.seen};
    arena_move(arena, request->kept->arena);
}

/* The theory's bank may have grown since it was forked, so atoms are made anew in the fork, where a
 * later symbol's number may be taken. What is said of an attribute depends on the expected atoms.
 */
static bool translate(const Request *request, Literals *literals)
{
    const GroundSession *session = request->kept->session;
    vec_each (literal, literals) {
        const Term *atom = literal->atom;
        bool known =
            atom->symbol < session->bank->first_symbol && !request->theory->attributes.count;
        for (uint32_t i = 0; i < atom->arity; i++)
            known &= atom->args[i]->symbol < session->bank->first_symbol;
        if (!map_find(&request->kept->expected, atom->id) &&
            !(known && ground_interprets(session->ground, atom)))
            return false;
        literal->atom = term_make(session->bank, atom->symbol, atom->args);
    }
    return true;
}

/* A refutation is of the literals, so they must be the question's premises as they stand. The
 * prover gives proofs that read better, unless there are only ground clauses, and many. */
static bool may_refute(const Request *request)
{
    const ClauseSet *clauses = request->kept->session->clauses;
    bool fits = clauses->clauses.count >= threshold(request->arena, MANY_CLAUSES);
    vec_each (premise, &request->question->further)
        fits &= premise->role == PREMISE_NEGATED_GOAL &&
                formula_as_literal(premise->formula, &(Literal){0});
    for (size_t i = 0; i < clauses->clauses.count && fits; i++)
        fits = !clauses->clauses.at[i].clause->variables;
    return fits;
}

static void ask_kept(Arena *scratch, void *context)
{
    Request *request = context;
    GroundSession *session = request->kept->session;
    Arena *arena = arena_new(scratch);
    session->models_only = !may_refute(request);
    request->solution = solve_checked(arena, session, *request->question, &request->assumed,
                                      request->wanted.count ? &request->wanted : NULL);
    arena_move(arena, request->arena);
}

static bool serve_from_kept(Request *request, uint64_t patience)
{
    const Theory *theory = request->theory;
    const TheorySize size = fragment_size(theory);
    if (request->question->atoms.count || request->question->for_answers ||
        theory->closed.entries.count || theory->tables.count ||
        size.stored > FACTS_PER_SENTENCE * size.told + SPARE_FACTS || !read_literals(request))
        return false;
    Kept *kept = request->kept = theory_derived(theory, kept_new);
    if (!kept->made &&
        budget_try(request->arena, STEPS_UNLIMITED, make_kept, request) == LIMIT_MEMORY)
        kept->made = true;
    if (!kept->session)
        return true;
    if (!translate(request, &request->assumed) || !translate(request, &request->wanted))
        return false;
    const uint64_t before = budget_meter.steps;
    const Limit limit =
        budget_try(request->arena, MIN(patience, budget_steps_left() / 2), ask_kept, request);
    kept->spent += budget_meter.steps - before;
    kept->has_served |= request->solution.model || request->solution.proof;
    if (limit == LIMIT_MEMORY || (!kept->has_served && kept->spent >= patience)) {
        if (!kept->has_served)
            arena_free(kept->session->arena);
        kept->session = NULL;
    }
    return true;
}

static void ask_afresh(Arena *scratch, void *context)
{
    Request *request = context;
    Arena *arena = arena_new(scratch);
    GroundSession *session = take_in(arena, request->theory, request->question);
    if (!share_witnesses(session) && !request->question->for_answers)
        return;
    request->solution = ground_session_solve(arena, start(session), NULL, NULL);
    arena_move(arena, request->arena);
}

Solution ground_satisfy(Arena *arena, const Theory *theory, const Question *question,
                        uint64_t patience)
{
    Request request = {arena, theory, question, .solution = {.limit = LIMIT_INCOMPLETE}};
    if (!serve_from_kept(&request, patience) &&
        (question->for_answers || fragment_size(theory).has_witnesses))
        budget_try(arena, MIN(patience, budget_steps_left() / 2), ask_afresh, &request);
    return request.solution;
}
