#include "models/encoding.h"

#include <math.h>
#include <string.h>

/* Below this many clauses the search is easy, and can afford to make few atoms true. */
enum { SMALL_CLAUSES = 3000, LITTLE_MORE = 5, BYTES_IF_UNLIMITED = 1 << 30 };

static double count_tuples(const Encoding *encoding, const uint32_t *sorts, uint32_t count)
{
    double tuples = 1;
    for (uint32_t i = 0; i < count; i++)
        tuples *= encoding->sizes[sorts[i]];
    return tuples;
}

/* Steps to the next tuple over these sorts. After the last it is all zeros again. */
static bool next_tuple(const Encoding *encoding, Element *tuple, const uint32_t *sorts,
                       uint32_t count)
{
    while (count-- > 0) {
        if (++tuple[count] < (sorts ? encoding->sizes[sorts[count]] : encoding->size))
            return true;
        tuple[count] = 0;
    }
    return false;
}

/* A sort that can be padded with copies needs only as many elements as functions can give it. */
static void choose_sizes(Encoding *encoding)
{
    const Flat *flat = encoding->flat;
    double *given = NEW_ARRAY(encoding->arena, double, flat->sort_count);
    encoding->sizes = NEW_ARRAY(encoding->arena, uint32_t, flat->sort_count);
    for (uint32_t sort = 0; sort < flat->sort_count; sort++)
        encoding->sizes[sort] = encoding->size;
    for (bool shrank = true; shrank;) {
        budget_spend(flat->relations.count + flat->sort_count);
        shrank = false;
        vec_each (relation, &flat->relations)
            if (relation->is_function)
                given[relation->sorts[relation->width - 1]] +=
                    count_tuples(encoding, relation->sorts, relation->width - 1);
        for (uint32_t sort = 0; sort < flat->sort_count; sort++) {
            if (!flat->bounded[sort] && MAX(given[sort], 1) < encoding->sizes[sort]) {
                encoding->sizes[sort] = (uint32_t)MAX(given[sort], 1);
                shrank = true;
            }
            given[sort] = 0;
        }
    }
}

/* A sort that has only constants never needs more elements than those. Giving it all of them at
 * once saves the other sorts from growing with it. Returns whether any sort grew. */
static bool fill_sorts_of_constants(Encoding *encoding)
{
    const Flat *flat = encoding->flat;
    uint32_t *constants = NEW_ARRAY(encoding->arena, uint32_t, flat->sort_count);
    bool *open = arena_copy(encoding->arena, flat->bounded, flat->sort_count * sizeof *open);
    vec_each (relation, &flat->relations) {
        if (!relation->is_function)
            continue;
        const uint32_t sort = relation->sorts[relation->width - 1];
        constants[sort]++;
        open[sort] |= relation->width > 1;
    }
    uint32_t largest = encoding->size;
    for (uint32_t sort = 0; sort < flat->sort_count; sort++) {
        if (!open[sort])
            largest = MAX(largest, encoding->sizes[sort] = MAX(constants[sort], 1));
    }
    /* The sorts that must have every element cannot stay behind. */
    for (uint32_t sort = 0; sort < flat->sort_count; sort++)
        if (flat->bounded[sort] && largest > encoding->size)
            return false;
    const bool grew = largest > encoding->size;
    encoding->size = largest;
    return grew;
}

/* The bytes of the encoding and of the model, and in `clauses` its number of clauses. */
static double measure(const Encoding *encoding, double *clauses)
{
    const Flat *flat = encoding->flat;
    double variables = 0, literals = 0, rows = 0;
    for (size_t i = SYMBOL_IS_NUMBER + 1; i < flat->relations.count; i++) {
        const FlatRelation *relation = &flat->relations.at[i];
        const double tuples = count_tuples(encoding, relation->sorts, relation->width);
        variables += tuples;
        if (relation->is_function)
            *clauses += tuples * encoding->sizes[relation->sorts[relation->width - 1]] / 2;
        if (relation->symbol != SYMBOL_NONE &&
            !clause_set_introduction(flat->source, relation->symbol))
            rows += pow(encoding->size, relation->width - relation->is_function);
    }
    vec_each (clause, &flat->clauses) {
        const double instances = count_tuples(encoding, clause->sorts, clause->variables);
        *clauses += instances;
        literals += instances * (double)clause->literals.count;
    }
    return sat_bytes(variables, *clauses, literals) + 32 * rows;
}

