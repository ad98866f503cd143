#include "eval/object/population.h"

#include "eval/object/reckon.h"

void population_set(Population *population, uint32_t member, Setting setting)
{
    Entries *entries = map_pointer(&population->settings, setting.trait);
    if (!entries) {
        entries = NEW(population->arena, Entries);
        *map_at(population->arena, &population->settings, setting.trait) = (uintptr_t)entries;
    }
    vec_push(population->arena, entries, (Entry){member, setting.value});
}

void population_require(Population *population, uint32_t member, Wire condition)
{
    uint64_t *remainder = map_at(population->arena, &population->remainders, member);
    *remainder = circuit_and(&population->lexicon->circuit, *remainder, condition);
}

uint32_t population_original(const Population *population, uint32_t member)
{
    const uint64_t *original = map_find(&population->twins, member);
    return original ? *original : member;
}

static const Column *column_in(const ExampleRun *run, Trait trait)
{
    return trait >> 32 ? NULL : table_column(run->table, trait);
}

static bool differs_from_cell(const Population *population, Trait trait, Entry entry)
{
    vec_each (run, &population->tables) {
        const Column *column =
            entry.member - run->first < run->count ? column_in(run, trait) : NULL;
        const uint32_t cell =
            column ? column_cell(column, entry.member - run->first) : CELL_UNKNOWN;
        if (cell != CELL_UNKNOWN)
            return column->attribute.values.at[cell - 1]->id != entry.value;
    }
    return false;
}

size_t population_find_clash(Arena *scratch, const Population *population)
{
    const size_t traits = population->settings.entries.count;
    struct {
        uint32_t trait, value;
    } *latest = arena_array(scratch, traits ? population->size : 0, sizeof *latest);
    for (size_t i = 0; i < traits; i++) {
        const Trait trait = population->settings.entries.at[i].key;
        const Entries *entries = map_pointer(&population->settings, trait);
        vec_each (entry, entries) {
            budget_spend(1);
            if ((latest[entry->member].trait == i + 1 &&
                 latest[entry->member].value != entry->value) ||
                differs_from_cell(population, trait, *entry))
                return entry->member;
            latest[entry->member].trait = i + 1;
            latest[entry->member].value = entry->value;
        }
    }
    return population->size;
}

/* Lists the values that are told, and maps the id of each to its code. */
static void gather_values(Arena *scratch, const Population *population, Trait trait, Terms *values,
                          Map *codes)
{
    const Bank *bank = population->lexicon->theory->bank;
    const Entries *entries = map_pointer(&population->settings, trait);
    vec_each (run, &population->tables) {
        const Column *column = column_in(run, trait);
        for (size_t i = 0; column && i < column->attribute.values.count; i++)
            map_add(scratch, codes, column->attribute.values.at[i]->id);
    }
    for (size_t i = 0; entries && i < entries->count; i++)
        map_add(scratch, codes, entries->at[i].value);
    vec_each (entry, &codes->entries)
        vec_push(population->arena, values, term_by_id(bank, entry->key));
    values_sort(scratch, bank, values);
    for (size_t i = 0; i < values->count; i++)
        *map_find(codes, values->at[i]->id) = i + 1;
}

static void copy_tables(Arena *scratch, const Population *population, Trait trait, const Map *codes,
                        void *cells, unsigned width)
{
    vec_each (run, &population->tables) {
        const Column *column = column_in(run, trait);
        if (!column)
            continue;
        const Terms *values = &column->attribute.values;
        uint32_t *map = NEW_ARRAY(scratch, uint32_t, values->count + 1);
        for (size_t i = 0; i < values->count; i++)
            map[i + 1] = *map_find(codes, values->at[i]->id);
        cells_recode((char *)cells + run->first * width, width, column->cells, column->width,
                     run->count, map);
    }
}

static const Column *merge_column(const Population *population, Trait trait)
{
    Arena *scratch = arena_new(population->arena);
    const bool valued = !(trait >> 32) && theory_attribute(population->lexicon->theory, trait);
    Column *column = NEW(population->arena, Column);
    Map codes = {0};
    if (valued)
        gather_values(scratch, population, trait, &column->attribute.values, &codes);
    const unsigned width = column->width = cells_width(column->attribute.values.count);
    void *cells = arena_array(population->arena, population->size, width);
    copy_tables(scratch, population, trait, &codes, cells, width);
    const Entries *entries = map_pointer(&population->settings, trait);
    for (size_t i = 0; entries && i < entries->count; i++) {
        const Entry entry = entries->at[i];
        budget_spend(1);
        cells_set(cells, width, entry.member,
                  valued ? *map_find(&codes, entry.value) : entry.value);
    }
    vec_each (twin, &population->twins.entries)
        cells_set(cells, width, twin->key, cells_get(cells, width, twin->value));
    column->cells = cells;
    column->unknown = column_count_unknown(column, population->size);
    arena_free(scratch);
    return column;
}

const Column *population_column(Population *population, Trait trait)
{
    if (map_find(&population->columns, trait))
        return map_pointer(&population->columns, trait);
    const Column *column = NULL;
    bool merged = map_find(&population->settings, trait);
    vec_each (run, &population->tables) {
        const Column *own = column_in(run, trait);
        column = own ? own : column;
        merged |= own && run->count < population->size;
    }
    if (merged)
        column = merge_column(population, trait);
    *map_at(population->arena, &population->columns, trait) = (uintptr_t)column;
    return column;
}

const double *population_nears(Population *population, Trait trait)
{
    if (map_find(&population->nears, trait))
        return map_pointer(&population->nears, trait);
    const Terms *values = &population_column(population, trait)->attribute.values;
    double *nears = NEW_ARRAY(population->arena, double, values->count + 1);
    nears[CELL_UNKNOWN] = 1; /* Any ordinary number: it is never used, but is computed with. */
    for (size_t i = 0; i < values->count; i++) {
        budget_spend(5);
        nears[i + 1] = reckon_near(number_value(population->lexicon->theory->bank, values->at[i]));
    }
    *map_at(population->arena, &population->nears, trait) = (uintptr_t)nears;
    return nears;
}
