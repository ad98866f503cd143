#include "logic/model/model.h"

#include "base/sort.h"

#include <string.h>

Model *model_new(Arena *arena, const Bank *bank, const Problem *problem)
{
    Model *model = NEW(arena, Model);
    *model = (Model){.arena = arena, .bank = bank, .problem = problem};
    return model;
}

Model *model_like(Arena *arena, const Bank *bank, const Model *model)
{
    Model *like = model_new(arena, bank, model->problem);
    like->sorted = model->sorted;
    like->shapes = model->shapes;
    return like;
}

Element model_add_element(Model *model, Extent extent)
{
    const Element element = model->elements.count;
    vec_push(model->arena, &model->elements, extent);
    if (extent.kind == EXTENT_NUMBER)
        model_name(model, extent.low->symbol, element);
    if (extent.kind == EXTENT_OBJECT && extent.low)
        *map_at(model->arena, &model->tuples, extent.low->id) = element;
    if (extent.kind == EXTENT_GAP)
        vec_push(model->arena, &model->gaps, element);
    return element;
}

void model_name(Model *model, Symbol constant, Element element)
{
    *map_at(model->arena, &model->names, constant) = element;
}

Extension *model_interpret(Model *model, Symbol symbol)
{
    Extension *extension = map_pointer(&model->extensions, symbol);
    if (extension)
        return extension;
    const SymbolInfo *info = symbol_info(model->bank, symbol);
    extension = NEW(model->arena, Extension);
    *extension = (Extension){.symbol = symbol,
                             .arity = info->arity,
                             .width = info->arity + (info->kind == KIND_FUNCTION)};
    *map_at(model->arena, &model->extensions, symbol) = (uintptr_t)extension;
    return extension;
}

static uint64_t hash_args(const Extension *extension, const Element *args)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < extension->arity; i++)
        hash = hash_mix(hash, args[i]);
    return hash;
}

void model_add_row(Model *model, Extension *extension, const Element *row)
{
    budget_spend(8);
    for (uint32_t i = 0; i < extension->width; i++)
        vec_push(model->arena, &extension->rows, row[i]);
    hash_insert(model->arena, &extension->table, hash_args(extension, row), extension->count++);
}

const Element *extension_find(const Extension *extension, const Element *args)
{
    const uint32_t arity = extension->arity;
    for (HashProbe probe = hash_probe(hash_args(extension, args));
         hash_next(&extension->table, &probe);) {
        const Element *row = extension_row(extension, probe.index);
        uint32_t same = 0;
        while (same < arity && row[same] == args[same])
            same++;
        if (same == arity)
            return row;
    }
    return NULL;
}

Element extension_at(const Extension *extension, const Element *args)
{
    if (extension->width == 0)
        return extension->count > 0;
    const Element *row = extension_find(extension, args);
    return !row                                  ? extension->otherwise
           : extension->width > extension->arity ? row[extension->arity]
                                                 : 1;
}

static uint64_t *sorted_column(Arena *arena, const Extension *extension, uint32_t position)
{
    uint64_t *column = NEW_ARRAY(arena, uint64_t, extension->count);
    bool sorted = true;
    for (uint32_t row = 0; row < extension->count; row++) {
        column[row] = (uint64_t)extension_row(extension, row)[position] << 32 | row;
        sorted = sorted && (row == 0 || column[row - 1] < column[row]);
    }
    budget_spend(extension->count * (sorted ? UINT64_C(1) : 12));
    if (!sorted)
        sort_keys(column, extension->count);
    return column;
}

void model_finish_extension(Model *model, Extension *extension)
{
    if (extension->width != extension->arity || extension->arity < 2)
        return;
    extension->columns = NEW_ARRAY(model->arena, uint64_t *, extension->arity);
    for (uint32_t i = 0; i < extension->arity; i++)
        extension->columns[i] = sorted_column(model->arena, extension, i);
}

void model_finish(Model *model)
{
    vec_each (entry, &model->extensions.entries)
        model_finish_extension(model, map_pointer(&model->extensions, entry->key));
}

Element model_gap(const Model *model, mpq_srcptr number)
{
    if (model->gaps.count == 0)
        return ELEMENT_NONE;
    size_t first = 0, last = model->gaps.count - 1;
    while (first < last) {
        const size_t middle = (first + last) / 2;
        const Term *high = model->elements.at[model->gaps.at[middle]].high;
        if (mpq_cmp(number, number_value(model->bank, high)) < 0)
            last = middle;
        else
            first = middle + 1;
    }
    return model->gaps.at[first];
}

Element model_element(const Model *model, Symbol constant)
{
    const uint64_t *element = map_find(&model->names, constant);
    if (element)
        return (Element)*element;
    mpq_srcptr number = symbol_info(model->bank, constant)->value;
    return number ? model_gap(model, number) : ELEMENT_NONE;
}

static bool has_shape(const Bank *bank, const Term *term, const Term *shape)
{
    bool fits =
        term_is_variable(shape) ? number_value(bank, term) != NULL : term->symbol == shape->symbol;
    for (uint32_t i = 0; i < shape->arity && fits; i++)
        fits = has_shape(bank, term->args[i], shape->args[i]);
    return fits;
}

bool model_builds(const Model *model, const Bank *bank, const Term *term)
{
    vec_each (shape, &model->shapes)
        if (has_shape(bank, term, *shape))
            return true;
    return false;
}
