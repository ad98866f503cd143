#include "learn/space/axes.h"

#include "logic/number.h"

static uint32_t add_taxon(Arena *arena, Axis *axis, Taxon taxon)
{
    vec_push(arena, &axis->taxa, taxon);
    const uint32_t option = axis->taxa.count - 1;
    for (uint32_t above = option;; above = axis->taxa.at[above].parent) {
        axis->taxa.at[above].end = option + 1;
        if (above == 0)
            return option;
    }
}

/* Places follow the declaration, where each group's values stand together. */
static void build_taxonomy(Arena *arena, const Features *features, Axis *axis)
{
    const Feature *feature = axis->feature;
    const Attribute *attribute = &feature->column.attribute;
    const Terms *declared = attribute->categories.count
                                ? &theory_attribute(features->theory, attribute->predicate)->values
                                : NULL;
    axis->place_of = NEW_ARRAY(arena, uint32_t, feature->codes + 1);
    axis->code_of = NEW_ARRAY(arena, uint32_t, axis->places);
    axis->leaf_of = NEW_ARRAY(arena, uint32_t, axis->places);
    uint32_t parent = add_taxon(arena, axis, (Taxon){.places = {0, axis->places - 1}});
    size_t opened = 0;
    for (uint32_t place = 0; place < axis->named; place++) {
        budget_spend(declared ? axis->named : 1);
        while (axis->taxa.at[parent].places.high < place)
            parent = axis->taxa.at[parent].parent;
        for (; declared && opened < attribute->categories.count; opened++) {
            const Category *group = &attribute->categories.at[opened];
            if (group->values.at[0] != declared->at[place])
                break;
            parent = add_taxon(arena, axis,
                               (Taxon){{place, place + group->values.count - 1}, parent, 0, group});
        }
        const uint32_t code = declared ? feature_code(feature, declared->at[place]) : place + 1;
        axis->place_of[code] = place;
        axis->code_of[place] = code;
        axis->leaf_of[place] = add_taxon(arena, axis, (Taxon){{place, place}, parent, 0, NULL});
    }
}

static bool has_intervals(const Feature *feature)
{
    return feature->column.attribute.numeric && feature->ordered;
}

static void add_axis(Arena *arena, Axes *axes, const Feature *feature)
{
    const Attribute *attribute = &feature->column.attribute;
    const uint32_t values = feature->codes - (feature->absent != 0), index = axes->axes.count;
    Axis axis = {feature, has_intervals(feature), .scale = axes->scales.count};
    const bool listed = feature->unary || attribute->complete || axis.numeric;
    axis.named = axis.numeric ? 2 * values + 1 : values;
    axis.places = axis.named + (feature->absent || !listed || values == 0);
    if (axis.numeric) {
        vec_push(arena, &axes->scales, (Scale){SCALE_LOWER, index, axis.named});
        vec_push(arena, &axes->scales, (Scale){SCALE_UPPER, index, axis.named});
    } else {
        build_taxonomy(arena, axes->features, &axis);
        vec_push(arena, &axes->scales, (Scale){SCALE_TREE, index, axis.taxa.count});
    }
    vec_push(arena, &axes->axes, axis);
}

bool axes_fit(const Features *features)
{
    size_t scales = 0;
    vec_each (feature, &features->features)
        scales += 1 + has_intervals(feature);
    return scales <= SCALE_LIMIT;
}

const Axes *axes_new(Arena *arena, const Features *features)
{
    if (!axes_fit(features))
        budget_stop(LIMIT_DEPTH);
    Axes *axes = NEW(arena, Axes);
    axes->features = features;
    vec_each (feature, &features->features)
        add_axis(arena, axes, feature);
    return axes;
}

/* ---- Objects */

Range axis_places(const Axis *axis, uint32_t code)
{
    if (code == CELL_UNKNOWN)
        return (Range){0, axis->places - 1};
    const uint32_t place = code == axis->feature->absent ? axis->named
                           : axis->numeric               ? 2 * code - 1
                                                         : axis->place_of[code];
    return (Range){place, place};
}

static const Term *value_at(const Axis *axis, size_t index)
{
    return axis->feature->column.attribute.values.at[index];
}

