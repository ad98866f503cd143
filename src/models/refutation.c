/* The ground engine's refutation, as a proof from the input clauses. */
#include "models/herbrand.h"
#include "sat/replay.h"

typedef struct {
    Arena *arena, *scratch; /* The first holds the proof. */
    Ground *ground;
    Proof *proof;
    Map inputs, distinctions; /* Input or atom to its step, plus one. */
    Literals literals;
} Writer;

static Parent add_step(Writer *writer, Step step, const Literal *literals, size_t count)
{
    budget_spend(10 + count + step.parent_count);
    if (!step.clause)
        step.clause = clause_new(writer->arena, literals, count);
    if (step.parent_count)
        step.parents = arena_copy(writer->arena, step.parents, step.parent_count * sizeof(Parent));
    vec_push(writer->arena, &writer->proof->steps, step);
    return (Parent){.step = writer->proof->steps.count - 1};
}

static Parent conclude(Writer *writer, Rule rule, const Parent *parents, size_t count)
{
    return add_step(writer, (Step){.rule = rule, .parent_count = count, .parents = parents},
                    writer->literals.at, writer->literals.count);
}

/* Leaves the clause's literals, as instantiated, in the writer. */
static Parent state_origin(Writer *writer, const Origin *origin)
{
    Ground *ground = writer->ground;
    writer->literals.count = 0;
    if (origin->substitution) {
        for (size_t i = 0; i < 3; i++)
            vec_push(writer->scratch, &writer->literals, origin->substitution[i]);
        return conclude(writer, RULE_SUBSTITUTION, NULL, 0);
    }
    const Clause *clause = writer->proof->inputs->clauses.at[origin->input].clause;
    uint64_t *known = map_at(writer->scratch, &writer->inputs, origin->input);
    if (!*known)
        *known =
            1 + add_step(writer, (Step){RULE_INPUT, clause, origin->input, 0, NULL}, NULL, 0).step;
    Parent parent = {.step = *known - 1};
    if (clause->variables)
        parent.substitution =
            arena_copy(writer->arena, origin->values, clause->variables * sizeof(Term *));
    for (uint32_t i = 0; i < clause->count; i++) {
        Literal literal = clause->literals[i];
        literal.atom =
            term_substitute(ground->bank, literal.atom, origin->values, clause->variables);
        vec_push(writer->scratch, &writer->literals, literal);
    }
    return parent;
}

static Parent evaluate(Writer *writer, Parent parent)
{
    Bank *bank = writer->ground->bank;
    size_t kept = 0;
    bool changed = false;
    vec_each (literal, &writer->literals) {
        const Term *atom = number_evaluate(bank, literal->atom);
        const bool open = number_decide(bank, atom) == TRUTH_UNKNOWN;
        changed = changed || atom != literal->atom || !open;
        if (open)
            writer->literals.at[kept++] = (Literal){atom, literal->positive};
    }
    writer->literals.count = kept;
    return changed ? conclude(writer, RULE_EVALUATION, &parent, 1) : parent;
}

static Parent distinguish(Writer *writer, const Term *equation)
{
    uint64_t *known = map_at(writer->scratch, &writer->distinctions, equation->id);
    if (!*known)
        *known =
            1 + add_step(writer, (Step){.rule = RULE_UNIQUE_NAMES}, &(Literal){equation, false}, 1)
                    .step;
    return (Parent){.step = *known - 1};
}

/* Takes out t ≠ t, and equations between unique names. */
static Parent drop_false_equations(Writer *writer, Parent parent)
{
    Literals *literals = &writer->literals;
    for (size_t i = literals->count; i-- > 0;) {
        if (i >= literals->count)
            continue;
        const Literal literal = literals->at[i];
        if (literal.atom->symbol != SYMBOL_EQUAL ||
            herbrand_literal(writer->ground, literal, &(bool){false}) != -writer->ground->truth)
            continue;
        const Term *const *sides = literal.atom->args;
        const Term *mirror = term_binary(writer->ground->bank, SYMBOL_EQUAL, sides[1], sides[0]);
        size_t kept = 0;
        vec_each (other, literals)
            if (other->atom != literal.atom && other->atom != mirror)
                literals->at[kept++] = *other;
        literals->count = kept;
        parent = literal.positive
                     ? conclude(writer, RULE_RESOLUTION,
                                (Parent[]){parent, distinguish(writer, literal.atom)}, 2)
                     : conclude(writer, RULE_EQUALITY_RESOLUTION, &parent, 1);
    }
    return parent;
}

