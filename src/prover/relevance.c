/* How far each axiom is from the goal, as in the SInE filter. An axiom is triggered by its rarest
 * symbols; the goal's symbols trigger some axioms, whose symbols trigger more, and so on. */
#include "prover/search.h"

enum { FARTHEST_SYMBOL = 4 };

/* The clauses of one premise stand or fall together. */
typedef struct {
    Indexes symbols;
    uint8_t distance;
} Axiom;

typedef struct {
    uint32_t axioms; /* How many mention it. */
    uint32_t latest; /* The last that did, from 1. */
    Indexes triggered;
    bool reached;
} Mention;

typedef struct {
    Arena *scratch;
    VEC(Axiom) axioms;
    Mention *mentions;
} Survey;

static void survey_term(Survey *survey, const Term *term)
{
    if (term_is_variable(term))
        return;
    budget_spend(2);
    Mention *mention = &survey->mentions[term->symbol];
    if (!is_equation(term) && mention->latest != survey->axioms.count) {
        mention->latest = survey->axioms.count;
        mention->axioms++;
        vec_push(survey->scratch, &vec_last(&survey->axioms).symbols, term->symbol);
    }
    for (uint32_t i = 0; i < term->arity; i++)
        survey_term(survey, term->args[i]);
}

/* Introduced symbols are rare but local to their axiom, so they say nothing of its topic. */
static void assign_triggers(const Search *search, Survey *survey, uint32_t index)
{
    Axiom *axiom = &survey->axioms.at[index];
    uint64_t rarest = UINT32_MAX;
    vec_each (symbol, &axiom->symbols) {
        const Symbol outer = facts_of(&search->signature, *symbol)->outer;
        if (!symbol_info(search->signature.outer, outer)->introduced)
            rarest = MIN(rarest, survey->mentions[*symbol].axioms);
    }
    if (rarest == UINT32_MAX)
        axiom->distance = MIN(axiom->distance, 1);
    vec_each (symbol, &axiom->symbols) {
        Mention *mention = &survey->mentions[*symbol];
        if (4 * (uint64_t)mention->axioms <= rarest * search->strategy->tolerance)
            vec_push(survey->scratch, &mention->triggered, index);
    }
}

static void spread(Search *search, Survey *survey)
{
    Indexes reached = {0};
    for (uint32_t i = 0; i < survey->axioms.count; i++)
        if (survey->axioms.at[i].distance == 0)
            vec_push(survey->scratch, &reached, i);
    for (size_t next = 0; next < reached.count; next++) {
        const Axiom *axiom = &survey->axioms.at[reached.at[next]];
        vec_each (symbol, &axiom->symbols) {
            Mention *mention = &survey->mentions[*symbol];
            if (mention->reached)
                continue;
            mention->reached = true;
            facts_of(&search->signature, *symbol)->distance = MIN(axiom->distance, FARTHEST_SYMBOL);
            vec_each (triggered, &mention->triggered) {
                if (survey->axioms.at[*triggered].distance != DISTANCE_UNREACHED)
                    continue;
                survey->axioms.at[*triggered].distance =
                    MIN(axiom->distance + 1, DISTANCE_UNREACHED - 1);
                vec_push(survey->scratch, &reached, *triggered);
            }
        }
    }
}

const uint8_t *relevance_measure(Search *search, Arena *scratch, const DerivedList *clauses)
{
    Survey survey = {.scratch = scratch,
                     .mentions = NEW_ARRAY(scratch, Mention, search->signature.facts.count)};
    uint32_t *axiom_of = NEW_ARRAY(scratch, uint32_t, clauses->count);
    uint32_t premise = UINT32_MAX;
    for (size_t i = 0; i < clauses->count; i++) {
        const Derived *clause = clauses->at[i];
        const uint32_t own = search->inputs->clauses.at[clause->inference.literals[0]].premise;
        if (own != premise)
            vec_push(scratch, &survey.axioms, (Axiom){.distance = DISTANCE_UNREACHED});
        premise = own;
        axiom_of[i] = survey.axioms.count - 1;
        if (clause->from_goal)
            vec_last(&survey.axioms).distance = 0;
        for (uint32_t j = 0; j < clause->count; j++)
            survey_term(&survey, clause->literals[j].atom);
    }
    for (uint32_t i = 0; i < survey.axioms.count; i++)
        assign_triggers(search, &survey, i);
    vec_each (facts, &search->signature.facts)
        facts->distance = FARTHEST_SYMBOL;
    spread(search, &survey);
    uint8_t *distances = NEW_ARRAY(scratch, uint8_t, clauses->count);
    for (size_t i = 0; i < clauses->count; i++)
        distances[i] = survey.axioms.at[axiom_of[i]].distance;
    return distances;
}
