/* A clause has one instance for each choice of its variables. A(x, y) ∨ B(y, z) has n³, but
 * A(x, y) ∨ S(y) and ¬S(y) ∨ B(y, z) have n² each. */
#include "models/flat.h"

#include <string.h>

/* Of a clause with many variables, the first part with few is split off, not the best. */
enum { MANY_VARIABLES = 100, FEW_VARIABLES = 6 };

typedef enum { SIDE_NEAR = 1, SIDE_FAR = 2, SIDE_BOTH = 3 } Side;

/* Numbers the variables that occur from 0. */
static void renumber(Flat *flat, FlatClause *clause)
{
    const size_t before = clause->variables;
    Place *renamed = NEW_ARRAY(flat->arena, Place, before);
    clause->variables = 0;
    vec_each (literal, &clause->literals) {
        for (uint32_t i = 0; i < flat_width(flat, literal); i++) {
            const Place place = literal->places[i];
            if (place >= 0 && !renamed[place])
                renamed[place] = (Place)++clause->variables;
            literal->places[i] = place >= 0 ? renamed[place] - 1 : place;
        }
    }
    arena_release(flat->arena, renamed, before * sizeof *renamed);
}

static uint32_t mark(const Flat *flat, const FlatLiteral *literal, uint8_t *sides, Side side)
{
    uint32_t added = 0;
    for (uint32_t i = 0; i < flat_width(flat, literal); i++) {
        if (literal->places[i] >= 0) {
            added += !(sides[literal->places[i]] & side);
            sides[literal->places[i]] |= side;
        }
    }
    return added;
}

/* Marks and counts the variables that share a literal with `variable`. */
static uint32_t mark_near(const Flat *flat, const FlatClause *clause, Place variable,
                          uint8_t *sides)
{
    uint32_t count = 0;
    budget_spend(1 + clause->literals.count / 2);
    memset(sides, 0, clause->variables);
    vec_each (literal, &clause->literals)
        for (uint32_t i = 0; i < flat_width(flat, literal); i++)
            if (literal->places[i] == variable)
                count += mark(flat, literal, sides, SIDE_NEAR);
    return count;
}

static bool is_near(const Flat *flat, const FlatLiteral *literal, const uint8_t *sides)
{
    for (uint32_t i = 0; i < flat_width(flat, literal); i++)
        if (literal->places[i] >= 0 && !(sides[literal->places[i]] & SIDE_NEAR))
            return false;
    return true;
}

/* Moves the literals over the marked variables into a clause of their own. */
static FlatClause split_off(Flat *flat, FlatClause *clause, uint8_t *sides)
{
    FlatClause near = {.variables = clause->variables};
    size_t kept = 0;
    vec_each (literal, &clause->literals) {
        if (is_near(flat, literal, sides)) {
            vec_push(flat->arena, &near.literals, *literal);
        } else {
            mark(flat, literal, sides, SIDE_FAR);
            clause->literals.at[kept++] = *literal;
        }
    }
    clause->literals.count = kept;

    VEC(Place) shared = {0};
    for (uint32_t variable = 0; variable < clause->variables; variable++)
        if (sides[variable] == SIDE_BOTH)
            vec_push(flat->arena, &shared, (Place)variable);
    FlatLiteral link = {flat_add_relation(flat, SYMBOL_NONE, shared.count, false), true, false,
                        shared.at};
    vec_push(flat->arena, &near.literals, link);
    link.positive = false;
    if (shared.count)
        link.places = arena_copy(flat->arena, shared.at, shared.count * sizeof *shared.at);
    vec_push(flat->arena, &clause->literals, link);
    return near;
}

void flat_add_split(Flat *flat, FlatClause clause)
{
    const size_t size = clause.variables;
    uint8_t *sides = NEW_ARRAY(flat->arena, uint8_t, size);
    for (;;) {
        renumber(flat, &clause);
        uint32_t fewest = clause.variables;
        Place best = 0;
        const uint32_t enough = clause.variables > MANY_VARIABLES ? FEW_VARIABLES : 1;
        for (Place variable = 0; (uint32_t)variable < clause.variables && fewest > enough;
             variable++) {
            const uint32_t count = mark_near(flat, &clause, variable, sides);
            if (count < fewest) {
                fewest = count;
                best = variable;
            }
        }
        if (fewest == clause.variables)
            break;
        mark_near(flat, &clause, best, sides);
        flat_add_split(flat, split_off(flat, &clause, sides));
    }
    arena_release(flat->arena, sides, size);
    vec_push(flat->arena, &flat->clauses, clause);
}
