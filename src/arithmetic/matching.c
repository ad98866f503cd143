/* E-matching. Terms match where they have the same value in this round, and a linear pattern such
 * as t + 1 is solved for its variable. */
#include "arithmetic/equality.h"
#include "arithmetic/instantiation.h"

#include <stdlib.h>

enum { MATCHES_PER_TRIGGER = 4000, FEW_INSTANCES = 50, FIRST_JOIN = 32 };

/* The pattern is to have the node's value. Without a node it is a trigger's, and may have any. */
typedef struct {
    Pattern pattern;
    Node *node;
} Goal;

typedef struct {
    uint64_t cost;
    uint32_t input, generation;
    const Term *const *terms;
} Found;

typedef struct {
    Solver *solver;
    const Universal *universal;
    Meaning *meanings;
    const Term **terms;
    VEC(Goal) goals;
    uint32_t generation;
    size_t matches;
    VEC(Found) found;
} Search;

static void search_goals(Search *search);

static bool is_bound(const Search *search, const Term *term)
{
    if (term_is_variable(term))
        return search->terms[variable_index(term)];
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        if (!is_bound(search, term->args[i]))
            return false;
    return true;
}

static void search_with(Search *search, const Term *variable, Meaning meaning)
{
    search->meanings[variable_index(variable)] = meaning;
    search->terms[variable_index(variable)] = meaning.term;
    search_goals(search);
    search->terms[variable_index(variable)] = NULL;
}

/* Gives the variable the value for which `left` and `right` are equal. False if there is none. */
static bool solve(Search *search, const Term *variable, const Term *left, const Term *right)
{
    Solver *solver = search->solver;
    Algebra *algebra = &solver->algebra;
    const uint32_t variables = search->universal->clause->variables;
    const Term *value = left == variable ? right : left;
    if ((left != variable && right != variable) || term_contains(value, variable)) {
        const Term *equation =
            term_substitute(solver->bank, term_binary(solver->bank, SYMBOL_EQUAL, left, right),
                            search->terms, variables);
        const Polynomial difference =
            polynomial_add(&solver->sums, polynomial_of(algebra, equation->args[0]),
                           rational_of(-1), polynomial_of(algebra, equation->args[1]));
        const Rational slope = polynomial_coefficient(difference, variable);
        if (!rational_sign(slope))
            return false;
        value = polynomial_term(
            algebra,
            polynomial_add(&solver->sums, polynomial_of(algebra, variable),
                           rational_divide(solver->scratch, rational_of(-1), slope), difference));
        if (!term_is_ground(value))
            return false;
    }
    Meaning meaning = meaning_of(solver, value, search->meanings);
    meaning.term = term_substitute(solver->bank, value, search->terms, variables);
    search_with(search, variable, meaning);
    return true;
}

static void finish(Search *search)
{
    Solver *solver = search->solver;
    const Clause *clause = search->universal->clause;
    bool complete = true;
    for (uint32_t i = 0; i < clause->variables; i++)
        complete &= search->terms[i] != NULL;
    for (uint32_t i = 0; i < clause->count && !complete; i++) {
        const Term *atom = clause->literals[i].atom;
        const Term *variable = atom->symbol == SYMBOL_EQUAL && !clause->literals[i].positive
                                   ? sole_variable(solver, atom, search->terms)
                                   : NULL;
        if (variable && solve(search, variable, atom->args[0], atom->args[1]))
            return;
    }
    search->matches++;
    const int open = complete ? open_literals(solver, clause, search->meanings) : -1;
    if (open < 0)
        return;
    const uint64_t rank = open ? MIN(open, 3) + search->generation : 0;
    vec_push(
        solver->scratch, &search->found,
        (Found){rank << 32 | search->found.count, search->universal->input, search->generation + 1,
                arena_copy(solver->scratch, search->terms, clause->variables * sizeof(Term *))});
}

static void try_application(Search *search, Pattern pattern, Node *node)
{
    Solver *solver = search->solver;
    budget_spend(1);
    if (node->term->symbol != pattern.atom->symbol ||
        (node_is_atom(node) && node->now.holds == pattern.positive))
        return;
    if (node->generation >= solver->instantiation->level) {
        solver->instantiation->has_deferred = true;
        return;
    }
    const uint32_t generation = search->generation;
    search->generation = MAX(generation, node->generation);
    for (uint32_t i = node->count; i-- > 0;)
        vec_push(solver->scratch, &search->goals,
                 (Goal){{pattern.atom->args[i], false}, node->parts[i]});
    search_goals(search);
    search->goals.count -= node->count;
    search->generation = generation;
}

/* The fewest applications among which the pattern's matches are. */
static const Nodes *candidates_for(Search *search, Goal goal)
{
    static const Nodes none = {0};
    const Term *pattern = goal.pattern.atom;
    const Nodes *best = goal.node ? &goal.node->now.leader->now.members
                                  : map_pointer(&search->solver->applications, pattern->symbol);
    for (uint32_t i = 0; best && best->count > 2 && i < pattern->arity; i++) {
        if (!is_bound(search, pattern->args[i]))
            continue;
        const Meaning meaning = meaning_of(search->solver, pattern->args[i], search->meanings);
        const Node *leader = meaning.leader || !meaning.numeric
                                 ? meaning.leader
                                 : node_with_value(search->solver, meaning.number);
        if (!leader || leader->now.uses.count < best->count)
            best = leader ? &leader->now.uses : NULL;
    }
    return best ? best : &none;
}

