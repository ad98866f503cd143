/* How a problem uses each attribute, and from that how much it is told of tables and declarations.
 */
#include "decide/premises/gatherer.h"
#include "kb/differences.h"
#include "logic/print.h"

enum { FEW_VALUES = 64 };

static Premise column_origin(const Gatherer *gatherer, const Statement *table, Symbol column)
{
    const char *name = string_format(gatherer->arena, "column %s",
                                     print_symbol(gatherer->arena, gatherer->theory->bank, column));
    return (Premise){NULL, PREMISE_DECLARATION, name, table->span};
}

static void open_use(Gatherer *gatherer, const Attribute *attribute, Premise origin)
{
    Arena *arena = gatherer->arena;
    NotedUse *noted = map_pointer(&gatherer->use_of, attribute->predicate);
    if (!noted) {
        noted = NEW(arena, NotedUse);
        noted->use.attribute = theory_attribute(gatherer->theory, attribute->predicate);
        noted->use.origin = origin;
        vec_push(arena, &gatherer->uses, noted);
        *map_at(arena, &gatherer->use_of, attribute->predicate) = (uintptr_t)noted;
    }
    if (attribute->domain != SYMBOL_NONE) {
        *map_at(arena, &gatherer->polarities, attribute->domain) = POLARITY_BOTH;
        noted->mentioned = true;
    }
    if (attribute->flag_value)
        *map_at(arena, &gatherer->use_of, attribute->flag) = (uintptr_t)noted;
    vec_each (category, &attribute->categories)
        *map_at(arena, &gatherer->use_of, category->predicate) = (uintptr_t)noted;
}

void attribute_uses_open(Gatherer *gatherer)
{
    vec_each (statement, &gatherer->theory->attributes)
        open_use(gatherer, (*statement)->attribute,
                 (Premise){NULL, PREMISE_DECLARATION, NULL, (*statement)->span});
    vec_each (table, &gatherer->theory->tables)
        vec_each (column, &(*table)->table->columns)
            open_use(gatherer, &column->attribute,
                     column_origin(gatherer, *table, column->attribute.predicate));
}

static void note_value(Arena *arena, NotedUse *noted, const Term *value)
{
    if (map_add(arena, &noted->seen, value->id))
        vec_push(arena, &noted->use.values, value);
}

void attribute_uses_note(Gatherer *gatherer, const Term *atom, Polarity polarity)
{
    NotedUse *noted = map_pointer(&gatherer->use_of, atom->symbol);
    if (!noted)
        return;
    noted->mentioned = true;
    if (atom->symbol != noted->use.attribute->predicate)
        return;
    const Term *value = atom->args[1];
    if (value->arity == 0 && !term_is_variable(value)) {
        note_value(gatherer->arena, noted, value);
    } else {
        noted->use.open_place = true;
        gatherer->merges |= polarity & POLARITY_POSITIVE;
    }
}

static bool is_needed(const Gatherer *gatherer, const NotedUse *noted)
{
    return noted->mentioned || gatherer->question->in_full;
}

/* A long list of values costs its length for every object. It can go unsaid if one of them, which
 * no sentence speaks of, is free for whatever needs a value. */
static bool is_roomy(const Gatherer *gatherer, const AttributeUse *use)
{
    const Attribute *attribute = use->attribute;
    if (!attribute->complete || attribute->values.count <= FEW_VALUES)
        return false;
    return gatherer_is_sparing(gatherer) ||
           (!use->open_place && !gatherer->merges && attribute->categories.count == 0 &&
            use->values.count < attribute->values.count);
}

/* Flags and categories speak of values without naming them. */
static void add_implied_values(Gatherer *gatherer)
{
    Arena *arena = gatherer->arena;
    Map flags = {0};
    vec_each (table, &gatherer->theory->tables) {
        vec_each (column, &(*table)->table->columns) {
            const Attribute *attribute = &column->attribute;
            if (!attribute->flag_value ||
                !(gatherer->question->in_full ||
                  map_find(&gatherer->polarities, attribute->flag)) ||
                !map_add(arena, &flags, hash_mix(attribute->flag, attribute->flag_value->id)))
                continue;
            note_value(arena, map_pointer(&gatherer->use_of, attribute->flag),
                       attribute->flag_value);
            declare_flag(arena, gatherer->theory->bank, attribute,
                         column_origin(gatherer, *table, attribute->predicate),
                         &gatherer->premises);
        }
    }
    vec_each (place, &gatherer->uses) {
        NotedUse *noted = *place;
        noted->use.roomy = is_roomy(gatherer, &noted->use);
        if (noted->use.attribute->complete && is_needed(gatherer, noted) && !noted->use.roomy)
            vec_each (value, &noted->use.attribute->values)
                note_value(arena, noted, *value);
        noted->use.spoken = noted->use.values.count;
    }
}

