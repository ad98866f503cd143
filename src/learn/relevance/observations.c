#include "learn/relevance/observations.h"

void told_each(Arena *scratch, const Theory *theory, ToldVisitor *visit, void *context)
{
    Formulas parts = {0};
    vec_each (place, &theory->statements) {
        const Statement *statement = *place;
        for (size_t i = 0; statement->kind == STATEMENT_FACTS && i < statement->facts->count; i++) {
            budget_spend(10);
            visit((Literal){facts_atom(theory->bank, statement->facts, i), true},
                  facts_span(statement, i), context);
        }
        parts.count = 0;
        if ((statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_EXAMPLE) &&
            statement->sentence)
            formula_flatten(scratch, statement->sentence, FORMULA_AND, &parts);
        budget_spend(1 + 5 * parts.count);
        Literal literal;
        vec_each (part, &parts)
            if (formula_as_literal(*part, &literal) && term_is_ground(literal.atom))
                visit(literal, statement->span, context);
    }
}

/* The undeclared binary predicates that are told of the examples' objects. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    Symbol goal;
    Map objects;
    Map values;      /* property_of(predicate, object) to the value's id plus one. */
    Map multivalued; /* Each predicate, to whether it cannot be an attribute. */
} Scan;

static void scan_literal(Literal literal, Span span, void *context)
{
    (void)span;
    Scan *scan = context;
    const Term *atom = literal.atom;
    if (!literal.positive || atom->arity != 2 || atom->symbol < SYMBOL_FIRST_NAMED ||
        atom->symbol == scan->goal || theory_attribute(scan->theory, atom->symbol) ||
        theory_is_closed(scan->theory, atom->symbol))
        return;
    uint64_t *value = map_at(scan->arena, &scan->values, property_of(atom->symbol, atom->args[0]));
    const bool unfit = atom->args[1]->arity || (*value && *value != atom->args[1]->id + 1);
    *value = atom->args[1]->id + 1;
    if (unfit || map_find(&scan->objects, atom->args[0]->id))
        *map_at(scan->arena, &scan->multivalued, atom->symbol) |= unfit;
}

static bool is_example_of(const Statement *statement, Symbol goal)
{
    return statement->kind == STATEMENT_EXAMPLE && statement->classification.atom->symbol == goal;
}

static void declare_attributes(Arena *arena, const Theory *theory, Symbol goal, Statements *view)
{
    Scan scan = {.arena = arena_new(arena), .theory = theory, .goal = goal};
    vec_each (statement, &theory->described)
        if (is_example_of(*statement, goal))
            map_add(scan.arena, &scan.objects, (*statement)->classification.atom->args[0]->id);
    if (scan.objects.entries.count)
        told_each(scan.arena, theory, scan_literal, &scan);
    vec_each (entry, &scan.multivalued.entries) {
        const Attribute attribute = {entry->key, SYMBOL_NONE, SYMBOL_NONE, .complete = false};
        const Statement declaration = {
            STATEMENT_ATTRIBUTE, .attribute = arena_copy(arena, &attribute, sizeof attribute)};
        if (!entry->value)
            vec_push(arena, view, arena_copy(arena, &declaration, sizeof declaration));
    }
    arena_free(scan.arena);
}

/* A theory with the same examples, in which `unary` classifies their objects. */
static const Theory *view_of(Arena *arena, const Theory *theory, Symbol goal, Symbol unary)
{
    Statements view = {0};
    vec_each (place, &theory->statements) {
        const Statement *statement = *place;
        if (unary != goal && is_example_of(statement, goal)) {
            Statement *copy = arena_copy(arena, statement, sizeof *statement);
            copy->classification.atom =
                term_unary(theory->bank, unary, statement->classification.atom->args[0]);
            statement = copy;
        }
        vec_push(arena, &view, statement);
    }
    declare_attributes(arena, theory, goal, &view);
    return unary == goal && view.count == theory->statements.count
               ? theory
               : theory_new(arena, theory->bank, view.at, view.count);
}

static Literal said_of(const Observations *observations, size_t row)
{
    return theory_classification(observations->theory,
                                 features_example(observations->features, row));
}

