#include "logic/clausify/matrix.h"

/* An equation and its mirror image have one key. */
static uint64_t literal_key(Literal literal)
{
    const Term *atom = literal.atom;
    uint64_t key = atom->id;
    if (atom->symbol == SYMBOL_EQUAL) {
        const uint64_t left = atom->args[0]->id, right = atom->args[1]->id;
        key = (MAX(left, right) + 1) << 31 | MIN(left, right);
    }
    return key << 1 | literal.positive;
}

static bool is_marked(const Distributor *distributor, Literal literal)
{
    const uint64_t *mark = map_find(&distributor->literal_marks, literal_key(literal));
    return mark && *mark == distributor->stamp;
}

static void mark(Distributor *distributor, Literal literal)
{
    *map_at(distributor->scratch, &distributor->literal_marks, literal_key(literal)) =
        distributor->stamp;
}

static bool is_reflexive(Literal literal)
{
    return literal.positive && literal.atom->symbol == SYMBOL_EQUAL &&
           literal.atom->args[0] == literal.atom->args[1];
}

/* Removes repeated literals. False for a tautology. */
static bool simplify(Distributor *distributor)
{
    Literals *literals = &distributor->literals;
    if (literals->count == 1)
        return !is_reflexive(literals->at[0]);
    distributor->stamp++;
    size_t kept = 0;
    vec_each (literal, literals) {
        if (is_reflexive(*literal) || is_marked(distributor, literal_negate(*literal)))
            return false;
        if (!is_marked(distributor, *literal)) {
            mark(distributor, *literal);
            literals->at[kept++] = *literal;
        }
    }
    literals->count = kept;
    return true;
}

static bool has_same_literals(Distributor *distributor, const Clause *clause)
{
    if (clause->count != distributor->literals.count)
        return false;
    distributor->stamp++;
    vec_each (literal, &distributor->literals)
        mark(distributor, *literal);
    for (uint32_t i = 0; i < clause->count; i++)
        if (!is_marked(distributor, clause->literals[i]))
            return false;
    return true;
}

/* Whether the clause is new; if so, it is noted as the set's next. */
static bool note_if_new(Distributor *distributor, bool from_goal)
{
    uint64_t hash = 0;
    vec_each (literal, &distributor->literals)
        hash += hash_mix(hash_mix(0, literal_key(*literal)), 0);
    for (HashProbe probe = hash_probe(hash); hash_next(&distributor->known, &probe);) {
        const InputClause *known = &distributor->set->clauses.at[probe.index];
        if (known->from_goal == from_goal && has_same_literals(distributor, known->clause))
            return false;
    }
    hash_insert(distributor->scratch, &distributor->known, hash, distributor->set->clauses.count);
    return true;
}

void matrix_reset_variables(Distributor *distributor, uint32_t variables)
{
    vec_each (variable, &distributor->variables)
        distributor->renaming.at[*variable] = NULL;
    distributor->variables.count = 0;
    while (distributor->renaming.count < variables) {
        vec_push(distributor->scratch, &distributor->renaming, NULL);
        vec_push(distributor->scratch, &distributor->names, NULL);
    }
}

void matrix_number_variables(Distributor *distributor, const Term *term)
{
    if (term_is_variable(term) && !distributor->renaming.at[variable_index(term)]) {
        distributor->renaming.at[variable_index(term)] =
            term_variable(distributor->bank, distributor->variables.count);
        vec_push(distributor->scratch, &distributor->variables, variable_index(term));
    }
    budget_spend(term->arity);
    for (uint32_t i = 0; i < term->arity; i++)
        if (!term_is_ground(term->args[i]))
            matrix_number_variables(distributor, term->args[i]);
}

const Term *matrix_renumber(Distributor *distributor, const Term *term)
{
    const Terms *renaming = &distributor->renaming;
    budget_spend(term_is_ground(term) ? 1 : 2 * (uint64_t)term->size);
    return term_substitute(distributor->bank, term, renaming->at, renaming->count);
}

