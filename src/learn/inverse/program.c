/* Whole programs: what they derive, and how the operators make them smaller. */
#include "base/kernel.h"
#include "kb/usage.h"
#include "learn/inverse/inverter.h"
#include "learn/relational/derive.h"
#include "learn/verdict.h"

#include <string.h>

static ProgramRules *program_rules(Arena *arena, const Clauses *rules)
{
    ProgramRules *program = NEW(arena, ProgramRules);
    vec_each (at, rules) {
        const Clause *clause = *at;
        Literal *body = NEW_ARRAY(arena, Literal, clause->count);
        for (uint32_t i = 1; i < clause->count; i++)
            body[i - 1] = literal_negate(clause->literals[i]);
        const ProgramRule rule = {clause->literals[0].atom, body, clause->count - 1,
                                  .variables = clause->variables};
        vec_push(arena, program, arena_copy(arena, &rule, sizeof rule));
    }
    return program;
}

static bool calls_goal(const Inverter *inverter, const Clauses *rules)
{
    vec_each (rule, rules)
        for (uint32_t i = 1; i < (*rule)->count; i++)
            if ((*rule)->literals[i].atom->symbol == inverter->inverse->goal)
                return true;
    return false;
}

void inverter_run(const Inverter *inverter, Arena *arena, const Clauses *rules,
                  const Examples *lists, size_t count, Word **derived)
{
    Arena *scratch = arena_new(arena);
    const GoalProgram program = {inverter->view.theory, program_rules(scratch, rules),
                                 inverter->inverse->goal, calls_goal(inverter, rules)};
    examples_derive(arena, program, lists, count, derived);
    arena_free(scratch);
}

static Word *const *cover_of(const Inverter *inverter, const Clause *rule)
{
    Arena *arena = inverter->store.arena;
    Word **cover = map_pointer(inverter->covers, (uintptr_t)rule);
    if (cover)
        return cover;
    cover = NEW_ARRAY(arena, Word *, 2);
    inverter_run(inverter, arena, &(Clauses){&rule, 1, 1}, inverter->examples, 2, cover);
    *map_at(arena, inverter->covers, (uintptr_t)rule) = (uintptr_t)cover;
    return cover;
}

/* Rules for a goal that nothing calls do not affect each other, so each is run only once. */
void inverter_derive(const Inverter *inverter, Arena *arena, const Clauses *rules, Word *derived[2])
{
    bool apart = rules->count > 0 && !inverter_calls_goal(inverter, rules);
    vec_each (rule, rules)
        apart &= (*rule)->literals[0].atom->symbol == inverter->inverse->goal;
    if (!apart) {
        inverter_run(inverter, arena, rules, inverter->examples, 2, derived);
        return;
    }
    for (int positive = 0; positive < 2; positive++) {
        const size_t words = bitset_words(inverter->examples[positive].count);
        derived[positive] = NEW_ARRAY(arena, Word, words);
        budget_spend(rules->count * (2 + words / 16));
        vec_each (rule, rules)
            bitset_or(derived[positive], derived[positive], cover_of(inverter, *rule)[positive],
                      words);
    }
}

Map inverter_dependents(const Inverter *inverter, Arena *arena, Symbol predicate)
{
    Map dependents = {0};
    map_add(arena, &dependents, predicate);
    program_add_dependents(arena,
                           program_new(arena, &rules_told(inverter->view.theory)->rules,
                                       program_rules(arena, &inverter->rules)),
                           &dependents);
    return dependents;
}

bool inverter_calls_goal(const Inverter *inverter, const Clauses *rules)
{
    const Symbol predicate = inverter->inverse->goal;
    vec_each (rule, &rules_told(inverter->view.theory)->rules)
        for (uint32_t i = 0; i < (*rule)->count; i++)
            if ((*rule)->body[i].atom->symbol == predicate)
                return true;
    return calls_goal(inverter, rules);
}

bool inverter_allows(const Inverter *inverter, const Clauses *rules)
{
    const Inverse *inverse = inverter->inverse;
    if (inverter->view.theory == inverse->theory && !rules_told(inverse->theory)->rest.count &&
        !rules_told(inverse->theory)->constraints.count)
        return true;
    const TermStore store = {arena_new(inverter->store.arena), inverter->store.bank};
    Formulas parts = {0};
    vec_each (rule, rules)
        vec_push(store.arena, &parts,
                 rule_formula(store, horn_restore(store, &inverter->view, *rule), true));
    const Judgement judgement =
        judge_candidate(store.arena, inverse->theory, inverse->goal, parts.at, parts.count);
    arena_free(store.arena);
    return judgement_survives(&judgement) ||
           (inverse->options.noisy && judgement.status == HYPOTHESIS_ELIMINATED);
}

/* ---- Compaction */

typedef struct {
    size_t false_positives, false_negatives, size;
} Cost;

static Cost cost_of(const Inverter *inverter, const Clauses *rules)
{
    Arena *arena = arena_new(inverter->store.arena);
    const size_t negatives = inverter->examples[false].count,
                 positives = inverter->examples[true].count;
    Word *derived[2];
    inverter_derive(inverter, arena, rules, derived);
    Cost cost = {bitset_count(derived[false], bitset_words(negatives)),
                 positives - bitset_count(derived[true], bitset_words(positives)), 0};
    vec_each (rule, rules)
        cost.size += (*rule)->count;
    arena_free(arena);
    return cost;
}

static bool is_lower(const Inverter *inverter, Cost one, Cost other)
{
    if (inverter->inverse->options.noisy)
        return one.false_positives + one.false_negatives + one.size <
               other.false_positives + other.false_negatives + other.size;
    if (one.false_positives != other.false_positives)
        return one.false_positives < other.false_positives;
    return one.false_negatives != other.false_negatives
               ? one.false_negatives < other.false_negatives
               : one.size < other.size;
}

