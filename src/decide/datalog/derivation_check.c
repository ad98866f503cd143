/* Derivations are replayed by substitution. An absence is recomputed by a plain tabled search from
 * the atom downwards, which shares nothing with the evaluator but the indexes of the facts. Only
 * where that search would take long is the evaluator itself run again, from nothing. */
#include "decide/datalog/derivation.h"

#include "eval/least/database.h"
#include "logic/number.h"

#define SEARCH_STEPS (50 * STEPS_PER_MS)
enum { NESTED_NEGATIONS = 100 };

typedef struct Call Call;

/* A rule at work for a call, with the literals that are still to be shown. */
typedef struct {
    Call *call;
    const Term *head;
    Literals rest;
} Attempt;

struct Call {
    const Term *atom; /* Its variables are all variable 0, and stand for anything. */
    Map answers;      /* Atoms, by id. */
    VEC(Attempt) waiting;
};

typedef struct {
    Arena *arena;
    Bank *bank;
    const ClosedProof *proof;
    const RuleBook *rules;
    Map *decided; /* Ground atoms, to 1 if they hold. */
    unsigned depth;
    Map calls;
    VEC(Attempt) agenda;
} Search;

static bool test_holds(Bank *bank, const Term *atom)
{
    const Term *evaluated = number_evaluate(bank, atom);
    if (atom->symbol == SYMBOL_EQUAL)
        return evaluated->args[0] == evaluated->args[1];
    return number_decide(bank, evaluated) == TRUTH_TRUE;
}

static Relation *facts_of(const ClosedProof *proof, const Term *atom)
{
    return closed_is_object(proof, atom) ? proof->program.given->relation
                                         : database_told(proof->theory, atom->symbol);
}

/* Goes on with the attempt where `pattern`, which is its head or a literal, equals `atom`.
 * Variables of `atom` match anything. The first `skipped` literals are done. */
static void resume(Search *search, const Attempt *attempt, const Term *pattern, const Term *atom,
                   size_t skipped)
{
    const uint32_t count = pattern->variables;
    const Term **values = NEW_ARRAY(search->arena, const Term *, count);
    budget_spend(20 + 10 * attempt->rest.count);
    for (uint32_t i = 0; i < atom->arity; i++) {
        const Term *wanted = term_substitute(search->bank, pattern->args[i], values, count);
        if (term_is_variable(atom->args[i]))
            continue;
        if (term_is_variable(wanted))
            values[variable_index(wanted)] = atom->args[i];
        else if (wanted != atom->args[i])
            return;
    }
    Attempt next = {attempt->call,
                    .head = term_substitute(search->bank, attempt->head, values, count)};
    for (size_t i = skipped; i < attempt->rest.count; i++)
        vec_push(search->arena, &next.rest,
                 (Literal){term_substitute(search->bank, attempt->rest.at[i].atom, values, count),
                           attempt->rest.at[i].positive});
    vec_push(search->arena, &search->agenda, next);
}

static void add_answer(Search *search, Call *call, const Term *atom)
{
    if (map_add(search->arena, &call->answers, atom->id))
        vec_each (attempt, &call->waiting)
            resume(search, attempt, attempt->rest.at[0].atom, atom, 1);
}

static Call *call_for(Search *search, const Term *atom)
{
    const Term **args = NEW_ARRAY(search->arena, const Term *, atom->arity);
    TermId *key = NEW_ARRAY(search->arena, TermId, atom->arity);
    Columns bound = 0;
    for (uint32_t i = 0; i < atom->arity; i++) {
        args[i] = term_is_ground(atom->args[i]) ? atom->args[i] : term_variable(search->bank, 0);
        bound |= term_is_ground(args[i]) ? columns_one(i) : 0;
        key[i] = args[i]->id;
    }
    atom = term_make(search->bank, atom->symbol, args);
    Call *call = map_pointer(&search->calls, atom->id);
    if (call)
        return call;
    call = NEW(search->arena, Call);
    *map_at(search->arena, &search->calls, atom->id) = (uintptr_t)call;

    Relation *facts = facts_of(search->proof, atom);
    for (int32_t row = ROW_NONE; (row = relation_match(facts, bound, key, row)) != ROW_NONE;) {
        add_answer(search, call, tuple_atom(search->bank, atom->symbol, relation_row(facts, row)));
        budget_spend(20);
    }
    const ProgramRule *rule;
    for (size_t i = 0; (rule = rule_book_rule(search->rules, atom->symbol, i)); i++) {
        const Attempt start = {call, rule->head, {(Literal *)rule->body, rule->count, 0}};
        resume(search, &start, rule->head, atom, 0);
    }
    return call;
}

/* Ground literals first, then equalities that give a value, then the atom with most arguments. */
static int readiness(const Search *search, Literal literal)
{
    const Term *atom = literal.atom;
    if (term_is_ground(atom))
        return INT32_MAX;
    int ground = 0, variables = 0;
    for (uint32_t i = 0; i < atom->arity; i++) {
        ground += term_is_ground(atom->args[i]);
        variables += term_is_variable(atom->args[i]);
    }
    const ProgramRule *part = rule_book_rule(search->rules, atom->symbol, 0);
    if (!literal.positive || (part && part->meaning && part->guarded))
        return -1;
    if (atom_is_test(atom))
        return atom->symbol == SYMBOL_EQUAL && ground == 1 && variables == 1 ? INT32_MAX - 1 : -1;
    return ground;
}