static int variable_at(const Encoding *encoding, size_t index, const Element *tuple)
{
    const FlatRelation *relation = &encoding->flat->relations.at[index];
    uint32_t offset = 0;
    for (uint32_t i = 0; i < relation->width; i++)
        offset = offset * encoding->sizes[relation->sorts[i]] + tuple[i];
    return encoding->first[index] + (int)offset;
}

static void write_literals(Encoding *encoding)
{
    sat_add(encoding->sat, encoding->literals.at, encoding->literals.count);
    encoding->literals.count = 0;
}

/* ---- Symmetry. Elements that nothing has mentioned are alike. So with the cells of the functions'
 * tables in some order, a cell takes a new element only if an earlier one has taken the element
 * before it. */

enum { ORDERED_CELLS = 100 }; /* For each sort. */

typedef struct {
    Element mentioned; /* So many elements are fixed, or are arguments of the cells so far. */
    SatLiterals cells; /* Of each with a value in this sort, the variable for element 0. */
} SortOrder;

/* For the cell whose arguments are in `tuple`. */
static void order_cell(Encoding *encoding, size_t index, SortOrder *orders)
{
    const FlatRelation *relation = &encoding->flat->relations.at[index];
    const uint32_t last = relation->width - 1;
    for (uint32_t i = 0; i < last; i++) {
        Element *mentioned = &orders[relation->sorts[i]].mentioned;
        *mentioned = MAX(*mentioned, encoding->tuple[i] + 1);
    }
    SortOrder *order = &orders[relation->sorts[last]];
    const int first = variable_at(encoding, index, encoding->tuple);
    for (Element value = order->mentioned + 1; value < encoding->sizes[relation->sorts[last]];
         value++) {
        vec_push(encoding->arena, &encoding->literals, -(first + (int)value));
        vec_each (earlier, &order->cells)
            vec_push(encoding->arena, &encoding->literals, *earlier + (int)value - 1);
        write_literals(encoding);
    }
    vec_push(encoding->arena, &order->cells, first);
}

/* Orders the function's cells whose greatest argument is `bound` - 1; for 0, a constant's. */
static void order_cells(Encoding *encoding, size_t index, Element bound, SortOrder *orders)
{
    const FlatRelation *relation = &encoding->flat->relations.at[index];
    const uint32_t last = relation->width - 1;
    const SortOrder *order = &orders[relation->sorts[last]];
    Element *tuple = encoding->tuple;
    bool more = (bound == 0) == (last == 0);
    while (more && order->cells.count < ORDERED_CELLS) {
        bool is_new = bound == 0;
        for (uint32_t i = 0; i < last; i++)
            is_new |= tuple[i] + 1 == bound;
        budget_spend(1 + last);
        if (is_new)
            order_cell(encoding, index, orders);
        more = false;
        for (uint32_t i = 0; i < last && !more; i++) {
            more = ++tuple[i] < MIN(bound, encoding->sizes[relation->sorts[i]]);
            tuple[i] = more ? tuple[i] : 0;
        }
    }
    memset(tuple, 0, last * sizeof *tuple);
}

/* Constants come first, and then the cells over ever more elements. */
static void break_symmetry(Encoding *encoding)
{
    const Flat *flat = encoding->flat;
    SortOrder *orders = NEW_ARRAY(encoding->arena, SortOrder, flat->sort_count);
    orders[0].mentioned = flat->fixed->elements.count;
    for (Element bound = 0; bound < MIN(encoding->size, ORDERED_CELLS); bound++)
        for (size_t i = 0; i < flat->relations.count; i++)
            if (flat->relations.at[i].is_function)
                order_cells(encoding, i, bound, orders);
}

