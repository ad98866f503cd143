#include "decide/premises/horn.h"

#include "eval/least/stored.h"
#include "logic/clausify/clausify.h"
#include "logic/number.h"

struct Horn {
    Arena *arena;
    const Theory *theory;
    Bank *bank;
    Selection sentences; /* Everything but the stored facts. */
    ProgramRules rules;
    size_t told;        /* The first so many rules are the theory's, the rest the question's. */
    const Term *absurd; /* The head of each constraint. */
    Map novelties;      /* From a predicate P to the one for what the question adds to P. */
};

static bool is_flat(const Term *atom)
{
    for (uint32_t i = 0; i < atom->arity; i++)
        if (atom->args[i]->arity && !term_is_ground(atom->args[i]))
            return false;
    return true;
}

static bool binds_all(const Literals *body, const Term *atom)
{
    for (uint32_t i = 0; i < atom->arity; i++) {
        bool bound = term_is_ground(atom->args[i]);
        for (size_t j = 0; j < body->count && !bound; j++) {
            const Term *other = body->at[j].atom;
            budget_spend(1 + other->arity);
            bound = !atom_is_test(other) && term_contains(other, atom->args[i]);
        }
        if (!bound)
            return false;
    }
    return true;
}

/* Skolem functions of variables fail the test for flatness; arithmetic is left to the prover. */
static bool add_rule(Horn *horn, const Clause *clause)
{
    const Term *head = horn->absurd;
    Literals body = {0};
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal literal = clause->literals[i];
        const Term *atom = literal.atom;
        if (!is_flat(atom) || number_evaluate(horn->bank, atom) != atom ||
            (atom_is_test(atom) && (literal.positive || !symbol_is_comparison(atom->symbol))) ||
            (literal.positive && head != horn->absurd))
            return false;
        if (literal.positive)
            head = atom;
        else
            vec_push(horn->arena, &body, literal_negate(literal));
    }
    for (uint32_t i = 0; i < clause->count; i++)
        if (!binds_all(&body, clause->literals[i].atom))
            return false;
    const ProgramRule rule = {head, body.at, body.count, clause->variables, .classical = true};
    vec_push(horn->arena, &horn->rules, arena_copy(horn->arena, &rule, sizeof rule));
    return true;
}

Horn *horn_new(Arena *arena, const Theory *theory, const Question *question)
{
    if (theory->facts.count == 0 || theory->closed.entries.count ||
        theory->attribute_of.entries.count)
        return NULL;
    Horn *horn = NEW(arena, Horn);
    *horn = (Horn){.arena = arena, .theory = theory};
    for (size_t example = 0; example < theory->example_count; example++)
        vec_push(arena, &horn->sentences.examples, example);
    Question sentences = *question;
    sentences.selection = &horn->sentences;
    Problem *problem = NEW(arena, Problem);
    *problem = premises_gather(arena, theory, &sentences);

    horn->bank = bank_fork(arena, theory->bank);
    horn->absurd =
        term_make(horn->bank, symbol_fresh(horn->bank, KIND_PREDICATE, "Absurd", 0), NULL);
    const ClauseSet *clauses = clausify(arena, horn->bank, problem);
    vec_each (input, &clauses->clauses) {
        const Clause *clause = input->clause;
        const Term *first = clause->count ? clause->literals[0].atom : horn->absurd;
        /* With no equation to deny, names can all differ. */
        const bool tells_apart = clause->count == 1 && first->symbol == SYMBOL_EQUAL &&
                                 !clause->literals[0].positive && first->depth == 2 &&
                                 term_is_ground(first) && first->args[0] != first->args[1];
        if (!tells_apart && !add_rule(horn, clause))
            return NULL;
        if (input->premise < problem->premises.count - question->further.count)
            horn->told = horn->rules.count;
    }
    return horn;
}

static LeastModel *least_of(const Horn *horn, bool with_reasons)
{
    return least_new(horn->arena, horn->bank, horn->theory,
                     (LeastOptions){.rules = &horn->rules, .with_reasons = with_reasons});
}

static Status status_of(const Horn *horn, const Term *absurd)
{
    LeastModel *model = least_of(horn, false);
    if (least_holds(model, absurd))
        return STATUS_UNSATISFIABLE;
    return least_strayed(model) ? STATUS_UNKNOWN : STATUS_SATISFIABLE;
}

static void *solve_theory_alone(Arena *arena, const Theory *theory)
{
    Status *status = NEW(arena, Status);
    Arena *scratch = arena_new(arena);
    const Horn *horn = horn_new(scratch, theory, &(Question){0});
    *status = horn ? status_of(horn, horn->absurd) : STATUS_UNKNOWN;
    arena_free(scratch);
    return status;
}

