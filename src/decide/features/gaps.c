#include "decide/features/gaps.h"

#include "decide/backbone.h"

#define FIRST_STEPS (2 * STEPS_PER_MS)
#define LAST_STEPS (200 * STEPS_PER_MS)

/* What the background and descriptions say with a predicate, apart from table cells. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    Map values; /* Predicate to Terms, the constants that stand in its value place. */
    Map open;   /* The attributes with something else there. */
    Map seen;
    bool equality;
} Mentions;

static void mention(Mentions *mentions, Symbol predicate, const Term *value)
{
    Terms *values = map_pointer(&mentions->values, predicate);
    if (!values) {
        values = NEW(mentions->arena, Terms);
        *map_at(mentions->arena, &mentions->values, predicate) = (uintptr_t)values;
    }
    if (value && (value->arity || term_is_variable(value)))
        map_add(mentions->arena, &mentions->open, predicate);
    else if (value && map_add(mentions->arena, &mentions->seen, property_of(predicate, value)))
        vec_push(mentions->arena, values, value);
}

static bool mention_atom(const Term *atom, Polarity polarity, void *context)
{
    Mentions *mentions = context;
    const Group *group = map_pointer(&form_of(mentions->theory)->abstraction->groups, atom->symbol);
    budget_spend(5);
    mentions->equality |= atom->symbol == SYMBOL_EQUAL && polarity != POLARITY_NEGATIVE;
    if (group)
        mention(mentions, group->attribute->predicate, group->values.at[0]);
    else if (theory_attribute(mentions->theory, atom->symbol))
        mention(mentions, atom->symbol, atom->args[1]);
    return true;
}

static void *derive_mentions(Arena *arena, const Theory *theory)
{
    Mentions *mentions = NEW(arena, Mentions);
    *mentions = (Mentions){.arena = arena, .theory = theory};
    vec_each (place, &theory->statements) {
        const Statement *statement = *place;
        if ((statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_EXAMPLE) &&
            statement->sentence)
            formula_each_atom(statement->sentence, POLARITY_POSITIVE, mention_atom, mentions);
        if (statement->kind != STATEMENT_FACTS ||
            !theory_attribute(theory, statement->facts->predicate))
            continue;
        for (size_t i = 0; i < statement->facts->count; i++)
            mention_atom(facts_atom(theory->bank, statement->facts, i), POLARITY_POSITIVE,
                         mentions);
    }
    return mentions;
}

static void list_general_values(Arena *scratch, const MonadicForm *form, const Attribute *attribute,
                                const Column *told, Gaps *gaps)
{
    const Mentions *mentions = theory_derived(form->theory, derive_mentions);
    const Terms *spoken = map_pointer(&mentions->values, attribute->predicate);
    const bool copied = mentions->equality || map_find(&mentions->open, attribute->predicate);
    gaps->needed = spoken || copied || attribute->domain != SYMBOL_NONE;
    for (size_t i = 0; spoken && !attribute->complete && i < spoken->count; i++)
        if (abstraction_admits(form->abstraction, attribute, spoken->at[i]))
            vec_push(scratch, &gaps->values, spoken->at[i]);
    for (size_t i = 0; copied && told && !attribute->complete && i < told->attribute.values.count;
         i++)
        if (!map_find(&mentions->seen,
                      property_of(attribute->predicate, told->attribute.values.at[i])))
            vec_push(scratch, &gaps->values, told->attribute.values.at[i]);
}

/* Of an open attribute, only a value that the laws or the remainders name can be entailed. */
static void list_named_values(Arena *scratch, const MonadicForm *form, Property property,
                              Gaps *gaps)
{
    Map seen = {0};
    for (size_t i = 0; i < form->background_tests; i++) {
        const Test *test = &form->abstraction->tests.at[i];
        if (test->property == property && test->value &&
            (test->relation == SYMBOL_EQUAL || test->attribute->numeric) &&
            map_add(scratch, &seen, test->value->id))
            vec_push(scratch, &gaps->values, test->value);
    }
}

