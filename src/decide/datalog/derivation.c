#include "decide/datalog/derivation.h"

#include "decide/evidence.h"
#include "eval/least/database.h"
#include "logic/print.h"

const ProgramRules *datalog_spoil(Arena *arena, const ProgramRules *rules)
{
    ProgramRules *kept = arena_copy(arena, rules, sizeof *rules);
    kept->count -= kept->count > 0 && route_is_spoiled(arena, ROUTE_DATALOG);
    return kept;
}

bool closed_is_object(const ClosedProof *proof, const Term *atom)
{
    return proof->program.given_count > 0 && proof->program.given->predicate == atom->symbol;
}

const char *closed_literal_text(Arena *arena, const ClosedProof *proof, Literal literal,
                                const char *const *names)
{
    Bank *bank = proof->theory->bank;
    const Term *atom = literal.atom;
    const ProgramRule *part = map_pointer(&proof->parts, atom->symbol);
    if (!part)
        return print_literal(arena, bank, literal, names);

    /* Arguments that are still variables are numbered past those of the part. */
    const uint32_t count = MAX(formula_variables(part->meaning), part->parameters->variables);
    const Term **values = NEW_ARRAY(arena, const Term *, count);
    for (uint32_t i = 0; i < atom->arity; i++) {
        const Term *value = atom->args[i];
        if (term_is_variable(value))
            value = term_variable(bank, count + variable_index(value));
        values[variable_index(part->parameters->args[i])] = value;
    }
    const Formula *meaning = formula_substitute(arena, bank, part->meaning, values, count);
    if (!literal.positive)
        meaning = meaning->kind == FORMULA_NOT ? meaning->parts[0] : formula_not(arena, meaning);
    const char **shifted = NEW_ARRAY(arena, const char *, count + atom->variables);
    for (uint32_t i = 0; names && i < atom->variables; i++)
        shifted[count + i] = names[i];
    return print_open_formula(arena, bank, meaning, shifted, count + atom->variables);
}

static Literal instance_of(Bank *bank, const ProgramRule *rule, uint32_t index,
                           const Term *const *values)
{
    return (Literal){term_substitute(bank, rule->body[index].atom, values, rule->variables),
                     rule->body[index].positive};
}

/* ---- Derivations */

/* Asking is what makes the model find the atom's reasons. */
static void expect_true(LeastModel *model, const Term *atom)
{
    if (!least_holds(model, atom))
        budget_fault("two evaluations of a least model disagree");
}

static ClosedStep step_for(Arena *arena, Bank *bank, LeastModel *model, Literal literal, bool open)
{
    if (atom_is_test(literal.atom))
        return (ClosedStep){GROUNDS_EVALUATED, .literal = literal};
    if (!literal.positive)
        return (ClosedStep){GROUNDS_ABSENT, .literal = literal};
    const Reason reason = least_reason(model, literal.atom);
    if (!reason.rule || (open && !reason.rule->classical))
        return (ClosedStep){GROUNDS_FACT, .literal = literal};
    const Term **values = NEW_ARRAY(arena, const Term *, reason.rule->variables);
    for (uint32_t i = 0; i < reason.rule->variables; i++)
        values[i] = term_by_id(bank, reason.values[i]);
    return (ClosedStep){GROUNDS_RULE, literal, reason.rule, .values = values};
}

/* Works from a stack, as a derivation may be as long as the data. */
ClosedSteps derivation_of(Arena *arena, Bank *bank, LeastModel *model, ClosedStep last, bool open)
{
    Map shown = {0};
    ClosedSteps steps = {0}, pending = {0};
    vec_push(arena, &pending, last);
    while (pending.count > 0) {
        ClosedStep *step = &vec_last(&pending);
        budget_spend(20);
        if (!step->rule || step->parents.count == step->rule->count) {
            if (step->literal.atom)
                *map_at(arena, &shown, literal_code(step->literal)) = steps.count;
            vec_push(arena, &steps, vec_pop(&pending));
            continue;
        }
        const Literal next = instance_of(bank, step->rule, step->parents.count, step->values);
        const uint64_t *number = map_find(&shown, literal_code(next));
        if (!step->literal.atom && next.positive && !atom_is_test(next.atom))
            expect_true(model, next.atom);
        if (number)
            vec_push(arena, &step->parents, (uint32_t)*number);
        else
            vec_push(arena, &pending, step_for(arena, bank, model, next, open));
    }
    return steps;
}

/* ---- Absences */

