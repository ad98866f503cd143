#include "decide/features/determined.h"

bool statement_determines(const Statement *statement, Symbol predicate)
{
    if (statement->kind == STATEMENT_SENTENCE && statement->determination)
        vec_each (literal, &statement->determination->right)
            if (literal->atom->symbol == predicate)
                return true;
    return false;
}

const Theory *theory_without_determinations(Arena *arena, const Theory *theory, Symbol goal)
{
    Statements kept = {0};
    vec_each (statement, &theory->statements)
        if (!statement_determines(*statement, goal))
            vec_push(arena, &kept, *statement);
    return kept.count == theory->statements.count
               ? theory
               : theory_new(arena, theory->bank, kept.at, kept.count);
}

/* Whether examples that agree on the flag agree on the feature. */
static bool is_told_by_flag(const Feature *feature, Symbol flag)
{
    const Attribute *attribute = &feature->column.attribute;
    return attribute->flag == flag &&
           (feature->codes < 2 ||
            (feature->codes == 2 && feature_code(feature, attribute->flag_value)));
}

bool determination_features(Arena *arena, const FeatureList *candidates,
                            const Determination *determination, FeatureList *features)
{
    const Term *object = determination->objects.at[0], *goal = determination->right.at[0].atom;
    if (determination->right.count > 1 || determination->objects.count > 1 ||
        goal->args[0] != object)
        return false;
    Map variables = {0};
    for (uint32_t i = 0; i < goal->arity; i++)
        if (!term_is_variable(goal->args[i]) || !map_add(arena, &variables, goal->args[i]->id))
            return false;
    vec_each (literal, &determination->left) {
        const Term *atom = literal->atom;
        const Feature *found = NULL;
        vec_each (feature, candidates)
            if ((*feature)->column.attribute.predicate == atom->symbol ||
                is_told_by_flag(*feature, atom->symbol))
                found = *feature;
        if (!found || found->absent || atom->args[0] != object)
            return false;
        if (atom->arity == 2 && !(literal->positive && term_is_variable(atom->args[1]) &&
                                  map_add(arena, &variables, atom->args[1]->id)))
            return false;
        vec_push(arena, features, found);
    }
    return true;
}