Range axis_locate(const Axes *axes, const Axis *axis, const Term *value)
{
    const Bank *bank = axes->features->theory->bank;
    if (!axis->numeric) {
        const uint32_t code = feature_code(axis->feature, value);
        budget_spend(axis->named / 8);
        return code == CELL_UNKNOWN && axis->places > axis->named
                   ? (Range){axis->named, axis->named}
                   : axis_places(axis, code);
    }
    mpq_srcptr number = number_value(bank, value);
    if (!number)
        return axis_places(axis, CELL_UNKNOWN);
    uint32_t below = 0, end = axis->named / 2;
    while (below < end) {
        const uint32_t middle = below + (end - below) / 2;
        const int order = mpq_cmp(number_value(bank, value_at(axis, middle)), number);
        if (order == 0)
            return axis_places(axis, middle + 1);
        if (order < 0)
            below = middle + 1;
        else
            end = middle;
    }
    return (Range){2 * below, 2 * below};
}

/* Halfway between two values, or one beyond the least or the greatest. */
static const Term *number_in_gap(Bank *bank, const Axis *axis, uint32_t gap)
{
    const Term *number;
    if (gap == 0 || gap == axis->named / 2)
        number = term_binary(bank, SYMBOL_PLUS, value_at(axis, gap ? gap - 1 : 0),
                             number_from_long(bank, gap ? 1 : -1));
    else
        number = term_binary(
            bank, SYMBOL_DIVIDE,
            term_binary(bank, SYMBOL_PLUS, value_at(axis, gap - 1), value_at(axis, gap)),
            number_from_long(bank, 2));
    return number_evaluate(bank, number);
}

const char *axis_place_name(Arena *arena, const Axes *axes, const Axis *axis, uint32_t place)
{
    if (!axis->numeric)
        return feature_code_name(axes->features, axis->feature, axis->code_of[place]);
    Bank *bank = bank_fork(arena, axes->features->theory->bank);
    const Term *value =
        place % 2 ? value_at(axis, place / 2) : number_in_gap(bank, axis, place / 2);
    return symbol_name(bank, value->symbol);
}

void axes_row_box(const Axes *axes, size_t row, Range *box)
{
    vec_each (axis, &axes->axes)
        *box++ = axis_places(axis, column_cell(&axis->feature->column, row));
}

uint32_t scale_reach(const Axes *axes, size_t scale, Range places, Covering covering)
{
    const uint32_t top = scale_axis(axes, scale)->named - 1;
    const bool surely = covering == COVERS_SURELY;
    if ((surely ? places.high : places.low) > top)
        return 0;
    if (axes->scales.at[scale].kind == SCALE_LOWER)
        return surely ? places.low : MIN(places.high, top);
    return top - (surely ? places.high : places.low);
}

/* The options on the way down to `option`, as far as they reach the place `high`. */
static void add_path(Arena *arena, const Axis *axis, uint32_t option, uint32_t high, Cube *cube)
{
    if (option > 0)
        add_path(arena, axis, axis->taxa.at[option].parent, high, cube);
    if (axis->taxa.at[option].places.high >= high)
        vec_push(arena, &cube->options, (Range){option, option});
}

void cube_of_box(Arena *arena, const Axes *axes, const Range *box, Covering covering, Cube *cube)
{
    cube->options.count = cube->starts.count = 0;
    budget_spend(1 + axes->scales.count);
    for (size_t scale = 0; scale < axes->scales.count; scale++) {
        const Axis *axis = scale_axis(axes, scale);
        const Range places = box[axes->scales.at[scale].axis];
        vec_push(arena, &cube->starts, cube->options.count);
        if (axis->numeric) {
            vec_push(arena, &cube->options, (Range){0, scale_reach(axes, scale, places, covering)});
            continue;
        }
        add_path(arena, axis, axis->leaf_of[places.low],
                 covering == COVERS_SURELY ? places.high : 0, cube);
        if (covering == COVERS_POSSIBLY && places.low < axis->named)
            vec_last(&cube->options).high = axis->leaf_of[MIN(places.high, axis->named - 1)];
    }
    vec_push(arena, &cube->starts, cube->options.count);
}

/* ---- Conjunctions */

bool conjunction_constrains(const Axis *axis, Conjunction conjunction)
{
    return conjunction[axis->scale] || (axis->numeric && conjunction[axis->scale + 1]);
}

Range conjunction_places(const Axis *axis, Conjunction conjunction)
{
    if (!conjunction_constrains(axis, conjunction))
        return axis_places(axis, CELL_UNKNOWN);
    if (!axis->numeric)
        return axis->taxa.at[conjunction[axis->scale]].places;
    return (Range){conjunction[axis->scale], axis->named - 1 - conjunction[axis->scale + 1]};
}

