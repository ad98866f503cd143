#include "kb/theory.h"

#include "kb/derived.h"

#include <string.h>

static void add_example(Theory *theory, const Statement *const *statement)
{
    const Table *table = (*statement)->kind == STATEMENT_TABLE ? (*statement)->table : NULL;
    ExampleRun *last = theory->runs.count ? &vec_last(&theory->runs) : NULL;
    const size_t count = table ? table->rows : 1;
    if (!table && last && !last->table && last->statements + last->count == statement)
        last->count++;
    else if (count > 0)
        vec_push(theory->lists, &theory->runs,
                 (ExampleRun){statement, table, theory->example_count, count});
    theory->example_count += count;
}

static void add_table(Theory *theory, const Table *table)
{
    vec_each (column, &table->columns) {
        uint64_t *known = map_at(theory->lists, &theory->attribute_of, column->attribute.predicate);
        if (!*known)
            *known = (uintptr_t)&column->attribute;
    }
}

static void add_closing(Theory *theory, const Statement *statement)
{
    theory->unique_names = true;
    vec_each (predicate, statement->closed)
        *map_at(theory->lists, &theory->closed, *predicate) = (uintptr_t)statement;
}

/* NULL if statements of the kind have no list of their own. */
static Statements *list_of(Theory *theory, StatementKind kind)
{
    Statements *const lists[STATEMENT_BIAS + 1] = {
        [STATEMENT_SENTENCE] = &theory->sentences,   [STATEMENT_FACTS] = &theory->facts,
        [STATEMENT_EXAMPLE] = &theory->described,    [STATEMENT_QUERY] = &theory->queries,
        [STATEMENT_ATTRIBUTE] = &theory->attributes, [STATEMENT_DISTINCT] = &theory->distinct,
        [STATEMENT_CLOSED] = &theory->closings,      [STATEMENT_TABLE] = &theory->tables,
        [STATEMENT_TASK] = &theory->tasks,
    };
    return lists[kind];
}

static void add_statement(Theory *theory, const Statement *const *place)
{
    Arena *arena = theory->lists;
    const Statement *statement = *place;
    Statements *list = list_of(theory, statement->kind);
    if (list)
        vec_push(arena, list, statement);

    if (statement->kind == STATEMENT_EXAMPLE || statement->kind == STATEMENT_TABLE)
        add_example(theory, place);
    if (statement->kind == STATEMENT_TABLE)
        add_table(theory, statement->table);
    if (statement->kind == STATEMENT_LEFT_OUT)
        *map_at(arena, &theory->left_out, statement->left_out->predicate) = (uintptr_t)statement;
    if (statement->kind == STATEMENT_BIAS)
        theory->bias = statement->bias;
    if (statement->kind == STATEMENT_ATTRIBUTE)
        *map_at(arena, &theory->attribute_of, statement->attribute->predicate) =
            (uintptr_t)statement->attribute;
    if (statement->kind == STATEMENT_CLOSED)
        add_closing(theory, statement);
}

/* The count of hypotheses if there is none. */
static size_t find_hypothesis(const Theory *theory, const char *name)
{
    for (HashProbe probe = hash_probe(hash_bytes(name, strlen(name)));
         hash_next(&theory->hypothesis_names, &probe);)
        if (strcmp(theory->hypotheses.at[probe.index].name, name) == 0)
            return probe.index;
    return theory->hypotheses.count;
}

/* Takes those of the statements from `first` on. False if one goes on with an earlier hypothesis.
 */
static bool gather_hypotheses(Theory *theory, size_t first)
{
    Arena *arena = theory->lists;
    const size_t known = theory->hypotheses.count;
    VEC(Formulas) parts = {0};
    for (size_t i = first; i < theory->statements.count; i++) {
        const Statement *statement = theory->statements.at[i];
        if (statement->kind != STATEMENT_HYPOTHESIS)
            continue;
        const char *name = statement->name;
        const size_t index = find_hypothesis(theory, name);
        if (index < known)
            return false;
        if (index - known == parts.count) {
            hash_insert(arena, &theory->hypothesis_names, hash_bytes(name, strlen(name)), index);
            vec_push(arena, &parts, (Formulas){0});
            vec_push(arena, &theory->hypotheses, (Hypothesis){name, NULL, statement->span});
        }
        vec_push(arena, &parts.at[index - known], statement->sentence);
    }
    for (size_t i = 0; i < parts.count; i++)
        theory->hypotheses.at[known + i].sentence =
            formula_junction(arena, FORMULA_AND, parts.at[i].at, parts.at[i].count);
    return true;
}

/* Adds the statements that the theory lacks. There must be room, as runs point into its list. */
static bool extend(Theory *theory, const Statement *const *statements, size_t count)
{
    const size_t first = theory->statements.count;
    for (size_t i = first; i < count; i++) {
        theory->statements.at[i] = statements[i];
        add_statement(theory, &theory->statements.at[i]);
    }
    theory->statements.count = count;
    return gather_hypotheses(theory, first);
}

