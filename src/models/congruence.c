/* Equality in the ground engine. The true equations sort the terms into classes, and each atom and
 * term must agree with the one that has the classes' leaders for arguments. */
#include "models/herbrand.h"

typedef struct {
    uint32_t equation, next;
} Link;

typedef struct {
    Ground *ground;
    Arena *arena;
    uint32_t *first;  /* For each entry: its first link, counting from 1. */
    uint32_t *leader; /* For each entry, plus one; 0 until it is reached. */
    VEC(Link) links;
    Indexes reached;
    bool broken;
} Classes;

static const Term *term_of(const Ground *ground, uint32_t entry)
{
    return ground->entries.at[entry].term;
}

static const Term *with_argument(Bank *bank, const Term *term, uint32_t position, const Term *arg)
{
    TermDraft draft;
    const Term **args = term_draft(bank, &draft, term);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = i == position ? arg : term->args[i];
    return term_finish(bank, &draft, term);
}

/* Adds that if `from` equals `to`, then `after` has the value `holds` where `before` has. */
static void substitute(Classes *classes, const Term *from, const Term *to, const Term *before,
                       const Term *after, bool holds)
{
    Ground *ground = classes->ground;
    const Literal literals[] = {{term_binary(ground->bank, SYMBOL_EQUAL, from, to), false},
                                {before, !holds},
                                {after, holds}};
    budget_spend(60);
    if (herbrand_add(ground, literals, 3, (Origin){.input = ENTRY_NONE, .substitution = literals}))
        classes->broken = true;
}

/* Carries the entry's value over to the entry that has leaders for arguments, one at a time. */
static void normalise(Classes *classes, uint32_t index)
{
    Ground *ground = classes->ground;
    Bank *bank = ground->bank;
    const Entry entry = ground->entries.at[index];
    const Term *before = entry.term;
    for (uint32_t i = 0; i < before->arity; i++) {
        const uint32_t arg = herbrand_intern(ground, entry.term->args[i]);
        const Term *from = term_of(ground, arg),
                   *to = term_of(ground, ground->entries.at[arg].leader);
        if (from == to)
            continue;
        const Term *after = with_argument(bank, before, i, to);
        if (entry.variable)
            substitute(classes, from, to, before, after, entry.holds);
        else
            substitute(classes, from, to, term_binary(bank, SYMBOL_EQUAL, entry.term, before),
                       term_binary(bank, SYMBOL_EQUAL, entry.term, after), true);
        before = after;
    }
}

/* Settles a comparison with a number for all the candidates of its other side at once. */
static void compare_candidates(Classes *classes, uint32_t index)
{
    Ground *ground = classes->ground;
    const Entry entry = ground->entries.at[index];
    const uint32_t side = ground->entries.at[entry.args[0]].rigid;
    if (!entry.open || !ground->entries.at[entry.args[!side]].rigid)
        return;
    vec_each (number, &ground->signature.candidates) {
        uint32_t sides[] = {entry.args[side], herbrand_intern(ground, *number)};
        if (herbrand_find(ground, SYMBOL_EQUAL, sides, 2) == ENTRY_NONE)
            continue;
        const Term *after = with_argument(ground->bank, entry.term, side, *number);
        for (int holds = 0; holds < 2; holds++)
            substitute(classes, entry.term->args[side], *number, entry.term, after, holds);
    }
    ground->entries.at[index].open = false;
}

static void link_equations(Classes *classes)
{
    const Ground *ground = classes->ground;
    vec_each (index, &ground->equations) {
        const Entry *equation = &ground->entries.at[*index];
        budget_spend(1);
        for (uint32_t side = 0; side < 2 && equation->holds; side++) {
            uint32_t *first = &classes->first[equation->args[side]];
            vec_push(classes->arena, &classes->links, (Link){*index, *first});
            *first = classes->links.count;
        }
    }
}

/* Finds the leader's class, and makes sure that each member is said to equal the leader. It stops
 * at other rigid terms, so that every equation that joins two of them is found to disagree. */
