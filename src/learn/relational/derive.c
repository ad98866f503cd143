#include "learn/relational/derive.h"

enum { STEPS_PER_EXAMPLE = 64, STEPS_GROWTH = 3, MANY_EXAMPLES = 100000 };

typedef struct {
    GoalProgram program;
    const Examples *lists;
    size_t count;
    Word **derived; /* An attempt that is cut short sets only bits that are right. */
} Attempt;

static LeastModel *model_of(Arena *arena, const GoalProgram *program)
{
    return least_new(arena, program->theory->bank, program->theory,
                     (LeastOptions){.rules = program->rules});
}

static void ask_about_each(Arena *scratch, void *context)
{
    const Attempt *attempt = context;
    LeastModel *model = model_of(scratch, &attempt->program);
    for (size_t i = 0; i < attempt->count; i++)
        least_test(model, attempt->program.goal, attempt->lists[i].tuples, attempt->lists[i].count,
                   attempt->derived[i]);
}

Relation *model_extension(Arena *arena, Bank *bank, LeastModel *model, Symbol predicate)
{
    Terms variables = {0};
    while (variables.count < symbol_info(bank, predicate)->arity)
        vec_push(arena, &variables, term_variable(bank, variables.count));
    const Literal atom = {term_make(bank, predicate, variables.at), true};
    Relation *all = least_solve(arena, model, (LeastQuery){&atom, 1, .wanted = &variables});
    if (!all)
        budget_fault("a safe program leaves a variable of its head unbound");
    return all;
}

static void derive_everything(Arena *scratch, void *context)
{
    const Attempt *attempt = context;
    const GoalProgram *program = &attempt->program;
    Relation *all =
        model_extension(scratch, program->theory->bank, model_of(scratch, program), program->goal);
    for (size_t i = 0; i < attempt->count; i++) {
        for (size_t index = 0; index < attempt->lists[i].count; index++) {
            budget_spend(1);
            if (relation_find(all, examples_tuple(&attempt->lists[i], index)) != ROW_NONE)
                bitset_add(attempt->derived[i], index);
        }
    }
}

/* Under recursion, the calls that many examples lead to can far outnumber the goal's true atoms,
 * and the other way round. So the two ways take turns of growing length. */
void examples_derive(Arena *arena, GoalProgram program, const Examples *lists, size_t count,
                     Word **derived)
{
    Attempt attempt = {program, lists, count, derived};
    size_t examples = 0;
    for (size_t i = 0; i < count; i++) {
        derived[i] = bitset_new(arena, lists[i].count);
        examples += lists[i].count;
    }
    if (!program.recursive) {
        budget_finish(arena, ask_about_each, &attempt);
        return;
    }
    Job *const ways[] = {ask_about_each, derive_everything};
    const bool many = examples >= MANY_EXAMPLES;
    uint64_t steps = STEPS_PER_MS + STEPS_PER_EXAMPLE * examples;
    while (!budget_suffices(arena, steps, ways[many], &attempt) &&
           !budget_suffices(arena, steps, ways[!many], &attempt))
        steps *= STEPS_GROWTH;
}