bool conjunction_subsumes(const Axes *axes, Conjunction general, Conjunction specific)
{
    for (size_t scale = 0; scale < axes->scales.count; scale++) {
        const Axis *axis = scale_axis(axes, scale);
        if (specific[scale] < general[scale] ||
            (!axis->numeric && specific[scale] >= axis->taxa.at[general[scale]].end))
            return false;
    }
    return true;
}

static void select_rows(const Features *features, const Axis *axis, Range places, Word *rows)
{
    const Column *column = &axis->feature->column;
    const uint32_t code = axis->numeric ? 0 : axis->code_of[places.low];
    bitset_select(rows, column->cells, column->width, features->count,
                  axis->numeric ? (Range){places.low / 2 + 1, (places.high + 1) / 2}
                                : (Range){code, code});
    for (uint32_t place = places.low + 1; !axis->numeric && place <= places.high; place++)
        bitset_or(rows, rows, feature_set(features, axis->feature, axis->code_of[place]),
                  bitset_words(features->count));
}

void conjunction_add_rows(Arena *scratch, const Axes *axes, Conjunction conjunction,
                          Covering covering, Word *rows)
{
    const Features *features = axes->features;
    const size_t words = bitset_words(features->count);
    Word *all = NEW_ARRAY(scratch, Word, 2 * words), *one = all + words;
    bitset_fill(all, features->count);
    vec_each (axis, &axes->axes) {
        const Range places = conjunction_places(axis, conjunction);
        if (places.high - places.low + 1 == axis->places)
            continue;
        budget_spend(4 + words / 2);
        select_rows(features, axis, places, one);
        if (covering == COVERS_POSSIBLY && axis->feature->column.unknown)
            bitset_or(one, one, feature_set(features, axis->feature, CELL_UNKNOWN), words);
        bitset_and(all, all, one, words);
    }
    bitset_or(rows, rows, all, words);
    arena_release(scratch, all, 2 * words * sizeof *all);
}

/* The number is NULL at an end that is open to infinity. */
static Bound lower_bound(const Axis *axis, uint32_t place)
{
    return (Bound){place % 2 ? SYMBOL_GREATER_EQUAL : SYMBOL_GREATER,
                   place ? value_at(axis, (place - 1) / 2) : NULL};
}

static Bound upper_bound(const Axis *axis, uint32_t place)
{
    return (Bound){place % 2 ? SYMBOL_LESS_EQUAL : SYMBOL_LESS,
                   place < axis->named - 1 ? value_at(axis, place / 2) : NULL};
}

const char *condition_name(Arena *arena, const Axes *axes, const Axis *axis,
                           Conjunction conjunction)
{
    const Bank *bank = axes->features->theory->bank;
    const Range places = conjunction_places(axis, conjunction);
    if (!conjunction_constrains(axis, conjunction))
        return "?";
    if (!axis->numeric) {
        const Category *group = axis->taxa.at[conjunction[axis->scale]].category;
        return group ? symbol_name(bank, group->predicate)
                     : axis_place_name(arena, axes, axis, places.low);
    }
    const Term *low = lower_bound(axis, places.low).number,
               *high = upper_bound(axis, places.high).number;
    return string_format(arena, "%c%s, %s%c", places.low % 2 ? '[' : '(',
                         low ? symbol_name(bank, low->symbol) : "-inf",
                         high ? symbol_name(bank, high->symbol) : "inf",
                         places.high % 2 ? ']' : ')');
}

static const Formula *condition_formula(Arena *arena, const Features *features, const Axis *axis,
                                        Conjunction conjunction)
{
    const Range places = conjunction_places(axis, conjunction);
    if (axis->numeric) {
        const Bound ends[] = {lower_bound(axis, places.low), upper_bound(axis, places.high)};
        return feature_within(arena, features, axis->feature, ends + !ends[0].number,
                              ends[0].number && ends[1].number ? 2 : 1);
    }
    const Category *group = axis->taxa.at[conjunction[axis->scale]].category;
    return group ? feature_in(arena, features, group)
                 : feature_is(arena, features, axis->feature, axis->code_of[places.low]);
}

const Formula *conjunction_as_formula(Arena *arena, const Axes *axes, Conjunction conjunction)
{
    Formulas parts = {0};
    vec_each (axis, &axes->axes)
        if (conjunction_constrains(axis, conjunction))
            vec_push(arena, &parts, condition_formula(arena, axes->features, axis, conjunction));
    return formula_junction(arena, FORMULA_AND, parts.at, parts.count);
}
