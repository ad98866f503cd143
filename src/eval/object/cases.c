#include "eval/object/cases.h"

typedef struct {
    Indexes gates;
    bool bound; /* By laws or by a joint test. */
} Family;

typedef struct {
    Arena *arena;
    const Lexicon *lexicon;
    Cone cone;
    Map families; /* By trait. */
} Splitter;

static const Test *test_at(const Splitter *splitter, uint32_t gate)
{
    return &splitter->lexicon->tests.at[splitter->cone.at[gate].right];
}

static Family *family_of(Splitter *splitter, Trait trait)
{
    Family *family = map_pointer(&splitter->families, trait);
    if (!family) {
        family = NEW(splitter->arena, Family);
        *map_at(splitter->arena, &splitter->families, trait) = (uintptr_t)family;
    }
    return family;
}

static bool is_threshold(const Test *test)
{
    return test->attribute && test->attribute->numeric && !test->attribute->complete;
}

/* 0 if its tests are not simply one flag, rival values or thresholds. */
static uint32_t count_ways(const Splitter *splitter, const Family *family)
{
    if (family->bound)
        return 0;
    vec_each (gate, &family->gates) {
        const Test *test = test_at(splitter, *gate);
        if (test->attribute && (test->attribute->domain != SYMBOL_NONE ||
                                (test->relation != SYMBOL_EQUAL && !is_threshold(test))))
            return 0;
    }
    const Attribute *attribute = test_at(splitter, family->gates.at[0])->attribute;
    const size_t count = family->gates.count;
    return count + !(attribute && attribute->complete && attribute->values.count == count);
}

/* How many of the family's thresholds are lower. A value below all passes them all. */
static uint32_t rank_of(const Splitter *splitter, const Family *family, const Test *test)
{
    const Bank *bank = splitter->lexicon->theory->bank;
    uint32_t rank = 0;
    vec_each (gate, &family->gates) {
        const Test *other = test_at(splitter, *gate);
        const int order =
            mpq_cmp(number_value(bank, other->value), number_value(bank, test->value));
        rank += order < 0 || (order == 0 && other->relation < test->relation);
    }
    return rank;
}

Cases cases_find(Arena *scratch, const Coverage *coverage, Cone cone, const Indexes *tangled,
                 uint32_t most)
{
    Splitter splitter = {scratch, coverage->population->lexicon, .cone = cone};
    Cases cases = {1, NEW_ARRAY(scratch, Digit, cone.count)};
    for (size_t i = 0; i < tangled->count && most > 1; i++) {
        const Test *test = test_at(&splitter, tangled->at[i]);
        Family *family = family_of(&splitter, test->trait);
        vec_push(scratch, &family->gates, tangled->at[i]);
        family->bound |= test->atom || map_find(&coverage->cluster_of, test->trait);
        vec_each (operand, &test->operands)
            family_of(&splitter, lexicon_operand(splitter.lexicon, *operand))->bound = true;
    }
    vec_each (entry, &splitter.families.entries) {
        const Family *family = map_pointer(&splitter.families, entry->key);
        const uint32_t ways = count_ways(&splitter, family);
        if (ways == 0 || ways > most / cases.count)
            continue;
        for (uint32_t i = 0; i < family->gates.count; i++) {
            const Test *test = test_at(&splitter, family->gates.at[i]);
            cases.digits[family->gates.at[i]] = (Digit){
                cases.count, ways,
                is_threshold(test) ? (Range){0, rank_of(&splitter, family, test)} : (Range){i, i}};
        }
        cases.count *= ways;
    }
    return cases;
}
