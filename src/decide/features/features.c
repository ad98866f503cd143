#include "decide/features/features.h"

#include "base/suggestion.h"
#include "decide/features/gaps.h"

#include <string.h>

typedef struct {
    Features *features;
    Arena *scratch;
    MonadicForm *form;
    Map offered; /* The predicates that have been considered. */
    Symbols predicates;
} Builder;

static void gather_examples(Features *features)
{
    const Theory *theory = features->theory;
    if (theory->runs.count == 1 && theory->runs.at->table &&
        theory->runs.at->table->goal == features->goal) {
        features->count = theory->example_count;
        features->positive = theory->runs.at->table->positive;
        return;
    }
    Indexes examples = {0};
    Word *positive = bitset_new(features->arena, theory->example_count);
    vec_each (run, &theory->runs) {
        for (size_t i = 0; i < run->count; i++) {
            const Literal *said = run->table ? NULL : &run->statements[i]->classification;
            budget_spend(1);
            if ((said ? said->atom->symbol : run->table->goal) != features->goal)
                continue;
            if (said ? said->positive : bitset_has(run->table->positive, i))
                bitset_add(positive, examples.count);
            vec_push(features->arena, &examples, run->first + i);
        }
    }
    features->count = examples.count;
    features->positive = positive;
    if (examples.count < theory->example_count)
        features->examples = examples.at;
    else
        vec_release(features->arena, &examples);
}

static void offer(Builder *builder, Symbol predicate)
{
    if (predicate >= SYMBOL_FIRST_NAMED && predicate != SYMBOL_NONE &&
        predicate != builder->features->goal &&
        map_add(builder->scratch, &builder->offered, predicate) &&
        !map_find(&builder->form->abstraction->groups, predicate))
        vec_push(builder->scratch, &builder->predicates, predicate);
}

static bool offer_unary(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    budget_spend(1);
    if (atom->arity == 1)
        offer(context, atom->symbol);
    return true;
}

static void offer_predicates(Builder *builder)
{
    const Theory *theory = builder->features->theory;
    vec_each (place, &theory->statements) {
        if ((*place)->kind == STATEMENT_ATTRIBUTE)
            offer(builder, (*place)->attribute->predicate);
        if ((*place)->kind == STATEMENT_TABLE)
            vec_each (column, &(*place)->table->columns)
                offer(builder, column->attribute.predicate);
    }
    vec_each (place, &theory->described)
        if ((*place)->sentence)
            formula_each_atom((*place)->sentence, POLARITY_BOTH, offer_unary, builder);
    vec_each (place, &theory->sentences)
        formula_each_atom((*place)->sentence, POLARITY_BOTH, offer_unary, builder);
    vec_each (place, &theory->facts)
        if ((*place)->facts->arity == 1)
            offer(builder, (*place)->facts->predicate);
    vec_each (place, &theory->attributes)
        offer(builder, (*place)->attribute->domain);
}

static bool narrow(Builder *builder, const Strings *use, Diagnostics *errors)
{
    Strings names = {0};
    vec_each (predicate, &builder->predicates)
        vec_push(builder->scratch, &names,
                 symbol_name(builder->features->theory->bank, *predicate));
    Word *kept = bitset_new(builder->scratch, names.count);
    vec_each (name, use) {
        bool found = false;
        for (size_t i = 0; i < names.count; i++) {
            if (strcmp(names.at[i], *name) == 0) {
                bitset_add(kept, i);
                found = true;
            }
        }
        if (!found)
            return diagnose(errors, (Span){0}, suggestion(builder->scratch, *name, &names, NULL),
                            "%s is not an attribute or a unary predicate of the examples", *name);
    }
    builder->predicates.count = 0;
    bitset_each (i, kept, names.count)
        builder->predicates.at[builder->predicates.count++] = builder->predicates.at[i];
    return true;
}

static void add_values(Arena *arena, Map *codes, Terms *values, const Terms *more)
{
    vec_each (value, more) {
        budget_spend(3);
        if (map_add(arena, codes, (*value)->id))
            vec_push(arena, values, *value);
    }
}

