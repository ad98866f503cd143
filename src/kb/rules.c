#include "kb/rules.h"

#include "kb/bias.h"
#include "kb/rule_body.h"
#include "kb/usage.h"
#include "logic/number.h"
#include "logic/print.h"

bool rules_close(const Theory *theory, const RuleSet *hypothesis, Symbol predicate)
{
    return theory_is_closed(theory, predicate) ||
           (hypothesis && map_find(&hypothesis->closed, predicate));
}

typedef struct {
    const Theory *theory;
    RuleSet *set;
    RuleMaker maker;
    Formulas conditions; /* The antecedents around the part at hand. */
    const Term *culprit; /* Set by the atom visitors. */
    bool is_hypothesis;
    Map given_heads; /* The predicates whose rules may leave head variables unbound. */
    Map definers;    /* For each predicate, how many facts and rules it has in sentences. */
} Extraction;

static bool is_closed(const Extraction *extraction, Symbol predicate)
{
    return rules_close(extraction->theory, extraction->set, predicate);
}

static const char *name_of(const Extraction *extraction, Symbol predicate)
{
    return print_symbol(extraction->maker.arena, extraction->maker.bank, predicate);
}

static const char *title_of(Arena *arena, const Premise *source)
{
    if (source->role == PREMISE_HYPOTHESIS)
        return string_format(arena, "hypothesis %s", source->name ? source->name : "as given");
    if (source->name)
        return string_format(arena, "the sentence %s", source->name);
    return source->role == PREMISE_DESCRIPTION ? "this description" : "this sentence";
}

static void refuse(Extraction *extraction, Symbol predicate, const char *cause, const char *fix)
{
    const Premise *source = extraction->maker.source;
    diagnose(&extraction->set->errors, source->span, fix,
             "%s is closed, but %s is not a rule for it: %s", name_of(extraction, predicate),
             title_of(extraction->maker.arena, source), cause);
}

static bool suits_a_body(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Extraction *extraction = context;
    extraction->culprit = atom;
    if (extraction->maker.classical)
        return atom_is_test(atom) || theory_is_closed(extraction->theory, atom->symbol);
    return atom_is_test(atom) || is_closed(extraction, atom->symbol) ||
           usage_is_full_column(extraction->theory, atom->symbol);
}

static void refuse_body(Extraction *extraction, Symbol head, Symbol used)
{
    Arena *arena = extraction->maker.arena;
    const char *name = name_of(extraction, used);
    const unsigned uses = usage_of(extraction->theory, used);
    if (uses & USE_COLUMN)
        refuse(extraction, head,
               string_format(arena, "its body uses the column %s, which has unknown cells", name),
               "fill in those cells, or leave the column out of the rule");
    else if (uses & USE_ATTRIBUTE)
        refuse(extraction, head,
               string_format(arena, "its body uses %s, which is an attribute and so is open", name),
               "state it as facts of a closed predicate instead");
    else
        refuse(
            extraction, head, string_format(arena, "its body uses %s, which is open", name),
            string_format(arena, "add `closed %s` if its facts and rules are all there is", name));
}

static bool add_rule(Extraction *extraction, const Term *head, const Formula *body)
{
    RuleMaker *maker = &extraction->maker;
    const size_t before = maker->rules->count;
    if (rule_add(maker, head, body, false))
        return true;
    maker->rules->count = before;
    return map_find(&extraction->given_heads, head->symbol) && rule_add(maker, head, body, true);
}

/* `last` is a further condition, or NULL. */
static void take_rule(Extraction *extraction, const Term *head, const Formula *last)
{
    RuleMaker *maker = &extraction->maker;
    Formulas *conditions = &extraction->conditions;
    ++*map_at(maker->arena, &extraction->definers, head->symbol);
    if (!last && !conditions->count && term_is_ground(head) && !extraction->is_hypothesis) {
        vec_push(maker->arena, &extraction->set->facts,
                 (ToldFact){number_evaluate(maker->bank, head), maker->source});
        return;
    }
    vec_push(maker->arena, conditions, last);
    const Formula *body =
        formula_junction(maker->arena, FORMULA_AND, conditions->at, conditions->count - !last);
    conditions->count--;
    if (!formula_each_atom(body, POLARITY_POSITIVE, suits_a_body, extraction))
        refuse_body(extraction, head->symbol, extraction->culprit->symbol);
    else if (!add_rule(extraction, head, body))
        refuse(extraction, head->symbol, maker->cause, maker->fix);
}

