#include "decide/local/recheck.h"

/* In atoms evaluated: for each hypothesis, and again for each failure. */
enum { FIRST_ALLOWANCE = 100000, FURTHER_ALLOWANCE = 1000, DEEPEST_SEARCH = 1000 };

typedef enum {
    VALUE_UNKNOWN,
    VALUE_NONE,    /* The predicate does not hold, or the object has no such attribute. */
    VALUE_UNNAMED, /* It holds, or the value is one that no sentence names. */
    VALUE_BELOW,   /* A number just below `term`. */
    VALUE_EXACTLY,
    VALUE_ABOVE,
} ValueKind;

typedef struct {
    ValueKind kind;
    const Term *term;
} Value;

typedef struct {
    Trait trait;
    Value value;
} Fact;

typedef struct Scope {
    const Term *variable;
    Value value;
    const struct Scope *outer;
} Scope;

/* One object, and what has been told or supposed of it. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    const Map *groups;
    const Table *table; /* If it is a row. */
    size_t row;
    Map places; /* Trait to its place in `facts`. */
    VEC(Fact) facts;
    Formulas sentences; /* Which must all hold. */
    long allowance;

    /* Of the latest evaluation: how often it met an unknown trait, and the first such. */
    size_t gaps;
    Trait gap;
} World;

static void suppose(World *world, Trait trait, Value value)
{
    if (map_add(world->arena, &world->places, trait)) {
        *map_find(&world->places, trait) = world->facts.count;
        vec_push(world->arena, &world->facts, (Fact){.trait = trait});
    }
    world->facts.at[*map_find(&world->places, trait)].value = value;
}

static Value look_up(World *world, Symbol predicate, const Term *second)
{
    const Trait trait = trait_of(predicate, second);
    const Column *column = world->table && !second ? table_column(world->table, predicate) : NULL;
    const uint32_t cell = column ? column_cell(column, world->row) : CELL_UNKNOWN;
    world->allowance--;
    if (cell != CELL_UNKNOWN)
        return (Value){VALUE_EXACTLY, column->attribute.values.at[cell - 1]};
    const uint64_t *place = map_find(&world->places, trait);
    if (place && world->facts.at[*place].value.kind != VALUE_UNKNOWN)
        return world->facts.at[*place].value;
    if (world->gaps++ == 0)
        world->gap = trait;
    return (Value){VALUE_UNKNOWN, NULL};
}

static Truth negation(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? truth : (Truth)(truth == TRUTH_FALSE);
}

static Truth is_among(Value value, const Term *const *terms, size_t count)
{
    for (size_t i = 0; value.kind == VALUE_EXACTLY && i < count; i++)
        if (value.term == terms[i])
            return TRUTH_TRUE;
    return value.kind == VALUE_UNKNOWN ? TRUTH_UNKNOWN : TRUTH_FALSE;
}

static Truth evaluate_relation(const World *world, const Term *atom, const Scope *scope)
{
    const bool turned = !term_is_variable(atom->args[0]);
    while (scope->variable != atom->args[turned])
        scope = scope->outer;
    const Value value = scope->value;
    if (atom->symbol == SYMBOL_EQUAL)
        return is_among(value, &atom->args[!turned], 1);
    if (value.kind < VALUE_BELOW)
        return TRUTH_UNKNOWN;
    int order = mpq_cmp(number_value(world->theory->bank, value.term),
                        number_value(world->theory->bank, atom->args[!turned]));
    order = order ? (order > 0) - (order < 0) : (int)value.kind - VALUE_EXACTLY;
    return (Truth)number_order_satisfies(atom->symbol, turned ? -order : order);
}

static Truth evaluate_atom(World *world, const Term *atom, const Scope *scope)
{
    if (atom->symbol < SYMBOL_FIRST_NAMED)
        return evaluate_relation(world, atom, scope);
    const Term *second = atom->arity == 2 ? atom->args[1] : NULL;
    if (second && term_is_variable(second))
        return TRUTH_TRUE;
    if (second && theory_attribute(world->theory, atom->symbol))
        return is_among(look_up(world, atom->symbol, NULL), &second, 1);
    const Group *group = map_pointer(world->groups, atom->symbol);
    if (group)
        return is_among(look_up(world, group->attribute->predicate, NULL), group->values.at,
                        group->values.count);
    const ValueKind kind = look_up(world, atom->symbol, second).kind;
    return kind == VALUE_UNKNOWN ? TRUTH_UNKNOWN : (Truth)(kind == VALUE_UNNAMED);
}

typedef struct {
    const Term *variable;
    Symbol attribute;
} Owner;

static bool is_not_owner(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Owner *owner = context;
    owner->attribute = atom->symbol;
    return atom->symbol < SYMBOL_FIRST_NAMED || atom->arity != 2 ||
           atom->args[1] != owner->variable;
}

static Truth evaluate(World *world, const Formula *formula, const Scope *scope);

