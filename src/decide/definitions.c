#include "decide/definitions.h"

#include "decide/fragment.h"
#include "eval/least/stored.h"
#include "kb/usage.h"
#include "logic/clausify/unused.h"

enum { LARGEST_UNFOLDED = 200 }; /* Atoms. */

/* At which of its tuples a predicate matters. */
typedef enum { NEED_NONE, NEED_FEW, NEED_ALL } Need;

typedef struct {
    Definition definition;
    size_t atoms; /* Once unfolded. */
    bool recursive, has_facts, kept;
    Need need;
} Candidate;

typedef struct {
    Arena *arena;
    const Theory *theory;
    VEC(Candidate) candidates;
    Map numbers; /* By predicate. */
    Formulas others[NEED_ALL + 1];
    Need need;       /* Of the formula being read. */
    Candidate *user; /* The one whose body is being read. */
    const uint32_t *components;
    Arcs uses;
} Finder;

/* With facts, only a body that calls for witnesses is worth the bounds. */
static bool is_definable(const Finder *finder, Symbol predicate, const Formula *body)
{
    const Theory *theory = finder->theory;
    bool is_domain = false;
    vec_each (statement, &theory->attributes)
        is_domain |= (*statement)->attribute->domain == predicate;
    return !is_domain && !theory_is_closed(theory, predicate) &&
           !(usage_of(theory, predicate) & USE_ATTRIBUTE) &&
           !map_find(&finder->numbers, predicate) &&
           (!stored_count(theory, predicate) || quantifier_depth(body) > 0);
}

static void add_other(Finder *finder, const Formula *sentence)
{
    const Need need = quantifier_depth(sentence) ? NEED_ALL : NEED_FEW;
    vec_push(finder->arena, &finder->others[need], sentence);
}

static void add_sentence(Finder *finder, const Formula *sentence)
{
    const Formula *matrix = sentence;
    while (matrix->kind == FORMULA_FORALL)
        matrix = matrix->parts[0];
    budget_spend(5);
    for (uint32_t side = 0; side < 2 && matrix->kind == FORMULA_IFF; side++) {
        const Formula *head = matrix->parts[side];
        if (head->kind == FORMULA_ATOM && may_be_defined_by(head->term, sentence) &&
            is_definable(finder, head->term->symbol, matrix->parts[!side])) {
            *map_at(finder->arena, &finder->numbers, head->term->symbol) = finder->candidates.count;
            vec_push(finder->arena, &finder->candidates,
                     (Candidate){.definition = {sentence, matrix->parts[!side], .head = head->term},
                                 .has_facts = stored_count(finder->theory, head->term->symbol)});
            return;
        }
    }
    for (uint32_t i = 0; sentence->kind == FORMULA_AND && i < sentence->count; i++)
        add_sentence(finder, sentence->parts[i]);
    if (sentence->kind != FORMULA_AND)
        add_other(finder, sentence);
}

static Candidate *candidate_of(const Finder *finder, const Term *atom)
{
    const uint64_t *number = map_find(&finder->numbers, atom->symbol);
    budget_spend(2);
    return number ? &finder->candidates.at[*number] : NULL;
}

static bool note_use(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Finder *finder = context;
    const Candidate *used = candidate_of(finder, atom), *first = finder->candidates.at;
    if (used)
        vec_push(finder->arena, &finder->uses, (Arc){finder->user - first, used - first});
    return true;
}

static bool is_recursive_use(const Finder *finder, const Term *atom)
{
    const Candidate *used = candidate_of(finder, atom), *first = finder->candidates.at;
    return used && finder->components[used - first] == finder->components[finder->user - first];
}

/* A name that unfolding put in an attribute's value place would count as one more distinct value.
 */
static bool measure_use(const Term *atom, Polarity polarity, void *context)
{
    const Finder *finder = context;
    Candidate *user = finder->user;
    const Candidate *used = candidate_of(finder, atom);
    const bool recurs = is_recursive_use(finder, atom);
    const bool stays = !used || used->kept || used->recursive || used->has_facts || recurs;
    user->atoms += stays ? 1 : used->atoms;
    user->recursive |= recurs;
    user->kept |= user->atoms > LARGEST_UNFOLDED || (recurs && polarity != POLARITY_POSITIVE) ||
                  (theory_attribute(finder->theory, atom->symbol) &&
                   term_contains(user->definition.head, atom->args[1]));
    return true;
}

static bool note_needed(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Finder *finder = context;
    Candidate *used = candidate_of(finder, atom);
    if (used && used->need < finder->need) {
        used->need = finder->need;
        vec_push(finder->arena, &finder->others[used->need], used->definition.body);
    }
    return true;
}

/* Measures each candidate after those that it uses. */
static void measure_all(Finder *finder)
{
    Arena *arena = finder->arena;
    const size_t count = finder->candidates.count;
    vec_each (candidate, &finder->candidates) {
        finder->user = candidate;
        formula_each_atom(candidate->definition.body, POLARITY_POSITIVE, note_use, finder);
    }
    const Graph uses = graph_new(arena, count, &finder->uses);
    uint32_t components;
    finder->components = graph_components(arena, &uses, &components);
    Arcs members = {0};
    for (uint32_t i = 0; i < count; i++)
        vec_push(arena, &members, (Arc){finder->components[i], i});
    const Graph ordered = graph_new(arena, components, &members);
    for (size_t i = 0; i < count; i++) {
        finder->user = &finder->candidates.at[ordered.targets[i]];
        formula_each_atom(finder->user->definition.body, POLARITY_POSITIVE, measure_use, finder);
        finder->need = finder->user->kept ? NEED_ALL : NEED_FEW;
        if (finder->user->kept || finder->user->has_facts)
            note_needed(finder->user->definition.head, POLARITY_BOTH, finder);
    }
}

