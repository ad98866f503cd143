#include "decide/datalog/horn.h"

#include "decide/checker/proof_check.h"
#include "decide/datalog/audit.h"
#include "decide/datalog/horn_proof.h"
#include "decide/datalog/horn_rules.h"
#include "eval/least/stored.h"

static LeastModel *least_of(Arena *arena, const Horn *horn, bool with_reasons)
{
    return least_new(arena, horn->bank, horn->theory,
                     (LeastOptions){&horn->rules, horn->given.at, horn->given.count, with_reasons});
}

static Status status_of(LeastModel *model, const Term *absurd)
{
    if (least_holds(model, absurd))
        return STATUS_UNSATISFIABLE;
    return least_ill_sorted(model) ? STATUS_UNKNOWN : STATUS_SATISFIABLE;
}

/* Whether the rules only put objects into classes, and many classes exclude each other. */
static bool is_taxonomy(const Horn *horn)
{
    enum { MANY_CONSTRAINTS = 200 };
    size_t constraints = 0;
    vec_each (rule, &horn->rules) {
        if ((*rule)->head->arity > 1)
            return false;
        constraints += (*rule)->head == horn->absurd;
    }
    return constraints >= MANY_CONSTRAINTS;
}

/* Otherwise each member of a class would be looked for in every subclass of those it excludes. */
static void complete_classes(Arena *arena, const Horn *horn, LeastModel *model)
{
    const Term *member = term_variable(horn->bank, 0);
    const Terms wanted = {&member, 1, 1};
    Map done = {0};
    vec_each (rule, &horn->rules) {
        for (uint32_t i = 0; (*rule)->head == horn->absurd && i < (*rule)->count; i++) {
            const Term *atom = (*rule)->body[i].atom;
            if (atom->arity != 1 || atom_is_test(atom) || !map_add(arena, &done, atom->symbol))
                continue;
            const Literal any = {term_unary(horn->bank, atom->symbol, member), true};
            Arena *members = arena_new(arena);
            least_solve(members, model, (LeastQuery){.body = &any, .count = 1, .wanted = &wanted});
            arena_free(members);
        }
    }
}

static void *solve_theory_alone(Arena *arena, const Theory *theory)
{
    Status *status = NEW(arena, Status);
    Arena *scratch = arena_new(arena);
    const Horn *horn = horn_new(scratch, theory, &(Question){0});
    if (horn) {
        LeastModel *model = least_of(scratch, horn, false);
        if (is_taxonomy(horn))
            complete_classes(scratch, horn, model);
        *status = status_of(model, horn->absurd);
        if (*status == STATUS_UNSATISFIABLE && horn->compares_names)
            *status = STATUS_UNKNOWN;
    }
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
    ProgramRule novel = *rule;
    novel.head = novelty_of(horn, rule->head);
    if (through) {
        Literal *body = arena_copy(horn->arena, rule->body, rule->count * sizeof *body);
        body[through - rule->body] = body[0];
        body[0] = (Literal){novelty_of(horn, through->atom), true};
        novel.body = body;
    }
    horn_keep_rule(horn, novel, *map_find(&horn->clause_of, (uintptr_t)rule));
}

/* If the theory alone is consistent, a contradiction must use one of the question's clauses. So
 * the constraints are tried only on what follows from those, not on every stored fact. */
static const Term *restrict_to_novelties(Horn *horn)
{
    const size_t count = horn->rules.count;
    for (size_t i = horn->told; i < count; i++)
        add_novel_rule(horn, horn->rules.at[i], NULL);
    Map numbers = {0}; /* Of the predicates in the theory's bodies. */
    Arcs uses = {0};
    for (uint32_t i = 0; i < horn->told; i++) {
        const ProgramRule *rule = horn->rules.at[i];
        budget_spend(1 + 5 * (uint64_t)rule->count);
        for (uint32_t j = 0; j < rule->count; j++) {
            uint64_t *number = map_at(horn->arena, &numbers, rule->body[j].atom->symbol);
            *number = *number ? *number : numbers.entries.count;
            vec_push(horn->arena, &uses, (Arc){*number, i});
        }
    }
    const Graph users = graph_new(horn->arena, numbers.entries.count + 1, &uses);
    for (size_t next = 0; next < horn->novelties.entries.count; next++) {
        const Symbol predicate = horn->novelties.entries.at[next].key;
        const uint64_t *number = map_find(&numbers, predicate);
        const ProgramRule *last = NULL;
        graph_each (user, &users, number ? *number : 0) {
            const ProgramRule *rule = horn->rules.at[*user];
            budget_spend(50);
            for (uint32_t j = 0; j < rule->count && rule != last; j++)
                if (rule->body[j].atom->symbol == predicate)
                    add_novel_rule(horn, rule, &rule->body[j]);
            last = rule;
        }
    }
    return novelty_of(horn, horn->absurd);
}

