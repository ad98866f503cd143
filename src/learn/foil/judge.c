/* What rules really cover, on all the examples. Recursive ones are judged by their least model, so
 * that no example ever counts as its own proof. */
#include "base/kernel.h"
#include "learn/foil/learner.h"

enum { ARCS_LIMIT = 1 << 22 };

static void plan_test(Learner *learner, const Body *body)
{
    if (!learner_plan(learner, body, language_head(&learner->language), 0))
        budget_fault("a growing rule tests an unbound variable");
}

static bool holds_for(Learner *learner, const Examples *examples, size_t index)
{
    for (uint32_t i = 0; i < examples->arity; i++)
        learner->join.values[i] = examples_tuple(examples, index)[i];
    return join_first(&learner->join);
}

void learner_filter(Learner *learner, const Body *body, Word *const sets[CLASSES])
{
    plan_test(learner, body);
    for (int class = 0; class < CLASSES; class++)
        bitset_each (index, sets[class], learner->examples[class].count)
            if (!holds_for(learner, &learner->examples[class], index))
                bitset_remove(sets[class], index);
}

static size_t words_of(const Learner *learner, int class)
{
    return bitset_words(learner->examples[class].count);
}

void learner_copy_sets(const Learner *learner, Arena *arena, Word *const sets[CLASSES],
                       Word *copies[CLASSES])
{
    for (int class = 0; class < CLASSES; class++)
        copies[class] = arena_copy(arena, sets[class], words_of(learner, class) * sizeof(Word));
}

Tally learner_tally(const Learner *learner, Word *const sets[CLASSES])
{
    return (Tally){bitset_count(sets[POSITIVE], words_of(learner, POSITIVE)),
                   bitset_count(sets[NEGATIVE], words_of(learner, NEGATIVE))};
}

LeastModel *learner_model(const Learner *learner, Arena *arena, const Rules *rules)
{
    const RuleTask *task = learner->task;
    Formulas sentences = {0};
    vec_each (rule, rules)
        vec_push(arena, &sentences,
                 body_sentence(arena, task->bank, &learner->language, &rule->body));
    Hypothesis *hypothesis = NEW(arena, Hypothesis);
    hypothesis->name = "learned";
    hypothesis->sentence = formula_junction(arena, FORMULA_AND, sentences.at, sentences.count);
    const RuleSet *set = rules_of_hypothesis(arena, task->theory, hypothesis);
    if (set->errors.count)
        budget_fault("a learned rule is outside the form of closed rules");
    return least_new(arena, task->bank, task->theory, (LeastOptions){.rules = &set->rules});
}

static bool has_recursion(const Rules *rules)
{
    vec_each (rule, rules)
        if (rule_is_recursive(rule))
            return true;
    return false;
}

void learner_derive(const Learner *learner, Arena *arena, const Rules *rules,
                    Word *derived[CLASSES])
{
    LeastModel *model = has_recursion(rules) ? learner_model(learner, arena, rules) : NULL;
    for (int class = 0; class < CLASSES; class++) {
        const Examples *examples = &learner->examples[class];
        derived[class] = bitset_new(arena, examples->count);
        if (model)
            least_test(model, learner->language.head.predicate, examples->tuples, examples->count,
                       derived[class]);
        for (size_t i = 0; !model && i < rules->count; i++) {
            budget_spend(1 + words_of(learner, class) / 16);
            bitset_or(derived[class], derived[class], rules->at[i].covers[class],
                      words_of(learner, class));
        }
    }
}

static Tally tally_in_model(Learner *learner, const Body *body)
{
    Arena *arena = arena_new(learner->arena);
    Rules rules = {0};
    vec_each (rule, &learner->program)
        vec_push(arena, &rules, *rule);
    vec_push(arena, &rules, (Rule){.body = *body});
    Word *derived[CLASSES];
    learner_derive(learner, arena, &rules, derived);
    for (int class = 0; class < CLASSES; class++)
        bitset_and(derived[class], derived[class], learner->open[class], words_of(learner, class));
    const Tally covered = learner_tally(learner, derived);
    arena_free(arena);
    return covered;
}

static size_t count_open(Learner *learner, int class, size_t enough)
{
    size_t count = 0;
    bitset_each (index, learner->open[class], learner->examples[class].count)
        if (holds_for(learner, &learner->examples[class], index) && ++count == enough)
            break;
    return count;
}

int64_t worth_of(const Learner *learner, Tally covered, uint32_t length)
{
    if (learner->task->noisy)
        return (int64_t)covered.positives - (int64_t)covered.negatives - length - 1;
    if (covered.negatives || !covered.positives)
        return WORTH_NONE;
    return (int64_t)covered.positives * (RULE_LITERALS + 1) - length;
}

int64_t learner_worth(Learner *learner, const Body *body)
{
    if (!learner_is_rule(learner, body))
        return WORTH_NONE;
    if (learner_is_recursive(learner, body) || has_recursion(&learner->program))
        return worth_of(learner, tally_in_model(learner, body), body->count);
    plan_test(learner, body);
    Tally covered = {0, count_open(learner, NEGATIVE, learner->task->noisy ? SIZE_MAX : 1)};
    if (learner->task->noisy || !covered.negatives)
        covered.positives = count_open(learner, POSITIVE, SIZE_MAX);
    return worth_of(learner, covered, body->count);
}

/* ---- Termination without tabling */

/* Adds an arc from each value of the head's argument to each that the rule may call it with. */
static bool add_calls(Learner *learner, Arena *arena, const Body *body, uint32_t argument,
                      Arcs *arcs)
{
    Body rest;
    uint32_t called = argument;
    Mask others = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        if (learner_is_call(learner, body->literals[i]))
            called = literal_variable(body->literals[i], argument);
        else
            others |= 1U << i;
    }
    body_select(body, others, &rest);
    const Mask ends = 1U << argument | 1U << called;
    if (ends & ~learner_bound(learner, &rest) || !learner_plan(learner, &rest, 0, ends))
        return false;
    Join *join = &learner->join;
    for (bool found = join_first(join); found; found = join_next(join)) {
        if (join->values[argument] == join->values[called] || arcs->count == ARCS_LIMIT)
            return false;
        vec_push(arena, arcs, (Arc){join->values[argument], join->values[called]});
    }
    return true;
}

static bool descends_in(Learner *learner, Arena *arena, uint32_t argument)
{
    Arcs arcs = {0};
    vec_each (rule, &learner->program)
        if (rule_is_recursive(rule) && !add_calls(learner, arena, &rule->body, argument, &arcs))
            return false;
    const Graph calls = graph_new(arena, bank_term_count(learner->task->bank), &arcs);
    uint32_t components;
    graph_components(arena, &calls, &components);
    return components == calls.count;
}

bool learner_descends(Learner *learner)
{
    bool descends = !has_recursion(&learner->program);
    for (uint32_t argument = 0; argument < learner->language.head.arity && !descends; argument++) {
        Arena *arena = arena_new(learner->arena);
        descends = descends_in(learner, arena, argument);
        arena_free(arena);
    }
    return descends;
}
