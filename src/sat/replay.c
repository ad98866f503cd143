/* A forward pass adds the learned clauses and propagates units until there is a conflict. A
 * backward pass then finds, for each clause that is needed, the propagations that give it. */
#include "sat/replay.h"

#include <stdlib.h>

enum { NO_CLAUSE = INT32_MAX };

typedef struct {
    uint32_t clause;
    int blocker; /* Another of its literals. */
} Watcher;

typedef struct {
    int *literals; /* The first two are watched. */
    uint32_t count;
    uint32_t trail; /* How many literals were fixed before it was added. */
    bool learned;
    SatLiterals pivots; /* For each parent, the literal that it was the reason for. */
} Stored;

typedef VEC(Watcher) Watchers;

typedef struct {
    Arena *arena;
    int variables;
    Resolvents *proof;
    VEC(Stored) stored; /* Beside the proof. */
    Watchers *watchers; /* These three are indexed by literal. */
    bool *holds, *marked;
    uint32_t *reason; /* By variable. */
    SatLiterals trail;
    size_t propagated;
    uint32_t usable; /* Clauses from here on are not. */
} Replay;

static uint32_t store(Replay *replay, const int *literals, size_t count)
{
    Stored clause = {.literals = arena_alloc(replay->arena, count * sizeof *literals),
                     .trail = replay->trail.count};
    for (size_t i = 0; i < count; i++) {
        if (!replay->marked[literals[i]])
            clause.literals[clause.count++] = literals[i];
        replay->marked[literals[i]] = true;
    }
    for (size_t i = 0; i < count; i++)
        replay->marked[literals[i]] = false;
    vec_push(replay->arena, &replay->stored, clause);
    vec_push(replay->arena, replay->proof,
             (Resolvent){.literals = {clause.literals, clause.count, 0}});
    return replay->stored.count - 1;
}

static void assign(Replay *replay, int literal, uint32_t reason)
{
    replay->holds[literal] = true;
    replay->reason[abs(literal)] = reason;
    vec_push(replay->arena, &replay->trail, literal);
}

static void backtrack(Replay *replay, size_t kept)
{
    assert(kept <= replay->trail.count);
    while (replay->trail.count > kept)
        replay->holds[vec_pop(&replay->trail)] = false;
    replay->propagated = kept;
}

static void swap(int *literals, uint32_t one, uint32_t other)
{
    const int kept = literals[one];
    literals[one] = literals[other];
    literals[other] = kept;
}

/* Watches a literal other than `falsified`, if one is not false, and returns whether it did. */
static bool move_watch(Replay *replay, uint32_t index, int falsified)
{
    const Stored *clause = &replay->stored.at[index];
    int *literals = clause->literals;
    if (literals[0] == falsified)
        swap(literals, 0, 1);
    for (uint32_t i = 2; i < clause->count && !replay->holds[literals[0]]; i++) {
        if (!replay->holds[-literals[i]]) {
            swap(literals, 1, i);
            vec_push(replay->arena, &replay->watchers[literals[1]], (Watcher){index, literals[0]});
            return true;
        }
    }
    return false;
}

/* The clause that is false, or NO_CLAUSE. */
static uint32_t propagate(Replay *replay)
{
    uint32_t conflict = NO_CLAUSE;
    while (replay->propagated < replay->trail.count && conflict == NO_CLAUSE) {
        const int falsified = -replay->trail.at[replay->propagated++];
        Watchers *watchers = &replay->watchers[falsified];
        size_t kept = 0;
        budget_spend(2 + watchers->count);
        vec_each (watcher, watchers) {
            if (watcher->clause >= replay->usable)
                continue;
            if (conflict == NO_CLAUSE && !replay->holds[watcher->blocker]) {
                if (move_watch(replay, watcher->clause, falsified))
                    continue;
                watcher->blocker = replay->stored.at[watcher->clause].literals[0];
                if (replay->holds[-watcher->blocker])
                    conflict = watcher->clause;
                else if (!replay->holds[watcher->blocker])
                    assign(replay, watcher->blocker, watcher->clause);
            }
            watchers->at[kept++] = *watcher;
        }
        watchers->count = kept;
    }
    return conflict;
}

static void add_parent(Replay *replay, uint32_t child, uint32_t parent, int pivot)
{
    vec_push(replay->arena, &replay->proof->at[child].parents, parent);
    vec_push(replay->arena, &replay->stored.at[child].pivots, pivot);
}

