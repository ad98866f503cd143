#include "kb/rules.h"

#include "kb/bias.h"
#include "kb/extraction.h"
#include "kb/usage.h"

bool rules_close(const Theory *theory, const RuleSet *hypothesis, Symbol predicate)
{
    return theory_is_closed(theory, predicate) ||
           (hypothesis && map_find(&hypothesis->closed, predicate));
}

/* A definition also says that its predicate holds nowhere else, which other facts and rules for
 * that predicate can make false. */
static void keep_rivalled_definitions(Extraction *extraction, const RuleSet *told)
{
    Arena *arena = extraction->maker.arena;
    RuleSet *set = extraction->set;
    for (size_t i = 0; told && i < told->defined.count; i++) {
        if (!map_find(&extraction->definers, told->defined.at[i]))
            continue;
        vec_push(arena, &set->definitions, told->definitions.at[i]);
        vec_push(arena, &set->defined, told->defined.at[i]);
    }
    if (set->defined.count == 0)
        return;
    vec_each (statement, &extraction->theory->facts)
        *map_at(arena, &extraction->definers, (*statement)->facts->predicate) +=
            (*statement)->facts->count > 0;
    for (size_t i = 0; told && i < told->rules.count; i++)
        ++*map_at(arena, &extraction->definers, told->rules.at[i]->head->symbol);
    for (size_t i = 0; told && i < told->facts.count; i++)
        ++*map_at(arena, &extraction->definers, told->facts.at[i].atom->symbol);
    Map kept = {0};
    for (size_t i = 0; i < set->defined.count; i++)
        if (*map_find(&extraction->definers, set->defined.at[i]) > 1 &&
            map_add(arena, &kept, (uintptr_t)set->definitions.at[i].formula))
            vec_push(arena, &set->constraints, set->definitions.at[i]);
}

static void check_strata(Extraction *extraction, const RuleSet *told)
{
    Arena *arena = arena_new(extraction->maker.arena);
    const ProgramRules *own = &extraction->set->rules;
    const Program *program = program_new(arena, told ? &told->rules : own, told ? own : NULL);
    const Literal *negation;
    const ProgramRule *rule = program_unstratified(program, &negation);
    if (rule) {
        Text what = {.arena = arena};
        const Symbol negated = negation->atom->symbol;
        const bool named = !symbol_info(extraction->maker.bank, negated)->introduced;
        text_add(&what, named ? extraction_name(extraction, negated) : "a part under ∀ or ¬∃");
        text_printf(&what, " is negated in %s, yet depends on that rule's conclusion",
                    extraction_title(arena, rule->source));
        if (told && rule->source->role != PREMISE_HYPOTHESIS)
            text_printf(&what, " under %s", extraction_title(arena, extraction->maker.source));
        diagnose(&extraction->set->errors, rule->source->span,
                 "negate only predicates that are settled without this rule",
                 "negation is not stratified: %s", text_string(&what));
    }
    arena_free(arena);
}

static Extraction extraction_new(Arena *arena, const Theory *theory)
{
    RuleSet *set = NEW(arena, RuleSet);
    set->errors.arena = arena;
    return (Extraction){.theory = theory,
                        .set = set,
                        .maker = {.arena = arena, .bank = theory->bank, .rules = &set->rules}};
}

static void *told_derive(Arena *arena, const Theory *theory)
{
    Extraction extraction = extraction_new(arena, theory);
    vec_each (entry, &theory->closed.entries) {
        const Statement *statement = map_pointer(&theory->closed, entry->key);
        if (usage_of(theory, entry->key) & USE_ATTRIBUTE)
            diagnose(&extraction.set->errors, statement->span,
                     "leave it out: an attribute has exactly one value for each object already",
                     "%s is an attribute, and cannot be closed",
                     extraction_name(&extraction, entry->key));
    }
    vec_each (place, &theory->statements) {
        const Statement *statement = *place;
        const PremiseRole role = statement->kind == STATEMENT_EXAMPLE ? PREMISE_DESCRIPTION
                                 : statement->learned                 ? PREMISE_LEARNED
                                                                      : PREMISE_BACKGROUND;
        if (statement->sentence &&
            (statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_EXAMPLE))
            extraction_take(&extraction,
                            (Premise){statement->sentence, role, statement->name, statement->span});
    }
    keep_rivalled_definitions(&extraction, NULL);
    check_strata(&extraction, NULL);
    return extraction.set;
}

const RuleSet *rules_told(const Theory *theory)
{
    return theory_derived(theory, told_derive);
}

static bool close_if_own(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Extraction *extraction = context;
    if (!atom_is_test(atom) && !usage_of(extraction->theory, atom->symbol))
        map_add(extraction->maker.arena, &extraction->set->closed, atom->symbol);
    return true;
}

