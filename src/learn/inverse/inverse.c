/* The covering loop: a rule from one of a few uncovered examples, then compaction, and again. */
#include "decide/hypotheses/check.h"
#include "kb/usage.h"
#include "learn/inverse/inverter.h"
#include "learn/relational/derive.h"

#include <string.h>

enum { SEEDS_A_ROUND = 3, FAILED_ROUNDS = 8 };

static void gather_examples(Inverter *inverter)
{
    const Inverse *inverse = inverter->inverse;
    Arena *arena = inverter->store.arena;
    const uint32_t arity = symbol_info(inverter->store.bank, inverse->goal)->arity;
    Relation *atoms[] = {relation_new(arena, arity), relation_new(arena, arity)};
    Indexes numbers[2] = {{0}, {0}};
    const Indexes examples =
        check_examples(arena, &(HypothesisCheck){.theory = inverse->theory, .goal = inverse->goal});
    vec_each (example, &examples) {
        const Literal literal = theory_classification(inverse->theory, *example);
        TermId tuple[RULE_VARIABLES];
        for (uint32_t i = 0; i < arity; i++)
            tuple[i] = literal.atom->args[i]->id;
        budget_spend(5);
        if ((size_t)relation_add(atoms[literal.positive], tuple) == numbers[literal.positive].count)
            vec_push(arena, &numbers[literal.positive], *example);
    }
    for (int positive = 0; positive < 2; positive++)
        inverter->examples[positive] = (Examples){arity, numbers[positive].count,
                                                  atoms[positive]->tuples, numbers[positive].at};
}

/* The arguments that stay constants. False if a bias has no place for the predicate. */
static bool find_values(const Theory *theory, Symbol predicate, Columns *values)
{
    *values = theory_attribute(theory, predicate) ? columns_one(1) : 0;
    if (!theory->bias)
        return true;
    vec_each (mode, &theory->bias->bodies) {
        for (uint32_t i = 0; mode->predicate == predicate && i < mode->arity; i++)
            *values |= mode->places[i].flow == FLOW_CONSTANT ? columns_one(i) : 0;
        if (mode->predicate == predicate)
            return true;
    }
    return false;
}

/* In an open theory's view each clause works in every direction, so its predicates mostly depend on
 * each other. One model then serves them all. */
static Relation *extension_in_view(const Inverter *inverter, Symbol predicate)
{
    const TermStore store = inverter->store;
    const Theory *view = inverter->view.theory;
    if (view == inverter->inverse->theory || rules_told_of(view, predicate)->rules.count == 0)
        return least_extension(store.arena, view, predicate);
    Relation *relation = model_extension(store.arena, store.bank, inverter->background, predicate);
    relation_freeze(relation);
    return relation;
}

static void add_source(Inverter *inverter, Symbol predicate, Word *named)
{
    const Inverse *inverse = inverter->inverse;
    const Symbol original = horn_predicate(&inverter->view, predicate);
    const SymbolInfo info = *symbol_info(inverter->store.bank, original);
    FactSource source = {.predicate = predicate};
    if (original == inverse->goal || info.introduced || info.arity == 0 || info.arity > KEY_LIMIT ||
        !find_values(inverse->theory, original, &source.values))
        return;
    const Strings *use = inverse->options.use;
    size_t place = 0;
    while (place < use->count && strcmp(use->at[place], info.name) != 0)
        place++;
    if (use->count && place == use->count)
        return;
    bitset_add(named, place);
    source.relation = extension_in_view(inverter, predicate);
    vec_push(inverter->store.arena, &inverter->sources, source);
}

static bool gather_sources(Inverter *inverter)
{
    const Theory *view = inverter->view.theory;
    const bool closed = view == inverter->inverse->theory;
    const Strings *use = inverter->inverse->options.use;
    Word *named = bitset_new(inverter->store.arena, use->count + 1);
    vec_each (entry, &view->closed.entries)
        add_source(inverter, (Symbol)entry->key, named);
    vec_each (entry, &view->attribute_of.entries) {
        const Symbol column = (Symbol)entry->key;
        if (closed ? usage_is_full_column(view, column) : usage_of(view, column) & USE_COLUMN)
            add_source(inverter, column, named);
    }
    for (size_t i = 0; i < use->count; i++)
        if (!bitset_has(named, i))
            return diagnose(inverter->inverse->errors, (Span){0},
                            "name each predicate of the facts once",
                            "--use names %s, which has no facts to absorb", use->at[i]);
    return true;
}