/* Derives what is left of a clause once the fixed literals are resolved away: `literal`, or with 0
 * nothing. */
static uint32_t strip(Replay *replay, uint32_t index, int literal)
{
    const Stored clause = replay->stored.at[index];
    if (clause.count == (literal != 0))
        return index;
    const uint32_t child = store(replay, &literal, literal != 0);
    add_parent(replay, child, index, 0);
    for (uint32_t i = 0; i < clause.count; i++)
        if (clause.literals[i] != literal)
            add_parent(replay, child, replay->reason[abs(clause.literals[i])], -clause.literals[i]);
    return child;
}

/* Puts a stored clause in force. Returns the empty clause if that follows, else NO_CLAUSE. */
static uint32_t attach(Replay *replay, uint32_t index)
{
    const Stored clause = replay->stored.at[index];
    uint32_t open = 0;
    budget_spend(10 + clause.count);
    for (uint32_t i = 0; i < clause.count; i++) {
        if (replay->holds[clause.literals[i]])
            return NO_CLAUSE;
        if (!replay->holds[-clause.literals[i]])
            swap(clause.literals, open++, i);
    }
    if (open == 0)
        return strip(replay, index, 0);
    for (uint32_t i = 0; i < 2 && open > 1; i++)
        vec_push(replay->arena, &replay->watchers[clause.literals[i]],
                 (Watcher){index, clause.literals[!i]});
    if (open > 1)
        return NO_CLAUSE;

    const size_t first = replay->trail.count;
    assign(replay, clause.literals[0], index);
    const uint32_t conflict = propagate(replay);
    for (size_t i = first; i < replay->trail.count; i++) {
        uint32_t *reason = &replay->reason[abs(replay->trail.at[i])];
        *reason = strip(replay, *reason, replay->trail.at[i]);
    }
    return conflict == NO_CLAUSE ? NO_CLAUSE : strip(replay, conflict, 0);
}

static size_t length_at(const SatLiterals *clauses, size_t first)
{
    size_t count = 0;
    while (clauses->at[first + count])
        count++;
    return count;
}

static const SatLiterals *learn_clauses(const Replay *replay, const SatLiterals *given)
{
    Sat *sat = sat_new(replay->arena, SAT_LEARNED);
    sat_variables(sat, replay->variables);
    for (size_t at = 0; at < given->count; at += length_at(given, at) + 1) {
        budget_spend(1);
        sat_add(sat, given->at + at, length_at(given, at));
    }
    if (sat_solve(sat, NULL, 0))
        budget_fault("clauses that were refuted have a model");
    return sat_learned(sat);
}

/* Where propagation is enough, nothing has to be learned. */
static uint32_t run_forward(Replay *replay, const SatLiterals *given)
{
    uint32_t empty = NO_CLAUSE;
    for (size_t at = 0; at < given->count; at += length_at(given, at) + 1)
        store(replay, given->at + at, length_at(given, at));
    for (uint32_t i = 0, count = replay->stored.count; i < count && empty == NO_CLAUSE; i++)
        empty = attach(replay, i);
    if (empty != NO_CLAUSE)
        return empty;
    const SatLiterals *learned = learn_clauses(replay, given);
    for (size_t at = 0; at < learned->count && empty == NO_CLAUSE;
         at += length_at(learned, at) + 1) {
        const uint32_t index = store(replay, learned->at + at, length_at(learned, at));
        replay->stored.at[index].learned = true;
        empty = attach(replay, index);
    }
    if (empty == NO_CLAUSE)
        budget_fault("the learned clauses do not end in a contradiction");
    return empty;
}

/* Marks the true literals that make the clause's others false. Fixed ones are also listed. */
static void mark_causes(Replay *replay, uint32_t index, int implied, SatLiterals *marked)
{
    const Stored *clause = &replay->stored.at[index];
    for (uint32_t i = 0; i < clause->count; i++) {
        const int cause = -clause->literals[i];
        if (cause != -implied && !replay->marked[cause]) {
            replay->marked[cause] = true;
            vec_push(replay->arena, marked, cause);
        }
    }
}