Encoding *encoding_new(Arena *arena, Bank *bank, const Flat *flat, size_t size, bool may_exceed)
{
    const size_t limit = arena_budget(arena)->memory_limit;
    const size_t share = limit ? limit / 3 : BYTES_IF_UNLIMITED; /* The search needs room too. */
    Encoding *encoding = NEW(arena, Encoding);
    *encoding = (Encoding){
        .arena = arena, .bank = bank, .flat = flat, .size = size, .relation = SYMBOL_IS_NUMBER + 1};
    double clauses = 0;
    if (size > MIN(share / sizeof(Extent), INT32_MAX / 2))
        return NULL;
    choose_sizes(encoding);
    const double bytes = measure(encoding, &clauses);
    if (bytes > (double)share)
        return NULL;
    Encoding larger = *encoding;
    double more_clauses = 0;
    larger.sizes = arena_copy(arena, encoding->sizes, flat->sort_count * sizeof *larger.sizes);
    if (may_exceed && clauses >= SMALL_CLAUSES && fill_sorts_of_constants(&larger) &&
        measure(&larger, &more_clauses) < MIN((double)share, LITTLE_MORE * bytes)) {
        *encoding = larger;
        clauses = more_clauses;
    }

    /* The solver's inprocessing pays in ruling a size out, and is a loss in finding some model. */
    encoding->sat = sat_new(arena, clauses < SMALL_CLAUSES ? SAT_SPARSE
                                   : may_exceed            ? SAT_STEADY
                                                           : SAT_ONCE);
    encoding->first = NEW_ARRAY(arena, int, flat->relations.count);
    uint32_t widest = 2;
    for (size_t i = encoding->relation; i < flat->relations.count; i++) {
        const FlatRelation *relation = &flat->relations.at[i];
        encoding->first[i] = sat_variables(
            encoding->sat, (size_t)count_tuples(encoding, relation->sorts, relation->width));
        widest = MAX(widest, relation->width);
    }
    vec_each (clause, &flat->clauses)
        widest = MAX(widest, clause->variables);
    encoding->tuple = NEW_ARRAY(arena, Element, widest);
    encoding->row = NEW_ARRAY(arena, Element, widest);
    break_symmetry(encoding);
    return encoding;
}

/* ---- Clauses */

static Extent extent_at(const Encoding *encoding, Element element)
{
    const Model *fixed = encoding->flat->fixed;
    return element < fixed->elements.count ? fixed->elements.at[element] : (Extent){0};
}

/* The cell has exactly one value, and that is not a gap. */
static void write_cell(Encoding *encoding, size_t index)
{
    const FlatRelation *relation = &encoding->flat->relations.at[index];
    const int first = variable_at(encoding, index, encoding->tuple);
    const int size = (int)encoding->sizes[relation->sorts[relation->width - 1]];
    for (int value = 0; value < size; value++) {
        if (extent_at(encoding, value).kind == EXTENT_GAP) {
            sat_add(encoding->sat, (int[]){-(first + value)}, 1);
            continue;
        }
        vec_each (other, &encoding->literals)
            sat_add(encoding->sat, (int[]){-*other, -(first + value)}, 2);
        vec_push(encoding->arena, &encoding->literals, first + value);
    }
    write_literals(encoding);
}

static Truth decide_builtin(const Encoding *encoding, const FlatLiteral *literal)
{
    const Element *row = encoding->row;
    const Extent left = extent_at(encoding, row[0]);
    if (literal->relation == SYMBOL_IS_NUMBER)
        return left.kind != EXTENT_OBJECT;
    if (literal->relation != SYMBOL_EQUAL)
        return extent_compare(encoding->bank, literal->relation, left, extent_at(encoding, row[1]));
    if (row[0] == row[1] && left.kind == EXTENT_GAP && literal->places[0] != literal->places[1])
        return TRUTH_UNKNOWN;
    return row[0] == row[1];
}

/* Whether an operation has the row's value. False if it is for the table to say. */
static bool decide_operation(const Encoding *encoding, const FlatLiteral *literal, Symbol operation,
                             Truth *truth)
{
    const Element *row = encoding->row;
    const Extent value = extent_at(encoding, row[2]);
    const Term *number;
    const ResultKind result = extent_operate(encoding->bank, operation, extent_at(encoding, row[0]),
                                             extent_at(encoding, row[1]), &number);
    bool possible = result == RESULT_ANYTHING || value.kind != EXTENT_OBJECT, certain = false;
    if (result == RESULT_NUMBER) {
        possible = row[2] == model_element(encoding->flat->fixed, number->symbol);
        certain = value.kind == EXTENT_NUMBER;
    } else if (result == RESULT_LEFT || result == RESULT_RIGHT) {
        possible = row[2] == row[result == RESULT_RIGHT];
        certain = literal->places[2] == literal->places[result == RESULT_RIGHT];
    }
    *truth = !possible ? TRUTH_FALSE : certain ? TRUTH_TRUE : TRUTH_UNKNOWN;
    return result != RESULT_FREE;
}

