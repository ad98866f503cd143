#include "decide/checker/agreement.h"

#include "base/partition.h"
#include "decide/checker/case_split.h"
#include "kb/differences.h"
#include "kb/usage.h"

/* Whether it says just that unary predicates and attributes of an object determine the goal. */
static bool is_plain(Arena *arena, const Objects *told, const Determination *determination)
{
    const Symbols *goals = usage_goals(told->theory);
    const Term *goal = determination->right.at[0].atom;
    if (goals->count != 1 || determination->right.count != 1 || goal->symbol != goals->at[0] ||
        !term_is_variable(goal->args[0]))
        return false;
    Map variables = {0};
    map_add(arena, &variables, goal->args[0]->id);
    vec_each (literal, &determination->left) {
        const Term *atom = literal->atom;
        const Attribute *attribute = theory_attribute(told->theory, atom->symbol);
        if (atom->arity == 0 || atom->args[0] != goal->args[0] ||
            theory_is_closed(told->theory, atom->symbol) ||
            map_find(&told->component, atom->symbol))
            return false;
        if (atom->arity > 1 &&
            !(attribute && attribute->domain == SYMBOL_NONE && literal->positive &&
              term_is_variable(atom->args[1]) && map_add(arena, &variables, atom->args[1]->id)))
            return false;
    }
    return true;
}

typedef struct {
    const Map *groups;
    Symbol attribute;
} Mention;

static bool is_of_another(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Mention *mention = context;
    const Attribute *group = map_pointer(mention->groups, atom->symbol);
    return (group ? group->predicate : atom->symbol) != mention->attribute;
}

static bool is_free(const Assignment *assignment, const Attribute *attribute)
{
    Mention mention = {&assignment->told->groups, attribute->predicate};
    vec_each (instance, &assignment->instances)
        if (!formula_each_atom(instance->sentence.formula, POLARITY_BOTH, is_of_another, &mention))
            return false;
    return !attribute->complete;
}

enum { CODE_UNSETTLED = -2, CODE_FREE = -1 };

/* The truth of a unary predicate for the example, or the id of an attribute's value. */
static int64_t code_of(Assignment *assignment, size_t example, Symbol predicate)
{
    const Theory *theory = assignment->told->theory;
    Object *object = assignment_start(assignment, object_of_example(theory, example));
    const Attribute *attribute = theory_attribute(theory, predicate);
    for (int truth = 0; !attribute && truth < 2; truth++)
        if (assignment_allows_literal(assignment, predicate, !truth) == TRUTH_FALSE)
            return truth;
    if (!attribute)
        return CODE_UNSETTLED;
    const Term *told = assignment_cell(assignment, object, predicate)->value.term;
    if (told || is_free(assignment, attribute))
        return told ? (int64_t)told->id : CODE_FREE;
    const Term *subject = term_variable(theory->bank, 0);
    vec_each (value, theory_values(theory, predicate)) {
        const Literal other = {term_binary(theory->bank, predicate, subject, *value), false};
        const Sentence denial = {formula_literal(assignment->calculator.arena, other), subject};
        if (assignment_allows(assignment, denial) == TRUTH_FALSE)
            return (*value)->id;
    }
    return CODE_UNSETTLED;
}

/* `firsts` has for each example the first of its class, and is refined by one predicate. */
static bool refine(Arena *scratch, Assignment *assignment, Symbol predicate, uint32_t *firsts)
{
    Map classes = {0};
    vec_each (run, &assignment->told->theory->runs) {
        const Column *column = run->table ? table_column(run->table, predicate) : NULL;
        for (uint32_t row = 0, example = run->first; row < run->count; row++, example++) {
            const uint32_t cell = column ? column_cell(column, row) : CELL_UNKNOWN;
            const int64_t code = cell == CELL_UNKNOWN ? code_of(assignment, example, predicate)
                                                      : column->attribute.values.at[cell - 1]->id;
            if (code == CODE_UNSETTLED)
                return false;
            uint64_t alone = 0;
            uint64_t *first = code == CODE_FREE ? &alone
                                                : map_at(scratch, &classes,
                                                         (uint64_t)code << 32 | firsts[example]);
            budget_spend(2);
            *first = *first ? *first : example + 1;
            firsts[example] = *first - 1;
        }
    }
    return true;
}

static bool join_agreeing(Assignment *assignment, const Determination *determination,
                          const Indexes *groups)
{
    Arena *scratch = arena_new(assignment->calculator.arena);
    uint32_t *firsts = NEW_ARRAY(scratch, uint32_t, groups->count);
    bool settled = true;
    vec_each (literal, &determination->left)
        settled = settled && refine(scratch, assignment, literal->atom->symbol, firsts);
    for (uint32_t example = 0; settled && example < groups->count; example++)
        partition_join(groups, example, firsts[example]);
    arena_free(scratch);
    return settled;
}

bool agreement_groups(Assignment *assignment, Indexes *groups)
{
    Arena *arena = assignment->calculator.arena;
    const Objects *told = assignment->told, *sources[] = {told, assignment->assumed};
    while (groups->count < told->theory->example_count)
        partition_add(arena, groups);
    vec_each (entry, &told->named.entries) {
        size_t first = entry->key >= OBJECT_ROW ? entry->key - OBJECT_ROW : SIZE_MAX;
        for (const Told *same = map_pointer(&told->named, entry->key); same; same = same->next) {
            first = first == SIZE_MAX ? same->example : first;
            if (same->example != SIZE_MAX)
                partition_join(groups, first, same->example);
        }
    }
    for (size_t i = 0; i < COUNT(sources) && sources[i]; i++)
        vec_each (determination, &sources[i]->determinations)
            if (!is_plain(arena, told, *determination) ||
                !join_agreeing(assignment, *determination, groups))
                return false;
    return true;
}
