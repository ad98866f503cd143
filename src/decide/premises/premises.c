#include "decide/premises/premises.h"

#include "decide/closed/reduce.h"
#include "decide/premises/declaration.h"
#include "decide/premises/neighbourhood.h"
#include "logic/print.h"

/* Up to this many sentences all go to the engines, so that a world shows everything told. */
enum { FEW_SENTENCES = 64, FEW_VALUES = 64 };

typedef struct {
    AttributeUse use;
    Map seen; /* The ids of `use.values`. */
    bool mentioned;
} Tally;

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Question *question;
    Premises premises, plain_facts;
    Map tally_of; /* From an attribute's predicate, flag or category. */
    VEC(Tally *) tallies;
    Map polarities; /* Of each predicate that sentences use. */
    bool merges;
} Gatherer;

Premise premise_of_hypothesis(const Hypothesis *hypothesis)
{
    return (Premise){hypothesis->sentence, PREMISE_HYPOTHESIS, hypothesis->name, hypothesis->span};
}

Premise premise_of_denial(Arena *arena, const Formula *goal)
{
    return (Premise){.formula = formula_not(arena, goal), .role = PREMISE_NEGATED_GOAL};
}

/* A row's premise is named, so that it is shown as a sentence and not as its line. */
static Premise example_premise(Arena *arena, const Theory *theory, size_t example, PremiseRole role,
                               const Formula *formula)
{
    const ExampleRun *run = theory_run(theory, example);
    const size_t row = example - run->first;
    if (!run->table)
        return (Premise){formula, role, NULL, run->statements[row]->span};
    const Term *object = table_object(theory->bank, run->table, row);
    return (Premise){formula, role, print_symbol(arena, theory->bank, object->symbol),
                     table_row_span(run->table, row)};
}

Premise premise_of_classification(Arena *arena, const Theory *theory, size_t example)
{
    return example_premise(arena, theory, example, PREMISE_CLASSIFICATION,
                           formula_literal(arena, theory_classification(theory, example)));
}

static void *measure(Arena *arena, const Theory *theory)
{
    TheorySize *size = NEW(arena, TheorySize);
    *size = (TheorySize){theory->sentences.count, neighbourhood_bulk(theory)};
    vec_each (statement, &theory->distinct)
        size->told += (*statement)->distinct->count;
    vec_each (statement, &theory->attributes)
        size->told += (*statement)->attribute->values.count;
    return size;
}

TheorySize premises_size(const Theory *theory)
{
    return *(const TheorySize *)theory_derived(theory, measure);
}

static bool is_not_equation(const Term *atom, Polarity polarity, void *context)
{
    (void)context;
    return atom->symbol != SYMBOL_EQUAL || !(polarity & POLARITY_POSITIVE);
}

bool premises_have_equality(const Premises *premises)
{
    vec_each (premise, premises)
        if (!formula_each_atom(premise->formula, POLARITY_POSITIVE, is_not_equation, NULL))
            return true;
    return false;
}

static Premise column_origin(const Gatherer *gatherer, const Statement *table, Symbol column)
{
    const char *name = string_format(gatherer->arena, "column %s",
                                     print_symbol(gatherer->arena, gatherer->theory->bank, column));
    return (Premise){NULL, PREMISE_DECLARATION, name, table->span};
}

static void open_tally(Gatherer *gatherer, const Attribute *attribute, Premise origin)
{
    Arena *arena = gatherer->arena;
    Tally *tally = map_pointer(&gatherer->tally_of, attribute->predicate);
    if (!tally) {
        tally = NEW(arena, Tally);
        tally->use.attribute = theory_attribute(gatherer->theory, attribute->predicate);
        tally->use.origin = origin;
        vec_push(arena, &gatherer->tallies, tally);
        *map_at(arena, &gatherer->tally_of, attribute->predicate) = (uintptr_t)tally;
    }
    if (attribute->domain != SYMBOL_NONE) {
        *map_at(arena, &gatherer->polarities, attribute->domain) = POLARITY_BOTH;
        tally->mentioned = true;
    }
    if (attribute->flag_value)
        *map_at(arena, &gatherer->tally_of, attribute->flag) = (uintptr_t)tally;
    vec_each (category, &attribute->categories)
        *map_at(arena, &gatherer->tally_of, category->predicate) = (uintptr_t)tally;
}

static void open_tallies(Gatherer *gatherer)
{
    vec_each (statement, &gatherer->theory->attributes)
        open_tally(gatherer, (*statement)->attribute,
                   (Premise){NULL, PREMISE_DECLARATION, NULL, (*statement)->span});
    vec_each (table, &gatherer->theory->tables)
        vec_each (column, &(*table)->table->columns)
            open_tally(gatherer, &column->attribute,
                       column_origin(gatherer, *table, column->attribute.predicate));
}

