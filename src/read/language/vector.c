#include "read/language/vector.h"

#include "logic/print.h"

#include <string.h>

/* The letter Ø is what many keyboards have for ∅. But it is a name where anything has that name,
 * and in a file, which may use it further on. */
static bool is_nothing(const Builder *builder, const Token *token)
{
    static const char letter[] = "Ø";
    if (builder->in_file || !token_is(builder->parser, token, letter))
        return token->kind == TOKEN_NOTHING;
    return symbol_find(builder->bank, KIND_FUNCTION, letter, strlen(letter), 0) == SYMBOL_NONE &&
           symbol_find(builder->bank, KIND_PREDICATE, letter, strlen(letter), 1) == SYMBOL_NONE;
}

static bool build_end(Builder *builder, const Token *end, bool is_low, const Term **number)
{
    if (end->kind == TOKEN_NUMBER)
        return (*number = build_value(builder, end)) != NULL;
    const Token *word = end->child ? end->child : end;
    const bool infinite = word->kind == TOKEN_INFINITY || token_is(builder->parser, word, "inf");
    return (infinite && is_low == (end->kind == TOKEN_NOT && end->meaning == SYMBOL_MINUS)) ||
           REFUSE(builder, end, "write, for instance, [3, 5.5), (-inf, 9) or (1, inf)",
                  "`%s` cannot be the %s end of an interval", token_shown(builder->parser, end),
                  is_low ? "lower" : "upper");
}

static bool build_interval(Builder *builder, const Token *token, Restriction *interval)
{
    if (!build_end(builder, token->child, true, &interval->low) ||
        !build_end(builder, token->child->next, false, &interval->high))
        return false;
    interval->is_interval = true;
    interval->has_low = interval->low && token->meaning == BRACKET_SQUARE;
    interval->has_high = interval->high && token->last->meaning == BRACKET_SQUARE;
    return true;
}

bool build_concept(Builder *builder, const Token *vector, Concept *concept)
{
    *concept = (Concept){.empty = vector->kind == TOKEN_NOTHING,
                         .span = token_span(builder->parser, vector)};
    for (const Token *token = vector->child; token; token = token->next) {
        Restriction condition = {0};
        const bool nothing = is_nothing(builder, token);
        if (token->kind == TOKEN_INTERVAL ? !build_interval(builder, token, &condition)
                                          : token->kind != TOKEN_ANY && !nothing &&
                                                !(condition.value = build_value(builder, token)))
            return false;
        concept->empty |= nothing;
        vec_push(builder->arena, &concept->conditions, condition);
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

static const Term *value_atom(Bank *bank, const Attribute *attribute, const Term *value)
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

/* ∃n (A(x, n) ∧ n ≥ low ∧ n < high) */
static const Formula *interval_formula(Arena *arena, Bank *bank, Symbol predicate,
                                       Restriction interval)
{
    const Term *number = term_variable(bank, 1);
    Literal parts[3] = {{term_binary(bank, predicate, term_variable(bank, 0), number), true}};
    size_t count = 1;
    if (interval.low)
        parts[count++] =
            (Literal){term_binary(bank, interval.has_low ? SYMBOL_GREATER_EQUAL : SYMBOL_GREATER,
                                  number, interval.low),
                      true};
    if (interval.high)
        parts[count++] =
            (Literal){term_binary(bank, interval.has_high ? SYMBOL_LESS_EQUAL : SYMBOL_LESS, number,
                                  interval.high),
                      true};
    return formula_quantify(arena, FORMULA_EXISTS, number, "n",
                            formula_of_literals(arena, FORMULA_AND, parts, count));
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
    if (concept->conditions.count == space->attributes.count || concept->conditions.count == 0)
        return true;
    Strings names = {0};
    vec_each (attribute, &space->attributes)
        vec_push(scratch, &names, print_symbol(scratch, reader->kb->bank, (*attribute)->predicate));
    return diagnose(reader->errors, concept->span,
                    names.count ? string_format(scratch, "give a value or ? for each of %s",
                                                string_join(scratch, &names, ", ", " and "))
                                : "declare them, as in `attribute Size: small, large`",
                    "this vector has %s, for %s",
                    string_count(scratch, concept->conditions.count, "place", "places"),
                    string_count(scratch, names.count, "attribute", "attributes"));
}

const Formula *concept_sentence(Reader *reader, Arena *arena, const Theory *theory,
                                const Concept *concept)
{
    Bank *bank = theory->bank;
    const Space space = describe_space(reader, theory, concept->conditions.count);
    if (!check_space(reader, &space, concept))
        return NULL;
    Formulas conditions = {0};
    for (size_t i = 0; i < concept->conditions.count; i++) {
        const Restriction condition = concept->conditions.at[i];
        const Attribute *attribute = space.attributes.at[i];
        if (condition.is_interval && !attribute->numeric) {
            diagnose(reader->errors, concept->span, "give one of its values, or ?",
                     "this vector has an interval for %s, which is not a `number` attribute",
                     print_symbol(reader->scratch, bank, attribute->predicate));
            return NULL;
        }
        if (condition.is_interval || condition.value)
            vec_push(reader->scratch, &conditions,
                     condition.value
                         ? formula_atom(arena, value_atom(bank, attribute, condition.value))
                         : interval_formula(arena, bank, attribute->predicate, condition));
    }
    const Formula *body =
        concept->empty ? formula_truth(false)
                       : formula_junction(arena, FORMULA_AND, conditions.at, conditions.count);
    const Term *object = term_variable(bank, 0);
    const Formula *goal = formula_atom(arena, term_unary(bank, space.goal, object));
    return formula_quantify(arena, FORMULA_FORALL, object, "x",
                            formula_binary(arena, FORMULA_IFF, goal, body));
}
