#include "learn/relevance/lifted_query.h"

#include "base/bitset.h"
#include "decide/answers/answers.h"

typedef struct LiftedQuery {
    const LiftedQueries *lifted;
    const Formula *conjunction;
    Indexes variables; /* Those that occur in it, which are the places of an answer. */
    Word *given;       /* The places whose values are given. */
    bool whole;
    Bindings answers;
    Map files; /* From a hash of the given values to Indexes of the answers. */
} LiftedQuery;

static void ask_in_general(Arena *scratch, void *context)
{
    LiftedQuery *query = context;
    const LiftedQueries *lifted = query->lifted;
    Bank *bank = lifted->theory->bank;
    Arena *arena = arena_new(scratch);
    const Term **places = NEW_ARRAY(arena, const Term *, lifted->variables);
    for (size_t i = 0; i < query->variables.count; i++)
        places[query->variables.at[i]] = term_variable(bank, i);
    const Formula *body =
        formula_substitute(arena, bank, query->conjunction, places, lifted->variables);
    const uint32_t count = query->variables.count;
    const Query asked = {formula_quantify_first(arena, bank, FORMULA_EXISTS, count, NULL, body),
                         .asked = count};
    const Answers answers = answers_find(arena, lifted->theory, NULL, &asked, &(Evidence){0});
    arena_move(arena, lifted->arena);
    query->answers = answers.definite;
    query->whole = answers.complete && answers.general.count == 0;
}

static void file_answers(Arena *arena, LiftedQuery *query)
{
    for (size_t number = 0; number < query->answers.count; number++) {
        uint64_t hash = 0;
        budget_spend(10);
        bitset_each (place, query->given, query->variables.count)
            hash = hash_mix(hash, query->answers.at[number][place]->id);
        Indexes *file = map_record(arena, &query->files, hash, sizeof *file);
        vec_push(arena, file, number);
    }
}

static LiftedQuery *query_new(const LiftedQueries *lifted, const Literals *literals,
                              const Term *const *bound)
{
    Arena *arena = lifted->arena;
    LiftedQuery *query = NEW(arena, LiftedQuery);
    *query = (LiftedQuery){lifted,
                           formula_of_literals(arena, FORMULA_AND, literals->at, literals->count),
                           .given = bitset_new(arena, lifted->variables)};
    Map occurring = {0};
    formula_free_variables(arena, query->conjunction, &occurring);
    vec_each (entry, &occurring.entries) {
        if (!term_is_variable(bound[entry->key]))
            bitset_add(query->given, query->variables.count);
        vec_push(arena, &query->variables, entry->key);
    }
    if (query->variables.count)
        budget_suffices(arena, lifted->steps, ask_in_general, query);
    if (query->whole)
        file_answers(arena, query);
    return query;
}

static bool is_about(const LiftedQuery *query, const Formula *conjunction, const Term *const *bound)
{
    bool same = formula_is_same(query->conjunction, conjunction);
    for (size_t i = 0; i < query->variables.count && same; i++)
        same = bitset_has(query->given, i) != term_is_variable(bound[query->variables.at[i]]);
    return same;
}

static const LiftedQuery *query_for(LiftedQueries *lifted, Arena *arena, const Literals *literals,
                                    const Term *const *bound)
{
    const Formula *conjunction =
        formula_of_literals(arena, FORMULA_AND, literals->at, literals->count);
    vec_each (query, &lifted->made)
        if (is_about(*query, conjunction, bound))
            return *query;
    vec_push(lifted->arena, &lifted->made, query_new(lifted, literals, bound));
    return vec_last(&lifted->made);
}

bool lifted_look_up(LiftedQueries *lifted, Arena *arena, const Literals *literals,
                    const Term *const *bound, Bindings *found)
{
    const LiftedQuery *query = query_for(lifted, arena, literals, bound);
    uint64_t hash = 0;
    bitset_each (place, query->given, query->variables.count)
        hash = hash_mix(hash, bound[query->variables.at[place]]->id);
    const Indexes *file = map_pointer(&query->files, hash);
    for (size_t i = 0; file && i < file->count; i++) {
        const Term *const *answer = query->answers.at[file->at[i]];
        const Term **values = NEW_ARRAY(arena, const Term *, lifted->variables);
        bool fits = true;
        budget_spend(10);
        for (size_t place = 0; place < query->variables.count; place++) {
            const Term *value = bound[query->variables.at[place]];
            if (term_is_variable(value))
                values[variable_index(value)] = answer[place];
            else
                fits &= value == answer[place];
        }
        if (fits)
            vec_push(arena, found, values);
    }
    return query->whole;
}
