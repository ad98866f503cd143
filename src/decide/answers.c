#include "decide/answers.h"

#include "decide/backbone.h"
#include "decide/chain/chain.h"
#include "decide/datalog/horn.h"
#include "decide/monadic/answers.h"

#include <stdlib.h>

/* Answers may never run out, so the search is bounded in steps and in what it finds. */
#define SEARCH_STEPS (250 * STEPS_PER_MS)
enum { STEPS_PER_PREMISE = 4000, ENDLESS_ANSWERS = 100, FEW_CHOICES = 5, FEW_CANDIDATES = 1 << 20 };

typedef struct {
    Arena *arena;
    const Theory *theory;
    Symbol predicate; /* Holds of the answers. */
    const Hypothesis *assumed;
    const Query *query;
    Question question;
    Answers answers;
    Bank *bank;
    Map found;       /* The answer atoms, by id. */
    size_t compound; /* Answers that are not just constants. */
    bool undecided;  /* A choice was found that may hide a definite answer. */
    Terms constants;
    bool has_functions;
    bool compares_freely; /* A number that nothing mentions may be an answer. */
} Search;

/* ∀x̄ (Q(x̄) ⇒ Answer(x̄)) */
static const Formula *answer_rule(Search *search, const Formula *query, Terms *variables,
                                  uint32_t asked)
{
    Arena *arena = search->arena;
    if (variables->count == asked) {
        const Term *head = term_make(search->theory->bank, search->predicate, variables->at);
        return formula_binary(arena, FORMULA_IMPLIES, query, formula_atom(arena, head));
    }
    vec_push(arena, variables, query->term);
    return formula_quantify(arena, FORMULA_FORALL, query->term, query->name,
                            answer_rule(search, query->parts[0], variables, asked));
}

/* The term in the answers' bank, or NULL if it holds a name that the user never gave. */
static const Term *keep_term(Search *search, const Bank *from, const Term *term)
{
    if (term_is_variable(term))
        return term_variable(search->bank, variable_index(term));
    const SymbolInfo *info = symbol_info(from, term->symbol);
    if (info->value)
        return number_make(search->bank, info->value);
    if (info->introduced && term->symbol != search->predicate)
        return NULL;
    const Term **args = NEW_ARRAY(search->arena, const Term *, term->arity);
    for (uint32_t i = 0; i < term->arity; i++) {
        args[i] = keep_term(search, from, term->args[i]);
        if (!args[i])
            return NULL;
    }
    return term_make(search->bank, term->symbol, args);
}

static void add_answer(Search *search, const Term *atom)
{
    if (!map_add(search->arena, &search->found, atom->id))
        return;
    Bindings *list = term_is_ground(atom) ? &search->answers.definite : &search->answers.general;
    vec_push(search->arena, list, atom->args);
    for (uint32_t i = 0; i < atom->arity; i++)
        search->compound +=
            atom->args[i]->arity > 0 || atom->args[i]->id >= search->bank->first_term;
}

static bool note_answer(const Proof *proof, void *context)
{
    Search *search = context;
    const Clause *clause = vec_last(&proof->steps).clause;
    Bindings choices = {0};
    const Term *atom = NULL;
    for (uint32_t i = 0; i < clause->count; i++) {
        atom = keep_term(search, proof->bank, clause->literals[i].atom);
        if (atom)
            vec_push(search->arena, &choices, atom->args);
    }
    search->undecided |= clause->count != 1 && (clause->variables > 0 || clause->count == 0);
    if (choices.count < clause->count)
        search->answers.unnamed = true;
    else if (clause->count == 1)
        add_answer(search, atom);
    else if (search->answers.one_of.count < FEW_CHOICES)
        vec_push(search->arena, &search->answers.one_of, choices);
    return search->compound < ENDLESS_ANSWERS;
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    Terms compared, values;
} Comparisons;

static bool note_comparison(const Term *atom, Polarity polarity, void *context)
{
    Comparisons *seen = context;
    for (uint32_t i = 0; symbol_is_comparison(atom->symbol) && i < atom->arity; i++)
        if (!term_is_ground(atom->args[i]))
            vec_push(seen->arena, &seen->compared, atom->args[i]);
    if (theory_attribute(seen->theory, atom->symbol) && polarity & POLARITY_NEGATIVE)
        vec_push(seen->arena, &seen->values, atom->args[1]);
    return true;
}