static void note_value(Arena *arena, Tally *tally, const Term *value)
{
    if (map_add(arena, &tally->seen, value->id))
        vec_push(arena, &tally->use.values, value);
}

static bool note_atom(const Term *atom, Polarity polarity, void *context)
{
    Gatherer *gatherer = context;
    budget_spend(3);
    *map_at(gatherer->arena, &gatherer->polarities, atom->symbol) |= polarity;
    gatherer->merges |= !is_not_equation(atom, polarity, NULL);
    Tally *tally = map_pointer(&gatherer->tally_of, atom->symbol);
    if (!tally)
        return true;
    tally->mentioned = true;
    if (atom->symbol != tally->use.attribute->predicate)
        return true;
    const Term *value = atom->args[1];
    if (value->arity == 0 && !term_is_variable(value)) {
        note_value(gatherer->arena, tally, value);
    } else {
        tally->use.open_place = true;
        gatherer->merges |= polarity & POLARITY_POSITIVE;
    }
    return true;
}

static bool note_shown(const Term *atom, Polarity polarity, void *context)
{
    Gatherer *gatherer = context;
    if (term_is_ground(atom))
        *map_at(gatherer->arena, &gatherer->polarities, atom->symbol) |= polarity;
    return true;
}

static void add(Gatherer *gatherer, Premise premise)
{
    formula_each_atom(premise.formula, POLARITY_POSITIVE, note_atom, gatherer);
    vec_push(gatherer->arena, &gatherer->premises, premise);
}

/* The engines get what the least model says in place of the facts and rules of closed predicates.
 */
static void add_told(Gatherer *gatherer, Premise premise)
{
    const Map *taken =
        gatherer->theory->closed.entries.count ? &rules_told(gatherer->theory)->taken : NULL;
    if (taken && map_find(taken, (uintptr_t)premise.formula))
        premise.formula = map_pointer(taken, (uintptr_t)premise.formula);
    if (premise.formula)
        add(gatherer, premise);
}

/* Puts what a hypothesis says besides its rules in its place, if they join the closed goal's. */
static ClosedWorld take_closed_rules(Gatherer *gatherer, Premises *further)
{
    const Theory *theory = gatherer->theory;
    ClosedWorld world = {theory, NULL};
    vec_each (premise, &gatherer->question->further) {
        const Hypothesis assumed = {premise->name, premise->formula, premise->span};
        const bool may_join = premise->role == PREMISE_HYPOTHESIS && !world.joined;
        if (may_join)
            world = closed_world(gatherer->arena, theory, &assumed);
        if (!may_join || !world.joined)
            vec_push(gatherer->arena, further, *premise);
    }
    for (size_t i = 0; world.joined && i < world.joined->constraints.count; i++)
        vec_push(gatherer->arena, further, world.joined->constraints.at[i]);
    if (theory->closed.entries.count)
        vec_each (premise, &rules_told(theory)->constraints)
            add(gatherer, *premise);
    return world;
}

static size_t selected_count(const Gatherer *gatherer)
{
    const Selection *selection = gatherer->question->selection;
    return selection ? selection->examples.count : gatherer->theory->example_count;
}

static size_t selected_example(const Gatherer *gatherer, size_t i)
{
    const Selection *selection = gatherer->question->selection;
    return selection ? selection->examples.at[i] : i;
}

static bool is_sparing(const Gatherer *gatherer)
{
    return gatherer->question->selection && gatherer->question->selection->sparing;
}

/* Among many sentences, a plain fact goes only if it matters, as a stored one does. */
static bool is_plain_fact(const Theory *theory, const Formula *sentence)
{
    return theory->sentences.count > FEW_SENTENCES && sentence->kind == FORMULA_ATOM &&
           sentence->term->depth == 2 && sentence->term->symbol >= SYMBOL_FIRST_NAMED &&
           !theory_is_closed(theory, sentence->term->symbol);
}

