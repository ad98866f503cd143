#include "decide/datalog/audit.h"

/* Whether its sides are known to differ in every instance that meets the rule's body. */
static bool is_told_apart(Arena *arena, const Audit *audit, const ProgramRule *rule,
                          const Term *equation)
{
    Bank *bank = audit->apart->bank;
    Terms sides = {0};
    for (uint32_t i = 0; i < 2; i++)
        if (term_is_variable(equation->args[i]))
            vec_push(arena, &sides, equation->args[i]);
    const Relation *found =
        least_solve(arena, audit->model,
                    (LeastQuery){.body = rule->body, .count = rule->count, .wanted = &sides});
    for (int32_t row = 0; row < found->count; row++, budget_spend(20)) {
        const TermId *values = relation_row(found, row);
        const Term *names[2];
        for (uint32_t i = 0; i < 2; i++)
            names[i] = term_is_variable(equation->args[i]) ? term_by_id(bank, *values++)
                                                           : equation->args[i];
        if (!apart_difference(audit->apart, term_make(bank, SYMBOL_EQUAL, names)).known)
            return false;
    }
    return true;
}

static Map predicates_behind(Arena *arena, const Audit *audit)
{
    Map behind = {0};
    for (size_t i = 0; i < COUNT(audit->heads); i++)
        map_add(arena, &behind, audit->heads[i]);
    for (size_t before = 0; before != behind.entries.count;) {
        before = behind.entries.count;
        vec_each (rule, audit->rules) {
            budget_spend(2 + 2 * (uint64_t)(*rule)->count);
            const bool matters = map_find(&behind, (*rule)->head->symbol);
            for (uint32_t i = 0; matters && i < (*rule)->count; i++)
                map_add(arena, &behind, (*rule)->body[i].atom->symbol);
        }
    }
    return behind;
}

typedef struct {
    Audit audit;
    bool passed;
} Auditing;

static void audit_rules(Arena *scratch, void *context)
{
    Auditing *auditing = context;
    const Audit *audit = &auditing->audit;
    const Map behind = predicates_behind(scratch, audit);
    vec_each (rule, audit->rules) {
        for (uint32_t i = 0; i < (*rule)->count; i++) {
            const Term *atom = (*rule)->body[i].atom;
            if (atom->symbol == SYMBOL_EQUAL && map_find(&behind, (*rule)->head->symbol) &&
                !is_told_apart(scratch, audit, *rule, atom))
                return;
        }
    }
    auditing->passed = true;
}

bool audit_passes(Arena *arena, Audit audit, uint64_t steps)
{
    Auditing auditing = {audit, false};
    return budget_suffices(arena, steps, audit_rules, &auditing) && auditing.passed;
}