Status horn_consistency(const Theory *theory)
{
    return *(const Status *)theory_derived(theory, solve_theory_alone);
}

static const Term *novelty_of(Horn *horn, const Term *atom)
{
    if (!map_find(&horn->novelties, atom->symbol))
        *map_at(horn->arena, &horn->novelties, atom->symbol) =
            symbol_fresh(horn->bank, KIND_PREDICATE, "New", atom->arity);
    return term_make(horn->bank, *map_find(&horn->novelties, atom->symbol), atom->args);
}

/* The rule for novelties: outright, or if its literal `through` is a novelty. */
static void add_novel_rule(Horn *horn, const ProgramRule *rule, const Literal *through)
{
    ProgramRule *novel = arena_copy(horn->arena, rule, sizeof *rule);
    novel->head = novelty_of(horn, rule->head);
    if (through) {
        Literal *body = arena_copy(horn->arena, rule->body, rule->count * sizeof *body);
        body[through - rule->body] = body[0];
        body[0] = (Literal){novelty_of(horn, through->atom), true};
        novel->body = body;
    }
    vec_push(horn->arena, &horn->rules, novel);
}

/* If the theory alone is consistent, a contradiction must use one of the question's clauses. So
 * the constraints are tried only on what follows from those, not on every stored fact. */
static const Term *restrict_to_novelties(Horn *horn)
{
    const size_t count = horn->rules.count;
    for (size_t i = horn->told; i < count; i++)
        add_novel_rule(horn, horn->rules.at[i], NULL);
    for (size_t next = 0; next < horn->novelties.entries.count; next++) {
        for (size_t i = 0; i < horn->told; i++) {
            const ProgramRule *rule = horn->rules.at[i];
            budget_spend(rule->count + 1);
            for (uint32_t j = 0; j < rule->count; j++)
                if (rule->body[j].atom->symbol == horn->novelties.entries.at[next].key)
                    add_novel_rule(horn, rule, &rule->body[j]);
        }
    }
    return novelty_of(horn, horn->absurd);
}

static void select_fact(const Horn *horn, const Term *atom, Selection *used)
{
    size_t row = (size_t)relation_find(stored_facts(horn->theory, atom->symbol),
                                       atom_tuple(horn->arena, atom));
    vec_each (statement, &horn->theory->facts) {
        const Facts *facts = (*statement)->facts;
        if (facts->predicate == atom->symbol && row < facts->count) {
            vec_push(horn->arena, &used->facts, (StoredFact){*statement, row});
            return;
        }
        row -= facts->predicate == atom->symbol ? facts->count : 0;
    }
}

static void select_derivation(const Horn *horn, const Term *absurd, Selection *used)
{
    Arena *arena = horn->arena;
    LeastModel *model = least_of(horn, true);
    least_holds(model, absurd);
    Map seen = {0};
    Terms pending = {0}, values = {0};
    vec_push(arena, &pending, absurd);
    while (pending.count) {
        const Term *atom = vec_pop(&pending);
        budget_spend(20);
        if (atom_is_test(atom) || !map_add(arena, &seen, atom->id))
            continue;
        const Reason reason = least_reason(model, atom);
        if (!reason.rule) {
            select_fact(horn, atom, used);
            continue;
        }
        for (values.count = 0; values.count < reason.rule->variables;)
            vec_push(arena, &values, term_by_id(horn->bank, reason.values[values.count]));
        for (uint32_t i = 0; i < reason.rule->count; i++)
            vec_push(
                arena, &pending,
                term_substitute(horn->bank, reason.rule->body[i].atom, values.at, values.count));
    }
}

Status horn_solve(Horn *horn, Selection *used)
{
    const Term *absurd = horn_consistency(horn->theory) == STATUS_SATISFIABLE
                             ? restrict_to_novelties(horn)
                             : horn->absurd;
    const Status status = status_of(horn, absurd);
    *used = horn->sentences;
    if (status == STATUS_UNSATISFIABLE)
        select_derivation(horn, absurd, used);
    return status;
}

bool horn_consequences(Horn *horn, Symbol predicate, Terms *atoms, const Bank **bank)
{
    Terms variables = {0};
    while (variables.count < symbol_info(horn->bank, predicate)->arity)
        vec_push(horn->arena, &variables, term_variable(horn->bank, variables.count));
    const Literal wanted = {term_make(horn->bank, predicate, variables.at), true};
    LeastModel *model = least_of(horn, false);
    const Relation *found = least_solve(
        horn->arena, model, (LeastQuery){.body = &wanted, .count = 1, .wanted = &variables});
    for (int32_t row = 0; row < found->count; row++)
        vec_push(horn->arena, atoms, tuple_atom(horn->bank, predicate, relation_row(found, row)));
    *bank = horn->bank;
    return !least_strayed(model);
}
