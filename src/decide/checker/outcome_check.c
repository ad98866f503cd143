#include "decide/checker/outcome_check.h"

#include "decide/checker/assignment.h"

/* In atoms evaluated: for each hypothesis, and again for each failure. */
enum { FIRST_ALLOWANCE = 100000, FURTHER_ALLOWANCE = 1000, DEEPEST_SEARCH = 1000 };

typedef struct {
    const Portrait *portrait;
    const Attribute *attribute;
    VEC(Value) values;
    Map seen;
} Choices;

static void offer(Choices *choices, const Term *term)
{
    const Portrait *portrait = choices->portrait;
    const bool numeric = choices->attribute->numeric && !choices->attribute->complete;
    if (term_is_variable(term) || term->arity ||
        (numeric && !number_value(portrait->theory->bank, term)) ||
        !map_add(portrait->arena, &choices->seen, term->id))
        return;
    for (ValueKind kind = VALUE_BELOW; kind <= VALUE_ABOVE; kind++)
        if (numeric || kind == VALUE_EXACTLY)
            vec_push(portrait->arena, &choices->values, (Value){kind, term});
}

static bool offer_mentioned(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Choices *choices = context;
    const Group *group = map_pointer(choices->portrait->groups, atom->symbol);
    if (atom->symbol == choices->attribute->predicate)
        offer(choices, atom->args[1]);
    if (group && group->attribute == choices->attribute)
        offer(choices, group->values.at[0]);
    /* A constant in a relation may be another attribute's; then it is as good as any value. */
    const bool tells = atom->symbol == SYMBOL_EQUAL ||
                       (symbol_is_comparison(atom->symbol) && choices->attribute->numeric);
    for (uint32_t i = 0; tells && i < atom->arity; i++)
        offer(choices, atom->args[i]);
    return true;
}

/* One value of each sort that the sentences can tell apart. */
static Choices choices_for(const Portrait *portrait, Property property)
{
    const Attribute *attribute =
        property >> 32 ? NULL : theory_attribute(portrait->theory, property);
    Choices choices = {.portrait = portrait, .attribute = attribute};
    if (attribute && attribute->complete) {
        vec_each (value, &attribute->values)
            offer(&choices, *value);
    } else if (attribute) {
        vec_each (sentence, &portrait->sentences)
            formula_each_atom(*sentence, POLARITY_BOTH, offer_mentioned, &choices);
    }
    if (!attribute || attribute->domain != SYMBOL_NONE)
        vec_push(portrait->arena, &choices.values, (Value){VALUE_NONE, NULL});
    if (!attribute ||
        (!attribute->complete && (!attribute->numeric || !choices.seen.entries.count)))
        vec_push(portrait->arena, &choices.values, (Value){VALUE_UNNAMED, NULL});
    return choices;
}

/* Whether the unknown properties can be filled in so that all the sentences hold. It tries first a
 * property of the sentence that has the fewest. */
static Truth search(Portrait *portrait, unsigned depth)
{
    Truth all = TRUTH_TRUE;
    size_t fewest = SIZE_MAX;
    Property property = 0;
    vec_each (sentence, &portrait->sentences) {
        portrait->gaps = 0;
        const Truth truth = portrait_evaluate(portrait, *sentence);
        if (truth == TRUTH_FALSE)
            return TRUTH_FALSE;
        if (truth == TRUTH_UNKNOWN)
            all = TRUTH_UNKNOWN;
        if (truth == TRUTH_UNKNOWN && portrait->gaps > 0 && portrait->gaps < fewest) {
            fewest = portrait->gaps;
            property = portrait->gap;
        }
    }
    if (fewest == SIZE_MAX || depth == DEEPEST_SEARCH || portrait->allowance <= 0)
        return all;
    Truth some = TRUTH_FALSE;
    const Choices choices = choices_for(portrait, property);
    for (size_t i = 0; i < choices.values.count && some != TRUTH_TRUE; i++) {
        portrait_suppose(portrait, property, choices.values.at[i]);
        const Truth truth = portrait->allowance > 0 ? search(portrait, depth + 1) : TRUTH_UNKNOWN;
        if (truth != TRUTH_FALSE)
            some = truth;
    }
    portrait_suppose(portrait, property, (Value){VALUE_UNKNOWN, NULL});
    return some;
}

