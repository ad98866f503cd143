/* The expansions of ∃=n, ∃≥n and ∃≤n. */
#include "logic/number.h"
#include "read/language/quantifier.h"

/* Copy `copy` of variable `index`. The copies' indexes follow the variables'. */
static const Term *copy_of(const Block *block, uint32_t copy, uint32_t index)
{
    const Shorthand *written = &block->written;
    return term_variable(block->builder->bank,
                         variable_index(written->bounded[index].term) + copy * written->count);
}

static const Formula *quantify_copies(const Block *block, FormulaKind kind, uint32_t from,
                                      uint32_t to, const Formula *body)
{
    Arena *arena = block->builder->arena;
    for (uint32_t copy = to; copy-- > from;) {
        for (uint32_t i = block->written.count; i-- > 0;) {
            const char *name = block->written.bounded[i].name;
            if (copy)
                name = copy == 1 ? string_format(arena, "%s'", name)
                                 : string_format(arena, "%s_%u", name, copy);
            body = formula_quantify(arena, kind, copy_of(block, copy, i), name, body);
        }
    }
    return body;
}

/* `counted` is about copy 0. */
static const Formula *said_of_copy(const Block *block, const Formula *counted, uint32_t copy)
{
    Builder *builder = block->builder;
    if (copy == 0)
        return counted;
    const uint32_t first = variable_index(block->written.bounded->term),
                   count = block->written.count;
    const Term **values = NEW_ARRAY(builder->parser->scratch, const Term *, first + count);
    for (uint32_t i = 0; i < count; i++)
        values[first + i] = copy_of(block, copy, i);
    return formula_substitute(builder->arena, builder->bank, counted, values, first + count);
}

/* Appends, for each earlier copy, that this one is the same as it; or that it differs. */
static void compare_copies(const Block *block, uint32_t copy, bool same, Formulas *parts)
{
    Builder *builder = block->builder;
    Arena *scratch = builder->parser->scratch;
    for (uint32_t earlier = 0; earlier < copy; earlier++) {
        Literals places = {0};
        budget_spend(10 * (uint64_t)block->written.count);
        for (uint32_t i = 0; i < block->written.count; i++)
            vec_push(scratch, &places,
                     (Literal){term_binary(builder->bank, SYMBOL_EQUAL, copy_of(block, copy, i),
                                           copy_of(block, earlier, i)),
                               same});
        vec_push(scratch, parts,
                 formula_of_literals(builder->arena, same ? FORMULA_AND : FORMULA_OR, places.at,
                                     places.count));
    }
}

/* If copies [from, to) are all counted, one of them is the same as an earlier copy. */
static const Formula *no_others(const Block *block, const Formula *counted, uint32_t from,
                                uint32_t to)
{
    Arena *arena = block->builder->arena;
    Formulas members = {0}, repeats = {0};
    for (uint32_t copy = from; copy < to; copy++) {
        vec_push(block->builder->parser->scratch, &members, said_of_copy(block, counted, copy));
        compare_copies(block, copy, true, &repeats);
    }
    const Formula *all = formula_junction(arena, FORMULA_AND, members.at, members.count);
    return quantify_copies(
        block, FORMULA_FORALL, from, to,
        repeats.count
            ? formula_binary(arena, FORMULA_IMPLIES, all,
                             formula_junction(arena, FORMULA_OR, repeats.at, repeats.count))
            : formula_not(arena, all));
}