/* The variable is the object itself, or its value of an attribute. */
static Truth evaluate_quantifier(World *world, const Formula *formula, const Scope *scope)
{
    Owner owner = {formula->term, SYMBOL_NONE};
    if (formula_each_atom(formula->parts[0], POLARITY_BOTH, is_not_owner, &owner))
        return evaluate(world, formula->parts[0], scope);
    const Scope inner = {formula->term, look_up(world, owner.attribute, NULL), scope};
    if (inner.value.kind == VALUE_UNKNOWN)
        return TRUTH_UNKNOWN;
    if (inner.value.kind == VALUE_NONE)
        return (Truth)(formula->kind == FORMULA_FORALL);
    return evaluate(world, formula->parts[0], &inner);
}

static Truth evaluate_connective(World *world, const Formula *formula, const Scope *scope)
{
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR) {
        const Truth left = evaluate(world, formula->parts[0], scope);
        const Truth right = evaluate(world, formula->parts[1], scope);
        if (left == TRUTH_UNKNOWN || right == TRUTH_UNKNOWN)
            return TRUTH_UNKNOWN;
        return (Truth)((left == right) == (formula->kind == FORMULA_IFF));
    }
    const Truth decisive = formula->kind == FORMULA_AND ? TRUTH_FALSE : TRUTH_TRUE;
    Truth whole = negation(decisive);
    for (uint32_t i = 0; i < formula->count && whole != decisive; i++) {
        Truth part = evaluate(world, formula->parts[i], scope);
        if (formula->kind == FORMULA_IMPLIES && i == 0)
            part = negation(part);
        if (part != negation(decisive))
            whole = part;
    }
    return whole;
}

static Truth evaluate(World *world, const Formula *formula, const Scope *scope)
{
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM)
        return evaluate_atom(world, formula->term, scope);
    if (formula->count == 0)
        return (Truth)(formula->kind == FORMULA_TRUE);
    if (formula->kind == FORMULA_NOT)
        return negation(evaluate(world, formula->parts[0], scope));
    if (formula_is_quantified(formula))
        return evaluate_quantifier(world, formula, scope);
    const size_t gaps = world->gaps;
    const Truth truth = evaluate_connective(world, formula, scope);
    if (truth != TRUTH_UNKNOWN)
        world->gaps = gaps;
    return truth;
}

typedef struct {
    const World *world;
    const Attribute *attribute;
    VEC(Value) values;
    Map seen;
} Choices;

static void offer(Choices *choices, const Term *term)
{
    const World *world = choices->world;
    const bool numeric = choices->attribute->numeric && !choices->attribute->complete;
    if (term_is_variable(term) || (numeric && !number_value(world->theory->bank, term)) ||
        !map_add(world->arena, &choices->seen, term->id))
        return;
    for (ValueKind kind = VALUE_BELOW; kind <= VALUE_ABOVE; kind++)
        if (numeric || kind == VALUE_EXACTLY)
            vec_push(world->arena, &choices->values, (Value){kind, term});
}

static bool offer_mentioned(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Choices *choices = context;
    const Group *group = map_pointer(choices->world->groups, atom->symbol);
    if (atom->symbol == choices->attribute->predicate)
        offer(choices, atom->args[1]);
    if (group && group->attribute == choices->attribute)
        offer(choices, group->values.at[0]);
    /* A constant in a relation may be another attribute's; then it is as good as any value. */
    const Term *other =
        atom->symbol < SYMBOL_FIRST_NAMED ? atom->args[term_is_variable(atom->args[0])] : NULL;
    if (other && (atom->symbol == SYMBOL_EQUAL || choices->attribute->numeric))
        offer(choices, other);
    return true;
}

/* One value of each sort that the sentences can tell apart. */
static Choices choices_for(const World *world, Trait trait)
{
    const Attribute *attribute = trait >> 32 ? NULL : theory_attribute(world->theory, trait);
    Choices choices = {.world = world, .attribute = attribute};
    if (attribute && attribute->complete) {
        vec_each (value, &attribute->values)
            offer(&choices, *value);
    } else if (attribute) {
        vec_each (sentence, &world->sentences)
            formula_each_atom(*sentence, POLARITY_BOTH, offer_mentioned, &choices);
    }
    if (!attribute || attribute->domain != SYMBOL_NONE)
        vec_push(world->arena, &choices.values, (Value){VALUE_NONE, NULL});
    if (!attribute ||
        (!attribute->complete && (!attribute->numeric || !choices.seen.entries.count)))
        vec_push(world->arena, &choices.values, (Value){VALUE_UNNAMED, NULL});
    return choices;
}

/* Whether the unknown traits can be filled in so that all the sentences hold. It tries first a
 * trait of the sentence that has the fewest. */
