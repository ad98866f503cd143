/* Where every named object is an example, all other objects can be copies of these, so a
 * determination that holds among the examples holds throughout. An unknown cell that nothing
 * constrains can hide a value of its own, and then ties its example to no other. */
#include "decide/monadic/determinations.h"

#include "base/partition.h"
#include "decide/features/determined.h"
#include "decide/monadic/form.h"
#include "decide/monadic/judge.h"
#include "decide/satisfy.h"
#include "kb/usage.h"

typedef struct {
    const HypothesisCheck *check;
    const Theory *rest; /* Without the told determinations. */
    Symbol goal;
    Map proposed; /* A hypothesis's sentence to its Determination. */
    const Features *features;
    FeatureList candidates;
} Tier;

typedef struct {
    Indexes groups; /* A partition of the examples. */
    Map loose;      /* The attributes whose unknown cells were taken to be unlike all others. */
} Ties;

static bool may_be_loose(const Tier *tier, const Feature *feature, const Literal *literal)
{
    const Attribute *attribute = &feature->column.attribute;
    return literal->atom->arity == 2 && !attribute->complete &&
           !map_find(&form_of(tier->rest)->of_examples->cluster_of, attribute->predicate);
}

/* Gives each example the first that agrees with it. NULL if the cells do not settle that. */
static const uint32_t *find_leaders(Arena *arena, const Tier *tier,
                                    const Determination *determination, Map *loose)
{
    const size_t count = tier->features->count;
    FeatureList left = {0};
    ColumnList columns = {0};
    Word *alone = bitset_new(arena, count);
    if (!determination_features(arena, &tier->candidates, determination, &left))
        return NULL;
    for (size_t i = 0; i < left.count; i++) {
        const Column *column = &left.at[i]->column;
        vec_push(arena, &columns, column);
        if (column->unknown == 0)
            continue;
        if (!may_be_loose(tier, left.at[i], &determination->left.at[i]))
            return NULL;
        map_add(arena, loose, column->attribute.predicate);
        bitset_or(alone, alone, feature_set(tier->features, left.at[i], CELL_UNKNOWN),
                  bitset_words(count));
    }
    uint32_t *leaders = NEW_ARRAY(arena, uint32_t, count);
    columns_find_leaders(arena, &columns, count, NULL, alone, leaders);
    return leaders;
}

static void tie(Ties *ties, const uint32_t *leaders)
{
    budget_spend(ties->groups.count / 2);
    for (uint32_t example = 0; example < ties->groups.count; example++)
        partition_join(&ties->groups, example, leaders[example]);
}

/* Also says whether the classifications keep them. If not, `clash` receives two that show it. */
static Status tie_by_told(Arena *arena, const Tier *tier, Ties *ties, Indexes *clash)
{
    const Word *positive = tier->features->positive;
    while (ties->groups.count < tier->features->count)
        partition_add(arena, &ties->groups);
    vec_each (alias, &form_of(tier->rest)->examples.aliases.entries)
        partition_join(&ties->groups, alias->key, alias->value);
    vec_each (statement, &tier->check->theory->sentences) {
        if (!statement_determines(*statement, tier->goal))
            continue;
        const uint32_t *leaders =
            find_leaders(arena, tier, (*statement)->determination, &ties->loose);
        if (!leaders)
            return STATUS_UNKNOWN;
        for (uint32_t example = 0; example < ties->groups.count; example++) {
            if (bitset_has(positive, example) != bitset_has(positive, leaders[example])) {
                vec_push(tier->check->arena, clash, leaders[example]);
                vec_push(tier->check->arena, clash, example);
                return STATUS_UNSATISFIABLE;
            }
        }
        tie(ties, leaders);
    }
    return STATUS_SATISFIABLE;
}

typedef struct {
    const Map *groups, *loose;
} Loose;

