#include "eval/least/database.h"

#include "eval/least/stored.h"

typedef struct {
    int32_t end; /* The row after the last one that it gave. */
    const Premise *source;
} Origin;

typedef struct {
    VEC(const ToldFact *) facts;
    Relation *told, *derived;
    int32_t stored; /* The first rows are those of stored_facts. */
    VEC(Origin) origins;
} Entry;

typedef struct {
    Arena *arena;
    Map entries;
} Database;

static Entry *entry_of(Database *database, Symbol predicate)
{
    Entry *entry = map_pointer(&database->entries, predicate);
    if (!entry) {
        entry = NEW(database->arena, Entry);
        *map_at(database->arena, &database->entries, predicate) = (uintptr_t)entry;
    }
    return entry;
}

static void *database_derive(Arena *arena, const Theory *theory)
{
    Database *database = NEW(arena, Database);
    database->arena = arena;
    vec_each (fact, &rules_told(theory)->facts) {
        Entry *entry = entry_of(database, fact->atom->symbol);
        vec_push(arena, &entry->facts, fact);
        budget_spend(3);
    }
    return database;
}

typedef struct {
    Arena *arena;
    Entry *entry;
    VEC(TermId) tuples;
    int32_t count;
} Gathering;

static void note_origin(Gathering *gathering, const Premise *source)
{
    vec_push(gathering->arena, &gathering->entry->origins, (Origin){gathering->count, source});
}

static void gather_fact(Gathering *gathering, const Term *atom, const Premise *source)
{
    for (uint32_t i = 0; i < atom->arity; i++)
        vec_push(gathering->arena, &gathering->tuples, atom->args[i]->id);
    gathering->count++;
    note_origin(gathering, source);
}

static void gather_column(Gathering *gathering, Bank *bank, const Statement *statement,
                          const Column *column, bool flag)
{
    const Attribute *attribute = &column->attribute;
    for (size_t row = 0; row < statement->table->rows; row++) {
        const uint32_t cell = column_cell(column, row);
        budget_spend(15);
        if (cell == CELL_UNKNOWN ||
            (flag && attribute->values.at[cell - 1] != attribute->flag_value))
            continue;
        vec_push(gathering->arena, &gathering->tuples,
                 table_object(bank, statement->table, row)->id);
        if (!flag)
            vec_push(gathering->arena, &gathering->tuples, attribute->values.at[cell - 1]->id);
        gathering->count++;
    }
    const Premise source = {.role = PREMISE_DESCRIPTION, .span = statement->span};
    note_origin(gathering, arena_copy(gathering->arena, &source, sizeof source));
}

static bool column_gives(const Column *column, Symbol predicate)
{
    return column->attribute.predicate == predicate || column->attribute.flag == predicate;
}

/* The atom as one of `predicate`, which is the column's or its flag; NULL if it is none. */
static const Term *as_cell(Bank *bank, const Attribute *column, Symbol predicate, const Term *atom)
{
    if (atom->symbol == predicate)
        return atom;
    if (column->flag_value && atom->symbol == column->flag)
        return term_binary(bank, predicate, atom->args[0], column->flag_value);
    return atom->symbol == column->predicate && atom->args[1] == column->flag_value
               ? term_unary(bank, predicate, atom->args[0])
               : NULL;
}

/* Sentences and descriptions may give a column's value for objects that are no rows. */
static void gather_told_cells(Gathering *gathering, const Theory *theory, const Attribute *column,
                              Symbol predicate)
{
    Formulas parts = {0};
    vec_each (premise, &rules_told(theory)->rest) {
        parts.count = 0;
        formula_flatten(gathering->arena, premise->formula, FORMULA_AND, &parts);
        budget_spend(parts.count);
        vec_each (part, &parts) {
            const bool plain = (*part)->kind == FORMULA_ATOM && (*part)->term->depth == 2;
            const Term *cell =
                plain ? as_cell(theory->bank, column, predicate, (*part)->term) : NULL;
            if (cell)
                gather_fact(gathering, cell, premise);
        }
    }
    vec_release(gathering->arena, &parts);
}

static Relation *gather(Arena *arena, const Theory *theory, Entry *entry, Symbol predicate,
                        uint32_t arity)
{
    budget_spend(100);
    Relation *stored = stored_facts(theory, predicate);
    Gathering gathering = {.arena = arena, .entry = entry, .count = stored ? stored->count : 0};
    entry->stored = gathering.count;
    entry->origins.count = 0;
    if (stored && entry->facts.count == 0 && theory_is_closed(theory, predicate))
        return stored;

    for (size_t i = 0; i < (size_t)entry->stored * arity; i++)
        vec_push(arena, &gathering.tuples, stored->tuples[i]);
    vec_each (fact, &entry->facts)
        gather_fact(&gathering, (*fact)->atom, (*fact)->source);
    const Attribute *attribute = NULL;
    vec_each (statement, &theory->tables) {
        vec_each (column, &(*statement)->table->columns) {
            if (!column_gives(column, predicate))
                continue;
            gather_column(&gathering, theory->bank, *statement, column, arity == 1);
            attribute = &column->attribute;
        }
    }
    if (attribute)
        gather_told_cells(&gathering, theory, attribute, predicate);
    return relation_over(arena, arity, gathering.tuples.at, (size_t)gathering.count);
}

Relation *database_told(const Theory *theory, Symbol predicate)
{
    Database *database = theory_derived(theory, database_derive);
    Entry *entry = entry_of(database, predicate);
    if (!entry->told)
        entry->told = gather(database->arena, theory, entry, predicate,
                             symbol_info(theory->bank, predicate)->arity);
    return entry->told;
}

Premise database_source(const Theory *theory, Symbol predicate, int32_t row)
{
    const Entry *entry = entry_of(theory_derived(theory, database_derive), predicate);
    if (row < entry->stored)
        return (Premise){.role = PREMISE_BACKGROUND, .span = stored_span(theory, predicate, row)};
    size_t low = 0;
    for (size_t high = entry->origins.count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (entry->origins.at[middle].end > row)
            high = middle;
        else
            low = middle + 1;
    }
    Premise source = *entry->origins.at[low].source;
    source.formula = NULL;
    return source;
}

Relation *database_derived(const Theory *theory, Symbol predicate)
{
    const Database *database = theory_derived(theory, database_derive);
    const Entry *entry = map_pointer(&database->entries, predicate);
    return entry ? entry->derived : NULL;
}

Relation *database_keep(const Theory *theory, Symbol predicate, const Relation *extension)
{
    Database *database = theory_derived(theory, database_derive);
    Entry *entry = entry_of(database, predicate);
    const size_t count = (size_t)extension->count;
    if (!entry->derived)
        entry->derived = relation_over(database->arena, extension->arity,
                                       arena_copy(database->arena, extension->tuples,
                                                  count * extension->arity * sizeof(TermId)),
                                       count);
    return entry->derived;
}
