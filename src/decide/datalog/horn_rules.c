#include "decide/datalog/horn_rules.h"

#include "eval/least/stored.h"
#include "logic/number.h"

/* Planning a join takes time that grows with the square of its length. */
enum { LONGEST_RULE = 200 };

/* Whether each argument is a name, or a variable that an atom of the body binds. */
static bool is_safe(const Literals *body, const Term *atom)
{
    for (uint32_t i = 0; i < atom->arity; i++) {
        bool bound = term_is_ground(atom->args[i]);
        vec_each (other, body)
            bound = bound ||
                    (other->positive && !atom_is_test(other->atom) &&
                     term_is_variable(atom->args[i]) && term_contains(other->atom, atom->args[i]));
        budget_spend(1 + body->count);
        if (!bound)
            return false;
    }
    return !number_is_computed(atom);
}

/* The evaluator takes x ≠ y to hold of any two names, which without `distinct` could seldom be
 * shown. A constraint has no head. */
static bool as_rule(Arena *arena, const Theory *theory, const Clause *clause, ProgramRule *rule)
{
    Literals body = {0};
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        const Symbol symbol = literal.atom->symbol;
        if (!literal.positive || theory_is_closed(theory, symbol) ||
            (symbol == SYMBOL_EQUAL ? theory->distinct.count || theory->unique_names
                                    : atom_is_test(literal.atom)))
            vec_push(arena, &body, literal_negate(literal));
        else if (rule->head || symbol == SYMBOL_EQUAL)
            return false;
        else
            rule->head = literal.atom;
    }
    for (uint32_t i = 0; i < clause->count; i++)
        if (!is_safe(&body, clause->literals[i].atom))
            return false;
    rule->body = body.at;
    rule->count = body.count;
    return true;
}

/* As a rule with no body, a fact would be tried for every question about its predicate. */
static void add_fact(Arena *arena, const Theory *theory, HornRules *horn, Map *places,
                     const Term *atom)
{
    uint64_t *place = map_at(arena, places, atom->symbol);
    if (!*place) {
        const Relation *stored = stored_facts(theory, atom->symbol);
        vec_push(arena, &horn->given, (GivenFacts){atom->symbol, relation_new(arena, atom->arity)});
        *place = horn->given.count;
        for (int32_t row = 0; stored && row < stored->count; row++, budget_spend(3))
            relation_add(vec_last(&horn->given).relation, relation_row(stored, row));
    }
    relation_add(horn->given.at[*place - 1].relation, atom_tuple(arena, atom));
}

const HornRules *horn_rules(Arena *arena, Bank *bank, const Theory *theory, const Problem *problem,
                            bool of_question)
{
    HornRules *horn = NEW(arena, HornRules);
    horn->clauses = clausify(arena, bank, arena_copy(arena, problem, sizeof *problem));
    Map places = {0};
    for (uint32_t input = 0; input < horn->clauses->clauses.count; input++) {
        const Clause *clause = horn->clauses->clauses.at[input].clause;
        ProgramRule rule = {.variables = clause->variables, .classical = true};
        if (clause->count == 1 && !clause->variables)
            *map_at(arena, &horn->of_unit, literal_code(clause->literals[0])) = input;
        if (clause->count > LONGEST_RULE || !as_rule(arena, theory, clause, &rule))
            continue;
        if (rule.head && !rule.count && !of_question &&
            !symbol_info(bank, rule.head->symbol)->introduced) {
            add_fact(arena, theory, horn, &places, rule.head);
            continue;
        }
        const ProgramRule *kept = arena_copy(arena, &rule, sizeof rule);
        vec_push(arena, rule.head ? &horn->rules : &horn->constraints, kept);
        *map_at(arena, &horn->of_rule, (uintptr_t)kept) = input;
    }
    vec_each (facts, &horn->given)
        relation_freeze(facts->relation);
    horn->book = rule_book_new(arena, theory, &horn->rules);
    return horn;
}