static Terms first_variables(Horn *horn, size_t count)
{
    Terms variables = {0};
    while (variables.count < count)
        vec_push(horn->arena, &variables, term_variable(horn->bank, variables.count));
    return variables;
}

/* A broken instance of a constraint. Reasons are costly, and are then needed for its atoms only. */
static Reason find_breach(Arena *arena, Horn *horn, LeastModel *model, const Term *absurd)
{
    vec_each (rule, &horn->rules) {
        if ((*rule)->head != absurd)
            continue;
        if ((*rule)->count == 0)
            return (Reason){*rule, NULL};
        const Terms variables = first_variables(horn, (*rule)->variables);
        const Relation *found = least_solve(
            arena, model, (LeastQuery){(*rule)->body, (*rule)->count, &variables, .most = 1});
        if (found->count)
            return (Reason){*rule, variables.count ? relation_row(found, 0) : NULL};
    }
    budget_fault("a least model is absurd, but breaks no constraint");
}

Status horn_solve(Horn *horn, const Proof **proof)
{
    const Term *absurd = horn_consistency(horn->theory) == STATUS_SATISFIABLE
                             ? restrict_to_novelties(horn)
                             : horn->absurd;
    Arena *scratch = arena_new(horn->arena), *plain = arena_new(scratch);
    LeastModel *model = least_of(plain, horn, false);
    Status status = status_of(model, absurd);
    if (status == STATUS_UNSATISFIABLE) {
        const Reason breach = find_breach(scratch, horn, model, absurd);
        arena_free(plain);
        const HornDerivation derivation = {horn->theory,  horn->bank,
                                           horn->clauses, &horn->clause_of,
                                           &horn->apart,  least_of(scratch, horn, true),
                                           breach};
        const Proof *written = horn_proof(horn->arena, scratch, derivation);
        if (written)
            proof_check(scratch, written);
        else
            status = STATUS_UNKNOWN;
        *proof = written;
    }
    arena_free(scratch);
    return horn->exact || status == STATUS_UNSATISFIABLE ? status : STATUS_UNKNOWN;
}

/* A rule may have far more instances than the answers needed, so this is bounded in steps. */
static bool assumes_no_difference(Horn *horn, LeastModel *model, Symbol predicate, size_t answers)
{
    enum { STEPS_PER_ITEM = 3000 };
    const size_t items = answers + horn->rules.count + premises_size(horn->theory).stored;
    const Audit audit = {&horn->rules, &horn->apart, model, {predicate, horn->absurd->symbol}};
    return !horn->compares_names ||
           audit_passes(horn->arena, audit, 100 * STEPS_PER_MS + STEPS_PER_ITEM * items);
}

bool horn_consequences(Horn *horn, Symbol predicate, Terms *atoms, const Bank **bank)
{
    if (!horn->exact)
        return false;
    const Terms variables = first_variables(horn, symbol_info(horn->bank, predicate)->arity);
    const Literal wanted = {term_make(horn->bank, predicate, variables.at), true};
    LeastModel *model = least_of(horn->arena, horn, false);
    const Relation *found = least_solve(
        horn->arena, model, (LeastQuery){.body = &wanted, .count = 1, .wanted = &variables});
    for (int32_t row = 0; row < found->count; row++, budget_spend(10))
        vec_push(horn->arena, atoms, tuple_atom(horn->bank, predicate, relation_row(found, row)));
    *bank = horn->bank;
    return assumes_no_difference(horn, model, predicate, found->count) && !least_ill_sorted(model);
}