static void gather(Classes *classes, uint32_t leader)
{
    Ground *ground = classes->ground;
    classes->leader[leader] = leader + 1;
    classes->reached.count = 0;
    vec_push(classes->arena, &classes->reached, leader);
    for (size_t i = 0; i < classes->reached.count; i++) {
        const uint32_t member = classes->reached.at[i];
        budget_spend(5);
        for (uint32_t at = classes->first[member]; at; at = classes->links.at[at - 1].next) {
            const Entry equation = ground->entries.at[classes->links.at[at - 1].equation];
            const uint32_t other = equation.args[equation.args[0] == member];
            if (classes->leader[other] || ground->entries.at[other].rigid)
                continue;
            classes->leader[other] = leader + 1;
            const uint32_t direct =
                herbrand_find(ground, SYMBOL_EQUAL, (uint32_t[]){leader, other}, 2);
            const Term *from = term_of(ground, member), *to = term_of(ground, leader);
            if (direct == ENTRY_NONE || !ground->entries.at[direct].holds)
                substitute(
                    classes, from, to, equation.term,
                    with_argument(ground->bank, equation.term, equation.term->args[1] == from, to),
                    true);
            vec_push(classes->arena, &classes->reached, other);
        }
    }
}

static void choose_leaders(Classes *classes)
{
    Ground *ground = classes->ground;
    const size_t count = ground->terms.count;
    for (int rigid = 1; rigid >= 0 && classes->links.count; rigid--) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t term = ground->terms.at[i];
            if (classes->first[term] && !classes->leader[term] &&
                ground->entries.at[term].rigid == rigid)
                gather(classes, term);
        }
    }
    bool changed = ground->classified != count;
    ground->classified = count;
    ground->domain.count = 0;
    vec_each (term, &ground->terms) {
        const bool joined = classes->links.count && classes->leader[*term];
        const uint32_t leader = joined ? classes->leader[*term] - 1 : *term;
        changed = changed || ground->entries.at[*term].leader != leader;
        ground->entries.at[*term].leader = leader;
        if (leader == *term)
            vec_push(ground->arena, &ground->domain, leader);
    }
    if (changed)
        matcher_restart(ground->matcher);
}

/* Whether the entry agrees with its normal form, which for a term must have been met. */
static bool agrees(Ground *ground, uint32_t index)
{
    const Entry entry = ground->entries.at[index];
    const Term *term = entry.term;
    bool normal = true;
    vec_reserve(ground->arena, &ground->stack, term->arity);
    uint32_t *leaders = ground->stack.at;
    for (uint32_t i = 0; i < term->arity; i++) {
        leaders[i] = ground->entries.at[entry.args[i]].leader;
        normal = normal && leaders[i] == entry.args[i];
    }
    if (normal)
        return true;
    if (term->symbol == SYMBOL_EQUAL)
        return entry.holds == (leaders[0] == leaders[1]);

    uint32_t form = herbrand_find(ground, term->symbol, leaders, term->arity);
    const bool is_arithmetic = term->symbol <= SYMBOL_DIVIDE && form == ENTRY_NONE &&
                               ground->entries.at[leaders[0]].kind != EXTENT_OBJECT &&
                               ground->entries.at[leaders[term->arity - 1]].kind != EXTENT_OBJECT;
    if (entry.variable && is_arithmetic)
        return matcher_truth(ground->matcher, term) == (Truth)entry.holds;
    if (entry.variable)
        return entry.holds == (form != ENTRY_NONE && ground->entries.at[form].holds);
    if (is_arithmetic) {
        const Term *result =
            herbrand_compute(ground,
                             term_binary(ground->bank, term->symbol, term_of(ground, leaders[0]),
                                         term_of(ground, leaders[1])),
                             &(bool){false});
        return result == term_of(ground, entry.leader);
    }
    return form != ENTRY_NONE && ground->entries.at[form].leader == entry.leader;
}

static void enforce(Arena *scratch, void *context)
{
    Classes *classes = context;
    Ground *ground = classes->ground;
    const size_t count = ground->entries.count;
    classes->arena = scratch;
    budget_spend(ground->terms.count);
    if (ground->equations.count) {
        classes->first = NEW_ARRAY(scratch, uint32_t, count);
        classes->leader = NEW_ARRAY(scratch, uint32_t, count);
        link_equations(classes);
    }
    choose_leaders(classes);
    for (uint32_t index = 0; index < count && classes->links.count; index++) {
        budget_spend(2);
        if (agrees(ground, index))
            continue;
        normalise(classes, index);
        if (symbol_is_comparison(term_of(ground, index)->symbol))
            compare_candidates(classes, index);
    }
}

bool congruence_enforce(Ground *ground)
{
    Classes classes = {.ground = ground};
    budget_finish(ground->arena, enforce, &classes);
    return classes.broken;
}
