#include "learn/relevance/background.h"

#include "learn/relevance/instances.h"
#include "learn/verdict.h"

typedef struct {
    Arena *arena;
    const Theory *theory;
    Symbol predicate;
    Map classified; /* Filled when it is first needed. */
} Mentions;

static bool is_classification(Mentions *mentions, Literal literal)
{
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
            !(formula_as_literal(*part, &literal) && is_classification(mentions, literal)))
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
        if (!is_classification(mentions, (Literal){atom, true}))
            return true;
    }
    return false;
}

bool background_speaks_of(Arena *scratch, const Theory *theory, Symbol predicate)
{
    Mentions mentions = {arena_new(scratch), theory, predicate, .classified = {.entries = {0}}};
    bool says = false;
    vec_each (statement, &theory->statements)
        says = says || says_more(&mentions, *statement);
    arena_free(mentions.arena);
    return says;
}

bool background_refutes(Arena *scratch, const Observations *observations,
                        const FeatureList *features)
{
    Arena *arena = arena_new(scratch);
    const Formula *sentence = determination_premise(arena, observations, features).formula;
    const Judgement judgement =
        judge_candidate(arena, observations->theory, observations->goal, &sentence, 1);
    arena_free(arena);
    if (judgement.status == HYPOTHESIS_UNKNOWN)
        budget_stop(judgement.limit);
    return !judgement_survives(&judgement);
}
