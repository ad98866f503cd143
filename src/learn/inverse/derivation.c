/* From an example to a rule, one inverse resolution at a time. */
#include "learn/inverse/inverter.h"
#include "logic/unify.h"

enum {
    TARGET_DEPTH = 3,
    TARGETS_LIMIT = 16,
    INSTANCES_LIMIT = 4,
    UNFOLDED_DEPTH = 3, /* A fact that needs a deeper proof is cited as known. */
};

/* ---- Identification */

static bool can_be_missing(const Inverter *inverter, Literal literal)
{
    const Inverse *inverse = inverter->inverse;
    const Symbol predicate = literal.atom->symbol;
    return literal.positive && predicate >= SYMBOL_FIRST_NAMED && literal.atom->arity > 0 &&
           theory_is_closed(inverter->view.theory, predicate) && !inverse->theory->bias &&
           !symbol_info(inverter->store.bank, predicate)->introduced &&
           !theory_attribute(inverse->theory, predicate) &&
           theory_is_closed(inverse->theory, predicate) ==
               theory_is_closed(inverse->theory, inverse->goal);
}

static void add_target(Inverter *inverter, Arena *arena, Target target, Targets *targets)
{
    vec_each (known, targets)
        if ((*known)->atom == target.atom)
            return;
    if (targets->count < TARGETS_LIMIT && !least_holds(inverter->background, target.atom))
        vec_push(arena, targets, arena_copy(arena, &target, sizeof target));
}

/* The instances of a rule for the target in which all but one condition hold. */
static void identify(Inverter *inverter, Arena *arena, const Target *above, const ProgramRule *rule,
                     uint32_t missing, Targets *targets)
{
    Bank *bank = inverter->store.bank;
    Matcher matcher = {.arena = arena};
    if (!can_be_missing(inverter, rule->body[missing]) || !match(&matcher, rule->head, above->atom))
        return;
    Literals others = {0};
    for (uint32_t i = 0; i < rule->count; i++)
        if (i != missing)
            vec_push(arena, &others,
                     (Literal){matcher_apply(&matcher, bank, rule->body[i].atom),
                               rule->body[i].positive});
    const Clause *rest = clause_new(arena, others.at, others.count);
    Terms wanted = {0};
    for (uint32_t i = 0; i < rule->variables; i++) {
        const Term *variable = matcher_apply(&matcher, bank, term_variable(bank, i));
        bool occurs = false;
        vec_each (other, &others)
            occurs |= term_contains(other->atom, variable);
        if (term_is_variable(variable) && !occurs)
            return;
        if (term_is_variable(variable))
            vec_push(arena, &wanted, variable);
    }
    const Relation *found =
        least_solve(arena, inverter->background,
                    (LeastQuery){rest->literals, rest->count, &wanted, INSTANCES_LIMIT, true});
    for (int32_t row = 0; found && row < found->count; row++) {
        const Term **values = NEW_ARRAY(arena, const Term *, rule->variables);
        const TermId *next = relation_row(found, row);
        for (uint32_t i = 0; i < rule->variables; i++) {
            values[i] = matcher_apply(&matcher, bank, term_variable(bank, i));
            values[i] = term_is_variable(values[i]) ? term_by_id(bank, *next++) : values[i];
        }
        const Term *atom = term_substitute(bank, rule->body[missing].atom, values, rule->variables);
        add_target(inverter, arena, (Target){atom, above, rule, values}, targets);
    }
}

/* Whether it is a clause of the background as it stands, with no name for a part of its body. */
static bool is_plain(const Inverter *inverter, const ProgramRule *rule)
{
    for (uint32_t i = 0; i < rule->count; i++) {
        const Symbol predicate = horn_predicate(&inverter->view, rule->body[i].atom->symbol);
        if (symbol_info(inverter->store.bank, predicate)->introduced)
            return false;
    }
    return true;
}