static bool is_head(const Extraction *extraction, const Formula *formula)
{
    return formula->kind == FORMULA_ATOM && is_closed(extraction, formula->term->symbol);
}

/* Whether a hypothesis is there to define the atom's predicate. */
static unsigned claim_of(const Extraction *extraction, const Formula *atom)
{
    const Symbol predicate = atom->term->symbol;
    return usage_of(extraction->theory, predicate) & USE_GOAL
               ? 2
               : map_find(&extraction->set->closed, predicate) != NULL;
}

static void note_definition(Extraction *extraction, const Formula *definition, const Term *head)
{
    Arena *arena = extraction->maker.arena;
    vec_push(arena, &extraction->set->definitions, *extraction->maker.source);
    vec_push(arena, &extraction->set->defined, head->symbol);
    const Terms variables = rule_free_variables(&extraction->maker, definition);
    size_t arguments = 0;
    vec_each (variable, &variables) {
        uint32_t column = 0;
        while (column < head->arity && head->args[column] != *variable)
            column++;
        arguments += column < head->arity;
    }
    if (arguments < variables.count)
        ++*map_at(arena, &extraction->definers, head->symbol);
    if (arguments == head->arity && extraction->conditions.count == 0)
        vec_push(arena, &extraction->set->settled, head->symbol);
}

static bool take_definition(Extraction *extraction, const Formula *formula)
{
    const Formula *const *sides = formula->parts;
    bool heads[2] = {is_head(extraction, sides[0]), is_head(extraction, sides[1])};
    /* A told equivalence of two atoms defines each by the other. */
    if (heads[0] && heads[1] && extraction->is_hypothesis)
        heads[claim_of(extraction, sides[0]) >= claim_of(extraction, sides[1])] = false;
    for (int side = 0; side < 2; side++)
        if (heads[side])
            take_rule(extraction, sides[side]->term, sides[!side]);
    if (heads[0] != heads[1])
        note_definition(extraction, formula, sides[heads[1]]->term);
    return heads[0] || heads[1];
}

static const Formula *take(Extraction *extraction, const Formula *formula);

static const Formula *take_conjuncts(Extraction *extraction, const Formula *formula)
{
    Formulas rest = {0};
    bool same = true;
    for (uint32_t i = 0; i < formula->count; i++) {
        const Formula *left = take(extraction, formula->parts[i]);
        same = same && left == formula->parts[i];
        if (left)
            vec_push(extraction->maker.arena, &rest, left);
    }
    if (same || rest.count == 0)
        return same ? formula : NULL;
    return formula_junction(extraction->maker.arena, FORMULA_AND, rest.at, rest.count);
}

/* Takes the facts and rules out of a formula, and returns what is left: NULL if nothing, and the
 * formula itself if everything. */
static const Formula *take(Extraction *extraction, const Formula *formula)
{
    Arena *arena = extraction->maker.arena;
    budget_spend(2);
    if (is_head(extraction, formula)) {
        take_rule(extraction, formula->term, NULL);
        return NULL;
    }
    if (formula->kind == FORMULA_AND)
        return take_conjuncts(extraction, formula);
    if (formula->kind == FORMULA_IFF)
        return take_definition(extraction, formula) ? NULL : formula;
    if (formula->kind != FORMULA_FORALL && formula->kind != FORMULA_IMPLIES)
        return formula;

    const bool conditional = formula->kind == FORMULA_IMPLIES;
    if (conditional)
        vec_push(arena, &extraction->conditions, formula->parts[0]);
    const Formula *left = take(extraction, formula->parts[conditional]);
    extraction->conditions.count -= conditional;
    if (!left || left == formula->parts[conditional])
        return left ? formula : NULL;
    return conditional
               ? formula_binary(arena, FORMULA_IMPLIES, formula->parts[0], left)
               : formula_quantify(arena, FORMULA_FORALL, formula->term, formula->name, left);
}

static bool asserts_nothing_closed(const Term *atom, Polarity polarity, void *context)
{
    Extraction *extraction = context;
    extraction->culprit = atom;
    return !(polarity & POLARITY_POSITIVE && is_closed(extraction, atom->symbol));
}