Literal observation_class(const Observations *observations, size_t row)
{
    Bank *bank = observations->theory->bank;
    if (observations->features->goal == observations->goal)
        return (Literal){term_unary(bank, observations->goal, term_variable(bank, 0)),
                         bitset_has(observations->features->positive, row)};
    const Literal said = said_of(observations, row);
    TermDraft draft;
    const Term **args = term_draft(bank, &draft, said.atom);
    for (uint32_t i = 0; i < said.atom->arity; i++)
        args[i] = i ? said.atom->args[i] : term_variable(bank, 0);
    return (Literal){term_finish(bank, &draft, said.atom), said.positive};
}

static void add_contrast(Arena *arena, Observations *observations, const Indexes *one,
                         const Indexes *other)
{
    if (one->count && other->count)
        vec_push(arena, &observations->contrasts,
                 (Contrast){{one->at, one->count}, {other->at, other->count}});
}

/* An object may have several values. Its class is the set of them, and two classes differ in some
 * bit of their numbers. */
static void contrast_values(Arena *arena, Observations *observations)
{
    const Features *features = observations->features;
    Map sets = {0}, seen = {0}, classes = {0};
    bitset_each (row, features->positive, features->count) {
        const Term *atom = said_of(observations, row).atom;
        if (map_add(arena, &seen, atom->id))
            *map_at(arena, &sets, atom->args[0]->id) +=
                hash_mix(hash_mix(0, observation_class(observations, row).atom->id), 0);
    }
    vec_each (set, &sets.entries) {
        if (map_add(arena, &classes, set->value))
            *map_find(&classes, set->value) = classes.entries.count - 1;
        set->value = *map_find(&classes, set->value);
    }
    for (size_t bit = 1; bit < classes.entries.count; bit *= 2) {
        Indexes sides[2] = {{0}, {0}};
        budget_spend(5 * features->count);
        bitset_each (row, features->positive, features->count) {
            const bool side = *map_find(&sets, said_of(observations, row).atom->args[0]->id) & bit;
            vec_push(arena, &sides[side], row);
        }
        add_contrast(arena, observations, &sides[0], &sides[1]);
    }
}

/* A negative example stands only against those that have the value which it denies. */
static void contrast_signs(Arena *arena, Observations *observations)
{
    Map by_value = {0};
    for (size_t row = 0; row < observations->features->count; row++) {
        const Literal said = observation_class(observations, row);
        budget_spend(10);
        Indexes *sides = map_record(arena, &by_value, said.atom->id, 2 * sizeof *sides);
        vec_push(arena, &sides[said.positive], row);
    }
    vec_each (entry, &by_value.entries) {
        const Indexes *sides = map_pointer(&by_value, entry->key);
        add_contrast(arena, observations, &sides[true], &sides[false]);
    }
}

static Observations *observe(Arena *arena, const Theory *theory, Symbol goal,
                             const Features *features)
{
    Observations *observations = NEW(arena, Observations);
    *observations = (Observations){.theory = theory, .goal = goal, .features = features};
    vec_each (feature, &features->features)
        if (feature->column.attribute.predicate != goal)
            vec_push(arena, &observations->candidates, feature);
    if (goal != features->goal) {
        contrast_values(arena, observations);
        contrast_signs(arena, observations);
    } else {
        vec_push(arena, &observations->contrasts,
                 (Contrast){rows_of_class(arena, features, true),
                            rows_of_class(arena, features, false)});
    }
    return observations;
}

const Observations *observations_new(Arena *arena, const Theory *theory, Symbol goal,
                                     const Strings *use, Diagnostics *errors)
{
    const bool valued = symbol_info(theory->bank, goal)->arity > 1;
    const Symbol unary = valued ? symbol_fresh(theory->bank, KIND_PREDICATE, "Class", 1) : goal;
    const Features *features =
        features_new(arena, view_of(arena, theory, goal, unary), unary, use, errors);
    return features ? observe(arena, theory, goal, features) : NULL;
}

const Observations *observations_of(Arena *arena, const Features *features)
{
    return observe(arena, features->theory, features->goal, features);
}