static void add_sentences(Gatherer *gatherer)
{
    const Theory *theory = gatherer->theory;
    const Question *question = gatherer->question;
    const bool sparing = is_sparing(gatherer);
    vec_each (place, sparing ? &question->selection->sentences : &theory->sentences) {
        const Statement *statement = *place;
        const Premise premise = {statement->sentence,
                                 statement->learned ? PREMISE_LEARNED : PREMISE_BACKGROUND,
                                 statement->name, statement->span};
        if (is_plain_fact(theory, statement->sentence) && !question->in_full &&
            !question->all_facts)
            vec_push(gatherer->arena, &gatherer->plain_facts, premise);
        else
            add_told(gatherer, premise);
    }
    for (size_t i = 0; theory->described.count && i < selected_count(gatherer); i++) {
        const size_t example = selected_example(gatherer, i);
        const ExampleRun *run = theory_run(theory, example);
        const Formula *told = run->table ? NULL : run->statements[example - run->first]->sentence;
        if (told)
            add_told(gatherer,
                     example_premise(gatherer->arena, theory, example, PREMISE_DESCRIPTION, told));
    }
}

static void add_fact(Gatherer *gatherer, const Statement *statement, size_t index)
{
    const Term *atom = facts_atom(gatherer->theory->bank, statement->facts, index);
    budget_spend(20);
    add(gatherer, (Premise){formula_atom(gatherer->arena, atom), PREMISE_BACKGROUND, NULL,
                            facts_span(statement, index)});
}

/* Facts of a predicate that nothing denies or depends on can all just be true. */
static bool facts_matter(const Gatherer *gatherer, Symbol predicate)
{
    const uint64_t *polarity = map_find(&gatherer->polarities, predicate);
    if (theory_is_closed(gatherer->theory, predicate))
        return false;
    return gatherer->question->in_full || gatherer->question->all_facts ||
           (polarity && *polarity & POLARITY_NEGATIVE) || map_find(&gatherer->tally_of, predicate);
}

static void add_facts(Gatherer *gatherer)
{
    vec_each (fact, &gatherer->plain_facts)
        if (facts_matter(gatherer, fact->formula->term->symbol))
            add(gatherer, *fact);
    if (gatherer->question->selection) {
        vec_each (fact, &gatherer->question->selection->facts)
            add_fact(gatherer, fact->statement, fact->index);
        return;
    }
    vec_each (statement, &gatherer->theory->facts)
        if (facts_matter(gatherer, (*statement)->facts->predicate))
            for (size_t i = 0; i < (*statement)->facts->count; i++)
                add_fact(gatherer, *statement, i);
}

static bool is_needed(const Gatherer *gatherer, const Tally *tally)
{
    return tally->mentioned || gatherer->merges;
}

/* A long list of values costs its length for every object. It can go unsaid if one of them, which
 * no sentence speaks of, is free for whatever needs a value. */
static bool is_roomy(const Gatherer *gatherer, const AttributeUse *use)
{
    const Attribute *attribute = use->attribute;
    if (!attribute->complete || attribute->values.count <= FEW_VALUES)
        return false;
    return is_sparing(gatherer) ||
           (!use->open_place && !gatherer->merges && attribute->categories.count == 0 &&
            use->values.count < attribute->values.count);
}

/* Flags and categories speak of values without naming them. */
static void add_implied_values(Gatherer *gatherer)
{
    Arena *arena = gatherer->arena;
    Map flags = {0};
    vec_each (table, &gatherer->theory->tables) {
        vec_each (column, &(*table)->table->columns) {
            const Attribute *attribute = &column->attribute;
            if (!attribute->flag_value ||
                !(gatherer->question->in_full ||
                  map_find(&gatherer->polarities, attribute->flag)) ||
                !map_add(arena, &flags, hash_mix(attribute->flag, attribute->flag_value->id)))
                continue;
            note_value(arena, map_pointer(&gatherer->tally_of, attribute->flag),
                       attribute->flag_value);
            declare_flag(arena, gatherer->theory->bank, attribute,
                         column_origin(gatherer, *table, attribute->predicate),
                         &gatherer->premises);
        }
    }
    vec_each (place, &gatherer->tallies) {
        Tally *tally = *place;
        tally->use.roomy = is_roomy(gatherer, &tally->use);
        if (tally->use.attribute->complete && is_needed(gatherer, tally) && !tally->use.roomy)
            vec_each (value, &tally->use.attribute->values)
                note_value(arena, tally, *value);
        tally->use.spoken = tally->use.values.count;
    }
}