static Truth search(World *world, unsigned depth)
{
    Truth all = TRUTH_TRUE;
    size_t fewest = SIZE_MAX;
    Trait trait = 0;
    vec_each (sentence, &world->sentences) {
        world->gaps = 0;
        const Truth truth = evaluate(world, *sentence, NULL);
        if (truth == TRUTH_FALSE)
            return TRUTH_FALSE;
        if (truth == TRUTH_UNKNOWN)
            all = TRUTH_UNKNOWN;
        if (truth == TRUTH_UNKNOWN && world->gaps > 0 && world->gaps < fewest) {
            fewest = world->gaps;
            trait = world->gap;
        }
    }
    if (fewest == SIZE_MAX || depth == DEEPEST_SEARCH || world->allowance <= 0)
        return all;
    Truth some = TRUTH_FALSE;
    const Choices choices = choices_for(world, trait);
    for (size_t i = 0; i < choices.values.count && some != TRUTH_TRUE; i++) {
        suppose(world, trait, choices.values.at[i]);
        const Truth truth = world->allowance > 0 ? search(world, depth + 1) : TRUTH_UNKNOWN;
        if (truth != TRUTH_FALSE)
            some = truth;
    }
    suppose(world, trait, (Value){VALUE_UNKNOWN, NULL});
    return some;
}

static void learn(World *world, const Formula *sentence)
{
    Literal literal;
    if (sentence->kind == FORMULA_AND) {
        for (uint32_t i = 0; i < sentence->count; i++)
            learn(world, sentence->parts[i]);
        return;
    }
    if (formula_as_literal(sentence, &literal) && !map_find(world->groups, literal.atom->symbol)) {
        const Symbol predicate = literal.atom->symbol;
        const Term *second = literal.atom->arity == 2 ? literal.atom->args[1] : NULL;
        if (!theory_attribute(world->theory, predicate)) {
            suppose(world, trait_of(predicate, second),
                    (Value){literal.positive ? VALUE_UNNAMED : VALUE_NONE, NULL});
            return;
        }
        if (literal.positive) {
            suppose(world, trait_of(predicate, NULL), (Value){VALUE_EXACTLY, second});
            return;
        }
    }
    vec_push(world->arena, &world->sentences, sentence);
}

static void learn_object(World *world, const Shape *shape, size_t example)
{
    Indexes examples = {0};
    shape_examples_of(world->arena, shape, example, &examples);
    vec_each (other, &examples) {
        const ExampleRun *run = theory_run(world->theory, *other);
        if (run->table) {
            world->table = run->table;
            world->row = *other - run->first;
        } else if (run->statements[*other - run->first]->sentence) {
            learn(world, run->statements[*other - run->first]->sentence);
        }
    }
    for (const Remark *remark = map_pointer(&shape->remarks, examples.at[0]); remark;
         remark = remark->next)
        learn(world, remark->sentence);
    vec_each (law, &shape->laws)
        vec_push(world->arena, &world->sentences, *law);
}

/* Whether the goal can have this truth for the object. */
static Truth allows(World *world, Symbol goal, bool truth)
{
    /* Evaluation never looks at an atom's first argument, so one without it will do. */
    const Term atom = {.symbol = goal, .arity = 1};
    const Formula *claim = formula_literal(world->arena, (Literal){&atom, truth});
    const Trait trait = trait_of(goal, NULL);
    const bool free =
        !map_find(world->groups, goal) && look_up(world, goal, NULL).kind == VALUE_UNKNOWN;
    if (free)
        suppose(world, trait, (Value){truth ? VALUE_UNNAMED : VALUE_NONE, NULL});
    vec_push(world->arena, &world->sentences, claim);
    const Truth found = search(world, 0);
    world->sentences.count--;
    if (free)
        suppose(world, trait, (Value){VALUE_UNKNOWN, NULL});
    return found;
}

static bool is_refuted(World *world, const Failure *failure)
{
    const ExampleRun *run = theory_run(world->theory, failure->example);
    const size_t row = failure->example - run->first;
    const Symbol goal =
        run->table ? run->table->goal : run->statements[row]->classification.atom->symbol;
    const bool positive = run->table ? bitset_has(run->table->positive, row)
                                     : run->statements[row]->classification.positive;
    if (failure->outcome == OUTCOME_UNDETERMINED)
        return allows(world, goal, true) == TRUTH_FALSE ||
               allows(world, goal, false) == TRUTH_FALSE;
    return failure->outcome != outcome_of(positive, !positive) ||
           allows(world, goal, positive) == TRUTH_TRUE ||
           allows(world, goal, !positive) == TRUTH_FALSE;
}

void recheck_failures(Arena *scratch, const Shape *shape, const Judgement *judgement)
{
    long allowance = FIRST_ALLOWANCE;
    vec_each (failure, &judgement->failures) {
        World world = {.arena = arena_new(scratch),
                       .theory = shape->theory,
                       .groups = &shape->lexicon->groups,
                       .allowance = MAX(allowance, 0) + FURTHER_ALLOWANCE};
        vec_push(world.arena, &world.sentences, judgement->hypothesis->sentence);
        learn_object(&world, shape, failure->example);
        if (is_refuted(&world, failure))
            budget_fault("an example's outcome changed when it was evaluated again");
        allowance = world.allowance;
        arena_free(world.arena);
    }
}