const char *const *matrix_variable_names(Distributor *distributor, const char *const *written)
{
    const Indexes *variables = &distributor->variables;
    if (variables->count == 0)
        return NULL;
    const char **names = NEW_ARRAY(distributor->arena, const char *, variables->count);
    distributor->claims.round++;
    for (size_t i = 0, suffix = 1; i < variables->count; i++) {
        const char *name = names[i] = written[variables->at[i]];
        while (name && !name_claim(distributor->scratch, &distributor->claims, names[i]))
            names[i] = string_format(distributor->arena, "%s%zu", name, suffix++);
    }
    return names;
}

/* Numbers the clause's variables from 0 as they occur. */
static void normalise_variables(Distributor *distributor, InputClause *input)
{
    matrix_reset_variables(distributor, 0);
    vec_each (literal, &distributor->literals)
        matrix_number_variables(distributor, literal->atom);
    bool changed = false;
    for (size_t i = 0; i < distributor->variables.count; i++)
        changed |= distributor->variables.at[i] != i;
    if (!changed)
        return;

    vec_each (literal, &distributor->literals)
        literal->atom = matrix_renumber(distributor, literal->atom);
    vec_each (turn, &distributor->turns)
        if (turn->term)
            turn->term = matrix_renumber(distributor, turn->term);
    if (input->defined.atom)
        input->defined = distributor->literals.at[0];
}

static void add_clause(Distributor *distributor, InputClause input)
{
    budget_spend(10 + 8 * distributor->literals.count);
    if (!distributor->keeps_all && !simplify(distributor))
        return;
    normalise_variables(distributor, &input);
    if (!distributor->keeps_all && !note_if_new(distributor, input.from_goal))
        return;
    Arena *arena = distributor->arena;
    Clause *clause = clause_new(arena, distributor->literals.at, distributor->literals.count);
    clause->names = matrix_variable_names(distributor, distributor->names.at);
    input.clause = clause;
    input.turn_count = distributor->turns.count;
    if (input.turn_count)
        input.turns = arena_copy(arena, distributor->turns.at, input.turn_count * sizeof(Turn));
    vec_push(arena, &distributor->set->clauses, input);
}

/* Reads off the clause that the conjunctions have chosen. */
static void collect(Distributor *distributor, const Matrix *matrix)
{
    budget_spend(2);
    Turn turn = matrix->turn;
    if (matrix->conjunction)
        turn.part = matrix->parts[matrix->chosen]->place;
    if (matrix->turns)
        vec_push(distributor->scratch, &distributor->turns, turn);
    if (turn.term && term_is_variable(turn.term))
        distributor->names.at[variable_index(turn.term)] = matrix->name;
    if (matrix->literal.atom)
        vec_push(distributor->scratch, &distributor->literals, matrix->literal);
    if (matrix->conjunction)
        collect(distributor, matrix->parts[matrix->chosen]);
    else
        for (uint32_t i = 0; i < matrix->count; i++)
            collect(distributor, matrix->parts[i]);
}

/* Moves the choices on like an odometer. False when they are back at the start. */
static bool advance(Matrix *matrix)
{
    if (matrix->conjunction) {
        if (advance(matrix->parts[matrix->chosen]))
            return true;
        matrix->chosen = (matrix->chosen + 1) % matrix->count;
        return matrix->chosen > 0;
    }
    for (uint32_t i = matrix->count; i-- > 0;)
        if (advance(matrix->parts[i]))
            return true;
    return false;
}

void matrix_distribute(Distributor *distributor, Matrix *matrix, InputClause origin)
{
    do {
        distributor->literals.count = distributor->turns.count = 0;
        if (origin.defined.atom)
            vec_push(distributor->scratch, &distributor->literals, origin.defined);
        collect(distributor, matrix);
        add_clause(distributor, origin);
    } while (advance(matrix));
}

void matrix_add_fact(Distributor *distributor, Literal fact, InputClause origin)
{
    distributor->literals.count = distributor->turns.count = 0;
    vec_push(distributor->scratch, &distributor->literals, fact);
    add_clause(distributor, origin);
}