const Formula *count_objects(Block *block)
{
    Builder *builder = block->builder;
    Arena *scratch = builder->parser->scratch;
    const Shorthand *written = &block->written;
    for (const Bounded *one = written->bounded; one < written->bounded + written->count; one++)
        if (one->range)
            vec_push(scratch, &block->guards, range_test(builder, one->range, one->term));
    const Formula *counted = with_guards(block, written->body);
    const uint32_t number = written->number;
    if (written->quantifier == QUANTIFIER_AT_MOST)
        return no_others(block, counted, 0, number + 1);
    Formulas parts = {0};
    for (uint32_t copy = 0; copy < number; copy++)
        vec_push(scratch, &parts, said_of_copy(block, counted, copy));
    for (uint32_t copy = 1; copy < number; copy++)
        compare_copies(block, copy, false, &parts);
    if (written->quantifier == QUANTIFIER_EXACTLY)
        vec_push(scratch, &parts, no_others(block, counted, number, number + 1));
    return quantify_copies(block, FORMULA_EXISTS, 0, number,
                           formula_junction(builder->arena, FORMULA_AND, parts.at, parts.count));
}

/* How many parts there are in all the choices of `size` among `count`, or a great many. */
static uint64_t choices_size(uint64_t count, uint64_t size)
{
    uint64_t choices = size <= count;
    for (uint64_t i = 0; size <= count && i < MIN(size, count - size) && choices < UINT32_MAX; i++)
        choices = choices * (count - i) / (i + 1);
    return choices * size;
}

/* Appends, for each choice of `size` parts, the clause that one of them holds. */
static void add_choices(Builder *builder, const Formulas *parts, size_t size, Formulas *clauses)
{
    Arena *scratch = builder->parser->scratch;
    size_t *chosen = NEW_ARRAY(scratch, size_t, size + 1);
    const Formula **clause = NEW_ARRAY(scratch, const Formula *, size + 1);
    for (size_t place = 0; size <= parts->count; chosen[--place]++) {
        for (; place < size && chosen[place] + size - place <= parts->count; place++) {
            clause[place] = parts->at[chosen[place]];
            chosen[place + 1] = chosen[place] + 1;
        }
        budget_spend(size);
        if (place == size)
            vec_push(scratch, clauses, formula_junction(builder->arena, FORMULA_OR, clause, size));
        if (place == 0)
            break;
    }
}

/* The sizes of the choices in which one must hold, and of those in which one must fail. */
static void choice_sizes(const Shorthand *written, size_t members, size_t sizes[2])
{
    sizes[true] = written->quantifier == QUANTIFIER_AT_MOST
                      ? members + 1
                      : members + 1 - MIN(written->number, members + 1);
    sizes[false] = written->quantifier == QUANTIFIER_AT_LEAST ? members + 1 : written->number + 1;
}

bool counts_numbers(const Block *block, Terms *members)
{
    Builder *builder = block->builder;
    const Range *range = block->written.bounded->range;
    if (block->written.count > 1 || !has_instances(builder, range, members))
        return false;
    Map seen = {0};
    vec_each (member, members)
        if (!number_value(builder->bank, *member) ||
            !map_add(builder->parser->scratch, &seen, (*member)->id))
            return false;
    size_t sizes[2];
    choice_sizes(&block->written, members->count, sizes);
    return builder_has_room(
        builder, choices_size(members->count, sizes[0]) + choices_size(members->count, sizes[1]),
        0);
}

const Formula *count_numbers(Block *block, const Terms *members)
{
    Builder *builder = block->builder;
    Formulas cases[2] = {0}, clauses = {0};
    size_t sizes[2];
    choice_sizes(&block->written, members->count, sizes);
    const uint64_t copies = builder->now.copies;
    builder->now.copies *=
        1 + (choices_size(members->count, sizes[0]) + choices_size(members->count, sizes[1])) /
                MAX(members->count, 1);
    if (!add_instances(block, block->head->first + 1, block->written.bounded, members,
                       &cases[true]))
        return NULL;
    builder->now.copies = copies;
    vec_each (instance, &cases[true])
        vec_push(builder->parser->scratch, &cases[false], formula_not(builder->arena, *instance));
    for (int holds = 1; holds >= 0; holds--)
        add_choices(builder, &cases[holds], sizes[holds], &clauses);
    return formula_junction(builder->arena, FORMULA_AND, clauses.at, clauses.count);
}