static void justify(Replay *replay, uint32_t index, SatLiterals *marked)
{
    const Stored clause = replay->stored.at[index];
    backtrack(replay, clause.trail);
    replay->usable = index;
    for (uint32_t i = 0; i < clause.count; i++)
        if (!replay->holds[-clause.literals[i]])
            assign(replay, -clause.literals[i], NO_CLAUSE);
    const uint32_t conflict = propagate(replay);
    if (conflict == NO_CLAUSE)
        budget_fault("a learned clause does not follow by propagation");

    add_parent(replay, index, conflict, 0);
    mark_causes(replay, conflict, 0, marked);
    for (size_t i = replay->trail.count; i-- > clause.trail;) {
        const int literal = replay->trail.at[i];
        const uint32_t reason = replay->reason[abs(literal)];
        if (replay->marked[literal] && reason != NO_CLAUSE) {
            add_parent(replay, index, reason, literal);
            mark_causes(replay, reason, literal, marked);
        }
    }
    backtrack(replay, clause.trail);
    for (; marked->count; replay->marked[vec_pop(marked)] = false)
        if (replay->holds[vec_last(marked)])
            add_parent(replay, index, replay->reason[abs(vec_last(marked))], vec_last(marked));
}

/* Works out the resolvent. A parent may have come out shorter than it was learned, and then some
 * of the chain is not needed. */
static void resolve(Replay *replay, uint32_t index, SatLiterals *met)
{
    Resolvent *child = &replay->proof->at[index];
    const SatLiterals *pivots = &replay->stored.at[index].pivots;
    size_t kept = 0;
    for (size_t i = 0; i < child->parents.count; i++) {
        const SatLiterals *parent = &replay->proof->at[child->parents.at[i]].literals;
        const int pivot = pivots->at[i];
        bool has_pivot = false;
        budget_spend(2 + parent->count / 2);
        if (i > 0 && !replay->marked[-pivot])
            continue;
        vec_each (literal, parent)
            has_pivot = has_pivot || *literal == pivot;
        for (kept = has_pivot ? kept : 0; !has_pivot && met->count;)
            replay->marked[vec_pop(met)] = false;
        replay->marked[-pivot] = false;
        child->parents.at[kept++] = child->parents.at[i];
        vec_each (literal, parent) {
            if (*literal != pivot && !replay->marked[*literal])
                vec_push(replay->arena, met, *literal);
            replay->marked[*literal] = *literal != pivot;
        }
    }
    child->parents.count = kept;
    child->literals = (SatLiterals){0};
    vec_each (literal, met) {
        if (replay->marked[*literal])
            vec_push(replay->arena, &child->literals, *literal);
        replay->marked[*literal] = false;
    }
    met->count = 0;
}

static void mark_parents(Resolvents *proof, uint32_t index)
{
    vec_each (parent, &proof->at[index].parents)
        proof->at[*parent].used = true;
}

static void refute(Replay *replay, const SatLiterals *given)
{
    Resolvents *proof = replay->proof;
    SatLiterals scratch = {0};
    const uint32_t empty = run_forward(replay, given);
    proof->at[empty].used = true;
    for (uint32_t index = empty + 1; index-- > 0;) {
        if (proof->at[index].used && replay->stored.at[index].learned)
            justify(replay, index, &scratch);
        if (proof->at[index].used)
            mark_parents(proof, index);
    }
    for (uint32_t index = 0; index <= empty; index++) {
        if (proof->at[index].used && proof->at[index].parents.count)
            resolve(replay, index, &scratch);
        proof->at[index].used = index == empty;
    }
    for (uint32_t index = empty + 1; index-- > 0;)
        if (proof->at[index].used)
            mark_parents(proof, index);
}

Resolvents replay_refutation(Arena *arena, const SatLiterals *clauses)
{
    assert(clauses->count > 0 && vec_last(clauses) == 0);
    int variables = 0;
    vec_each (literal, clauses)
        variables = MAX(variables, abs(*literal));

    const size_t literals = 2 * (size_t)variables + 1;
    Resolvents proof = {0};
    Replay replay = {.arena = arena,
                     .variables = variables,
                     .proof = &proof,
                     .watchers = NEW_ARRAY(arena, Watchers, literals) + variables,
                     .holds = NEW_ARRAY(arena, bool, literals) + variables,
                     .marked = NEW_ARRAY(arena, bool, literals) + variables,
                     .reason = NEW_ARRAY(arena, uint32_t, variables + 1),
                     .usable = NO_CLAUSE};
    refute(&replay, clauses);
    return proof;
}