Targets inverter_targets(Inverter *inverter, Arena *arena, const Term *example)
{
    const ProgramRules *rules = &rules_told(inverter->view.theory)->rules;
    Targets targets = {0};
    add_target(inverter, arena, (Target){.atom = example}, &targets);
    for (size_t depth = 0, next = 0; depth < TARGET_DEPTH; depth++) {
        for (const size_t end = targets.count; next < end; next++) {
            budget_spend(rules->count);
            vec_each (rule, rules)
                if ((*rule)->head->symbol == targets.at[next]->atom->symbol &&
                    is_plain(inverter, *rule))
                    for (uint32_t i = 0; i < (*rule)->count; i++)
                        identify(inverter, arena, targets.at[next], *rule, i, &targets);
        }
    }
    return targets;
}

/* ---- Rules */

/* The atom with variable i for objects[i] outside the columns `values`, if that is in `general`. */
static const Term *generalise(TermStore store, const Term *atom, Columns values, Terms *objects,
                              uint64_t general)
{
    TermDraft draft;
    const Term **args = term_draft(store.bank, &draft, atom);
    for (uint32_t i = 0; i < atom->arity; i++) {
        size_t place = 0;
        while (place < objects->count && objects->at[place] != atom->args[i])
            place++;
        const bool stays = values & columns_one(i);
        if (!stays && place == objects->count && general == UINT64_MAX)
            vec_push(store.arena, objects, atom->args[i]);
        args[i] = !stays && place < objects->count && general >> place % 64 & 1
                      ? term_variable(store.bank, (uint32_t)place)
                      : atom->args[i];
    }
    return term_finish(store.bank, &draft, atom);
}

const Clause *route_rule(TermStore store, const InverseRoute *route, Terms *objects)
{
    Literal literals[RULE_LITERALS + 1];
    literals[0] = (Literal){generalise(store, route->target->atom, 0, objects, UINT64_MAX), true};
    for (uint32_t i = 0; i < route->count; i++) {
        const Fact *fact = &route->facts[i];
        literals[i + 1] = (Literal){
            generalise(store, fact->atom, fact->source->values, objects, UINT64_MAX), false};
    }
    return clause_new(store.arena, literals, route->count + 1);
}

/* ---- Steps */

typedef struct {
    Inverter *inverter;
    const Term *head;
    Literals body; /* Ground conditions: a stack, on which a rule's head replaces its body. */
} Walker;

static const Clause *walker_rule(const Walker *walker)
{
    return rule_new(walker->inverter->store, (Literal){walker->head, true}, walker->body.at,
                    walker->body.count);
}

static const Clause *told_rule(TermStore store, const ProgramRule *rule)
{
    Literals body = {0};
    for (uint32_t i = 0; i < rule->count; i++)
        vec_push(store.arena, &body, literal_negate(rule->body[i]));
    return rule_new(store, (Literal){rule->head, true}, body.at, body.count);
}

static void absorb_fact(Walker *walker, Literal fact, uint32_t depth);

static Reason find_reason(const Walker *walker, Literal fact, uint32_t depth)
{
    const Inverter *inverter = walker->inverter;
    if (depth == 0 || !fact.positive ||
        !theory_is_closed(inverter->view.theory, fact.atom->symbol) ||
        !least_holds(inverter->background, fact.atom))
        return (Reason){0};
    const Reason reason = least_reason(inverter->background, fact.atom);
    return reason.rule && is_plain(inverter, reason.rule) ? reason : (Reason){0};
}

static void absorb_conditions(Walker *walker, const ProgramRule *rule, const Term *const *values,
                              const Term *missing, uint32_t depth)
{
    for (uint32_t i = 0; i < rule->count; i++) {
        const Term *atom = term_substitute(walker->inverter->store.bank, rule->body[i].atom, values,
                                           rule->variables);
        if (atom != missing)
            absorb_fact(walker, (Literal){atom, rule->body[i].positive}, depth);
    }
}

/* A derived fact is absorbed as its rule, once that rule's conditions have been. */
static void absorb_fact(Walker *walker, Literal fact, uint32_t depth)
{
    Inverter *inverter = walker->inverter;
    const TermStore store = inverter->store;
    const size_t mark = walker->body.count;
    bool present = false;
    vec_each (literal, &walker->body)
        present |= literal->atom == fact.atom;
    const Reason reason = find_reason(walker, fact, present ? 0 : depth);
    if (reason.rule) {
        const Term **values = NEW_ARRAY(store.arena, const Term *, reason.rule->variables);
        for (uint32_t i = 0; i < reason.rule->variables; i++)
            values[i] = term_by_id(store.bank, reason.values[i]);
        absorb_conditions(walker, reason.rule, values, NULL, depth - 1);
    }
    const Clause *before = walker_rule(walker);
    walker->body.count = mark;
    vec_push(store.arena, &walker->body, literal_negate(fact));
    if (!present)
        vec_push(store.arena, &inverter->steps,
                 (Inversion){OPERATOR_ABSORPTION, before, walker_rule(walker),
                             reason.rule ? told_rule(store, reason.rule)
                                         : clause_new(store.arena, &fact, 1)});
}

