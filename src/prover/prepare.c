/* What a search does with its clauses before the first is given. */
#include "prover/search.h"

enum { LEAST_SIZE_LIMIT = 4000, UNFOLDED_SIZE = 24, DEEPEST_START = 5 };

static void import_clauses(Search *search, DerivedList *clauses)
{
    search->size_limit = LEAST_SIZE_LIMIT;
    bool has_goal = false;
    vec_each (input, &search->inputs->clauses)
        has_goal |= input->from_goal;
    vec_each (input, &search->inputs->clauses) {
        bool negative = true;
        search->literals.count = 0;
        for (uint32_t i = 0; i < input->clause->count; i++) {
            Literal literal = input->clause->literals[i];
            literal.atom = signature_import(&search->signature, literal.atom);
            vec_push(search->arena, &search->literals, literal);
            search->size_limit = MAX(search->size_limit, 2 * literal.atom->size);
            negative &= !literal.positive;
        }
        const Inference inference = {.kind = BY_INPUT,
                                     .literals = {input - search->inputs->clauses.at}};
        Derived *clause =
            derived_new(search, &inference, search->literals.at, search->literals.count);
        clause->from_goal = has_goal ? input->from_goal : negative;
        if (input->unused)
            clause->state = STATE_DROPPED;
        else
            vec_push(search->arena, clauses, clause);
    }
}

static void keep_undropped(DerivedList *clauses)
{
    size_t kept = 0;
    vec_each (clause, clauses)
        if ((*clause)->state == STATE_NEW)
            clauses->at[kept++] = *clause;
    clauses->count = kept;
}

static size_t sign_slot(Literal literal)
{
    return 2 * (size_t)literal.atom->symbol + literal.positive;
}

/* A predicate that occurs with one sign only can be made to satisfy all its clauses. Dropping
 * those may leave another predicate so. */
static void drop_pure(Search *search, Arena *scratch, DerivedList *clauses)
{
    const size_t slots = 2 * search->signature.facts.count;
    DerivedList *having = NEW_ARRAY(scratch, DerivedList, slots);
    uint32_t *counts = NEW_ARRAY(scratch, uint32_t, slots);
    vec_each (clause, clauses) {
        budget_spend(2 * (*clause)->count);
        for (uint32_t i = 0; i < (*clause)->count; i++) {
            vec_push(scratch, &having[sign_slot((*clause)->literals[i])], *clause);
            counts[sign_slot((*clause)->literals[i])]++;
        }
    }
    Indexes pure = {0};
    for (size_t slot = 0; slot < slots; slot++)
        if (counts[slot] && !counts[slot ^ 1])
            vec_push(scratch, &pure, slot);
    while (pure.count) {
        const uint32_t slot = vec_pop(&pure);
        if (slot / 2 < SYMBOL_FIRST_NAMED || slot / 2 == search->signature.answer)
            continue;
        vec_each (clause, &having[slot]) {
            for (uint32_t i = 0; i < (*clause)->count && (*clause)->state == STATE_NEW; i++)
                if (--counts[sign_slot((*clause)->literals[i])] == 0)
                    vec_push(scratch, &pure, sign_slot((*clause)->literals[i]) ^ 1);
            (*clause)->state = STATE_DROPPED;
        }
    }
    keep_undropped(clauses);
}

static void apply_relevance(Search *search, Arena *scratch, DerivedList *clauses)
{
    const Strategy *strategy = search->strategy;
    if (!strategy->tolerance)
        return;
    const uint8_t *distances = relevance_measure(search, scratch, clauses);
    for (size_t i = 0; i < clauses->count; i++) {
        clauses->at[i]->depth = strategy->distance_depth * MIN(distances[i], DEEPEST_START);
        if (strategy->relevance && distances[i] > strategy->relevance) {
            clauses->at[i]->state = STATE_DROPPED;
            search->incomplete = true;
        }
    }
    keep_undropped(clauses);
}

/* Whether the term uses only the head's variables, and not its symbol. */
static bool is_body_for(const Term *term, const Term *head)
{
    if (term_is_variable(term))
        return term_contains(head, term);
    for (uint32_t i = 0; i < term->arity; i++)
        if (!is_body_for(term->args[i], head))
            return false;
    return term->symbol != head->symbol;
}

static bool is_definition(const Search *search, const Term *head, const Term *body)
{
    if (term_is_variable(head) || head->symbol < SYMBOL_FIRST_NAMED ||
        term_is_rigid(&search->signature, head) || body->size > head->size + UNFOLDED_SIZE ||
        (!head->arity && search->strategy->unfolding != UNFOLD_CONSTANTS_TOO))
        return false;
    for (uint32_t i = 0; i < head->arity; i++) {
        if (!term_is_variable(head->args[i]))
            return false;
        for (uint32_t j = 0; j < i; j++)
            if (head->args[j] == head->args[i])
                return false;
    }
    return is_body_for(body, head);
}