static bool leaves_loose(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Loose *loose = context;
    const Group *group = map_pointer(loose->groups, atom->symbol);
    return !map_find(loose->loose, group ? group->attribute->predicate : atom->symbol);
}

/* Adds the ties that the hypothesis proposes, and returns the rest of it; or NULL. */
static const Formula *tie_by_proposed(Arena *arena, const Tier *tier, const Formula *hypothesis,
                                      Ties *ties)
{
    Formulas parts = {0}, rest = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        const Determination *determination = map_pointer(&tier->proposed, (uintptr_t)*part);
        const uint32_t *leaders =
            determination ? find_leaders(arena, tier, determination, &ties->loose) : NULL;
        if (leaders)
            tie(ties, leaders);
        else
            vec_push(arena, &rest, *part);
    }
    const Formula *laws = formula_junction(arena, FORMULA_AND, rest.at, rest.count);
    Loose loose = {&form_of(tier->rest)->abstraction->groups, &ties->loose};
    return formula_each_atom(laws, POLARITY_BOTH, leaves_loose, &loose) ? laws : NULL;
}

/* For the first example of each group, a bit for each truth that the goal cannot have there. */
static uint8_t *find_barred(Arena *arena, const Tier *tier, const Ties *ties,
                            const Judgement *apart)
{
    uint8_t *barred = NEW_ARRAY(arena, uint8_t, ties->groups.count);
    for (size_t example = 0, next = 0; example < ties->groups.count; example++) {
        const bool failed =
            next < apart->failures.count && apart->failures.at[next].example == example;
        if (failed && apart->failures.at[next++].outcome == OUTCOME_UNDETERMINED)
            continue;
        barred[partition_find(&ties->groups, example)] |=
            1 << (bitset_has(tier->features->positive, example) == failed);
    }
    return barred;
}

static Judgement judge_groups(const Tier *tier, const Ties *ties, const uint8_t *barred,
                              const Hypothesis *hypothesis)
{
    const Word *positives = tier->features->positive;
    Judgement judgement = {hypothesis, .eliminated_at = SIZE_MAX};
    budget_spend(ties->groups.count);
    for (size_t example = 0; example < ties->groups.count; example++) {
        const uint32_t first = partition_find(&ties->groups, example);
        const bool positive = bitset_has(positives, example);
        if (barred[first] == 3)
            return (Judgement){hypothesis, .status = HYPOTHESIS_CONTRADICTORY};
        const Outcome outcome =
            barred[first] ? outcome_of(positive, barred[first] == 1) : OUTCOME_UNDETERMINED;
        judgement_record(tier->check, &judgement, example, outcome);
        if (outcome_is_false(outcome) || positive != bitset_has(positives, first))
            judgement.eliminated_at = MIN(judgement.eliminated_at, example);
    }
    if (judgement.eliminated_at != SIZE_MAX)
        judgement.status = HYPOTHESIS_ELIMINATED;
    else
        judgement.status =
            judgement.counts[OUTCOME_UNDETERMINED] ? HYPOTHESIS_CONSISTENT : HYPOTHESIS_EXPLAINS;
    return judgement;
}

static void judge(Arena *arena, const Tier *tier, const Ties *told, Judgement *judgement)
{
    const size_t count = told->groups.count;
    Ties ties = {
        .groups = {arena_copy(arena, told->groups.at, count * sizeof(uint32_t)), count, count}};
    vec_each (entry, &told->loose.entries)
        map_add(arena, &ties.loose, entry->key);
    const Hypothesis laws = {
        .sentence = tie_by_proposed(arena, tier, judgement->hypothesis->sentence, &ties)};
    Judgement apart = {.hypothesis = &laws};
    if (laws.sentence)
        monadic_judge_laws(&(HypothesisCheck){arena, tier->rest, tier->goal, SIZE_MAX, &apart, 1,
                                              .unreported = true});
    if (apart.status == HYPOTHESIS_CONTRADICTORY)
        judgement->status = HYPOTHESIS_CONTRADICTORY;
    else if (apart.status != HYPOTHESIS_PENDING && !apart.limit)
        *judgement = judge_groups(tier, &ties, find_barred(arena, tier, &ties, &apart),
                                  judgement->hypothesis);
}