/* Says by which connective a closed predicate comes to be asserted outside a rule's head. */
static void refuse_assertion(Extraction *extraction, const Formula *formula, const Term *atom)
{
    const char *cause = "it stands negated in a condition, which asserts it unless the rest holds";
    const char *fix = "close the conclusion's predicate too, or define a closed predicate for the "
                      "whole condition and use that";
    while (formula->kind == FORMULA_FORALL || formula->kind == FORMULA_AND ||
           formula->kind == FORMULA_IMPLIES) {
        uint32_t i = formula->kind == FORMULA_IMPLIES;
        while (i < formula->count && formula_each_atom(formula->parts[i], POLARITY_POSITIVE,
                                                       asserts_nothing_closed, extraction))
            i++;
        if (i == formula->count)
            break;
        formula = formula->parts[i];
    }
    if (formula->kind != FORMULA_IMPLIES) {
        cause = formula->kind == FORMULA_EXISTS ? "it is asserted under ∃, of no definite object"
                : formula->kind == FORMULA_IFF  ? "it stands inside one side of ⇔"
                : formula->kind == FORMULA_NOT  ? "it is asserted through a negation"
                                                : "it is asserted as one of several alternatives";
        fix = "write it as a fact, as `body ⇒ P(…)` or as `P(…) ⇔ body`, or leave it open";
    }
    refuse(extraction, atom->symbol, cause, fix);
}

static const Formula *take_conjunct(Extraction *extraction, const Formula *sentence)
{
    if (!extraction->is_hypothesis &&
        formula_each_atom(sentence, POLARITY_POSITIVE, asserts_nothing_closed, extraction))
        return sentence;
    const Formula *left = take(extraction, rule_rectify(&extraction->maker, sentence));
    if (!left || left->kind == FORMULA_TRUE)
        return NULL;
    if (!formula_each_atom(left, POLARITY_POSITIVE, asserts_nothing_closed, extraction))
        refuse_assertion(extraction, left, extraction->culprit);
    else if (extraction->is_hypothesis)
        diagnose(
            &extraction->set->errors, extraction->maker.source->span,
            "say when the goal holds, as `body ⇒ P(…)` or `P(…) ⇔ body`; elsewhere it is false",
            "the goal is closed, but %s has a part that is no rule for a closed predicate: %s",
            title_of(extraction->maker.arena, extraction->maker.source),
            print_formula(extraction->maker.arena, extraction->maker.bank, left));
    return left;
}

static void take_sentence(Extraction *extraction, Premise premise)
{
    Arena *arena = extraction->maker.arena;
    RuleSet *set = extraction->set;
    extraction->maker.source = arena_copy(arena, &premise, sizeof premise);
    Formulas conjuncts = {0}, rest = {0};
    formula_flatten(arena, premise.formula, FORMULA_AND, &conjuncts);
    bool same = true;
    vec_each (conjunct, &conjuncts) {
        const Formula *left = take_conjunct(extraction, *conjunct);
        same = same && left == *conjunct;
        if (left)
            vec_push(arena, &rest, left);
    }
    if (!same) {
        const Formula *left =
            rest.count ? formula_junction(arena, FORMULA_AND, rest.at, rest.count) : NULL;
        *map_at(arena, &set->taken, (uintptr_t)premise.formula) = (uintptr_t)left;
        premise.formula = left;
    }
    if (premise.formula)
        vec_push(arena, &set->rest, premise);
    vec_release(arena, &conjuncts);
    vec_release(arena, &rest);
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
        text_add(&what, named ? name_of(extraction, negated) : "a part under ∀ or ¬∃");
        text_printf(&what, " is negated in %s, yet depends on that rule's conclusion",
                    title_of(arena, rule->source));
        if (told && rule->source->role != PREMISE_HYPOTHESIS)
            text_printf(&what, " under %s", title_of(arena, extraction->maker.source));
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
                     "%s is an attribute, and cannot be closed", name_of(&extraction, entry->key));
    }
    vec_each (place, &theory->statements) {
        const Statement *statement = *place;
        const PremiseRole role = statement->kind == STATEMENT_EXAMPLE ? PREMISE_DESCRIPTION
                                 : statement->learned                 ? PREMISE_LEARNED
                                                                      : PREMISE_BACKGROUND;
        if (statement->sentence &&
            (statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_EXAMPLE))
            take_sentence(&extraction,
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
    take_sentence(extraction, (Premise){hypothesis->sentence, PREMISE_HYPOTHESIS, hypothesis->name,
                                        hypothesis->span});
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

bool theory_has_closed(const Theory *theory)
{
    vec_each (statement, &theory->statements)
        if (theory->closed.entries.count > 0 || (*statement)->kind == STATEMENT_CLOSED)
            return true;
    return false;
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