/* Whether it compares something other than the value of an attribute. */
static bool compares_freely(Arena *scratch, const Theory *theory, const Formula *sentence)
{
    Comparisons seen = {.arena = scratch, .theory = theory};
    formula_each_atom(sentence, POLARITY_POSITIVE, note_comparison, &seen);
    vec_each (compared, &seen.compared) {
        bool is_value = false;
        vec_each (value, &seen.values)
            is_value |= *value == *compared;
        if (!is_value)
            return true;
    }
    return false;
}

static void list_vocabulary(Arena *scratch, Search *search, const Problem *problem)
{
    Map symbols = {0};
    vec_each (premise, &problem->premises) {
        formula_symbols(scratch, premise->formula, &symbols);
        search->compares_freely |= compares_freely(scratch, search->theory, premise->formula);
    }
    vec_each (entry, &symbols.entries) {
        const SymbolInfo *info = symbol_info(search->bank, entry->key);
        if (info->kind == KIND_PREDICATE)
            continue;
        search->has_functions |= info->arity > 0;
        if (info->arity == 0)
            vec_push(search->arena, &search->constants, info->constant);
    }
}

static bool search_least_model(Arena *scratch, Search *search)
{
    Terms atoms = {0};
    const Bank *from;
    if (!datalog_answers(scratch, search->theory, &search->question, search->predicate, &atoms,
                         &from))
        return false;
    search->answers.bank = search->bank = bank_fork(search->arena, search->theory->bank);
    vec_each (found, &atoms) {
        budget_spend(20);
        const Term *atom = keep_term(search, from, *found);
        search->answers.unnamed |= !atom;
        if (atom)
            add_answer(search, atom);
    }
    return search->answers.complete = true;
}

/* Where definite clauses build terms, what follows from them has no end, but the subgoals of a
 * query often have. */
static void search_backward(Arena *scratch, void *context)
{
    Search *search = context;
    Rulebase *base = rulebase_for_query(scratch, search->theory, search->assumed, search->query);
    if (base->culprit || base->partial || !base->grows)
        return;
    const Chaining run = chain_run(scratch, base, false, true);
    if (run.limit != LIMIT_NONE)
        return;
    const Answers found = chain_verdict(scratch, &run, search->assumed, search->query).answers;
    if (!found.complete)
        return;
    const Term **args = NEW_ARRAY(scratch, const Term *, search->query->asked);
    vec_each (values, &found.definite) {
        for (uint32_t i = 0; i < search->query->asked; i++)
            args[i] = keep_term(search, found.bank, (*values)[i]);
        add_answer(search, term_make(search->bank, search->predicate, args));
    }
    search->answers.unnamed |= found.unnamed;
    search->answers.complete = true;
}

static void search_by_resolution(Arena *scratch, void *context)
{
    Search *search = context;
    if (search_least_model(scratch, search))
        return;
    Terms objects = {0};
    if (!search->assumed)
        search->question.selection =
            independent_answers(search->arena, search->theory, search->query, &objects);
    const Problem problem = premises_gather(scratch, search->theory, &search->question);
    search->answers.bank = search->bank = bank_fork(search->arena, search->theory->bank);
    vec_each (object, &objects)
        add_answer(search, term_unary(search->bank, search->predicate, *object));
    list_vocabulary(scratch, search, &problem);
    const uint64_t steps = SEARCH_STEPS + STEPS_PER_PREMISE * problem.premises.count;
    if (search->has_functions)
        budget_suffices(scratch, steps / 4, search_backward, search);
    if (search->answers.complete)
        return;
    const bool saturated = solve_answers(scratch, search->theory->bank, &problem, search->predicate,
                                         steps, note_answer, search);
    /* With equality, an answer has others that are equal to it. */
    search->answers.complete = saturated && !search->undecided &&
                               search->answers.general.count == 0 &&
                               !premises_have_equality(&problem.premises);
}