static bool match_head(const ProgramRule *rule, const Term *atom, const Term **values)
{
    for (uint32_t i = 0; i < atom->arity; i++) {
        const Term *pattern = rule->head->args[i];
        if (term_is_variable(pattern) && !values[variable_index(pattern)])
            values[variable_index(pattern)] = atom->args[i];
        if ((term_is_variable(pattern) ? values[variable_index(pattern)] : pattern) !=
            atom->args[i])
            return false;
    }
    return true;
}

/* Takes the body in its written order, but leaves a literal until its variables are bound. */
static Blockage find_blockage(Arena *arena, Bank *bank, LeastModel *model, const ProgramRule *rule,
                              const Term *atom)
{
    Blockage blockage = {.rule = rule};
    const Term **values = NEW_ARRAY(arena, const Term *, rule->variables);
    if (!match_head(rule, atom, values))
        return blockage;
    Literals *reached = &blockage.reached;
    bool *taken = NEW_ARRAY(arena, bool, rule->count);
    for (uint32_t i = 0; i < rule->count; i++) {
        if (taken[i])
            continue;
        vec_push(arena, reached, instance_of(bank, rule, i, values));
        const Relation *solutions = least_solve(
            arena, model, (LeastQuery){reached->at, reached->count, &(Terms){0}, .most = 1});
        if (!solutions) {
            reached->count--;
        } else if (solutions->count == 0) {
            blockage.failed = vec_pop(reached);
            return blockage;
        } else {
            taken[i] = true;
            i = UINT32_MAX; /* Start again with those that were left. */
        }
    }
    budget_fault("a rule derives an atom that is not in the least model");
}

static void find_blockages(Arena *arena, ClosedProof *proof, const RuleBook *book,
                           LeastModel *model, const Term *absent)
{
    const ProgramRule *rule;
    for (size_t i = 0; (rule = rule_book_rule(book, absent->symbol, i)); i++)
        vec_push(arena, &proof->blockages,
                 find_blockage(arena, proof->theory->bank, model, rule, absent));
}

static void note_part(Arena *arena, ClosedProof *proof, const RuleBook *book, const Term *atom)
{
    if (!symbol_info(proof->theory->bank, atom->symbol)->introduced)
        return;
    const ProgramRule *rule = rule_book_rule(book, atom->symbol, 0);
    if (rule && rule->meaning)
        *map_at(arena, &proof->parts, atom->symbol) = (uintptr_t)rule;
}

static void note_parts(Arena *arena, ClosedProof *proof, const RuleBook *book)
{
    vec_each (step, &proof->steps)
        note_part(arena, proof, book, step->literal.atom);
    vec_each (blockage, &proof->blockages)
        for (uint32_t i = 0; i < blockage->rule->count; i++)
            note_part(arena, proof, book, blockage->rule->body[i].atom);
}

const ClosedProof *closed_prove(Arena *arena, ClosedProver *prover, Literal literal)
{
    const Theory *theory = prover->theory;
    LeastOptions options = prover->program;
    options.with_reasons = literal.positive;
    LeastModel **model = &prover->models[options.with_reasons];
    if (!*model)
        *model = least_new(prover->arena, theory->bank, theory, options);

    ClosedProof *proof = NEW(arena, ClosedProof);
    *proof = (ClosedProof){theory, .program = prover->program};
    const RuleBook book = rule_book_new(arena, theory, options.rules);
    if (literal.positive) {
        expect_true(*model, literal.atom);
        const ClosedStep last = step_for(arena, theory->bank, *model, literal, false);
        proof->steps = derivation_of(arena, theory->bank, *model, last, false);
        vec_each (step, &proof->steps)
            if (closed_is_object(proof, step->literal.atom))
                step->grounds = GROUNDS_OBJECT;
    } else {
        vec_push(arena, &proof->steps, (ClosedStep){GROUNDS_ABSENT, .literal = literal});
        find_blockages(arena, proof, &book, *model, literal.atom);
    }
    note_parts(arena, proof, &book);
    return proof;
}

bool closed_proof_uses(const ClosedProof *proof, PremiseRole role)
{
    vec_each (step, &proof->steps)
        if (step->rule && step->rule->source->role == role)
            return true;
    return false;
}

Premise closed_step_source(Arena *arena, const ClosedProof *proof, const ClosedStep *step)
{
    const Term *atom = step->literal.atom;
    if (step->grounds == GROUNDS_RULE)
        return *step->rule->source;
    if (step->grounds != GROUNDS_FACT)
        return (Premise){0};
    return database_source(
        proof->theory, atom->symbol,
        relation_find(database_told(proof->theory, atom->symbol), atom_tuple(arena, atom)));
}