static void covered_target(Inverter *inverter, const Target *target)
{
    if (!target->above)
        return;
    covered_target(inverter, target->above);
    const TermStore store = inverter->store;
    Walker walker = {inverter, .head = target->above->atom};
    absorb_conditions(&walker, target->rule, target->values, target->atom, UNFOLDED_DEPTH);
    vec_push(store.arena, &inverter->steps,
             (Inversion){OPERATOR_IDENTIFICATION, walker_rule(&walker),
                         told_rule(store, target->rule),
                         clause_new(store.arena, &(Literal){target->atom, true}, 1)});
}

static const Clause *generalise_rule(TermStore store, const InverseRoute *route,
                                     const Clause *ground, Terms *objects, uint64_t general)
{
    Clause *rule = clause_new(store.arena, ground->literals, ground->count);
    for (Literal *at = rule->literals; at < rule->literals + rule->count; at++) {
        Columns values = 0;
        for (uint32_t i = 0; i < route->count; i++)
            values |= route->facts[i].atom == at->atom ? route->facts[i].source->values : 0;
        at->atom = generalise(store, at->atom, values, objects, general);
    }
    return rule_new(store, rule->literals[0], rule->literals + 1, rule->count - 1);
}

/* The facts as a chain from the target's first object, as Prolog had best run them. */
static InverseRoute in_order(Arena *arena, const InverseRoute *route)
{
    Fact *facts = arena_copy(arena, route->facts, route->count * sizeof *facts);
    Map reached = {0};
    map_add(arena, &reached, route->target->atom->args[0]->id);
    for (Fact *next = facts; next < facts + route->count; next++) {
        Fact *best = next;
        uint32_t least = UINT32_MAX;
        for (Fact *fact = next; fact < facts + route->count; fact++) {
            uint32_t unknown = 0;
            for (uint32_t i = 0; i < fact->atom->arity; i++)
                unknown += !map_find(&reached, fact->atom->args[i]->id);
            const uint32_t cost = unknown == fact->atom->arity ? KEY_LIMIT : unknown;
            best = cost < least ? fact : best;
            least = MIN(least, cost);
        }
        const Fact taken = *best;
        *best = *next;
        *next = taken;
        for (uint32_t i = 0; i < taken.atom->arity; i++)
            map_add(arena, &reached, taken.atom->args[i]->id);
    }
    return (InverseRoute){route->target, facts, route->count};
}

/* Each object becomes a variable in the last step that may need it: one that absorbs a fact about
 * it, or a rule. */
const Clause *inverter_follow(Inverter *inverter, const InverseRoute *found)
{
    const TermStore store = inverter->store;
    const InverseRoute ordered = in_order(store.arena, found), *route = &ordered;
    covered_target(inverter, route->target);
    const size_t first = inverter->steps.count;
    Walker walker = {inverter, .head = route->target->atom};
    for (uint32_t i = route->count; i-- > 0;)
        absorb_fact(&walker, (Literal){route->facts[i].atom, true}, UNFOLDED_DEPTH);

    Terms objects = {0};
    const Clause *rule = route_rule(store, route, &objects), *later = rule;
    uint64_t general = mask_below((uint32_t)objects.count);
    for (size_t i = inverter->steps.count; i-- > first;) {
        Inversion *step = &inverter->steps.at[i];
        for (size_t place = 0; place < objects.count; place++)
            if (step->lower->count > 1 || clause_contains(step->lower, objects.at[place]))
                general &= ~(UINT64_C(1) << place);
        step->upper = later;
        step->resolvent = later = generalise_rule(store, route, step->resolvent, &objects, general);
    }
    return rule;
}