Gaps gaps_find(Arena *scratch, const MonadicForm *form, Symbol predicate, const Column *told)
{
    const Attribute *attribute = theory_attribute(form->theory, predicate);
    const Property property = property_of(predicate, NULL);
    Gaps gaps = {.needed = true,
                 .general = !form->exact || map_find(&form->component_predicates, predicate) ||
                            theory_is_closed(form->theory, predicate)};
    if ((told && told->unknown == 0) || (form->exact && !form->consistent))
        return (Gaps){0};
    if (!gaps.general)
        gaps.needed = map_find(&form->of_examples->cluster_of, property);
    if (attribute && gaps.general)
        list_general_values(scratch, form, attribute, told, &gaps);
    else if (attribute && gaps.needed && !attribute->complete)
        list_named_values(scratch, form, property, &gaps);
    if (attribute && attribute->complete) {
        gaps.needed |= attribute->values.count == 1;
        gaps.values = gaps.needed ? attribute->values : (Terms){0};
    }
    return gaps;
}

typedef struct {
    Arena *scratch;
    const MonadicForm *form;
    const Features *features;
    const Feature *feature;
    const Gaps *gaps;
} Filler;

/* Gives the code to the unknown cells of the examples that cannot fail the condition. */
static void fill_where(const Filler *filler, Wire condition, uint32_t code)
{
    Coverage *coverage = filler->form->of_examples;
    const Column *column = &filler->feature->column;
    Word *doubtful = bitset_new(filler->scratch, coverage->size);
    coverage_prepare(filler->scratch, coverage, condition);
    coverage_possible(filler->scratch, coverage, wire_not(condition), coverage->everyone, doubtful,
                      &(Undecided){.arena = filler->scratch});
    budget_spend(filler->features->count / 4);
    for (size_t row = 0; row < filler->features->count; row++)
        if (!bitset_has(doubtful, features_example(filler->features, row)))
            cells_set(filler->gaps->cells, column->width, row, code);
    arena_release(filler->scratch, doubtful, coverage->words * sizeof *doubtful);
}

static void fill_locally(const Filler *filler)
{
    Abstraction *abstraction = filler->form->abstraction;
    const Feature *feature = filler->feature;
    const Symbol predicate = feature->column.attribute.predicate;
    const Attribute *attribute = theory_attribute(filler->form->theory, predicate);
    if (!attribute) {
        const Wire holds = abstraction_holds(abstraction, property_of(predicate, NULL));
        fill_where(filler, holds, CODE_TRUE);
        fill_where(filler, wire_not(holds), CODE_FALSE);
        return;
    }
    vec_each (value, &filler->gaps->values)
        fill_where(filler, abstraction_test(abstraction, attribute, SYMBOL_EQUAL, *value),
                   feature_code(feature, *value));
    if (feature->absent)
        fill_where(filler, wire_not(abstraction_has_value(abstraction, attribute)),
                   feature->absent);
}

/* A cell, and the codes that it gets if an atom is entailed or refuted. */
typedef struct {
    const Gaps *gaps;
    uint32_t row, if_true, if_false;
} Pending;

typedef struct {
    Terms atoms;
    VEC(Pending) cells;
} Agenda;

static void put(const Filler *filler, Agenda *agenda, const Term *atom, Pending cell)
{
    budget_spend(20);
    vec_push(filler->scratch, &agenda->atoms, atom);
    vec_push(filler->scratch, &agenda->cells, cell);
}

