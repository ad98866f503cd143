#include "prover/search.h"

static Case *case_of(const Search *search, Assumption assumption)
{
    return &search->cases.cases.at[assumption];
}

static void assume(Search *search, Assumption assumption, Nogood *reason)
{
    Cases *cases = &search->cases;
    Case *made = case_of(search, assumption);
    assert(!made->holds && !case_of(search, assumption ^ 1)->holds);
    made->holds = true;
    made->level = cases->level_starts.count;
    made->reason = reason;
    vec_push(search->arena, &cases->trail, assumption);
    vec_push(search->arena, &cases->changed, assumption);
    budget_spend(2);
}

static void back_to(Search *search, uint32_t level)
{
    Cases *cases = &search->cases;
    if (cases->level_starts.count <= level)
        return;
    while (cases->trail.count > cases->level_starts.at[level]) {
        const Assumption undone = vec_pop(&cases->trail);
        case_of(search, undone)->holds = false;
        if (case_of(search, undone)->asserted)
            vec_push(search->arena, &cases->changed, undone);
    }
    cases->level_starts.count = level;
    cases->propagated = MIN(cases->propagated, cases->trail.count);
    cases->met = 0;
}

/* The members that are best to watch do not hold, or came to hold last. */
static void bring_forward(const Search *search, Nogood *nogood, uint32_t place)
{
    for (uint32_t i = place + 1; i < nogood->count; i++) {
        const Case *best = case_of(search, nogood->members[place]);
        const Case *other = case_of(search, nogood->members[i]);
        if (best->holds && (!other->holds || other->level > best->level)) {
            const Assumption member = nogood->members[i];
            nogood->members[i] = nogood->members[place];
            nogood->members[place] = member;
        }
    }
}

/* Watches the nogood, and draws what follows from it. Returns it if all its members hold. */
static Nogood *watch(Search *search, Derived *clause)
{
    assert(clause->count == 0 && clause->conditions->count > 0);
    const Conditions *conditions = clause->conditions;
    Nogood *nogood =
        arena_alloc(search->arena, sizeof *nogood + conditions->count * sizeof(Assumption));
    *nogood = (Nogood){clause, conditions->count};
    for (uint32_t i = 0; i < nogood->count; i++)
        nogood->members[i] = conditions->at[i];
    budget_spend(10 + nogood->count);
    for (uint32_t i = 0; i < 2 && nogood->count > 1; i++) {
        bring_forward(search, nogood, i);
        vec_push(search->arena, &case_of(search, nogood->members[i])->watchers, nogood);
    }
    const Assumption first = nogood->members[0];
    const Case *second = nogood->count > 1 ? case_of(search, nogood->members[1]) : NULL;
    if (second && !second->holds)
        return NULL;
    back_to(search, second ? second->level : 0);
    if (case_of(search, first)->holds)
        return nogood;
    if (!case_of(search, first ^ 1)->holds)
        assume(search, first ^ 1, nogood);
    return NULL;
}

/* Moves the watch from `member`, which has come to hold, to one that does not, if there is one. */
static bool rewatch(Search *search, Nogood *nogood, Assumption member)
{
    Assumption *members = nogood->members;
    members[0] ^= members[1] ^ member;
    members[1] = member;
    if (case_of(search, members[0] ^ 1)->holds)
        return false;
    for (uint32_t i = 2; i < nogood->count; i++) {
        if (!case_of(search, members[i])->holds) {
            members[1] = members[i];
            members[i] = member;
            vec_push(search->arena, &case_of(search, members[1])->watchers, nogood);
            return true;
        }
    }
    return false;
}

/* Returns a nogood all of whose members hold, or NULL. */
static Nogood *propagate(Search *search)
{
    Cases *cases = &search->cases;
    for (; cases->propagated < cases->trail.count; cases->propagated++) {
        const Assumption member = cases->trail.at[cases->propagated];
        Case *held = case_of(search, member);
        budget_spend(1 + held->watchers.count);
        for (size_t i = 0; i < held->watchers.count; i++) {
            Nogood *nogood = held->watchers.at[i];
            if (rewatch(search, nogood, member))
                held->watchers.at[i--] = vec_pop(&held->watchers);
            else if (case_of(search, nogood->members[0])->holds)
                return nogood;
            else if (!case_of(search, nogood->members[0] ^ 1)->holds)
                assume(search, nogood->members[0] ^ 1, nogood);
        }
    }
    return NULL;
}

