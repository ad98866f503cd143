#include "read/language/vector.h"

#include "logic/print.h"

#include <string.h>

/* The letter Ø is what many keyboards have for ∅. */
static bool is_nothing(const Parser *parser, const Token *token)
{
    return token->kind == TOKEN_NOTHING || token_is(parser, token, "Ø");
}

bool build_concept(Builder *builder, const Token *vector, Concept *concept)
{
    *concept = (Concept){.empty = vector->kind == TOKEN_NOTHING,
                         .span = token_span(builder->parser, vector)};
    for (const Token *token = vector->child; token; token = token->next) {
        const bool is_value = token->kind != TOKEN_ANY && !is_nothing(builder->parser, token);
        const Term *value = is_value ? build_value(builder, token) : NULL;
        if (is_value && !value)
            return false;
        concept->empty |= is_nothing(builder->parser, token);
        vec_push(builder->arena, &concept->values, value);
    }
    return true;
}

typedef struct {
    VEC(const Attribute *) attributes;
    Symbol goal;
    bool several_goals;
} Space;

static void meet_goal(Space *space, const Bank *bank, Symbol goal, const char *wanted)
{
    if (symbol_info(bank, goal)->arity != 1 || goal == space->goal)
        return;
    if (wanted && strcmp(symbol_name(bank, goal), wanted) == 0) {
        space->goal = goal;
        space->several_goals = false;
    } else if (space->goal == SYMBOL_NONE) {
        space->goal = goal;
    } else if (!wanted || strcmp(symbol_name(bank, space->goal), wanted) != 0) {
        space->several_goals = true;
    }
}

/* The predicates of the examples, each once. */
static void *derive_goals(Arena *arena, const Theory *theory)
{
    Map *goals = NEW(arena, Map);
    vec_each (example, &theory->described)
        map_add(arena, goals, (*example)->classification.atom->symbol);
    vec_each (table, &theory->tables)
        map_add(arena, goals, (*table)->table->goal);
    return goals;
}

static Space describe_space(Reader *reader, const Theory *theory, size_t width)
{
    Space space = {.goal = SYMBOL_NONE};
    const Map *goals = theory_derived(theory, derive_goals);
    vec_each (goal, &goals->entries)
        meet_goal(&space, theory->bank, goal->key, reader->options.goal);
    if (theory->attributes.count == width || theory->tables.count == 0) {
        vec_each (declaration, &theory->attributes)
            vec_push(reader->scratch, &space.attributes, (*declaration)->attribute);
    } else {
        vec_each (column, &theory->tables.at[0]->table->columns)
            vec_push(reader->scratch, &space.attributes,
                     theory_attribute(theory, column->attribute.predicate));
    }
    return space;
}

static const Term *condition(Bank *bank, const Attribute *attribute, const Term *value)
{
    const Term *object = term_variable(bank, 0);
    const char *name = symbol_name(bank, value->symbol);
    vec_each (listed, &attribute->values)
        if (*listed == value)
            return term_binary(bank, attribute->predicate, object, value);
    vec_each (category, &attribute->categories)
        if (strcmp(symbol_name(bank, category->predicate), name) == 0)
            return term_unary(bank, category->predicate, object);
    return term_binary(bank, attribute->predicate, object, value);
}

static bool check_space(Reader *reader, const Space *space, const Concept *concept)
{
    Arena *scratch = reader->scratch;
    if (space->goal == SYMBOL_NONE || space->several_goals)
        return diagnose(reader->errors, concept->span,
                        space->several_goals ? "choose one with --goal, or write a sentence"
                                             : "add an example, such as `example Goal(X1)`",
                        "a vector of values defines the examples' goal, and there %s",
                        space->several_goals ? "are several" : "is none of one argument");
    if (concept->values.count == space->attributes.count || concept->values.count == 0)
        return true;
    Strings names = {0};
    vec_each (attribute, &space->attributes)
        vec_push(scratch, &names, print_symbol(scratch, reader->kb->bank, (*attribute)->predicate));
    return diagnose(reader->errors, concept->span,
                    names.count ? string_format(scratch, "give a value or ? for each of %s",
                                                string_join(scratch, &names, ", ", " and "))
                                : "declare them, as in `attribute Size: small, large`",
                    "this vector has %s, for %s",
                    string_count(scratch, concept->values.count, "place", "places"),
                    string_count(scratch, names.count, "attribute", "attributes"));
}

const Formula *concept_sentence(Reader *reader, Arena *arena, const Theory *theory,
                                const Concept *concept)
{
    Bank *bank = theory->bank;
    const Space space = describe_space(reader, theory, concept->values.count);
    if (!check_space(reader, &space, concept))
        return NULL;
    Formulas conditions = {0};
    for (size_t i = 0; i < concept->values.count; i++)
        if (concept->values.at[i])
            vec_push(reader->scratch, &conditions,
                     formula_atom(arena,
                                  condition(bank, space.attributes.at[i], concept->values.at[i])));
    const Formula *body =
        concept->empty ? formula_truth(false)
                       : formula_junction(arena, FORMULA_AND, conditions.at, conditions.count);
    const Term *object = term_variable(bank, 0);
    const Formula *goal = formula_atom(arena, term_unary(bank, space.goal, object));
    return formula_quantify(arena, FORMULA_FORALL, object, "x",
                            formula_binary(arena, FORMULA_IFF, goal, body));
}
