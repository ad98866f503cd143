/* Where every named object is an example, all other objects can be copies of these, so a
 * determination that holds among the examples holds throughout. An unknown cell that nothing
 * constrains can hide a value of its own, and then puts its example in no group. */
#include "decide/monadic/determinations.h"

#include "base/partition.h"
#include "decide/features/determined.h"
#include "decide/monadic/judge.h"
#include "decide/monadic/verdict.h"
#include "kb/usage.h"

typedef struct {
    const HypothesisCheck *check;
    const Theory *rest; /* Without the told determinations. */
    Symbol goal;
    Map proposed; /* A hypothesis's sentence to its Determination. */
    const Features *features;
    FeatureList candidates;
} Judge;

typedef struct {
    Indexes groups; /* A partition of the examples. */
    Map free_cells; /* The attributes whose unknown cells were taken to be unlike all others. */
    bool spoiled;   /* All examples are taken to agree. */
} Agreement;

static bool may_be_free(const Judge *judge, const Feature *feature, const Literal *literal)
{
    const Attribute *attribute = &feature->column.attribute;
    return literal->atom->arity == 2 && !attribute->complete &&
           !map_find(&form_of(judge->rest)->of_examples->cluster_of, attribute->predicate);
}

/* Gives each example the first that agrees with it. NULL if the cells do not settle that. */
static const uint32_t *find_leaders(Arena *arena, const Judge *judge,
                                    const Determination *determination, Map *free_cells)
{
    const size_t count = judge->features->count;
    FeatureList left = {0};
    ColumnList columns = {0};
    Word *alone = bitset_new(arena, count);
    if (!determination_features(arena, &judge->candidates, determination, &left))
        return NULL;
    for (size_t i = 0; i < left.count; i++) {
        const Column *column = &left.at[i]->column;
        vec_push(arena, &columns, column);
        if (column->unknown == 0)
            continue;
        if (!may_be_free(judge, left.at[i], &determination->left.at[i]))
            return NULL;
        map_add(arena, free_cells, column->attribute.predicate);
        bitset_or(alone, alone, feature_set(judge->features, left.at[i], CELL_UNKNOWN),
                  bitset_words(count));
    }
    uint32_t *leaders = NEW_ARRAY(arena, uint32_t, count);
    columns_find_leaders(arena, &columns, count, NULL, alone, leaders);
    return leaders;
}

static void join(Agreement *agreement, const uint32_t *leaders)
{
    budget_spend(agreement->groups.count / 2);
    for (uint32_t example = 0; example < agreement->groups.count; example++)
        partition_join(&agreement->groups, example, agreement->spoiled ? 0 : leaders[example]);
}

/* Also says whether the classifications keep them. If not, `clash` receives two that show it. */
static Status join_by_told(Arena *arena, const Judge *judge, Agreement *agreement, Indexes *clash)
{
    const Word *positive = judge->features->positive;
    while (agreement->groups.count < judge->features->count)
        partition_add(arena, &agreement->groups);
    vec_each (alias, &form_of(judge->rest)->examples.aliases.entries)
        partition_join(&agreement->groups, alias->key, alias->value);
    vec_each (statement, &judge->check->theory->sentences) {
        if (!statement_determines(*statement, judge->goal))
            continue;
        const uint32_t *leaders =
            find_leaders(arena, judge, (*statement)->determination, &agreement->free_cells);
        if (!leaders)
            return STATUS_UNKNOWN;
        for (uint32_t example = 0; example < agreement->groups.count; example++) {
            if (bitset_has(positive, example) != bitset_has(positive, leaders[example])) {
                vec_push(judge->check->arena, clash, leaders[example]);
                vec_push(judge->check->arena, clash, example);
                return STATUS_UNSATISFIABLE;
            }
        }
        join(agreement, leaders);
    }
    return STATUS_SATISFIABLE;
}

typedef struct {
    const Map *groups, *free_cells;
} FreeCells;

static bool leaves_free(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const FreeCells *free_cells = context;
    const Group *group = map_pointer(free_cells->groups, atom->symbol);
    return !map_find(free_cells->free_cells, group ? group->attribute->predicate : atom->symbol);
}

