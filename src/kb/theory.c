#include "kb/theory.h"

#include <string.h>

static void add_example(Theory *theory, const Statement *const *statement)
{
    const Table *table = (*statement)->kind == STATEMENT_TABLE ? (*statement)->table : NULL;
    ExampleRun *last = theory->runs.count ? &vec_last(&theory->runs) : NULL;
    const size_t count = table ? table->rows : 1;
    if (!table && last && !last->table && last->statements + last->count == statement)
        last->count++;
    else if (count > 0)
        vec_push(theory->arena, &theory->runs,
                 (ExampleRun){statement, table, theory->example_count, count});
    theory->example_count += count;
}

static void add_table(Theory *theory, const Table *table)
{
    vec_each (column, &table->columns) {
        uint64_t *known = map_at(theory->arena, &theory->attribute_of, column->attribute.predicate);
        if (!*known)
            *known = (uintptr_t)&column->attribute;
    }
}

static void add_statement(Theory *theory, const Statement *const *place)
{
    Arena *arena = theory->arena;
    const Statement *statement = *place;
    Statements *const lists[STATEMENT_BIAS + 1] = {
        [STATEMENT_SENTENCE] = &theory->sentences,   [STATEMENT_FACTS] = &theory->facts,
        [STATEMENT_EXAMPLE] = &theory->described,    [STATEMENT_QUERY] = &theory->queries,
        [STATEMENT_ATTRIBUTE] = &theory->attributes, [STATEMENT_DISTINCT] = &theory->distinct,
        [STATEMENT_TABLE] = &theory->tables,         [STATEMENT_TASK] = &theory->tasks,
    };
    if (lists[statement->kind])
        vec_push(arena, lists[statement->kind], statement);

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
    theory->unique_names |= statement->kind == STATEMENT_CLOSED;
    if (statement->kind == STATEMENT_CLOSED)
        vec_each (predicate, statement->closed)
            *map_at(arena, &theory->closed, *predicate) = (uintptr_t)statement;
}

static void gather_hypotheses(Theory *theory)
{
    Arena *arena = theory->arena;
    HashTable names = {0};
    VEC(Formulas) parts = {0};
    vec_each (place, &theory->statements) {
        const Statement *statement = *place;
        if (statement->kind != STATEMENT_HYPOTHESIS)
            continue;
        const uint64_t hash = hash_bytes(statement->name, strlen(statement->name));
        size_t index = parts.count;
        for (HashProbe probe = hash_probe(hash); hash_next(&names, &probe);)
            if (strcmp(theory->hypotheses.at[probe.index].name, statement->name) == 0)
                index = probe.index;
        if (index == parts.count) {
            hash_insert(arena, &names, hash, index);
            vec_push(arena, &parts, (Formulas){0});
            vec_push(arena, &theory->hypotheses,
                     (Hypothesis){statement->name, NULL, statement->span});
        }
        vec_push(arena, &parts.at[index], statement->sentence);
    }
    for (size_t i = 0; i < parts.count; i++)
        theory->hypotheses.at[i].sentence =
            formula_junction(arena, FORMULA_AND, parts.at[i].at, parts.at[i].count);
}

const Theory *theory_new(Arena *arena, Bank *bank, const Statement *const *statements, size_t count)
{
    Theory *theory = NEW(arena, Theory);
    theory->arena = arena;
    theory->bank = bank;
    theory->derived = NEW(arena, Map);
    theory->statements =
        (Statements){arena_copy(arena, statements, count * sizeof *statements), count, count};
    vec_each (place, &theory->statements)
        add_statement(theory, place);
    gather_hypotheses(theory);
    return theory;
}

typedef struct {
    const Theory *theory;
    Derivation *derive;
} Deriving;

static void derive_and_keep(Arena *scratch, void *context)
{
    const Deriving *deriving = context;
    const Theory *theory = deriving->theory;
    Arena *arena = arena_new(scratch);
    const void *result = deriving->derive(arena, theory);
    *map_at(theory->arena, theory->derived, (uintptr_t)deriving->derive) = (uintptr_t)result;
    arena_move(arena, theory->arena);
}

void *theory_derived(const Theory *theory, Derivation *derive)
{
    if (!map_find(theory->derived, (uintptr_t)derive))
        budget_finish(theory->arena, derive_and_keep, &(Deriving){theory, derive});
    return map_pointer(theory->derived, (uintptr_t)derive);
}

static const Statement *as_stored(Arena *arena, const Statement *statement)
{
    const Term *atom = statement->sentence->term;
    TermId *args = NEW_ARRAY(arena, TermId, atom->arity);
    for (uint32_t i = 0; i < atom->arity; i++)
        args[i] = atom->args[i]->id;
    const Facts facts = {atom->symbol, atom->arity, 1, args, &statement->span.start};
    const Statement stored = {STATEMENT_FACTS, .span = statement->span,
                              .facts = arena_copy(arena, &facts, sizeof facts)};
    return arena_copy(arena, &stored, sizeof stored);
}

static void *store_facts(Arena *arena, const Theory *theory)
{
    Map predicates = {0};
    vec_each (statement, &theory->facts)
        map_add(arena, &predicates, (*statement)->facts->predicate);
    Statements statements = {0};
    vec_each (place, &theory->statements) {
        const Statement *told = *place;
        const bool plain = told->kind == STATEMENT_SENTENCE && !told->name && !told->learned &&
                           told->sentence->kind == FORMULA_ATOM &&
                           map_find(&predicates, told->sentence->term->symbol);
        vec_push(arena, &statements, plain ? as_stored(arena, told) : told);
    }
    return (void *)theory_new(arena, theory->bank, statements.at, statements.count);
}

const Theory *theory_with_facts_stored(const Theory *theory)
{
    const bool applies =
        theory->facts.count && theory->sentences.count && !theory->closed.entries.count;
    return applies ? theory_derived(theory, store_facts) : theory;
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
    vec_each (hypothesis, &theory->hypotheses)
        if (strcmp(hypothesis->name, name) == 0)
            return hypothesis;
    return NULL;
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
    const uint32_t start = statement->facts->starts[index];
    return (Span){statement->span.source, start, start};
}
