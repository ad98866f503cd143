#include "decide/checker/literal_set.h"

static uint64_t key_of(const LiteralSet *set, Literal literal)
{
    const Term *atom = literal.atom;
    budget_spend(3);
    if (atom->symbol == SYMBOL_EQUAL && atom->args[0]->id > atom->args[1]->id)
        atom = term_binary(set->bank, SYMBOL_EQUAL, atom->args[1], atom->args[0]);
    return 2 * (uint64_t)atom->id + literal.positive;
}

void literal_set_clear(LiteralSet *set)
{
    enum { MANY_MARKS = 4096 }; /* Old marks would push the new ones out of the cache. */
    if (set->marks.entries.count > MANY_MARKS + 4 * set->added.count) {
        hash_release(set->arena, &set->marks.table);
        set->marks.entries.count = 0;
    }
    set->round++;
    set->added.count = 0;
}

void literal_set_add(LiteralSet *set, Literal literal)
{
    uint64_t *mark = map_at(set->arena, &set->marks, key_of(set, literal));
    if (*mark == set->round + 1)
        return;
    *mark = set->round + 1;
    vec_push(set->arena, &set->added, literal);
}

void literal_set_remove(LiteralSet *set, Literal literal)
{
    *map_at(set->arena, &set->marks, key_of(set, literal)) = 0;
}

bool literal_set_has(const LiteralSet *set, Literal literal)
{
    const uint64_t *mark = map_find(&set->marks, key_of(set, literal));
    return mark && *mark == set->round + 1;
}

void literal_set_assign(LiteralSet *set, const Clause *clause)
{
    literal_set_clear(set);
    for (uint32_t i = 0; i < clause->count; i++)
        literal_set_add(set, clause->literals[i]);
}