/* Joins the groups as the hypothesis proposes, and returns the rest of it; or NULL. */
static const Formula *join_by_proposed(Arena *arena, const Judge *judge, const Formula *hypothesis,
                                       Agreement *agreement)
{
    Formulas parts = {0}, rest = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        const Determination *determination = map_pointer(&judge->proposed, (uintptr_t)*part);
        const uint32_t *leaders =
            determination ? find_leaders(arena, judge, determination, &agreement->free_cells)
                          : NULL;
        if (leaders)
            join(agreement, leaders);
        else
            vec_push(arena, &rest, *part);
    }
    const Formula *laws = formula_junction(arena, FORMULA_AND, rest.at, rest.count);
    FreeCells free_cells = {&form_of(judge->rest)->abstraction->groups, &agreement->free_cells};
    return formula_each_atom(laws, POLARITY_BOTH, leaves_free, &free_cells) ? laws : NULL;
}

/* For the first example of each group, a bit for each truth that the goal cannot have there. */
static uint8_t *find_excluded(Arena *arena, const Judge *judge, const Agreement *agreement,
                              const Judgement *apart)
{
    uint8_t *excluded = NEW_ARRAY(arena, uint8_t, agreement->groups.count);
    for (size_t example = 0, next = 0; example < agreement->groups.count; example++) {
        const bool failed =
            next < apart->failures.count && apart->failures.at[next].example == example;
        if (failed && apart->failures.at[next++].outcome == OUTCOME_UNDETERMINED)
            continue;
        excluded[partition_find(&agreement->groups, example)] |=
            1 << (bitset_has(judge->features->positive, example) == failed);
    }
    return excluded;
}