static const RuleSet *take_hypothesis(Extraction *extraction, const Hypothesis *hypothesis)
{
    const RuleSet *told = rules_told(extraction->theory);
    extraction->is_hypothesis = true;
    extraction_take(extraction, (Premise){hypothesis->sentence, PREMISE_HYPOTHESIS,
                                          hypothesis->name, hypothesis->span});
    extraction->set->source = extraction->maker.source;
    keep_rivalled_definitions(extraction, told);
    if (told->errors.count == 0)
        check_strata(extraction, told);
    return extraction->set;
}

const RuleSet *rules_of_hypothesis(Arena *arena, const Theory *theory, const Hypothesis *hypothesis)
{
    Extraction extraction = extraction_new(arena, theory);
    formula_each_atom(hypothesis->sentence, POLARITY_POSITIVE, close_if_own, &extraction);
    if (theory->bias && theory->bias->non_datalog) {
        Map polarities = {0};
        formula_symbols(arena, hypothesis->sentence, &polarities);
        vec_each (entry, &polarities.entries)
            if (usage_of(theory, entry->key) == USE_GOAL && entry->value == POLARITY_POSITIVE)
                map_add(arena, &extraction.given_heads, entry->key);
    }
    return take_hypothesis(&extraction, hypothesis);
}

const RuleSet *rules_of_open_hypothesis(Arena *arena, const Theory *theory,
                                        const Hypothesis *hypothesis)
{
    Extraction extraction = extraction_new(arena, theory);
    extraction.maker.classical = true;
    vec_each (goal, usage_goals(theory)) {
        map_add(arena, &extraction.set->closed, *goal);
        map_add(arena, &extraction.given_heads, *goal);
    }
    return take_hypothesis(&extraction, hypothesis);
}

static bool is_no_closed_goal(const Term *atom, Polarity polarity, void *theory)
{
    (void)polarity;
    return !(theory_is_closed(theory, atom->symbol) && usage_of(theory, atom->symbol) & USE_GOAL);
}

static bool concludes_closed(const Theory *theory, const Formula *formula)
{
    const FormulaKind kind = formula->kind;
    if (kind == FORMULA_ATOM)
        return theory_is_closed(theory, formula->term->symbol);
    if (kind == FORMULA_IFF)
        return formula->parts[0]->kind == FORMULA_ATOM &&
               concludes_closed(theory, formula->parts[0]);
    if (kind == FORMULA_FORALL || kind == FORMULA_IMPLIES || kind == FORMULA_AND)
        for (uint32_t i = kind == FORMULA_IMPLIES; i < formula->count; i++)
            if (concludes_closed(theory, formula->parts[i]))
                return true;
    return false;
}

bool rules_are_joined(const Theory *theory, const Formula *hypothesis)
{
    if (theory->closed.entries.count == 0)
        return false;
    const Symbols *goals = usage_goals(theory);
    vec_each (goal, goals)
        if (!theory_is_closed(theory, *goal))
            return !formula_each_atom(hypothesis, POLARITY_POSITIVE, is_no_closed_goal,
                                      (void *)theory);
    return goals->count > 0 || concludes_closed(theory, hypothesis);
}

void rules_add_changed(Arena *arena, const Theory *theory, const RuleSet *hypothesis, Map *changed)
{
    vec_each (rule, &hypothesis->rules)
        map_add(arena, changed, (*rule)->head->symbol);
    program_add_dependents(
        arena, program_new(arena, &rules_told(theory)->rules, &hypothesis->rules), changed);
}

static const char *copy_of(Arena *arena, const char *string)
{
    return string ? string_format(arena, "%s", string) : NULL;
}

static bool pass_on(const RuleSet *set, Diagnostics *errors)
{
    vec_each (error, &set->errors.list) {
        Diagnostic copy = *error;
        copy.file = copy_of(errors->arena, error->file);
        copy.message = copy_of(errors->arena, error->message);
        copy.fix = copy_of(errors->arena, error->fix);
        copy.excerpt = copy_of(errors->arena, error->excerpt);
        if (errors->list.count < DIAGNOSTIC_LIMIT)
            vec_push(errors->arena, &errors->list, copy);
    }
    errors->count += set->errors.count;
    return set->errors.count == 0;
}

bool rules_check(Arena *scratch, const Theory *theory, Diagnostics *errors)
{
    if (theory->closed.entries.count == 0)
        return true;
    bool sound = pass_on(rules_told(theory), errors);
    vec_each (hypothesis, &theory->hypotheses) {
        if (!rules_are_joined(theory, hypothesis->sentence))
            continue;
        Arena *arena = arena_new(scratch);
        sound &= pass_on(rules_of_hypothesis(arena, theory, hypothesis), errors);
        arena_free(arena);
    }
    return sound;
}