/* The solver's sound clauses, and then the inputs that only the proof has. */
static SatLiterals list_clauses(Writer *writer)
{
    Ground *ground = writer->ground;
    const ClauseSet *inputs = writer->proof->inputs;
    SatLiterals clauses = {0};
    vec_each (literal, &ground->sound_clauses)
        vec_push(writer->scratch, &clauses, *literal);
    for (size_t input = ground->clauses->clauses.count; input < inputs->clauses.count; input++) {
        const Clause *clause = inputs->clauses.at[input].clause;
        for (uint32_t i = 0; i < clause->count; i++) {
            const int literal = herbrand_literal(ground, clause->literals[i], &(bool){false});
            if (literal != -ground->truth)
                vec_push(writer->scratch, &clauses, literal);
        }
        vec_push(writer->scratch, &clauses, 0);
    }
    return clauses;
}

static void write_proof(Arena *scratch, void *context)
{
    Writer *writer = context;
    const Ground *ground = writer->ground;
    writer->scratch = scratch;
    const SatLiterals clauses = list_clauses(writer);
    const Resolvents resolvents = replay_refutation(scratch, &clauses);
    Parent *stated = NEW_ARRAY(scratch, Parent, resolvents.count);
    Map atom_of = {0};
    VEC(Parent) parents = {0};
    size_t index = 0;
    const size_t origins = ground->origins.count, inputs = ground->clauses->clauses.count;
    for (size_t i = 0; i < origins + writer->proof->inputs->clauses.count - inputs; i++) {
        const Origin supposed = {.input = inputs + i - origins, .sound = true};
        const Origin *origin = i < origins ? &ground->origins.at[i] : &supposed;
        if (!origin->sound || !resolvents.at[index++].used)
            continue;
        stated[index - 1] =
            drop_false_equations(writer, evaluate(writer, state_origin(writer, origin)));
        vec_each (literal, &writer->literals) {
            const Literal atom = {literal->atom, true};
            const int variable = herbrand_literal(writer->ground, atom, &(bool){false});
            *map_at(scratch, &atom_of, variable) = (uintptr_t)literal->atom;
        }
    }
    for (; index < resolvents.count; index++) {
        const Resolvent *resolvent = &resolvents.at[index];
        if (!resolvent->used)
            continue;
        parents.count = writer->literals.count = 0;
        vec_each (parent, &resolvent->parents)
            vec_push(scratch, &parents, stated[*parent]);
        vec_each (literal, &resolvent->literals)
            vec_push(scratch, &writer->literals,
                     (Literal){map_pointer(&atom_of, MAX(*literal, -*literal)), *literal > 0});
        stated[index] = parents.count == 1
                            ? parents.at[0]
                            : conclude(writer, RULE_RESOLUTION, parents.at, parents.count);
    }
}

static const ClauseSet *with_supposed(Arena *arena, const ClauseSet *given,
                                      const Premises *supposed)
{
    Problem *problem = arena_copy(arena, given->problem, sizeof *problem);
    ClauseSet *set = NEW(arena, ClauseSet);
    *set = (ClauseSet){.problem = problem, .introductions = given->introductions};
    problem->premises = (Premises){0};
    vec_each (premise, &given->problem->premises)
        vec_push(arena, &problem->premises, *premise);
    vec_each (input, &given->clauses)
        vec_push(arena, &set->clauses, *input);
    vec_each (premise, supposed) {
        Literals literals = {0};
        formula_literals(arena, premise->formula, FORMULA_OR, &literals);
        vec_push(arena, &set->clauses,
                 (InputClause){.clause = clause_new(arena, literals.at, literals.count),
                               .premise = problem->premises.count,
                               .from_goal = true,
                               .turn_count = literals.count > 1,
                               .turns = NEW(arena, Turn)});
        vec_push(arena, &problem->premises, *premise);
    }
    return set;
}

const Proof *ground_refutation(Arena *arena, Ground *ground, const Premises *supposed)
{
    Proof *proof = NEW(arena, Proof);
    *proof = (Proof){.bank = ground->bank,
                     .inputs = supposed->count ? with_supposed(arena, ground->clauses, supposed)
                                               : ground->clauses};
    Writer writer = {.arena = arena, .ground = ground, .proof = proof};
    budget_finish(ground->arena, write_proof, &writer);
    return proof;
}
