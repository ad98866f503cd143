#include "decide/local/determined.h"

#include "decide/local/local.h"
#include "decide/local/shape.h"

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

/* For each example, the first that agrees with it on a determination's left side. */
typedef VEC(const uint32_t *) Leaders;

static bool agree(const FeatureList *left, size_t one, size_t other)
{
    vec_each (feature, left)
        if (column_cell(&(*feature)->column, one) != column_cell(&(*feature)->column, other))
            return false;
    return true;
}

static const uint32_t *find_leaders(Arena *arena, const FeatureList *left, size_t count)
{
    uint32_t *leaders = NEW_ARRAY(arena, uint32_t, count);
    HashTable seen = {0};
    for (uint32_t row = 0; row < count; row++) {
        uint64_t hash = 0;
        budget_spend(5 + left->count);
        vec_each (feature, left)
            hash = hash_mix(hash, column_cell(&(*feature)->column, row));
        leaders[row] = row;
        for (HashProbe probe = hash_probe(hash); hash_next(&seen, &probe);)
            if (agree(left, row, probe.index))
                leaders[row] = probe.index;
        if (leaders[row] == row)
            hash_insert(arena, &seen, hash, row);
    }
    return leaders;
}

/* False unless each determination is over features without unknown cells. */
static bool group_examples(Arena *arena, const Theory *theory, const Features *features,
                           Leaders *all)
{
    FeatureList candidates = {0};
    vec_each (feature, &features->features)
        if (feature->column.unknown == 0)
            vec_push(arena, &candidates, feature);
    vec_each (statement, &theory->sentences) {
        FeatureList left = {0};
        if (!statement_determines(*statement, features->goal))
            continue;
        if (!determination_features(arena, &candidates, (*statement)->determination, &left))
            return false;
        vec_push(arena, all, find_leaders(arena, &left, features->count));
    }
    return true;
}

/* Whether the goal can hold of just these examples. If not, `pair` receives two that show it. */
static bool allows(const Leaders *all, const Word *holding, size_t count, uint32_t pair[2])
{
    vec_each (leaders, all) {
        budget_spend(count);
        for (uint32_t row = 0; row < count; row++) {
            pair[0] = (*leaders)[row];
            pair[1] = row;
            if (bitset_has(holding, pair[0]) != bitset_has(holding, row))
                return false;
        }
    }
    return true;
}

/* A hypothesis that settles every example without the determinations settles them alike with them,
 * unless it contradicts them. `found` lists all its failures. */
static void carry_over(Arena *scratch, const Trial *trial, const Features *features,
                       const Leaders *all, const Judgement *found, Judgement *judgement)
{
    if (found->standing == STANDING_PENDING || found->counts[OUTCOME_UNDETERMINED] ||
        found->counts[OUTCOME_UNKNOWN])
        return;
    Word *predicted =
        arena_copy(scratch, features->positive, bitset_words(features->count) * sizeof(Word));
    vec_each (failure, &found->failures)
        predicted[failure->example / WORD_BITS] ^= (Word)1 << failure->example % WORD_BITS;
    uint32_t pair[2];
    if (found->standing == STANDING_CONTRADICTORY ||
        !allows(all, predicted, features->count, pair)) {
        judgement->standing = STANDING_CONTRADICTORY;
        return;
    }
    const size_t kept = MIN(found->failures.count, trial->failures_kept);
    Judgement copy = *found;
    copy.failures.at =
        kept ? arena_copy(trial->arena, found->failures.at, kept * sizeof(Failure)) : NULL;
    copy.failures.count = copy.failures.capacity = kept;
    *judgement = copy;
}

/* Where every named object is an example, all other objects can be copies of these, so a
 * determination that holds among the examples holds throughout. */
static Status judge_apart(Arena *scratch, const Trial *trial, Symbol goal, Indexes *clash)
{
    const Theory *rest = theory_without_determinations(scratch, trial->theory, goal);
    if (rest == trial->theory)
        return STATUS_UNKNOWN;
    const Shape *shape = shape_of(rest);
    if (!shape->exact || !shape->consistent || shape->aside || shape->others.size > 0)
        return STATUS_UNKNOWN;
    const Features *features = features_new(scratch, rest, goal, NULL, NULL);
    Leaders all = {0};
    uint32_t pair[2];
    if (features->count < rest->example_count ||
        !group_examples(scratch, trial->theory, features, &all))
        return STATUS_UNKNOWN;
    if (!allows(&all, features->positive, features->count, pair)) {
        vec_push(trial->arena, clash, pair[0]);
        vec_push(trial->arena, clash, pair[1]);
        return STATUS_UNSATISFIABLE;
    }
    Trial apart = {scratch,     rest, goal, SIZE_MAX, NEW_ARRAY(scratch, Judgement, trial->count),
                   trial->count};
    for (size_t i = 0; i < trial->count; i++)
        apart.judgements[i].hypothesis = trial->judgements[i].hypothesis;
    if (local_judge(&apart, &(Indexes){0}) != STATUS_SATISFIABLE)
        return STATUS_UNKNOWN;
    for (size_t i = 0; i < trial->count; i++)
        if (trial->judgements[i].standing == STANDING_PENDING)
            carry_over(scratch, trial, features, &all, &apart.judgements[i], &trial->judgements[i]);
    return STATUS_SATISFIABLE;
}

Status determined_judge(const Trial *trial, Indexes *clash)
{
    const Theory *theory = trial->theory;
    if (theory->example_count == 0)
        return STATUS_UNKNOWN;
    const ExampleRun *run = theory->runs.at;
    const Symbol goal =
        run->table ? run->table->goal : run->statements[0]->classification.atom->symbol;
    if (symbol_info(theory->bank, goal)->arity != 1 ||
        (trial->goal != SYMBOL_NONE && trial->goal != goal))
        return STATUS_UNKNOWN;
    Arena *scratch = arena_new(trial->arena);
    const Status status = judge_apart(scratch, trial, goal, clash);
    arena_free(scratch);
    return status;
}