static void publish(const Inverter *inverter)
{
    Inverse *inverse = inverter->inverse;
    const TermStore store = {inverse->arena, inverter->store.bank};
    const HornView *view = &inverter->view;
    Clauses rules = {0};
    Inversions steps = {0};
    for (uint32_t calls = 0; calls <= 1; calls++)
        vec_each (rule, &inverter->rules)
            if (rule_own_calls(*rule) == calls)
                vec_push(store.arena, &rules, horn_restore(store, view, *rule));
    vec_each (step, &inverter->steps)
        vec_push(store.arena, &steps,
                 (Inversion){step->kind, horn_restore(store, view, step->resolvent),
                             horn_restore(store, view, step->upper),
                             horn_restore(store, view, step->lower)});
    inverse->rules = rules;
    inverse->steps = steps;
}

/* The negative and the positive examples that the rules so far do not derive. */
static void find_open(const Inverter *inverter, Arena *arena, Examples open[2])
{
    Word *derived[2];
    inverter_derive(inverter, arena, &inverter->rules, derived);
    for (int positive = 0; positive < 2; positive++)
        open[positive] = examples_without(arena, &inverter->examples[positive], derived[positive]);
}

/* Where the background speaks of the goal, or the view is partial, more than the sources may tell
 * two examples apart. */
static Clash find_clash(const Inverter *inverter)
{
    Inverse *inverse = inverter->inverse;
    if (inverse->options.noisy || inverter->view.partial ||
        usage_of(inverse->theory, inverse->goal) & USE_MENTIONED)
        return (Clash){0};
    ExampleEvidence evidence = {0};
    Map seen = {0};
    vec_each (source, &inverter->sources) {
        const Symbol predicate = horn_predicate(&inverter->view, source->predicate);
        vec_push(inverter->store.arena, &evidence, source->relation);
        if (map_add(inverter->store.arena, &seen, predicate))
            vec_push(inverse->arena, &inverse->predicates, predicate);
    }
    return clash_find(inverter->store.arena, inverter->store.bank, &evidence,
                      &inverter->examples[true], &inverter->examples[false]);
}

/* Tries a few seeds from all over the open examples, other than the `failed` ones. Returns how many
 * it tried. */
static size_t search_seeds(Inverter *inverter, Arena *arena, Relation *failed, BestRule *best)
{
    Examples open[2];
    find_open(inverter, arena, open);
    budget_progress("%zu rules, %zu positive examples left", inverter->rules.count,
                    open[true].count);
    Indexes fresh = {0};
    for (uint32_t row = 0; row < open[true].count; row++)
        if (relation_find(failed, examples_tuple(&open[true], row)) == ROW_NONE)
            vec_push(arena, &fresh, row);
    const size_t count = MIN(fresh.count, SEEDS_A_ROUND);
    for (size_t i = 0; i < count; i++) {
        const TermId *seed = examples_tuple(&open[true], fresh.at[i * fresh.count / count]);
        const Targets targets = inverter_targets(
            inverter, arena, tuple_atom(inverter->store.bank, inverter->inverse->goal, seed));
        for (size_t j = targets.count; j-- > 0;)
            inverter_search(inverter, arena, targets.at[j], open, best);
        if (!best->route.target)
            relation_add(failed, seed);
    }
    return count;
}

void inverse_search(Arena *scratch, void *context)
{
    Inverse *inverse = context;
    const size_t most = inverse->options.max_clauses;
    Inverter inverter = {{scratch, inverse->theory->bank},
                         inverse,
                         .view = horn_view(scratch, inverse->theory, inverse->goal),
                         .covers = NEW(scratch, Map)};
    inverter.background = least_new(scratch, inverter.store.bank, inverter.view.theory,
                                    (LeastOptions){.with_reasons = true});
    gather_examples(&inverter);
    if (!gather_sources(&inverter) || (inverse->clash = find_clash(&inverter)).found)
        return;
    Relation *failed = relation_new(scratch, inverter.examples[true].arity);
    for (int failures = 0; failures < FAILED_ROUNDS && inverter.rules.count < most;) {
        Arena *arena = arena_new(scratch);
        BestRule best = {0};
        const size_t tried = search_seeds(&inverter, arena, failed, &best);
        failures = best.route.target ? 0 : tried ? failures + 1 : FAILED_ROUNDS;
        if (best.route.target) {
            vec_push(scratch, &inverter.rules, inverter_follow(&inverter, &best.route));
            inverter_compact(&inverter, false);
            publish(&inverter);
        }
        arena_free(arena);
    }
    if (inverse->options.invention) {
        inverter_compact(&inverter, true);
        publish(&inverter);
    }
}