/* The answer atoms over all tuples of constants, or none if there are too many. */
static Terms list_candidates(Arena *arena, const Search *search)
{
    Bank *bank = search->theory->bank;
    const uint32_t arity = symbol_info(bank, search->predicate)->arity;
    const size_t base = search->constants.count;
    Terms candidates = {0};
    size_t count = 1;
    for (uint32_t i = 0; i < arity && count <= FEW_CANDIDATES; i++)
        count *= base;
    const Term **args = NEW_ARRAY(arena, const Term *, arity);
    const bool few = count <= FEW_CANDIDATES && count * arity * arity * arity <= FEW_CANDIDATES;
    for (size_t tuple = 0; few && tuple < count; tuple++) {
        budget_spend(10);
        size_t rest = tuple;
        for (uint32_t i = arity; i-- > 0; rest /= base)
            args[i] = search->constants.at[rest % base];
        vec_push(arena, &candidates, term_make(bank, search->predicate, args));
    }
    return candidates;
}

static bool are_all_named(const Search *search)
{
    return !search->has_functions && !search->compares_freely;
}

/* Tries every tuple of names, and a new name that stands for all the others. */
static void search_by_testing(Arena *scratch, void *context)
{
    Search *search = context;
    Bank *bank = search->theory->bank;
    const Symbol stranger = symbol_fresh(bank, KIND_FUNCTION, "Other", 0);
    vec_push(search->arena, &search->constants, symbol_info(bank, stranger)->constant);
    const Terms candidates = list_candidates(scratch, search);
    Question question = search->question;
    question.atoms = candidates;
    Backbone *backbone = backbone_new(scratch, search->theory, question);
    backbone_advance(backbone, FIRST_TURN);

    bool complete = candidates.count > 0 && are_all_named(search) &&
                    backbone_status(backbone) == STATUS_SATISFIABLE;
    for (size_t i = 0; i < candidates.count && backbone_status(backbone) != STATUS_UNSATISFIABLE;
         i++) {
        const Consequence consequence = backbone_consequence(backbone, i);
        const Term *atom =
            consequence == CONSEQUENCE_TRUE ? keep_term(search, bank, candidates.at[i]) : NULL;
        if (atom)
            add_answer(search, atom);
        complete &= atom || consequence == CONSEQUENCE_OPEN || consequence == CONSEQUENCE_FALSE;
    }
    search->answers.complete = complete;
}

/* Testing that cannot show the answers to be complete only looks for their other names. */
static uint64_t testing_steps(const Search *search)
{
    return (are_all_named(search) ? 4 * SEARCH_STEPS : SEARCH_STEPS / 4) +
           STEPS_PER_PREMISE * search->constants.count;
}

/* A choice that holds a definite answer says nothing more. */
static void drop_settled_choices(Search *search)
{
    size_t kept = 0;
    vec_each (choices, &search->answers.one_of) {
        bool settled = false;
        vec_each (choice, choices)
            settled |= map_find(&search->found,
                                term_make(search->bank, search->predicate, *choice)->id) != NULL;
        if (!settled)
            search->answers.one_of.at[kept++] = *choices;
    }
    search->answers.one_of.count = kept;
}

static int compare_bindings(const void *left, const void *right, void *width)
{
    const Term *const *a = *(const Term *const *const *)left;
    const Term *const *b = *(const Term *const *const *)right;
    for (uint32_t i = 0; i < *(const uint32_t *)width; i++)
        if (a[i] != b[i])
            return a[i]->id < b[i]->id ? -1 : 1;
    return 0;
}

void bindings_sort(Bindings *bindings, uint32_t width)
{
    if (bindings->count > 0)
        qsort_r(bindings->at, bindings->count, sizeof *bindings->at, compare_bindings, &width);
}

Answers answers_find(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                     const Query *query)
{
    Search search = {arena, theory,
                     .predicate =
                         symbol_fresh(theory->bank, KIND_PREDICATE, "Answer", query->asked)};
    search.question.for_answers = true;
    search.assumed = assumed;
    search.query = query;
    if (assumed)
        vec_push(arena, &search.question.further, premise_of_hypothesis(assumed));
    vec_push(arena, &search.question.further,
             (Premise){.formula = answer_rule(&search, query->sentence, &(Terms){0}, query->asked),
                       .role = PREMISE_NEGATED_GOAL});

    if (budget_try(arena, STEPS_UNLIMITED, search_by_resolution, &search) == LIMIT_NONE &&
        !search.answers.complete)
        budget_try(arena, testing_steps(&search), search_by_testing, &search);
    drop_settled_choices(&search);
    if (search.compound == 0) /* Compound answers come shallowest first. */
        bindings_sort(&search.answers.definite, query->asked);
    return search.answers;
}