static void name_left_side(Arena *arena, const Tier *tier, const Determination *determination,
                           Strings *names)
{
    const Abstraction *abstraction = form_of(tier->rest)->abstraction;
    vec_each (literal, &determination->left) {
        const Group *group = map_pointer(&abstraction->groups, literal->atom->symbol);
        const Symbol predicate = group ? group->attribute->predicate : literal->atom->symbol;
        if (!map_find(&form_of(tier->rest)->component_predicates, predicate) &&
            !theory_is_closed(tier->rest, predicate))
            vec_push(arena, names, symbol_name(tier->rest->bank, predicate));
    }
}

static bool find_features(Arena *arena, Tier *tier)
{
    Strings names = {0};
    vec_each (place, &tier->check->theory->statements)
        if (statement_determines(*place, tier->goal) ||
            map_find(&tier->proposed, (uintptr_t)(*place)->sentence))
            name_left_side(arena, tier, (*place)->determination, &names);
    tier->features = names.count ? features_new(arena, tier->rest, tier->goal, &names,
                                                &(Diagnostics){.arena = arena})
                                 : NULL;
    for (size_t i = 0; tier->features && i < tier->features->features.count; i++)
        vec_push(arena, &tier->candidates, &tier->features->features.at[i]);
    return tier->features;
}

static bool is_fit(Arena *arena, const Theory *rest)
{
    const MonadicForm *form = form_of(rest);
    return form->exact && form->consistent && form->independent && form->others.size == 0 &&
           (!form->component ||
            satisfy(arena, form->component, &(Question){0}, (Effort){FIRST_TURN, false}).status ==
                STATUS_SATISFIABLE);
}

static Status judge_all(Arena *scratch, Tier *tier, Indexes *clash)
{
    const HypothesisCheck *check = tier->check;
    vec_each (place, &check->theory->statements) {
        const Statement *statement = *place;
        if (statement->kind == STATEMENT_HYPOTHESIS && statement->determination &&
            statement->determination->right.at[0].atom->symbol == tier->goal)
            *map_at(scratch, &tier->proposed, (uintptr_t)statement->sentence) =
                (uintptr_t)statement->determination;
    }
    tier->rest = theory_without_determinations(scratch, check->theory, tier->goal);
    if ((tier->rest == check->theory && tier->proposed.entries.count == 0) ||
        !is_fit(scratch, tier->rest) || !find_features(scratch, tier))
        return STATUS_UNKNOWN;
    Ties told = {0};
    Status status = tie_by_told(scratch, tier, &told, clash);
    if (status == STATUS_SATISFIABLE)
        status =
            monadic_judge(&(HypothesisCheck){check->arena, tier->rest, .goal = tier->goal}, clash);
    for (size_t i = 0; i < check->count && status == STATUS_SATISFIABLE; i++) {
        Arena *arena = arena_new(scratch);
        if (check->judgements[i].status == HYPOTHESIS_PENDING)
            judge(arena, tier, &told, &check->judgements[i]);
        arena_free(arena);
    }
    return status;
}

Status determinations_judge(const HypothesisCheck *check, Indexes *clash)
{
    const Symbols *goals = usage_goals(check->theory);
    if (goals->count != 1 || symbol_info(check->theory->bank, goals->at[0])->arity != 1 ||
        (check->goal != SYMBOL_NONE && check->goal != goals->at[0]))
        return STATUS_UNKNOWN;
    Arena *scratch = arena_new(check->arena);
    const Status status = judge_all(scratch, &(Tier){check, .goal = goals->at[0]}, clash);
    arena_free(scratch);
    return status;
}