/* How many recursive atoms one case of the body joins. */
static uint32_t degree_of(const Finder *finder, const Formula *body)
{
    uint32_t degree = body->kind == FORMULA_ATOM && is_recursive_use(finder, body->term);
    for (uint32_t i = 0; i < body->count; i++) {
        const uint32_t own = degree_of(finder, body->parts[i]);
        degree = body->kind == FORMULA_AND ? degree + own : MAX(degree, own);
    }
    return degree;
}

/* Models list true atoms. Where few tuples are denied, a linear recursion needs fewer for the
 * complement of the upper bound: only those that the denied ones lead to. */
static void add_bounds(Finder *finder, Candidate *candidate)
{
    Arena *arena = finder->arena;
    Definition *definition = &candidate->definition;
    const Formula *own = definition->own = formula_atom(arena, definition->head);
    const Formula *parts[] = {formula_binary(arena, FORMULA_IMPLIES, own, definition->body),
                              formula_binary(arena, FORMULA_IMPLIES, definition->body, own),
                              formula_binary(arena, FORMULA_IMPLIES, own, own)};
    definition->inclusions = formula_junction(arena, FORMULA_AND, parts, COUNT(parts));
    for (uint32_t i = own->term->arity; i-- > 0;)
        definition->inclusions = formula_quantify(arena, FORMULA_FORALL, own->term->args[i], NULL,
                                                  definition->inclusions);
    finder->user = candidate;
    definition->upper =
        symbol_fresh(finder->theory->bank, KIND_PREDICATE, "Bound", own->term->arity);
    definition->complement = candidate->need == NEED_FEW && degree_of(finder, definition->body) < 2;
}

Definitions definitions_find(Arena *arena, const Theory *theory, const Question *question)
{
    Definitions found = {0};
    bool any_quantified = fragment_size(theory).has_witnesses;
    vec_each (premise, &question->further)
        any_quantified |= premise->role == PREMISE_HYPOTHESIS;
    if (!any_quantified)
        return found;
    Finder finder = {arena, .theory = theory};
    vec_each (statement, &theory->sentences)
        if (rules_open_part(theory, (*statement)->sentence) == (*statement)->sentence)
            add_sentence(&finder, (*statement)->sentence);
        else
            add_other(&finder, (*statement)->sentence);
    vec_each (premise, &question->further)
        if (premise->role == PREMISE_HYPOTHESIS)
            add_sentence(&finder, premise->formula);
        else
            add_other(&finder, premise->formula);
    if (finder.candidates.count == 0 || question_world(arena, theory, question).joined)
        return found;

    measure_all(&finder);
    vec_each (example, &theory->described)
        if ((*example)->sentence)
            add_other(&finder, (*example)->sentence);
    finder.need = NEED_FEW;
    vec_each (atom, &question->atoms)
        note_needed(*atom, POLARITY_BOTH, &finder);
    for (finder.need = NEED_ALL; finder.need > NEED_NONE; finder.need--)
        while (finder.others[finder.need].count)
            formula_each_atom(vec_pop(&finder.others[finder.need]), POLARITY_BOTH, note_needed,
                              &finder);
    vec_each (candidate, &finder.candidates) {
        const Definition *definition = &candidate->definition;
        if (candidate->kept)
            continue;
        if (candidate->need && (candidate->recursive || candidate->has_facts))
            add_bounds(&finder, candidate);
        *map_at(arena, &found.by_predicate, definition->head->symbol) = (uintptr_t)definition;
        *map_at(arena, &found.by_sentence, (uintptr_t)definition->sentence) = (uintptr_t)definition;
        found.quantified |= quantifier_depth(definition->body) > 0;
    }
    return found;
}

static bool is_undefined(const Term *atom, Polarity polarity, void *predicates)
{
    (void)polarity;
    budget_spend(2);
    return !map_find(predicates, atom->symbol);
}

bool definitions_occur(const Definitions *definitions, const Formula *formula)
{
    return !formula_each_atom(formula, POLARITY_BOTH, is_undefined,
                              (void *)&definitions->by_predicate);
}

const Formula *as_implications(Arena *arena, const Formula *formula)
{
    const Formula *const *sides = formula->parts;
    const Formula *both = formula_binary(
        arena, FORMULA_AND, formula_binary(arena, FORMULA_IMPLIES, sides[0], sides[1]),
        formula_binary(arena, FORMULA_IMPLIES, sides[1], sides[0]));
    return formula->kind == FORMULA_IFF ? both : formula_not(arena, both);
}

static bool has_only_variables(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    (void)context;
    bool only = atom->symbol == SYMBOL_EQUAL || atom->symbol >= SYMBOL_FIRST_NAMED;
    for (uint32_t i = 0; i < atom->arity; i++)
        only &= term_is_variable(atom->args[i]);
    return only;
}

bool names_nothing(const Formula *formula)
{
    return formula_each_atom(formula, POLARITY_BOTH, has_only_variables, NULL);
}
