#include "eval/object/lexicon.h"

#include "logic/number.h"

static void add_group(Lexicon *lexicon, Symbol predicate, Group group)
{
    const Group *known = map_pointer(&lexicon->groups, predicate);
    if (known)
        lexicon->ambiguous |= known->attribute != group.attribute || known->values.count != 1 ||
                              group.values.count != 1 || known->values.at[0] != group.values.at[0];
    lexicon->ambiguous |= theory_is_closed(lexicon->theory, predicate);
    *map_at(lexicon->arena, &lexicon->groups, predicate) =
        (uintptr_t)arena_copy(lexicon->arena, &group, sizeof group);
}

/* `told` is a declaration or a column, and need not be the one that the theory goes by. */
static void add_attribute(Lexicon *lexicon, const Attribute *told)
{
    Arena *arena = lexicon->arena;
    const Attribute *attribute = theory_attribute(lexicon->theory, told->predicate);
    for (size_t i = 0; i < told->values.count && (!attribute->numeric || attribute->complete);
         i++) {
        budget_spend(3);
        const Term *value = told->values.at[i];
        if (told == attribute || !attribute->complete)
            map_add(arena, &lexicon->listed, trait_of(told->predicate, value));
        if (!number_value(lexicon->theory->bank, value))
            *map_at(arena, &lexicon->uses, told->predicate) |= USE_NAMED;
    }
    if (told->flag != SYMBOL_NONE && told->flag_value) {
        Group flag = {.attribute = attribute};
        vec_push(arena, &flag.values, told->flag_value);
        add_group(lexicon, told->flag, flag);
    }
    if (told == attribute)
        vec_each (category, &told->categories)
            add_group(lexicon, category->predicate, (Group){attribute, category->values});
}

Lexicon *lexicon_new(Arena *arena, const Theory *theory)
{
    Lexicon *lexicon = NEW(arena, Lexicon);
    *lexicon = (Lexicon){.arena = arena, .theory = theory, .circuit = {.arena = arena}};
    vec_each (place, &theory->attributes)
        add_attribute(lexicon, (*place)->attribute);
    vec_each (place, &theory->tables)
        vec_each (column, &(*place)->table->columns)
            add_attribute(lexicon, &column->attribute);
    return lexicon;
}

bool lexicon_lists(const Lexicon *lexicon, const Attribute *attribute, const Term *value)
{
    return map_find(&lexicon->listed, trait_of(attribute->predicate, value)) != NULL;
}

bool lexicon_admits(const Lexicon *lexicon, const Attribute *attribute, const Term *value)
{
    if (value->arity || term_is_variable(value))
        return false;
    if (attribute->complete)
        return lexicon_lists(lexicon, attribute, value);
    return !attribute->numeric || number_value(lexicon->theory->bank, value);
}

static void list_operands(Arena *arena, const Term *term, Indexes *operands)
{
    budget_spend(1 + operands->count / 8);
    for (uint32_t i = 0; i < term->arity; i++)
        list_operands(arena, term->args[i], operands);
    if (!term_is_variable(term))
        return;
    vec_each (known, operands)
        if (*known == variable_index(term))
            return;
    vec_push(arena, operands, variable_index(term));
}

static Wire input_of(Lexicon *lexicon, Test test)
{
    const uint64_t hash =
        hash_mix(hash_mix(hash_mix(0, test.trait), test.relation), test.value ? test.value->id : 0);
    for (HashProbe probe = hash_probe(hash); hash_next(&lexicon->test_index, &probe);) {
        const Test *known = &lexicon->tests.at[probe.index];
        if (known->trait == test.trait && known->relation == test.relation &&
            known->value == test.value)
            return circuit_input(&lexicon->circuit, probe.index);
    }
    const uint32_t number = lexicon->tests.count;
    if (test.atom)
        list_operands(lexicon->arena, test.atom, &test.operands);
    vec_push(lexicon->arena, &lexicon->tests, test);
    hash_insert(lexicon->arena, &lexicon->test_index, hash, number);
    return circuit_input(&lexicon->circuit, number);
}

Wire lexicon_holds(Lexicon *lexicon, Trait trait)
{
    return input_of(lexicon, (Test){.trait = trait});
}

static Wire attribute_input(Lexicon *lexicon, const Attribute *attribute, Symbol relation,
                            const Term *value)
{
    return input_of(
        lexicon, (Test){trait_of(attribute->predicate, NULL), attribute, relation, .value = value});
}