static bool search_holds(const Search *outer, const Term *atom);

static void advance(Search *search, Attempt attempt)
{
    if (attempt.rest.count == 0) {
        add_answer(search, attempt.call, attempt.head);
        return;
    }
    Literal *first = attempt.rest.at;
    vec_each (other, &attempt.rest) {
        if (readiness(search, *other) > readiness(search, *first)) {
            const Literal swapped = *first;
            *first = *other;
            *other = swapped;
        }
    }
    const Term *atom = first->atom;
    if (atom_is_test(atom) && !term_is_ground(atom)) {
        const Term *value =
            number_evaluate(search->bank, atom->args[term_is_variable(atom->args[0])]);
        resume(search, &attempt, number_evaluate(search->bank, atom),
               term_binary(search->bank, SYMBOL_EQUAL, value, value), 1);
    } else if (atom_is_test(atom) || !first->positive) {
        if ((atom_is_test(atom) ? test_holds(search->bank, atom) : search_holds(search, atom)) ==
            first->positive)
            resume(search, &attempt, atom, atom, 1);
    } else {
        Call *call = call_for(search, atom);
        vec_push(search->arena, &call->waiting, attempt);
        vec_each (answer, &call->answers.entries)
            resume(search, &attempt, atom, term_by_id(search->bank, answer->key), 1);
    }
}

/* A negated atom is of a lower stratum, so a search of its own can finish with it. */
static bool search_holds(const Search *outer, const Term *atom)
{
    const uint64_t *known = map_find(outer->decided, atom->id);
    if (known)
        return *known;
    if (outer->depth == NESTED_NEGATIONS)
        budget_stop(LIMIT_DEPTH);
    Search search = {outer->arena, outer->bank,    outer->proof,
                     outer->rules, outer->decided, .depth = outer->depth + 1};
    const Call *call = call_for(&search, atom);
    while (search.agenda.count > 0)
        advance(&search, vec_pop(&search.agenda));
    const bool holds = map_find(&call->answers, atom->id);
    *map_at(outer->arena, outer->decided, atom->id) = holds;
    return holds;
}

static void expect(bool condition)
{
    if (!condition)
        budget_fault("a derivation in the closed world failed its check");
}

static void search_absences(Arena *scratch, void *context)
{
    const ClosedProof *proof = context;
    const RuleBook rules = rule_book_new(scratch, proof->theory, proof->program.rules);
    const Search search = {scratch, bank_fork(scratch, proof->theory->bank), proof, &rules,
                           .decided = NEW(scratch, Map)};
    vec_each (step, &proof->steps)
        expect(step->grounds != GROUNDS_ABSENT || !search_holds(&search, step->literal.atom));
}

static void check_rule(const ClosedProof *proof, const ClosedStep *step)
{
    Bank *bank = proof->theory->bank;
    const ProgramRule *rule = step->rule;
    expect(step->literal.positive && step->parents.count == rule->count &&
           term_substitute(bank, rule->head, step->values, rule->variables) == step->literal.atom);
    for (uint32_t i = 0; i < rule->count; i++) {
        expect(step->parents.at[i] < (size_t)(step - proof->steps.at));
        const Literal parent = proof->steps.at[step->parents.at[i]].literal;
        expect(parent.positive == rule->body[i].positive &&
               parent.atom ==
                   term_substitute(bank, rule->body[i].atom, step->values, rule->variables));
    }
}

void closed_proof_check(Arena *scratch, const ClosedProof *proof)
{
    Arena *arena = arena_new(scratch);
    const Theory *theory = proof->theory;
    vec_each (step, &proof->steps) {
        const Literal literal = step->literal;
        budget_spend(20);
        expect(term_is_ground(literal.atom));
        if (step->grounds == GROUNDS_RULE)
            check_rule(proof, step);
        else if (step->grounds == GROUNDS_EVALUATED)
            expect(atom_is_test(literal.atom) &&
                   test_holds(theory->bank, literal.atom) == literal.positive);
        else if (step->grounds == GROUNDS_ABSENT)
            expect(!literal.positive && !atom_is_test(literal.atom));
        else
            expect(literal.positive && relation_find(facts_of(proof, literal.atom),
                                                     atom_tuple(arena, literal.atom)) != ROW_NONE);
    }
    database_name_rows(theory, proof->program.rules);
    if (budget_try(arena, SEARCH_STEPS, search_absences, (void *)proof) != LIMIT_NONE) {
        LeastModel *model = least_new(arena, theory->bank, theory, proof->program);
        vec_each (step, &proof->steps)
            expect(step->grounds != GROUNDS_ABSENT || !least_holds(model, step->literal.atom));
    }
    arena_free(arena);
}
