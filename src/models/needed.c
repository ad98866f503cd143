#include "models/needed.h"

#include "logic/clausify/clausify.h"
#include "sat/minimal.h"

enum { MOST_LITERALS = 2000000 };

typedef struct {
    Arena *arena;
    Bank *bank;
    Clauses clauses;
    Indexes group_of;
    Map seen;
    Terms constants;
    Map variable_of; /* From each atom. */
    Map last_use;    /* From each literal to the last instance that has it, from 1. */
    GroupedClauses ground;
} Grounder;

static bool add_clause(Grounder *grounder, const Clause *clause, uint32_t group)
{
    for (uint32_t i = 0; i < clause->count; i++) {
        const Term *atom = clause->literals[i].atom;
        if (atom->symbol < SYMBOL_FIRST_NAMED || atom->depth > 2)
            return false;
        for (uint32_t k = 0; k < atom->arity; k++)
            if (term_is_ground(atom->args[k]) &&
                map_add(grounder->arena, &grounder->seen, atom->args[k]->id))
                vec_push(grounder->arena, &grounder->constants, atom->args[k]);
    }
    vec_push(grounder->arena, &grounder->clauses, clause);
    vec_push(grounder->arena, &grounder->group_of, group);
    return true;
}

/* At most one more than the limit. */
static uint64_t count_instances(const Grounder *grounder, const Clause *clause)
{
    uint64_t count = 1;
    for (uint32_t i = 0; i < clause->variables; i++)
        count = MIN(count * grounder->constants.count, MOST_LITERALS + 1);
    return count;
}

static void add_instance(Grounder *grounder, const Clause *clause, const Term *const *values,
                         uint32_t group)
{
    Arena *arena = grounder->arena;
    GroupedClauses *ground = &grounder->ground;
    vec_push(arena, &ground->group_of, group);
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        const Term *atom = term_substitute(grounder->bank, literal.atom, values, clause->variables);
        uint64_t *variable = map_at(arena, &grounder->variable_of, atom->id);
        budget_spend(10 + 2 * (uint64_t)atom->size);
        *variable = *variable ? *variable : (uint64_t)++ground->variables;
        const int signed_variable = literal.positive ? (int)*variable : -(int)*variable;
        uint64_t *use = map_at(arena, &grounder->last_use, (uint32_t)signed_variable);
        if (*use != ground->group_of.count)
            vec_push(arena, &ground->clauses, signed_variable);
        *use = ground->group_of.count;
    }
    vec_push(arena, &ground->clauses, 0);
}

static void add_instances(Grounder *grounder, const Clause *clause, uint32_t group)
{
    const Term **values = NEW_ARRAY(grounder->arena, const Term *, clause->variables);
    const size_t base = grounder->constants.count;
    for (uint64_t tuple = count_instances(grounder, clause); tuple-- > 0;) {
        uint64_t rest = tuple;
        for (uint32_t i = 0; i < clause->variables; i++, rest /= base)
            values[i] = grounder->constants.at[rest % base];
        add_instance(grounder, clause, values, group);
    }
}

const bool *needed_groups(Arena *arena, const Bank *bank, const Problem *problem,
                          const Indexes *group_of, uint32_t groups)
{
    Grounder grounder = {arena, bank_fork(arena, bank), .ground = {.groups = groups}};
    /* One by one, since a clause that two premises share would be kept for the first only. */
    for (size_t i = 0; i < problem->premises.count; i++) {
        const Problem alone = {.premises = {&problem->premises.at[i], 1, 1}};
        const ClauseSet *set = clausify(arena, grounder.bank, &alone);
        vec_each (input, &set->clauses)
            if (!add_clause(&grounder, input->clause, group_of->at[i]))
                return NULL;
    }
    if (grounder.constants.count == 0) {
        const Symbol any = symbol_fresh(grounder.bank, KIND_FUNCTION, "any", 0);
        vec_push(arena, &grounder.constants, symbol_info(grounder.bank, any)->constant);
    }
    uint64_t literals = 0;
    vec_each (clause, &grounder.clauses)
        literals += (*clause)->count * count_instances(&grounder, *clause);
    if (literals > MOST_LITERALS)
        return NULL;
    for (size_t i = 0; i < grounder.clauses.count; i++)
        add_instances(&grounder, grounder.clauses.at[i], grounder.group_of.at[i]);
    return minimal_groups(arena, &grounder.ground);
}
