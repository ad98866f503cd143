/* The rules of a told determination of any form. */
#include "decide/answers/answers.h"
#include "decide/entail.h"
#include "decide/hypotheses/check.h"
#include "learn/relevance/instances.h"
#include "learn/relevance/lifted_query.h"
#include "logic/unify.h"

/* With more, the engine is asked about all of them at once. */
enum { FEW_CASES = 20 };
#define STEPS_PER_CASE STEPS_PER_MS

/* One example, matched to a literal on the right side. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    const Determination *sides;
    const Term **bound; /* By variable: its value, or a variable of the query. */
    uint32_t asked;
    Literals body, wanted;
    LiftedQueries *lifted; /* Or NULL. */
} Case;

static bool is_among(const Terms *variables, uint32_t variable)
{
    vec_each (listed, variables)
        if (variable_index(*listed) == variable)
            return true;
    return false;
}

/* The values of the query's variables for which the literals are known to hold. */
static Bindings ask(const Case *found, Arena *scratch, const Literals *literals, uint32_t asked)
{
    Bank *bank = found->theory->bank;
    const uint32_t variables = found->sides->variables;
    Bindings all = {0};
    if (found->lifted && lifted_look_up(found->lifted, scratch, literals, found->bound, &all))
        return all;
    Query query = {
        formula_substitute(scratch, bank,
                           formula_of_literals(scratch, FORMULA_AND, literals->at, literals->count),
                           found->bound, variables),
        .asked = asked};
    query.sentence =
        formula_quantify_first(scratch, bank, FORMULA_EXISTS, asked, NULL, query.sentence);
    if (asked)
        all = answers_find(scratch, found->theory, NULL, &query, &(Evidence){0}).definite;
    else if (!literals->count ||
             entail_query(scratch, found->theory, NULL, &query).verdict == VERDICT_ENTAILED)
        vec_push(scratch, &all, NULL);
    budget_poll();
    return all;
}

/* A literal about the objects alone counts with whichever truth it has. False if that is open. */
static bool add_left_literal(Case *found, Arena *scratch, Literal literal)
{
    const Term *atom =
        term_substitute(found->theory->bank, literal.atom, found->bound, found->sides->variables);
    if (term_is_ground(atom) && atom != literal.atom) {
        literal.positive =
            ask(found, scratch, &(Literals){&(Literal){literal.atom, true}, 1, 1}, 0).count;
        if (!literal.positive && !ask(found, scratch, &(Literals){&literal, 1, 1}, 0).count)
            return false;
    } else {
        vec_push(scratch, &found->wanted, literal);
    }
    vec_push(scratch, &found->body, literal);
    return true;
}

static bool bank_holds(const Bank *bank, const Term *term)
{
    return term->id < bank_term_count(bank) && term_by_id(bank, term->id) == term;
}

/* The value of each variable but the objects and their relatives. False if an answer is a term that
 * only the engine has made. */
static bool fill_values(const Case *found, const Term *const *answer, const Term **values)
{
    for (uint32_t i = 0; i < found->sides->variables; i++) {
        const Term *value =
            is_among(&found->sides->objects, i) || is_among(&found->sides->relatives, i)
                ? NULL
                : found->bound[i];
        values[i] = value && term_is_variable(value) ? answer[variable_index(value)] : value;
        if (values[i] && !bank_holds(found->theory->bank, values[i]))
            return false;
    }
    return true;
}

static bool bind_case(Case *found, Arena *scratch, const Term *right, const Term *said)
{
    const Determination *sides = found->sides;
    Bank *bank = found->theory->bank;
    Matcher matcher = {.arena = scratch};
    if (!match(&matcher, right, said))
        return false;
    found->bound = NEW_ARRAY(scratch, const Term *, sides->variables);
    for (uint32_t i = 0; i < sides->variables; i++) {
        bool on_left = false;
        vec_each (literal, &sides->left)
            on_left |= term_contains(literal->atom, term_variable(bank, i));
        found->bound[i] = i < matcher.values.count ? matcher.values.at[i] : NULL;
        if (!found->bound[i] && is_among(&sides->objects, i))
            return false;
        if (!found->bound[i] && on_left)
            found->bound[i] = term_variable(bank, found->asked++);
    }
    vec_each (literal, &sides->left)
        if (!add_left_literal(found, scratch, *literal))
            return false;
    return true;
}

static void add_cases(Case *found, Instance instance, const Term *right, Instances *instances)
{
    Arena *scratch = arena_new(found->arena);
    Bank *bank = found->theory->bank;
    const Determination *sides = found->sides;
    const Literal said = theory_classification(found->theory, instance.example);
    const Bindings answers = bind_case(found, scratch, right, said.atom)
                                 ? ask(found, scratch, &found->wanted, found->asked)
                                 : (Bindings){0};
    const Term **values = NEW_ARRAY(scratch, const Term *, sides->variables);
    Terms general = {0};
    vec_each (object, &sides->objects)
        vec_push(scratch, &general, *object);
    vec_each (relative, &sides->relatives)
        vec_push(scratch, &general, *relative);
    vec_each (answer, &answers) {
        if (!fill_values(found, *answer, values))
            continue;
        Literals body = {0};
        vec_each (literal, &found->body)
            vec_push(scratch, &body,
                     (Literal){term_substitute(bank, literal->atom, values, sides->variables),
                               literal->positive});
        instances_add(
            found->arena, instances, instance, &body,
            (Literal){term_substitute(bank, right, values, sides->variables), said.positive},
            &general, sides->names);
    }
    arena_free(scratch);
}

void instances_from_answers(Arena *arena, const Theory *theory, Symbol goal,
                            const Statement *statement, Instances *instances)
{
    const Indexes examples =
        check_examples(arena, &(HypothesisCheck){.theory = theory, .goal = goal});
    LiftedQueries lifted = {arena_new(arena), theory, statement->determination->variables,
                            .steps = STEPS_PER_CASE * examples.count};
    vec_each (example, &examples)
        vec_each (right, &statement->determination->right)
            add_cases(&(Case){.arena = arena,
                              .theory = theory,
                              .sides = statement->determination,
                              .lifted = examples.count > FEW_CASES ? &lifted : NULL},
                      (Instance){NULL, *example, premise_of_determination(statement), false},
                      right->atom, instances);
    arena_free(lifted.arena);
}