static void put_row(const Filler *filler, Agenda *agenda, uint32_t row)
{
    const Theory *theory = filler->form->theory;
    const Feature *feature = filler->feature;
    const Attribute *attribute = &feature->column.attribute;
    const Term *object =
        theory_classification(theory, features_example(filler->features, row)).atom->args[0];
    if (feature->unary)
        put(filler, agenda, term_unary(theory->bank, attribute->predicate, object),
            (Pending){filler->gaps, row, CODE_TRUE, CODE_FALSE});
    vec_each (value, &filler->gaps->values)
        put(filler, agenda, term_binary(theory->bank, attribute->predicate, object, *value),
            (Pending){filler->gaps, row, feature_code(feature, *value), CELL_UNKNOWN});
    if (feature->absent)
        put(filler, agenda, term_unary(theory->bank, attribute->domain, object),
            (Pending){filler->gaps, row, CELL_UNKNOWN, feature->absent});
}

/* The rows that the other component does not name are all alike to it, so one stands for all. */
static Word *find_unnamed_rows(Arena *scratch, const MonadicForm *form, const Features *features)
{
    const Bank *bank = form->theory->bank;
    Word *named = bitset_new(scratch, form->examples.size),
         *rows = bitset_new(scratch, features->count);
    if (!form->exact || form->examples.tables.count == 0)
        return rows;
    for (Symbol symbol = SYMBOL_FIRST_NAMED; symbol < bank_symbol_count(bank); symbol++) {
        const Term *constant = symbol_info(bank, symbol)->constant;
        size_t row;
        vec_each (run, &form->examples.tables)
            if (constant && table_find_row(bank, run->table, constant, &row))
                bitset_add(named, run->first + row);
    }
    for (size_t row = 0; row < features->count; row++) {
        const size_t example = features_example(features, row);
        budget_spend(1);
        if (theory_run(form->theory, example)->table && !bitset_has(named, example))
            bitset_add(rows, row);
    }
    return rows;
}

static void fill_generally(Arena *scratch, const MonadicForm *form, const Features *features,
                           const GapsList *list)
{
    const Word *unnamed = find_unnamed_rows(scratch, form, features);
    const size_t representative = bitset_next(unnamed, features->count, 0);
    Agenda agenda = {0};
    vec_each (gaps, list) {
        const Filler filler = {scratch, form, features, &features->features.at[gaps->feature],
                               gaps};
        for (size_t row = 0; gaps->general && row < features->count; row++)
            if (row == representative ||
                (!bitset_has(unnamed, row) &&
                 column_cell(&filler.feature->column, row) == CELL_UNKNOWN))
                put_row(&filler, &agenda, row);
    }
    if (agenda.atoms.count == 0)
        return;
    Backbone *backbone = backbone_new(
        scratch, form->exact && form->component && !form->mixed ? form->component : form->theory,
        (Question){.atoms = agenda.atoms});
    for (uint64_t steps = FIRST_STEPS; steps <= LAST_STEPS && !backbone_advance(backbone, steps);)
        steps *= 10;
    budget_poll();
    for (size_t i = 0; i < agenda.cells.count; i++) {
        const Pending *cell = &agenda.cells.at[i];
        const unsigned width = features->features.at[cell->gaps->feature].column.width;
        const Consequence found = backbone_consequence(backbone, i);
        const uint32_t code = found == CONSEQUENCE_TRUE    ? cell->if_true
                              : found == CONSEQUENCE_FALSE ? cell->if_false
                                                           : CELL_UNKNOWN;
        if (code != CELL_UNKNOWN && cell->row != representative)
            cells_set(cell->gaps->cells, width, cell->row, code);
        else if (code != CELL_UNKNOWN)
            bitset_each (row, unnamed, features->count)
                cells_set(cell->gaps->cells, width, row, code);
    }
}

void gaps_fill(Arena *scratch, const MonadicForm *form, const Features *features,
               const GapsList *list)
{
    bool general = false;
    vec_each (gaps, list) {
        general |= gaps->general;
        if (!gaps->general)
            fill_locally(
                &(Filler){scratch, form, features, &features->features.at[gaps->feature], gaps});
    }
    if (general)
        fill_generally(scratch, form, features, list);
}