static void start_lists(Theory *theory, Arena *lists, size_t room)
{
    *theory = (Theory){theory->arena, theory->bank, .derived = theory->derived, .lists = lists};
    theory->statements =
        (Statements){arena_alloc(lists, room * sizeof(const Statement *)), 0, room};
}

const Theory *theory_new(Arena *arena, Bank *bank, const Statement *const *statements, size_t count)
{
    Theory *theory = NEW(arena, Theory);
    *theory = (Theory){arena, bank, .derived = NEW(arena, Map)};
    start_lists(theory, arena, count);
    extend(theory, statements, count);
    return theory;
}

/* Keeps the first `count` statements. False if one of the others cannot simply be taken out. */
static bool shorten(Theory *theory, size_t count)
{
    const size_t closings = theory->closings.count;
    for (; theory->statements.count > count; theory->statements.count--) {
        const StatementKind kind = vec_last(&theory->statements)->kind;
        if (kind != STATEMENT_SENTENCE && kind != STATEMENT_FACTS && kind != STATEMENT_QUERY &&
            kind != STATEMENT_CLOSED)
            return false;
        list_of(theory, kind)->count--;
    }
    theory->reclosed |= theory->closings.count < closings;
    return true;
}

void theory_reclose(Theory *theory, size_t index, const Statement *closing)
{
    vec_each (place, &theory->closings)
        if (*place == theory->statements.at[index])
            *place = closing;
    theory->statements.at[index] = closing;
    theory->reclosed = true;
}

static void close_again(Theory *theory)
{
    theory->reclosed = theory->unique_names = false;
    theory->closed.entries.count = 0;
    hash_release(theory->lists, &theory->closed.table);
    vec_each (statement, &theory->closings)
        add_closing(theory, *statement);
}

void theory_update(Theory *theory, const Statement *const *statements, size_t count, size_t same)
{
    derived_outdate(theory, same);
    if (same > 0 && count <= theory->statements.capacity && shorten(theory, same) &&
        extend(theory, statements, count)) {
        if (theory->reclosed)
            close_again(theory);
        return;
    }
    if (theory->lists != theory->arena)
        arena_free(theory->lists);
    theory->lists = theory->arena;
    start_lists(theory, arena_new(theory->arena), count + count / 4 + 16);
    extend(theory, statements, count);
}

const ExampleRun *theory_run(const Theory *theory, size_t example)
{
    size_t low = 0, high = theory->runs.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(theory->runs.at[middle].first <= example ? &low : &high) = middle;
    }
    return &theory->runs.at[low];
}

Literal theory_classification(const Theory *theory, size_t example)
{
    const ExampleRun *run = theory_run(theory, example);
    const size_t row = example - run->first;
    if (!run->table)
        return run->statements[row]->classification;
    const Term *object = table_object(theory->bank, run->table, row);
    return (Literal){term_unary(theory->bank, run->table->goal, object),
                     bitset_has(run->table->positive, row)};
}

Example theory_example(Arena *arena, const Theory *theory, size_t example)
{
    const ExampleRun *run = theory_run(theory, example);
    const size_t row = example - run->first;
    const Literal classification = theory_classification(theory, example);
    if (!run->table)
        return (Example){classification, run->statements[row]->sentence,
                         run->statements[row]->span};

    Formulas cells = {0};
    vec_each (column, &run->table->columns) {
        const uint32_t cell = column_cell(column, row);
        if (cell == CELL_UNKNOWN)
            continue;
        const Term *atom =
            term_binary(theory->bank, column->attribute.predicate, classification.atom->args[0],
                        column->attribute.values.at[cell - 1]);
        vec_push(arena, &cells, formula_atom(arena, atom));
    }
    return (Example){classification,
                     cells.count ? formula_junction(arena, FORMULA_AND, cells.at, cells.count)
                                 : NULL,
                     table_row_span(run->table, row)};
}

const Hypothesis *theory_hypothesis(const Theory *theory, const char *name)
{
    const size_t index = find_hypothesis(theory, name);
    return index < theory->hypotheses.count ? &theory->hypotheses.at[index] : NULL;
}

const Attribute *theory_attribute(const Theory *theory, Symbol predicate)
{
    return map_pointer(&theory->attribute_of, predicate);
}

const Term *facts_atom(Bank *bank, const Facts *facts, size_t index)
{
    const size_t bytes = facts->arity * sizeof(const Term *);
    const Term **args = arena_alloc(bank->arena, bytes);
    for (uint32_t i = 0; i < facts->arity; i++)
        args[i] = term_by_id(bank, facts->args[index * facts->arity + i]);
    const Term *atom = term_make(bank, facts->predicate, args);
    arena_release(bank->arena, args, bytes);
    return atom;
}

Span facts_span(const Statement *statement, size_t index)
{
    const FactPlace place = statement->facts->places[index];
    return (Span){statement->span.source, place.start, place.end};
}