Wire lexicon_has_value(Lexicon *lexicon, const Attribute *attribute)
{
    if (attribute->domain == SYMBOL_NONE)
        return WIRE_TRUE;
    return attribute_input(lexicon, attribute, SYMBOL_EQUAL, NULL);
}

static Wire test_number(Lexicon *lexicon, const Attribute *attribute, Symbol relation,
                        const Term *number)
{
    if (relation == SYMBOL_LESS || relation == SYMBOL_LESS_EQUAL)
        return attribute_input(lexicon, attribute, relation, number);
    const Wire below = attribute_input(
        lexicon, attribute, relation == SYMBOL_GREATER ? SYMBOL_LESS_EQUAL : SYMBOL_LESS, number);
    const Wire within = relation == SYMBOL_EQUAL
                            ? attribute_input(lexicon, attribute, SYMBOL_LESS_EQUAL, number)
                            : lexicon_has_value(lexicon, attribute);
    return circuit_and(&lexicon->circuit, within, wire_not(below));
}

Wire lexicon_test(Lexicon *lexicon, const Attribute *attribute, Symbol relation, const Term *value)
{
    if (!attribute->complete)
        return (attribute->numeric ? test_number : attribute_input)(lexicon, attribute, relation,
                                                                    value);
    if (relation == SYMBOL_EQUAL && !lexicon_lists(lexicon, attribute, value))
        return WIRE_FALSE;
    if (relation == SYMBOL_EQUAL) /* No single test is then always true or always false. */
        return attribute->values.count == 1 ? lexicon_has_value(lexicon, attribute)
                                            : attribute_input(lexicon, attribute, relation, value);
    const Bank *bank = lexicon->theory->bank;
    Wire any = WIRE_FALSE;
    vec_each (listed, &attribute->values)
        if (number_order_satisfies(relation,
                                   mpq_cmp(number_value(bank, *listed), number_value(bank, value))))
            any = circuit_or(&lexicon->circuit, any,
                             lexicon_test(lexicon, attribute, SYMBOL_EQUAL, *listed));
    return any;
}

const Term *lexicon_variable(Lexicon *lexicon, const Attribute *attribute)
{
    const Term *variable = map_pointer(&lexicon->operand_of, attribute->predicate);
    if (!variable) {
        variable = term_variable(lexicon->theory->bank, lexicon->operands.count);
        vec_push(lexicon->arena, &lexicon->operands, attribute);
        *map_at(lexicon->arena, &lexicon->operand_of, attribute->predicate) = (uintptr_t)variable;
    }
    return variable;
}

Symbol relation_converse(Symbol relation)
{
    static const Symbol converses[] = {SYMBOL_EQUAL, SYMBOL_GREATER, SYMBOL_GREATER_EQUAL,
                                       SYMBOL_LESS, SYMBOL_LESS_EQUAL};
    return converses[relation];
}

bool lexicon_is_of_numbers(const Lexicon *lexicon, const Term *term)
{
    budget_spend(1);
    if (term_is_variable(term))
        return lexicon->operands.at[variable_index(term)]->numeric;
    if (term->arity == 0)
        return true;
    mpq_srcptr last = number_value(lexicon->theory->bank, term->args[1]);
    return (!symbol_divides(term->symbol) || (last && mpq_sgn(last) != 0)) &&
           lexicon_is_of_numbers(lexicon, term->args[0]) &&
           lexicon_is_of_numbers(lexicon, term->args[1]);
}

Wire lexicon_relate(Lexicon *lexicon, Symbol relation, const Term *left, const Term *right)
{
    if (relation == SYMBOL_EQUAL && left == right)
        return WIRE_TRUE;
    if (relation >= SYMBOL_GREATER || (relation == SYMBOL_EQUAL && left->id > right->id))
        return lexicon_relate(lexicon, relation_converse(relation), right, left);
    if (relation == SYMBOL_LESS_EQUAL && lexicon_is_of_numbers(lexicon, left) &&
        lexicon_is_of_numbers(lexicon, right))
        return wire_not(lexicon_relate(lexicon, SYMBOL_LESS, right, left));
    const Term *atom = term_binary(lexicon->theory->bank, relation, left, right);
    return input_of(lexicon, (Test){trait_of(relation, atom), .atom = atom});
}