static Judgement judge_groups(const Judge *judge, const Agreement *agreement,
                              const uint8_t *excluded, const Hypothesis *hypothesis)
{
    const Word *positives = judge->features->positive;
    Judgement judgement = {hypothesis, .eliminated_at = SIZE_MAX};
    budget_spend(agreement->groups.count);
    for (size_t example = 0; example < agreement->groups.count; example++) {
        const uint32_t first = partition_find(&agreement->groups, example);
        const bool positive = bitset_has(positives, example);
        if (excluded[first] == 3)
            return (Judgement){hypothesis, .status = HYPOTHESIS_CONTRADICTORY};
        const Outcome outcome =
            excluded[first] ? outcome_of(positive, excluded[first] == 1) : OUTCOME_UNDETERMINED;
        judgement_record(judge->check, &judgement, example, outcome);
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

static Judgement propose(Arena *arena, const Judge *judge, const Agreement *told,
                         const Hypothesis *hypothesis)
{
    const size_t count = told->groups.count;
    Agreement agreement = {
        .groups = {arena_copy(arena, told->groups.at, count * sizeof(uint32_t)), count, count},
        .spoiled = told->spoiled};
    vec_each (entry, &told->free_cells.entries)
        map_add(arena, &agreement.free_cells, entry->key);
    const Formula *laws = join_by_proposed(arena, judge, hypothesis->sentence, &agreement);
    const HypothesisCheck singly = {arena, judge->rest, judge->goal, .failures_kept = SIZE_MAX};
    const Judgement apart = laws ? verdict_propose(arena, &singly, laws).judgement : (Judgement){0};
    if (apart.status == HYPOTHESIS_CONTRADICTORY)
        return (Judgement){hypothesis, .status = HYPOTHESIS_CONTRADICTORY};
    if (apart.status == HYPOTHESIS_PENDING || apart.limit)
        return (Judgement){0};
    return judge_groups(judge, &agreement, find_excluded(arena, judge, &agreement, &apart),
                        hypothesis);
}

static void name_left_side(Arena *arena, const Judge *judge, const Determination *determination,
                           Strings *names)
{
    const Abstraction *abstraction = form_of(judge->rest)->abstraction;
    vec_each (literal, &determination->left) {
        const Group *group = map_pointer(&abstraction->groups, literal->atom->symbol);
        const Symbol predicate = group ? group->attribute->predicate : literal->atom->symbol;
        if (!map_find(&form_of(judge->rest)->component_predicates, predicate) &&
            !theory_is_closed(judge->rest, predicate))
            vec_push(arena, names, symbol_name(judge->rest->bank, predicate));
    }
}

static bool find_features(Arena *arena, Judge *judge)
{
    Strings names = {0};
    vec_each (place, &judge->check->theory->statements)
        if (statement_determines(*place, judge->goal) ||
            map_find(&judge->proposed, (uintptr_t)(*place)->sentence))
            name_left_side(arena, judge, (*place)->determination, &names);
    judge->features = names.count ? features_new(arena, judge->rest, judge->goal, &names,
                                                 &(Diagnostics){.arena = arena})
                                  : NULL;
    for (size_t i = 0; judge->features && i < judge->features->features.count; i++)
        vec_push(arena, &judge->candidates, &judge->features->features.at[i]);
    return judge->features;
}

static Status confirm_all(Arena *scratch, const Judge *judge, const Agreement *agreement)
{
    const HypothesisCheck *check = judge->check;
    const Objects *told =
        objects_of_theory(scratch, check->theory, form_of(judge->rest)->component);
    Checked at_most = CHECKED_ALL;
    if (!told || !monadic_component_holds(scratch, judge->rest, &at_most))
        return STATUS_UNKNOWN;
    for (Judgement *next = check->judgements; next && next < check->judgements + check->count;
         next++) {
        if (next->status != HYPOTHESIS_PENDING)
            continue;
        Arena *arena = arena_new(scratch);
        Proposal proposal = {.judgement = propose(arena, judge, agreement, next->hypothesis)};
        arena_free(arena);
        if (proposal.judgement.status == HYPOTHESIS_PENDING ||
            confirm_judgement(check, told, &proposal, 1) != CHECKED_ALL)
            continue;
        *next = proposal.judgement;
        next->evidence = (Evidence){ROUTE_DETERMINATIONS, EVIDENCE_EVALUATION, at_most};
    }
    return confirm_classifications(check, told) == CHECKED_PENDING ? STATUS_UNKNOWN
                                                                   : STATUS_SATISFIABLE;
}

static Status judge_all(Arena *scratch, Judge *judge, Indexes *clash)
{
    const HypothesisCheck *check = judge->check;
    vec_each (place, &check->theory->statements) {
        const Statement *statement = *place;
        if (statement->kind == STATEMENT_HYPOTHESIS && statement->determination &&
            statement->determination->right.at[0].atom->symbol == judge->goal)
            *map_at(scratch, &judge->proposed, (uintptr_t)statement->sentence) =
                (uintptr_t)statement->determination;
    }
    judge->rest = theory_without_determinations(scratch, check->theory, judge->goal);
    if (judge->rest == check->theory && (judge->proposed.entries.count == 0 || check->count == 0))
        return STATUS_UNKNOWN;
    MonadicForm *form = form_of(judge->rest);
    if (!form->exact || !form->consistent || !form->independent || form->others.size > 0 ||
        !find_features(scratch, judge))
        return STATUS_UNKNOWN;
    Agreement told = {.spoiled = route_is_spoiled(scratch, ROUTE_DETERMINATIONS)};
    const Status status = join_by_told(scratch, judge, &told, clash);
    if (status != STATUS_SATISFIABLE)
        return status;
    const HypothesisCheck singly = {check->arena, judge->rest, .goal = judge->goal};
    const Classifications all = classifications_gather(scratch, &singly, form);
    const Status alone = verdict_on_examples(&all, clash);
    return alone == STATUS_SATISFIABLE ? confirm_all(scratch, judge, &told) : alone;
}

Status determinations_judge(const HypothesisCheck *check, Indexes *clash)
{
    const Symbols *goals = usage_goals(check->theory);
    if (goals->count != 1 || symbol_info(check->theory->bank, goals->at[0])->arity != 1 ||
        (check->goal != SYMBOL_NONE && check->goal != goals->at[0]))
        return STATUS_UNKNOWN;
    Arena *scratch = arena_new(check->arena);
    const Status status = judge_all(scratch, &(Judge){check, .goal = goals->at[0]}, clash);
    arena_free(scratch);
    return status;
}