/* A literal that arithmetic leaves open cannot be relied on, and is left out like a false one. */
static void write_instance(Encoding *encoding, const FlatClause *clause)
{
    const Flat *flat = encoding->flat;
    vec_reserve(encoding->arena, &encoding->literals, clause->literals.count);
    vec_each (literal, &clause->literals) {
        const FlatRelation *relation = &flat->relations.at[literal->relation];
        for (uint32_t i = 0; i < relation->width; i++) {
            const Place place = literal->places[i];
            encoding->row[i] = place >= 0 ? encoding->tuple[place] : (Element)~place;
        }
        Truth truth = TRUTH_UNKNOWN;
        if (literal->relation <= SYMBOL_IS_NUMBER) {
            truth = decide_builtin(encoding, literal);
        } else if (!symbol_is_operator(relation->symbol) ||
                   !decide_operation(encoding, literal, relation->symbol, &truth)) {
            const int variable = variable_at(encoding, literal->relation, encoding->row);
            encoding->literals.at[encoding->literals.count++] =
                literal->positive ? variable : -variable;
            continue;
        }
        if (truth == (Truth)literal->positive) {
            encoding->literals.count = 0;
            return;
        }
    }
    write_literals(encoding);
}

bool encoding_solve(Encoding *encoding)
{
    const Flat *flat = encoding->flat;
    while (encoding->relation < flat->relations.count) {
        const FlatRelation *relation = &flat->relations.at[encoding->relation];
        budget_spend(1);
        if (relation->is_function)
            write_cell(encoding, encoding->relation);
        if (!relation->is_function ||
            !next_tuple(encoding, encoding->tuple, relation->sorts, relation->width - 1))
            encoding->relation++;
    }
    while (encoding->clause < flat->clauses.count) {
        const FlatClause *clause = &flat->clauses.at[encoding->clause];
        budget_spend(1 + clause->literals.count);
        write_instance(encoding, clause);
        if (!next_tuple(encoding, encoding->tuple, clause->sorts, clause->variables))
            encoding->clause++;
    }
    return sat_solve(encoding->sat, NULL, 0);
}

/* ---- Reading the model */

static void read_relation(Encoding *encoding, Model *model, size_t index)
{
    const FlatRelation *relation = &encoding->flat->relations.at[index];
    const uint32_t arity = relation->width - relation->is_function;
    const bool is_constant = relation->is_function && arity == 0;
    Extension *extension = is_constant ? NULL : model_interpret(model, relation->symbol);
    Element *tuple = NEW_ARRAY(encoding->arena, Element, arity + 1), *row = encoding->row;
    do {
        budget_spend(2);
        for (uint32_t i = 0; i < relation->width; i++)
            row[i] = i < arity ? MIN(tuple[i], encoding->sizes[relation->sorts[i]] - 1) : 0;
        const int first = variable_at(encoding, index, row);
        tuple[arity] = 0;
        while (relation->is_function && !sat_holds(encoding->sat, first + (int)tuple[arity]))
            tuple[arity]++;
        if (is_constant)
            model_name(model, relation->symbol, tuple[0]);
        else if (relation->is_function || sat_holds(encoding->sat, first))
            model_add_row(model, extension, tuple);
    } while (next_tuple(encoding, tuple, NULL, arity));
}

const Model *encoding_model(Arena *arena, Encoding *encoding)
{
    const Flat *flat = encoding->flat;
    Model *model = model_new(arena, encoding->bank, flat->fixed->problem);
    for (Element element = 0; element < encoding->size; element++)
        model_add_element(model, extent_at(encoding, element));
    vec_each (name, &flat->fixed->names.entries)
        model_name(model, name->key, name->value);
    for (size_t i = SYMBOL_IS_NUMBER + 1; i < flat->relations.count; i++) {
        const FlatRelation *relation = &flat->relations.at[i];
        if (relation->symbol != SYMBOL_NONE &&
            (!clause_set_introduction(flat->source, relation->symbol) ||
             (relation->is_function && relation->width == 1)))
            read_relation(encoding, model, i);
    }
    model_finish(model);
    const Indexes *unused = &flat->source->unused;
    for (size_t i = flat->fixed->gaps.count ? 0 : unused->count; i-- > 0;)
        model_define(encoding->arena, model, model->problem->premises.at[unused->at[i]].formula);
    return model;
}