static void learn(Portrait *portrait, const Formula *sentence)
{
    Literal literal;
    if (sentence->kind == FORMULA_AND) {
        for (uint32_t i = 0; i < sentence->count; i++)
            learn(portrait, sentence->parts[i]);
        return;
    }
    if (formula_as_literal(sentence, &literal) && literal.atom->depth == 2 &&
        !map_find(portrait->groups, literal.atom->symbol)) {
        const Symbol predicate = literal.atom->symbol;
        const Term *second = literal.atom->arity == 2 ? literal.atom->args[1] : NULL;
        if (!theory_attribute(portrait->theory, predicate)) {
            portrait_suppose(portrait, property_of(predicate, second),
                             (Value){literal.positive ? VALUE_UNNAMED : VALUE_NONE, NULL});
            return;
        }
        if (literal.positive) {
            portrait_suppose(portrait, property_of(predicate, NULL),
                             (Value){VALUE_EXACTLY, second});
            return;
        }
    }
    vec_push(portrait->arena, &portrait->sentences, sentence);
}

static void learn_object(Portrait *portrait, const MonadicForm *form, size_t example)
{
    Indexes examples = {0};
    form_examples_of(portrait->arena, form, example, &examples);
    vec_each (other, &examples) {
        const ExampleRun *run = theory_run(portrait->theory, *other);
        if (run->table) {
            portrait->table = run->table;
            portrait->row = *other - run->first;
        } else if (run->statements[*other - run->first]->sentence &&
                   !map_find(&form->scattered, (uintptr_t)run->statements[*other - run->first])) {
            learn(portrait, run->statements[*other - run->first]->sentence);
        }
    }
    for (const Remark *remark = map_pointer(&form->remarks, examples.at[0]); remark;
         remark = remark->next)
        learn(portrait, remark->sentence);
    vec_each (law, &form->laws)
        vec_push(portrait->arena, &portrait->sentences, *law);
}

/* Whether the goal can have this truth for the object. */
static Truth allows(Portrait *portrait, Symbol goal, bool truth)
{
    /* Evaluation never looks at an atom's first argument, so one without it will do. */
    const Term atom = {.symbol = goal, .arity = 1};
    const Formula *claim = formula_literal(portrait->arena, (Literal){&atom, truth});
    const Property property = property_of(goal, NULL);
    const bool free = !map_find(portrait->groups, goal) &&
                      portrait_look_up(portrait, goal, NULL).kind == VALUE_UNKNOWN;
    if (free)
        portrait_suppose(portrait, property, (Value){truth ? VALUE_UNNAMED : VALUE_NONE, NULL});
    vec_push(portrait->arena, &portrait->sentences, claim);
    const Truth found = search(portrait, 0);
    portrait->sentences.count--;
    if (free)
        portrait_suppose(portrait, property, (Value){VALUE_UNKNOWN, NULL});
    return found;
}

static bool is_refuted(Portrait *portrait, const Failure *failure)
{
    const ExampleRun *run = theory_run(portrait->theory, failure->example);
    const size_t row = failure->example - run->first;
    const Symbol goal =
        run->table ? run->table->goal : run->statements[row]->classification.atom->symbol;
    const bool positive = run->table ? bitset_has(run->table->positive, row)
                                     : run->statements[row]->classification.positive;
    if (failure->outcome == OUTCOME_UNDETERMINED)
        return allows(portrait, goal, true) == TRUTH_FALSE ||
               allows(portrait, goal, false) == TRUTH_FALSE;
    return failure->outcome != outcome_of(positive, !positive) ||
           allows(portrait, goal, positive) == TRUTH_TRUE ||
           allows(portrait, goal, !positive) == TRUTH_FALSE;
}

void recheck_failures(Arena *scratch, const MonadicForm *form, const Judgement *judgement)
{
    long allowance = FIRST_ALLOWANCE;
    Map guards = {0};
    vec_each (failure, &judgement->failures) {
        if (failure->outcome == OUTCOME_UNKNOWN)
            continue;
        Portrait portrait = {.arena = arena_new(scratch),
                             .theory = form->theory,
                             .groups = &form->abstraction->groups,
                             .lasting = scratch,
                             .guards = &guards,
                             .allowance = MAX(allowance, 0) + FURTHER_ALLOWANCE};
        vec_push(portrait.arena, &portrait.sentences, judgement->hypothesis->sentence);
        learn_object(&portrait, form, failure->example);
        if (is_refuted(&portrait, failure))
            budget_fault("an example's outcome changed when it was evaluated again");
        allowance = portrait.allowance;
        arena_free(portrait.arena);
    }
}
