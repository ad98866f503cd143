#include "learn/relevance/survey.h"

#include "base/bitset.h"

typedef struct Survey {
    const Surveys *surveys;
    const Formula *conjunction;
    Indexes variables; /* Those that occur in it, which are the places of an answer. */
    Word *given;       /* The places whose values are given. */
    bool whole;
    Bindings answers;
    Map files; /* From a hash of the given values to Indexes of the answers. */
} Survey;

static void ask_in_general(Arena *scratch, void *context)
{
    Survey *survey = context;
    const Surveys *surveys = survey->surveys;
    Bank *bank = surveys->theory->bank;
    Arena *arena = arena_new(scratch);
    const Term **places = NEW_ARRAY(arena, const Term *, surveys->variables);
    for (size_t i = 0; i < survey->variables.count; i++)
        places[survey->variables.at[i]] = term_variable(bank, i);
    const Formula *body =
        formula_substitute(arena, bank, survey->conjunction, places, surveys->variables);
    const uint32_t count = survey->variables.count;
    const Query query = {formula_quantify_first(arena, bank, FORMULA_EXISTS, count, NULL, body),
                         count, NULL};
    const Answers answers = answers_find(arena, surveys->theory, NULL, &query);
    arena_move(arena, surveys->arena);
    survey->answers = answers.definite;
    survey->whole = answers.complete && answers.general.count == 0;
}

static void file_answers(Arena *arena, Survey *survey)
{
    for (size_t number = 0; number < survey->answers.count; number++) {
        uint64_t hash = 0;
        budget_spend(10);
        bitset_each (place, survey->given, survey->variables.count)
            hash = hash_mix(hash, survey->answers.at[number][place]->id);
        Indexes *file = map_pointer(&survey->files, hash);
        if (!file) {
            file = NEW(arena, Indexes);
            *map_at(arena, &survey->files, hash) = (uintptr_t)file;
        }
        vec_push(arena, file, number);
    }
}

static Survey *survey_new(const Surveys *surveys, const Literals *literals,
                          const Term *const *bound)
{
    Arena *arena = surveys->arena;
    Survey *survey = NEW(arena, Survey);
    *survey =
        (Survey){surveys, formula_of_literals(arena, FORMULA_AND, literals->at, literals->count),
                 .given = bitset_new(arena, surveys->variables)};
    Map occurring = {0};
    formula_free_variables(arena, survey->conjunction, &occurring);
    vec_each (entry, &occurring.entries) {
        if (!term_is_variable(bound[entry->key]))
            bitset_add(survey->given, survey->variables.count);
        vec_push(arena, &survey->variables, entry->key);
    }
    if (survey->variables.count)
        budget_suffices(arena, surveys->steps, ask_in_general, survey);
    if (survey->whole)
        file_answers(arena, survey);
    return survey;
}

static bool is_about(const Survey *survey, const Formula *conjunction, const Term *const *bound)
{
    bool same = formula_is_same(survey->conjunction, conjunction);
    for (size_t i = 0; i < survey->variables.count && same; i++)
        same = bitset_has(survey->given, i) != term_is_variable(bound[survey->variables.at[i]]);
    return same;
}

static const Survey *survey_for(Surveys *surveys, Arena *arena, const Literals *literals,
                                const Term *const *bound)
{
    const Formula *conjunction =
        formula_of_literals(arena, FORMULA_AND, literals->at, literals->count);
    vec_each (survey, &surveys->made)
        if (is_about(*survey, conjunction, bound))
            return *survey;
    vec_push(surveys->arena, &surveys->made, survey_new(surveys, literals, bound));
    return vec_last(&surveys->made);
}

bool surveys_look_up(Surveys *surveys, Arena *arena, const Literals *literals,
                     const Term *const *bound, Bindings *found)
{
    const Survey *survey = survey_for(surveys, arena, literals, bound);
    uint64_t hash = 0;
    bitset_each (place, survey->given, survey->variables.count)
        hash = hash_mix(hash, bound[survey->variables.at[place]]->id);
    const Indexes *file = map_pointer(&survey->files, hash);
    for (size_t i = 0; file && i < file->count; i++) {
        const Term *const *answer = survey->answers.at[file->at[i]];
        const Term **values = NEW_ARRAY(arena, const Term *, surveys->variables);
        bool fits = true;
        budget_spend(10);
        for (size_t place = 0; place < survey->variables.count; place++) {
            const Term *value = bound[survey->variables.at[place]];
            if (term_is_variable(value))
                values[variable_index(value)] = answer[place];
            else
                fits &= value == answer[place];
        }
        if (fits)
            vec_push(arena, found, values);
    }
    return survey->whole;
}