/* Gives the feature its values, and returns what each code of `told` becomes; NULL if itself. */
static const uint32_t *list_values(const Builder *builder, Feature *feature, const Column *told,
                                   const Terms *derivable)
{
    const Bank *bank = builder->features->theory->bank;
    Terms *values = &feature->column.attribute.values;
    if (told && told->attribute.values.at == values->at && derivable->count == 0 &&
        values->count > 0) {
        feature->ordered = true;
        vec_each (value, values)
            feature->ordered &= number_value(bank, *value) != NULL;
        return NULL;
    }
    Terms all = {0};
    Map codes = {0};
    add_values(builder->scratch, &codes, &all, values);
    if (told)
        add_values(builder->scratch, &codes, &all, &told->attribute.values);
    add_values(builder->scratch, &codes, &all, derivable);
    feature->ordered = all.count > 0 && values_sort(builder->scratch, bank, &all);
    *values = (Terms){arena_copy(builder->features->arena, all.at, all.count * sizeof *all.at),
                      all.count, all.count};
    for (size_t i = 0; i < all.count; i++)
        *map_find(&codes, all.at[i]->id) = i + 1;
    const size_t count = told ? told->attribute.values.count : 0;
    uint32_t *map = NEW_ARRAY(builder->scratch, uint32_t, count + 1);
    bool same = true;
    for (size_t i = 0; i < count; i++) {
        map[i + 1] = *map_find(&codes, told->attribute.values.at[i]->id);
        same &= map[i + 1] == i + 1;
    }
    return same ? NULL : map;
}

static void copy_cells(const Features *features, const Column *told, const uint32_t *map,
                       void *cells, unsigned width)
{
    if (!features->examples) {
        cells_recode(cells, width, told->cells, told->width, features->count, map);
        return;
    }
    budget_spend(features->count / 4);
    for (size_t row = 0; row < features->count; row++) {
        const uint32_t code = column_cell(told, features->examples[row]);
        cells_set(cells, width, row, map ? map[code] : code);
    }
}

static void add_feature(const Builder *builder, Symbol predicate, GapsList *list)
{
    Features *features = builder->features;
    const Attribute *attribute = theory_attribute(features->theory, predicate);
    const Column *told = individuals_column(&builder->form->examples, property_of(predicate, NULL));
    Gaps gaps = gaps_find(builder->scratch, builder->form, predicate, told);
    Feature feature = {.name = symbol_name(features->theory->bank, predicate),
                       .column.attribute = {predicate, SYMBOL_NONE, .flag = SYMBOL_NONE},
                       .codes = CODE_TRUE,
                       .unary = !attribute};
    const uint32_t *map = NULL;
    if (attribute) {
        feature.column.attribute = *attribute;
        map = list_values(builder, &feature, told, &gaps.values);
        feature.codes = feature.column.attribute.values.count;
        if (attribute->domain != SYMBOL_NONE)
            feature.absent = ++feature.codes;
    }
    Column *column = &feature.column;
    column->width = cells_width(feature.codes);
    if (told && !map && !features->examples && !gaps.needed && told->width == column->width) {
        column->cells = told->cells;
    } else {
        column->cells = gaps.cells = arena_array(features->arena, features->count, column->width);
        if (told)
            copy_cells(features, told, map, gaps.cells, column->width);
    }
    feature.sets = NEW_ARRAY(features->arena, const Word *, feature.codes + 1);
    gaps.feature = features->features.count;
    vec_push(features->arena, &features->features, feature);
    if (gaps.needed)
        vec_push(builder->scratch, list, gaps);
}

const Features *features_new(Arena *arena, const Theory *theory, Symbol goal, const Strings *use,
                             Diagnostics *errors)
{
    Features *features = NEW(arena, Features);
    *features = (Features){.arena = arena, .theory = theory, .goal = goal};
    Builder builder = {.features = features, .scratch = arena_new(arena), .form = form_of(theory)};
    offer_predicates(&builder);
    const bool named = !use || use->count == 0 || narrow(&builder, use, errors);
    if (named) {
        GapsList list = {0};
        gather_examples(features);
        vec_each (predicate, &builder.predicates)
            add_feature(&builder, *predicate, &list);
        gaps_fill(builder.scratch, builder.form, features, &list);
        vec_each (feature, &features->features)
            feature->column.unknown = column_count_unknown(&feature->column, features->count);
    }
    arena_free(builder.scratch);
    return named ? features : NULL;
}
