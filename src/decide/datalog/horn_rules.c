#include "decide/datalog/horn_rules.h"

#include "decide/datalog/pure.h"
#include "eval/least/stored.h"
#include "logic/number.h"

/* Planning a join takes time that grows with the square of its length. */
enum { LONGEST_RULE = 200 };

/* A file's first thousand facts are sentences. Fewer are no trouble to the prover, and far more
 * sentences with no stored facts are mostly rules, which the evaluator is not made for. */
enum { FEWEST_SENTENCES = 64, MOST_SENTENCES = 2000 };

/* With more clauses that are no rules, the least model would say little. */
enum { MOST_OTHERS = 32 };

static bool is_flat(const Term *atom)
{
    for (uint32_t i = 0; i < atom->arity; i++)
        if (atom->args[i]->arity && !term_is_ground(atom->args[i]))
            return false;
    return true;
}

static bool binds_all(const Literals *body, const Term *atom)
{
    for (uint32_t i = 0; i < atom->arity; i++) {
        bool bound = term_is_ground(atom->args[i]);
        for (size_t j = 0; j < body->count && !bound; j++) {
            const Term *other = body->at[j].atom;
            budget_spend(1 + other->arity);
            bound = !atom_is_test(other) && term_contains(other, atom->args[i]);
        }
        if (!bound)
            return false;
    }
    return true;
}

void horn_keep_rule(Horn *horn, ProgramRule rule, uint32_t input)
{
    vec_push(horn->arena, &horn->rules, arena_copy(horn->arena, &rule, sizeof rule));
    *map_at(horn->arena, &horn->clause_of, (uintptr_t)vec_last(&horn->rules)) = input;
}

/* Without `distinct`, that two names differ could seldom be shown. */
static bool is_usable_test(const Horn *horn, Literal literal)
{
    const Term *atom = literal.atom;
    if (!literal.positive)
        return symbol_is_comparison(atom->symbol);
    return atom->symbol == SYMBOL_EQUAL && horn->theory->distinct.count && !term_is_ground(atom) &&
           !atom->args[0]->arity && !atom->args[1]->arity;
}

/* Skolem functions of variables fail the test for flatness; arithmetic is left to the prover. */
static bool add_rule(Horn *horn, uint32_t input)
{
    const Clause *clause = horn->clauses->clauses.at[input].clause;
    if (clause->count > LONGEST_RULE)
        return false;
    const Term *head = horn->absurd;
    Literals body = {0};
    bool compares_names = false;
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        const Term *atom = literal.atom;
        const bool is_head = literal.positive && !atom_is_test(atom);
        if (!is_flat(atom) || number_evaluate(horn->bank, atom) != atom ||
            (atom_is_test(atom) && !is_usable_test(horn, literal)) ||
            (is_head && head != horn->absurd))
            return false;
        compares_names |= literal.positive && !is_head;
        if (is_head)
            head = atom;
        else
            vec_push(horn->arena, &body, literal_negate(literal));
    }
    for (uint32_t i = 0; i < clause->count; i++)
        if (!binds_all(&body, clause->literals[i].atom))
            return false;
    const ProgramRule rule = {head, body.at, body.count, clause->variables, .classical = true};
    horn_keep_rule(horn, rule, input);
    horn->compares_names |= compares_names;
    return true;
}

/* As a rule with no body, a fact would be tried for every question about its predicate. */
static bool add_fact(Horn *horn, uint32_t input)
{
    const Clause *clause = horn->clauses->clauses.at[input].clause;
    if (clause->count != 1 || clause->variables || !clause->literals[0].positive)
        return false;
    const Term *atom = clause->literals[0].atom;
    if (atom->depth != 2 || atom_is_test(atom) ||
        symbol_info(horn->bank, atom->symbol)->introduced ||
        stored_facts(horn->theory, atom->symbol))
        return false;
    Relation *relation = map_pointer(&horn->relation_of, atom->symbol);
    if (!relation) {
        relation = relation_new(horn->arena, atom->arity);
        *map_at(horn->arena, &horn->relation_of, atom->symbol) = (uintptr_t)relation;
        vec_push(horn->arena, &horn->given, (GivenFacts){atom->symbol, relation});
    }
    relation_add(relation, atom_tuple(horn->arena, atom));
    *map_at(horn->arena, &horn->clause_of, (uintptr_t)atom) = input;
    return true;
}

/* The first `told` premises are the theory's. NULL if too many clauses are no rules. */
static Horn *sort_clauses(Arena *arena, const Theory *theory, const Problem *problem, size_t told,
                          bool for_answers)
{
    Horn *horn = NEW(arena, Horn);
    *horn = (Horn){.arena = arena, .theory = theory, .bank = bank_fork(arena, theory->bank)};
    horn->absurd =
        term_make(horn->bank, symbol_fresh(horn->bank, KIND_PREDICATE, "Absurd", 0), NULL);
    const ClauseSet *clauses = horn->clauses = clausify(arena, horn->bank, problem);
    horn->apart = (Apart){.bank = horn->bank, .clauses = clauses};
    Indexes others = {0};
    for (uint32_t i = 0; i < clauses->clauses.count; i++) {
        const bool is_told = clauses->clauses.at[i].premise < told;
        if (!apart_take(arena, &horn->apart, i) && !(is_told && add_fact(horn, i)) &&
            !add_rule(horn, i))
            vec_push(arena, &others, i);
        if (others.count > MOST_OTHERS)
            return NULL;
        if (is_told)
            horn->told = horn->rules.count;
    }
    vec_each (facts, &horn->given)
        relation_freeze(facts->relation);
    horn->exact =
        others.count == 0 || clauses_have_no_bearing(arena, clauses, &others, for_answers);
    return horn;
}

Horn *horn_new(Arena *arena, const Theory *theory, const Question *question)
{
    const size_t told = theory->sentences.count + premises_size(theory).facts;
    if ((premises_have_few_facts(theory) && (told < FEWEST_SENTENCES || told > MOST_SENTENCES)) ||
        theory->closed.entries.count || theory->attribute_of.entries.count)
        return NULL;
    Selection described = {0};
    for (size_t example = 0; example < theory->example_count; example++)
        vec_push(arena, &described.examples, example);
    Question sentences = *question;
    sentences.selection = &described;
    Problem *problem = NEW(arena, Problem);
    *problem = premises_gather(arena, theory, &sentences);
    return sort_clauses(arena, theory, problem, problem->premises.count - question->further.count,
                        question->for_answers);
}

Horn *horn_of_problem(Arena *arena, Bank *bank, const Problem *problem)
{
    return sort_clauses(arena, theory_new(arena, bank, NULL, 0), problem, problem->premises.count,
                        false);
}

bool horn_is_exact(const Horn *horn)
{
    return horn->exact;
}