static void add_row(Gatherer *gatherer, const ExampleRun *run, size_t row, Terms *objects)
{
    Arena *arena = gatherer->arena;
    Bank *bank = gatherer->theory->bank;
    const Term *object = table_object(bank, run->table, row);
    Formulas cells = {0};
    budget_spend(30 + 10 * run->table->columns.count);
    vec_each (column, &run->table->columns) {
        Tally *tally = map_pointer(&gatherer->tally_of, column->attribute.predicate);
        const uint32_t cell = column_cell(column, row);
        if (cell == CELL_UNKNOWN || !is_needed(gatherer, tally))
            continue;
        const Term *value = column->attribute.values.at[cell - 1];
        note_value(arena, tally, value);
        vec_push(
            arena, &cells,
            formula_atom(arena, term_binary(bank, column->attribute.predicate, object, value)));
    }
    vec_push(arena, objects, object);
    if (cells.count)
        vec_push(arena, &gatherer->premises,
                 example_premise(arena, gatherer->theory, run->first + row, PREMISE_DESCRIPTION,
                                 formula_junction(arena, FORMULA_AND, cells.at, cells.count)));
    vec_release(arena, &cells);
}

static void add_rows(Gatherer *gatherer)
{
    const Theory *theory = gatherer->theory;
    Terms objects = {0};
    for (size_t i = 0; theory->tables.count && i < selected_count(gatherer); i++) {
        const size_t example = selected_example(gatherer, i);
        const ExampleRun *run = theory_run(theory, example);
        if (run->table)
            add_row(gatherer, run, example - run->first, &objects);
    }
    if (objects.count && gatherer->merges)
        declare_distinct(gatherer->arena, theory->bank, &objects,
                         (Premise){NULL, PREMISE_DECLARATION, "each row is its own object",
                                   theory->tables.at[0]->span},
                         &gatherer->premises);
}

static void add_distinctions(Gatherer *gatherer, const Premises *further, bool by_equality)
{
    Arena *arena = gatherer->arena;
    Map in_play = {0};
    const bool sparing = is_sparing(gatherer) && gatherer->theory->distinct.count;
    for (int i = 0; sparing && i < 2; i++)
        vec_each (premise, i ? further : &gatherer->premises)
            formula_symbols(arena, premise->formula, &in_play);
    vec_each (statement, &gatherer->theory->distinct) {
        Terms names = sparing ? (Terms){0} : *(*statement)->distinct;
        for (size_t i = 0; sparing && i < (*statement)->distinct->count; i++)
            if (map_find(&in_play, (*statement)->distinct->at[i]->symbol))
                vec_push(arena, &names, (*statement)->distinct->at[i]);
        if (gatherer->merges || by_equality || names.count <= FEW_NAMES)
            declare_distinct(arena, gatherer->theory->bank, &names,
                             (Premise){NULL, PREMISE_DECLARATION, NULL, (*statement)->span},
                             &gatherer->premises);
    }
}

static void add_declarations(Gatherer *gatherer, const Premises *further)
{
    Bank *bank = gatherer->theory->bank;
    bool by_equality = false;
    vec_each (place, &gatherer->tallies) {
        Tally *tally = *place;
        tally->use.merges = gatherer->merges;
        tally->use.open_place |= gatherer->question->in_full;
        if (is_needed(gatherer, tally))
            declare_attribute(gatherer->arena, bank, &tally->use, &gatherer->premises);
        by_equality |= tally->use.open_place;
    }
    add_distinctions(gatherer, further, by_equality);
}

/* A world says of each atom of the goal whether it holds, so it must know the facts about them,
 * unless the goal itself settles them all. */
static void note_further(Gatherer *gatherer, const Premise *premise)
{
    formula_each_atom(premise->formula, POLARITY_POSITIVE, note_atom, gatherer);
    if (premise->role != PREMISE_NEGATED_GOAL || gatherer->question->for_answers ||
        formula_literals(gatherer->arena, premise->formula, FORMULA_AND, &(Literals){0}))
        return;
    formula_each_atom(premise->formula, POLARITY_BOTH, note_shown, gatherer);
}

Problem premises_gather(Arena *arena, const Theory *theory, const Question *question)
{
    Gatherer gatherer = {arena, theory, question, .merges = question->in_full};
    open_tallies(&gatherer);
    add_sentences(&gatherer);
    Premises further = {0};
    const ClosedWorld world = take_closed_rules(&gatherer, &further);
    vec_each (premise, &further)
        note_further(&gatherer, premise);
    vec_each (atom, &question->atoms)
        note_atom(*atom, POLARITY_BOTH, &gatherer);
    add_facts(&gatherer);
    add_implied_values(&gatherer);
    add_rows(&gatherer);
    add_declarations(&gatherer, &further);
    vec_each (premise, &further)
        vec_push(arena, &gatherer.premises, *premise);
    Problem problem = {gatherer.premises, theory->unique_names,
                       .abridged = question->selection || gatherer.plain_facts.count ||
                                   theory->facts.count};
    if (theory->closed.entries.count)
        closed_reduce(arena, world, &problem, question);
    return problem;
}