/* A copy in which rule `place` is `rule`, or is left out if that is NULL. */
static Clauses replaced(Arena *arena, const Clauses *rules, size_t place, const Clause *rule)
{
    Clauses copy = {0};
    for (size_t i = 0; i < rules->count; i++)
        if (i != place || rule)
            vec_push(arena, &copy, i == place ? rule : rules->at[i]);
    return copy;
}

static Cost drop_needless(const Inverter *inverter, Clauses *rules, Cost cost)
{
    for (size_t i = rules->count; i-- > 0;) {
        const Clauses fewer = replaced(inverter->store.arena, rules, i, NULL);
        const Cost without = cost_of(inverter, &fewer);
        if (is_lower(inverter, without, cost)) {
            *rules = fewer;
            cost = without;
        }
    }
    return cost;
}

static bool is_within_limits(const Inverter *inverter, const Clause *rule)
{
    const RuleOptions *options = &inverter->inverse->options;
    return rule_is_safe(rule) && rule_own_calls(rule) <= 1 &&
           rule->variables <= options->max_vars && rule->count <= options->max_body + 1;
}

static Inversions find_absorptions(const Inverter *inverter, const Clause *rule)
{
    const Symbol head = rule->literals[0].atom->symbol;
    const Map dependents = inverter_dependents(inverter, inverter->store.arena, head);
    Inversions found = {0};
    vec_each (known, &inverter->rules) {
        const Symbol other = (*known)->literals[0].atom->symbol;
        if (*known != rule &&
            (other == head ? inverter->inverse->options.recursion : !map_find(&dependents, other)))
            invert_absorption(inverter->store, rule, *known, &found);
    }
    return found;
}

/* Takes the absorption that lowers the cost most. */
static bool absorb_best(Inverter *inverter, Cost *cost)
{
    Clauses best = {0};
    Inversion taken = {0};
    for (size_t i = 0; i < inverter->rules.count; i++) {
        const Inversions found = find_absorptions(inverter, inverter->rules.at[i]);
        vec_each (step, &found) {
            if (!is_within_limits(inverter, step->upper))
                continue;
            Clauses rules = replaced(inverter->store.arena, &inverter->rules, i, step->upper);
            Cost after = cost_of(inverter, &rules);
            if (after.false_positives > cost->false_positives && !inverter->inverse->options.noisy)
                continue;
            after = drop_needless(inverter, &rules, after);
            if (is_lower(inverter, after, *cost) && inverter_allows(inverter, &rules)) {
                *cost = after;
                best = rules;
                taken = *step;
            }
        }
    }
    if (!taken.resolvent)
        return false;
    inverter->rules = best;
    vec_push(inverter->store.arena, &inverter->steps, taken);
    return true;
}

static Cost absorb_all(Inverter *inverter)
{
    Cost cost = drop_needless(inverter, &inverter->rules, cost_of(inverter, &inverter->rules));
    while (absorb_best(inverter, &cost))
        budget_spend(1);
    return cost;
}

/* A name that no predicate of the user's has. */
static const char *next_name(Inverter *inverter)
{
    const Bank *bank = inverter->store.bank;
    for (;;) {
        const char *name = string_format(inverter->inverse->arena, "inv%u", ++inverter->invented);
        bool taken = false;
        for (uint32_t arity = 0; arity <= KEY_LIMIT; arity++) {
            const Symbol symbol = symbol_find(bank, KIND_PREDICATE, name, strlen(name), arity);
            taken |= symbol != SYMBOL_NONE && (usage_of(inverter->inverse->theory, symbol) ||
                                               theory_is_closed(inverter->inverse->theory, symbol));
        }
        if (!taken)
            return name;
    }
}

/* A new predicate seldom pays at once, so it is judged after the absorptions that it opens up. */
static bool construct(Inverter *inverter, size_t first, size_t second, Operator kind, Cost *cost)
{
    Arena *arena = inverter->store.arena;
    const Clause *const pair[] = {inverter->rules.at[first], inverter->rules.at[second]};
    const bool intra = kind == OPERATOR_INTRA;
    Inverter check = *inverter;
    Inversion steps[2];
    if (!(intra ? invert_intra : invert_inter)(check.store, pair, next_name(&check), steps))
        return false;
    check.steps = (Inversions){0};
    for (int side = 0; side < 2; side++) {
        if (!is_within_limits(inverter, steps[side].upper) ||
            !is_within_limits(inverter, steps[side].lower))
            return false;
        vec_push(arena, &check.steps, steps[side]);
    }
    check.rules = replaced(arena, &inverter->rules, first, steps[0].upper);
    check.rules.at[second] = intra ? steps[1].lower : steps[1].upper;
    vec_push(arena, &check.rules, steps[0].lower);
    const Cost after = absorb_all(&check);
    const size_t most = inverter->inverse->options.max_clauses;
    if (!is_lower(inverter, after, *cost) || check.rules.count > most)
        return false;
    *cost = after;
    inverter->rules = check.rules;
    inverter->invented = check.invented;
    vec_each (step, &check.steps)
        vec_push(arena, &inverter->steps, *step);
    return true;
}

static bool construct_any(Inverter *inverter, Cost *cost)
{
    for (size_t second = 1; second < inverter->rules.count; second++)
        for (size_t first = 0; first < second; first++)
            if (construct(inverter, first, second, OPERATOR_INTRA, cost) ||
                construct(inverter, first, second, OPERATOR_INTER, cost))
                return true;
    return false;
}

void inverter_compact(Inverter *inverter, bool constructing)
{
    Cost cost = absorb_all(inverter);
    while (constructing && construct_any(inverter, &cost))
        budget_spend(1);
}
