#include "base/partition.h"
#include "models/flat.h"

static void join_places(const Flat *flat, const FlatClause *clause, const Indexes *classes)
{
    vec_each (literal, &clause->literals) {
        const FlatRelation *relation = &flat->relations.at[literal->relation];
        const Place *places = literal->places;
        budget_spend(2 + relation->width);
        if (literal->relation == SYMBOL_EQUAL)
            partition_join(classes, clause->sorts[places[0]], clause->sorts[places[1]]);
        else
            for (uint32_t i = 0; i < relation->width; i++)
                partition_join(classes, clause->sorts[places[i]], relation->sorts[i]);
    }
}

static void start_classes(Arena *arena, Indexes *classes, uint32_t *sorts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sorts[i] = partition_add(arena, classes);
}

static void name_classes(const uint32_t *sort_of, uint32_t *sorts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sorts[i] = sort_of[sorts[i]];
}

void flat_infer_sorts(Flat *flat)
{
    Arena *arena = flat->arena;
    vec_each (clause, &flat->clauses)
        clause->sorts = NEW_ARRAY(arena, uint32_t, clause->variables);
    /* A fixed element is the same in every place, so then there is one sort. */
    if (flat->fixed->elements.count > 0) {
        flat->sort_count = 1;
        flat->bounded = arena_copy(arena, (bool[]){true}, sizeof(bool));
        return;
    }

    Indexes classes = {0};
    vec_each (relation, &flat->relations)
        start_classes(arena, &classes, relation->sorts, relation->width);
    vec_each (clause, &flat->clauses) {
        start_classes(arena, &classes, clause->sorts, clause->variables);
        join_places(flat, clause, &classes);
    }
    uint32_t *sort_of = NEW_ARRAY(arena, uint32_t, classes.count);
    for (uint32_t i = 0; i < classes.count; i++) {
        const uint32_t least = partition_find(&classes, i);
        sort_of[i] = least == i ? flat->sort_count++ : sort_of[least];
    }
    flat->bounded = NEW_ARRAY(arena, bool, flat->sort_count);
    vec_each (relation, &flat->relations)
        name_classes(sort_of, relation->sorts, relation->width);
    vec_each (clause, &flat->clauses) {
        name_classes(sort_of, clause->sorts, clause->variables);
        vec_each (literal, &clause->literals)
            if (literal->bounds)
                flat->bounded[clause->sorts[literal->places[flat_width(flat, literal) - 1]]] = true;
    }
}
