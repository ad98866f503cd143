#include "learn/relevance/background.h"

#include "decide/hypotheses/check.h"
#include "learn/relevance/instances.h"
#include "learn/relevance/minimal.h"

typedef struct {
    Arena *arena;
    const Theory *theory;
    Symbol predicate;
    bool facts_aside; /* No ground literal counts. Otherwise only the classifications do not. */
    Map classified;   /* Filled when it is first needed. */
} Mentions;

static bool is_set_aside(Mentions *mentions, Literal literal)
{
    if (mentions->facts_aside)
        return term_is_ground(literal.atom);
    if (mentions->classified.entries.count == 0) {
        for (size_t i = 0; i < mentions->theory->example_count; i++) {
            const Literal said = theory_classification(mentions->theory, i);
            budget_spend(5);
            map_add(mentions->arena, &mentions->classified,
                    2 * (uint64_t)said.atom->id + said.positive);
        }
    }
    return map_find(&mentions->classified, 2 * (uint64_t)literal.atom->id + literal.positive);
}

static bool is_not_of(const Term *atom, Polarity polarity, void *predicate)
{
    (void)polarity;
    return atom->symbol != *(const Symbol *)predicate;
}

static bool sentence_says_more(Mentions *mentions, const Formula *sentence)
{
    if (formula_each_atom(sentence, POLARITY_POSITIVE, is_not_of, &mentions->predicate))
        return false;
    Formulas parts = {0};
    Literal literal;
    formula_flatten(mentions->arena, sentence, FORMULA_AND, &parts);
    vec_each (part, &parts)
        if (!formula_each_atom(*part, POLARITY_POSITIVE, is_not_of, &mentions->predicate) &&
            !(formula_as_literal(*part, &literal) && is_set_aside(mentions, literal)))
            return true;
    return false;
}

static bool says_more(Mentions *mentions, const Statement *statement)
{
    budget_spend(2);
    if (statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_EXAMPLE)
        return statement->sentence && sentence_says_more(mentions, statement->sentence);
    if (statement->kind != STATEMENT_FACTS || statement->facts->predicate != mentions->predicate)
        return false;
    for (size_t i = 0; i < statement->facts->count; i++) {
        const Term *atom = facts_atom(mentions->theory->bank, statement->facts, i);
        budget_spend(10);
        if (!is_set_aside(mentions, (Literal){atom, true}))
            return true;
    }
    return false;
}

static bool any_says_more(Arena *scratch, Mentions mentions)
{
    bool says = false;
    mentions.arena = arena_new(scratch);
    vec_each (statement, &mentions.theory->statements)
        says = says || says_more(&mentions, *statement);
    arena_free(mentions.arena);
    return says;
}

bool background_speaks_of(Arena *scratch, const Theory *theory, Symbol predicate)
{
    return any_says_more(scratch, (Mentions){.theory = theory, .predicate = predicate});
}

/* Whether each unknown cell may hide a value that no other example has. */
static bool are_loose(Arena *scratch, const Theory *theory, const FeatureList *features)
{
    vec_each (feature, features) {
        const Attribute *attribute = &(*feature)->column.attribute;
        if ((*feature)->column.unknown &&
            ((*feature)->unary || attribute->complete ||
             any_says_more(scratch, (Mentions){.theory = theory,
                                               .predicate = attribute->predicate,
                                               .facts_aside = true})))
            return false;
    }
    return true;
}

/* HYPOTHESIS_CONTRADICTORY also if the examples contradict the background by themselves. */
static Judgement judge(Arena *arena, const Observations *observations, const Formula *sentence)
{
    const Hypothesis hypothesis = {"determination", .sentence = sentence};
    const HypothesisCheck check =
        hypothesis_check_new(arena, observations->theory, observations->goal, &hypothesis, 1, 0);
    return check_hypotheses(&check) ? (Judgement){.status = HYPOTHESIS_CONTRADICTORY}
                                    : *check.judgements;
}

/* Whether a unary goal may hold for just the combinations that positive examples have in full. */
static bool may_be_defined(Arena *scratch, const Observations *observations,
                           const FeatureList *features)
{
    Arena *arena = arena_new(scratch);
    Instances instances = {0};
    Formulas bodies = {0};
    instances_from_cells(arena, observations, features, (Premise){0}, &instances);
    vec_each (instance, &instances.list)
        if (theory_classification(observations->theory, instance->example).positive)
            vec_push(arena, &bodies, instance->rule->parts[0]->parts[0]);
    const Formula *condition = formula_junction(arena, FORMULA_OR, bodies.at, bodies.count);
    const Judgement judgement =
        judge(arena, observations, features_define(arena, observations->features, condition));
    arena_free(arena);
    return judgement_survives(&judgement);
}

bool background_allows_completion(Arena *scratch, const Observations *observations,
                                  const FeatureList *features)
{
    RowPair pair;
    return are_loose(scratch, observations->theory, features) ||
           !determination_fails(scratch, observations, features, false, &pair) ||
           (observations->features->goal == observations->goal &&
            may_be_defined(scratch, observations, features));
}

bool background_refutes(Arena *scratch, const Observations *observations,
                        const FeatureList *features)
{
    Arena *arena = arena_new(scratch);
    const Judgement judgement =
        judge(arena, observations,
              features ? determination_premise(arena, observations, features).formula
                       : formula_truth(true));
    arena_free(arena);
    if (judgement.status == HYPOTHESIS_UNKNOWN)
        budget_stop(judgement.limit);
    return !judgement_survives(&judgement);
}