static void add_row(Gatherer *gatherer, const ExampleRun *run, size_t row, Terms *objects)
{
    Arena *arena = gatherer->arena;
    Bank *bank = gatherer->theory->bank;
    const Term *object = table_object(bank, run->table, row);
    Formulas cells = {0};
    budget_spend(30 + 10 * run->table->columns.count);
    vec_each (column, &run->table->columns) {
        NotedUse *noted = map_pointer(&gatherer->use_of, column->attribute.predicate);
        const uint32_t cell = column_cell(column, row);
        if (cell == CELL_UNKNOWN || !is_needed(gatherer, noted))
            continue;
        const Term *value = column->attribute.values.at[cell - 1];
        note_value(arena, noted, value);
        vec_push(
            arena, &cells,
            formula_atom(arena, term_binary(bank, column->attribute.predicate, object, value)));
    }
    vec_push(arena, objects, object);
    if (cells.count)
        vec_push(arena, &gatherer->premises,
                 premise_of_example(arena, gatherer->theory, run->first + row, PREMISE_DESCRIPTION,
                                    formula_junction(arena, FORMULA_AND, cells.at, cells.count)));
    vec_release(arena, &cells);
}

static void add_rows(Gatherer *gatherer)
{
    const Theory *theory = gatherer->theory;
    Terms objects = {0};
    for (size_t i = 0; theory->tables.count && i < gatherer_example_count(gatherer); i++) {
        const size_t example = gatherer_example(gatherer, i);
        const ExampleRun *run = theory_run(theory, example);
        if (run->table)
            add_row(gatherer, run, example - run->first, &objects);
    }
    if (objects.count && gatherer->merges)
        declare_distinct(gatherer->arena, theory->bank, &objects,
                         (Premise){NULL, PREMISE_DECLARATION, "each row is its own object",
                                   theory->tables.at[0]->span},
                         &gatherer->premises);
}

static Map names_in_play(const Gatherer *gatherer, const Premises *further)
{
    Map in_play = {0};
    for (int i = 0; i < 2; i++)
        vec_each (premise, i ? further : &gatherer->premises)
            formula_symbols(gatherer->arena, premise->formula, &in_play);
    vec_each (atom, &gatherer->question->atoms)
        term_symbols(gatherer->arena, *atom, POLARITY_BOTH, &in_play);
    return in_play;
}

/* Where names can be merged, it matters that two are values of one attribute, even if the problem
 * has neither the attribute nor the rows that say so. */
static void add_values_in_play(Gatherer *gatherer, const Map *in_play)
{
    const Theory *theory = gatherer->theory;
    vec_each (place, &gatherer->uses) {
        NotedUse *noted = *place;
        vec_each (symbol, &in_play->entries) {
            const Term *constant = symbol_info(theory->bank, symbol->key)->constant;
            budget_spend(3);
            if (constant && theory_has_value(theory, noted->use.attribute->predicate, constant))
                note_value(gatherer->arena, noted, constant);
        }
        if (!is_needed(gatherer, noted))
            declare_distinct(gatherer->arena, theory->bank, &noted->use.values, noted->use.origin,
                             &gatherer->premises);
    }
}

static void add_distinctions(Gatherer *gatherer, const Map *in_play, bool by_equality)
{
    Arena *arena = gatherer->arena;
    const bool sparing = gatherer_is_sparing(gatherer);
    vec_each (statement, &gatherer->theory->distinct) {
        Terms names = sparing ? (Terms){0} : *(*statement)->distinct;
        for (size_t i = 0; sparing && i < (*statement)->distinct->count; i++)
            if (map_find(in_play, (*statement)->distinct->at[i]->symbol))
                vec_push(arena, &names, (*statement)->distinct->at[i]);
        if (gatherer->merges || by_equality || names.count <= FEW_NAMES)
            declare_distinct(arena, gatherer->theory->bank, &names,
                             (Premise){NULL, PREMISE_DECLARATION, NULL, (*statement)->span},
                             &gatherer->premises);
    }
}

static void add_declarations(Gatherer *gatherer, const Premises *further)
{
    Bank *bank = gatherer->theory->bank;
    const bool merges_values = gatherer->merges && gatherer->uses.count;
    const Map in_play =
        merges_values || (gatherer_is_sparing(gatherer) && gatherer->theory->distinct.count)
            ? names_in_play(gatherer, further)
            : (Map){0};
    if (merges_values)
        add_values_in_play(gatherer, &in_play);
    bool by_equality = false;
    vec_each (place, &gatherer->uses) {
        NotedUse *noted = *place;
        noted->use.merges = gatherer->merges;
        noted->use.open_place |= gatherer->question->in_full;
        if (is_needed(gatherer, noted))
            declare_attribute(gatherer->arena, bank, &noted->use, &gatherer->premises);
        by_equality |= noted->use.open_place;
    }
    add_distinctions(gatherer, &in_play, by_equality);
}

void attribute_uses_declare(Gatherer *gatherer, const Premises *further)
{
    add_implied_values(gatherer);
    add_rows(gatherer);
    add_declarations(gatherer, further);
}