static bool is_unit_equation(const Derived *clause)
{
    return clause && clause->count == 1 && clause->literals[0].positive &&
           is_equation(clause->literals[0].atom);
}

/* Each definition is unfolded by the earlier ones first, so that none is circular. */
static void unfold_definitions(Search *search, DerivedList *clauses)
{
    vec_each (entry, clauses) {
        if (!is_unit_equation(*entry))
            continue;
        Derived *clause = simplify_by_units(search, *entry);
        if (!is_unit_equation(clause)) {
            *entry = clause ? clause : *entry;
            continue;
        }
        *entry = clause;
        const Term *const *sides = clause->literals[0].atom->args;
        for (uint32_t side = 0; side < 2 && clause->state == STATE_NEW; side++) {
            if (is_definition(search, sides[side], sides[1 - side])) {
                units_define(search, clause, side);
                clause->state = STATE_DROPPED;
            }
        }
    }
    keep_undropped(clauses);
}

/* Returns the term with its ground parts abbreviated. */
static const Term *abbreviate(Search *search, DerivedList *clauses, Map *constants,
                              const Term *term, bool is_atom)
{
    if (!term->arity || map_pointer(constants, term->id))
        return term->arity ? map_pointer(constants, term->id) : term;
    budget_spend(20);
    TermDraft draft;
    const Term **args = term_draft(search->bank, &draft, term);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = abbreviate(search, clauses, constants, term->args[i], false);
    const Term *flat = term_finish(search->bank, &draft, term);
    if (is_atom || !term_is_ground(term))
        return flat;
    const Term *constant = signature_abbreviate(&search->signature, term);
    *map_at(search->arena, constants, term->id) = (uintptr_t)constant;
    const Literal literal = {equation_make(search, flat, constant), true};
    Derived *clause = derived_new(search, &(Inference){.kind = BY_ABBREVIATING}, &literal, 1);
    clause->from_goal = true;
    vec_push(search->arena, clauses, clause);
    return constant;
}

/* Gives each ground term of the goal a small constant, so that rewriting heads for those terms. */
static void abbreviate_goal(Search *search, DerivedList *clauses)
{
    Map constants = {0};
    for (size_t i = 0, count = clauses->count; i < count; i++)
        for (uint32_t j = 0; clauses->at[i]->from_goal && j < clauses->at[i]->count; j++)
            abbreviate(search, clauses, &constants, clauses->at[i]->literals[j].atom, true);
}

/* A ground term of the goal costs as one symbol, in the queues that favour the goal. */
static void cheapen_ground_terms(Search *search, const Term *term)
{
    enum { GOAL_TERMS = 40 };
    if (search->strategy->generalisations_cheap && term->depth > 2 &&
        search->goal_terms.count < GOAL_TERMS)
        vec_push(search->arena, &search->goal_terms, term);
    if (term_is_ground(term) && term->arity && !note_of(term)->related_cost)
        note_of(term)->related_cost = SYMBOL_COST;
    budget_spend(1);
    for (uint32_t i = 0; i < term->arity; i++)
        cheapen_ground_terms(search, term->args[i]);
}

static void count_symbols(Search *search, const DerivedList *clauses)
{
    vec_each (entry, clauses) {
        const Derived *clause = *entry;
        for (uint32_t i = 0; i < clause->count; i++) {
            signature_count(&search->signature, clause->literals[i], clause->from_goal);
            if (clause->from_goal)
                cheapen_ground_terms(search, clause->literals[i].atom);
        }
    }
}

static void simplify_all(Search *search, DerivedList *clauses)
{
    vec_each (entry, clauses) {
        Derived *clause = simplify_by_units(search, *entry);
        *entry = clause ? clause : *entry;
    }
    keep_undropped(clauses);
}

void prepare_inputs(Search *search)
{
    Arena *scratch = arena_new(search->arena);
    DerivedList clauses = {0};
    import_clauses(search, &clauses);
    drop_pure(search, scratch, &clauses);
    apply_relevance(search, scratch, &clauses);
    if (search->strategy->unfolding && !search->signature.has_arithmetic)
        unfold_definitions(search, &clauses);
    simplify_all(search, &clauses);
    const Signature *signature = &search->signature;
    if (search->strategy->abbreviates && signature->has_equality && !signature->has_arithmetic &&
        !signature->has_rigid)
        abbreviate_goal(search, &clauses);
    count_symbols(search, &clauses);
    signature_rank(&search->signature, search->strategy);
    for (size_t i = clauses.count; i-- > 0;) {
        if (search->strategy->inputs_first)
            vec_push(search->arena, &search->urgent, clauses.at[i]);
        else
            queue_add(search, clauses.at[i]);
    }
    vec_release(search->arena, &clauses);
    arena_free(scratch);
}
