/* Mode analysis of one rule: which variables surely have values when Prolog reaches each goal. A
 * call that succeeds gives all its arguments values, as every rule that is read is safe. */
#include "read/prolog/goal.h"

#include <assert.h>

typedef struct {
    Word bound[RULE_VARIABLE_LIMIT / WORD_BITS + 1];
    size_t aliases; /* How many of the walk's hold here. */
} State;

typedef struct {
    Rule *rule;
    PrologOrigin *origin;
    Map goal_of;   /* From a formula's address. */
    Terms aliases; /* The goals X = Y that were passed. */
} Walk;

static int32_t argument_state(const Walk *walk, const State *state, const Term *term)
{
    if (!term_is_variable(term) || bitset_has(state->bound, variable_index(term)))
        return ARGUMENT_BOUND;
    const Term *head = walk->rule->goals.at[0].formula->term;
    for (uint32_t i = 0; i < head->arity; i++)
        if (head->args[i] == term)
            return (int32_t)i;
    return ARGUMENT_FREE;
}

static void require_value(Walk *walk, const State *state, const Goal *goal, uint32_t variable)
{
    Rule *rule = walk->rule;
    PrologLoad *load = rule->load;
    const int32_t place = argument_state(walk, state, term_variable(load->bank, variable));
    if (place == ARGUMENT_BOUND)
        return;
    const Obstacle obstacle = prolog_too_early(load, goal->written, goal->kind == GOAL_NEGATION,
                                               rule->variables.at[variable].first);
    if (place != ARGUMENT_FREE)
        inputs_add(load->kept, &walk->origin->inputs, (Input){(uint32_t)place, obstacle});
    else if (!rule->obstacle.cause)
        rule->obstacle = obstacle;
}

static void add_call(Walk *walk, const State *state, const Goal *goal)
{
    PrologLoad *load = walk->rule->load;
    const Term *atom = goal->formula->term;
    int32_t *arguments = NEW_ARRAY(load->kept, int32_t, atom->arity);
    for (uint32_t i = 0; i < atom->arity; i++)
        arguments[i] = argument_state(walk, state, atom->args[i]);
    vec_push(load->kept, &walk->origin->calls,
             (PrologCall){atom->symbol, prolog_span(load, goal->written), arguments});
}

static void bind(State *state, const Term *term)
{
    if (term_is_variable(term))
        bitset_add(state->bound, variable_index(term));
    for (uint32_t i = 0; i < term->arity; i++)
        bind(state, term->args[i]);
}

static bool bind_atom(const Term *atom, Polarity polarity, void *state)
{
    (void)polarity;
    bind(state, atom);
    return true;
}

static void bind_aliases(const Walk *walk, State *state)
{
    for (bool grew = true; grew;) {
        grew = false;
        budget_spend(state->aliases);
        for (size_t i = 0; i < state->aliases; i++) {
            const Term *alias = walk->aliases.at[i];
            if ((argument_state(walk, state, alias->args[0]) == ARGUMENT_BOUND) ==
                (argument_state(walk, state, alias->args[1]) == ARGUMENT_BOUND))
                continue;
            bind(state, alias);
            grew = true;
        }
    }
}

static void follow(Walk *walk, const Formula *formula, State *state);

static void follow_goal(Walk *walk, const Goal *goal, State *state)
{
    Arena *scratch = walk->rule->scratch;
    if (goal->kind == GOAL_NEGATION || goal->kind == GOAL_TEST) {
        Map free = {0};
        formula_free_variables(scratch, goal->formula, &free);
        vec_each (variable, &free.entries)
            require_value(walk, state, goal, (uint32_t)variable->key);
    }
    if (goal->kind == GOAL_NEGATION)
        follow(walk, goal->formula->parts[0], arena_copy(scratch, state, sizeof *state));
    if (goal->kind == GOAL_CALL)
        add_call(walk, state, goal);
    if (goal->kind == GOAL_CALL || goal->kind == GOAL_ARITHMETIC)
        formula_each_atom(goal->formula, POLARITY_POSITIVE, bind_atom, state);
    if (goal->kind == GOAL_UNIFICATION) {
        walk->aliases.count = state->aliases++;
        vec_push(scratch, &walk->aliases, goal->formula->term);
    }
    bind_aliases(walk, state);
}

static void follow(Walk *walk, const Formula *formula, State *state)
{
    const Goal *goal = map_pointer(&walk->goal_of, (uintptr_t)formula);
    if (goal) {
        follow_goal(walk, goal, state);
    } else if (formula->kind == FORMULA_OR) {
        const State *before = arena_copy(walk->rule->scratch, state, sizeof *state);
        memset(state->bound, 0xff, sizeof state->bound);
        for (uint32_t i = 0; i < formula->count; i++) {
            State *branch = arena_copy(walk->rule->scratch, before, sizeof *before);
            follow(walk, formula->parts[i], branch);
            for (size_t word = 0; word < COUNT(state->bound); word++)
                state->bound[word] &= branch->bound[word];
        }
    } else {
        assert(formula->kind != FORMULA_ATOM && formula->kind != FORMULA_NOT);
        for (uint32_t i = 0; i < formula->count; i++)
            follow(walk, formula->parts[i], state);
    }
}

void prolog_follow_order(Rule *rule, const Formula *body, PrologOrigin *origin)
{
    Walk walk = {.rule = rule, .origin = origin};
    vec_each (goal, &rule->goals)
        *map_at(rule->scratch, &walk.goal_of, (uintptr_t)goal->formula) = (uintptr_t)goal;
    follow(&walk, body, &(State){0});
}

Obstacle prolog_too_early(PrologLoad *load, const PrologTerm *goal, bool negation,
                          const PrologTerm *variable)
{
    const int size = (int)variable->size;
    return (Obstacle){string_format(load->kept, "a %s that stands before the goal that binds %.*s",
                                    negation ? "negation" : "test", size, variable->name),
                      prolog_span(load, goal),
                      string_format(load->kept,
                                    "move it after the goals that bind its variables; where it "
                                    "stands, Prolog has no value for %.*s",
                                    size, variable->name)};
}
