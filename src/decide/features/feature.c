#include "decide/features/feature.h"

const Word *feature_set(const Features *features, const Feature *feature, uint32_t code)
{
    if (!feature->sets[code]) {
        Word *set = bitset_new(features->arena, features->count);
        budget_spend(1 + features->count / 256);
        bitset_select(set, feature->column.cells, feature->column.width, features->count,
                      (Range){code, code});
        feature->sets[code] = set;
    }
    return feature->sets[code];
}

const char *feature_code_name(const Features *features, const Feature *feature, uint32_t code)
{
    if (code == CELL_UNKNOWN)
        return "?";
    if (feature->unary)
        return code == CODE_TRUE ? "true" : "false";
    if (code == feature->absent)
        return "(none)";
    return symbol_name(features->theory->bank,
                       feature->column.attribute.values.at[code - 1]->symbol);
}

uint32_t feature_code(const Feature *feature, const Term *value)
{
    const Terms *values = &feature->column.attribute.values;
    for (size_t i = 0; i < values->count; i++)
        if (values->at[i] == value)
            return i + 1;
    return CELL_UNKNOWN;
}

static const Formula *holds(Arena *arena, const Features *features, Symbol predicate, bool truth)
{
    Bank *bank = features->theory->bank;
    return formula_literal(arena,
                           (Literal){term_unary(bank, predicate, term_variable(bank, 0)), truth});
}

static const Formula *has_value(Arena *arena, Bank *bank, const Feature *feature, const Term *value)
{
    return formula_atom(arena, term_binary(bank, feature->column.attribute.predicate,
                                           term_variable(bank, 0), value));
}

const Formula *feature_is(Arena *arena, const Features *features, const Feature *feature,
                          uint32_t code)
{
    const Attribute *attribute = &feature->column.attribute;
    if (feature->unary)
        return holds(arena, features, attribute->predicate, code == CODE_TRUE);
    if (code == feature->absent)
        return holds(arena, features, attribute->domain, false);
    return has_value(arena, features->theory->bank, feature, attribute->values.at[code - 1]);
}

const Formula *feature_in(Arena *arena, const Features *features, const Category *category)
{
    return holds(arena, features, category->predicate, true);
}

const Formula *feature_within(Arena *arena, const Features *features, const Feature *feature,
                              const Bound *bounds, size_t count)
{
    Bank *bank = features->theory->bank;
    const Term *value = term_variable(bank, 1);
    Formulas parts = {0};
    vec_push(arena, &parts, has_value(arena, bank, feature, value));
    for (size_t i = 0; i < count; i++)
        vec_push(
            arena, &parts,
            formula_atom(arena, term_binary(bank, bounds[i].comparison, value, bounds[i].number)));
    return formula_quantify(arena, FORMULA_EXISTS, value, "n",
                            formula_junction(arena, FORMULA_AND, parts.at, parts.count));
}

const Formula *features_define(Arena *arena, const Features *features, const Formula *condition)
{
    return formula_quantify(arena, FORMULA_FORALL, term_variable(features->theory->bank, 0), "x",
                            formula_binary(arena, FORMULA_IFF,
                                           holds(arena, features, features->goal, true),
                                           condition));
}