static void search_goal(Search *search, Goal goal)
{
    Solver *solver = search->solver;
    const Term *pattern = goal.pattern.atom;
    if (goal.node && is_bound(search, pattern)) {
        if (meanings_agree(meaning_of(solver, pattern, search->meanings),
                           meaning_of_node(goal.node)) == TRUTH_TRUE)
            search_goals(search);
    } else if (term_is_variable(pattern)) {
        assert(goal.node);
        search_with(search, pattern, meaning_of_node(goal.node));
    } else if (is_computation(solver, pattern)) {
        assert(goal.node);
        const Term *variable = sole_variable(solver, pattern, search->terms);
        if (!variable)
            search_goals(search);
        else if (goal.node->now.numeric)
            solve(search, variable, pattern, goal.node->term);
    } else {
        const Nodes *candidates = candidates_for(search, goal);
        for (size_t i = 0; i < candidates->count &&
                           search->matches < MATCHES_PER_TRIGGER + 4 * solver->relevant.count;
             i++)
            if (!goal.node || candidates->at[i]->now.leader == goal.node->now.leader)
                try_application(search, goal.pattern, candidates->at[i]);
    }
}

static bool must_wait(Search *search, const Term *pattern)
{
    return is_computation(search->solver, pattern) && !is_bound(search, pattern) &&
           !sole_variable(search->solver, pattern, search->terms);
}

/* A computation with several open variables waits for the other goals. */
static void search_goals(Search *search)
{
    budget_spend(3);
    if (search->goals.count == 0) {
        finish(search);
        return;
    }
    const size_t last = search->goals.count - 1;
    size_t place = last;
    while (place > 0 && must_wait(search, search->goals.at[place].pattern.atom))
        place--;
    const Goal goal = search->goals.at[place], top = search->goals.at[last];
    search->goals.at[place] = top;
    search->goals.count--;
    search_goal(search, goal);
    search->goals.at[search->goals.count++] = top;
    search->goals.at[place] = goal;
}

static void search_trigger(Search *search, const Trigger *trigger)
{
    Solver *solver = search->solver;
    const double level = solver->instantiation->level;
    double combinations = 1;
    vec_each (pattern, trigger) {
        const Nodes *nodes = map_pointer(&solver->applications, pattern->atom->symbol);
        if (!nodes)
            return;
        combinations *= (double)nodes->count;
    }
    /* Where a single pattern will do, a large join waits: it would bury the useful instances. */
    if (trigger->count > 1 && search->universal->has_plain &&
        combinations > FIRST_JOIN * level * level) {
        solver->instantiation->has_deferred = true;
        return;
    }
    search->matches = search->goals.count = 0;
    for (size_t i = trigger->count; i-- > 0;)
        vec_push(solver->scratch, &search->goals, (Goal){trigger->at[i], NULL});
    search_goals(search);
}

static int by_cost(const void *left, const void *right)
{
    const uint64_t a = ((const Found *)left)->cost, b = ((const Found *)right)->cost;
    return (a > b) - (a < b);
}

static bool has_only_atoms(const Solver *solver, const Trigger *trigger)
{
    vec_each (pattern, trigger)
        if (symbol_info(solver->bank, pattern->atom->symbol)->kind != KIND_PREDICATE)
            return false;
    return true;
}

/* Of the triggers that are made of atoms, or of the others. */
static void search_triggers(Search *search, bool atoms)
{
    Solver *solver = search->solver;
    vec_each (universal, &solver->instantiation->universals) {
        search->universal = universal;
        search->meanings = NEW_ARRAY(solver->scratch, Meaning, universal->clause->variables);
        search->terms = NEW_ARRAY(solver->scratch, const Term *, universal->clause->variables);
        vec_each (trigger, &universal->triggers)
            if (has_only_atoms(solver, trigger) == atoms)
                search_trigger(search, trigger);
    }
}

/* Adds the best of the instances found so far. */
static bool add_found(Search *search, bool only_false)
{
    Solver *solver = search->solver;
    if (search->found.count)
        qsort(search->found.at, search->found.count, sizeof(Found), by_cost);
    size_t added = 0;
    vec_each (found, &search->found) {
        if ((only_false && found->cost >> 32) ||
            added >= FEW_INSTANCES + solver->relevant.count / 2)
            continue;
        solver->generation = found->generation;
        added += add_instance(solver, found->input, found->terms, NULL);
    }
    solver->generation = 0;
    return added > 0;
}

/* Instances that are false come first, and then those that bring in least. On the way to a proof
 * the false ones are enough for a round, and atoms find most of them cheaply. */
bool instantiate_by_matching(Solver *solver)
{
    Search search = {.solver = solver};
    solver->instantiation->has_deferred = false;
    search_triggers(&search, true);
    const bool refuting = !solver->seeks_model;
    if (refuting && add_found(&search, true))
        return true;
    search_triggers(&search, false);
    return (refuting && add_found(&search, true)) || add_found(&search, false);
}