/* Returns how many of the members that are new are of the present level. Others are kept. */
static uint32_t take_members(Search *search, const Nogood *nogood)
{
    uint32_t present = 0;
    budget_spend(nogood->count);
    for (uint32_t i = 0; i < nogood->count; i++) {
        Case *member = case_of(search, nogood->members[i]);
        if (!member->holds || member->seen)
            continue;
        member->seen = true;
        if (member->level == search->cases.level_starts.count)
            present++;
        else
            conditions_add(search, nogood->members[i]);
    }
    return present;
}

/* Resolves back to the first unique implication point or, with nothing decided, to the end. */
static Derived *learn(Search *search, const Nogood *conflict)
{
    const Cases *cases = &search->cases;
    DerivedList *chain = NEW(search->arena, DerivedList);
    vec_push(search->arena, chain, conflict->clause);
    search->conditions.count = 0;
    uint32_t open = take_members(search, conflict);
    for (size_t at = cases->trail.count; open > 0;) {
        const Assumption latest = cases->trail.at[--at];
        Case *member = case_of(search, latest);
        if (!member->seen)
            continue;
        member->seen = false;
        if (--open == 0 && cases->level_starts.count) {
            conditions_add(search, latest);
            break;
        }
        vec_push(search->arena, chain, member->reason->clause);
        open += take_members(search, member->reason);
    }
    vec_each (kept, &search->conditions)
        case_of(search, *kept)->seen = false;
    return derived_new(search, &(Inference){.kind = BY_LEARNING, .chain = chain}, NULL, 0);
}

static void resolve_conflicts(Search *search, Nogood *conflict)
{
    while (conflict || (conflict = propagate(search))) {
        Derived *learned = learn(search, conflict);
        if (!learned->conditions) {
            search->found = learned;
            return;
        }
        conflict = watch(search, learned);
    }
}

void cases_exclude(Search *search, Derived *clause)
{
    if (!search->found)
        resolve_conflicts(search, watch(search, clause));
}

bool cases_hold(const Cases *cases, const Conditions *conditions)
{
    for (uint32_t i = 0; conditions && i < conditions->count; i++)
        if (!cases->cases.at[conditions->at[i]].holds)
            return false;
    return true;
}

/* A part that the search has already worked with is chosen again if it can be. */
static bool decide(Search *search, const Obligation *obligation)
{
    budget_spend(1);
    const Assumption *choice = NULL;
    vec_each (part, &obligation->parts) {
        if (case_of(search, *part)->holds)
            return false;
        if (!case_of(search, *part ^ 1)->holds && (!choice || case_of(search, *part)->asserted))
            choice = part;
    }
    if (!cases_hold(&search->cases, obligation->conditions))
        return false;
    vec_push(search->arena, &search->cases.level_starts, search->cases.trail.count);
    assume(search, *choice, NULL);
    return true;
}

void cases_settle(Search *search)
{
    Cases *cases = &search->cases;
    /* After going back, a later choice can bring an earlier obligation into force again. */
    bool went_back = false, decided = false;
    while (!search->found) {
        went_back |= cases->met == 0;
        if (cases->met == cases->obligations.count) {
            if (!went_back || !decided)
                break;
            cases->met = 0;
            decided = false;
        }
        if (decide(search, &cases->obligations.at[cases->met++])) {
            decided = true;
            resolve_conflicts(search, NULL);
        }
    }
    if (!went_back)
        return;
    size_t kept = 0;
    vec_each (obligation, &cases->obligations) {
        if (cases_hold(cases, obligation->conditions))
            cases->obligations.at[kept++] = *obligation;
        else
            vec_release(search->arena, &obligation->parts);
    }
    cases->met = cases->obligations.count = kept;
}
